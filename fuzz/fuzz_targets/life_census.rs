//! A soup of any rule is counted or given up, and each object found is what its apgcode spells.

#![no_main]

use libfuzzer_sys::fuzz_target;
use parlour::life::{Census, CensusOptions, FateSearch, Grid, Pattern, Rule, Shard};

fuzz_target!(|input: (u16, Rule)| {
    let soup = u64::from(input.0);
    let rule = input.1.with_grid(Grid::default()).without_marks();
    let options = CensusOptions::new()
        .rule(rule.clone())
        .max_generations(2000)
        .max_population(2000);
    let Ok(mut census) = Census::with_options("fuzz", soup..soup + 1, options) else {
        return;
    };
    census.run(1).unwrap();
    let shard = census.shard();
    assert_eq!(
        Shard::from_json(shard.to_json().as_bytes()).as_ref(),
        Ok(shard)
    );
    for code in shard.objects().map(|object| object.apgcode()) {
        // An `ov_` code has no cells, and a rule file's name cannot be read alone.
        let Ok(pattern) = format!("#r {rule}\n{code}").parse::<Pattern>() else {
            continue;
        };
        let fate = FateSearch::new(&pattern).unwrap().run(u64::MAX).unwrap();
        assert_eq!(fate.apgcode(), Some(code), "in {rule}");
    }
});
