//! Searches for ships of any length side by side with qfind, one thread each.
//!
//! `$QFIND` is the path of the peer; without it nothing is run. Arguments pick searches by a part of
//! their text.

use std::ffi::OsStr;
use std::process::Command;

use parlour::life::{BoxSymmetry, PeriodicOptions, PeriodicOutcome, PeriodicSearch};
use parlour_benches::{output, timed};

/// The rows that a ship moves in its period, and qfind's symmetry, logical width and rule.
type Search = (i32, u32, &'static str, u32, &'static str);

const SEARCHES: [Search; 14] = [
    (1, 5, "even", 8, "B3/S23"),
    (1, 4, "even", 9, "B3/S23"),
    (2, 5, "even", 8, "B3/S23"),
    (1, 7, "odd", 6, "B3/S23"),
    (2, 7, "even", 7, "B3/S23"),
    (1, 10, "even", 5, "B3/S23"),
    (1, 6, "gutter", 7, "B3/S23"),
    (1, 4, "asymmetric", 9, "B3/S23"),
    (3, 7, "asymmetric", 9, "B3/S23"),
    (3, 6, "odd", 7, "B3/S23"),
    (1, 6, "odd", 6, "B36/S23"),
    (2, 7, "odd", 6, "B3678/S34678"),
    (1, 5, "asymmetric", 7, "B2-a/S12"),
    (3, 7, "asymmetric", 11, "B3/S2"),
];

fn ours((rows, period, symmetry, columns, rule): Search) -> bool {
    let mirror = BoxSymmetry::LeftRight;
    let (width, box_symmetry) = match symmetry {
        "even" => (2 * columns, mirror),
        "odd" => (2 * columns - 1, mirror),
        "gutter" => (2 * columns + 1, mirror),
        _ => (columns, BoxSymmetry::None),
    };
    let options = PeriodicOptions::new()
        .rule(rule.parse().expect("a rule"))
        .displacement(0, -rows)
        .symmetry(box_symmetry)
        .gutter(symmetry == "gutter");
    let search = PeriodicSearch::any_length(width, period, options);
    let outcome = search.and_then(|mut search| search.run(u64::MAX));
    outcome.expect("the search runs") != PeriodicOutcome::None
}

fn theirs(program: &OsStr, arguments: &str) -> bool {
    let one_ship = "-t 1 -f 1 --disable-subperiod --dump-mode disabled";
    let mut command = Command::new(program);
    let said = output(command.args(arguments.split(' ')).args(one_ship.split(' ')));
    let found = said.contains("1 spaceship found");
    assert_ne!(found, said.contains("\n0 spaceships found"), "{said}");
    found
}

fn main() {
    let Some(peer) = std::env::var_os("QFIND") else {
        println!("skipped: $QFIND names no program");
        return;
    };
    let picked = Vec::from_iter(std::env::args().skip(1).filter(|word| word != "--bench"));
    let mut logarithms = Vec::new();
    for search @ (rows, period, symmetry, columns, rule) in SEARCHES {
        let text = format!("-v {rows}c/{period} -s {symmetry} -w {columns} -r {rule}");
        if !picked.is_empty() && !picked.iter().any(|part| text.contains(part)) {
            continue;
        }
        let (found, ours) = timed(|| ours(search));
        let (expected, theirs) = timed(|| theirs(&peer, &text));
        assert_eq!(found, expected, "{text}");
        let answer = if found { "found" } else { "none" };
        let ratio = theirs / ours;
        println!("{text:42} {answer:5} {ours:7.3} s, qfind {theirs:7.3} s, ratio {ratio:.1}");
        logarithms.push(ratio.ln());
    }
    if !logarithms.is_empty() {
        let mean = logarithms.iter().sum::<f64>() / logarithms.len() as f64;
        println!("geometric mean: {:.1}", mean.exp());
    }
}
