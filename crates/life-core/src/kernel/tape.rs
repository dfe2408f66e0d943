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
use super::layout::{Tape, Window};
use super::marks::{Marks, has_walls};
use super::program::Logic;
use super::runner::Kernel;
use super::stencil::Stencil;

const OVERLAP: usize = Tape::OVERLAP;
/// A tape with no more rows and live cells than these is quicker to look up a cell at a time.
const MAX_SPARSE_ROWS: usize = 48;
const MAX_SPARSE_CELLS: u32 = 20;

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
        let read = rows + OVERLAP;
        if let (Some(tables), [tape]) = (logic(0).sparse(), &mut *planes)
            && !self.alternates()
            && read <= MAX_SPARSE_ROWS
            && tape.0[..read]
                .iter()
                .map(|row| row.count_ones())
                .sum::<u32>()
                <= MAX_SPARSE_CELLS
        {
            for generation in 0..generations as usize {
                tables.step_sparse(&mut tape.0[..read - 2 * generation]);
            }
            let first = Tape::MARGIN - generations as usize;
            tape.0.copy_within(first..first + rows, 0);
            return;
        }
        let marks = self
            .program
            .marks
            .map(|marks| marks.given(has_walls(&planes[1].0[..read], &planes[2].0[..read])));
        // History takes one more, in which the plain rule steps a copy of the live cells.
        let count = planes.len() + usize::from(marks.is_some());
        if self.runs.is_empty() {
            self.runs.resize_with(count, || Tape::EMPTY);
        }
        let mut run = 0;
        for (tape, runs) in planes.iter().zip(&mut self.runs) {
            run = with_simd!(level, simd => cut(simd, tape, runs, rows));
        }
        let first = Tape::MARGIN - generations as usize;
        for generation in 0..generations {
            // Each generation makes two rows fewer than it reads, and writes them from the first.
            let made = run + 2 * (generations - 1 - generation) as usize;
            if let [alive, _, _, copy] = &mut self.runs[..] {
                with_simd!(level, simd => copy_vectors(simd, alive, copy, first + made + 2));
            }
            let runs = &mut self.runs[count - 1];
            match logic(generation) {
                Logic::Conway => with_simd!(level, simd => step(simd, &Conway, runs, first, made)),
                Logic::Totalistic(rule) => {
                    with_simd!(level, simd => step(simd, rule, runs, first, made));
                }
                Logic::Corrected(rule) => {
                    with_simd!(level, simd => step(simd, rule, runs, first, made));
                }
                Logic::Lookup(tables) => {
                    with_simd!(level, simd => step(simd, &tables.0, runs, first, made));
                }
                _ => unreachable!("both phases are stencils"),
            }
            if let Some(marks) = &marks {
                with_simd!(level, simd => mark(simd, marks, &mut self.runs, first, made));
            }
        }
        for (tape, runs) in planes.iter_mut().zip(&self.runs) {
            with_simd!(level, simd => join(simd, runs, first, tape, run));
        }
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
    let rows = rows.min(Tape::WORDS) & !1;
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

#[inline(always)]
fn copy_vectors<S: Simd>(_simd: S, from: &Tape, to: &mut Tape, vectors: usize) {
    let words = vectors * Register::<S>::WORDS;
    to.0[..words].copy_from_slice(&from.0[..words]);
}

/// Finishes a step of History in the first three `runs`, given the plain rule's in the fourth.
#[inline(always)]
fn mark<S: Simd>(simd: S, marks: &Marks, runs: &mut [Tape], first: usize, rows: usize) {
    let at = |y: usize| (first + y) * Register::<S>::WORDS;
    marks.step(
        &mut runs[..4],
        rows,
        #[inline(always)]
        |runs, y| {
            let low = Register::load(simd, &runs[1].0[at(y)..]);
            let high = Register::load(simd, &runs[2].0[at(y)..]);
            [[low << 1, low, low >> 1], [high << 1, high, high >> 1]]
        },
        #[inline(always)]
        |runs, y| {
            [
                Register::load(simd, &runs[0].0[at(y + 1)..]),
                Register::load(simd, &runs[3].0[at(y)..]),
            ]
        },
        #[inline(always)]
        |runs, y, next| {
            for plane in 0..3 {
                next[plane].store(&mut runs[plane].0[at(y)..]);
            }
        },
    );
}
