//! Other people's pattern files.

use std::path::{Path, PathBuf};

use parlour::life::{Engine, Pattern, PatternFile, ReadError, Universe};
use parlour_benches::{bgolly, life_files, shared, table};

use crate::golly::{Scratch, run};

fn read(path: &Path) -> Result<Pattern, ReadError> {
    PatternFile::read(&std::fs::read(path).unwrap()).map(PatternFile::into_pattern)
}

fn check_table(folder: &str, engine: Engine) {
    for row in table(&format!("life/{folder}/expected.tsv")) {
        let name = &row[0];
        let pattern = read(&shared(&format!("life/{folder}/{name}")))
            .unwrap_or_else(|error| panic!("{name}: {error}"));
        assert_eq!(pattern.population().to_string(), row[1], "{name}");
        let after = run(&pattern, engine, row[2].parse().unwrap());
        assert_eq!(
            after.population().to_string(),
            row[3],
            "{name} on {engine:?}"
        );
    }
}

#[test]
#[ignore = "needs the shared data"]
fn the_cases_that_others_got_wrong_hold() {
    check_table("cases", Engine::Auto);
    let bounds = read(&shared("life/cases/negative.lif"))
        .unwrap()
        .bounds()
        .unwrap();
    assert_eq!(
        (bounds.x().to_i64(), bounds.y().to_i64()),
        (Some(-101), Some(-51))
    );
}

#[test]
#[ignore = "needs the shared data"]
fn the_wikis_files_have_their_populations() {
    check_table("wiki", Engine::Auto);
    check_table("wiki", Engine::Bitboard);
}

fn files(folder: &Path) -> Vec<PathBuf> {
    let entries = folder
        .read_dir()
        .unwrap_or_else(|error| panic!("{}: {error}", folder.display()));
    let paths = entries.map(|entry| entry.unwrap().path());
    let patterns = paths.filter(|path| {
        path.extension()
            .is_none_or(|end| end != "zip" && end != "lua")
    });
    patterns
        .flat_map(|path| {
            if path.is_dir() {
                files(&path)
            } else {
                vec![path]
            }
        })
        .collect()
}

#[test]
#[ignore = "needs golly and the shared data"]
fn all_of_gollys_collection_agrees() {
    const GENERATIONS: u64 = 32;
    let scratch = Scratch::new();
    let paths = files(&bgolly::home().join("Patterns"));
    assert_eq!(paths.len(), 341, "the patterns of Golly 3.3");
    // Golly runs these rules with code of its own, and we with other people's tables.
    for name in ["JvN29.table", "Nobili32.table", "Hutton32.table"] {
        scratch.file(
            name,
            std::fs::read(shared("life/families/rules").join(name)).unwrap(),
        );
    }
    for path in paths {
        let name = path.display();
        let bytes = std::fs::read(&path).unwrap();
        let pattern = life_files::read(&bytes, &shared("life/families/rules"));
        let pattern = pattern.unwrap_or_else(|error| panic!("{name}: {error}"));
        let end = pattern.generation().to_u64().unwrap() + GENERATIONS;
        let algorithms = [
            "HashLife",
            "QuickLife",
            "Generations",
            "JvN",
            "RuleLoader",
            "Larger than Life",
        ];
        let answer = algorithms
            .iter()
            .find_map(|algorithm| scratch.golly_from(algorithm, &path, end - GENERATIONS, end));
        let answer = answer.unwrap_or_else(|| panic!("Golly refuses {name}"));
        // Golly keeps counts of Larger than Life that cannot occur.
        let expected = if answer.rule.contains("..") {
            answer
                .rule
                .parse::<parlour::life::Rule>()
                .unwrap()
                .to_string()
        } else {
            answer.rule.clone()
        };
        assert_eq!(pattern.rule().to_string(), expected, "{name}");
        assert!(
            answer.matches(&run(&pattern, Engine::Auto, GENERATIONS)),
            "{name}"
        );
    }
}

#[test]
#[ignore = "slow"]
fn the_gosper_gun_reaches_two_to_the_fortieth() {
    let mut universe = Universe::new(&Pattern::builtin("gosper-gun").unwrap()).unwrap();
    universe.advance(1 << 40).unwrap();
    assert_eq!(universe.population(), 183_251_938_004);
}
