//! The definition of a solution: a candidate is run, cell by cell, and held to the whole request.

use super::problem::{Problem, Site};
use super::sweep::Sweep;
use crate::geometry::Cell;
use crate::object::catalogue::Catalogue;
use crate::object::orbit::OrbitLimits;
use crate::object::stepper::{Parity, Stepper};
use crate::pattern::Pattern;

/// A cell that is not dead, as its row, its column and its state.
pub(super) type BoxCell = (u16, u16, u8);

#[derive(Clone, Debug)]
pub(super) struct Solution {
    /// Generation 0.
    pub cells: Box<[BoxCell]>,
    /// The same for every place, phase and orientation of one object.
    pub key: Box<[BoxCell]>,
}

impl Solution {
    /// Runs generation 0, given as the states of the box in reading order.
    pub(super) fn check(problem: &Problem, first: Vec<u8>) -> Option<Self> {
        let states = run(problem, first)?;
        let phases = phases(problem, &states);
        let least = phases.iter().map(|phase| phase.len()).min()?;
        let populations = problem.min_population..=problem.max_population.unwrap_or(u64::MAX);
        let is_solution = populations.contains(&(least as u64))
            && has_the_cells_asked_for(problem, &states)
            && (!problem.single || is_one_object(problem, &phases[0]));
        is_solution.then(|| Self {
            cells: phases[0][..].into(),
            key: key(problem, phases.iter().filter(|phase| phase.len() == least)),
        })
    }

    /// Checks generation 0, given as its cells and the move that puts them into the box.
    pub(super) fn check_cells(
        problem: &Problem,
        cells: &[BoxCell],
        (dx, dy): (i64, i64),
    ) -> Option<Self> {
        let moved = |&(y, x, state): &BoxCell| (i64::from(x) + dx, i64::from(y) + dy, state);
        Self::check(problem, states(problem, cells.iter().map(moved))?)
    }

    /// Finds a copy of this pattern that solves `problem`, among those that a sweep without known
    /// cells skips: in another phase, mirrored, or moved along the sweep.
    pub(super) fn copy_that_solves(&self, problem: &Problem, sweep: &Sweep) -> Option<Self> {
        for phase in phases_of(problem, &self.cells) {
            for is_mirrored in [false, true] {
                for rows in (0..sweep.rows).chain(1 - sweep.rows..0) {
                    let moved = |&(y, x, state): &BoxCell| {
                        let (mut column, row) = sweep.place(x.into(), y.into());
                        if is_mirrored {
                            column = sweep.columns - 1 - column;
                        }
                        let (x, y, _) = sweep.site(column, row + rows, 0);
                        (x, y, state)
                    };
                    let first = states(problem, phase.iter().map(moved));
                    if let Some(copy) = first.and_then(|first| Self::check(problem, first)) {
                        return Some(copy);
                    }
                }
            }
        }
        None
    }

    /// That of its smallest phase.
    pub(super) fn population(&self) -> u64 {
        self.key.len() as u64
    }
}

/// The cells of generations 0 to P - 1 of a solution.
pub(super) fn phases_of(problem: &Problem, cells: &[BoxCell]) -> Vec<Vec<BoxCell>> {
    let cells = cells
        .iter()
        .map(|&(y, x, state)| (x.into(), y.into(), state));
    let all = states(problem, cells).and_then(|first| run(problem, first));
    debug_assert!(all.is_some(), "a solution has been run in this box");
    phases(problem, &all.unwrap_or_default())
}

fn to_cell(&(y, x, state): &BoxCell) -> Cell {
    Cell {
        x: x.into(),
        y: y.into(),
        state,
    }
}

pub(super) fn to_pattern(problem: &Problem, cells: &[BoxCell]) -> Pattern {
    Pattern::from_cells(problem.rule.clone(), cells.iter().map(to_cell))
}

/// The states of the box in reading order, if each cell is inside it and has a state of the rule.
fn states(problem: &Problem, cells: impl Iterator<Item = (i64, i64, u8)>) -> Option<Vec<u8>> {
    let mut states = vec![0; problem.area()];
    for (x, y, state) in cells {
        if u16::from(state) >= problem.block.states() {
            return None;
        }
        states[problem.index((x, y, 0))?] = state;
    }
    Some(states)
}

/// The states of every site, if no generation leaves the box and generation P is the first, moved.
fn run(problem: &Problem, mut states: Vec<u8>) -> Option<Vec<u8>> {
    let population = states.iter().filter(|&&state| state != 0).count();
    states.resize(problem.sites(), 0);
    let mut returned = 0;
    for t in 0..problem.period {
        let is_last = t + 1 == problem.period;
        for y in -1..=problem.height {
            // The block slides along the row, taking in one column at a time.
            let mut block = [0; 9];
            for x in -1..=problem.width {
                for row in 0..3 {
                    let site = (x + 1, y - 1 + row as i64, t);
                    block.copy_within(3 * row + 1..3 * row + 3, 3 * row);
                    block[3 * row + 2] = problem.index(site).map_or(0, |index| states[index]);
                }
                if block == [0; 9] {
                    continue;
                }
                let state = problem.block.next_state(false, block);
                if state == 0 {
                    continue;
                }
                let index = problem.index((x, y, t + 1))?;
                if !is_last {
                    states[index] = state;
                } else if states[index] == state {
                    returned += 1;
                } else {
                    return None;
                }
            }
        }
    }
    (returned == population).then_some(states)
}

fn phases(problem: &Problem, states: &[u8]) -> Vec<Vec<BoxCell>> {
    let width = problem.width as usize;
    let cells = |phase: &[u8]| {
        let occupied = phase.iter().enumerate().filter(|&(_, &state)| state != 0);
        Vec::from_iter(
            occupied.map(|(at, &state)| ((at / width) as u16, (at % width) as u16, state)),
        )
    };
    states.chunks(problem.area()).map(cells).collect()
}

/// Whether a run has the known cells, the symmetry and the full period.
fn has_the_cells_asked_for(problem: &Problem, states: &[u8]) -> bool {
    let state = |site: Site| problem.index(site).map_or(0, |index| states[index]);
    let mut fixed = problem.known.fixed.iter();
    let keeps_fixed = fixed.all(|cell| state(cell.site()) == u8::from(cell.alive));
    let keeps_repeating = problem.known.repeating.iter().all(|cell| {
        let state_in = |t: i64| state((cell.x.into(), cell.y.into(), t));
        (0..problem.period).all(|t| state_in(t) == state_in(t + i64::from(cell.period)))
    });
    let (dx, dy) = problem.displacement;
    let recurs_early = |q: i64| {
        let later = |(x, y, t)| (x + dx / q, y + dy / q, t + problem.period / q);
        (problem.all_sites()).all(|site| state(site) == state(later(site)))
    };
    let is_symmetric = |site @ (x, y, _): Site| {
        let is_in_gutter = problem.is_gutter(x, y) && state(site) != 0;
        !is_in_gutter && problem.orbit(site).all(|image| state(image) == state(site))
    };
    keeps_fixed
        && keeps_repeating
        && !problem.subperiod_divisors().any(recurs_early)
        && (problem.isometries.is_empty() || problem.all_sites().all(is_symmetric))
}

/// Whether a periodic pattern is one object, as the census and `Pattern::objects` tell them.
fn is_one_object(problem: &Problem, cells: &[BoxCell]) -> bool {
    let limits = OrbitLimits {
        period: problem.period as u64,
        cells: usize::MAX,
        growth: usize::MAX,
    };
    let cells = Vec::from_iter(cells.iter().map(to_cell));
    let mut catalogue = Catalogue::new(Stepper::new(&problem.rule));
    let entry = catalogue.look_up(&cells, Parity::Even, limits);
    entry.is_some_and(|entry| catalogue.objects(entry).len() == 1)
}

/// The least of the phases' images under the rule's symmetries, each moved to the origin.
fn key<'a>(problem: &Problem, phases: impl Iterator<Item = &'a Vec<BoxCell>>) -> Box<[BoxCell]> {
    let images = phases.flat_map(|phase| {
        problem.rule.traits().symmetry.maps().map(move |map| {
            let place = |&(y, x, _): &BoxCell| map.apply((x.into(), y.into()));
            let corner = |(left, top): (i64, i64), (x, y)| (left.min(x), top.min(y));
            let (left, top) = phase.iter().map(place).reduce(corner).unwrap_or_default();
            let moved = |cell @ &(_, _, state): &BoxCell| {
                let (x, y) = place(cell);
                ((y - top) as u16, (x - left) as u16, state)
            };
            let mut image = Box::from_iter(phase.iter().map(moved));
            image.sort_unstable();
            image
        })
    });
    images.min().unwrap_or_default()
}
