//! Rule tables and Larger than Life beside bgolly, on one thread: `cargo bench --bench life_rules`.
//!
//! Both sides read the pattern and its rule, and run it. Words after `--` pick the rows whose names
//! hold one of them. The table for `JvN29` comes from the shared data. The rows `golly5` need
//! the bgolly of Golly 5 first on the path, and so run only if a word picks them.

use std::path::{Path, PathBuf};

use parlour::life::{Format, Pattern, Universe, UniverseOptions};
use parlour_benches::{bgolly, life_files, median, output, shared, timed};

const ROUNDS: usize = 3;

/// A pattern of Golly's, and the logarithm of its generations.
const TABLES: [(&str, &str, u32); 5] = [
    ("table-primes", "WireWorld/primes.mc", 22),
    ("table-langton", "Loops/Langtons-Loops.rle", 32),
    ("table-evoloop", "Loops/Evoloop.rle", 14),
    ("table-codd", "Self-Rep/Codd/Goucher-replicator.mc.gz", 24),
    (
        "table-jvn",
        "Self-Rep/JvN/small-JvN-self-replicator.rle",
        15,
    ),
];

/// A rule for a soup of density one half on a torus of side 1024, and its generations.
const RANGES: [(&str, &str, u64); 5] = [
    ("range-bosco", "R5,C0,M1,S34..58,B34..45,NM", 500),
    ("range-circular", "R5,C0,M1,S28..47,B28..37,NC", 30),
    ("range-von-neumann", "R5,C0,M1,S17..30,B17..23,NN", 40),
    (
        "range-square-50",
        "R50,C0,M1,S2800..5100,B2800..3800,NM",
        200,
    ),
    ("range-circular-20", "R20,C0,M1,S370..660,B370..490,NC", 10),
];

/// The same for the neighbourhoods that Golly 3.3 lacks.
const LATER_RANGES: [(&str, &str, u64); 7] = [
    (
        "golly5-weighted",
        "R1,C2,S2-3,6-7,10-11,15,20,B2,11,NW515101515",
        20,
    ),
    (
        "golly5-weighted-2",
        "R2,C2,S16-30,B20-27,NW1232123432340431234321291",
        10,
    ),
    (
        "golly5-state-weights",
        "R1,C4,S6-11,B4,NW111101111,0201",
        20,
    ),
    ("golly5-custom", "R2,C2,S4,6-9,B6-8,N@03ddef", 20),
    ("golly5-gaussian", "R3,C2,S80-140,B90-120,NG", 10),
    ("golly5-triangular", "R1,C2,S3-4,B4-6,NL", 20),
    ("golly5-triangular-10", "R10,C2,S230-330,B250-320,NL", 10),
];

/// Prints a row, and returns how many times as fast as bgolly we are.
fn race(name: &str, algorithm: &str, file: &Path, generations: u64) -> f64 {
    let rules = shared("life/families/rules").join("");
    let round = |_| {
        let (ours, our_seconds) = timed(|| {
            let pattern = life_files::read(&std::fs::read(file).unwrap(), &rules).unwrap();
            let options = UniverseOptions::new().threads(1).memory_limit(4000 << 20);
            let mut universe = Universe::with_options(&pattern, options).unwrap();
            universe.advance(generations).unwrap();
            universe.population().to_string()
        });
        let options = ["-s".as_ref(), rules.as_ref()];
        let (printed, seconds) =
            timed(|| output(&mut bgolly::command(algorithm, file, generations, &options)));
        assert_eq!(bgolly::population(&printed), Some(ours), "{name}");
        [our_seconds, seconds, seconds / our_seconds]
    };
    let rounds: Vec<[f64; 3]> = (0..ROUNDS).map(round).collect();
    let [ours, theirs, ratio] =
        [0, 1, 2].map(|at| median(&rounds.iter().map(|round| round[at]).collect::<Vec<_>>()));
    println!("{name:20} parlour {ours:7.3} s  bgolly {theirs:7.3} s {ratio:7.2} x");
    ratio
}

fn main() {
    let words: Vec<String> = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with("--"))
        .collect();
    let is_chosen = |name: &str| words.is_empty() || words.iter().any(|word| name.contains(word));
    let mut logarithms = Vec::new();
    for (name, path, exponent) in TABLES.into_iter().filter(|row| is_chosen(row.0)) {
        let file = bgolly::home().join("Patterns").join(path);
        logarithms.push(race(name, "RuleLoader", &file, 1 << exponent).ln());
    }
    if logarithms.len() == TABLES.len() {
        let mean = (logarithms.iter().sum::<f64>() / TABLES.len() as f64).exp();
        println!("tables: {mean:.2} times as fast as RuleLoader, as a geometric mean");
    }
    let later = LATER_RANGES
        .into_iter()
        .filter(|_| words.iter().any(|word| word.contains("golly5")));
    let ranges = RANGES.into_iter().chain(later);
    for (name, rule, generations) in ranges.filter(|row| is_chosen(row.0)) {
        let rule = format!("{rule}:T1024,1024").parse().unwrap();
        let soup = Pattern::soup(rule, 1024, 1024, 0.5, 1).unwrap();
        let file = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("range.rle");
        std::fs::write(&file, soup.write(Format::Rle).unwrap()).unwrap();
        race(name, "Larger than Life", &file, generations);
    }
}
