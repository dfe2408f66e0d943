//! What a release stored opens whole. Each folder holds files that its release wrote: never edit one.

use std::path::Path;

use parlour::{dobado, life, pearls};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

fn bytes(name: &str) -> Vec<u8> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored/0.1.0");
    std::fs::read(folder.join(name)).unwrap()
}

fn text(name: &str) -> String {
    String::from_utf8(bytes(name)).unwrap()
}

fn pattern(name: &str) -> life::Pattern {
    life::PatternFile::read(&bytes(name))
        .unwrap()
        .into_pattern()
}

fn after(start: life::Pattern, generations: u64) -> life::Pattern {
    let mut universe = life::Universe::new(&start).unwrap();
    universe.advance(generations).unwrap();
    universe.to_pattern()
}

#[track_caller]
fn assert_same(read: &life::Pattern, expected: &life::Pattern) {
    assert_eq!(
        Vec::from_iter(read.cells()),
        Vec::from_iter(expected.cells())
    );
    assert_eq!(read.rule(), expected.rule());
    assert_eq!(read.generation(), expected.generation());
}

#[test]
fn patterns_keep_their_cells_place_rule_generation_and_name() {
    let gun = after(life::Pattern::builtin("gosper-gun").unwrap(), 45);
    for name in ["gun.rle", "gun.rle.gz", "gun.mc", "gun.lif", "gun.cells"] {
        assert_same(&pattern(name), &gun);
        assert_eq!(pattern(name).name(), Some("Gosper glider gun"), "{name}");
    }
    let marked = after(
        "x = 3, y = 3, rule = LifeHistory\n.A$2.A$3A!"
            .parse()
            .unwrap(),
        8,
    );
    assert_eq!(marked.cells().filter(|cell| cell.state == 2).count(), 10);
    assert_same(&pattern("history.rle"), &marked);
    assert_same(&pattern("history.mc"), &marked);

    let brain = pattern("brain.rle");
    assert_eq!(brain.rule().to_string(), "/2/3:T20,12");
    assert_eq!(
        brain.cells().map(|cell| u32::from(cell.state)).sum::<u32>(),
        15
    );
    assert_same(&pattern("brain.mc"), &brain);
}

#[test]
fn a_pattern_still_runs_under_the_rule_that_it_carries() {
    let later = after(pattern("carried.rle"), 1);
    let cells = Vec::from_iter(later.cells().map(|cell| (cell.x, cell.state)));
    assert_eq!(cells, [(0, 2), (1, 1), (2, 1)]);
    assert!(later.to_string().contains("1 255 0 0"));
}

#[test]
fn census_files_hold_what_the_same_census_finds_now() {
    let census = |soups, options| {
        let mut census = life::Census::with_options("kept", soups, options).unwrap();
        census.run(u64::MAX).unwrap();
        census.into_shard()
    };
    let version_2 = life::Shard::from_json(&bytes("census.json")).unwrap();
    assert_eq!(
        version_2,
        census(0..20, life::CensusOptions::new().growth(true))
    );
    let version_1: life::Shard = serde_json::from_str(&text("shard.json")).unwrap();
    assert_eq!(version_1, census(0..2, life::CensusOptions::new()));
}

#[test]
fn the_checkpoints_of_two_jobs_complete_their_search_with_no_more_work() {
    for (name, width, height, period, dy, count) in
        [("cells", 4, 4, 2, 0, 4), ("rows", 5, 7, 4, -2, 1)]
    {
        let options = life::PeriodicOptions::new()
            .displacement(0, dy)
            .all(true)
            .parts(8);
        let mut search =
            life::PeriodicSearch::with_options(width, height, period, options).unwrap();
        search.merge(&text(&format!("{name}-1.json"))).unwrap();
        assert!(!search.is_done(), "{name}");
        search.merge(&text(&format!("{name}-2.json"))).unwrap();
        assert!(search.is_done(), "{name}");
        assert_eq!(search.solutions().count(), count, "{name}");
    }
}

#[test]
fn period_files_keep_their_values() {
    for (name, heaps) in [("officers", 601), ("kayles", 200)] {
        let saved = text(&format!("{name}.period"));
        let search = pearls::PeriodSearch::resume(&saved, pearls::PeriodOptions::new()).unwrap();
        assert!(search.heaps() >= heaps as u64, "{name}");
        for (heap, value) in (0..).zip(search.game().grundy_values().take(heaps)) {
            assert_eq!(
                search.values().nth(heap as usize),
                Some(value),
                "heap {heap} of {name}"
            );
        }
    }
}

#[test]
fn quotient_files_keep_their_monoids() {
    for (name, order) in [("dawson.quotient", 12), ("kayles.quotient", 40)] {
        let quotient: pearls::Quotient = text(name).parse().unwrap();
        assert_eq!(quotient.order(), order);
        assert_eq!(quotient.to_string(), text(name));
    }
}

#[test]
fn levels_are_written_back_as_they_were() {
    for name in [
        "maze.json",
        "maze.txt",
        "maze.num",
        "maze.maz",
        "lesson.json",
    ] {
        let file = dobado::LevelFile::read(&bytes(name)).unwrap();
        let (written, _) = file.level().write(file.format()).unwrap();
        assert_eq!(written, bytes(name), "{name}");
    }
}

#[test]
fn a_saved_simulation_ends_as_it_would_have() {
    let mut simulation: dobado::Simulation =
        serde_json::from_str(&text("simulation.json")).unwrap();
    assert_eq!(simulation.steps(), 40);
    assert!(matches!(
        simulation.run(10_000),
        dobado::Outcome::Arrived { steps: 775, .. }
    ));
}

#[test]
fn a_found_program_still_arrives() {
    let level = dobado::Builtin::named("detour").unwrap().level();
    let program = text("detour.script").parse().unwrap();
    let outcome = dobado::Simulation::new(&level, &program).run(10_000);
    assert!(matches!(outcome, dobado::Outcome::Arrived { .. }));
}

/// A stored text as it is written now. History's marks need no line of their own, as they are always
/// kept, and a split that takes nothing reads as a split.
fn respelt(text: &str) -> String {
    let text = text.trim_end_matches("#@MARKS").trim_end();
    text.replace("take 0 from row 1, splitting off 2", "split 2 off row 1")
}

/// Whether `now` has all that `stored` has. Objects may have gained fields.
fn holds(now: &Value, stored: &Value) -> bool {
    match stored {
        Value::Object(fields) => fields.iter().all(|(name, value)| holds(&now[name], value)),
        Value::String(text) => now.as_str().map(str::trim_end) == Some(&respelt(text)),
        _ => now == stored,
    }
}

fn reopened<T: Serialize + DeserializeOwned>(json: &str) -> Value {
    serde_json::to_value(serde_json::from_str::<T>(json).expect(json)).unwrap()
}

#[test]
fn serde_forms_lose_nothing() {
    macro_rules! reopen {
        ($name:expr, $json:expr, $($type:ty),*) => {
            match $name {
                $(stringify!($type) => reopened::<$type>($json),)*
                other => panic!("{other} is not in the list of types"),
            }
        };
    }
    for line in text("serde.tsv").lines() {
        let (name, json) = line.split_once('\t').unwrap();
        let now = reopen!(
            name,
            json,
            dobado::Diagnostic,
            dobado::Equivalence,
            dobado::Level,
            dobado::Outcome,
            dobado::Point,
            dobado::Program,
            dobado::Step,
            dobado::Token,
            life::Bounds,
            life::Count,
            life::DuelMove,
            life::DuelOutcome,
            life::Fate,
            life::ParentOutcome,
            life::Pattern,
            life::Rule,
            pearls::Convention,
            pearls::Game,
            pearls::Match,
            pearls::Move,
            pearls::Outcome,
            pearls::Period,
            pearls::Player,
            pearls::Position,
            pearls::Quotient,
            pearls::Strength
        );
        assert!(holds(&now, &json.parse().unwrap()), "{line} became {now}");
    }
}
