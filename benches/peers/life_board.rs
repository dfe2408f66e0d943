//! `Board` against the bitboard that a user would write: a Herschel and two catalysts, run for 100
//! generations and tested at each.

use std::hint::black_box;

use parlour::life::{Board, Pattern};
use parlour_benches::{median, timed};

const GENERATIONS: u32 = 100;
const RUNS: u32 = 2000;
const ROUNDS: usize = 21;

type Rows = [u64; 64];

#[inline(always)]
fn plain_step(rows: &Rows) -> Rows {
    // The sum of each cell and its two neighbours in the row, with a wrapped row at each end.
    let mut ones = [0; 66];
    let mut twos = [0; 66];
    for (y, &row) in rows.iter().enumerate() {
        let west = row.rotate_left(1);
        let east = row.rotate_right(1);
        ones[y + 1] = west ^ east ^ row;
        twos[y + 1] = (west & east) | ((west ^ east) & row);
    }
    for sums in [&mut ones, &mut twos] {
        sums[0] = sums[64];
        sums[65] = sums[1];
    }
    let add = |a: u64, b: u64, c: u64| (a ^ b ^ c, (a & b) | ((a ^ b) & c));
    let mut next = [0; 64];
    for y in 0..64 {
        let (one, carry) = add(ones[y], ones[y + 1], ones[y + 2]);
        let (two, four) = add(twos[y], twos[y + 1], twos[y + 2]);
        let is_three = one & (carry ^ two) & !four;
        let is_four = !one & !(carry ^ two) & (carry ^ four);
        next[y] = is_three | (is_four & rows[y]);
    }
    next
}

/// The generations at which the catalysts are whole.
#[inline(always)]
fn plain_run([start, alive, dead]: &[Rows; 3]) -> u32 {
    let mut rows = *start;
    let mut whole = 0;
    for _ in 0..GENERATIONS {
        rows = plain_step(&rows);
        let mut wrong = 0;
        for y in 0..64 {
            wrong |= (alive[y] & !rows[y]) | (dead[y] & rows[y]);
        }
        whole += u32::from(wrong == 0);
    }
    whole
}

fn board_run([start, alive, dead]: &[Board; 3]) -> u32 {
    let mut board = *start;
    let mut whole = 0;
    for _ in 0..GENERATIONS {
        board.step();
        whole += u32::from(board.contains(alive, dead));
    }
    whole
}

fn microseconds(run: &dyn Fn() -> u32) -> f64 {
    let ((), seconds) = timed(|| {
        for _ in 0..RUNS {
            black_box(run());
        }
    });
    1e6 * seconds / f64::from(RUNS)
}

fn main() {
    let builtin = |name| Board::from_pattern(&Pattern::builtin(name).unwrap()).unwrap();
    let catalysts = builtin("eater").translate(9, 7) | builtin("block").translate(-9, -4);
    let boards = [
        builtin("herschel") | catalysts,
        catalysts,
        catalysts.halo() - catalysts,
    ];
    let rows = boards.map(|board| board.rows());
    let level = fearless_simd::Level::new();
    let contenders: [(&str, &dyn Fn() -> u32); 3] = [
        ("Board", &|| board_run(black_box(&boards))),
        ("plain loop", &|| plain_run(black_box(&rows))),
        (
            "plain loop, with this processor's vectors",
            &|| fearless_simd::dispatch!(level, _simd => plain_run(black_box(&rows))),
        ),
    ];
    let mut times = [const { Vec::new() }; 3];
    for _ in 0..ROUNDS {
        for ((_, run), times) in contenders.iter().zip(&mut times) {
            assert_eq!(run(), board_run(&boards));
            times.push(microseconds(run));
        }
    }
    let times = times.map(|times| median(&times));
    for ((name, _), time) in contenders.iter().zip(times) {
        println!("{name}: {time:.2} µs, {:.2} times Board's", time / times[0]);
    }
}
