//! `parlour life run` beside bgolly, lifelib and gol_engines: `cargo bench --bench life_engines`.
//!
//! Words after `--` pick the rows whose names hold one of them. With `--golly` only bgolly is
//! needed, and with `--at-least=N` the run fails unless we are N times as fast as it.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

use parlour::life::{Format, Pattern, PatternFile, Universe, UniverseOptions};
use parlour_benches::{GOLLY_PATTERNS, bgolly, median, output, timed};

#[derive(Clone, Copy, PartialEq)]
enum Source {
    /// A rule, and the side of a soup of density one half.
    Soup(&'static str, u32),
    Golly(&'static str),
}

#[rustfmt::skip]
const WORKLOADS: &[(&str, Source, u64)] = &[
    ("torus-1024", Source::Soup("B3/S23:T1024,1024", 1024), 2000),
    ("torus-4096", Source::Soup("B3/S23:T4096,4096", 4096), 200),
    ("plane-1024", Source::Soup("B3/S23", 1024), 5000),
    ("plane-highlife", Source::Soup("B36/S23", 1024), 5000),
    ("plane-day-and-night", Source::Soup("B3678/S34678", 1024), 5000),
    ("plane-tlife", Source::Soup("B3/S2-i34q", 1024), 3000),
    ("plane-b3-ns23-a4i", Source::Soup("B3-n/S23-a4i", 1024), 3000),
    ("plane-b2n3s23-q", Source::Soup("B2n3/S23-q", 1024), 3000),
    ("plane-exploding", Source::Soup("B3-cnqy/S23-k4r", 1024), 3000),
    ("plane-hexagonal", Source::Soup("B2/S34H", 1024), 3000),
    ("load-4096", Source::Soup("B3/S23", 4096), 0),
    ("deep-lidka", Source::Golly("Life/Methuselahs/lidka-predecessor.rle"), 1 << 30),
    ("deep-turing", Source::Golly("Life/Signal-Circuitry/Turing-Machine-3-state.rle"), 1 << 30),
    ("deep-galaxy", Source::Golly("HashLife/metapixel-galaxy.mc.gz"), 1 << 30),
    ("deep-oddity", Source::Golly("HashLife/hashlife-oddity2.mc"), 1 << 25),
    ("deep-novelty", Source::Golly("HashLife/unlimited-novelty.mc"), 1 << 17),
    ("deep-dots", Source::Golly("HashLife/gotts-dots.mc"), 1 << 40),
];

/// One run of one program.
struct Sample {
    population: String,
    seconds: f64,
    megabytes: f64,
}

/// Runs a program under GNU time. `read` finds the population and, if it is given, the seconds.
fn sample(
    words: impl IntoIterator<Item = impl AsRef<OsStr>>,
    read: impl Fn(&str) -> (String, Option<f64>),
) -> Sample {
    let report = scratch().join("peak");
    let mut command = Command::new("time");
    let (text, whole) = timed(|| output(command.args(["-f", "%M", "-o"]).arg(&report).args(words)));
    let kilobytes: f64 = std::fs::read_to_string(report)
        .unwrap()
        .trim()
        .parse()
        .unwrap();
    let (population, stepping) = read(&text);
    Sample {
        population,
        seconds: stepping.unwrap_or(whole),
        megabytes: kilobytes / 1024.0,
    }
}

fn population_and_seconds(text: &str) -> (String, Option<f64>) {
    let (population, seconds) = text.lines().last().unwrap().split_once(' ').unwrap();
    (population.to_owned(), seconds.parse().ok())
}

fn scratch() -> &'static Path {
    Path::new(env!("CARGO_TARGET_TMPDIR"))
}

fn text(path: PathBuf) -> String {
    path.into_os_string().into_string().unwrap()
}

fn here(path: &str) -> String {
    format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))
}

fn parlour() -> String {
    std::env::var("PARLOUR").unwrap_or_else(|_| {
        output(Command::new("cargo").args(["build", "--release", "-p", "parlour-cli"]));
        text(scratch().join("../release/parlour"))
    })
}

/// A Python that has lifelib: `$LIFELIB_PYTHON`, or one in a virtual environment of our own.
fn python() -> String {
    std::env::var("LIFELIB_PYTHON").unwrap_or_else(|_| {
        let home = scratch().join("lifelib");
        output(Command::new("python3").args(["-m", "venv"]).arg(&home));
        output(Command::new(home.join("bin/pip")).args(["install", "python-lifelib", "numpy"]));
        text(home.join("bin/python"))
    })
}

/// Built for this very processor, as it has no choice of instructions at run time.
fn gol_engines() -> String {
    let home = scratch().join("gol_engines");
    let manifest = here("peers/gol_engines/Cargo.toml");
    let mut cargo = Command::new("cargo");
    cargo
        .args([
            "build",
            "--release",
            "--manifest-path",
            &manifest,
            "--target-dir",
        ])
        .arg(&home);
    output(cargo.env("RUSTFLAGS", "-C target-cpu=native"));
    text(home.join("release/time-gol-engines"))
}

fn save(name: &str, pattern: &Pattern, format: Format) -> String {
    let path = scratch().join(name);
    std::fs::write(&path, pattern.write(format).unwrap()).unwrap();
    text(path)
}

/// Our stepping alone, in this process.
fn stepping(pattern: &Pattern, generations: u64, threads: usize) -> Sample {
    let mut universe =
        Universe::with_options(pattern, UniverseOptions::new().threads(threads)).unwrap();
    let ((), seconds) = timed(|| universe.advance(generations).unwrap());
    Sample {
        population: universe.population().to_string(),
        seconds,
        megabytes: f64::NAN,
    }
}

type Runner<'a> = (&'static str, Box<dyn Fn() -> Sample + 'a>);

/// Takes turns among the runners, prints a line for each, and returns their times over the first's.
fn race(name: &str, rounds: usize, runners: &[Runner]) -> Vec<(&'static str, f64)> {
    let rounds: Vec<Vec<Sample>> = (0..rounds)
        .map(|_| runners.iter().map(|(_, run)| run()).collect())
        .collect();
    let line = |(index, &(runner, _)): (usize, &Runner)| {
        let over = |figure: &dyn Fn(&[Sample]) -> f64| {
            median(&rounds.iter().map(|round| figure(round)).collect::<Vec<_>>())
        };
        for round in &rounds {
            assert_eq!(
                round[index].population, round[0].population,
                "{name}: {runner} disagrees"
            );
        }
        let ratio = over(&|round| round[index].seconds / round[0].seconds);
        let seconds = over(&|round| round[index].seconds);
        let megabytes = rounds[0][index].megabytes;
        let memory = if megabytes.is_nan() {
            String::new()
        } else {
            format!("{megabytes:7.0} MB")
        };
        println!("{name:20} {runner:24} {seconds:8.4} s {ratio:8.2} x {memory}");
        (runner, ratio)
    };
    runners.iter().enumerate().map(line).collect()
}

fn main() {
    let (flags, filters): (Vec<String>, Vec<String>) = std::env::args()
        .skip(1)
        .partition(|word| word.starts_with("--"));
    let number = |flag: &str| {
        flags
            .iter()
            .find_map(|word| word.strip_prefix(flag)?.parse::<usize>().ok())
    };
    let rounds = number("--rounds=").unwrap_or(3);
    let all_peers = !flags.iter().any(|flag| flag == "--golly");
    let parlour = parlour();
    let peers = all_peers.then(|| (python(), gol_engines()));
    let chosen = WORKLOADS
        .iter()
        .filter(|(name, ..)| filters.is_empty() || filters.iter().any(|word| name.contains(word)));
    let mut deep_ratios = Vec::new();
    for &(name, source, generations) in chosen {
        let (file, pattern, algorithm) = match source {
            Source::Soup(rule, side) => {
                let soup = Pattern::soup(rule.parse().unwrap(), side, side, 0.5, 1).unwrap();
                (save("soup.rle", &soup, Format::Rle), soup, "QuickLife")
            }
            Source::Golly(path) => {
                let file = format!("{GOLLY_PATTERNS}/{path}");
                let bytes = std::fs::read(&file).expect("Debian's golly is installed");
                (
                    file,
                    PatternFile::read(&bytes).unwrap().into_pattern(),
                    "HashLife",
                )
            }
        };
        let count = generations.to_string();
        let ours = || {
            let words = [
                &parlour,
                "life",
                "run",
                &file,
                "--generations",
                &count,
                "--threads",
                "1",
                "--json",
            ];
            let field = |json: &str| {
                Some(
                    json.split_once("\"population\"")?
                        .1
                        .split('"')
                        .nth(1)?
                        .to_owned(),
                )
            };
            sample(words, |json| (field(json).unwrap(), None))
        };
        let golly = || {
            let command = bgolly::command(algorithm, &file, generations, &[]);
            let words = [command.get_program()]
                .into_iter()
                .chain(command.get_args());
            sample(words, |lines| (bgolly::population(lines).unwrap(), None))
        };
        let mut runners: Vec<Runner> = vec![
            ("parlour, whole process", Box::new(ours)),
            ("bgolly, whole process", Box::new(golly)),
        ];
        if let Some((python, gol_engines)) = &peers {
            let count = count.as_str();
            if !pattern.rule().grid().is_open() {
                // It reads no grid and no position.
                let rle = std::fs::read_to_string(&file).unwrap();
                let lines = rle
                    .lines()
                    .filter(|line| !line.starts_with('#'))
                    .map(|line| line.split(':').next().unwrap());
                let bare = text(scratch().join("bare.rle"));
                std::fs::write(&bare, lines.collect::<Vec<_>>().join("\n")).unwrap();
                runners.push((
                    "parlour, stepping",
                    Box::new(|| stepping(&pattern, generations, 1)),
                ));
                runners.push((
                    "gol_engines, stepping",
                    Box::new(move || sample([gol_engines, &bare, count], population_and_seconds)),
                ));
            } else if generations > 0 && pattern.rule().to_string() == "B3/S23" {
                let script = here("peers/time_lifelib.py");
                // It reads no gzip.
                let plain = if file.ends_with(".gz") {
                    save("plain.mc", &pattern, Format::Macrocell)
                } else {
                    file.clone()
                };
                runners.push((
                    "lifelib, stepping",
                    Box::new(move || {
                        sample([python, &script, &plain, count], population_and_seconds)
                    }),
                ));
            }
        }
        let ratios = race(name, rounds, &runners);
        let least = number("--at-least=").unwrap_or(0);
        assert!(
            ratios[1].1 >= least as f64,
            "{name}: less than {least} times as fast as bgolly"
        );
        deep_ratios.extend(
            ratios
                .iter()
                .filter(|(runner, _)| algorithm == "HashLife" && runner.starts_with("lifelib"))
                .map(|(_, ratio)| ratio.ln()),
        );
    }
    if !deep_ratios.is_empty() {
        let mean = (deep_ratios.iter().sum::<f64>() / deep_ratios.len() as f64).exp();
        println!("deep runs: {mean:.2} times as fast as lifelib, as a geometric mean");
    }
    if filters.is_empty() || filters.iter().any(|word| word == "threads") {
        for (name, rule) in [
            ("threads-torus-4096", "B3/S23:T4096,4096"),
            ("threads-plane-4096", "B3/S23"),
        ] {
            let soup = &Pattern::soup(rule.parse().unwrap(), 4096, 4096, 0.5, 1).unwrap();
            let on = |threads: usize| Box::new(move || stepping(soup, 1000, threads));
            race(
                name,
                3 * rounds,
                &[
                    ("two threads, stepping", on(2)),
                    ("one thread, stepping", on(1)),
                ],
            );
        }
    }
}
