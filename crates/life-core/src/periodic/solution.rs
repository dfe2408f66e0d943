//! The definition of a solution: a candidate is run, cell by cell, and held to the whole request.

use super::problem::Problem;
use crate::geometry::Cell;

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
        let area = first.len();
        let states = run(problem, first)?;
        let state = |site| problem.index(site).map_or(0, |index| states[index]);
        let phases = || states.chunks(area).map(|phase| cells(problem, phase));
        let smallest = phases().map(|phase| phase.len() as u64).min()?;

        let (dx, dy) = problem.displacement;
        let recurs_early = |q: i64| {
            let later = |(x, y, t)| (x + dx / q, y + dy / q, t + problem.period / q);
            (problem.all_sites()).all(|site| state(site) == state(later(site)))
        };
        let is_symmetric = |site| problem.orbit(site).all(|image| state(image) == state(site));
        let keeps_known = problem.known.iter().all(|cell| {
            state((cell.x.into(), cell.y.into(), cell.generation.into())) == u8::from(cell.alive)
        });
        let is_solution = (1..=problem.max_population.unwrap_or(u64::MAX)).contains(&smallest)
            && keeps_known
            && !problem.subperiod_divisors().any(recurs_early)
            && problem.all_sites().all(is_symmetric);
        is_solution.then(|| Self {
            cells: cells(problem, &states[..area]).into(),
            key: key(
                problem,
                phases().filter(|phase| phase.len() as u64 == smallest),
            ),
        })
    }
}

pub(super) fn to_cell(&(y, x, state): &BoxCell) -> Cell {
    let x = x.into();
    let y = y.into();
    Cell { x, y, state }
}

/// The states of every site, if no generation leaves the box and generation P is the first, moved.
fn run(problem: &Problem, mut states: Vec<u8>) -> Option<Vec<u8>> {
    let area = states.len();
    let population = states.iter().filter(|&&state| state != 0).count();
    states.resize(problem.sites(), 0);
    let mut returned = 0;
    for t in 0..problem.period {
        let is_last = t + 1 == problem.period;
        for (x, y) in (-1..=problem.height).flat_map(|y| (-1..=problem.width).map(move |x| (x, y)))
        {
            let block = std::array::from_fn(|at| {
                let site = (x - 1 + at as i64 % 3, y - 1 + at as i64 / 3, t);
                problem.index(site).map_or(0, |index| states[index])
            });
            match (
                problem.block.next_state(false, block),
                problem.index((x, y, t + 1)),
            ) {
                (0, _) => {}
                (state, Some(index)) if !is_last => states[index] = state,
                (state, Some(index)) if states[..area][index] == state => returned += 1,
                _ => return None,
            }
        }
    }
    (returned == population).then_some(states)
}

fn cells(problem: &Problem, phase: &[u8]) -> Vec<BoxCell> {
    let occupied = problem
        .all_sites()
        .zip(phase)
        .filter(|(_, state)| **state != 0);
    Vec::from_iter(occupied.map(|((x, y, _), &state)| (y as u16, x as u16, state)))
}

/// The least of the phases' images under the rule's symmetries, each moved to the origin.
fn key(problem: &Problem, phases: impl Iterator<Item = Vec<BoxCell>>) -> Box<[BoxCell]> {
    let images = phases.flat_map(|phase| {
        problem.rule.traits().symmetry.maps().map(move |map| {
            let place = |&(y, x, _): &BoxCell| map.apply((x.into(), y.into()));
            let corner = |(left, top): (i64, i64), (x, y)| (left.min(x), top.min(y));
            let (left, top) = phase.iter().map(place).reduce(corner).unwrap_or_default();
            let moved = |cell| {
                (
                    (place(cell).1 - top) as u16,
                    (place(cell).0 - left) as u16,
                    cell.2,
                )
            };
            let mut image = Box::from_iter(phase.iter().map(moved));
            image.sort_unstable();
            image
        })
    });
    images.min().unwrap_or_default()
}
