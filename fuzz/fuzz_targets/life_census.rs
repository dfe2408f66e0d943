//! A soup of any rule is counted or given up, and each object found comes back after its period.

#![no_main]

use libfuzzer_sys::fuzz_target;
use parlour::life::{Census, CensusOptions, Grid, Pattern, Rule, Shard, Universe};

fn shape(universe: &Universe) -> Vec<(i64, i64)> {
    let cells: Vec<_> = universe.cells().map(|cell| (cell.x, cell.y)).collect();
    cells
        .iter()
        .map(|(x, y)| (x - cells[0].0, y - cells[0].1))
        .collect()
}

fuzz_target!(|input: (u16, Rule)| {
    let soup = u64::from(input.0);
    let rule = input.1.with_grid(Grid::default());
    let options = CensusOptions::new().rule(rule.clone());
    let Ok(mut census) = Census::with_options("fuzz", soup..soup + 1, options) else {
        return;
    };
    census.run(1).unwrap();
    let shard = census.shard();
    assert_eq!(
        Shard::from_json(shard.to_json().as_bytes()).as_ref(),
        Ok(shard)
    );
    for object in shard.objects() {
        let code = object.apgcode();
        let number = code[2..code.find('_').unwrap()].parse().unwrap();
        let pattern = code.parse::<Pattern>().unwrap().with_rule(rule.clone());
        let mut universe = Universe::new(&pattern).unwrap();
        let before = shape(&universe);
        universe
            .advance(if code.starts_with("xs") { 1 } else { number })
            .unwrap();
        assert_eq!(shape(&universe), before, "{code} in {rule}");
    }
});
