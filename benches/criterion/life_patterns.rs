//! Making, splitting and comparing patterns, each beside the plain code that a user would write.

use std::collections::HashSet;
use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use parlour::life::{Pattern, Rule};

type Point = (i64, i64);

fn points(pattern: &Pattern) -> Vec<Point> {
    pattern.cells().map(|cell| (cell.x, cell.y)).collect()
}

fn soup(width: u32, height: u32, density: f64) -> Pattern {
    Pattern::soup(Rule::default(), width, height, density, 1).unwrap()
}

/// A small dense pattern, a small sparse one, and a large one.
fn samples() -> [(&'static str, Pattern); 3] {
    let ash = Pattern::builtin("r-pentomino")
        .unwrap()
        .advanced(1103)
        .unwrap();
    [
        ("soup 16 x 15", soup(16, 15, 0.48)),
        ("ash", ash),
        ("soup 500 x 500", soup(500, 500, 0.3)),
    ]
}

fn plain_pack(states: &[u8]) -> Vec<u64> {
    let word = |cells: &[u8]| {
        let bits = cells.iter().enumerate();
        bits.fold(0, |word, (at, &state)| word | u64::from(state != 0) << at)
    };
    states.chunks(64).map(word).collect()
}

fn plain_canonical(cells: &[Point]) -> Vec<Point> {
    let form = |way: u8| {
        let turn = |&(x, y): &Point| {
            let (x, y) = if way & 1 == 0 { (x, y) } else { (y, x) };
            (
                if way & 2 == 0 { x } else { -x },
                if way & 4 == 0 { y } else { -y },
            )
        };
        let mut turned: Vec<Point> = cells.iter().map(turn).collect();
        let left = turned.iter().map(|cell| cell.0).min().unwrap();
        let top = turned.iter().map(|cell| cell.1).min().unwrap();
        for cell in &mut turned {
            *cell = (cell.0 - left, cell.1 - top);
        }
        turned.sort_unstable();
        turned
    };
    (0..8).map(form).min().unwrap()
}

fn plain_parts(cells: &[Point]) -> Vec<Vec<Point>> {
    let mut left: HashSet<Point> = cells.iter().copied().collect();
    let mut parts = Vec::new();
    for start in cells {
        let mut part = Vec::from_iter(left.take(start));
        let mut next = 0;
        while let Some(&(x, y)) = part.get(next) {
            part.extend((0..9).filter_map(|at| left.take(&(x + at % 3 - 1, y + at / 3 - 1))));
            next += 1;
        }
        if !part.is_empty() {
            parts.push(part);
        }
    }
    parts
}

fn from_states(criterion: &mut Criterion) {
    for (width, height) in [(16, 16), (1920, 1080)] {
        let mut states = vec![0; (width * height) as usize];
        for cell in soup(width, height, 0.4).cells() {
            states[(cell.y * i64::from(width) + cell.x) as usize] = cell.state;
        }
        let rule = Rule::default();
        let mut group = criterion.benchmark_group(format!("life/from_states/{width} x {height}"));
        group.bench_function("ours", |bencher| {
            bencher.iter(|| Pattern::from_states(rule.clone(), width, black_box(&states)).unwrap());
        });
        group.bench_function("plain", |bencher| {
            bencher.iter(|| plain_pack(black_box(&states)))
        });
    }
}

fn canonical(criterion: &mut Criterion) {
    for (name, pattern) in samples() {
        let cells = points(&pattern);
        let mut group = criterion.benchmark_group(format!("life/canonical/{name}"));
        group.bench_function("ours", |bencher| {
            bencher.iter(|| black_box(&pattern).canonical())
        });
        group.bench_function("plain", |bencher| {
            bencher.iter(|| plain_canonical(black_box(&cells)))
        });
    }
}

fn connected_parts(criterion: &mut Criterion) {
    for (name, pattern) in samples() {
        let cells = points(&pattern);
        assert_eq!(
            pattern.connected_parts(1).unwrap().len(),
            plain_parts(&cells).len()
        );
        let mut group = criterion.benchmark_group(format!("life/connected_parts/{name}"));
        group.bench_function("ours", |bencher| {
            bencher.iter(|| black_box(&pattern).connected_parts(1))
        });
        group.bench_function("plain", |bencher| {
            bencher.iter(|| plain_parts(black_box(&cells)))
        });
    }
}

criterion_group!(benches, from_states, canonical, connected_parts);
criterion_main!(benches);
