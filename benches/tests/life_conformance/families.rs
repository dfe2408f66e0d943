//! Rule tables and Larger than Life: other people's files, and seeded rules against bgolly.

use std::fmt::Write;

use parlour::life::{Engine, Format, Pattern, Rule};
use parlour_benches::{life_files, shared, table};

use crate::golly::{Scratch, run};
use crate::random_rules::{Random, soup};

#[test]
#[ignore = "needs the shared data"]
fn hobbyists_patterns_have_their_populations() {
    let rules = shared("life/families/rules");
    for row in table("life/families/expected.tsv") {
        let name = &row[0];
        let bytes = std::fs::read(shared(&format!("life/families/patterns/{name}"))).unwrap();
        let read = life_files::read(&bytes, &rules);
        let pattern = read.unwrap_or_else(|error| panic!("{name}: {error}"));
        assert_eq!(pattern.population().to_string(), row[2], "{name}");
        let after = run(&pattern, Engine::Auto, row[3].parse().unwrap());
        assert_eq!(after.population().to_string(), row[4], "{name}");
    }
}

#[test]
#[ignore = "needs the shared data"]
fn soups_of_the_later_families_have_gollys_populations() {
    let rows = table("life/families/soups.tsv");
    assert!(!rows.is_empty());
    for row in rows {
        let text = format!(
            "#CXRLE Pos=-4,-4\nx = 10, y = 10, rule = {}\n{}",
            row[1], row[2]
        );
        let soup: Pattern = text.parse().unwrap();
        for engine in [Engine::Auto, Engine::Reference] {
            let after = run(&soup, engine, row[3].parse().unwrap());
            assert_eq!(
                after.population().to_string(),
                row[4],
                "{engine} on\n{text}"
            );
        }
    }
}

#[test]
#[ignore = "needs golly and the shared data"]
fn a_wall_kills_a_glider_as_in_golly() {
    let scratch = Scratch::new();
    let path = shared("cases/history-boundary.rle");
    let pattern: Pattern = std::fs::read_to_string(&path).unwrap().parse().unwrap();
    let after = run(&pattern, Engine::Auto, 40);
    assert_eq!(after.population(), 31);
    assert!(
        scratch
            .golly("RuleLoader", &path, 40)
            .unwrap()
            .matches(&after)
    );
}

/// Each neighbourhood, its number of neighbours, and its symmetries besides `none` and `permute`.
#[rustfmt::skip]
const SHAPES: [(&str, usize, &[&str]); 4] = [
    ("vonNeumann", 4, &["rotate4", "rotate4reflect", "reflect_horizontal"]),
    ("Moore", 8, &["rotate4", "rotate8", "rotate4reflect", "rotate8reflect", "reflect_horizontal"]),
    ("hexagonal", 6, &["rotate2", "rotate3", "rotate6", "rotate6reflect"]),
    ("oneDimensional", 2, &["reflect"]),
];

/// A table whose lines overlap, with variables that are bound, shuffled and defined again.
fn random_table(random: &mut Random, (shape, neighbours): (&str, usize), symmetry: &str) -> String {
    let states = 3 + random.below(3);
    let mut text = format!(
        "@RULE Random\n@TABLE\nn_states:{states}\nneighborhood:{shape}\nsymmetries:{symmetry}\n"
    );
    writeln!(text, "{}0", "0,".repeat(neighbours + 1)).unwrap();
    // Golly lists every image of a line under `permute`, so those lines get few variables.
    let (lines, variables) = if symmetry == "permute" {
        (40, 3)
    } else {
        (12, neighbours + 1)
    };
    for _ in 0..lines {
        for name in 0..=neighbours {
            let first = random.below(states);
            let size = 2 + random.below(states - 1);
            let members: Vec<_> = (0..size)
                .map(|at| ((first + at) % states).to_string())
                .collect();
            writeln!(
                text,
                "var {}={{{}}}",
                char::from(b'a' + name as u8),
                members.join(",")
            )
            .unwrap();
        }
        let mut field = |slot: usize| match random.below(6) {
            _ if slot >= variables => (random.below(states) * random.below(2)).to_string(),
            0 => random.below(states).to_string(),
            1 => char::from(b'a' + random.below(2) as u8).to_string(),
            _ => char::from(b'a' + slot as u8).to_string(),
        };
        let inputs: Vec<String> = (0..=neighbours).map(&mut field).collect();
        writeln!(
            text,
            "{},{}",
            inputs.join(","),
            inputs[random.below(3) as usize]
        )
        .unwrap();
    }
    text
}

fn check(scratch: &Scratch, pattern: &Pattern, algorithm: &str, generations: u64) {
    // Golly's Larger than Life reads no macrocell.
    for format in [Format::Rle, Format::Macrocell]
        .into_iter()
        .take(if algorithm == "RuleLoader" { 2 } else { 1 })
    {
        let text = pattern.write(format).unwrap();
        let answer = scratch.golly(algorithm, &scratch.file("in.txt", &text), generations);
        let answer = answer.unwrap_or_else(|| panic!("Golly refuses\n{text}"));
        let hashlife = pattern.rule().grid().is_open() && algorithm == "RuleLoader";
        let engines = [Engine::Reference, Engine::Bitboard].into_iter();
        for engine in engines.chain(hashlife.then_some(Engine::HashLife)) {
            assert!(
                answer.matches(&run(pattern, engine, generations)),
                "{engine:?} on\n{text}"
            );
        }
    }
}

#[test]
#[ignore = "needs golly"]
fn random_tables_of_each_neighbourhood_and_symmetry_agree() {
    let scratch = Scratch::new();
    let mut random = Random(2);
    let mut grid = 0;
    for (shape, neighbours, own) in SHAPES {
        for symmetry in ["none", "permute"].iter().chain(own) {
            for open in [true, false, false] {
                let text = random_table(&mut random, (shape, neighbours), symmetry);
                scratch.file("Random.rule", &text);
                grid += usize::from(!open);
                let suffix = if open { "" } else { &random.grids()[grid % 14] };
                let grid = format!("Life{suffix}").parse::<Rule>().unwrap().grid();
                let rule = Rule::from_file("", &text).unwrap().with_grid(grid);
                let soup = soup(&rule, random.0);
                check(&scratch, &run(&soup, Engine::Auto, 0), "RuleLoader", 17);
            }
        }
    }
}

#[test]
#[ignore = "needs golly"]
fn golly_runs_the_files_of_a_function_and_of_history() {
    use parlour::life::Neighbourhood::*;
    let scratch = Scratch::new();
    let next = |cell: u8, ring: &[u8]| (cell + 2 * ring[0] + ring[1] * ring[ring.len() - 1]) % 4;
    let functions = [Moore, Hexagonal, VonNeumann, OneDimensional]
        .map(|shape| Rule::from_fn("Mix", 4, shape, next));
    let history = "B2-a/S12".parse::<Rule>().unwrap().with_history();
    for rule in functions.into_iter().chain([history]).map(Result::unwrap) {
        scratch.file(
            &format!("{rule}.rule").replace('/', "_"),
            rule.file_text().unwrap(),
        );
        check(
            &scratch,
            &Pattern::soup(rule, 20, 20, 0.3, 1).unwrap(),
            "RuleLoader",
            9,
        );
    }
    // Golly's own table, on all seven states.
    let history = Rule::default().with_history().unwrap();
    check(
        &scratch,
        &Pattern::soup(history, 60, 60, 0.6, 1).unwrap(),
        "RuleLoader",
        9,
    );
}

#[test]
#[ignore = "needs golly"]
fn random_larger_than_life_rules_agree() {
    let scratch = Scratch::new();
    let mut random = Random(3);
    for round in 0..90 {
        let range = 1 + random.below(9);
        let centre = random.below(2);
        let states = [0, 0, 3, 255][round % 4];
        let (letter, size) = match round % 3 {
            0 => ('M', 4 * range * (range + 1)),
            1 => ('N', 2 * range * (range + 1)),
            _ => ('C', 3 * range * (range + 1)),
        };
        let [survivals, births] = [(); 2].map(|()| {
            let first = 1 + random.below(size / 2);
            format!("{first}..{}", first + random.below(size / 2))
        });
        let width = 2 * range + random.below(70);
        let height = 2 * range + random.below(30);
        let grid = [
            String::new(),
            format!(":T{width},{height}"),
            format!(":P{width},{height}"),
        ];
        let rule = format!(
            "R{range},C{states},M{centre},S{survivals},B{births},N{letter}{}",
            grid[round / 3 % 3]
        );
        let soup = Pattern::soup(rule.parse().unwrap(), width, height, 0.4, random.0).unwrap();
        check(&scratch, &soup, "Larger than Life", 4);
    }
}
