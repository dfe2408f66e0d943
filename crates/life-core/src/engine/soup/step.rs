//! One step: cover the blocks that may change with windows, run them, and write them back.

use fearless_simd::Simd;

use super::{BANDS, GliderCandidate, STRIDE, SoupGrid};
use crate::kernel::Window;
use crate::kernel::lanes::{Lanes, with_simd};
use crate::pattern::strips::ones;

/// The cells of a window that are right after a step: in a row, and in a vector of rows.
const MIDDLE: u64 = 0x00ff_ffff_ffff_ff00;
const MIDDLE_ROWS: [u64; 8] = [0, MIDDLE, MIDDLE, MIDDLE, MIDDLE, MIDDLE, MIDDLE, 0];

impl SoupGrid {
    /// Goes on by [`STRIDE`] generations, and returns the work that it took.
    pub(crate) fn advance(&mut self) -> u64 {
        with_simd!(self.kernel.level(), simd => self.step(simd));
        STRIDE * self.places.len() as u64 * self.kernel.cost()
    }

    #[inline(always)]
    fn step<S: Simd>(&mut self, simd: S) {
        self.cover();
        self.candidates.clear();
        if self.windows.len() < self.places.len() {
            self.windows.resize(self.places.len(), Window::EMPTY);
        }
        for (&(column, band), window) in self.places.iter().zip(&mut self.windows) {
            let word = column / 8 % 8;
            let shift = 8 * (column % 8) as u32;
            let from_east = Lanes::splat(simd, !(u64::MAX >> shift));
            for y in 0..8 {
                let west = Lanes::new(simd, *eight(&mut self.words[word][y], band));
                let east = Lanes::new(simd, *eight(&mut self.words[word + 1][y], band));
                window.0[y] = (west >> shift | east << ((64 - shift) % 64) & from_east).words();
            }
            (self.kernel).advance(std::slice::from_mut(window), false, STRIDE as u32);
        }
        for index in 0..self.places.len() {
            self.write_back(simd, index);
        }
    }

    /// Places windows greedily: each on the top band that is left, and as far to the right as it
    /// can be without leaving blocks to its left that it could have had.
    #[inline(always)]
    fn cover(&mut self) {
        self.places.clear();
        let changed = std::mem::take(&mut self.changed.any_band);
        self.changed.any_column = 0;
        let bands = &mut self.changed.bands;
        for band in 1..65 {
            let columns = bands[band - 1] | bands[band] | bands[band + 1];
            self.needed[band] = columns << 1 | columns | columns >> 1;
        }
        *bands = [0; BANDS];
        for band in ones(changed << 1 | changed | changed >> 1).map(|band| band as usize) {
            let needed = &mut self.needed[band..band + 6];
            while needed[0] != 0 {
                let within_reach = u64::MAX << needed[0].trailing_zeros().saturating_sub(5);
                let all = needed.iter().fold(0, |all, columns| all | columns);
                let column = (all & within_reach).trailing_zeros() as usize;
                for columns in &mut *needed {
                    *columns &= !(0b111111 << column);
                }
                self.places.push((column - 1, band - 1));
            }
        }
    }

    /// Where windows overlap they agree, so the second finds nothing to change.
    #[inline(always)]
    fn write_back<S: Simd>(&mut self, simd: S, index: usize) {
        let (column, band) = self.places[index];
        let window = &self.windows[index];
        let up = 8 * (column % 8) as u32;
        let down = (64 - 8 * (column % 8) as u32) % 64;
        let middle = Lanes::new(simd, MIDDLE_ROWS);
        let masks = [middle << up, middle >> 8 >> (56 - up)];
        let mut changes = [Lanes::splat(simd, 0); 2];
        for y in 0..8 {
            let cells = Lanes::new(simd, window.0[y]);
            let parts = [cells << up, cells >> down];
            for side in 0..2 {
                let words = eight(&mut self.words[column / 8 % 8 + side][y], band);
                let before = Lanes::new(simd, *words);
                let flips = (before ^ parts[side]) & masks[side];
                *words = (before ^ flips).words();
                changes[side] = changes[side] | flips;
            }
        }
        let changes = changes[0] >> up | changes[1] << down;
        let blocks = nonzero_bytes(changes) << column as u32;
        let mut any_band = 0;
        let mut any_column = 0;
        for (lane, columns) in blocks.words().into_iter().enumerate() {
            any_band |= u64::from(columns != 0) << lane;
            any_column |= columns;
        }
        for set in [&mut self.changed, &mut self.used] {
            let bands = eight(&mut set.bands, band);
            *bands = (Lanes::new(simd, *bands) | blocks).words();
            set.any_band |= any_band << band;
            set.any_column |= any_column;
        }

        let changes = changes.words();
        let columns = changes.iter().fold(0, |all, word| all | word);
        if columns >> (columns.trailing_zeros() % 64) == 0b11111 {
            let top = 8 * changes.iter().take_while(|&&word| word == 0).count();
            let corner = (8 * column as i64, 8 * band as i64);
            self.candidates
                .extend(candidate(window, corner, columns, top));
        }
    }
}

/// The words of eight bands. The remainder only tells the compiler that they are there.
#[inline(always)]
fn eight(words: &mut [u64; BANDS], band: usize) -> &mut [u64; 8] {
    (words[band % 64..].first_chunk_mut()).expect("there are eight spare bands")
}

/// Bit `i` of each word tells whether its byte `i` was not zero.
#[inline(always)]
fn nonzero_bytes<S: Simd>(mut bits: Lanes<S>) -> Lanes<S> {
    for shift in [4, 2, 1] {
        bits = bits | bits >> shift;
    }
    bits = bits & Lanes::splat(bits.simd(), 0x0101_0101_0101_0101);
    for shift in [7, 14, 28] {
        bits = bits | bits >> shift;
    }
    bits & Lanes::splat(bits.simd(), 0xff)
}

/// The first three rows, from row `top` of a window on, that have cells in some columns.
fn candidate(
    window: &Window,
    (x, y): (i64, i64),
    columns: u64,
    top: usize,
) -> Option<GliderCandidate> {
    let top = (top..54).find(|&y| window.row(y) & columns != 0)?;
    let rows = [0, 1, 2].map(|y| window.row(top + y) & columns);
    let left = (rows[0] | rows[1] | rows[2]).trailing_zeros();
    let square = (rows.iter()).rfold(0, |square, row| square << 3 | row >> left & 7);
    Some(GliderCandidate {
        corner: (x + i64::from(left), y + top as i64),
        square: square as usize,
    })
}
