//! Groups of 2 x 2 nodes, in which the search and the replacement both walk a quadtree.

/// A 2 x 2 group of nodes: north-west, north-east, south-west, south-east.
pub(super) type Group = [u32; 4];

/// Of the 4 x 4 children of a group, the 2 x 2 whose first is at (`x`, `y`).
pub(super) fn subgroup(children: &[[u32; 4]; 4], x: usize, y: usize) -> Group {
    let child = |x: usize, y: usize| children[y / 2 * 2 + x / 2][y % 2 * 2 + x % 2];
    [0, 1, 2, 3].map(|at| child(x + at % 2, y + at / 2))
}

/// The level of the smallest node that is at least `side` cells wide, and a machine word.
pub(super) fn level_for(side: u64) -> u32 {
    side.max(64).next_power_of_two().ilog2()
}
