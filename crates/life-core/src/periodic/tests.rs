//! Holds both methods equal to trying every pattern, and to each other in larger boxes.

use std::collections::BTreeSet;

use quickcheck::{Gen, QuickCheck};

use super::*;
use crate::geometry::Cell;
use crate::rule::Rule;
use parlour_base::Random;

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

/// A request that is possible, in a box of at most so many cells.
fn request(random: &mut Random, max_area: u32, is_plain: bool) -> (Problem, PeriodicOptions) {
    loop {
        let mut size = [6, 6, 4].map(|most| 1 + below(random, most) as u32);
        let mut options = PeriodicOptions::new()
            .rule(rule(random, !is_plain))
            .parts(1 + below(random, 20) as usize)
            .all(true);
        if below(random, 2) == 0 {
            options =
                options.displacement(below(random, 4) as i32 - 1, below(random, 4) as i32 - 2);
        }
        if below(random, 2) == 0 {
            let names = if is_plain {
                "D2| D2-".into()
            } else {
                BoxSymmetry::names()
            };
            let names = Vec::from_iter(names.split(' '));
            let name = names[below(random, names.len() as u64) as usize];
            options = options.symmetry(name.parse().unwrap());
            size[1] = size[below(random, 2) as usize];
        }
        if below(random, 4) == 0 {
            options = options.max_population(2 + below(random, 6) as u64);
        }
        if !is_plain && below(random, 5) == 0 {
            let [x, y, t] = size.map(|end| below(random, end.into()) as u16);
            let known = KnownCells::new().alive(x, y, t.into());
            options = options.known(known.dead(y, x / 2, below(random, 6) as u32));
        }
        let area = size[0]
            * size[1]
            * (u32::from(options.rule.states()) - 1)
                .ilog2()
                .saturating_add(1);
        if let Ok(problem) = Problem::new(size, &options)
            && (max_area / 2..=max_area).contains(&area)
        {
            return (problem, options);
        }
    }
}

fn keys(problem: &Problem, options: &PeriodicOptions, may_use_rows: bool) -> BTreeSet<Cells> {
    let mut search = match PeriodicSearch::start(problem.clone(), options, may_use_rows) {
        Err(PeriodicError::Contradiction { .. }) => return BTreeSet::new(),
        search => search.unwrap(),
    };
    search.run(u64::MAX).unwrap();
    let cells = |pattern: Pattern| {
        pattern
            .cells()
            .map(|Cell { x, y, state }| (x, y, state))
            .collect()
    };
    let keys = BTreeSet::from_iter(
        search
            .solutions()
            .map(|found| key(problem, &phases(problem, cells(found)))),
    );
    assert_eq!(
        keys.len(),
        search.solutions().len(),
        "an object is listed twice"
    );
    keys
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

fn try_every_pattern(problem: &Problem) -> BTreeSet<Cells> {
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
        let keeps = |isometry: &problem::Isometry| {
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
        let has = |cell: &known::KnownCell| {
            let phase = later(cell.generation as usize);
            let found = phase
                .iter()
                .find(|other| (other.0, other.1) == (cell.x.into(), cell.y.into()));
            found.map(|found| found.2) == cell.alive.then_some(1)
        };
        phases.get(period) == Some(&later(period))
            && phases[1..period]
                .iter()
                .all(|phase| at_origin(phase) != at_origin(&phases[0]))
            && phases
                .iter()
                .any(|phase| phase.len() as u64 <= problem.max_population.unwrap_or(u64::MAX))
            && problem.isometries.iter().all(keeps)
            && problem.known.iter().all(has)
    };
    let runs = (1..states.pow(area)).map(|number| phases(problem, pattern(number)));
    runs.filter(is_solution)
        .map(|phases| key(problem, &phases))
        .collect()
}

/// Checks the request of a seed, and counts its solutions.
type Property = fn(u64) -> usize;

/// Runs a property on seeds, and requires that a tenth of the requests have solutions.
fn check(tests: u64, property: Property) {
    thread_local!(static CASE: std::cell::Cell<(Option<Property>, u64)> = const { std::cell::Cell::new((None, 0)) });
    fn counted(seed: u64) {
        let (property, solved) = CASE.get();
        CASE.set((property, solved + u64::from(property.unwrap()(seed) > 0)));
    }
    CASE.set((Some(property), 0));
    let checker = QuickCheck::new().rng(Gen::from_size_and_seed(100, 17));
    checker
        .tests(tests)
        .max_tests(tests)
        .quickcheck(counted as fn(u64));
    assert!(
        CASE.get().1 >= tests / 10,
        "only {} had solutions",
        CASE.get().1
    );
}

#[test]
fn the_search_finds_what_trying_every_pattern_does() {
    check(300, |seed| {
        let (problem, options) = request(&mut Random::new(seed), 10, false);
        let expected = try_every_pattern(&problem);
        for may_use_rows in [false, true] {
            assert_eq!(
                keys(&problem, &options, may_use_rows),
                expected,
                "{problem:?}"
            );
        }
        expected.len()
    });
}

#[test]
fn the_two_methods_agree_in_larger_boxes() {
    check(200, |seed| {
        let (problem, options) = request(&mut Random::new(seed), 24, true);
        let expected = keys(&problem, &options, false);
        assert_eq!(keys(&problem, &options, true), expected, "{problem:?}");
        expected.len()
    });
}
