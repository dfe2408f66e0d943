//! The search for oscillators and spaceships.

use life_core::{PeriodicError, PeriodicOptions, PeriodicSearch};

const LIMIT: u64 = 1 << 22;

#[test]
fn a_search_of_any_length_stays_within_its_limit() {
    let options = PeriodicOptions::new().memory_limit(LIMIT).parts(64);
    let used = allocation_counter::measure(|| {
        let mut search = PeriodicSearch::any_length(7, 8, options.displacement(0, 1)).unwrap();
        search.run(10_000_000).unwrap();
        assert!(!search.is_done());
    });
    assert!(used.bytes_max <= LIMIT, "{used:?}");
}

#[test]
fn a_search_stays_within_its_limit() {
    let options = PeriodicOptions::new().memory_limit(LIMIT).parts(64);
    let star_wars = options.clone().rule("345/2/4".parse().unwrap());
    // Dead ends, solutions and clauses are what grow.
    for ([width, height, period], options, fills_up) in [
        ([6, 40, 5], options.clone(), false),
        ([6, 12, 1], options.all(true), true),
        ([7, 7, 3], star_wars.displacement(0, 1), false),
    ] {
        let used = allocation_counter::measure(|| {
            let mut search = PeriodicSearch::with_options(width, height, period, options).unwrap();
            let outcome = search.run(if fills_up { u64::MAX } else { 5_000_000 });
            assert_eq!(outcome == Err(PeriodicError::MemoryLimit(LIMIT)), fills_up);
            assert!(search.solutions().len() > 1000 || !fills_up);
        });
        assert!(used.bytes_max <= LIMIT, "{width} x {height}: {used:?}");
    }
}
