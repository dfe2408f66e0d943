//! The symmetries that a search can impose on its box.

use std::fmt;

use crate::rule::LinearMap;

/// A symmetry about the middle of a search's box. It reads and prints as the name in brackets.
///
/// A glide reflection takes each generation to the one half a period later.
///
/// ```
/// # use life_core::BoxSymmetry;
/// assert_eq!("D2|".parse(), Ok(BoxSymmetry::LeftRight));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BoxSymmetry {
    /// None (`C1`).
    #[default]
    None,
    /// A half turn (`C2`).
    HalfTurn,
    /// Quarter turns (`C4`).
    QuarterTurn,
    /// A mirror that swaps left and right (`D2|`).
    LeftRight,
    /// A mirror that swaps top and bottom (`D2-`).
    TopBottom,
    /// A mirror from the top left corner to the bottom right (`D2\`).
    Diagonal,
    /// A mirror from the top right corner to the bottom left (`D2/`).
    Antidiagonal,
    /// Both orthogonal mirrors (`D4+`).
    BothAxes,
    /// Both diagonal mirrors (`D4X`).
    BothDiagonals,
    /// All turns and mirrors (`D8`).
    Full,
    /// A glide reflection that swaps left and right (`G|`).
    GlideLeftRight,
    /// A glide reflection that swaps top and bottom (`G-`).
    GlideTopBottom,
    /// A glide reflection along the diagonal, like the glider's (`G\`).
    GlideDiagonal,
    /// A glide reflection along the antidiagonal (`G/`).
    GlideAntidiagonal,
}

/// Each symmetry, its name, and its maps but the identity, as places in [`LinearMap::SQUARE`].
const SYMMETRIES: [(BoxSymmetry, &str, &[usize]); 14] = [
    (BoxSymmetry::None, "C1", &[]),
    (BoxSymmetry::HalfTurn, "C2", &[2]),
    (BoxSymmetry::QuarterTurn, "C4", &[1, 2, 3]),
    (BoxSymmetry::LeftRight, "D2|", &[4]),
    (BoxSymmetry::TopBottom, "D2-", &[6]),
    (BoxSymmetry::Diagonal, "D2\\", &[7]),
    (BoxSymmetry::Antidiagonal, "D2/", &[5]),
    (BoxSymmetry::BothAxes, "D4+", &[2, 4, 6]),
    (BoxSymmetry::BothDiagonals, "D4X", &[2, 5, 7]),
    (BoxSymmetry::Full, "D8", &[1, 2, 3, 4, 5, 6, 7]),
    (BoxSymmetry::GlideLeftRight, "G|", &[4]),
    (BoxSymmetry::GlideTopBottom, "G-", &[6]),
    (BoxSymmetry::GlideDiagonal, "G\\", &[7]),
    (BoxSymmetry::GlideAntidiagonal, "G/", &[5]),
];

impl BoxSymmetry {
    pub(super) fn all() -> impl Iterator<Item = Self> {
        SYMMETRIES.into_iter().map(|(symmetry, ..)| symmetry)
    }

    pub(super) fn name(self) -> &'static str {
        SYMMETRIES[self as usize].1
    }

    /// Its turns and reflections, but for the identity.
    pub(super) fn maps(self) -> impl Iterator<Item = LinearMap> {
        let places = SYMMETRIES[self as usize].2.iter();
        places.map(|&place| LinearMap::SQUARE[place])
    }

    pub(super) fn is_glide(self) -> bool {
        self.name().starts_with('G')
    }

    /// Whether each pattern with this symmetry also has the `other`.
    pub(super) fn implies(self, other: Self) -> bool {
        let has = |map| self.is_glide() == other.is_glide() && self.maps().any(|own| own == map);
        other.maps().all(has)
    }

    pub(super) fn names() -> String {
        SYMMETRIES.map(|(_, name, _)| name).join(" ")
    }
}

impl fmt::Display for BoxSymmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
