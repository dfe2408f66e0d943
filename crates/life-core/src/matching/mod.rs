//! Finding the copies of a small pattern inside a large one, and replacing them.
//!
//! The part is listed as `shapes`: each phase in each orientation, with a ring of dead cells. The
//! `search` walks the pattern's quadtree, and `scan`s each distinct window of it once. What it finds
//! is a tree too, with equal squares shared (`found`), so copies are counted without being listed,
//! and `replace` draws them into a quadtree in the same way.

mod error;
mod found;
mod replace;
mod scan;
mod search;
mod shapes;

pub use error::MatchError;
pub use found::{Match, Matches};
pub use search::MatchSearch;

/// A 2 x 2 group of nodes: north-west, north-east, south-west, south-east.
type Group = [u32; 4];

/// Of the 4 x 4 children of a group, the 2 x 2 whose first is at (`x`, `y`).
fn subgroup(children: &[[u32; 4]; 4], x: usize, y: usize) -> Group {
    let child = |x: usize, y: usize| children[y / 2 * 2 + x / 2][y % 2 * 2 + x % 2];
    [0, 1, 2, 3].map(|at| child(x + at % 2, y + at / 2))
}

/// The level of the smallest node that is at least `side` cells wide, and a machine word.
fn level_for(side: u64) -> u32 {
    side.max(64).next_power_of_two().ilog2()
}
