//! The four lines along which the common spaceships travel, and the lanes that run along each.

/// The senses of travel along an axis, as bits of a set.
pub(super) const FORWARD: u8 = 1;
pub(super) const BACKWARD: u8 = 2;

/// Gliders travel along the diagonals at c/4, and the other small ships along the rest at c/2.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Axis {
    Diagonal,
    AntiDiagonal,
    Horizontal,
    Vertical,
}

impl Axis {
    pub(super) const ALL: [Self; 4] = [
        Self::Diagonal,
        Self::AntiDiagonal,
        Self::Horizontal,
        Self::Vertical,
    ];

    /// Its place in a set of axes.
    pub(super) fn bit(self) -> u8 {
        1 << self as u8
    }

    /// How far a ship goes in four generations.
    pub(super) fn travel(self, sense: u8) -> (i32, i32) {
        let (dx, dy) = [(1, 1), (1, -1), (2, 0), (0, 2)][self as usize];
        if sense == FORWARD {
            (dx, dy)
        } else {
            (-dx, -dy)
        }
    }

    /// The number of a cell's lane, which travel does not change.
    #[inline(always)]
    pub(super) fn lane(self, x: i32, y: i32) -> i32 {
        let (across, down) = [(1, -1), (1, 1), (0, 1), (1, 0)][self as usize];
        across * x + down * y
    }

    /// The first and the last lane of a node, counted from its top-left cell.
    pub(super) fn lanes_of(self, level: u32) -> (i32, i32) {
        let last = (1 << level) - 1;
        match self {
            Self::Diagonal => (-last, last),
            _ => (0, self.lane(last, last)),
        }
    }
}
