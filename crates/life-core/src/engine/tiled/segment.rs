//! The part of a tile that a pass steps, on its way to a tape and back.
//!
//! It is some rows of the tile's window, at full width or at half. Two of half the width lie side
//! by side. Segments touch on the tape, which spoils only their rims:
//!
//! ```text
//! +---------------+
//! |     wide      |
//! +-------+-------+
//! |narrow |narrow |
//! +-------+       |
//! |narrow +-------+
//! ```

use fearless_simd::{Simd, u64x4};

use super::tile::{Blocks, COLUMNS, RIM, SIDE, Tile};
use crate::kernel::Tape;
use crate::kernel::lanes::Lanes;

/// The four rows of cells in a row of blocks.
type Rows<S> = Lanes<S, u64x4<S>>;

#[derive(Clone, Copy, Debug)]
pub(super) struct Segment {
    pub id: u32,
    /// Its first row of blocks in the window, and how many it has, with one of rim at each end.
    top: u8,
    height: u8,
    is_narrow: bool,
    /// Its first column of cells in the window, and on the tape.
    window_left: u8,
    tape_left: u8,
    /// Its first row of blocks among those of the wide segments, or of the narrow ones.
    start: u32,
}

/// How far a tape is filled, in rows of blocks. The narrow segments come after all wide ones.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Layout {
    /// By wide segments, and by narrow ones on the left and on the right.
    filled: [u32; 3],
}

impl Layout {
    /// The rows of cells.
    #[inline(always)]
    pub(super) fn rows(self) -> usize {
        let [wide, left, right] = self.filled;
        (wide + left.max(right)) as usize * RIM
    }

    #[inline(always)]
    pub(super) fn has_room(self) -> bool {
        self.rows() + 64 <= Tape::ROWS
    }

    /// The cells of all segments.
    pub(super) fn cells(self) -> u64 {
        let [wide, left, right] = self.filled;
        u64::from(2 * wide + left + right) * 32 * RIM as u64
    }

    /// Places the segment that makes every cell of a tile that the `changed` blocks can affect.
    #[inline(always)]
    pub(super) fn add(&mut self, id: u32, changed: Blocks) -> Segment {
        debug_assert!(changed != Blocks::NONE && self.has_room());
        let (rows, columns) = changed.inputs();
        let is_narrow = columns.len() <= 4;
        let side = usize::from(is_narrow) * (1 + usize::from(self.filled[2] < self.filled[1]));
        let start = self.filled[side];
        self.filled[side] += rows.len() as u32;
        Segment {
            id,
            top: rows.start as u8,
            height: rows.len() as u8,
            is_narrow,
            window_left: u8::from(is_narrow) * 8 * columns.start.min(4) as u8,
            tape_left: 32 * (side / 2) as u8,
            start,
        }
    }
}

impl Segment {
    #[inline(always)]
    fn start(self, layout: Layout) -> usize {
        (self.start + u32::from(self.is_narrow) * layout.filled[0]) as usize
    }

    /// Copies one plane to the tape. `near` gives it for each of the nine tiles.
    #[inline(always)]
    pub(super) fn gather<'a, S: Simd>(
        self,
        simd: S,
        near: impl Fn(usize) -> &'a Tile,
        tape: &mut Tape,
        layout: Layout,
    ) {
        let top = usize::from(self.top);
        let height = usize::from(self.height);
        let to = &mut tape.0.as_chunks_mut::<RIM>().0[self.start(layout)..][..height];
        let [first, inner @ .., last] = to else {
            unreachable!("a segment has a rim at each end")
        };
        // Only the rim can come from the tiles above and below, which start at 0 and at 6.
        let is_top = top == 0;
        let is_bottom = top + height == 16;
        let above = if is_top { (0, 13) } else { (3, top - 1) };
        let below = if is_bottom {
            (6, 0)
        } else {
            (3, top + height - 2)
        };
        for ((side, from), to) in [(above, first), (below, last)] {
            let rows = |column: usize| &near(side + column).0.as_chunks().0[from];
            self.put(simd, [rows(0), rows(1), rows(2)], to);
        }
        let rows = |side: usize| &near(side).0.as_chunks().0[top..][..inner.len()];
        let west = rows(3);
        let middle = rows(4);
        let east = rows(5);
        for (y, to) in inner.iter_mut().enumerate() {
            self.put(simd, [&west[y], &middle[y], &east[y]], to);
        }
    }

    #[inline(always)]
    fn put<S: Simd>(self, simd: S, [west, middle, east]: [&[u64; RIM]; 3], to: &mut [u64; RIM]) {
        let window = Rows::load(simd, west) >> SIDE as u32
            | Rows::load(simd, middle)
            | Rows::load(simd, east) << SIDE as u32;
        let cells = window.moved(self.window_left, self.tape_left);
        let own = u64::MAX >> (32 * u32::from(self.is_narrow)) << self.tape_left;
        let merged = cells.filled(own).select(cells, Rows::load(simd, to));
        merged.store(to);
    }

    /// Copies one plane from the stepped tape, and adds the blocks that it changes to `changed`.
    #[inline(always)]
    pub(super) fn commit<S: Simd>(
        self,
        simd: S,
        tape: &Tape,
        layout: Layout,
        tile: &mut Tile,
        changed: &mut [u8; 16],
    ) {
        let top = usize::from(self.top);
        let height = usize::from(self.height) - 2;
        let from = &tape.0.as_chunks::<RIM>().0[self.start(layout)..][..height];
        let to = &mut tile.0.as_chunks_mut::<RIM>().0[top..][..height];
        let unspoilt = COLUMNS & COLUMNS >> (32 * u32::from(self.is_narrow));
        let changed = &mut changed[top + 1..][..height];
        for y in 0..height {
            let old = Rows::load(simd, &to[y]);
            let new = Rows::load(simd, &from[y]).moved(self.tape_left, self.window_left);
            let flips = (old ^ new) & old.filled(unspoilt << self.window_left);
            (old ^ flips).store(&mut to[y]);
            changed[y] |= flips.live_bytes();
        }
    }
}
