//! Life's engines: cell updates a second, how their cost grows, and drawing a window.

use std::hint::black_box;

use criterion::{BatchSize, Criterion, Throughput, criterion_group, criterion_main};
use parlour::life::{Engine, Pattern, Universe, UniverseOptions, Viewport};

fn soup(rule: &str, side: u32, engine: Engine) -> Universe {
    let pattern = Pattern::soup(rule.parse().unwrap(), side, side, 0.5, 1).unwrap();
    Universe::with_options(&pattern, UniverseOptions::new().engine(engine)).unwrap()
}

fn dense(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("dense");
    let rules = [
        "B36/S23",
        "B2/S34H",
        "B2-a/S12",
        "B3-cnqy/S23-k4r",
        "LifeHistory",
        "B2/S/C3",
        "QuadLife",
    ]
    .map(|rule| (rule, 1024));
    for (rule, side) in [1024, 4096, 16384]
        .map(|side| ("B3/S23", side))
        .into_iter()
        .chain(rules)
    {
        group.throughput(Throughput::Elements(200 * u64::from(side * side)));
        let mut universe = None;
        group.bench_function(format!("{rule} {side}"), |bencher| {
            let universe = universe.get_or_insert_with(|| {
                soup(&format!("{rule}:T{side},{side}"), side, Engine::Bitboard)
            });
            // Without an edit, the soup would settle and its cycle be skipped.
            bencher.iter(|| universe.set(0, 0, 1).and_then(|()| universe.advance(200)));
        });
    }
}

/// Each engine on a soup, and on one of ten times the area.
fn growth(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("plane");
    for (engine, side, generations) in [
        (Engine::Bitboard, 1000, 256),
        (Engine::HashLife, 320, 256),
        (Engine::Reference, 32, 16),
    ] {
        for side in [side, side * 3162 / 1000] {
            let universe = soup("B3/S23", side, engine);
            group.throughput(Throughput::Elements(generations * u64::from(side * side)));
            group.bench_function(format!("{engine} {side}"), |bencher| {
                bencher.iter_batched_ref(
                    || universe.clone(),
                    |copy| copy.advance(generations),
                    BatchSize::PerIteration,
                );
            });
        }
    }
}

fn render(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("render 1920 x 1080");
    let mut bytes = vec![0; 1920 * 1080];
    let engines = [
        ("dense", "B3/S23:T2048,2048", Engine::Bitboard),
        ("tiled", "B3/S23", Engine::Bitboard),
        ("hashlife", "B3/S23", Engine::HashLife),
    ];
    for (name, rule, engine) in engines {
        let mut universe = soup(rule, 2048, engine);
        universe.advance(100).unwrap();
        let corner = universe.bounds().unwrap().to_rect().unwrap();
        for zoom in [0, 1, 3, 6] {
            let viewport =
                Viewport::new(corner.x() >> zoom, corner.y() >> zoom, 1920, 1080).zoom_out(zoom);
            group.bench_function(format!("{name}, zoom {zoom}"), |bencher| {
                bencher.iter(|| universe.render(&viewport, black_box(&mut bytes)));
            });
        }
    }
}

/// The calls of a program that tries many small patterns.
fn small(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("R-pentomino");
    let pattern = Pattern::builtin("r-pentomino").unwrap();
    group.bench_function("new", |bencher| bencher.iter(|| Universe::new(&pattern)));
    for calls in [1, 100] {
        group.bench_function(format!("new, and 100 generations in {calls}"), |bencher| {
            bencher.iter(|| {
                let mut universe = Universe::new(&pattern).unwrap();
                for _ in 0..calls {
                    universe.advance(100 / calls).unwrap();
                }
                universe.population()
            });
        });
    }
}

criterion_group!(benches, small, dense, growth, render);
criterion_main!(benches);
