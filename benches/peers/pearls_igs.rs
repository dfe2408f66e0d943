//! Cram and Chomp side by side with `igs`, one thread each.
//!
//! An argument sets the seconds after which no larger board is begun, 20 by default.

#[expect(dead_code)]
#[path = "../../crates/pearls-core/examples/chomp/bar.rs"]
mod chomp;
#[path = "../../crates/pearls-core/examples/cram/board.rs"]
mod cram;

use std::path::{Path, PathBuf};
use std::process::Command;

use parlour::pearls::{Convention, Impartial, Search, SearchOptions};
use parlour_benches::{output, table, timed};

fn peer() -> PathBuf {
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("igs");
    let manifest = Path::new(env!("CARGO_MANIFEST_DIR")).join("peers/igs/Cargo.toml");
    let mut cargo = Command::new("cargo");
    output(
        cargo
            .args(["build", "--release", "--manifest-path"])
            .arg(manifest)
            .arg("--target-dir")
            .arg(&target),
    );
    target.join("release/time-igs")
}

/// Returns the value, and the slower one's seconds.
fn compare(
    peer: &Path,
    name: &str,
    [rows, columns]: [u32; 2],
    game: impl Impartial<Position = u64>,
    start: u64,
) -> (u64, f64) {
    let mut search = Search::with_options(
        game,
        SearchOptions::new().budget(u64::MAX).memory_limit(4 << 30),
    );
    let (value, ours) = timed(|| search.grundy_value(&start).expect("a value"));
    drop(search);
    let text = output(Command::new(peer).args([name, &rows.to_string(), &columns.to_string()]));
    let (expected, theirs) = text.trim().split_once(' ').expect("a value and a time");
    assert_eq!(value.to_string(), expected, "{name} {rows} x {columns}");
    let theirs: f64 = theirs.parse().expect("a time");
    let ratio = theirs / ours;
    println!(
        "{name} {rows} x {columns} = {value}: {ours:.3} s, igs {theirs:.3} s, ratio {ratio:.1}"
    );
    (value, ours.max(theirs))
}

fn main() {
    let patience = std::env::args()
        .find_map(|word| word.parse().ok())
        .unwrap_or(20.0);
    let peer = peer();
    for size in [[7, 10], [8, 12], [10, 14]] {
        let bar = chomp::bar(size[0], size[1]).expect("a bar");
        compare(
            &peer,
            "chomp",
            size,
            chomp::Chomp::new(size[0], size[1]),
            bar,
        );
    }
    let number = |text: &String| text.parse::<u32>().expect("a number");
    let rows = table("pearls/cram.tsv");
    let mut boards = Vec::from_iter(rows.iter().map(|row| [0, 1, 3].map(|at| number(&row[at]))));
    boards.retain(|[rows, columns, _]| (rows | columns) % 2 == 1 && rows * columns >= 30);
    boards.sort_by_key(|[rows, columns, _]| rows * columns);
    for [rows, columns, expected] in boards {
        let game = cram::Cram::new(rows, columns, Convention::Normal).expect("a board");
        let board = game.empty_board;
        let (value, seconds) = compare(&peer, "cram", [rows, columns], game, board);
        assert_eq!(value, u64::from(expected));
        if seconds > patience {
            break;
        }
    }
}
