//! The step for Larger than Life, on a byte a cell, a row at a time.
//!
//! A cell's count, itself included, is never added up afresh.
//!
//! - For the square, each column's sum moves down a row by one addition and one subtraction. Sums
//!   of 4, 16, 64, ... columns then make up the width, as base-4 digits do: O(log r) a cell.
//! - For any other shape, the count is that of the cell above, plus the cells that the shape gains
//!   by moving down, less those that it loses. These *taps* lie on its outline: O(r) a cell. A
//!   checkerboard moves two rows at a time, as it has no outline otherwise.
//!
//! Counts are as narrow as the neighbourhood allows, and wrap: only their final values must fit.

use fearless_simd::{Level, Simd, SimdBase, u8x64};

use super::lanes::{self, with_simd};
use crate::rule::range::{Counts, RangeRule};
use crate::rule::{Neighbourhood, Rule};

/// Rows are handled in pieces of this many cells.
pub(crate) const CHUNK: usize = 64;
/// With more intervals than this, a search for each cell beats a pass for each interval.
const MAX_PASSES: usize = 32;

/// A cell of the outline: how many rows above the shape's last it lies, and its column in the shape.
#[derive(Clone, Copy, Debug)]
struct Tap {
    rows_back: usize,
    column: usize,
}

/// A compiled rule.
#[derive(Debug)]
struct Program {
    rule: RangeRule,
    /// The cells gained and the cells lost, each by `rows_back`. None for the square.
    taps: [Vec<Tap>; 2],
    /// How many rows the shape moves at a time.
    stride: usize,
    /// Pairs of an interval of births and one of survivals, each as its first count and its length.
    passes: Vec<[(u32, u32); 2]>,
}

impl Program {
    fn new(rule: &RangeRule) -> Self {
        let shape = rule.neighbourhood;
        let r = rule.range as i32;
        let stride = match shape {
            Neighbourhood::Checkerboard | Neighbourhood::AlignedCheckerboard => 2,
            _ => 1,
        };
        let counted = |x: i32, y: i32| (x, y) == (0, 0) || shape.contains(rule.range, x, y);
        let mut taps = [Vec::new(), Vec::new()];
        for y in (-r - stride..=r)
            .rev()
            .filter(|_| shape != Neighbourhood::Moore)
        {
            for x in (-r..=r).filter(|&x| counted(x, y) != counted(x, y + stride)) {
                taps[usize::from(!counted(x, y))].push(Tap {
                    rows_back: (r - y) as usize,
                    column: (x + r) as usize,
                });
            }
        }
        let interval = |counts: &Counts, at: usize, centre: u32| {
            counts.get(at).map_or((0, 0), |counts| {
                (counts.start() + centre, counts.end() - counts.start() + 1)
            })
        };
        let pass = |at| {
            [
                interval(&rule.births, at, 0),
                interval(&rule.survivals, at, 1),
            ]
        };
        Self {
            taps,
            stride: stride as usize,
            passes: (0..rule.births.len().max(rule.survivals.len()).max(1))
                .map(pass)
                .collect(),
            rule: rule.clone(),
        }
    }
}

/// An unsigned number that holds a count.
trait Tally: Copy + Default + Ord + From<u8> + Into<u32> {
    fn wrapped(value: u32) -> Self;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
}

macro_rules! tally {
    ($($type:ty),*) => {$(
        impl Tally for $type {
            #[inline(always)]
            fn wrapped(value: u32) -> Self {
                value as Self
            }

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }

            #[inline(always)]
            fn minus(self, other: Self) -> Self {
                self.wrapping_sub(other)
            }
        }
    )*};
}
tally!(u8, u16, u32);

/// A rectangle of cells to be stepped in place, and what lies round it.
pub(crate) struct Region<'a> {
    /// States, row by row.
    pub cells: &'a mut [u8],
    /// A multiple of [`CHUNK`].
    pub width: usize,
    /// 1 for each cell in state 1, from r rows above and r columns left of `cells` to as far beyond.
    pub alive: &'a [u8],
    /// The length of its rows: at least `width` + 2r, and a multiple of [`CHUNK`].
    pub alive_width: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct RangeKernel {
    program: std::sync::Arc<Program>,
    level: Level,
}

impl RangeKernel {
    pub(crate) fn new(rule: &Rule, definition: &RangeRule) -> Self {
        Self {
            program: rule
                .compiled(|| std::sync::Arc::new(Program::new(definition)))
                .clone(),
            level: lanes::best_level(),
        }
    }

    /// The units of work in stepping so many cells.
    pub(crate) fn cost(&self, cells: u64) -> u64 {
        let Program {
            rule, taps, passes, ..
        } = &*self.program;
        let bytes = u64::from((rule.size + 1).ilog2() / 8 + 1).next_power_of_two();
        let operations =
            (4 * u64::from(rule.range.ilog2()) + 4 * passes.len().min(MAX_PASSES) as u64) * bytes
                + (taps[0].len() + taps[1].len()) as u64;
        cells / CHUNK as u64 * (16 + operations) / 32
    }

    pub(crate) fn step(&self, region: Region<'_>) {
        let program = &*self.program;
        match program.rule.size + 1 {
            ..0x100 => with_simd!(self.level, simd => step::<_, u8>(simd, program, region)),
            0x100..0x1_0000 => {
                with_simd!(self.level, simd => step::<_, u16>(simd, program, region))
            }
            _ => with_simd!(self.level, simd => step::<_, u32>(simd, program, region)),
        }
    }
}

#[inline(always)]
fn step<S: Simd, T: Tally>(simd: S, program: &Program, region: Region<'_>) {
    let Region {
        cells,
        width,
        alive,
        alive_width,
    } = region;
    let side = 2 * program.rule.range as usize + 1;
    let is_square = program.rule.neighbourhood == Neighbourhood::Moore;
    let mut square = is_square.then(|| SquareSums::<T>::new(side, alive_width));
    let mut counts = vec![T::default(); width * program.stride];
    let mut lives = vec![0; width];
    let offsets = program.taps.each_ref().map(|taps| {
        let offset = |tap: &Tap| tap.column.wrapping_sub(tap.rows_back * alive_width);
        taps.iter().map(offset).collect::<Vec<_>>()
    });
    // `last` is the shape's last row. Until the shape is all on `alive`, the counts only warm up.
    for last in 0..cells.len() / width + side - 1 {
        let counts = &mut counts[last % program.stride * width..][..width];
        let row = |y: usize| &alive[y * alive_width..][..alive_width];
        if let Some(square) = &mut square {
            square.move_down(row(last), last.checked_sub(side).map(row));
        } else {
            let within = |sign: usize| {
                &offsets[sign][..program.taps[sign].partition_point(|tap| tap.rows_back <= last)]
            };
            add_taps(
                simd,
                counts,
                alive,
                last * alive_width,
                [within(0), within(1)],
            );
        }
        if let Some(y) = last.checked_sub(side - 1) {
            if let Some(square) = &mut square {
                square.add_across(counts);
            }
            apply(
                program,
                &mut cells[y * width..][..width],
                counts,
                &mut lives,
            );
        }
    }
}

/// The sums for the square neighbourhood.
struct SquareSums<T> {
    /// Row `k` holds the sums of 4^k columns from each place.
    rows: Vec<T>,
    width: usize,
    /// `width`, and room for the furthest read.
    pitch: usize,
    /// The places in `rows` whose sums make up the square at column 0.
    terms: Vec<usize>,
}

impl<T: Tally> SquareSums<T> {
    fn new(side: usize, width: usize) -> Self {
        let levels = side.ilog(4) as usize + 1;
        let pitch = width + side.next_multiple_of(CHUNK);
        let mut terms = Vec::new();
        let mut covered = 0;
        for level in (0..levels).rev() {
            while covered + (1 << (2 * level)) <= side {
                terms.push(level * pitch + covered);
                covered += 1 << (2 * level);
            }
        }
        let rows = vec![T::default(); levels * pitch];
        Self {
            rows,
            width,
            pitch,
            terms,
        }
    }

    #[inline(always)]
    fn move_down(&mut self, gained: &[u8], lost: Option<&[u8]>) {
        let columns = self.rows.iter_mut().zip(gained);
        match lost {
            Some(lost) => {
                for ((sum, &gained), &lost) in columns.zip(lost) {
                    *sum = sum.plus(gained.into()).minus(lost.into());
                }
            }
            None => {
                for (sum, &gained) in columns {
                    *sum = sum.plus(gained.into());
                }
            }
        }
    }

    #[inline(always)]
    fn add_across(&mut self, counts: &mut [T]) {
        for level in 1..self.rows.len() / self.pitch {
            let (below, row) = self.rows[(level - 1) * self.pitch..].split_at_mut(self.pitch);
            let span = 1 << (2 * level - 2);
            add(
                &mut row[..self.width],
                below,
                &[0, span, 2 * span, 3 * span],
            );
        }
        add(counts, &self.rows, &self.terms);
    }
}

/// Sets `sums[x]` to the sum of `values[term + x]` over the terms.
#[inline(always)]
fn add<T: Tally>(sums: &mut [T], values: &[T], terms: &[usize]) {
    let Some((&first, rest)) = terms.split_first() else {
        return;
    };
    let len = sums.len();
    let from = |term: usize| &values[term..][..len];
    // Several terms at a pass, which saves loading and storing the sums.
    let rest = match *rest {
        [b, c, d, ref rest @ ..] => {
            let a = from(first);
            let b = from(b);
            let c = from(c);
            let d = from(d);
            for x in 0..len {
                sums[x] = a[x].plus(b[x]).plus(c[x].plus(d[x]));
            }
            rest
        }
        _ => {
            sums.copy_from_slice(from(first));
            rest
        }
    };
    for &term in rest {
        for (sum, &value) in sums.iter_mut().zip(from(term)) {
            *sum = sum.plus(value);
        }
    }
}

/// Adds the cells at the first offsets from `origin + x` to `counts[x]`, and subtracts the second.
#[inline(always)]
fn add_taps<S: Simd, T: Tally>(
    simd: S,
    counts: &mut [T],
    alive: &[u8],
    origin: usize,
    offsets: [&[usize]; 2],
) {
    for (offsets, gains) in offsets.into_iter().zip([true, false]) {
        // So many fit a byte.
        for offsets in offsets.chunks(255) {
            for (chunk, counts) in counts.as_chunks_mut::<CHUNK>().0.iter_mut().enumerate() {
                let mut sum = simd.splat_u8x64(0);
                for &offset in offsets {
                    let cells = &alive[(origin + chunk * CHUNK).wrapping_add(offset)..][..CHUNK];
                    sum += u8x64::from_slice(simd, cells);
                }
                for (count, sum) in counts.iter_mut().zip(sum.to_array()) {
                    *count = if gains {
                        count.plus(sum.into())
                    } else {
                        count.minus(sum.into())
                    };
                }
            }
        }
    }
}

/// Steps a row of cells, given their counts. `lives` is scratch.
#[inline(always)]
fn apply<T: Tally>(program: &Program, cells: &mut [u8], counts: &[T], lives: &mut [u8]) {
    if program.passes.len() > MAX_PASSES {
        for (state, &count) in cells.iter_mut().zip(counts) {
            *state = program
                .rule
                .next_state(*state, count.into().wrapping_sub(u32::from(*state == 1)));
        }
        return;
    }
    for (number, &[births, survivals]) in program.passes.iter().enumerate() {
        let [births, survivals] =
            [births, survivals].map(|(first, length)| (T::wrapped(first), T::wrapped(length)));
        let kept = u8::from(number > 0);
        for ((lives, &state), &count) in lives.iter_mut().zip(&*cells).zip(counts) {
            let born = (state == 0) & (count.minus(births.0) < births.1);
            let survives = (state == 1) & (count.minus(survivals.0) < survivals.1);
            *lives = *lives & kept | u8::from(born | survives);
        }
    }
    // With 256 states this wraps to 0, just as the last state's successor does.
    let states = program.rule.states as u8;
    for (state, &lives) in cells.iter_mut().zip(&*lives) {
        let older = state.wrapping_add(u8::from(*state != 0));
        let older = if older == states { 0 } else { older };
        *state = if lives == 0 { older } else { 1 };
    }
}
