//! The turns and reflections of the square grid and of the sheared hexagonal one.

use std::fmt;

use super::neighbourhood::Neighbourhood;

/// A turn or a reflection about (0, 0): `[a, b, c, d]` takes (x, y) to (ax + by, cx + dy).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct LinearMap(pub [i8; 4]);

impl LinearMap {
    /// The four turns, clockwise from the identity, and then the four reflections.
    pub(crate) const SQUARE: [Self; 8] = [
        Self([1, 0, 0, 1]),
        Self([0, -1, 1, 0]),
        Self([-1, 0, 0, -1]),
        Self([0, 1, -1, 0]),
        Self([-1, 0, 0, 1]),
        Self([0, -1, -1, 0]),
        Self([1, 0, 0, -1]),
        Self([0, 1, 1, 0]),
    ];

    /// The six turns, clockwise from the identity, and then the six reflections, of the grid in
    /// which (1, 0), (1, 1) and (0, 1) are neighbours of (0, 0).
    pub(crate) const HEXAGON: [Self; 12] = [
        Self([1, 0, 0, 1]),
        Self([1, -1, 1, 0]),
        Self([0, -1, 1, -1]),
        Self([-1, 0, 0, -1]),
        Self([-1, 1, -1, 0]),
        Self([0, 1, -1, 1]),
        Self([0, 1, 1, 0]),
        Self([-1, 1, 0, 1]),
        Self([-1, 0, -1, 1]),
        Self([0, -1, -1, 0]),
        Self([1, -1, 0, -1]),
        Self([1, 0, 1, -1]),
    ];

    /// Those of the grid that a neighbourhood is drawn on.
    pub(super) fn all_of(neighbourhood: Neighbourhood) -> &'static [Self] {
        if neighbourhood.is_hexagonal() {
            &Self::HEXAGON
        } else {
            &Self::SQUARE
        }
    }

    /// Both coordinates must be within 2^62 of zero.
    #[inline]
    pub(crate) const fn apply(self, (x, y): (i64, i64)) -> (i64, i64) {
        let [a, b, c, d] = self.0;
        (a as i64 * x + b as i64 * y, c as i64 * x + d as i64 * y)
    }
}

/// The turns and reflections of a pattern that do the same to its future.
///
/// It prints as its group, by order: `C1` to `C6` for turns alone, and `D2` to `D12` with reflections.
///
/// ```
/// # use life_core::Rule;
/// assert_eq!(Rule::default().symmetry().to_string(), "D8");
/// let symmetry = "W22".parse::<Rule>()?.symmetry();
/// assert_eq!((symmetry.turns(), symmetry.reflections()), (1, 1));
/// # Ok::<(), life_core::RuleError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RuleSymmetry {
    hexagonal: bool,
    /// A bit for each map of the square, or of the hexagon.
    members: u16,
}

impl RuleSymmetry {
    pub(super) const SQUARE: Self = Self {
        hexagonal: false,
        members: 0xff,
    };

    #[cfg(feature = "rule-files")]
    pub(super) const NONE: Self = Self {
        hexagonal: false,
        members: 1,
    };

    /// The number of turns, counting the one by no angle: 1, 2, 3, 4 or 6.
    pub fn turns(&self) -> u32 {
        let turns = if self.hexagonal { 0x3f } else { 0xf };
        (self.members & turns).count_ones()
    }

    /// The number of mirror lines: none, or as many as there are turns.
    pub fn reflections(&self) -> u32 {
        self.members.count_ones() - self.turns()
    }

    /// The maps that both have.
    pub(super) fn shared_with(self, other: Self, neighbourhood: Neighbourhood) -> Self {
        if self == other {
            return self;
        }
        Self::of(neighbourhood, |map| self.has(map) && other.has(map))
    }

    pub(super) fn has(self, map: LinearMap) -> bool {
        self.maps().any(|member| member == map)
    }

    /// Those of its maps that belong to the neighbourhood's grid.
    pub(super) fn keeping(self, neighbourhood: Neighbourhood) -> Self {
        Self::of(neighbourhood, |map| self.has(map))
    }

    /// The maps of the neighbourhood's grid that `holds` accepts.
    pub(super) fn of(
        neighbourhood: Neighbourhood,
        mut holds: impl FnMut(LinearMap) -> bool,
    ) -> Self {
        let maps = (0..).zip(LinearMap::all_of(neighbourhood));
        Self {
            hexagonal: neighbourhood.is_hexagonal(),
            members: maps.map(|(bit, &map)| u16::from(holds(map)) << bit).sum(),
        }
    }

    /// The identity comes first.
    pub(crate) fn maps(self) -> impl Iterator<Item = LinearMap> + Clone {
        let all: &[LinearMap] = if self.hexagonal {
            &LinearMap::HEXAGON
        } else {
            &LinearMap::SQUARE
        };
        let members = (0..)
            .zip(all)
            .filter(move |(bit, _)| self.members >> bit & 1 == 1);
        members.map(|(_, &map)| map)
    }
}

impl fmt::Display for RuleSymmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = if self.reflections() == 0 { 'C' } else { 'D' };
        f.pad(&format!("{letter}{}", self.members.count_ones()))
    }
}
