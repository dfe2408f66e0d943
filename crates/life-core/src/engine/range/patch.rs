//! The cells of one tile, a byte each, in a rectangle that is little larger than they need.

use crate::engine::Area;
use crate::kernel::range::CHUNK;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Patch {
    /// What `cells` covers, before its rows are padded with zeros to whole chunks.
    pub area: Area,
    pub cells: Vec<u8>,
    /// A part of `area` that holds every cell but those in state 0.
    pub live: Area,
}

impl Patch {
    /// The length of a row of the patch that covers `area`.
    pub(super) fn stride(area: Area) -> usize {
        ((area.right - area.left + 1) as usize).next_multiple_of(CHUNK)
    }

    /// The length of all its rows.
    pub(super) fn len(area: Area) -> usize {
        Self::stride(area) * (area.bottom - area.top + 1) as usize
    }

    /// A patch over `area` with the cells of `old`, whose live part it must hold, in `storage`.
    pub(super) fn new(area: Area, old: Option<&Self>, mut storage: Vec<u8>) -> Self {
        storage.clear();
        storage.resize(Self::len(area), 0);
        let mut patch = Self {
            area,
            cells: storage,
            live: area,
        };
        if let Some(old) = old {
            for y in old.live.rows() {
                patch
                    .row_mut(old.live, y)
                    .copy_from_slice(old.row(old.live, y));
            }
        }
        patch
    }

    /// The cells of row `y` that lie in the columns of `part`.
    pub(super) fn row(&self, part: Area, y: i64) -> &[u8] {
        &self.cells[self.span(part, y)]
    }

    pub(super) fn row_mut(&mut self, part: Area, y: i64) -> &mut [u8] {
        let span = self.span(part, y);
        &mut self.cells[span]
    }

    fn span(&self, part: Area, y: i64) -> std::ops::Range<usize> {
        let start = (y - self.area.top) as usize * Self::stride(self.area)
            + (part.left - self.area.left) as usize;
        start..start + (part.right - part.left + 1) as usize
    }

    /// Clears the padding, and shrinks `live` to the cells. Returns whether there are any.
    pub(super) fn trim(&mut self) -> bool {
        let stride = Self::stride(self.area);
        let width = (self.area.right - self.area.left + 1) as usize;
        let mut columns = [0; super::TILE_WIDTH as usize];
        for row in self.cells.chunks_exact_mut(stride) {
            row[width..].fill(0);
            (columns.iter_mut().zip(row)).for_each(|(any, state)| *any |= *state);
        }
        let is_filled = |row: &[u8]| row.iter().fold(0, |any, state| any | state) != 0;
        let columns = columns[..width].chunks_exact(1);
        let rows = self.cells.chunks_exact(stride);
        let ends = || {
            let left = self.area.left + columns.clone().position(is_filled)? as i64;
            let right = self.area.left + columns.clone().rposition(is_filled)? as i64;
            let top = self.area.top + rows.clone().position(is_filled)? as i64;
            let bottom = self.area.top + rows.clone().rposition(is_filled)? as i64;
            Some(Area::new(left, top, right, bottom))
        };
        ends().map(|live| self.live = live).is_some()
    }
}
