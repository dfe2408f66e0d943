//! The census and its shard files, each at a usual size and at ten times that; and the three ways
//! to learn what a collision leaves.

use std::hint::black_box;

use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use parlour::life::{Census, CensusOptions, FateSearch, Pattern, Settler, Shard};

fn census(rule: &str, soups: u64) -> Shard {
    let options = CensusOptions::new().rule(rule.parse().unwrap()).threads(1);
    let mut census = Census::with_options("bench", 0..soups, options).unwrap();
    census.run(u64::MAX).unwrap();
    census.into_shard()
}

/// A shard file of one soup, with many kinds of object.
fn file(soup: u64, kinds: u64) -> String {
    let row = |kind| format!(r#"{{"apgcode": "xp2_{kind}", "count": 1, "samples": [{soup}]}}"#);
    format!(
        r#"{{"format": "parlour-census", "version": 1, "rule": "B3/S23", "seed": "bench",
        "ranges": [[{soup}, {}]], "unsettled": [], "objects": [{}]}}"#,
        soup + 1,
        (0..kinds).map(row).collect::<Vec<_>>().join(",\n")
    )
}

fn soups(c: &mut Criterion) {
    let mut group = c.benchmark_group("census");
    group.sample_size(10);
    for rule in ["B3/S23", "B3678/S34678"] {
        for soups in [1000, 10_000] {
            group.throughput(Throughput::Elements(soups));
            group.bench_function(BenchmarkId::new(rule, soups), |b| {
                b.iter(|| census(rule, black_box(soups)));
            });
        }
    }
}

/// Three gliders that head for the origin, in some phases and on some lanes.
fn three_gliders() -> Vec<Pattern> {
    let glider = Pattern::builtin("glider").unwrap();
    let shot = |number: i64| {
        let phase = glider.advanced(number as u64 / 11).unwrap();
        phase.translate(number % 11 - 17, -12)
    };
    let mut collisions = Vec::new();
    for second in (0..132).step_by(3) {
        for third in (0..132).step_by(5) {
            let first = glider.translate(-10, -10);
            collisions.push(first | shot(second).rotate(1) | shot(third).rotate(2));
        }
    }
    collisions
}

fn collisions(c: &mut Criterion) {
    let collisions = three_gliders();
    let mut group = c.benchmark_group("collision");
    group.sample_size(10);
    group.throughput(Throughput::Elements(collisions.len() as u64));
    let by_census = || {
        let patterns = collisions.iter().cloned();
        let mut census = Census::with_patterns(patterns, .., CensusOptions::new()).unwrap();
        census.run(u64::MAX).unwrap();
        census.shard().total() as usize
    };
    let by_settler = || {
        let mut settler = Settler::new(collisions[0].rule()).unwrap();
        let objects = |collision| settler.objects(collision).unwrap().len();
        collisions.iter().map(objects).sum()
    };
    let by_fate = || {
        let objects = |collision| {
            let mut search = FateSearch::new(collision).unwrap();
            search.run(u64::MAX).unwrap();
            search.objects().unwrap().len()
        };
        collisions.iter().map(objects).sum()
    };
    let ways: [(&str, &dyn Fn() -> usize); 3] = [
        ("census", &by_census),
        ("settler", &by_settler),
        ("fate", &by_fate),
    ];
    for (name, count) in ways {
        assert_eq!(count(), by_census());
        group.bench_function(name, |b| b.iter(count));
    }
}

fn shards(c: &mut Criterion) {
    let mut group = c.benchmark_group("shard");
    for kinds in [10_000, 100_000] {
        let files = [file(0, kinds), file(1, kinds)];
        let read = |file: &String| Shard::from_json(file.as_bytes()).unwrap();
        let [ours, theirs] = files.each_ref().map(read);
        group.throughput(Throughput::Elements(kinds));
        group.bench_function(BenchmarkId::new("read", kinds), |b| {
            b.iter(|| read(&files[0]))
        });
        group.bench_function(BenchmarkId::new("merge", kinds), |b| {
            b.iter(|| ours.clone().merge(&theirs));
        });
    }
}

criterion_group!(benches, soups, collisions, shards);
criterion_main!(benches);
