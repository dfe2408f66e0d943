//! Grundy values side by side with `ogsolve`, one thread each, and the longest known periods.
//!
//! Arguments pick games by their codes. `$OGSOLVE` names the peer; without it, it is installed.

use std::path::{Path, PathBuf};
use std::process::Command;

use parlour::pearls::{Game, PeriodOptions, PeriodSearch};
use parlour_benches::{median, output, table, timed};

/// A game, its last heap, and the peer's fastest method for it.
const CASES: [(&str, usize, &str); 7] = [
    ("0.16", 509_621, "rcs"),
    ("0.56", 653_569, "rcs"),
    ("0.127", 93_166, "rc2s"),
    ("0.376", 200_000, "rc"),
    ("0.354", 20_126_195, "rc"),
    ("0.6", 200_000, "rcs"),
    ("0.04", 100_000, "naive"),
];

fn peer() -> PathBuf {
    if let Some(path) = std::env::var_os("OGSOLVE") {
        return path.into();
    }
    let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join("ogsolve");
    let path = root.join("bin/ogsolve");
    if !path.exists() {
        let install = ["install", "ogsolve", "--version", "0.0.7", "--root"];
        output(Command::new("cargo").args(install).arg(&root));
    }
    path
}

/// The peer's values, and its own time for computing them, which leaves out the printing.
fn run_peer(peer: &Path, code: &str, last: usize, method: &str) -> (Vec<u16>, f64) {
    let arguments = [code, "-n", &last.to_string(), "-m", method, "-p"];
    let text = output(Command::new(peer).args(arguments));
    let field = |name| {
        let mut lines = text.lines();
        lines
            .find_map(|line| line.trim().strip_prefix(name))
            .expect("a line of the peer's report")
    };
    let values = field("nimbers:")
        .split_whitespace()
        .map(|value| value.parse().expect("a value"));
    let time = field("calculation time: ");
    let (number, unit) = time.split_at(time.find(char::is_alphabetic).expect("a unit"));
    let scale = match unit {
        "s" => 1.0,
        "ms" => 1e-3,
        other => panic!("the peer's time is in {other}"),
    };
    (
        values.collect(),
        number.parse::<f64>().expect("a time") * scale,
    )
}

fn compare(peer: &Path, code: &str, last: usize, method: &str) {
    let game: Game = code.parse().expect("a game");
    let mut ours = Vec::new();
    let mut theirs = Vec::new();
    while ours.len() < 3 && theirs.iter().sum::<f64>() < 2.0 {
        let values = game
            .grundy_values()
            .take(last + 1)
            .map(|value| value as u16);
        let (values, seconds) = timed(|| Vec::from_iter(values));
        ours.push(seconds);
        let (expected, seconds) = run_peer(peer, code, last, method);
        theirs.push(seconds);
        assert!(values == expected, "the values of {code} differ");
    }
    let ours = median(&ours);
    let theirs = median(&theirs);
    let ratio = theirs / ours;
    println!(
        "{code:6} to {last:8}: {ours:6.3} s, ogsolve -m {method:5} {theirs:6.3} s, ratio {ratio:.1}"
    );
}

fn main() {
    let picked = Vec::from_iter(
        std::env::args()
            .skip(1)
            .filter(|word| !word.starts_with('-')),
    );
    let is_picked = |code: &str| picked.is_empty() || picked.iter().any(|word| word == code);
    let peer = peer();
    for (code, last, method) in CASES.into_iter().filter(|case| is_picked(case.0)) {
        compare(&peer, code, last, method);
    }
    for row in table("pearls/periods.tsv") {
        let [preperiod, period] = [1, 2].map(|column| row[column].parse().expect("a number"));
        if preperiod > 1_000_000 && is_picked(&row[0]) {
            let mut search =
                PeriodSearch::new(&row[0].parse().expect("a game"), PeriodOptions::new());
            let (found, seconds) =
                timed(|| search.run(u64::MAX).expect("no limit").expect("a period"));
            assert_eq!((found.preperiod(), found.period()), (preperiod, period));
            println!(
                "{:6} has period {period} from heap {preperiod}: proved in {seconds:.2} s",
                row[0]
            );
        }
    }
}
