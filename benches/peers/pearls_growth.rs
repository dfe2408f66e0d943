//! How time and peak memory grow at ten times the input. Each run is a process of its own (Linux).

use std::hint::black_box;
use std::process::Command;
use std::time::Instant;

use parlour::pearls::{
    Game, Position, Quotient, QuotientOptions, QuotientSearch, Search, SolveError, Solver,
};
use parlour_benches::{output, timed};

/// A job's name, its smaller size, and the seconds that it takes at a size.
type Job = (&'static str, u64, fn(u64) -> f64);

const JOBS: [Job; 9] = [
    ("parse a position, rows", 100_000, |rows| {
        let text = "123456 ".repeat(rows as usize);
        seconds(|| text.parse::<Position>().expect("a position"))
    }),
    ("parse a subtraction set, amounts", 1000, |amounts| {
        let text = format!("subtract:{}", Position::from_iter(1..=amounts));
        seconds(|| game(&text))
    }),
    ("a move in misère Kayles, rows", 100_000, |rows| {
        let position = Position::from_iter((0..rows).map(|row| u64::MAX - row * row));
        seconds(|| {
            Solver::new(game("kayles"))
                .winning_move(&position)
                .expect("an answer")
        })
    }),
    ("values of 0.354 (few rare), heaps", 1_000_000, |heaps| {
        seconds(|| game("0.354").grundy_values().nth(heaps as usize))
    }),
    ("values of 0.04 (many rare), heaps", 10_000, |heaps| {
        seconds(|| game("0.04").grundy_values().nth(heaps as usize))
    }),
    ("quotient of 0.156, heaps", 700, |heaps| {
        seconds(|| quotient("0.156", heaps))
    }),
    ("read the quotient of 0.156, heaps", 700, |heaps| {
        let text = quotient("0.156", heaps).to_string();
        seconds(|| text.parse::<Quotient>().expect("a quotient"))
    }),
    ("quotient of Nim, heaps", 25, |heaps| {
        seconds(|| quotient("nim", heaps))
    }),
    ("search subtract:1,3,4, depth", 100_000, |heap| {
        let position = Position::from([heap]);
        seconds(|| {
            Search::new(game("subtract:1,3,4"))
                .grundy_value(&position)
                .expect("a value")
        })
    }),
];

fn game(text: &str) -> Game {
    text.parse().expect("a game")
}

fn quotient(text: &str, up_to: u64) -> Quotient {
    let mut search = QuotientSearch::new(&game(text), QuotientOptions::new().up_to(up_to));
    search.run(u64::MAX).expect("a finite quotient").clone()
}

fn seconds<T>(work: impl FnOnce() -> T) -> f64 {
    timed(|| black_box(work())).1
}

fn peak_mebibytes() -> f64 {
    let status = std::fs::read_to_string("/proc/self/status").expect("Linux");
    let mut words = status
        .split_whitespace()
        .skip_while(|&word| word != "VmHWM:");
    words
        .nth(1)
        .and_then(|kib| kib.parse::<f64>().ok())
        .expect("a peak")
        / 1024.0
}

/// How far a quotient that keeps growing gets within a minute.
fn run_to_the_limit() {
    let mut search = QuotientSearch::new(&game("0.07"), QuotientOptions::new());
    let start = Instant::now();
    let mut end = SolveError::Budget;
    while end == SolveError::Budget && start.elapsed().as_secs() < 60 {
        end = search
            .run(100_000_000)
            .expect_err("0.07 has no known period");
    }
    let heap = search.quotient().up_to();
    let time = start.elapsed();
    let peak = peak_mebibytes();
    println!("0.07 is proved up to heap {heap}; after {time:.1?} and {peak:.0} MiB, {end}");
}

fn main() {
    let arguments = Vec::from_iter(std::env::args());
    if let [_, name, size] = &arguments[..] {
        let (_, _, run) = JOBS.iter().find(|job| job.0 == name).expect("a job");
        let milliseconds = 1000.0 * run(size.parse().expect("a size"));
        return print!("{milliseconds:9.2} ms {:6.1} MiB", peak_mebibytes());
    }
    for (name, size, _) in JOBS {
        let run = |size: u64| output(Command::new(&arguments[0]).args([name, &size.to_string()]));
        println!(
            "{name:34} {size:8}: {}   x10: {}",
            run(size),
            run(10 * size)
        );
    }
    run_to_the_limit();
}
