//! A square of 512 x 512 cells for one soup after another, stepped only where it changes.
//!
//! A step is eight generations, so still lifes and blinkers count as no change. Cells are kept
//! track of in blocks of 8 x 8, and only a block that touches a changed one can change in the next
//! step. Those blocks are covered with kernel windows, each of which gives its middle 6 x 6 blocks.
//! A window may start at any block, so a small reaction takes one where fixed tiles would take four.
//!
//! ```text
//! . . . . . . . .
//! . o o o o o o .     #  changed in the last step
//! . o # # o o o .     o  written back
//! . o # # # o o .     .  only read
//! . o o # o o o .
//! . o o o o o o .
//! . o o o o o o .
//! . . . . . . . .
//! ```

mod step;

use crate::geometry::Cell;
use crate::kernel::lanes::with_simd;
use crate::kernel::{Kernel, Window};
use crate::pattern::strips::ones;
use crate::rule::Rule;

/// The generations in one step, which is also the side of a block.
pub(crate) const STRIDE: u64 = 8;
/// The coordinates run from 0 to this.
pub(crate) const SIDE: i64 = 512;
/// Once a cell this near to an edge has changed, the grid is [full](SoupGrid::is_full).
pub(crate) const BORDER: i64 = 40;
/// The bands, or the columns of blocks, that are not in the border.
const INSIDE: u64 = u64::MAX >> (BORDER / 4) << (BORDER / 8);

/// The rows of blocks, and spare ones for a window that starts in the last.
const BANDS: usize = 72;

/// Some blocks, as a bit for each.
#[derive(Clone, Debug)]
struct Blocks {
    bands: [u64; BANDS],
    /// No band and no column has a block unless it has its bit here.
    any_band: u64,
    any_column: u64,
}

impl Blocks {
    const EMPTY: Self = Self {
        bands: [0; BANDS],
        any_band: 0,
        any_column: 0,
    };

    #[inline(always)]
    fn insert(&mut self, band: usize, columns: u64) {
        self.bands[band] |= columns;
        self.any_band |= u64::from(columns != 0) << (band % 64);
        self.any_column |= columns;
    }

    /// The columns of words that hold any of the blocks.
    #[inline(always)]
    fn words(&self) -> std::ops::Range<usize> {
        let columns = self.any_column;
        columns.trailing_zeros() as usize / 8..8 - columns.leading_zeros() as usize / 8
    }
}

/// Five columns side by side in which alone a window's cells changed, as when a glider moves.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GliderCandidate {
    /// That of the 3 x 3 square where the glider would be now.
    pub corner: (i64, i64),
    /// The square's rows as the octal digits of a number, top and left lowest.
    pub square: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct SoupGrid {
    kernel: Kernel,
    /// Bit `x % 64` of `words[x / 64][y % 8][y / 8]` is a cell, so eight words in a row are a
    /// vector of a [`Window`].
    words: Box<[[[u64; BANDS]; 8]; 9]>,
    /// Since the last step began.
    changed: Blocks,
    /// Since the grid was cleared. All others are empty.
    used: Blocks,
    /// Scratch: the blocks that are yet to be covered.
    needed: [u64; BANDS],
    /// Scratch: the column and band of each window's first block, and its cells.
    places: Vec<(usize, usize)>,
    windows: Vec<Window>,
    candidates: Vec<GliderCandidate>,
}

impl SoupGrid {
    /// The rule has two states, range 1 and no B0.
    pub(crate) fn new(rule: &Rule) -> Self {
        Self {
            kernel: Kernel::new(rule),
            words: Box::new([[[0; BANDS]; 8]; 9]),
            changed: Blocks::EMPTY,
            used: Blocks::EMPTY,
            needed: [0; BANDS],
            places: Vec::new(),
            windows: Vec::new(),
            candidates: Vec::new(),
        }
    }

    pub(crate) fn clear(&mut self) {
        let bands = self.used_bands();
        for word in self.used.words() {
            for rows in &mut self.words[word] {
                rows[bands.clone()].fill(0);
            }
        }
        self.changed = Blocks::EMPTY;
        self.used = Blocks::EMPTY;
        self.candidates.clear();
    }

    /// Flips the cell at `(x + i, y)` for each bit `i`. All are at least 16 cells from the edges.
    #[inline]
    pub(crate) fn flip(&mut self, (x, y): (i64, i64), bits: u64) {
        if bits != 0 {
            let x = x as usize;
            let y = y as usize;
            let wide = u128::from(bits) << (x % 64);
            self.words[x / 64][y % 8][y / 8] ^= wide as u64;
            self.words[x / 64 + 1][y % 8][y / 8] ^= (wide >> 64) as u64;
            let columns = block_columns(
                x + bits.trailing_zeros() as usize,
                x + bits.ilog2() as usize,
            );
            self.changed.insert(y / 8, columns);
            self.used.insert(y / 8, columns);
        }
    }

    /// Whether nothing has changed since the last step began, and so never will.
    pub(crate) fn is_asleep(&self) -> bool {
        self.changed.any_band == 0
    }

    /// Whether cells have come so near an edge that it must not be stepped again.
    pub(crate) fn is_full(&self) -> bool {
        (self.changed.any_band | self.changed.any_column) & !INSIDE != 0
    }

    /// Makes it no longer full. No cell may be alive in the border, or within two blocks of it.
    pub(crate) fn forget_border(&mut self) {
        let changed = std::mem::replace(&mut self.changed, Blocks::EMPTY);
        for band in ones(INSIDE).map(|band| band as usize) {
            self.changed.insert(band, changed.bands[band] & INSIDE);
        }
    }

    /// One of the places where the last step may have moved a lone glider.
    pub(crate) fn take_candidate(&mut self) -> Option<GliderCandidate> {
        self.candidates.pop()
    }

    pub(crate) fn population(&self) -> u64 {
        let bands = self.used_bands();
        let mut total = 0;
        with_simd!(self.kernel.level(), _simd => for word in self.used.words() {
            for rows in &self.words[word] {
                for bits in &rows[bands.clone()] {
                    total += u64::from(bits.count_ones());
                }
            }
        });
        total
    }

    /// Adds the live cells to a list, in reading order.
    pub(crate) fn list(&self, cells: &mut Vec<Cell>) {
        for band in self.used_bands() {
            let columns = self.used.bands[band];
            let words =
                columns.trailing_zeros() as usize / 8..8 - columns.leading_zeros() as usize / 8;
            for y in 8 * band..8 * band + 8 {
                for word in words.clone() {
                    for bit in ones(self.words[word][y % 8][band]) {
                        cells.push((64 * word as i64 + i64::from(bit), y as i64).into());
                    }
                }
            }
        }
    }

    /// Whether a square, of a side below 64 and anywhere, has at most `most` live cells.
    #[inline]
    pub(crate) fn has_at_most(&self, most: u32, (x, y): (i64, i64), side: i64) -> bool {
        let clip = |at: i64| at.clamp(0, SIDE) as usize;
        let left = clip(x);
        let right = clip(x + side);
        let top = clip(y);
        let bottom = clip(y + side);
        if left == right {
            return true;
        }
        let columns = block_columns(left, right - 1);
        let mut count = 0;
        let mask = ((1_u128 << (right - left)) - 1) << (left % 64);
        let west = &self.words[left / 64];
        let east = &self.words[left / 64 + 1];
        for band in (top / 8..bottom.div_ceil(8)).filter(|&at| self.used.bands[at] & columns != 0) {
            for y in top.max(8 * band)..bottom.min(8 * band + 8) {
                let bits =
                    (u128::from(east[y % 8][band]) << 64 | u128::from(west[y % 8][band])) & mask;
                if bits != 0 {
                    count += bits.count_ones();
                    if count > most {
                        return false;
                    }
                }
            }
        }
        true
    }

    fn used_bands(&self) -> std::ops::Range<usize> {
        let end = 64 - self.used.any_band.leading_zeros() as usize;
        end.min(self.used.any_band.trailing_zeros() as usize)..end
    }
}

/// A bit for each column of blocks from that of cell `left` to that of cell `right`.
#[inline(always)]
fn block_columns(left: usize, right: usize) -> u64 {
    u64::MAX << (left / 8) & u64::MAX >> (63 - right / 8)
}
