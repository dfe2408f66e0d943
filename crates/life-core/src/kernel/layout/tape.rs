//! A tape: any number of rows, each 64 cells wide.

/// One bit plane of some rows.
#[derive(Clone, Debug)]
#[repr(align(64))]
pub(crate) struct Tape(pub [u64; Tape::WORDS]);

impl Tape {
    /// The most that can be stepped at once. They and their transpose fit the nearest cache.
    pub(crate) const ROWS: usize = 768;
    /// The most generations in a step.
    pub(crate) const MARGIN: usize = 4;
    /// The most rows that one step spoils at both ends together.
    pub(crate) const OVERLAP: usize = 2 * Self::MARGIN;
    /// The rows, and room for the runs of up to eight lanes to overlap and to be rounded up.
    pub(crate) const WORDS: usize = Self::ROWS + 8 * Self::OVERLAP;
    pub(crate) const EMPTY: Self = Self([0; Self::WORDS]);
}
