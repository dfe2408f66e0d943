//! Steps of a simulation, and reading each level format at a size and at ten times that size.

use std::fmt::Write;
use std::hint::black_box;

use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use parlour::dobado::{Builtin, Level, Simulation, SimulationOptions};
use parlour_benches::arena::{scattered, wanderer};

const STEPS: u64 = 2000;

fn steps(criterion: &mut Criterion) {
    let options = SimulationOptions::new().turn(37);
    let alone = |level: Level| Simulation::with_options(&level, &wanderer(), options).unwrap();
    let builtin = |name| Builtin::named(name).unwrap();
    let race = Simulation::race(
        &builtin("race-track").level(),
        &vec![wanderer(); 4],
        options,
    );
    let mut group = criterion.benchmark_group("dobado/steps");
    for (name, simulation) in [
        ("10 obstacles", alone(scattered(10, 1))),
        ("1,000 obstacles", alone(scattered(1000, 1))),
        ("10,000 obstacles", alone(scattered(10_000, 1))),
        ("maze", alone(Level::maze(16, 16, 1).unwrap())),
        (
            "sliding",
            Simulation::new(&builtin("zigzag").level(), &builtin("zigzag").program()),
        ),
        ("race of 4", race.unwrap()),
    ] {
        let mut probe = simulation.clone();
        probe.run(STEPS);
        // The step that ends a run may replay it, so it is left out.
        let steps = probe.steps() - 1;
        group.throughput(Throughput::Elements(steps));
        group.bench_function(name, |bencher| {
            bencher.iter(|| simulation.clone().run(steps))
        });
    }
}

fn micromouse(rows: usize) -> String {
    let edge = "o---".repeat(128) + "o\n";
    let cells = "|       ".repeat(64) + "|\n";
    let posts = "o   o---".repeat(64) + "o\n";
    format!(
        "{edge}{}{cells}{edge}",
        format!("{cells}{posts}").repeat(rows - 1)
    )
}

fn novelty(walls: usize) -> String {
    let mut text = format!("{}\n15 15\n0\n20 20\n0 0 0 9000\n", walls + 1);
    for wall in 0..walls {
        let x = 40 + wall % 300 * 30;
        let y = wall / 300 * 30;
        writeln!(text, "{x} {y} {} {}", x + 20, y + 11).unwrap();
    }
    text
}

fn reading(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("dobado/read");
    for scale in [1, 10] {
        for (format, text) in [
            ("json", scattered(5000 * scale, 1).to_string()),
            ("micromouse", micromouse(50 * scale)),
            ("novelty", novelty(5000 * scale)),
        ] {
            group.throughput(Throughput::Bytes(text.len() as u64));
            group.bench_function(BenchmarkId::new(format, scale), |bencher| {
                bencher.iter(|| black_box(&text).parse::<Level>().unwrap());
            });
        }
    }
}

criterion_group!(benches, steps, reading);
criterion_main!(benches);
