//! What engines and analyses may know of a rule, whatever its family.

use super::symmetry::RuleSymmetry;

/// The facts about a rule that hold on every grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Traits {
    /// From 2 to 256, dead included.
    pub states: u16,
    /// How far, along either axis, a cell's influence can spread in one generation.
    pub range: u32,
    /// After how many generations the stored cells are stepped in the same way again: 2 if B0 makes
    /// the background flash or two rules take turns, and otherwise 1.
    pub period: u8,
    /// Which cells are stepped alike.
    pub lattice: Lattice,
    /// The turns and reflections about the cell (0, 0) that commute with a step.
    pub symmetry: RuleSymmetry,
    /// Whether a stored 0 among 0s stays 0, so that empty space need not be stepped.
    pub quiescent: bool,
}

/// How a rule varies with the place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "larger-than-life"), allow(dead_code))]
pub(crate) enum Lattice {
    /// All cells are alike.
    Cells,
    /// Cells are alike if their sums x + y are both even or both odd.
    Triangles,
    /// Blocks of 2 x 2 cells, which move by (1, 1) each generation.
    Blocks,
}

impl Traits {
    /// Whether the rule is sure to be the same `generations` later and (`dx`, `dy`) away, so that a
    /// pattern that has come back there goes on as it did. Only the parity of each number matters.
    pub(crate) fn repeats_after(&self, generations: u64, dx: i64, dy: i64) -> bool {
        let odd_time = generations % 2 == 1;
        let odd_x = dx % 2 != 0;
        let odd_y = dy % 2 != 0;
        let in_phase = self.period == 1 || !odd_time;
        match self.lattice {
            Lattice::Cells => in_phase,
            Lattice::Triangles => in_phase && odd_x == odd_y,
            Lattice::Blocks => in_phase && !odd_x && !odd_y,
        }
    }
}
