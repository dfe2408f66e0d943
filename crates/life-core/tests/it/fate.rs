//! Fates: the known answers, and agreement with a plain list of every generation.

use life_core::{Cell, Fate, FateKind, FateSearch, Pattern, Rule, Universe};
use quickcheck::{Gen, QuickCheck};

/// Enough for the reference engine, which spends the most.
const BUDGET: u64 = 2_000_000_000;

fn fate(pattern: &Pattern) -> Fate {
    FateSearch::new(pattern).unwrap().run(BUDGET).unwrap()
}

fn builtin(name: &str) -> Pattern {
    Pattern::builtin(name).unwrap()
}

fn rle(rule: &str, cells: &str) -> Pattern {
    let pattern: Pattern = cells.parse().unwrap();
    pattern.with_rule(rule.parse().unwrap())
}

fn both(a: &Pattern, b: &Pattern) -> Pattern {
    Pattern::from_cells(a.rule().clone(), a.cells().chain(b.cells()))
}

/// In this rule a bar of 2 x 4n cells is an oscillator. The verdict comes before they repeat together.
#[test]
fn islands_of_many_periods_are_judged_one_by_one() {
    let bar = |n: i64| {
        let cells = (0..8 * n).map(|i| (i / 2, 400 * n + i % 2));
        Pattern::from_cells("B36/S125".parse().unwrap(), cells)
    };
    let bars = [2, 3, 5, 6, 8].map(bar);
    let periods = bars.each_ref().map(|bar| fate(bar).period().unwrap());
    let all = bars.into_iter().reduce(|a, b| both(&a, &b)).unwrap();
    let least = (1..).find(|common| periods.iter().all(|period| common % period == 0));
    let mut search = FateSearch::new(&all).unwrap();
    let fate = search.run(BUDGET).unwrap();
    assert_eq!((fate.kind(), fate.period()), (FateKind::Oscillator, least));
    assert_eq!(fate.generation(), Some(&0.into()));
    assert!(*search.generation() < least.unwrap(), "{periods:?}");
}

#[test]
fn small_objects_have_their_apgcodes() {
    for (name, code) in [
        ("block", "xs4_33"),
        ("beehive", "xs6_696"),
        ("boat", "xs5_253"),
        ("blinker", "xp2_7"),
        ("toad", "xp2_7e"),
        ("beacon", "xp2_318c"),
        ("pentadecathlon", "xp15_4r4z4r4"),
        ("glider", "xq4_153"),
        ("lwss", "xq4_6frc"),
    ] {
        let fate = fate(&builtin(name));
        assert_eq!(fate.apgcode(), Some(code));
        assert!(fate.is_proved() && *fate.generation().unwrap() == 0);
    }
    assert_eq!(fate(&builtin("lwss")).displacement(), Some((2, 0)));
    assert_eq!(fate(&builtin("pulsar")).period(), Some(3));
}

#[test]
fn famous_patterns_end_as_published() {
    for (name, end) in [
        ("r-pentomino", "settles at generation 1103 with 116 cells"),
        ("acorn", "settles at generation 5206 with 633 cells"),
        ("diehard", "dies at generation 130"),
        (
            "pi-heptomino",
            "is an oscillator from generation 173 with 55",
        ),
    ] {
        let fate = fate(&builtin(name));
        assert!(fate.to_string().starts_with(end), "{fate}");
        assert!(fate.is_proved());
    }
}

#[test]
fn a_history_pattern_is_judged_by_its_live_cells() {
    let glider = fate(&rle("LifeHistory", "bo$2bo$3o!"));
    assert_eq!(glider.apgcode(), Some("xq4_153"));
    let walled: Pattern = "x = 12, y = 7, rule = LifeHistory\n.A$2.A$3A4$12F!"
        .parse()
        .unwrap();
    let mut search = FateSearch::new(&walled).unwrap();
    assert_eq!(search.run(BUDGET).unwrap().kind(), FateKind::StillLife);
    assert_eq!(search.objects(), Ok(Vec::new()));
}

#[test]
fn a_glider_on_its_way_to_a_block_has_not_settled() {
    let glider = builtin("glider");
    let block = builtin("block");
    let hit = fate(&both(&glider, &block.translate(500, 500)));
    assert_ne!(hit.kind(), FateKind::Settles);
    assert!(*hit.generation().unwrap() > 1900);
    let missed = fate(&both(&glider, &block.translate(500, 480)));
    assert_eq!(
        missed.to_string(),
        "settles at generation 0 with 9 cells, period 4"
    );
}

#[test]
fn parts_that_keep_pace_are_one_object() {
    let glider = builtin("glider");
    let pair = fate(&both(&glider, &glider.translate(100, 0)));
    assert_eq!(pair.kind(), FateKind::Spaceship);
    let apart = both(
        &builtin("pentadecathlon"),
        &builtin("toad").translate(0, 99),
    );
    assert_eq!(fate(&apart).period(), Some(30));
}

#[test]
fn grids_and_backgrounds_have_their_own_ends() {
    let glider = "bo$2bo$3o!";
    for (rule, cells, end) in [
        ("B3/S23:T8,6", glider, "is an oscillator from generation 0"),
        ("B3/S23:T0,6", glider, "is a spaceship from generation 0"),
        ("B3/S23:P9,9", glider, "is a still life from"),
        ("B12345678/S012345678:T9,9", "o!", "fills at generation 4"),
        ("B3/S23:T3,3", "3o$3o$3o!", "dies at generation 1"),
        ("B012345678/S012345678", glider, "fills at generation 1"),
        ("B3/S23", "!", "dies at generation 0"),
        ("/2/3", "o!", "dies at generation 2"),
        // A square that grows for ever soon has too many cells for the reference engine.
        #[cfg(feature = "bitboard")]
        ("B12345678/S012345678", "o!", "grows"),
    ] {
        let fate = fate(&rle(rule, cells));
        assert!(fate.to_string().starts_with(end), "{rule}: {fate}");
        assert_eq!(fate.apgcode(), None);
    }
}

#[test]
fn the_answer_does_not_depend_on_how_the_budget_is_cut() {
    let pattern = rle("B3/S23", "o$b2o$2o$o!").with_generation("1e30".parse().unwrap());
    let mut search = FateSearch::new(&pattern).unwrap();
    assert_eq!(search.run(0).unwrap().kind(), FateKind::Unknown);
    let mut answers = std::iter::repeat_with(|| search.run(1).unwrap()).take(1_000_000);
    let known = answers.find(|fate| fate.kind() != FateKind::Unknown);
    assert_eq!(known, Some(fate(&pattern)));
}

/// The first generation that comes back, or is empty, and the period.
fn first_repeat(pattern: &Pattern) -> (u64, Option<u64>) {
    let mut universe = Universe::new(pattern).unwrap();
    let mut seen = std::collections::HashMap::<(Vec<Cell>, bool), u64>::new();
    for generation in 0.. {
        let state = (universe.cells().collect(), universe.background_alive());
        if universe.population().is_zero() {
            return (generation, None);
        } else if let Some(first) = seen.insert(state, generation) {
            return (first, Some(generation - first));
        }
        universe.advance(1).unwrap();
    }
    unreachable!("a finite grid repeats")
}

#[test]
fn on_a_grid_the_fate_is_the_first_repeat() {
    fn agree(rule: u8, grid: u8, seed: u64) -> bool {
        let rule = ["B3/S23", "B36/S23", "B03/S23", "23/3/4", "QuadLife"][usize::from(rule % 5)];
        let grid = ["T6,5", "P7,7", "K5*,5", "S5", "C5,6"][usize::from(grid % 5)];
        let soup = Pattern::soup(format!("{rule}:{grid}").parse().unwrap(), 5, 5, 0.4, seed);
        let soup = soup.unwrap();
        let fate = fate(&soup);
        let (generation, period) = first_repeat(&soup);
        (fate.generation(), fate.period()) == (Some(&generation.into()), period)
    }
    let mut check = QuickCheck::new().rng(Gen::from_size_and_seed(100, 1));
    check.quickcheck(agree as fn(_, _, _) -> _);
}

#[test]
fn what_has_settled_keeps_its_populations() {
    let mut settled = 0;
    for seed in 0..25 {
        let soup = Pattern::soup(Rule::default(), 7, 7, 0.5, seed).unwrap();
        let fate = fate(&soup);
        assert!(fate.is_proved(), "{seed}");
        settled += u32::from(fate.kind() == FateKind::Settles);
        let mut universe = Universe::new(&soup).unwrap();
        let first = fate.generation().unwrap().to_u64().unwrap();
        for generations in [first, 100 * fate.period().unwrap_or(1)] {
            universe.advance(generations).unwrap();
            assert_eq!(Some(&universe.population()), fate.population(), "{seed}");
        }
    }
    assert!(settled >= 3);
}

#[cfg(feature = "serde")]
#[test]
fn a_fate_is_saved_and_checked() {
    let glider = fate(&builtin("glider"));
    let text = r#"{"kind":"spaceship","generation":"0","population":"5","period":4,"displacement":[1,1],"apgcode":"xq4_153"}"#;
    assert_eq!(serde_json::to_string(&glider).unwrap(), text);
    assert_eq!(serde_json::from_str::<Fate>(text).unwrap(), glider);
    assert!(serde_json::from_str::<Fate>(&text.replace("spaceship", "dies")).is_err());
}

#[cfg(feature = "hashlife")]
#[test]
fn a_fate_leaps_to_a_far_collision() {
    let pair = |x, y| both(&builtin("glider"), &builtin("block").translate(x, y + 2));
    let near = 100;
    let far = 100_000_000;
    let death = first_repeat(&pair(near, near)).0 + 4 * (far - near) as u64;
    for (pattern, end) in [
        (pair(far, far), format!("dies at generation {death}")),
        (pair(far + 100, far), "settles at generation 0".to_owned()),
    ] {
        let mut search = FateSearch::new(&pattern).unwrap();
        let fate = search.run(10 * FateSearch::FRAME_BUDGET).unwrap();
        assert!(fate.to_string().starts_with(&end), "{fate}");
    }
}

#[cfg(feature = "hashlife")]
#[test]
fn a_fate_is_the_same_beyond_64_bit_coordinates() {
    let near = builtin("pi-heptomino");
    let far = (0..4).fold(near.clone(), |it, _| it.translate(i64::MAX, 0));
    assert_eq!(fate(&far), fate(&near));
}
