//! The bottom of the tree: 32 x 32 cells, four of which fill a kernel's window.

use crate::kernel::Window;

pub(super) const LEAF_LEVEL: u32 = 5;
pub(super) const LEAF_SIDE: usize = 1 << LEAF_LEVEL;
/// The level whose nodes the kernel steps whole.
pub(super) const WINDOW_LEVEL: u32 = LEAF_LEVEL + 1;

/// One bit plane, in a window's order: bit `x` of `self.0[y % 8][y / 8]` is the cell at (`x`, `y`).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Leaf([[u32; 4]; 8]);

impl Leaf {
    pub(super) const EMPTY: Self = Self([[0; 4]; 8]);

    pub(super) fn row(&self, y: usize) -> u32 {
        self.0[y % 8][y / 8]
    }

    pub(super) fn row_mut(&mut self, y: usize) -> &mut u32 {
        &mut self.0[y % 8][y / 8]
    }

    /// All its cells, as few words as possible.
    #[inline(always)]
    pub(super) fn words(&self) -> [u128; 8] {
        let mut words = [0; 8];
        for (word, &[a, b, c, d]) in words.iter_mut().zip(&self.0) {
            *word = u128::from(a) | u128::from(b) << 32 | u128::from(c) << 64 | u128::from(d) << 96;
        }
        words
    }

    #[inline(always)]
    pub(super) fn join([nw, ne, sw, se]: [&Self; 4], window: &mut Window) {
        for (vector, words) in window.0.iter_mut().enumerate() {
            for lane in 0..4 {
                words[lane] = u64::from(nw.0[vector][lane]) | u64::from(ne.0[vector][lane]) << 32;
                words[lane + 4] =
                    u64::from(sw.0[vector][lane]) | u64::from(se.0[vector][lane]) << 32;
            }
        }
    }

    #[inline(always)]
    pub(super) fn centre_of(window: &Window) -> Self {
        let mut leaf = Self::EMPTY;
        for (rows, words) in leaf.0.iter_mut().zip(&window.0) {
            for lane in 0..4 {
                rows[lane] = (words[lane + 2] >> 16) as u32;
            }
        }
        leaf
    }
}

/// The cells of a row that are not dead.
pub(super) fn occupied_row(planes: &[Leaf], y: usize) -> u32 {
    planes.iter().fold(0, |any, plane| any | plane.row(y))
}
