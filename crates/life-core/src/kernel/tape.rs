//! The step over a tape: any number of rows, each 64 cells wide.
//!
//! The tiled engine lays the parts of many tiles end to end on one. To step it, it is cut into as
//! many runs as a register has lanes, and those are transposed so that a vector holds one row of
//! each. The rows above and below are then whole vectors. With `n` rows to a run:
//!
//! ```text
//!                 lane 0      lane 1        ...
//! vector 0        row 0       row n
//! vector 1        row 1       row n + 1
//! ...
//! vector n + 7    row n + 7   row 2n + 7    the last eight repeat the next run's first
//! ```

use fearless_simd::Simd;

use super::counting::Conway;
use super::lanes::{Register, with_simd};
use super::program::Logic;
use super::stencil::Stencil;
use super::{Kernel, Window};

/// The most rows that one step spoils at both ends together.
const OVERLAP: usize = 2 * Tape::MARGIN;
/// The rows, and room for the runs of up to eight lanes to overlap and to be rounded up.
const WORDS: usize = Tape::ROWS + 8 * OVERLAP;

/// One bit plane of some rows.
#[derive(Clone, Debug)]
#[repr(align(64))]
pub(crate) struct Tape(pub [u64; WORDS]);

impl Tape {
    /// The most that can be stepped at once. They and their transpose fit the nearest cache.
    pub(crate) const ROWS: usize = 768;
    /// The most generations in a step.
    pub(crate) const MARGIN: usize = 4;
    pub(crate) const EMPTY: Self = Self([0; WORDS]);
}

impl Kernel {
    /// Steps the first `rows` rows of a tape's planes. Each generation spoils one more cell on every
    /// side. Row `y + MARGIN` of the result is left in row `y`.
    pub(crate) fn advance_tape(
        &mut self,
        planes: &mut [Tape],
        rows: usize,
        odd: bool,
        generations: u32,
    ) {
        debug_assert!(rows > OVERLAP && rows <= Tape::ROWS && generations as usize <= Tape::MARGIN);
        let level = self.level;
        let rows = rows - OVERLAP;
        let logic = |generation: u32| self.program.phase(odd ^ (generation % 2 == 1));
        if !(logic(0).is_stencil() && logic(1).is_stencil()) {
            return self.advance_in_windows(planes, rows, odd, generations);
        }
        let runs = &mut **self.runs.get_or_insert_with(|| Box::new(Tape::EMPTY));
        let run = with_simd!(level, simd => cut(simd, &planes[0], runs, rows));
        for generation in 0..generations {
            // Each generation makes two rows fewer than it reads, and writes them from the first.
            let first = Tape::MARGIN - generations as usize;
            let made = run + 2 * (generations - 1 - generation) as usize;
            match logic(generation) {
                Logic::Conway => with_simd!(level, simd => step(simd, &Conway, runs, first, made)),
                Logic::Totalistic(rule) => {
                    with_simd!(level, simd => step(simd, rule, runs, first, made));
                }
                Logic::Lookup(tables) => {
                    with_simd!(level, simd => step(simd, &tables.0, runs, first, made));
                }
                _ => unreachable!("both phases are stencils"),
            }
        }
        let first = Tape::MARGIN - generations as usize;
        with_simd!(level, simd => join(simd, runs, first, &mut planes[0], run));
    }

    /// The same for any logic, given the number of rows to make.
    fn advance_in_windows(
        &mut self,
        planes: &mut [Tape],
        rows: usize,
        odd: bool,
        generations: u32,
    ) {
        let mut windows = [Window::EMPTY; crate::pattern::strips::MAX_PLANES];
        let windows = &mut windows[..planes.len()];
        for tape in planes.iter_mut() {
            // A rule tree is quicker on empty space than on what an earlier step left.
            tape.0[rows + OVERLAP..][..64 - OVERLAP].fill(0);
        }
        for top in (0..rows).step_by(64 - OVERLAP) {
            for (window, tape) in windows.iter_mut().zip(&*planes) {
                for (y, &row) in tape.0[top..][..64].iter().enumerate() {
                    *window.row_mut(y) = row;
                }
            }
            self.advance(windows, odd, generations);
            for (window, tape) in windows.iter().zip(&mut *planes) {
                for (y, row) in tape.0[top..][..64 - OVERLAP].iter_mut().enumerate() {
                    *row = window.row(y + Tape::MARGIN);
                }
            }
        }
    }
}

/// Transposes enough of a tape to make `rows` rows, and returns how many each run will make.
#[inline(always)]
fn cut<S: Simd>(simd: S, tape: &Tape, runs: &mut Tape, rows: usize) -> usize {
    let lanes = Register::<S>::WORDS;
    let run = rows.div_ceil(lanes).next_multiple_of(lanes);
    let squares = runs.0.chunks_exact_mut(lanes * lanes);
    for (index, square) in squares.take((run + OVERLAP) / lanes).enumerate() {
        Register::transpose(simd, (&tape.0[index * lanes..], run), (square, lanes));
    }
    run
}

/// The reverse of [`cut`], from vector `first` on.
#[inline(always)]
fn join<S: Simd>(simd: S, runs: &Tape, first: usize, tape: &mut Tape, run: usize) {
    let lanes = Register::<S>::WORDS;
    let squares = runs.0[first * lanes..].chunks_exact(lanes * lanes);
    for (index, square) in squares.take(run / lanes).enumerate() {
        Register::transpose(simd, (square, lanes), (&mut tape.0[index * lanes..], run));
    }
}

/// Makes `rows` vectors in place, from vector `first` on.
#[inline(always)]
fn step<S: Simd>(simd: S, rule: &impl Stencil, runs: &mut Tape, first: usize, rows: usize) {
    let words = &mut runs.0[first * Register::<S>::WORDS..];
    if const { Register::<S>::WORDS == 8 } {
        step_vectors::<S, 8>(simd, rule, words.as_chunks_mut().0, rows);
    } else if const { Register::<S>::WORDS == 4 } {
        step_vectors::<S, 4>(simd, rule, words.as_chunks_mut().0, rows);
    } else {
        step_vectors::<S, 2>(simd, rule, words.as_chunks_mut().0, rows);
    }
}

/// With arrays for vectors, the compiler can tell that all are within bounds.
#[inline(always)]
fn step_vectors<S: Simd, const LANES: usize>(
    simd: S,
    rule: &impl Stencil,
    vectors: &mut [[u64; LANES]],
    rows: usize,
) {
    let rows = rows.min(WORDS) & !1;
    rule.step(
        &mut vectors[..rows + 2],
        rows,
        #[inline(always)]
        |vectors, y| {
            let cells = Register::load(simd, &vectors[y]);
            [cells << 1, cells, cells >> 1]
        },
        #[inline(always)]
        |vectors, y, next| next.store(&mut vectors[y]),
    );
}
