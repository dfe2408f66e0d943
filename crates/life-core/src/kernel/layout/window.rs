//! A window: 64 x 64 cells, of which a vector holds every eighth row.

use fearless_simd::Simd;

use crate::kernel::lanes::Lanes;

/// One bit plane of 64 x 64 cells. Bit `x` of `self.0[y % 8][y / 8]` is the cell at (`x`, `y`).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub(crate) struct Window(pub [[u64; 8]; 8]);

impl Window {
    pub(crate) const EMPTY: Self = Self([[0; 8]; 8]);

    #[inline]
    pub(crate) fn row(&self, y: usize) -> u64 {
        self.0[y % 8][y / 8]
    }

    #[cfg(feature = "bitboard")]
    #[inline]
    pub(crate) fn row_mut(&mut self, y: usize) -> &mut u64 {
        &mut self.0[y % 8][y / 8]
    }

    /// Row `y` of the ten that a step reads: the eight vectors, and the ones before and after.
    #[inline(always)]
    pub(crate) fn around<S: Simd>(&self, simd: S, y: usize) -> [Lanes<S>; 3] {
        let cells = match y {
            0 => Lanes::new(simd, self.0[7]).rotated_up(),
            9 => Lanes::new(simd, self.0[0]).rotated_down(),
            _ => Lanes::new(simd, self.0[y - 1]),
        };
        [cells << 1, cells, cells >> 1]
    }
}
