//! A slice: 64 rows that lie far apart, so that a word holds one column of them.

use fearless_simd::Simd;

use crate::kernel::lanes::Lanes;

/// One bit plane of 64 rows of 512 cells. The rows are not neighbours: those lie in other slices.
///
/// Bit `k` of `self.0[1 + x % 64][x / 64]` is the cell at `x` in row `k`. The first vector and
/// the last repeat the cells to the west and to the east of the rest.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(crate) struct Slice(pub [[u64; 8]; 66]);

impl Slice {
    pub(crate) const WIDTH: usize = 512;
    pub(crate) const EMPTY: Self = Self([[0; 8]; 66]);

    pub(crate) fn column(&mut self, x: usize) -> &mut u64 {
        &mut self.0[1 + x % 64][x / 64]
    }

    /// Fills the first vector and the last, given the columns on either side of the slice.
    #[inline(always)]
    pub(crate) fn fill_borders<S: Simd>(&mut self, simd: S, west: u64, east: u64) {
        self.0[0] = Lanes::new(simd, self.0[64]).rotated_up().words();
        self.0[65] = Lanes::new(simd, self.0[1]).rotated_down().words();
        self.0[0][0] = west;
        self.0[65][7] = east;
    }

    /// Replaces row `to` by row `from` of another slice.
    #[inline(always)]
    pub(crate) fn copy_row<S: Simd>(&mut self, simd: S, to: usize, other: &Self, from: usize) {
        let row = Lanes::splat(simd, 1 << to);
        let up = to.saturating_sub(from);
        let down = from.saturating_sub(to);
        for (words, other) in self.0.iter_mut().zip(&other.0) {
            let moved = Lanes::new(simd, *other) << up as u32 >> down as u32;
            *words = row.select(moved, Lanes::new(simd, *words)).words();
        }
    }

    /// Turns plain rows, with row `k` in vector `1 + k`, into a slice, or a slice back into those.
    #[inline(always)]
    pub(crate) fn transpose<S: Simd>(&mut self, simd: S) {
        for distance in [32, 16, 8, 4, 2, 1] {
            let mask = Lanes::splat(simd, u64::MAX / ((1 << distance) + 1));
            for block in self.0[1..65].chunks_exact_mut(2 * distance as usize) {
                let (upper, lower) = block.split_at_mut(distance as usize);
                for (upper, lower) in upper.iter_mut().zip(lower) {
                    let a = Lanes::new(simd, *upper);
                    let b = Lanes::new(simd, *lower);
                    let swap = (a >> distance ^ b) & mask;
                    *upper = (a ^ swap << distance).words();
                    *lower = (b ^ swap).words();
                }
            }
        }
    }
}
