//! Parents: each one found is run forward, and each refusal is held against every pattern of a grid.

use std::collections::HashSet;

use life_core::parent::ParentOptions;
use life_core::{Cell, ParentError, ParentOutcome, ParentSearch, Pattern, Rule, Universe};
use quickcheck::{Gen, QuickCheck};

fn child(pattern: &Pattern) -> Pattern {
    let mut universe = Universe::new(pattern).unwrap();
    universe.advance(1).unwrap();
    universe.to_pattern()
}

fn search(pattern: &Pattern) -> ParentOutcome {
    ParentSearch::new(pattern).unwrap().run(1_000_000_000)
}

fn finds_a_parent(pattern: &Pattern) -> bool {
    matches!(search(pattern), ParentOutcome::Found(parent) if child(&parent).cells().eq(pattern.cells()))
}

#[test]
fn a_child_has_a_parent_in_every_family_and_on_every_grid() {
    fn found(rule: u8, grid: u8, odd: bool, seed: u64) -> bool {
        let rules = [
            "B3/S23", "B2-a/S12", "B2/S34H", "B03/S23", "345/2/4", "/2/3", "W110",
        ];
        let grids = [
            "", ":P6,5", ":T7+2,6", ":K6*+1,5", ":C5,6", ":S6", ":T0,5", ":T99,5",
        ];
        let rule = rules[usize::from(rule % 7)];
        let grid = grids[usize::from(grid % 8)];
        let soup = Pattern::soup(format!("{rule}{grid}").parse().unwrap(), 5, 5, 0.5, seed);
        finds_a_parent(&child(&child(
            &soup.unwrap().with_generation(u64::from(odd).into()),
        )))
    }
    let mut check = QuickCheck::new().rng(Gen::from_size_and_seed(100, 1));
    check.quickcheck(found as fn(_, _, _, _) -> _);
}

#[test]
fn the_gardens_of_eden_of_a_small_grid_are_those_that_nothing_becomes() {
    for (rule, stride) in [
        ("B3/S23:P3,3", 7),
        ("B36/S23:K4*,3", 61),
        ("2/2/3:T3,2", 11),
    ] {
        let rule: Rule = rule.parse().unwrap();
        let rect = rule.grid().rect().unwrap();
        let states = u64::from(rule.states());
        let area = (rect.width() * rect.height()) as u32;
        let all = (0..states.pow(area)).map(|number| {
            let cells = (0..area).map(|at| Cell {
                x: rect.x() + i64::from(at) % rect.width() as i64,
                y: rect.y() + i64::from(at) / rect.width() as i64,
                state: (number / states.pow(at) % states) as u8,
            });
            Pattern::from_cells(rule.clone(), cells)
        });
        let children: HashSet<Vec<Cell>> =
            all.clone().map(|it| child(&it).cells().collect()).collect();
        for pattern in all.step_by(stride) {
            if children.contains(&pattern.cells().collect::<Vec<_>>()) {
                assert!(finds_a_parent(&pattern), "{pattern}");
            } else {
                assert_eq!(search(&pattern), ParentOutcome::GardenOfEden, "{pattern}");
            }
        }
    }
}

#[test]
fn none_within_a_margin_is_no_garden_of_eden() {
    let dot: Pattern = "o!".parse().unwrap();
    let mut narrow = ParentSearch::with_options(&dot, ParentOptions::new().max_margin(0)).unwrap();
    assert_eq!(
        narrow.run(u64::MAX),
        ParentOutcome::NoneWithin { margin: 0 }
    );
    assert!(finds_a_parent(&dot));
    // Rule B1/S makes many cells of any finite pattern, but one cell of an endless one.
    let dot = dot.with_rule("B1/S".parse().unwrap());
    assert_eq!(search(&dot), ParentOutcome::NoneWithin { margin: 8 });
}

#[test]
fn the_answer_does_not_depend_on_how_the_budget_is_cut() {
    let pattern = child(&Pattern::soup(Rule::default(), 12, 12, 0.5, 3).unwrap());
    let mut sliced = ParentSearch::new(&pattern).unwrap();
    assert_eq!(sliced.run(0), ParentOutcome::Unknown);
    let known = (0..100_000)
        .map(|_| sliced.run(1))
        .find(|it| *it != ParentOutcome::Unknown);
    assert_eq!(known, Some(search(&pattern)));
}

#[test]
fn far_apart_cells_cost_no_more_than_near_ones() {
    let cells = [(0, 0), (1 << 40, -(1 << 50))];
    assert!(finds_a_parent(&Pattern::from_cells(Rule::default(), cells)));
}

#[test]
fn what_cannot_be_searched_is_refused() {
    let refusal = |rule: &str, x| {
        ParentSearch::new(&Pattern::from_cells(rule.parse().unwrap(), [(x, 0)])).unwrap_err()
    };
    assert_eq!(refusal("QuadLife", 0), ParentError::Colours);
    assert_eq!(refusal("B3/S23:T8,8", 4), ParentError::OffGrid);
    assert_eq!(refusal("B3/S23", i64::MAX), ParentError::TooFar);
    let widest = ParentOptions::new().max_margin(u32::MAX);
    let refusal = ParentSearch::with_options(&"o!".parse().unwrap(), widest).unwrap_err();
    assert!(matches!(refusal, ParentError::TooLarge { .. }));
}

#[test]
fn a_search_can_go_to_another_thread() {
    let mut search = ParentSearch::new(&"3o!".parse().unwrap()).unwrap();
    let outcome = std::thread::spawn(move || search.run(u64::MAX))
        .join()
        .unwrap();
    assert!(matches!(outcome, ParentOutcome::Found(_)));
}

#[test]
fn the_parent_of_a_history_pattern_is_that_of_its_live_cells() {
    let marked: Pattern = "x = 5, y = 1, rule = LifeHistory\nACEBD!".parse().unwrap();
    let ParentOutcome::Found(parent) = search(&marked) else {
        panic!("a blinker has a parent");
    };
    assert!(child(&parent).cells().eq(marked.live_cells().cells()));
    let walled: Pattern = "x = 5, y = 1, rule = LifeHistory\n3A.F!".parse().unwrap();
    let error = ParentSearch::new(&walled).unwrap_err();
    assert!(error.to_string().contains("walls"), "{error}");
}
