//! The copies that a search has found, as its caller sees them.

use std::fmt;
use std::sync::Arc;

use num_bigint::BigInt;

use super::found::{Found, Placed};
use super::shapes::Part;
use crate::geometry::Bounds;
use crate::number::Count;
use crate::pattern::{Orientation, Pattern};

/// One copy of a part.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Match {
    bounds: Bounds,
    phase: u64,
    orientation: Orientation,
}

impl Match {
    /// The smallest rectangle round its cells. That of a copy which lies across a joined edge
    /// reaches beyond the grid.
    pub fn bounds(&self) -> &Bounds {
        &self.bounds
    }

    /// The fewest generations that take the part as given to this copy, turned or mirrored.
    pub fn phase(&self) -> u64 {
        self.phase
    }

    /// How to turn the part, once it has run to the copy's [`phase`](Self::phase), to get the copy.
    /// Of several ways for a symmetric part, it is the smallest turn, unmirrored if possible.
    pub fn orientation(&self) -> Orientation {
        self.orientation
    }
}

/// All the copies of a part in a pattern, from [`Pattern::matches`]. Cheap to clone.
#[derive(Clone)]
pub struct Matches {
    pub(super) pattern: Pattern,
    pub(super) part: Arc<Part>,
    pub(super) found: Arc<Found>,
    /// The copies that lie across a joined edge, which `found` lacks.
    pub(super) crossing: Arc<[Placed]>,
    pub(super) count: Count,
    pub(super) memory_limit: u64,
}

impl Matches {
    /// How many copies there are.
    pub fn count(&self) -> &Count {
        &self.count
    }

    /// The part's period. If it has none within 1,024 generations, and 2^20 cells in all of them,
    /// only its given phase was looked for.
    pub fn period(&self) -> Option<u64> {
        self.part.period
    }

    /// The copies, lazily, square by square from the top left, and then those across joined edges.
    ///
    /// ```
    /// # use life_core::{Pattern, Rect};
    /// let matches = "4bo$4bo$4bo!".parse::<Pattern>()?.matches(&"3o!".parse()?)?;
    /// let places: Vec<_> = matches.iter().map(|copy| copy.bounds().to_rect()).collect();
    /// assert_eq!(places, [Some(Rect::new(4, 0, 1, 3))]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn iter(&self) -> impl Iterator<Item = Match> + '_ {
        let inside = self.found.squares().flat_map(move |(anchors, x, y)| {
            anchors
                .iter()
                .map(move |anchor| self.copy(&x + anchor.x + 1, &y + anchor.y + 1, anchor.shape))
        });
        let crossing = self.crossing.iter();
        inside.chain(crossing.map(|copy| self.copy(copy.x.into(), copy.y.into(), copy.shape)))
    }

    fn copy(&self, left: BigInt, top: BigInt, shape: u32) -> Match {
        let shape = &self.part.shapes[shape as usize];
        let right = &left + (shape.width - 1);
        let bottom = &top + (shape.height - 1);
        Match {
            bounds: Bounds::from_corners(left, top, right, bottom),
            phase: self.part.generations_to(shape),
            orientation: self.part.orientation_of(shape),
        }
    }
}

impl fmt::Debug for Matches {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Matches")
            .field("count", self.count())
            .field("period", &self.period())
            .finish_non_exhaustive()
    }
}
