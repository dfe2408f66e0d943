//! The search for oscillators and spaceships against rlifesrc, and against published answers.

use parlour_benches::rlifesrc;

const RULES: [&str; 10] = [
    "B3/S23",
    "B36/S23",
    "B34/S34",
    "B2/S",
    "B3678/S34678",
    "B2-a/S12",
    "B2ce3ai/S23",
    "B2/S34H",
    "345/2/4",
    "23/34/3",
];

#[test]
#[ignore = "needs rlifesrc"]
fn small_searches_have_the_answers_of_rlifesrc() {
    let peer = rlifesrc::program(env!("CARGO_TARGET_TMPDIR"));
    let mut seed = 17u64;
    let mut below = |end: usize| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (seed >> 33) as usize % end
    };
    let mut answers = [0; 2];
    for _ in 0..300 {
        let rule = RULES[below(RULES.len())];
        let period = 1 + below(4);
        let width = 2 + below(4);
        let height = 2 + below(5);
        let (dx, dy) = [(0, 0), (0, 0), (0, 1), (1, 0), (1, 1), (0, 2)][below(6)];
        let mut search = format!(
            "{width} {height} {period} {dx} {} -r {rule}",
            period.min(dy)
        );
        match below(6) {
            0 if (dx, dy) == (0, 0) => search += " -s C2",
            1 if dx == 0 && !rule.ends_with('H') => search += " -s D2|",
            // rlifesrc leaves dying cells out of a population.
            2 if rule.starts_with('B') => search += &format!(" -m {}", 3 + below(6)),
            _ => {}
        }
        let found = rlifesrc::ours(&search);
        assert_eq!(found, rlifesrc::theirs(&peer, &search), "{search}");
        answers[usize::from(found)] += 1;
    }
    println!("{} without a solution, {} with one", answers[0], answers[1]);
    assert!(answers.iter().all(|&count| count > 40));
}

#[test]
#[ignore = "slow"]
fn the_smallest_ship_of_a_third_of_light_speed_has_25_cells() {
    assert!(!rlifesrc::ours("16 6 3 0 1 -m 24"));
    assert!(rlifesrc::ours("16 6 3 0 1 -m 25"));
}
