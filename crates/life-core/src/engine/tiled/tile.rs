//! One tile: 56 x 56 cells, which are stepped within a rim of 4 from the tiles round it.
//!
//! Tile and rim together are its *window*, of 64 x 64 cells. Changes are tracked in *blocks* of
//! that, 8 columns by 4 rows, so that a neighbour sees just the blocks along one side:
//!
//! ```text
//!            column 0   1 ... 6   7
//! row 0        . .  . . . . .  . .      rim
//! row 1        . #  # # # # #  # .      seen from above
//! ...          . #  # # # # #  # .
//! row 14       . #  # # # # #  # .      seen from below
//! row 15       . .  . . . . .  . .      rim
//! ```

use std::ops::{BitOr, BitOrAssign, Range};

use crate::engine::Area;
use crate::kernel::Tape;

/// The rim's width, and so the most generations in one visit. It is also the height of a block.
pub(super) const RIM: usize = Tape::MARGIN;
pub(super) const SIDE: usize = 64 - 2 * RIM;

/// A tile's own columns of a window's row.
pub(super) const COLUMNS: u64 = u64::MAX >> (2 * RIM) << RIM;

/// One bit plane of a tile: its own rows, each placed as in the window, with an empty rim.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub(super) struct Tile(pub [u64; SIDE]);

impl Tile {
    pub(super) const EMPTY: Self = Self([0; SIDE]);

    /// The columns that have a live cell.
    #[inline(always)]
    pub(super) fn columns(&self) -> u64 {
        union(&self.0)
    }

    /// The tiles that see a live cell of this one.
    pub(super) fn reach(&self) -> Reach {
        let top = union(&self.0[..RIM]);
        let bottom = union(&self.0[SIDE - RIM..]);
        let edges = Blocks::round_row(0, top) | Blocks::round_row(SIDE - 1, bottom);
        (edges | Blocks::round_row(SIDE / 2, self.columns())).reach()
    }
}

#[inline(always)]
fn union(rows: &[u64]) -> u64 {
    rows.iter().fold(0, |any, row| any | row)
}

/// Where tile 0 starts. Small patterns lie round the origin, or just below and to the right of it,
/// and so fall on one tile, not on four.
const FIRST: i64 = -24;

/// The cells of the tile in a column and a row.
pub(super) fn area((column, row): (i64, i64)) -> Area {
    let left = start_of(column);
    let top = start_of(row);
    Area::new(left, top, left + SIDE as i64 - 1, top + SIDE as i64 - 1)
}

/// The first coordinate in a column or row of tiles.
pub(super) fn start_of(index: i64) -> i64 {
    index * SIDE as i64 + FIRST
}

/// The column or row of tiles that a coordinate lies in.
pub(super) fn index_of(coordinate: i64) -> i64 {
    coordinate.saturating_sub(FIRST).div_euclid(SIDE as i64)
}

/// A set of the nine tiles round one, itself included, as bits in reading order.
pub(super) type Reach = u16;
pub(super) const ITSELF: Reach = 1 << 4;

/// A set of a window's blocks: a byte for each row of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Blocks(u128);

impl Blocks {
    pub(super) const NONE: Self = Self(0);
    const WEST: u128 = u128::MAX / 0xff;
    /// Those that no other tile sees. All of the tile's cells are within a rim's width of them.
    pub(super) const INNER: Self = Self((Self::WEST * 0x7e) >> 32 << 16);

    #[inline(always)]
    pub(super) fn from_rows(rows: [u8; 16]) -> Self {
        Self(u128::from_le_bytes(rows))
    }

    /// Some that hold these cells of a tile's row `y`, and that no more tiles see than see those.
    #[inline(always)]
    pub(super) fn round_row(y: usize, cells: u64) -> Self {
        let west = u8::from(cells & 0xff != 0);
        let east = u8::from(cells >> 56 != 0);
        let row = west | (u8::from(cells != 0) * 0x7e) | east << 7;
        Self(u128::from(row) << (8 * (1 + y / RIM)))
    }

    /// Where each of the nine tiles has these blocks of the middle one in its own window.
    #[inline(always)]
    pub(super) fn as_seen(self) -> [Self; 9] {
        let west = (self.0 & Self::WEST) << 7;
        let east = self.0 >> 7 & Self::WEST;
        let above = |blocks: u128| Self(blocks >> 8 << 120);
        let below = |blocks: u128| Self(blocks << 8 >> 120);
        #[rustfmt::skip]
        let seen = [
            above(west), above(self.0), above(east),
            Self(west), self, Self(east),
            below(west), below(self.0), below(east),
        ];
        seen
    }

    /// The tiles that see any of them.
    #[inline(always)]
    pub(super) fn reach(self) -> Reach {
        let seen = self.as_seen();
        let mut reach = 0;
        for (side, &blocks) in seen.iter().enumerate() {
            reach |= Reach::from(blocks != Self::NONE) << side;
        }
        reach
    }

    /// The rows and the columns of blocks in which to step the tile, so as to make each of its cells
    /// that these can affect. That is one more on every side than those cells take. Not for `NONE`.
    #[inline(always)]
    pub(super) fn inputs(self) -> (Range<usize>, Range<usize>) {
        let mut columns = self.0 as u64 | (self.0 >> 64) as u64;
        for shift in [32, 16, 8] {
            columns |= columns >> shift;
        }
        let columns = columns as u8;
        let range = |before: u32, after: u32, margin: u32, len: usize| {
            before.saturating_sub(margin) as usize..len - after.saturating_sub(margin) as usize
        };
        (
            range(
                self.0.trailing_zeros() / 8,
                self.0.leading_zeros() / 8,
                2,
                16,
            ),
            range(columns.trailing_zeros(), columns.leading_zeros(), 1, 8),
        )
    }
}

impl BitOr for Blocks {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Blocks {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}
