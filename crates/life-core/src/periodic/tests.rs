//! Holds every method equal to trying every pattern, and to each other in larger boxes.

use std::collections::BTreeSet;

use std::sync::Arc;

use parlour_base::Random;
use quickcheck::{Arbitrary, Gen, QuickCheck};

use super::boxed::{Approach, Learning};
use super::known::{KnownCell, RepeatingCell};
use super::problem::{Isometry, Problem};
use super::{
    BoxSymmetry, KnownCells, PeriodicError, PeriodicOptions, PeriodicOutcome, PeriodicSearch,
};
use crate::geometry::Cell;
use crate::pattern::Pattern;
use crate::rule::Rule;

type Cells = BTreeSet<(i64, i64, u8)>;

fn below(random: &mut Random, end: u64) -> i64 {
    (random.word() % end) as i64
}

/// A rule that is likely to have small oscillators and ships.
fn rule(random: &mut Random, may_age: bool) -> Rule {
    let (suffix, most) = [("", 8), ("", 8), ("H", 6), ("V", 4)][below(random, 4) as usize];
    let has_letters = suffix.is_empty() && below(random, 2) == 0;
    let mut counts = |from: u32| {
        let mut text = String::new();
        for count in from..=most {
            if below(random, 5) < if (2..4).contains(&count) { 3 } else { 1 } {
                text += &count.to_string();
                if has_letters && (2..7).contains(&count) {
                    text += ["", "-a", "ce", "-ik", "ain"][below(random, 5) as usize];
                }
            }
        }
        text
    };
    let births = counts(2);
    let survivals = counts(0);
    let text = match below(random, 8) {
        0 | 1 if may_age => format!("{survivals}/{births}/{}{suffix}", 3 + below(random, 3)),
        // No symmetry at all. The first letter's top bit, which is B0, stays clear.
        2 => {
            let letters =
                (0..85).map(|_| char::from(b"AAAAABCEIQDFGJKMRSUY"[below(random, 20) as usize]));
            format!("MAP{}A", String::from_iter(letters))
        }
        _ => format!("B{births}/S{survivals}{suffix}"),
    };
    text.parse().unwrap()
}

/// A box and its period, and the rest of a request that is possible.
#[derive(Clone, Debug)]
struct Request<const MAX_AREA: u32> {
    size: [u32; 3],
    options: PeriodicOptions,
}

/// The largest area in which every pattern is tried.
const SMALL: u32 = 10;

impl<const MAX_AREA: u32> Request<MAX_AREA> {
    fn random(random: &mut Random) -> Self {
        // In larger boxes, only what the method of rows can take too.
        let is_plain = MAX_AREA > SMALL;
        let mut size = [6, 6, 4].map(|most| 1 + random.below(most) as u32);
        let mut options = PeriodicOptions::new()
            .rule(rule(random, !is_plain))
            .parts(1 + random.below(20))
            .single(random.one_in(4));
        if random.one_in(2) {
            options = options.displacement(random.below(4) as i32 - 1, random.below(4) as i32 - 2);
        }
        if random.one_in(2) {
            let symmetries = if is_plain || random.one_in(4) {
                vec![BoxSymmetry::LeftRight, BoxSymmetry::TopBottom]
            } else {
                Vec::from_iter(BoxSymmetry::all())
            };
            options = options.symmetry(symmetries[random.below(symmetries.len())]);
            options = options.gutter(random.one_in(3));
            size[1] = size[random.below(2)];
        }
        if random.one_in(3) {
            options = options.max_population(2 + random.below(6) as u64);
        }
        if random.one_in(6) {
            options = options.min_population(2 + random.below(3) as u64);
        }
        let mut known = KnownCells::new();
        while random.one_in(3) {
            let [x, y, t] = size.map(|end| random.below(end as usize) as u16);
            known = match random.below(if is_plain { 2 } else { 4 }) {
                0 => known.alive(x, y, t.into()),
                1 => known.dead(x, y, random.below(6) as u32),
                2 => known.repeating(x, y, 1 + random.below(3) as u32),
                // Enough stable cells to fill some blocks.
                _ => (0..4 * x + 4).fold(known, |known, at| known.stable(at / 4, at % 4)),
            };
        }
        options = options.known(known);
        Self { size, options }
    }

    fn problem(&self) -> Result<Problem, PeriodicError> {
        Problem::new(self.size, &self.options)
    }

    /// The solutions under other options, by each approach in turn.
    fn solve(&self, options: PeriodicOptions) -> Vec<Vec<Cells>> {
        let problem = Arc::new(Problem::new(self.size, &options).unwrap());
        let mut learning = Approach::by_cells(Arc::clone(&problem));
        learning.learning = Learning::Prunes;
        let mut plain = learning.clone();
        plain.learning = Learning::Off;
        let mut approaches = vec![Approach::best(Arc::clone(&problem)), plain];
        // The solver is slow to set up, so it takes a third of the requests.
        if options.parts.is_multiple_of(3) && MAX_AREA == SMALL {
            approaches.push(learning);
        }
        let solve = |approach| match PeriodicSearch::in_box(
            Arc::clone(&problem),
            approach,
            options.clone(),
        ) {
            Err(PeriodicError::Contradiction { .. }) => Vec::new(),
            search => {
                let mut search = search.unwrap();
                assert_ne!(search.run(u64::MAX).unwrap(), PeriodicOutcome::Unknown);
                search.solutions().map(|found| cells(&found)).collect()
            }
        };
        approaches.into_iter().map(solve).collect()
    }
}

impl<const MAX_AREA: u32> Arbitrary for Request<MAX_AREA> {
    fn arbitrary(source: &mut Gen) -> Self {
        let random = &mut Random::new(u64::arbitrary(source));
        loop {
            let request = Self::random(random);
            let bits = (u32::from(request.options.rule.states()) - 1).ilog2() + 1;
            let area = request.size[0] * request.size[1] * bits;
            if request.problem().is_ok() && (MAX_AREA / 2..=MAX_AREA).contains(&area) {
                return request;
            }
        }
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        let changes: [fn(&mut Self); 9] = [
            |it| it.size[0] -= 1,
            |it| it.size[1] -= 1,
            |it| it.options.parts = 3,
            |it| it.options.single = false,
            |it| it.options.gutter = false,
            |it| it.options.symmetry = BoxSymmetry::None,
            |it| it.options.min_population = 1,
            |it| it.options.max_population = None,
            |it| it.options.known = KnownCells::new(),
        ];
        let mut simpler = Vec::new();
        for change in changes {
            let mut request = self.clone();
            change(&mut request);
            let differs = request.size != self.size || request.options != self.options;
            if differs && request.problem().is_ok() {
                simpler.push(request);
            }
        }
        Box::new(simpler.into_iter())
    }
}

fn cells(pattern: &Pattern) -> Cells {
    let cells = pattern.cells();
    cells.map(|Cell { x, y, state }| (x, y, state)).collect()
}

fn keys(problem: &Problem, solutions: &[Cells]) -> BTreeSet<Cells> {
    let phases = solutions.iter().map(|first| {
        let all = std::iter::successors(Some(first.clone()), |cells| Some(step(problem, cells)));
        Vec::from_iter(all.take(problem.period as usize))
    });
    let keys = BTreeSet::from_iter(phases.map(|phases| key(problem, &phases)));
    assert_eq!(keys.len(), solutions.len(), "an object is listed twice");
    keys
}

/// Whether one cell of each group has a say in some cell that is alive now or next.
fn touch(problem: &Problem, a: &Cells, b: &Cells) -> bool {
    let both = a | b;
    let is_near = |group: &Cells, x: i64, y: i64| {
        group.iter().any(|&(own_x, own_y, state)| {
            let (dx, dy) = (own_x - x, own_y - y);
            let is_neighbour = || problem.block.mask() >> (4 - dx - 3 * dy) & 1 == 1;
            dx.abs() <= 1 && dy.abs() <= 1 && state == 1 && ((dx, dy) == (0, 0) || is_neighbour())
        })
    };
    let next = step(problem, &both);
    let mut live = both.iter().chain(&next).filter(|cell| cell.2 == 1);
    live.any(|&(x, y, _)| is_near(a, x, y) && is_near(b, x, y))
}

/// Whether a pattern is made of two or more parts that never touch, and each behave the same alone.
fn can_be_divided(problem: &Problem, phases: &[Cells]) -> bool {
    fn divides(problem: &Problem, phases: &[Cells], left: &[Cells], is_whole: bool) -> bool {
        let cells = Vec::from_iter(left[0].iter().copied());
        if cells.is_empty() {
            return left.iter().all(Cells::is_empty);
        }
        let (dx, dy) = problem.displacement;
        let subsets = (1..(1u32 << cells.len()) - u32::from(is_whole)).step_by(2);
        subsets.into_iter().any(|subset| {
            let chosen = (0..cells.len()).filter(|at| subset >> at & 1 == 1);
            let part = Cells::from_iter(chosen.map(|at| cells[at]));
            let run = std::iter::successors(Some(part), |cells| Some(step(problem, cells)));
            let run = Vec::from_iter(run.take(phases.len()));
            let rest = Vec::from_iter(left.iter().zip(&run).map(|(all, own)| all - own));
            run.iter().zip(left).all(|(own, all)| own.is_subset(all))
                && run.last() == Some(&moved(&run[0], |x, y| (x + dx, y + dy)))
                && !run
                    .iter()
                    .zip(&rest)
                    .any(|(own, others)| touch(problem, own, others))
                && divides(problem, phases, &rest, false)
        })
    }
    divides(problem, phases, phases, true)
}

fn step(problem: &Problem, cells: &Cells) -> Cells {
    let mut blocks = std::collections::BTreeMap::<_, [u8; 9]>::new();
    for (&(x, y, state), at) in cells
        .iter()
        .flat_map(|cell| (0..9).map(move |at| (cell, at)))
    {
        blocks.entry((x + 1 - at % 3, y + 1 - at / 3)).or_default()[at as usize] = state;
    }
    let next = blocks
        .into_iter()
        .map(|((x, y), block)| (x, y, problem.block.next_state(false, block)));
    next.filter(|cell| cell.2 != 0).collect()
}

/// Generations 0 to P, or up to the first that leaves the box.
fn phases(problem: &Problem, first: Cells) -> Vec<Cells> {
    let fits = |cells: &Cells| {
        cells
            .iter()
            .all(|&(x, y, _)| (0..problem.width).contains(&x) && (0..problem.height).contains(&y))
    };
    let all = std::iter::successors(Some(first), |cells| {
        fits(cells).then(|| step(problem, cells))
    });
    all.take(problem.period as usize + 1).collect()
}

fn moved(cells: &Cells, to: impl Fn(i64, i64) -> (i64, i64)) -> Cells {
    cells
        .iter()
        .map(|&(x, y, state)| (to(x, y).0, to(x, y).1, state))
        .collect()
}

fn at_origin(cells: &Cells) -> Cells {
    let (left, top, _) = cells.first().copied().unwrap_or_default();
    moved(cells, |x, y| (x - left, y - top))
}

fn key(problem: &Problem, phases: &[Cells]) -> Cells {
    let maps = problem.rule.traits().symmetry.maps();
    let images = maps.flat_map(|map| {
        phases
            .iter()
            .map(move |phase| moved(phase, |x, y| map.apply((x, y))))
    });
    images.map(|image| at_origin(&image)).min().unwrap()
}

/// The key of each solution, with the population of its smallest phase.
fn try_every_pattern(problem: &Problem) -> BTreeSet<(usize, Cells)> {
    let period = problem.period as usize;
    let (dx, dy) = problem.displacement;
    let states = u64::from(problem.block.states());
    let area = (problem.width * problem.height) as u32;
    let pattern = |number: u64| {
        let cell = |at: u32| {
            (
                i64::from(at) % problem.width,
                i64::from(at) / problem.width,
                (number / states.pow(at) % states) as u8,
            )
        };
        (0..area).map(cell).filter(|cell| cell.2 != 0).collect()
    };
    let is_solution = |phases: &Vec<Cells>| {
        let later = |t: usize| {
            moved(&phases[t % period], |x, y| {
                (x + (t / period) as i64 * dx, y + (t / period) as i64 * dy)
            })
        };
        let keeps = |isometry: &Isometry| {
            let image = |x: i64, y: i64| {
                let (x, y) = isometry
                    .map
                    .apply((2 * x + 1 - problem.width, 2 * y + 1 - problem.height));
                (
                    (x + problem.width - 1) / 2 + isometry.shift.0,
                    (y + problem.height - 1) / 2 + isometry.shift.1,
                )
            };
            moved(&phases[0], image) == phases[isometry.delay as usize]
        };
        let has = |cell: &KnownCell| {
            let phase = later(cell.generation as usize);
            let found = phase
                .iter()
                .find(|other| (other.0, other.1) == (cell.x.into(), cell.y.into()));
            found.map(|found| found.2) == cell.alive.then_some(1)
        };
        let repeats = |cell: &RepeatingCell| {
            let state = |t: usize| {
                let mut cells = phases[t % period].iter();
                cells.find(|it| (it.0, it.1) == (cell.x.into(), cell.y.into()))
            };
            (0..period).all(|t| state(t) == state(t + cell.period as usize))
        };
        let is_on_axis = |&(x, y, _): &(i64, i64, u8)| match problem.symmetry {
            BoxSymmetry::LeftRight => 2 * x + 1 == problem.width,
            _ => 2 * y + 1 == problem.height,
        };
        let populations = problem.min_population..=problem.max_population.unwrap_or(u64::MAX);
        phases.get(period) == Some(&later(period))
            && phases[1..period]
                .iter()
                .all(|phase| at_origin(phase) != at_origin(&phases[0]))
            && populations.contains(&(least_population(phases) as u64))
            && problem.isometries.iter().all(keeps)
            && problem.known.fixed.iter().all(has)
            && problem.known.repeating.iter().all(repeats)
            && !(problem.gutter && phases.iter().flatten().any(is_on_axis))
            && !(problem.single && can_be_divided(problem, phases))
    };
    let runs = (1..states.pow(area)).map(|number| phases(problem, pattern(number)));
    runs.filter(is_solution)
        .map(|phases| (least_population(&phases), key(problem, &phases)))
        .collect()
}

fn least_population(phases: &[Cells]) -> usize {
    phases.iter().map(Cells::len).min().unwrap()
}

thread_local! {
    /// How many requests of this thread's property have had a solution.
    static SOLVED: std::cell::Cell<u64> = const { std::cell::Cell::new(0) };
}

fn count_solved(is_solved: bool) {
    SOLVED.set(SOLVED.get() + u64::from(is_solved));
}

/// Runs a property, and requires that one request in fifty has a solution.
fn check<T: Arbitrary + std::fmt::Debug>(tests: u64, property: fn(T)) {
    SOLVED.set(0);
    let checker = QuickCheck::new().rng(Gen::from_size_and_seed(100, 17));
    checker.tests(tests).max_tests(tests).quickcheck(property);
    assert!(SOLVED.get() >= tests / 50, "{} were solved", SOLVED.get());
}

#[test]
fn the_search_finds_what_trying_every_pattern_does() {
    check(400, |request: Request<SMALL>| {
        let problem = request.problem().unwrap();
        let expected = try_every_pattern(&problem);
        let least = expected.first().map(|(population, _)| *population);
        let with_population = |wanted: Option<usize>| {
            let kept = expected
                .iter()
                .filter(|it| wanted.is_none_or(|n| it.0 == n));
            BTreeSet::from_iter(kept.map(|(_, key)| key.clone()))
        };
        for smallest in [false, true] {
            let allowed = with_population(least.filter(|_| smallest));
            let options = request.options.clone().smallest(smallest);
            for list in request.solve(options.clone().all(true)) {
                assert_eq!(keys(&problem, &list), allowed);
            }
            for first in request.solve(options) {
                assert_eq!(first.len(), allowed.len().min(1));
                assert!(keys(&problem, &first).is_subset(&allowed));
            }
            if expected.is_empty() {
                break;
            }
        }
        count_solved(!expected.is_empty());
    });
}

#[test]
fn the_methods_agree_in_larger_boxes() {
    check(200, |request: Request<24>| {
        let problem = request.problem().unwrap();
        let lists = request.solve(request.options.clone().all(true));
        assert_eq!(keys(&problem, &lists[0]), keys(&problem, &lists[1]));
        count_solved(!lists[0].is_empty());
    });
}

/// A rule that is likely to have narrow ships, and wicks that never end.
fn rule_with_ships(random: &mut Random) -> Rule {
    let mut pick = |choices: &[&'static str]| choices[random.below(choices.len())];
    let births = [
        pick(&["", "2ce", "2-a", "2ek", "2ei", "2ac"]),
        pick(&["3", "3", "3ai", "3-j"]),
    ];
    let more_births = pick(&["", "", "4", "5", "6", "4t", "56"]);
    let survivals = [
        ["", "0"],
        ["", "1"],
        ["2", "2-i"],
        ["", "3"],
        ["", "4"],
        ["", "5"],
    ];
    let survivals = survivals.map(|choices| pick(&choices)).concat();
    let text = format!("B{}{more_births}/S{survivals}", births.concat());
    text.parse().unwrap()
}

/// A request for a ship of any length. The second number of its size is not used.
#[derive(Clone, Debug)]
struct ShipRequest(Request<0>);

impl Arbitrary for ShipRequest {
    fn arbitrary(source: &mut Gen) -> Self {
        let random = &mut Random::new(u64::arbitrary(source));
        loop {
            let speeds = [
                (1, 2),
                (1, 2),
                (1, 3),
                (2, 3),
                (1, 4),
                (2, 4),
                (3, 4),
                (2, 6),
                (3, 6),
            ];
            let (rows, period) = speeds[random.below(speeds.len())];
            let mut width =
                1 + random.below(if period > 4 { 3 } else { 4 }) as u32 + u32::from(period < 4);
            let rows = if random.one_in(2) { rows } else { -rows };
            let mut options = PeriodicOptions::new()
                .rule(rule_with_ships(random))
                .displacement(0, rows)
                .parts(1 + random.below(9));
            if random.one_in(2) {
                width = 2 * width - random.below(2) as u32;
                options = options.symmetry(BoxSymmetry::LeftRight);
                options = options.gutter(random.one_in(3));
            }
            if PeriodicSearch::any_length(width, period, options.clone()).is_ok() {
                let size = [width, 1, period];
                return Self(Request { size, options });
            }
        }
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        let is_possible = |it: &Request<0>| {
            PeriodicSearch::any_length(it.size[0], it.size[2], it.options.clone()).is_ok()
        };
        Box::new(self.0.shrink().filter(is_possible).map(Self))
    }
}

#[test]
fn a_search_of_any_length_agrees_with_a_long_box() {
    check(500, |ShipRequest(Request { size, options })| {
        let [width, _, period] = size;
        let answer = |options: PeriodicOptions| {
            let mut search = PeriodicSearch::any_length(width, period, options).unwrap();
            (search.run(u64::MAX).unwrap(), search.partial())
        };
        let (outcome, partial) = answer(options.clone());
        let length = match &outcome {
            PeriodicOutcome::Found(ship) => ship.bounds().unwrap().to_rect().unwrap().height(),
            _ => 40,
        };
        let height = length as u32 + 2 * period;
        let mut boxed =
            PeriodicSearch::with_options(width, height, period, options.clone()).unwrap();
        let is_in_box = boxed.run(u64::MAX).unwrap() != PeriodicOutcome::None;
        assert_eq!(outcome != PeriodicOutcome::None, is_in_box);
        count_solved(is_in_box);

        let mut merged = PeriodicSearch::any_length(width, period, options.clone()).unwrap();
        for job in [2, 1] {
            let options = options.clone().job(job, 2);
            let mut half = PeriodicSearch::any_length(width, period, options).unwrap();
            half.run(u64::MAX).unwrap();
            merged.merge(&half.checkpoint()).unwrap();
        }
        assert_eq!(
            (merged.run(0).unwrap(), merged.partial()),
            (outcome, partial)
        );
    });
}
