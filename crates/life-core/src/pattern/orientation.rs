//! The names of turns and mirror images.

use std::fmt;

use crate::rule::LinearMap;

/// A line through the cell (0, 0) that [`Pattern::reflect`](crate::Pattern::reflect) mirrors in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Reflection {
    /// Swaps left and right: (x, y) goes to (-x, y).
    LeftRight,
    /// Swaps top and bottom: (x, y) goes to (x, -y).
    TopBottom,
    /// Swaps rows and columns: (x, y) goes to (y, x).
    Diagonal,
    /// (x, y) goes to (-y, -x).
    AntiDiagonal,
}

impl Reflection {
    pub(super) fn map(self) -> LinearMap {
        LinearMap(match self {
            Self::LeftRight => [-1, 0, 0, 1],
            Self::TopBottom => [1, 0, 0, -1],
            Self::Diagonal => [0, 1, 1, 0],
            Self::AntiDiagonal => [0, -1, -1, 0],
        })
    }
}

/// A way to turn a pattern about the cell (0, 0): perhaps a reflection, and then a clockwise turn.
///
/// The reflection is [`Reflection::LeftRight`]. Under a hexagonal rule it is
/// [`Reflection::Diagonal`], and the turn is by a multiple of 60 degrees.
///
/// ```
/// # use life_core::Pattern;
/// let eater = Pattern::builtin("eater").expect("it is built in");
/// let copy = eater.rotate(1).matches(&eater)?.iter().next().expect("there is one");
/// assert_eq!(copy.orientation().degrees(), 90);
/// assert_eq!(copy.orientation().apply(2, 0), Some((0, 2)));
/// assert_eq!(eater.oriented(copy.orientation()), Some(eater.rotate(1)));
/// # Ok::<(), life_core::MatchError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Orientation {
    pub(super) map: LinearMap,
    degrees: u16,
    is_mirrored: bool,
}

impl Orientation {
    /// `map` is one of `group`, which lists its turns in order and then its reflections.
    pub(crate) fn new(map: LinearMap, group: &[LinearMap]) -> Self {
        debug_assert!(group.contains(&map));
        let index = group.iter().position(|&other| other == map).unwrap_or(0);
        let turns = group.len() / 2;
        Self {
            map,
            degrees: (index % turns * 360 / turns) as u16,
            is_mirrored: index >= turns,
        }
    }

    /// The clockwise turn, from 0 to 359.
    pub fn degrees(self) -> u16 {
        self.degrees
    }

    /// Whether a reflection comes before the turn.
    pub fn is_mirrored(self) -> bool {
        self.is_mirrored
    }

    /// Where a cell or a direction goes; `None` past 64 bits.
    pub fn apply(self, x: i64, y: i64) -> Option<(i64, i64)> {
        let [a, b, c, d] = self.map.0.map(i128::from);
        let (x, y) = (i128::from(x), i128::from(y));
        Some((
            (a * x + b * y).try_into().ok()?,
            (c * x + d * y).try_into().ok()?,
        ))
    }
}

/// Prints `as given`, `turned 90`, `mirrored` or `mirrored and turned 90`.
impl fmt::Display for Orientation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.is_mirrored, self.degrees) {
            (false, 0) => f.write_str("as given"),
            (true, 0) => f.write_str("mirrored"),
            (false, degrees) => write!(f, "turned {degrees}"),
            (true, degrees) => write!(f, "mirrored and turned {degrees}"),
        }
    }
}
