//! The step over a window of 64 x 64 cells, which soups and HashLife's leaves are stepped in.
//!
//! A vector holds every eighth row, so the rows above and below its own are whole vectors too.
//! Only the first vector and the last need their neighbours' lanes rotated.
//!
//! ```text
//!             lane 0  lane 1  ...  lane 7
//! vector 0    row 0   row 8        row 56
//! vector 1    row 1   row 9        row 57
//! ...
//! vector 7    row 7   row 15       row 63
//! ```

use fearless_simd::Simd;

use super::counting::Conway;
use super::lanes::{Lanes, Register, with_simd};
use super::layout::Window;
use super::marks::{Marks, has_walls};
use super::program::Logic;
use super::runner::Kernel;
use super::stencil::Stencil;

impl Kernel {
    /// Steps a window's planes in place. Each generation spoils one more cell on every side.
    pub(crate) fn advance(&mut self, planes: &mut [Window], odd: bool, generations: u32) {
        if let Some(marks) = self.program.marks {
            let marks = marks.given(has_walls(
                planes[1].0.as_flattened(),
                planes[2].0.as_flattened(),
            ));
            return self.advance_marked(&marks, planes, odd, generations);
        } else if !self.alternates() {
            return self.advance_phase(planes, odd, generations);
        }
        for generation in 0..generations {
            self.advance_phase(planes, odd ^ (generation % 2 == 1), 1);
        }
    }

    fn advance_marked(
        &mut self,
        marks: &Marks,
        planes: &mut [Window],
        odd: bool,
        generations: u32,
    ) {
        let planes = planes.first_chunk_mut().expect("History has three planes");
        for generation in 0..generations {
            let mut stepped = [planes[0]];
            self.advance_phase(&mut stepped, odd ^ (generation % 2 == 1), 1);
            with_simd!(self.level, simd => mark_window(simd, marks, planes, &stepped[0]));
        }
    }

    fn advance_phase(&mut self, planes: &mut [Window], odd: bool, generations: u32) {
        let level = self.level;
        match self.program.phase(odd) {
            Logic::Conway => {
                with_simd!(level, simd => step_window(simd, &Conway, &mut planes[0], generations));
            }
            Logic::Totalistic(rule) => {
                with_simd!(level, simd => step_window(simd, rule, &mut planes[0], generations));
            }
            Logic::Corrected(rule) => {
                with_simd!(level, simd => step_window(simd, rule, &mut planes[0], generations));
            }
            Logic::Lookup(tables) => {
                with_simd!(level, simd => step_window(simd, &tables.0, &mut planes[0], generations));
            }
            Logic::Tree(logic) => logic.advance(planes, generations),
            Logic::Circuit(circuit) => with_simd!(level, simd => for _ in 0..generations {
                circuit.step(simd, &mut self.registers, #[inline(always)] |plane, y, row, column| planes[plane].around(simd, y + row)[column]);
                for (plane, result) in planes.iter_mut().zip(circuit.results(&self.registers)) {
                    *plane = *result;
                }
            }),
        }
    }
}

/// The last row reads the first when that is already made, but only for its walls, which stay.
#[inline(always)]
fn mark_window<S: Simd>(simd: S, marks: &Marks, planes: &mut [Window; 3], stepped: &Window) {
    marks.step(
        planes,
        8,
        #[inline(always)]
        |planes, y| [planes[1].around(simd, y), planes[2].around(simd, y)],
        #[inline(always)]
        |planes, y| {
            [
                Lanes::new(simd, planes[0].0[y]),
                Lanes::new(simd, stepped.0[y]),
            ]
        },
        #[inline(always)]
        |planes, y, next| {
            for plane in 0..3 {
                planes[plane].0[y] = next[plane].words();
            }
        },
    );
}

/// The two vectors that follow a window's eight.
#[repr(align(64))]
struct After([[u64; 8]; 2]);

/// Steps a window in place. Row `y + 1` of the next generation is written over row `y`, so the cells
/// drift up a row a generation, and are moved back at the end. That way a generation starts on the
/// vectors that the last one made first, and need not wait for the rest.
#[inline(always)]
fn step_window<S: Simd>(simd: S, rule: &impl Stencil, window: &mut Window, generations: u32) {
    let mut left = generations as usize;
    while left > 0 {
        let drift = left.min(8);
        for _ in 0..drift {
            let after = After([
                Lanes::new(simd, window.0[0]).rotated_down().words(),
                Lanes::new(simd, window.0[1]).rotated_down().words(),
            ]);
            for part in 0..8 / Register::<S>::WORDS {
                let lane = part * Register::<S>::WORDS;
                rule.step(
                    &mut window.0,
                    8,
                    #[inline(always)]
                    |rows, y| {
                        let words = if y < 8 { &rows[y] } else { &after.0[y - 8] };
                        let cells = Register::load(simd, &words[lane..]);
                        [cells << 1, cells, cells >> 1]
                    },
                    #[inline(always)]
                    |rows, y, next| next.store(&mut rows[y][lane..]),
                );
            }
        }
        for (y, words) in window.0.into_iter().enumerate() {
            let cells = Lanes::new(simd, words);
            let cells = if y + drift < 8 {
                cells
            } else {
                cells.rotated_up()
            };
            cells.store(&mut window.0[(y + drift) % 8]);
        }
        left -= drift;
    }
}
