//! The step for range rules, on a byte a cell, a row at a time.
//!
//! A cell's count is seldom added up afresh. The square has `square` for that. For any other mask,
//! the count is that of the cell above, plus what the mask gains by moving down, less what it
//! loses. These *taps* lie on the outline of a plain shape: O(r) a cell. A checkerboard moves two
//! rows at a time, as it has no outline otherwise. A mask of mixed weights may have fewer cells
//! than taps, and is then added up as it is.
//!
//! Taps of equal weight are summed as bytes and multiplied once. Counts are as narrow as the mask
//! allows, and wrap: only their final values must fit.

mod square;
mod tally;

use std::collections::BTreeMap;
use std::sync::Arc;

use fearless_simd::{Level, Simd, SimdBase, u8x64};

use super::lanes::{self, with_simd};
use crate::rule::Neighbourhood;
use crate::rule::range::{Counts, Mask, Outcomes, RangeRule};
use square::SquareSums;
pub(crate) use tally::CHUNK;
use tally::Tally;

/// With more intervals than this, a search for each cell beats a pass for each interval.
const MAX_PASSES: usize = 64;
/// Adding a group's sum to the counts costs about as much as this many taps.
const GROUP_COST: usize = 4;

/// A cell of the mask: how many rows above the mask's last it lies, and its column in the mask.
#[derive(Clone, Copy, Debug)]
struct Tap {
    rows_back: usize,
    column: usize,
}

/// The cells whose counts a tap adds to. Only triangles are not all alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Cells {
    All,
    PointingDown,
    PointingUp,
}

/// Taps of one weight, by `rows_back`.
#[derive(Debug)]
struct Group {
    weight: i32,
    cells: Cells,
    taps: Vec<Tap>,
}

/// How a count follows from the one `stride` rows above it, or from nothing if that is 0.
#[derive(Debug, Default)]
struct Taps {
    stride: usize,
    groups: Vec<Group>,
}

impl Taps {
    /// `centre` is added to the weight of the cell itself.
    fn new(mask: &Mask, centre: i32, stride: i32) -> Self {
        let r = mask.range as i32;
        let is_triangular = mask.is_triangular();
        let weight = |up: bool, x: i32, y: i32| {
            mask.weight_for(up && is_triangular, x, y) + if (x, y) == (0, 0) { centre } else { 0 }
        };
        let change = |up: bool, x: i32, y: i32| match stride {
            0 => weight(up, x, y),
            _ => weight(up, x, y) - weight(up != (stride == 1), x, y + stride),
        };
        let mut groups: BTreeMap<(i32, Cells), Vec<Tap>> = BTreeMap::new();
        for y in (-r - stride..=r).rev() {
            for x in -r..=r {
                let tap = Tap {
                    rows_back: (r - y) as usize,
                    column: (x + r) as usize,
                };
                let mut add = |weight, cells| {
                    if weight != 0 {
                        groups.entry((weight, cells)).or_default().push(tap);
                    }
                };
                let down = change(false, x, y);
                let up = if is_triangular {
                    change(true, x, y)
                } else {
                    down
                };
                if down == up {
                    add(down, Cells::All);
                } else {
                    add(down, Cells::PointingDown);
                    add(up, Cells::PointingUp);
                }
            }
        }
        let group = |((weight, cells), taps)| Group {
            weight,
            cells,
            taps,
        };
        Self {
            stride: stride as usize,
            groups: groups.into_iter().map(group).collect(),
        }
    }

    fn cheapest(mask: &Mask, centre: i32) -> Self {
        let strides = match mask.neighbourhood {
            Neighbourhood::Weighted(_) | Neighbourhood::Gaussian => 0..=2,
            Neighbourhood::Checkerboard | Neighbourhood::AlignedCheckerboard => 2..=2,
            _ => 1..=1,
        };
        let all = strides.map(|stride| Self::new(mask, centre, stride));
        all.min_by_key(Self::cost).unwrap_or_default()
    }

    fn cost(&self) -> usize {
        self.groups
            .iter()
            .map(|group| GROUP_COST + group.taps.len())
            .sum()
    }
}

/// What one generation does with the counts.
#[derive(Debug)]
struct Phase {
    outcomes: Outcomes,
    /// Pairs of an interval of births and one of survivals, each as its first count and its length.
    passes: Vec<[(u32, u32); 2]>,
}

impl Phase {
    fn new(outcomes: Outcomes, centre: i32) -> Self {
        let Outcomes { births, survivals } = &outcomes;
        let interval = |counts: &Counts, at: usize, centre: i32| match counts.intervals().get(at) {
            Some(counts) => (
                (counts.start() + centre) as u32,
                counts.end().abs_diff(*counts.start()) + 1,
            ),
            None => (0, 0),
        };
        let passes = 0..births
            .intervals()
            .len()
            .max(survivals.intervals().len())
            .max(1);
        Self {
            passes: passes
                .map(|at| [interval(births, at, 0), interval(survivals, at, centre)])
                .collect(),
            outcomes,
        }
    }

    /// The least count with which a cell lives, if no weight is negative.
    fn least_count(&self) -> u32 {
        let intervals = self.passes.as_flattened().iter();
        let starts = intervals.filter_map(|&(first, length)| (length > 0).then_some(first));
        starts.min().unwrap_or(u32::MAX)
    }
}

/// A compiled rule.
#[derive(Debug)]
struct Program {
    range: usize,
    states: u16,
    /// `None` for the square.
    taps: Option<Taps>,
    /// 1 if a live cell counts itself, though the rule does not, so that the shape has no hole.
    centre: i32,
    /// The lowest count, and how many there are from it to the highest.
    least: i32,
    span: u32,
    heaviest_state: u8,
    /// Whether there are two states, and each weighs itself.
    weights_are_states: bool,
    /// For even and for odd generations.
    phases: [Phase; 2],
}

impl Program {
    fn new(rule: &RangeRule) -> Self {
        let mask = &rule.mask;
        let has_weights = matches!(
            mask.neighbourhood,
            Neighbourhood::Weighted(_) | Neighbourhood::Gaussian
        );
        let centre = i32::from(!has_weights);
        let (least, most) = mask.counts().into_inner();
        Self {
            range: mask.range as usize,
            states: rule.states,
            taps: (mask.neighbourhood != Neighbourhood::Moore)
                .then(|| Taps::cheapest(mask, centre)),
            centre,
            least,
            span: most.abs_diff(least) + 1,
            heaviest_state: mask.heaviest_state(),
            weights_are_states: rule.states == 2 && !mask.has_state_weights(),
            phases: [false, true].map(|odd| Phase::new(rule.stored(odd), centre)),
        }
    }
}

/// A rectangle of cells to be stepped in place, and what lies round it.
pub(crate) struct Region<'a> {
    /// States, row by row. They may be anything if the kernel reads them from `weights`.
    pub cells: &'a mut [u8],
    /// A multiple of [`CHUNK`].
    pub width: usize,
    /// The weight of each cell's state, from r rows above and r columns left of `cells` to as far
    /// beyond.
    pub weights: &'a [u8],
    /// The length of its rows: at least `width` + 2r, and a multiple of [`CHUNK`].
    pub weights_width: usize,
    /// Whether the generation is an odd one.
    pub odd: bool,
    /// Whether the first of `cells` is a triangle that points up.
    pub first_points_up: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct RangeKernel {
    program: Arc<Program>,
    level: Level,
}

impl RangeKernel {
    pub(crate) fn new(rule: &RangeRule) -> Self {
        Self {
            program: Arc::new(Program::new(rule)),
            level: lanes::best_level(),
        }
    }

    pub(crate) fn reads_states_from_weights(&self) -> bool {
        self.program.weights_are_states
    }

    /// The units of work in stepping so many cells.
    pub(crate) fn cost(&self, cells: u64) -> u64 {
        let program = &*self.program;
        let bytes = u64::from(program.span.ilog2() / 8 + 1).next_power_of_two();
        let passes = program.phases[0].passes.len().min(MAX_PASSES) as u64;
        let taps = program.taps.as_ref().map_or(0, Taps::cost) as u64;
        let operations = 4 * (u64::from(program.range.ilog2()) + passes) * bytes + taps;
        cells / CHUNK as u64 * (16 + operations) / 32
    }

    pub(crate) fn step(&self, region: Region<'_>) {
        let program = &*self.program;
        match program.span {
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
    match &program.taps {
        Some(taps) => step_by_taps::<S, T>(simd, program, taps, region),
        None => step_square::<S, T>(simd, program, region),
    }
}

#[inline(always)]
fn step_square<S: Simd, T: Tally>(simd: S, program: &Program, region: Region<'_>) {
    let range = program.range;
    let side = 2 * range + 1;
    let phase = &program.phases[usize::from(region.odd)];
    let row = |y: usize| &region.weights[y * region.weights_width..][..region.weights_width];
    let empty_row = vec![0; region.weights_width];
    let mut square = SquareSums::<T>::new(side, region.weights_width, phase.least_count());
    for y in 0..side - 1 {
        square.move_down(simd, row(y), &empty_row);
    }
    for (y, cells) in region.cells.chunks_exact_mut(region.width).enumerate() {
        let lost = if y == 0 { &empty_row } else { row(y - 1) };
        square.move_down(simd, row(y + side - 1), lost);
        let busy = square.add_across();
        let own_weights = row(y + range)[range..].as_chunks::<CHUNK>().0;
        for (chunk, cells) in cells.as_chunks_mut().0.iter_mut().enumerate() {
            if busy >> chunk & 1 == 1 {
                let counts = square.counts(chunk);
                step_chunk(program, phase, &own_weights[chunk], &counts, cells);
            } else if program.weights_are_states {
                *cells = [0; CHUNK];
            } else {
                age(program.states, cells, &[0; CHUNK]);
            }
        }
    }
}

#[inline(always)]
fn step_by_taps<S: Simd, T: Tally>(simd: S, program: &Program, taps: &Taps, region: Region<'_>) {
    let Region {
        cells,
        width,
        weights,
        weights_width,
        ..
    } = region;
    let range = program.range;
    let phase = &program.phases[usize::from(region.odd)];
    let mut counts = vec![T::default(); width * taps.stride.max(1)];
    let all_taps = taps.groups.iter().flat_map(|group| &group.taps);
    let offsets: Vec<usize> = all_taps
        .map(|tap| tap.column.wrapping_sub(tap.rows_back * weights_width))
        .collect();
    // So many weights fit a byte.
    let batch = usize::from(u8::MAX / program.heaviest_state.max(1));
    // `last` is the mask's last row. Until the mask is all on `weights`, running counts warm up.
    let first = if taps.stride == 0 { 2 * range } else { 0 };
    for last in first..cells.len() / width + 2 * range {
        // Not `last % stride`: the compiler moves that division into the loops below.
        let slot = if taps.stride == 2 { last % 2 } else { 0 };
        let counts = &mut counts[slot * width..][..width];
        if taps.stride == 0 {
            counts.fill(T::default());
        }
        let first_points_up = region.first_points_up != (last % 2 == 1);
        let origin = last * weights_width;
        let mut offsets = &offsets[..];
        for group in &taps.groups {
            let reached = group.taps.partition_point(|tap| tap.rows_back <= last);
            let columns = columns_of(simd, group.cells, first_points_up);
            for offsets in offsets[..reached].chunks(batch) {
                add_taps(counts, weights, origin, offsets, group.weight, columns);
            }
            offsets = &offsets[group.taps.len()..];
        }
        let Some(y) = last.checked_sub(2 * range) else {
            continue;
        };
        let cells = cells[y * width..][..width].as_chunks_mut().0;
        let own_weights = weights[(y + range) * weights_width + range..].as_chunks().0;
        let chunks = cells.iter_mut().zip(own_weights).zip(counts.as_chunks().0);
        for ((cells, own_weights), counts) in chunks {
            step_chunk(program, phase, own_weights, counts, cells);
        }
    }
}

/// Gives cells their next states.
#[inline(always)]
fn step_chunk<T: Tally>(
    program: &Program,
    phase: &Phase,
    own_weights: &[u8; CHUNK],
    counts: &[T; CHUNK],
    cells: &mut [u8; CHUNK],
) {
    match (&phase.passes[..], program.weights_are_states) {
        // Most rules have one pass, and without a loop its results stay in registers.
        ([pass], true) => *cells = decide_pass(pass, own_weights, counts),
        (_, true) => *cells = decide(program, phase, own_weights, counts),
        (_, false) => {
            let lives = decide(program, phase, cells, counts);
            age(program.states, cells, &lives);
        }
    }
}

/// All bits set in the columns that hold such cells.
#[inline(always)]
fn columns_of<S: Simd>(simd: S, cells: Cells, first_points_up: bool) -> u8x64<S> {
    const EVEN_COLUMNS: [[u8; 2]; CHUNK / 2 + 1] = [[u8::MAX, 0]; CHUNK / 2 + 1];
    if cells == Cells::All {
        return simd.splat_u8x64(u8::MAX);
    }
    let first = usize::from((cells == Cells::PointingUp) != first_points_up);
    u8x64::from_slice(simd, &EVEN_COLUMNS.as_flattened()[first..][..CHUNK])
}

/// Adds `weight` times the cells at the offsets from `origin + x` to `counts[x]`, in `columns`.
#[inline(always)]
fn add_taps<S: Simd, T: Tally>(
    counts: &mut [T],
    cells: &[u8],
    origin: usize,
    offsets: &[usize],
    weight: i32,
    columns: u8x64<S>,
) {
    let simd = columns.simd;
    for (chunk, counts) in counts.as_chunks_mut::<CHUNK>().0.iter_mut().enumerate() {
        let mut sum = simd.splat_u8x64(0);
        for &offset in offsets {
            let cells = &cells[(origin + chunk * CHUNK).wrapping_add(offset)..][..CHUNK];
            sum += u8x64::from_slice(simd, cells);
        }
        let sums = (sum & columns).to_array();
        // Multiplying is slow, above all for bytes, and plain shapes do without it.
        match weight {
            1 => update(counts, &sums, T::plus),
            -1 => update(counts, &sums, T::minus),
            _ => update(counts, &sums, |count, sum| {
                count.plus(sum.times(T::wrapped(weight as u32)))
            }),
        }
    }
}

#[inline(always)]
fn update<T: Tally>(counts: &mut [T; CHUNK], sums: &[u8; CHUNK], with: impl Fn(T, T) -> T) {
    for (count, &sum) in counts.iter_mut().zip(sums) {
        *count = with(*count, sum.into());
    }
}

/// 1 for the cells that are born or survive, and 0 for the others.
#[inline(always)]
fn decide<T: Tally>(
    program: &Program,
    phase: &Phase,
    states: &[u8; CHUNK],
    counts: &[T; CHUNK],
) -> [u8; CHUNK] {
    if phase.passes.len() > MAX_PASSES {
        return decide_each(program, phase, *states, *counts);
    }
    let mut lives = [0; CHUNK];
    for pass in &phase.passes {
        let more = decide_pass(pass, states, counts);
        for x in 0..CHUNK {
            lives[x] |= more[x];
        }
    }
    lives
}

/// [`decide`] for one interval of births and one of survivals.
#[inline(always)]
fn decide_pass<T: Tally>(
    &[births, survivals]: &[(u32, u32); 2],
    states: &[u8; CHUNK],
    counts: &[T; CHUNK],
) -> [u8; CHUNK] {
    let is_within =
        |count: T, (first, length): (u32, u32)| count.minus(T::wrapped(first)) < T::wrapped(length);
    let mut lives = [0; CHUNK];
    for x in 0..CHUNK {
        let born = (states[x] == 0) & is_within(counts[x], births);
        let survives = (states[x] == 1) & is_within(counts[x], survivals);
        lives[x] = u8::from(born | survives);
    }
    lives
}

/// [`decide`] by a search for each cell.
#[inline(never)]
fn decide_each<T: Tally>(
    program: &Program,
    phase: &Phase,
    states: [u8; CHUNK],
    counts: [T; CHUNK],
) -> [u8; CHUNK] {
    let least = T::wrapped(program.least as u32);
    std::array::from_fn(|x| {
        let above_least: u32 = counts[x].minus(least).into();
        let itself = program.centre * i32::from(states[x] == 1);
        let count = program.least + above_least as i32 - itself;
        u8::from(phase.outcomes.next_state(states[x], count, program.states) == 1)
    })
}

/// Puts the cells that live into state 1, and ages the others.
#[inline(always)]
fn age(states: u16, cells: &mut [u8; CHUNK], lives: &[u8; CHUNK]) {
    // With 256 states this wraps to 0, just as the last state's successor does.
    let states = states as u8;
    for (state, &lives) in cells.iter_mut().zip(lives) {
        let older = state.wrapping_add(u8::from(*state != 0));
        let older = if older == states { 0 } else { older };
        *state = if lives == 0 { older } else { 1 };
    }
}
