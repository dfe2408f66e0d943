//! The neighbourhoods of LifeViewer's triangular rules, such as `B2/S34L` and `B2/S34LV`.

use super::mask::Mask;
use crate::rule::neighbourhood::{Neighbourhood, Tiling};

/// The digits for 0 to 12 neighbours.
pub(super) const DIGITS: &str = "0123456789XYZ";

/// Each suffix for some of the twelve neighbours, and its cells round a triangle that points down.
const PARTS: [(&str, [&str; 3]); 6] = [
    ("LE", ["..o..", ".o.o.", "....."]),
    ("LV", ["oo.oo", "o...o", ".ooo."]),
    ("LI", ["o.o.o", ".o.o.", "..o.."]),
    ("LO", [".o.o.", "o...o", ".o.o."]),
    ("LB", [".ooo.", "oo.oo", ".o.o."]),
    ("LR", ["o...o", ".....", "..o.."]),
];

/// The mask of a suffix in upper case, and that suffix.
pub(super) fn mask(suffix: &str) -> Option<(Mask, &'static str)> {
    if suffix == "L" {
        return Some((
            Mask::new(Neighbourhood::Triangular, 2, Vec::new(), Vec::new()),
            "L",
        ));
    }
    let &(suffix, [above, beside, below]) = PARTS.iter().find(|part| part.0 == suffix)?;
    let cells = [".....", above, beside, below, "....."].concat();
    let weights = cells.chars().map(|cell| i8::from(cell == 'o')).collect();
    let shape = Neighbourhood::Weighted(Tiling::Triangles);
    Some((Mask::new(shape, 2, weights, Vec::new()), suffix))
}
