//! The plain rows of a dense grid.

/// How a grid lies in memory: row by row, plane by plane, with spare words before each plane's
/// cells. The last spare word is the west border, and the first the east border of what precedes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RowShape {
    /// A multiple of 8.
    pub words: usize,
    /// Those of them that hold cells.
    pub used_words: usize,
    pub planes: usize,
}

impl RowShape {
    pub(crate) const SPARE: usize = 8;

    pub(crate) fn stride(self) -> usize {
        Self::SPARE + self.words
    }

    pub(crate) fn pitch(self) -> usize {
        self.stride() * self.planes
    }
}
