//! Every engine, on every instruction set of this processor, against the reference.

#![cfg(all(feature = "bitboard", feature = "hashlife"))]

use quickcheck::{Arbitrary, Gen, QuickCheck};

use super::dense::Dense;
use super::hashlife::HashLife;
use super::reference::Reference;
use super::tiled::Tiled;
use super::{Area, Backend};
use crate::geometry::Cell;
use crate::kernel::{Kernel, lanes};
use crate::pattern::{Body, Cells, Pattern, Strip};
use crate::rule::{Grid, Rule};
use parlour_base::{Random, Threads};

const MEMORY: u64 = 1 << 28;

fn below(g: &mut Gen, end: u64) -> u64 {
    // `Arbitrary` favours the extremes.
    (0..8).fold(0, |bits, _| {
        bits << 8
            | u64::from(
                *g.choose(&std::array::from_fn::<u8, 256, _>(|i| i as u8))
                    .unwrap(),
            )
    }) % end
}

#[derive(Clone, Debug)]
struct Case {
    rule: Rule,
    seed: u64,
    /// Generations to advance by, with an edit after each run.
    runs: Vec<u64>,
}

impl Arbitrary for Case {
    fn arbitrary(g: &mut Gen) -> Self {
        let mut counts = |first: u64, last: u64| -> String {
            (first..=last)
                .filter(|_| below(g, 5) < 2)
                .map(|count| count.to_string())
                .collect()
        };
        let rules = [
            "B3/S23".to_owned(),
            format!("B{}/S{}", counts(2, 8), counts(0, 8)),
            format!("B0{}/S{}", counts(1, 8), counts(0, 8)),
            format!("B{}/S{}H", counts(0, 6), counts(0, 6)),
            format!("B{}/S{}V", counts(0, 4), counts(0, 4)),
            format!("B2{}/S{}/C3", counts(3, 8), counts(0, 8)),
            format!("B2-a3i/S1e2{}/C21", counts(4, 8)),
            format!("B2ce3-k/S2-i3{}", counts(4, 8)),
            "W110".to_owned(),
            "B2n3-n/S23-an4i".to_owned(),
            "B2-ak3ceiq4ty/S12ei3-jr".to_owned(),
            "Immigration".to_owned(),
            "QuadLife".to_owned(),
            "LifeHistory".to_owned(),
            format!("B2{}/S{}HHistory", counts(3, 6), counts(0, 6)),
            "B2ce3-k/S2-i3History".to_owned(),
            "W110History".to_owned(),
        ];
        let mut size = || *g.choose(&[1, 2, 5, 30, 55, 56, 63, 64, 65]).unwrap();
        let w = size();
        let h = size();
        let grids = [
            format!(":T{w},{h}"),
            format!(":P{w},{h}"),
            format!(":T0,{h}"),
            format!(":T{w},0"),
            format!(":P{w},0"),
            format!(":T{}+3,{h}", w + 4),
            format!(":T{w},{}-2", h + 4),
            format!(":K{w}*,{h}"),
            format!(":K{w},{}*+1", 2 * h),
            format!(":C{w},{h}"),
            format!(":S{w}"),
        ];
        let grid = if below(g, 3) == 0 {
            ""
        } else {
            g.choose(&grids).unwrap()
        };
        Self {
            rule: format!("{}{grid}", g.choose(&rules).unwrap())
                .parse()
                .unwrap(),
            seed: below(g, u64::MAX),
            runs: (0..3).map(|_| below(g, 20)).collect(),
        }
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        let case = self.clone();
        Box::new(self.runs.shrink().map(move |runs| Self {
            runs,
            ..case.clone()
        }))
    }
}

/// A random rectangle of all the rule's states, cut to its grid.
fn soup(rule: &Rule, width: u32, height: u32, seed: u64) -> Body {
    let soup = Pattern::soup(rule.clone(), width, height, 0.4, seed).unwrap();
    let soup = soup.translate((seed % 7) as i64 - 3, (seed % 11) as i64 - 5);
    let body = soup.body().crop(rule.grid().columns(), rule.grid().rows());
    if rule.tree().is_none() {
        return body;
    }
    let mut random = Random::new(seed);
    // Cells with no wall among them take a shorter way.
    let states = &[1, 1, 1, 1, 2, 3, 3, 4, 5, 5, 5, 6][..11 + seed as usize % 2];
    let marked = Cells::new(body).map(|cell| Cell {
        state: states[random.word() as usize % states.len()],
        ..cell
    });
    Body::from_cells(marked)
}

fn engines(rule: &Rule, threads: usize) -> Vec<Box<dyn Backend>> {
    let mut engines: Vec<Box<dyn Backend>> = Vec::new();
    for level in lanes::levels() {
        let kernel = Kernel::with_level(rule, level);
        engines.push(Box::new(Tiled::new(
            rule,
            kernel.clone(),
            Threads::new(threads),
            MEMORY,
        )));
        if rule.grid().is_open() {
            engines.push(Box::new(HashLife::new(rule, kernel, MEMORY)));
        } else if rule.grid().rect().is_some() {
            engines.push(Box::new(Dense::new(
                rule,
                kernel,
                Threads::new(threads),
                MEMORY,
            )));
        }
    }
    engines
}

fn advance(backend: &mut dyn Backend, from: u64, generations: u64, budget: u64) {
    let mut done = 0;
    while done < generations {
        let stretch = backend
            .advance(&(generations - done).into(), (from + done) % 2 == 1, budget)
            .unwrap();
        done += stretch.generations.to_u64().unwrap();
    }
}

fn strips(body: &Body) -> Vec<Strip> {
    body.to_strips(usize::MAX).unwrap().to_vec()
}

/// All that an engine tells of its cells.
fn account(backend: &dyn Backend) -> impl PartialEq + use<> {
    backend.check_invariants();
    let pieces = backend.cells_within(&backend.pieces(usize::MAX).unwrap());
    let window = backend.cells_within(&[Area::new(-3, -9, 70, 4)]);
    let cells = [backend.body(), pieces, window].map(|body| strips(&body));
    (
        cells,
        backend.population(),
        backend.bounds(),
        backend.get(1, 0),
    )
}

fn history(backend: &mut dyn Backend, case: &Case) -> Vec<impl PartialEq + use<>> {
    backend.paste(&soup(&case.rule, 40, 36, case.seed)).unwrap();
    let mut generation = 0;
    let run = |&generations: &u64| {
        advance(backend, generation, generations, 1 + case.seed % 300);
        generation += generations;
        let after = account(backend);
        let corner = generation as i64 - 20;
        backend
            .clear(Area::new(corner, corner / 2, corner + 33, 9))
            .unwrap();
        backend
            .paste(&soup(&case.rule, 6, 9, case.seed ^ generation))
            .unwrap();
        after
    };
    case.runs.iter().map(run).collect()
}

#[test]
fn every_engine_agrees_with_the_reference() {
    fn agree(case: Case) -> bool {
        let expected = history(&mut Reference::new(&case.rule, MEMORY), &case);
        engines(&case.rule, 1)
            .iter_mut()
            .all(|engine| history(&mut **engine, &case) == expected)
    }
    QuickCheck::new()
        .rng(Gen::from_size_and_seed(100, 1))
        .tests(200)
        .quickcheck(agree as fn(Case) -> bool);
}

/// A few cells under a look-up are stepped one by one.
#[test]
fn a_few_cells_under_an_irregular_rule_agree_with_the_reference() {
    let rule: Rule = "B2cen3-cky/S1e2-ci3-aq4itz".parse().unwrap();
    let mut survivors = 0;
    for seed in 0..40 {
        let start = soup(&rule, 5, 5, seed).translate(&(seed as i64).into(), &0.into());
        let stepped = |backend: &mut dyn Backend| {
            backend.paste(&start).unwrap();
            advance(backend, 0, 9 + seed % 4, u64::MAX);
            strips(&backend.body())
        };
        let expected = stepped(&mut Reference::new(&rule, MEMORY));
        survivors += usize::from(!expected.is_empty());
        let mut tiled = Tiled::new(&rule, Kernel::new(&rule), Threads::new(1), MEMORY);
        assert_eq!(stepped(&mut tiled), expected, "{seed}");
    }
    assert!(survivors >= 10);
}

/// Each shape has code of its own, for the rules that are nearly totalistic.
#[test]
fn a_correction_for_each_shape_agrees_with_the_reference() {
    let letters = ["ce", "cekain", "cekainyqjr", "cekainyqjrtwz"];
    for count in 1..=7_usize {
        for letter in letters[count.min(8 - count) - 1].chars() {
            for rule in [
                format!("B{count}{letter}/S8"),
                format!("B8/S0{count}-{letter}"),
            ] {
                let rule: Rule = rule.parse().unwrap();
                let soup = Pattern::soup(rule.clone(), 40, 40, count as f64 / 8.0, 1).unwrap();
                let stepped = |backend: &mut dyn Backend| {
                    backend.paste(soup.body()).unwrap();
                    advance(backend, 0, 1, u64::MAX);
                    strips(&backend.body())
                };
                let expected = stepped(&mut Reference::new(&rule, MEMORY));
                assert!(!expected.is_empty(), "{rule}");
                for engine in &mut engines(&rule, 1) {
                    assert_eq!(stepped(&mut **engine), expected, "{rule}");
                }
            }
        }
    }
}

/// The cells are read, and edited, in the middle of collections too.
#[test]
fn hashlife_under_a_tight_cap_agrees_with_a_roomy_one() {
    fn agree(case: Case) -> bool {
        let g = &mut Gen::from_size_and_seed(100, case.seed);
        let rule = case.rule.with_grid(Grid::default());
        let cap = (6_000 + below(g, 60_000)) * rule.planes() as u64;
        let [mut tight, mut roomy] =
            [cap, MEMORY].map(|cap| HashLife::new(&rule, Kernel::new(&rule), cap));
        let mut generation = 0;
        for _ in 0..4 {
            tight.check_invariants();
            let edit = soup(&rule, 20, 20, below(g, 1000));
            if tight.paste(&edit).is_ok() {
                roomy.paste(&edit).unwrap();
            }
            for _ in 0..below(g, 150) {
                let odd = generation % 2 == 1;
                let Ok(stretch) = tight.advance(&37.into(), odd, 1 << below(g, 11)) else {
                    break;
                };
                let done = stretch.generations.to_u64().unwrap();
                advance(&mut roomy, generation, done, u64::MAX);
                generation += done;
                if (tight.population(), tight.bounds()) != (roomy.population(), roomy.bounds()) {
                    return false;
                }
            }
        }
        account(&tight) == account(&roomy)
    }
    QuickCheck::new()
        .rng(Gen::from_size_and_seed(100, 3))
        .tests(150)
        .quickcheck(agree as fn(Case) -> bool);
}

/// Long enough for tiles to sleep, with edits and passes of other lengths in between.
#[test]
fn tiles_agree_with_unsleeping_engines_at_any_depth() {
    fn agree(case: Case) -> bool {
        let g = &mut Gen::from_size_and_seed(100, case.seed);
        let calm = [
            "B3/S23",
            "B2/S34H",
            "B3/S2-i34q",
            "B0124/S0123467",
            "B3/S23/C3",
            "LifeHistory",
        ];
        let rule: Rule = g.choose(&calm).unwrap().parse().unwrap();
        let grid = Some(case.rule.grid()).filter(|grid| grid.rect().is_some());
        let rule = rule.with_grid(grid.unwrap_or_default());
        let kernel = Kernel::new(&rule);
        let threads = Threads::new(1);
        let mut plain: Box<dyn Backend> = match grid {
            Some(_) => Box::new(Dense::new(&rule, kernel.clone(), threads.clone(), MEMORY)),
            None => Box::new(HashLife::new(&rule, kernel.clone(), MEMORY)),
        };
        let depth = *g.choose(&[2, 3, 6, 10]).unwrap();
        let mut tiled = Tiled::new(&rule, kernel, threads, MEMORY).with_depth(depth);
        let mut generation = 0;
        (0..6).all(|_| {
            let side = 1 + below(g, 9) as u32;
            let edit = soup(&rule, side, side, below(g, 1000));
            let corner = below(g, 9) as i64 - 8;
            let generations = below(g, 60) << below(g, 3);
            for engine in [&mut tiled, &mut *plain] {
                engine
                    .clear(Area::new(corner, corner, corner + 5, 0))
                    .unwrap();
                engine.paste(&edit).unwrap();
                advance(engine, generation, generations, u64::MAX);
            }
            generation += generations;
            account(&tiled) == account(&*plain)
        })
    }
    QuickCheck::new()
        .rng(Gen::from_size_and_seed(100, 5))
        .tests(80)
        .quickcheck(agree as fn(Case) -> bool);
}

/// A single generation is never skipped, as every period that is found is longer.
#[test]
fn skipping_cycles_agrees_with_single_generations() {
    fn agree(case: Case) -> bool {
        let soup = Pattern::from_body(soup(&case.rule, 9, 9, case.seed), case.rule.clone(), None);
        let [mut skipping, mut plain] = [(); 2].map(|()| crate::Universe::new(&soup).unwrap());
        case.rule.grid().rect().is_none()
            || case.runs.iter().all(|&run| {
                skipping.advance(101 * run).unwrap();
                for _ in 0..101 * run {
                    plain.advance(1).unwrap();
                }
                skipping.cells().eq(plain.cells())
            })
    }
    QuickCheck::new()
        .rng(Gen::from_size_and_seed(100, 4))
        .tests(100)
        .quickcheck(agree as fn(Case) -> bool);
}

/// With no memory to spare the dense engine makes no bands, and steps as in the property above.
#[test]
fn bands_agree_with_plain_rows() {
    fn agree(case: Case) -> bool {
        let g = &mut Gen::from_size_and_seed(100, case.seed);
        let width = *g.choose(&[1, 63, 64, 511, 512, 513, 1024, 2600]).unwrap();
        let height = *g.choose(&[192, 193, 254, 255, 256, 449, 640]).unwrap();
        let grid = format!(":{}{width},{height}", g.choose(&["T", "P"]).unwrap());
        let rule: Rule = (case.rule.with_grid(Grid::default()).to_string() + &grid)
            .parse()
            .unwrap();
        let start = soup(&rule, width + 12, height + 12, case.seed);
        let first = below(g, 12);
        let second = below(g, 90);
        let run = |kernel: Kernel, threads: u64, memory: u64| {
            let mut dense = Dense::new(&rule, kernel, Threads::new(threads as usize), memory);
            dense.paste(&start).unwrap();
            advance(&mut dense, 0, first, u64::MAX);
            advance(&mut dense, first, second, u64::MAX);
            advance(&mut dense, first + second, 1, u64::MAX);
            strips(&dense.body())
        };
        let expected = run(Kernel::new(&rule), 1, 0);
        let level = *g.choose(&lanes::levels()).unwrap();
        run(Kernel::with_level(&rule, level), 1 + below(g, 3), MEMORY) == expected
    }
    QuickCheck::new()
        .rng(Gen::from_size_and_seed(100, 2))
        .tests(120)
        .quickcheck(agree as fn(Case) -> bool);
}

/// The properties' soups are too small for deep passes, for tiles on threads, and for sweeps.
#[test]
fn large_and_long_runs_agree_across_engines_and_threads() {
    let cases = [
        ("B3/S23:T512,2100", 512, 2100, 137),
        ("B3/S23:T16400,1100", 16400, 1100, 70),
        ("B36/S23:P1030,1700", 1030, 1700, 37),
        ("B013/S236:T700,1900", 700, 1900, 35),
        ("B2/S345/C4:T1100,1100", 1100, 1100, 20),
        ("B3/S23", 1200, 1200, 42),
        ("B3/S23", 100, 100, 3001),
        ("B3/S23:T300,200", 40, 40, 2001),
    ];
    for (rule, width, height, generations) in cases {
        let rule: Rule = rule.parse().unwrap();
        let start = soup(&rule, width, height, 38);
        let mut engines: Vec<_> = engines(&rule, 1)
            .into_iter()
            .take(2)
            .chain(engines(&rule, 3).into_iter().take(2))
            .collect();
        let mut results = engines.iter_mut().map(|engine| {
            engine.paste(&start).unwrap();
            advance(&mut **engine, 0, generations, u64::MAX);
            strips(&engine.body())
        });
        let first = results.next().unwrap();
        assert!(
            !first.is_empty() && results.all(|cells| cells == first),
            "{rule}"
        );
    }
}
