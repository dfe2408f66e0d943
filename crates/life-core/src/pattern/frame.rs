//! Where a pattern without a position goes on a grid.

use crate::rule::{Lattice, Rule};

/// The stated size of a pattern that has no position, which decides where a bounded grid puts it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Frame {
    pub width: u64,
    pub height: u64,
}

impl Frame {
    /// Where its top-left corner goes: centred if it fits, and else in the grid's own corner.
    /// Under a Margolus rule it begins a block, as in LifeViewer.
    pub(crate) fn corner(self, rule: &Rule) -> (i64, i64) {
        let grid = rule.grid();
        let width = u64::from(grid.width());
        let height = u64::from(grid.height());
        let fits = |side: u64, room: u64| side > 0 && (side <= room || room == 0);
        let is_centred = !grid.is_open() && fits(self.width, width) && fits(self.height, height);
        let (width, height) = if is_centred {
            (self.width, self.height)
        } else {
            (width, height)
        };
        let (x, y) = (-((width / 2) as i64), -((height / 2) as i64));
        if rule.traits().lattice != Lattice::Blocks {
            return (x, y);
        }
        let (odd_column, odd_row) = grid.parity(x, y);
        (x - i64::from(odd_column), y - i64::from(odd_row))
    }
}
