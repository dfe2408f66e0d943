//! The search for a parent.

use life_core::parent::ParentOptions;
use life_core::{ParentOutcome, ParentSearch, Pattern, Rule};

/// What a search may take beside its limit.
const FIXED: u64 = 8 << 20;

#[test]
fn a_search_ends_at_its_limit() {
    let soup = Pattern::soup(Rule::default(), 100, 100, 0.5, 1).unwrap();
    for limit in [1 << 20, 24 << 20] {
        let options = ParentOptions::new().memory_limit(limit);
        let search = || {
            let outcome = ParentSearch::with_options(&soup, options)
                .unwrap()
                .run(u64::MAX);
            assert_eq!(outcome, ParentOutcome::MemoryLimit { limit });
        };
        let used = allocation_counter::measure(search).bytes_max;
        assert!((limit / 4..=limit + FIXED).contains(&used), "{used}");
    }
}
