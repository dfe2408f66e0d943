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

use super::counting::Conway;
use super::lanes::{Lanes, Register, with_simd};
use super::layout::Slice;
use super::marks::{Marks, has_walls};
use super::program::Logic;
use super::runner::Kernel;
use super::stencil::Stencil;

impl Kernel {
    /// Whether the rule is a History, and one of its walls lies in these slices, which come plane by plane.
    pub(crate) fn finds_walls(&self, slices: &[Slice]) -> bool {
        let has_any = |planes: &[Slice]| {
            has_walls(
                planes[1].0[1..65].as_flattened(),
                planes[2].0[1..65].as_flattened(),
            )
        };
        self.program.marks.is_some() && slices.chunks(3).any(has_any)
    }

    /// Steps the planes of a slice, given with those above and below it. `to` is left without its borders.
    pub(crate) fn step_slice(
        &mut self,
        from: [&[Slice]; 3],
        to: &mut [Slice],
        odd: bool,
        has_walls: bool,
    ) {
        let level = self.level;
        let first = from.map(|planes| &planes[0]);
        match self.program.phase(odd) {
            Logic::Conway => {
                with_simd!(level, simd => step_vectors(simd, &Conway, first, &mut to[0]))
            }
            Logic::Totalistic(rule) => {
                with_simd!(level, simd => step_vectors(simd, rule, first, &mut to[0]));
            }
            Logic::Corrected(rule) => {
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
        if let Some(marks) = self.program.marks {
            let marks = marks.given(has_walls).transposed();
            with_simd!(level, simd => mark_vectors(simd, &marks, from, to));
        }
    }
}

/// Finishes a step of History, given the plain rule's in plane 0 of `to`.
#[inline(always)]
fn mark_vectors<S: Simd>(simd: S, marks: &Marks, from: [&[Slice]; 3], to: &mut [Slice]) {
    let [above, middle, below] = [&from[0][..3], &from[1][..3], &from[2][..3]];
    let to = &mut to[..3];
    // Twelve slices overflow the nearest cache, so each is gone through a quarter at a time.
    for part in 0..4 * 8 / Register::<S>::WORDS {
        let lane = part * Register::<S>::WORDS % 8;
        let first = part * Register::<S>::WORDS / 8 * 16;
        marks.step(
            to,
            16,
            #[inline(always)]
            |_, x| {
                [
                    column(simd, [&above[1], &middle[1], &below[1]], first + x, lane),
                    column(simd, [&above[2], &middle[2], &below[2]], first + x, lane),
                ]
            },
            #[inline(always)]
            |to, x| {
                [
                    Register::load(simd, &middle[0].0[first + x + 1][lane..]),
                    Register::load(simd, &to[0].0[first + x + 1][lane..]),
                ]
            },
            #[inline(always)]
            |to, x, next| {
                for plane in 0..3 {
                    next[plane].store(&mut to[plane].0[first + x + 1][lane..]);
                }
            },
        );
    }
}

/// Some lanes of vector `x`, in three slices that lie one above the other.
#[inline(always)]
fn column<S: Simd>(simd: S, slices: [&Slice; 3], x: usize, lane: usize) -> [Register<S>; 3] {
    [
        Register::load(simd, &slices[0].0[x][lane..]),
        Register::load(simd, &slices[1].0[x][lane..]),
        Register::load(simd, &slices[2].0[x][lane..]),
    ]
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
            |_, x| column(simd, from, x, lane),
            #[inline(always)]
            |to, x, next| next.store(&mut to.0[x + 1][lane..]),
        );
    }
}
