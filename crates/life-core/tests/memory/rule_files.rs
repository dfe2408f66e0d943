//! Compiling a rule table keeps to its memory limit.

use life_core::RuleFiles;

#[test]
fn a_table_is_compiled_within_the_limit_or_refused() {
    const LIMIT: u64 = 1 << 20;
    for (states, fits) in [(3, true), (8, true), (30, false)] {
        let all: Vec<String> = (0..states).map(|state| state.to_string()).collect();
        let table = format!(
            "n_states:{states}\nneighborhood:Moore\nsymmetries:none\nvar a={{{}}}\n\
             var b={{a}}\nvar c={{a}}\nvar d={{a}}\n0,a,b,c,d,a,b,c,d,1",
            all.join(",")
        );
        let mut files = RuleFiles::new().memory_limit(LIMIT);
        let used = allocation_counter::measure(|| {
            assert_eq!(files.add("Pairs", &table).is_ok(), fits);
        });
        assert!(used.bytes_max <= LIMIT, "{states}: {}", used.bytes_max);
        if fits {
            let rule = files.rule("Pairs").unwrap();
            assert_eq!(
                rule.next_state(|dx, dy| if (dx, dy) == (0, 0) { 0 } else { 2 }),
                1
            );
        }
    }
}
