//! Searches for oscillators and spaceships side by side with rlifesrc, one thread each.
//!
//! Arguments pick searches by a part of their text. `$RLIFESRC` names the peer; without it, it is
//! installed.

use parlour_benches::{rlifesrc, timed};

/// As rlifesrc's arguments.
const SEARCHES: [&str; 11] = [
    "6 6 3 0 0",
    "11 11 3 0 1",
    "10 10 5 0 1 -r B2-a/S12",
    "24 7 4 0 1",
    "6 6 5 0 0",
    "16 6 3 0 1 -m 24",
    "6 6 4 0 0",
    "8 8 5 0 0 -s D2|",
    "15 12 5 0 2 -s D2|",
    "26 8 4 0 1",
    "20 16 7 3 0 -r 3457/357/5 -s D2-",
];

fn main() {
    let picked = Vec::from_iter(std::env::args().skip(1).filter(|word| word != "--bench"));
    let is_picked =
        |search: &&str| picked.is_empty() || picked.iter().any(|part| search.contains(part));
    let peer = rlifesrc::program(env!("CARGO_TARGET_TMPDIR"));
    let mut proofs = Vec::new();
    for search in SEARCHES.into_iter().filter(is_picked) {
        let (found, ours) = timed(|| rlifesrc::ours(search));
        let (expected, theirs) = timed(|| rlifesrc::theirs(&peer, search));
        assert_eq!(found, expected, "{search}");
        let answer = if found { "found" } else { "none" };
        let ratio = theirs / ours;
        println!("{search:34} {answer:5} {ours:7.3} s, rlifesrc {theirs:7.3} s, ratio {ratio:.1}");
        proofs.extend((!found).then_some(ratio.ln()));
    }
    if !proofs.is_empty() {
        let mean = (proofs.iter().sum::<f64>() / proofs.len() as f64).exp();
        println!("geometric mean where there is none: {mean:.1}");
    }
}
