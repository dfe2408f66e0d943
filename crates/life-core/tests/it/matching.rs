//! Finding and replacing parts, against a plain search of a map of cells.

use std::collections::{BTreeMap, BTreeSet};

use life_core::{
    Cell, Count, Format, MatchError, MatchSearch, Pattern, Rect, Reflection, Universe,
};
use quickcheck::{Gen, QuickCheck};

type Cells = BTreeMap<(i64, i64), u8>;

fn builtin(name: &str) -> Pattern {
    Pattern::builtin(name).unwrap()
}

fn cells(pattern: &Pattern) -> Cells {
    pattern
        .cells()
        .map(|cell| ((cell.x, cell.y), cell.state))
        .collect()
}

fn as_tree(pattern: &Pattern) -> Pattern {
    pattern.write(Format::Macrocell).unwrap().parse().unwrap()
}

/// One of the square's eight orientations.
fn turned(pattern: &Pattern, orientation: u8) -> Pattern {
    let turned = pattern.rotate((orientation % 4).into());
    if orientation % 8 < 4 {
        turned
    } else {
        turned.reflect(Reflection::Diagonal)
    }
}

/// The cells of each copy, by trying each form at each cell.
fn copies(pattern: &Pattern, part: &Pattern, phases: u64) -> BTreeSet<Cells> {
    let all = cells(pattern);
    let mut copies = BTreeSet::new();
    for phase in (0..phases).map(|phase| part.advanced(phase).unwrap()) {
        for form in (0..8).map(|orientation| cells(&turned(&phase, orientation))) {
            let (&(from_x, from_y), _) = form.first_key_value().unwrap();
            for &(to_x, to_y) in all.keys() {
                let moved = |(&(x, y), &state)| ((x - from_x + to_x, y - from_y + to_y), state);
                if form
                    .iter()
                    .map(moved)
                    .any(|(at, state)| all.get(&at) != Some(&state))
                {
                    continue;
                }
                let copy: Cells = form.iter().map(moved).collect();
                let ring = |&(x, y)| (0..9).map(move |at| (x + at % 3 - 1, y + at / 3 - 1));
                if copy
                    .keys()
                    .flat_map(ring)
                    .all(|at| all.get(&at) == copy.get(&at))
                {
                    copies.insert(copy);
                }
            }
        }
    }
    copies
}

#[test]
fn matching_and_erasing_agree_with_a_plain_search() {
    fn agree(places: Vec<(i8, i8, u8)>, which: u8) -> bool {
        let (text, phases) = [
            ("bo$2bo$3o!", 4),
            ("2o$2o!", 1),
            ("b2o$2o$bo!", 1),
            ("2o70b3o$2o!", 2),
            ("x = 2, y = 2, rule = /2/3\n2A$2B!", 1),
        ][usize::from(which % 5)];
        let part: Pattern = text.parse().unwrap();
        let mut pattern = &part - &part;
        for (x, y, form) in places {
            let form = turned(&part.advanced((form / 8 % 4).into()).unwrap(), form);
            pattern |= form.translate(x.into(), (y / 3).into());
        }
        let copies = copies(&pattern, &part, phases);
        let bounds =
            |copy: &Cells| Pattern::from_cells(Default::default(), copy.keys().copied()).bounds();
        let mut rest = cells(&pattern);
        rest.retain(|at, _| !copies.iter().any(|copy| copy.contains_key(at)));
        [as_tree(&pattern), pattern].iter().all(|pattern| {
            let matches = pattern.matches(&part).unwrap();
            let places: Vec<_> = matches
                .iter()
                .map(|copy| Some(copy.bounds().clone()))
                .collect();
            *matches.count() == copies.len() as u64
                && places.len() == copies.len()
                && copies.iter().all(|copy| places.contains(&bounds(copy)))
                && cells(&matches.replace(&Pattern::default()).unwrap()) == rest
                && matches.replace(&part).unwrap() == *pattern
        })
    }
    QuickCheck::new()
        .rng(Gen::from_size_and_seed(60, 7))
        .tests(50)
        .quickcheck(agree as fn(_, _) -> _);
}

#[test]
fn a_replacement_takes_the_phase_and_the_orientation_of_each_copy() {
    let glider = builtin("glider").translate(7, -3);
    // Far enough from the part to be drawn from larger nodes than are searched.
    let new = builtin("lwss").translate(-300, 500) | builtin("boat");
    let spread = |one: &Pattern| {
        let form = |n: u8| {
            turned(&one.advanced((n / 8).into()).unwrap(), n).translate(41 * i64::from(n), 0)
        };
        (0..16).map(form).reduce(|all, one| all | one).unwrap()
    };
    for fleet in [spread(&glider), as_tree(&spread(&glider))] {
        let matches = fleet.matches(&glider).unwrap();
        assert_eq!(matches.period(), Some(4));
        assert_eq!(matches.iter().map(|copy| copy.phase()).sum::<u64>(), 8);
        assert_eq!(matches.replace(&new).unwrap().key(), spread(&new).key());
    }
}

#[test]
fn copies_beyond_counting_are_counted_and_replaced() {
    let tiled = |leaf: &str| {
        let levels =
            (4..=80).map(|level| format!("{level}{}\n", format!(" {}", level - 3).repeat(4)));
        format!("[M2]\n{leaf}\n{}", String::from_iter(levels))
            .parse::<Pattern>()
            .unwrap()
    };
    let matches = tiled("**$**$").matches(&builtin("block")).unwrap();
    assert_eq!(*matches.count(), Count::power_of_two(2 * 77));
    assert_eq!(matches.iter().take(3).count(), 3);
    assert_eq!(
        matches.replace(&builtin("tub")).unwrap(),
        tiled(".*$*.*$.*$")
    );
}

#[test]
fn orientations_and_touching_follow_the_rule() {
    let under = |rule: &str, text: &str| {
        text.parse::<Pattern>()
            .unwrap()
            .with_rule(rule.parse().unwrap())
    };
    let count = |pattern: Pattern, part: &str| {
        pattern
            .matches(&part.parse().unwrap())
            .unwrap()
            .count()
            .clone()
    };
    // A pair in each of four directions, of which the last is no pair on hexagons.
    let pairs = "2o2bo2bo4bo$4bo3bo2bo!";
    assert_eq!(count(under("B6/S0123456H", pairs), "2o!"), 3);
    assert_eq!(count(under("B6/S0123456H", pairs), "o!"), 2);
    assert_eq!(count(under("B/S012345678", pairs), "2o!"), 2);
}

#[test]
fn a_torus_has_the_same_copies_wherever_its_edges_lie() {
    fn agree(places: Vec<(u8, u8, u8)>, dx: u8, dy: u8, which: u8) -> bool {
        let part: Pattern = ["bo$2bo$3o!", "2o$2o!", "2o4b3o$2o!"][usize::from(which % 3)]
            .parse()
            .unwrap();
        // Nothing comes near the edges until it is moved.
        let mut plane = Pattern::default();
        for (x, y, form) in places {
            plane |= turned(&part, form)
                .at_origin()
                .translate(i64::from(x % 20) - 15, i64::from(y % 20) - 15);
        }
        let moved = |pattern: &Pattern| {
            let moved = pattern.translate(dx.into(), dy.into());
            moved
                .with_rule("Life:T41,40".parse().unwrap())
                .on_grid()
                .unwrap()
        };
        let expected = plane.matches(&part).unwrap();
        let new = builtin("boat");
        [moved(&plane), as_tree(&moved(&plane))]
            .iter()
            .all(|torus| {
                let matches = torus.matches(&part).unwrap();
                matches.count() == expected.count()
                    && *matches.count() == matches.iter().count() as u64
                    && matches.replace(&new).unwrap() == moved(&expected.replace(&new).unwrap())
            })
    }
    QuickCheck::new()
        .rng(Gen::from_size_and_seed(12, 8))
        .tests(60)
        .quickcheck(agree as fn(_, _, _, _) -> _);
}

#[test]
fn a_glider_is_one_copy_all_the_way_across_any_edge() {
    let glider = builtin("glider");
    for grid in [
        "T14,12", "T14+3,12", "T0,12", "K14*,12", "K14,12*", "C30,12", "S30",
    ] {
        let start = glider.translate(-4, if grid == "S30" { 8 } else { 0 });
        let mut universe =
            Universe::new(&start.with_rule(format!("Life:{grid}").parse().unwrap())).unwrap();
        for generation in 0..40 {
            let pattern = universe.to_pattern();
            let matches = pattern.matches(&glider).unwrap();
            assert_eq!(*matches.count(), 1, "{grid} at {generation}");
            assert!(matches.replace(&Pattern::default()).unwrap().is_empty());
            universe.advance(1).unwrap();
        }
    }
}

#[test]
fn a_copy_lies_on_the_rules_lattice_as_the_part_does() {
    // Nothing moves under either rule, but each tells some places from others.
    let still_blocks = "M0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15";
    let count = |rule: &str, x: i64, y: i64| {
        let dot = Pattern::from_cells(rule.parse().unwrap(), [(x, y)]);
        dot.matches(&"o!".parse().unwrap())
            .unwrap()
            .count()
            .to_u64()
    };
    let places = [(0, 0), (3, 0), (-2, 1), (1, -1)];
    let counts = |rule: &str| places.map(|(x, y)| count(rule, x, y).unwrap());
    assert_eq!(counts(still_blocks), [1, 0, 0, 0]);
    assert_eq!(counts(&format!("{still_blocks}:T10,8")), [0, 1, 0, 0]);
    #[cfg(feature = "larger-than-life")]
    assert_eq!(counts("B4/S0L"), [1, 0, 0, 1]);
}

#[test]
fn only_live_cells_are_matched_and_other_marks_stay() {
    let diagram: Pattern = "x = 5, y = 2, rule = LifeHistory\nACBDF$EAB!"
        .parse()
        .unwrap();
    let matches = diagram.matches(&builtin("block")).unwrap();
    let erased = matches.replace(&Pattern::default()).unwrap();
    assert_eq!(*matches.count(), 1);
    assert!(erased.cells().map(|cell| cell.state).eq([2, 4, 6, 2]));
}

#[test]
fn a_copy_is_the_part_in_its_phase_and_orientation() {
    for (rule, part) in [
        ("Life", builtin("glider")),
        ("B6/S0123456H", "2obo$o!".parse().unwrap()),
    ] {
        let part = part.with_rule(rule.parse().unwrap());
        for form in part.advanced(1).unwrap().orientations() {
            let copy = form.matches(&part).unwrap().iter().next().unwrap();
            let rebuilt = part
                .advanced(copy.phase())
                .unwrap()
                .oriented(copy.orientation());
            assert_eq!(rebuilt.unwrap().at_origin().key(), form.key());
        }
    }
}

#[test]
fn any_budget_gives_the_same_matches() {
    let ash = Pattern::soup(Default::default(), 200, 200, 0.4, 1)
        .unwrap()
        .advanced(200)
        .unwrap();
    let whole = ash.matches(&builtin("blinker")).unwrap();
    let mut search = MatchSearch::new(&ash, &builtin("blinker"))
        .unwrap()
        .memory_limit(1000);
    assert_eq!(
        search.run(u64::MAX).err(),
        Some(MatchError::MemoryLimit(1000))
    );
    let mut search = search.memory_limit(1 << 20);
    let calls = (1..).find(|_| search.run(0).unwrap().is_some()).unwrap();
    assert!(calls > 9 && *whole.count() > 20);
    assert!(search.run(0).unwrap().unwrap().iter().eq(whole.iter()));
}

#[test]
fn what_is_past_a_limit_is_refused() {
    let block = builtin("block");
    let wide = |width: i64| {
        Pattern::from_cells(Default::default(), [(0, 0), (width - 1, 0)].map(Cell::from))
    };
    assert_eq!(*wide(4094).matches(&wide(4094)).unwrap().count(), 1);
    assert_eq!(
        block.matches(&wide(4095)).err(),
        Some(MatchError::PartTooLarge)
    );
    assert_eq!(
        block.matches(&block.crop(Rect::new(5, 5, 1, 1))).err(),
        Some(MatchError::EmptyPart)
    );
    let far = block
        .matches(&block)
        .unwrap()
        .replace(&block.translate(1 << 21, 0));
    assert_eq!(far.err(), Some(MatchError::ReplacementTooLarge));
}
