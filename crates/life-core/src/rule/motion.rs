//! The ways to turn an object that do the same to its future, wherever their centre must lie.
//!
//! If all cells are alike, any cell can be the centre. Margolus blocks turn about the middle of a
//! block, and triangles about a corner, where six of them meet.

use smallvec::SmallVec;

use super::symmetry::{LinearMap, RuleSymmetry};
use super::traits::Lattice;

pub(crate) type Motions = SmallVec<[Motion; 16]>;

/// A turn or reflection about the centre that a lattice has beside the cell (0, 0).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Motion {
    /// Among triangles it is one of [`LinearMap::HEXAGON`], and maps their corners.
    pub map: LinearMap,
    pub lattice: Lattice,
    /// Whether the image is moved by (1, 1) and is a generation later, as Margolus blocks are.
    pub is_delayed: bool,
}

impl Motion {
    pub(crate) const fn new(map: LinearMap, lattice: Lattice) -> Self {
        Self {
            map,
            lattice,
            is_delayed: false,
        }
    }

    pub(crate) fn about_a_cell(symmetry: RuleSymmetry) -> Motions {
        let maps = symmetry.maps();
        maps.map(|map| Self::new(map, Lattice::Cells)).collect()
    }

    /// Both coordinates must be within 2^62 of zero if all cells are alike, and otherwise 2^60.
    #[inline]
    pub(crate) fn apply(self, (x, y): (i64, i64)) -> (i64, i64) {
        match self.lattice {
            Lattice::Cells => self.map.apply((x, y)),
            Lattice::Blocks => {
                // In half cells, from the middle of the first block.
                let (x, y) = self.map.apply((2 * x - 1, 2 * y - 1));
                let shift = i64::from(self.is_delayed);
                ((x + 1) / 2 + shift, (y + 1) / 2 + shift)
            }
            Lattice::Triangles => {
                // The triangle's middle, in thirds of a side on the sheared grid of corners.
                let down = 3 * y + 1 + ((x + y) & 1);
                let across = (3 * (x + 1) + down) / 2;
                let (across, down) = self.map.apply((across, down));
                ((2 * across - down) / 3 - 1, down.div_euclid(3))
            }
        }
    }
}
