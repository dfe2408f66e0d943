//! `Engine::Auto` beside each fixed engine, on Golly's collection and on cases that are hard to
//! choose for: `cargo bench --bench life_engine_choice`.
//!
//! It prints the runs that come closest to the target, which is twice the best fixed engine's time
//! plus 30 ms. Words after `--` pick the runs whose names hold one of them. `--seconds=S` gives up
//! on a run after so long, 2 by default.

use std::path::Path;

use parlour::life::{Engine, Pattern, PatternFile, Universe, UniverseOptions};
use parlour_benches::{GOLLY_PATTERNS, shared, timed};

const GRACE: f64 = 0.03;
const DEPTHS: [u64; 3] = [1000, 100_000, 100_000_000];

struct Case {
    name: String,
    pattern: Pattern,
    depths: Vec<u64>,
}

fn read(path: &Path) -> Option<Pattern> {
    let file = PatternFile::read(&std::fs::read(path).ok()?);
    file.ok().map(PatternFile::into_pattern)
}

fn hard_cases() -> Vec<Case> {
    let builtin = |name: &str| Pattern::builtin(name).unwrap();
    let file = |path: &str| read(&shared(path)).unwrap();
    let soup = |side: u32| Pattern::soup(Default::default(), side, side, 0.5, 1).unwrap();
    let cases = [
        ("gosper-gun", builtin("gosper-gun"), "B3/S23", 5_000_000),
        ("glider", builtin("glider"), "B1357/S1357", 8000),
        ("glider", builtin("glider"), "B3/S23:T1001,1003", 200_000),
        ("soup-64", file("cases/soup-64.rle"), "345/2/4", 4000),
        ("row", file("cases/row.rle"), "B3/S23", 256),
        (
            "period59gun",
            file("life/large/period59gun.rle"),
            "B3/S23",
            65_536,
        ),
        ("soup-1024", soup(1024), "B3/S23", 20_000),
        ("soup-1024", soup(1024), "B3/S23:T1024,1024", 100_000),
        ("soup-256", soup(256), "B3/S2-i34q", 1_000_000),
        ("soup-256", soup(256), "B34/S34", 3000),
    ];
    let case = |(name, pattern, rule, generations): (&str, Pattern, &str, u64)| Case {
        name: format!("hard: {name} under {rule}"),
        pattern: pattern.with_rule(rule.parse().unwrap()),
        depths: vec![generations],
    };
    cases.map(case).into()
}

/// Adds the files under a folder that can be read without a rule file.
fn add_files(folder: &Path, is_chosen: &dyn Fn(&str) -> bool, cases: &mut Vec<Case>) {
    let entries = std::fs::read_dir(folder).expect("Debian's golly is installed");
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    for path in paths {
        let name = path
            .strip_prefix(GOLLY_PATTERNS)
            .unwrap()
            .display()
            .to_string();
        if path.is_dir() {
            add_files(&path, is_chosen, cases);
        } else if is_chosen(&name)
            && let Some(pattern) = read(&path)
        {
            let depths = DEPTHS.into();
            cases.push(Case {
                name,
                pattern,
                depths,
            });
        }
    }
}

/// The seconds to load a pattern and take it so far, with the population, unless that takes `limit`.
fn run(
    pattern: &Pattern,
    engine: Engine,
    depth: u64,
    calls: u64,
    limit: f64,
) -> Option<(f64, String)> {
    let (universe, mut seconds) =
        timed(|| Universe::with_options(pattern, UniverseOptions::new().engine(engine)));
    let mut universe = universe.ok()?;
    for call in 1..=calls {
        universe.set_target(pattern.generation() + &(depth * call / calls).into());
        while !universe.is_done() {
            let (progress, more) = timed(|| universe.run(Universe::FRAME_BUDGET));
            seconds += more;
            if progress.is_err() || seconds >= limit {
                return None;
            }
        }
    }
    Some((seconds, universe.population().to_string()))
}

fn main() {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let limit = (words.iter())
        .find_map(|word| word.strip_prefix("--seconds=")?.parse().ok())
        .unwrap_or(2.0);
    let filters: Vec<_> = words
        .iter()
        .filter(|word| !word.starts_with("--"))
        .collect();
    let is_chosen =
        |name: &str| filters.is_empty() || filters.iter().any(|word| name.contains(*word));
    let mut cases = hard_cases();
    cases.retain(|case| is_chosen(&case.name));
    add_files(Path::new(GOLLY_PATTERNS), &is_chosen, &mut cases);

    let mut lines = Vec::new();
    let mut finished = 0;
    let mut too_long = 0;
    for Case {
        name,
        pattern,
        depths,
    } in &cases
    {
        for calls in [1, 1000] {
            for &depth in depths {
                let auto = run(pattern, Engine::Auto, depth, calls, limit);
                let seconds = auto.as_ref().map_or(limit, |run| run.0);
                // A rival that takes much over half as long cannot show a miss.
                let mut to_beat = 0.7 * (seconds - GRACE);
                let mut best = None;
                for engine in [Engine::HashLife, Engine::Bitboard] {
                    if to_beat > 0.0
                        && let Some((time, population)) =
                            run(pattern, engine, depth, calls, to_beat)
                    {
                        let agrees = auto.as_ref().is_none_or(|run| run.1 == population);
                        assert!(agrees, "{name}: {engine} disagrees at {depth}");
                        (to_beat, best) = (time, Some(engine));
                    }
                }
                if let Some(engine) = best {
                    let over = if auto.is_some() { ' ' } else { '>' };
                    let line = format!(
                        "{over}{seconds:6.3} s, {engine:8} {to_beat:6.3} s  {name}, {depth} generations in {calls}"
                    );
                    lines.push((seconds / (2.0 * to_beat + GRACE), line));
                } else if auto.is_none() {
                    too_long += 1;
                    break;
                }
                finished += 1;
            }
        }
    }
    lines.sort_by(|a, b| b.0.total_cmp(&a.0));
    let misses = lines.iter().filter(|line| line.0 > 1.0).count();
    println!("of target  auto     best fixed engine");
    for (ratio, line) in lines.iter().take(misses + 10) {
        println!("{ratio:7.2} {line}");
    }
    println!("{misses} of {finished} runs miss the target; no engine finished {too_long} more");
}
