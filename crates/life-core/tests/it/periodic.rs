//! The search for oscillators and spaceships, as a caller sees it.

use life_core::{
    BoxSymmetry, KnownCells, Pattern, PeriodicError, PeriodicOptions, PeriodicOutcome,
    PeriodicSearch, Task, Universe,
};

fn options() -> PeriodicOptions {
    PeriodicOptions::new()
}

fn start([width, height, period]: [u32; 3], options: PeriodicOptions) -> PeriodicSearch {
    PeriodicSearch::with_options(width, height, period, options).unwrap()
}

fn solve(size: [u32; 3], options: PeriodicOptions) -> Vec<Pattern> {
    let mut search = start(size, options);
    assert_ne!(search.run(u64::MAX).unwrap(), PeriodicOutcome::Unknown);
    search.solutions().collect()
}

fn populations(found: &[Pattern]) -> Vec<usize> {
    let mut populations = Vec::from_iter(found.iter().map(|found| found.cells().count()));
    populations.sort_unstable();
    populations
}

fn assert_moves(ship: &Pattern, period: u32, (dx, dy): (i32, i32)) {
    let mut universe = Universe::new(ship).unwrap();
    universe.advance(period.into()).unwrap();
    let moved = ship.translate(dx.into(), dy.into());
    assert!(!ship.is_empty() && universe.cells().eq(moved.cells()));
}

/// The solution that a search must find within a budget.
fn found(mut search: PeriodicSearch, budget: u64) -> Pattern {
    match search.run(budget).unwrap() {
        PeriodicOutcome::Found(pattern) => pattern,
        other => panic!("{other:?}"),
    }
}

fn any_length(width: u32, period: u32, options: PeriodicOptions) -> PeriodicSearch {
    PeriodicSearch::any_length(width, period, options).unwrap()
}

#[test]
fn a_roomy_box_is_no_harder_than_a_small_one() {
    for (size, (dx, dy)) in [
        ([13, 13, 4], (1, 1)),
        ([16, 16, 4], (2, 0)),
        ([20, 20, 3], (0, 0)),
    ] {
        let search = start(size, options().displacement(dx, dy));
        assert_moves(&found(search, 20_000_000), size[2], (dx, dy));
    }
}

#[test]
fn a_dead_corner_costs_nothing() {
    let work = |known| {
        let mut search = start([12, 6, 4], options().displacement(0, -1).known(known));
        assert_eq!(search.run(u64::MAX), Ok(PeriodicOutcome::None));
        search.work()
    };
    assert!(work(KnownCells::new().dead(0, 0, 0)) < work(KnownCells::new()) * 11 / 10);
}

#[test]
fn ships_of_any_length_move_the_way_that_was_asked() {
    for (width, period, (dx, dy), symmetry) in [
        (5, 4, (0, -2), "C1"),
        (5, 4, (2, 0), "C1"),
        (12, 3, (0, 1), "D2|"),
        (12, 3, (-1, 0), "D2-"),
        // Past the width at which "none" could be proved.
        (40, 3, (0, -1), "C1"),
    ] {
        let request = options()
            .displacement(dx, dy)
            .symmetry(symmetry.parse().unwrap());
        let ship = found(any_length(width, period, request), 20_000_000);
        assert_moves(&ship, period, (dx, dy));
    }
}

#[test]
fn the_front_of_a_ship_is_completed() {
    let up = options()
        .displacement(0, -1)
        .symmetry(BoxSymmetry::LeftRight);
    let turtle = found(any_length(12, 3, up.clone()), u64::MAX);
    let request = up.clone().extend(turtle.clone()).keep(5);
    let ship = found(any_length(14, 3, request), u64::MAX);
    assert_moves(&ship, 3, (0, -1));
    let front = |ship: &Pattern| {
        let cells = ship.cells().filter(|cell| cell.y < 5);
        Vec::from_iter(cells.map(|cell| (cell.x, cell.y)))
    };
    assert_eq!(front(&ship), front(&turtle.translate(1, 0)));

    let backwards = up.displacement(0, 1).extend(turtle);
    let error = PeriodicSearch::any_length(14, 3, backwards).unwrap_err();
    assert!(error.to_string().contains("direction"), "{error}");
}

/// Strips of over 9 free columns form their sets of rows in another way than narrower ones.
#[test]
fn a_wide_strip_completes_a_ship_too() {
    let lightweight: Pattern = "3o$o2bo$o$o$bobo!".parse().unwrap();
    let request = options().displacement(0, -2).extend(lightweight);
    assert_moves(&found(any_length(10, 4, request), u64::MAX), 4, (0, -2));
}

#[test]
fn the_longest_partial_does_not_depend_on_threads() {
    let up = options()
        .displacement(0, -1)
        .symmetry(BoxSymmetry::LeftRight);
    let partials = [1, 3].map(|threads| {
        let mut search = any_length(12, 5, up.clone().threads(threads));
        assert_eq!(search.run(u64::MAX), Ok(PeriodicOutcome::None));
        search.partial().unwrap()
    });
    assert_eq!(partials[0], partials[1]);
    assert!(partials[0].cells().any(|cell| cell.y >= 6));
}

#[test]
fn the_pinwheel_has_the_least_stator_for_its_rotor() {
    let pinwheel = "6b2o$6b2o2$4b4o$2obo4bo$2obo2bobo$3bo3b2ob2o$3bobo2bob2o$4b4o2$4b2o$4b2o!";
    let mut universe = Universe::new(&pinwheel.parse().unwrap()).unwrap();
    let mut known = KnownCells::new();
    for generation in 0..4 {
        let phase = universe.to_pattern();
        for (x, y) in (0..12).flat_map(|y| (0..12).map(move |x| (x, y))) {
            known = if !((4..8).contains(&x) && (4..8).contains(&y)) {
                known.stable(x, y)
            } else if phase.get(x.into(), y.into()) == 1 {
                known.alive(x, y, generation)
            } else {
                known.dead(x, y, generation)
            };
        }
        universe.advance(1).unwrap();
    }
    let least = found(
        start([12, 12, 4], options().known(known).smallest(true)),
        50_000_000,
    );
    assert_eq!(least.cells().count(), 35);
}

#[test]
fn single_objects_give_the_published_counts_of_strict_still_lifes() {
    let strict = solve(
        [8, 8, 1],
        options().all(true).single(true).max_population(9),
    );
    let count = |cells| {
        populations(&strict)
            .iter()
            .filter(|&&it| it == cells)
            .count()
    };
    assert_eq!([4, 5, 6, 7, 8, 9].map(count), [2, 1, 5, 4, 9, 10]);
}

#[test]
fn the_smallest_comes_in_its_smallest_phase() {
    let request = options().displacement(0, -2).smallest(true);
    assert_eq!(populations(&solve([5, 7, 4], request)), [9]);
}

#[test]
fn a_history_rule_is_searched_as_its_plain_rule() {
    let history = options().rule("LifeHistory".parse().unwrap());
    assert_eq!(solve([3, 3, 2], history), solve([3, 3, 2], options()));
}

#[test]
fn a_picture_is_read_as_a_pattern_would_be_or_refused() {
    for (text, same) in [
        (" oo\no  o\n oo", ".oo\no..o\n.oo"),
        ("oo\n\noo", "oo\n?\noo"),
        ("\n  .o\n  o.", ".o\no."),
        ("? o\n? s", "?o\n?s"),
        ("# My rotor\n#\n!!!\no. # Top\r\r\n.o\r", "o.\n.o"),
        ("period 1\n?s", "?s"),
    ] {
        assert_eq!(
            text.parse(),
            Ok(same.parse::<KnownCells>().unwrap()),
            "{text}"
        );
    }
    for (text, line) in [
        ("...\n###\n...", 2),
        (".#.\n.#.", 1),
        ("xxx\nooo", 1),
        ("010\n.o.", 1),
        ("bob\nooo", 1),
        ("o?\n o", 2),
        (" o\n o\n o", 1),
        ("\nooo\n", 2),
        ("o.\n\n.o", 3),
        ("period 2\nso", 2),
    ] {
        let error = text.parse::<KnownCells>().unwrap_err();
        assert_eq!(error.location().unwrap().0, line, "{text}");
    }
}

#[test]
fn ships_move_the_way_that_was_asked() {
    for (size, (dx, dy), symmetry) in [
        ([4, 4, 4], (1, 1), "G\\"),
        ([4, 4, 4], (-1, 1), "G/"),
        ([4, 5, 4], (1, -1), "C1"),
        ([7, 5, 4], (-2, 0), "G-"),
        ([5, 7, 4], (0, 2), "G|"),
        ([16, 6, 3], (0, 1), "C1"),
    ] {
        let request = options()
            .displacement(dx, dy)
            .symmetry(symmetry.parse().unwrap());
        assert_moves(&solve(size, request)[0], size[2], (dx, dy));
    }
}

#[test]
fn each_object_is_listed_once() {
    // The blinker, the toad, the clock and the beacon.
    assert_eq!(solve([4, 4, 2], options().all(true)).len(), 4);
    let still_lifes = solve([5, 5, 1], options().all(true).max_population(7));
    assert_eq!(
        populations(&still_lifes),
        [4, 4, 5, 6, 6, 6, 6, 6, 7, 7, 7, 7]
    );
    assert_eq!(
        populations(&solve([6, 6, 4], options().all(true).displacement(1, 1))),
        [5]
    );
}

#[test]
fn known_cells_are_kept() {
    let known: KnownCells =
        "\u{feff}A blinker\r\n\r\n???\r\n\t?? . # Right\r\nGeneration 3:\r\n?\r\n??O\r\n"
            .parse()
            .unwrap();
    assert_eq!(known, KnownCells::new().dead(2, 1, 0).alive(2, 1, 3));
    assert_eq!(known.to_string().parse().as_ref(), Ok(&known));
    let found = solve([3, 3, 2], options().known(known));
    assert!(
        found[0]
            .cells()
            .map(|cell| (cell.x, cell.y))
            .eq([(1, 0), (1, 1), (1, 2)])
    );

    for (text, place) in [
        ("", (1, 1)),
        ("o.x.", (1, 3)),
        ("x = 3, y = 3\nbo$2bo$3o!\n", (1, 1)),
        ("o\ngeneration x", (2, 1)),
    ] {
        assert_eq!(
            text.parse::<KnownCells>().unwrap_err().location(),
            Some(place),
            "{text}"
        );
    }
}

#[test]
fn the_answer_depends_on_neither_threads_nor_slices() {
    let brian = options().rule("/2/3".parse().unwrap()).displacement(0, 1);
    for (size, request) in [
        ([5, 6, 2], options().all(true)),
        ([16, 6, 3], options().displacement(0, -1)),
        ([6, 5, 1], brian.all(true)),
        ([13, 13, 4], options().displacement(1, 1)),
        ([5, 5, 2], options().smallest(true).min_population(4)),
    ] {
        let mut sliced = start(size, request.clone().threads(3));
        while sliced.run(5000).unwrap() == PeriodicOutcome::Unknown {
            assert_eq!(sliced.share_done(), None);
        }
        assert_eq!(sliced.share_done(), Some(1.0));
        assert_eq!(Vec::from_iter(sliced.solutions()), solve(size, request));
        assert!(sliced.is_done() && sliced.solutions().len() > 0);
    }
}

#[test]
fn jobs_add_up_to_the_whole_search() {
    for (size, request) in [
        ([5, 5, 2], options().all(true)),
        ([5, 5, 2], options()),
        ([5, 6, 3], options()),
        ([13, 13, 4], options().displacement(1, 1)),
        ([5, 5, 2], options().smallest(true).min_population(4)),
    ] {
        let mut whole = start(size, request.clone());
        for job in [3, 1, 2] {
            assert_ne!(whole.run(0).unwrap(), PeriodicOutcome::None);
            let mut killed = start(size, request.clone().job(job, 3));
            killed.run(300).unwrap();
            let mut resumed = start(size, request.clone().job(job, 3));
            resumed.merge(&killed.checkpoint()).unwrap();
            assert_ne!(resumed.run(u64::MAX).unwrap(), PeriodicOutcome::None);
            whole.merge(&resumed.checkpoint()).unwrap();
        }
        assert!(whole.is_done());
        assert_eq!(Vec::from_iter(whole.solutions()), solve(size, request));
    }
}

/// A checkpoint names parts by number, so a change to either method's split breaks these.
#[test]
fn checkpoints_of_version_1_resume() {
    let brian = options().rule("/2/3".parse().unwrap()).displacement(0, 1);
    for (sample, size, request) in [
        (
            include_str!("../samples/search-rows.json"),
            [4, 4, 2],
            options().parts(4),
        ),
        (
            include_str!("../samples/search-cells.json"),
            [6, 5, 1],
            brian.parts(16),
        ),
        (
            include_str!("../samples/search-known.json"),
            [4, 4, 2],
            options().parts(8).known(KnownCells::new().dead(0, 0, 0)),
        ),
    ] {
        let mut search = start(size, request.clone().all(true));
        search.merge(sample).unwrap();
        assert!(0 < search.parts_done() && !search.is_done());
        search.run(u64::MAX).unwrap();
        let resumed = Vec::from_iter(search.solutions());
        assert_eq!(
            populations(&resumed),
            populations(&solve(size, request.all(true)))
        );
    }
}

#[test]
fn a_bad_checkpoint_changes_nothing() {
    let good = include_str!("../samples/search-rows.json");
    let mut search = start([4, 4, 2], options().parts(4).all(true));
    let before = search.checkpoint();
    for (text, message) in [
        (good[..40].to_owned(), "line 1, column 40"),
        (good.replace("\"version\":1", "\"version\":3"), "version 3"),
        (good.replace("\"version\":1", "\"version\":2"), "checksum"),
        (good.replace("4 x 4", "4 x 5"), "differs in its box"),
        (good.replace("9,11]", "9,11,9999]"), "a part"),
        (good.replace("9,11]", "9,1]"), "out of order"),
        (good.replacen(",1]", ",0]", 1), "no solution"),
    ] {
        let error = search.merge(&text).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
        assert_eq!(search.checkpoint(), before);
    }
}

#[test]
fn no_flipped_bit_in_a_checkpoint_goes_unnoticed() {
    let request = options().parts(4).all(true);
    let mut half = start([4, 4, 2], request.clone().job(2, 2));
    half.run(u64::MAX).unwrap();
    let good = half.checkpoint();
    let mut search = start([4, 4, 2], request);
    for (at, bit) in (0..good.trim_end().len()).flat_map(|at| (0..7).map(move |bit| (at, bit))) {
        let mut bytes = good.clone().into_bytes();
        bytes[at] ^= 1 << bit;
        let text = String::from_utf8(bytes).unwrap();
        assert!(search.merge(&text).is_err(), "{text}");
    }
    search.merge(&good.replace(",\"", ",\r\n  \"")).unwrap();
    assert_eq!(search.checkpoint(), good);
}

#[test]
fn a_request_that_needs_a_box_says_so() {
    let up = || options().displacement(0, -1);
    for request in [
        options(),
        options().displacement(1, 1),
        options().displacement(0, 4),
        up().rule("/2/3".parse().unwrap()),
        up().known(KnownCells::new().dead(0, 0, 0)),
        up().all(true),
        up().smallest(true),
    ] {
        let error = PeriodicSearch::any_length(6, 4, request).unwrap_err();
        assert!(error.to_string().contains("height"), "{error}");
    }
}

#[test]
fn impossible_requests_say_why() {
    let rule = |text: &str| options().rule(text.parse().unwrap());
    let mirrored = options().symmetry(BoxSymmetry::LeftRight);
    let corners = KnownCells::new().alive(0, 0, 0).dead(3, 0, 2);
    for (size, request, message) in [
        ([0, 4, 2], options(), "no cells"),
        ([4, 4, 0], options(), "period"),
        ([u32::MAX; 3], options(), "limit"),
        (
            [4, 4, 2],
            options().displacement(i32::MIN, i32::MIN),
            "light",
        ),
        ([4, 4, 3], rule("B2/S34H").displacement(2, -2), "light"),
        ([4, 4, 2], rule("B03/S23"), "B0"),
        ([4, 4, 2], rule("B3/S23:T9,9"), "bounded"),
        ([4, 4, 2], rule("QuadLife"), "coloured"),
        (
            [4, 5, 2],
            options().symmetry(BoxSymmetry::QuarterTurn),
            "not square",
        ),
        (
            [4, 4, 2],
            rule("B2/S34H").symmetry(BoxSymmetry::LeftRight),
            "rule lacks",
        ),
        ([4, 4, 2], mirrored.clone().displacement(1, 0), "direction"),
        (
            [4, 4, 3],
            options().symmetry(BoxSymmetry::GlideLeftRight),
            "period is odd",
        ),
        ([4, 4, 2], mirrored.known(corners), "known to be dead"),
        (
            [4, 4, 2],
            options().known(KnownCells::new().alive(4, 0, 0)),
            "leave the box",
        ),
        ([4, 4, 2], options().job(3, 2), "jobs"),
        ([5, 5, 2], options().gutter(true), "gutter"),
        (
            [4, 4, 4],
            options()
                .displacement(1, 1)
                .known(KnownCells::new().stable(0, 0)),
            "stable",
        ),
        ([999, 999, 1], options().memory_limit(1 << 24), "memory"),
    ] {
        let error: PeriodicError =
            PeriodicSearch::with_options(size[0], size[1], size[2], request).unwrap_err();
        assert!(error.to_string().contains(message), "{error}");
    }
}
