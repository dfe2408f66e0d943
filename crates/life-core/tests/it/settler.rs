//! The settler and the shortcut for small patterns, against the search in a universe.

use life_core::fate::{FateOptions, SettlerOptions, ShipFinder};
use life_core::{
    Engine, FateKind, FateSearch, Object, ObjectError, Pattern, Rule, Settler, UniverseOptions,
};
use quickcheck::{Gen, QuickCheck, TestResult};

const RULES: &[&str] = &[
    "Life",
    "Life",
    "Life",
    "B36/S125",
    "B3/S2-i34q",
    "B2/S34H",
    "23/3/4",
    "B01245/S0125",
    "QuadLife",
    "B3/S23:T24,24",
    #[cfg(feature = "larger-than-life")]
    "R2,C2,S6-9,B7-8",
    #[cfg(feature = "larger-than-life")]
    "B456/S34L",
    "B3/S23|B36/S125",
];

/// Cells in a square of 8 x 8, as a list that shrinks.
fn pattern(rule: u8, places: &[u8], generation: bool) -> Pattern {
    let rule: Rule = RULES[usize::from(rule) % RULES.len()].parse().unwrap();
    let cells = places
        .iter()
        .map(|&at| (i64::from(at % 8) - 3, i64::from(at / 8 % 8) + 1));
    Pattern::from_cells(rule, cells).with_generation(u64::from(generation).into())
}

fn check(tests: u64, property: fn(u8, Vec<u8>, bool) -> TestResult) {
    let check = QuickCheck::new().rng(Gen::from_size_and_seed(60, 7));
    check
        .tests(tests)
        .min_tests_passed(tests)
        .quickcheck(property);
}

#[test]
fn a_settler_finds_what_a_search_for_the_fate_does() {
    check(60, |rule, places, generation| {
        let start = pattern(rule, &places, generation);
        let options = SettlerOptions::new()
            .max_generations(2000)
            .max_population(1000);
        let mut settler = Settler::with_options(start.rule(), options).unwrap();
        // Nothing may be left of an earlier run.
        let _ = settler.objects(&start.translate(1, 1).rotate(1));
        let Ok(objects) = settler.objects(&start) else {
            return TestResult::discard();
        };
        let mut search = FateSearch::new(&start).unwrap();
        search.run(FateSearch::DEFAULT_BUDGET).unwrap();
        assert_eq!(codes(&objects), codes(&search.objects().unwrap()));
        let age = settler
            .generation()
            .checked_sub(start.generation())
            .unwrap();
        let then = start.advanced(age.to_u64().unwrap()).unwrap();
        assert_eq!(objects, then.objects().unwrap());
        TestResult::passed()
    });
}

fn codes(objects: &[Object]) -> Vec<Option<&str>> {
    let mut codes = Vec::from_iter(objects.iter().map(Object::apgcode));
    codes.sort_unstable();
    codes
}

/// A search that is told its engine runs in a universe from the start.
#[cfg(feature = "bitboard")]
#[test]
fn the_shortcut_finds_what_a_universe_does() {
    check(150, |rule, places, generation| {
        let start = pattern(rule % 6, &places, generation);
        let ends = [Engine::Auto, Engine::Bitboard].map(|engine| {
            let options = FateOptions::new().universe(UniverseOptions::new().engine(engine));
            let mut search = FateSearch::with_options(&start, options).unwrap();
            let fate = search.run(10_000_000).unwrap();
            (fate, search.settled().cloned(), search.objects())
        });
        if !ends[1].0.is_proved() {
            return TestResult::discard();
        }
        assert_eq!(ends[0], ends[1]);
        TestResult::passed()
    });
}

#[test]
fn a_settler_gives_up_at_its_limits() {
    let options = SettlerOptions::new().max_generations(500);
    let mut settler = Settler::with_options(&Rule::default(), options).unwrap();
    let mut objects = |name| settler.objects(&Pattern::builtin(name).unwrap());
    assert_eq!(objects("gosper-gun"), Err(ObjectError::Unsettled));
    assert_eq!(objects("r-pentomino"), Err(ObjectError::Unsettled));
    assert_eq!(objects("diehard"), Ok(Vec::new()));
}

#[test]
fn a_cap_ends_the_search_of_an_exploding_rule_at_once() {
    for rule in ["B2/S", "/2/3"] {
        let soup = Pattern::soup(rule.parse().unwrap(), 8, 8, 0.4, 1).unwrap();
        for options in [
            FateOptions::new().max_population(300),
            FateOptions::new().max_size(60),
        ] {
            let mut search = FateSearch::with_options(&soup, options).unwrap();
            let fate = search.run(FateSearch::DEFAULT_BUDGET).unwrap();
            assert_eq!((fate.kind(), fate.is_proved()), (FateKind::TooLarge, false));
            assert!(search.is_done() && *search.generation() < 200);
        }
    }
}

#[test]
fn the_ships_of_the_r_pentomino_are_its_six_gliders() {
    let ash = Pattern::builtin("r-pentomino")
        .unwrap()
        .advanced(1200)
        .unwrap();
    let mut finder = ShipFinder::new();
    let ships = finder.ships(&ash);
    assert_eq!(ships.population(), 30);
    let rest = (&ash - ships).bounds().unwrap().to_rect();
    assert_eq!(finder.bounds_without_ships(&ash), rest);
}
