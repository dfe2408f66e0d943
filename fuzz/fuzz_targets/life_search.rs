//! Any text is refused, or is known cells that print and read back, a partial ship that can be
//! extended, or a checkpoint that merges.

#![no_main]

use libfuzzer_sys::fuzz_target;
use parlour::life::{BoxSymmetry, KnownCells, PeriodicOptions, PeriodicSearch};

fuzz_target!(|text: &str| {
    if let Ok(symmetry) = text.parse::<BoxSymmetry>() {
        assert_eq!(symmetry.to_string().parse(), Ok(symmetry));
    }
    let mut options = PeriodicOptions::new().parts(4).all(true);
    match text.parse::<KnownCells>() {
        Ok(known) => {
            assert_eq!(known.to_string().parse().as_ref(), Ok(&known));
            options = options.known(known);
        }
        Err(error) => assert!(error.location().is_some()),
    }
    let ship = PeriodicOptions::new().parts(4).displacement(0, -1);
    let ship = match text.parse() {
        Ok(partial) => ship.extend(partial),
        Err(_) => ship,
    };
    let in_box = PeriodicSearch::with_options(4, 4, 2, options);
    let in_strip = PeriodicSearch::any_length(4, 3, ship);
    for search in [in_box, in_strip].into_iter().flatten() {
        merge_and_finish(search, text);
    }
});

fn merge_and_finish(mut search: PeriodicSearch, text: &str) {
    let before = search.checkpoint();
    if search.merge(text).is_err() {
        assert_eq!(search.checkpoint(), before);
    }
    search.run(u64::MAX).unwrap();
    assert!(search.is_done());
    search.merge(&search.checkpoint()).unwrap();
}
