//! The step over cells that are laid out so that every neighbour is a whole vector.
//!
//! In plain rows the west and east neighbours cost shifts, and bits carried between words. Here
//! the bits of a word are cells that lie far apart, so nothing is shifted: the neighbours of all
//! of them are the same bits of the vectors before and after, in this slice and in two others.
//!
//! ```text
//!                  vector x - 1   vector x   vector x + 1
//! slice above           NW           N            NE
//! this slice            W          cells          E        lane: 64 columns further east
//! slice below           SW           S            SE       bit: one row of this slice
//! ```

use fearless_simd::Simd;

use super::Kernel;
use super::counting::Conway;
use super::lanes::{Lanes, Register, with_simd};
use super::program::Logic;
use super::stencil::Stencil;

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
                    (*upper, *lower) = ((a ^ swap << distance).words(), (b ^ swap).words());
                }
            }
        }
    }
}

impl Kernel {
    /// Steps the planes of a slice, given with those above and below it. `to` is left without its borders.
    pub(crate) fn step_slice(&mut self, from: [&[Slice]; 3], to: &mut [Slice], odd: bool) {
        let level = self.level;
        let first = from.map(|planes| &planes[0]);
        match self.program.phase(odd) {
            Logic::Conway => {
                with_simd!(level, simd => step_vectors(simd, &Conway, first, &mut to[0]))
            }
            Logic::Totalistic(rule) => {
                with_simd!(level, simd => step_vectors(simd, rule, first, &mut to[0]));
            }
            Logic::Lookup(tables) => {
                with_simd!(level, simd => step_vectors(simd, &tables.1, first, &mut to[0]));
            }
            Logic::Tree(logic) => {
                for (x, lane) in (0..64).flat_map(|x| (0..8).map(move |lane| (x, lane))) {
                    let next =
                        logic.step_word(|plane, row, column| from[row][plane].0[x + column][lane]);
                    for (slice, bits) in to.iter_mut().zip(next) {
                        slice.0[x + 1][lane] = bits;
                    }
                }
            }
            Logic::Circuit(circuit) => with_simd!(level, simd => for x in (0..64).step_by(8) {
                circuit.step(simd, &mut self.registers, #[inline(always)] |plane, vector, row, column| {
                    Lanes::new(simd, from[row][plane].0[x + vector + column])
                });
                for (slice, result) in to.iter_mut().zip(circuit.results(&self.registers)) {
                    slice.0[x + 1..][..8].copy_from_slice(&result.0);
                }
            }),
        }
    }
}

/// Goes along the vectors as if they were rows, so the rule must have rows and columns swapped.
#[inline(always)]
fn step_vectors<S: Simd>(simd: S, rule: &impl Stencil, from: [&Slice; 3], to: &mut Slice) {
    for part in 0..8 / Register::<S>::WORDS {
        let lane = part * Register::<S>::WORDS;
        rule.step(
            to,
            64,
            #[inline(always)]
            |_, x| {
                let [above, middle, below] = from;
                [
                    Register::load(simd, &above.0[x][lane..]),
                    Register::load(simd, &middle.0[x][lane..]),
                    Register::load(simd, &below.0[x][lane..]),
                ]
            },
            #[inline(always)]
            |to, x, next| next.store(&mut to.0[x + 1][lane..]),
        );
    }
}
