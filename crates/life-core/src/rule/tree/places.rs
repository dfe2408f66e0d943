//! The places of a 3 x 3 block, which are numbered in reading order:
//!
//! ```text
//! 0 1 2
//! 3 4 5
//! 6 7 8
//! ```

use crate::rule::neighbourhood::Neighbourhood;

pub(super) const CENTRE: u8 = 4;

/// The places in the order in which Golly's trees read them.
pub(super) fn tree_order(neighbourhood: Neighbourhood) -> &'static [u8] {
    match neighbourhood {
        Neighbourhood::VonNeumann | Neighbourhood::OneDimensional => &[1, 3, 5, 7, CENTRE],
        _ => &[0, 2, 6, 8, 1, 3, 5, 7, CENTRE],
    }
}

/// The neighbours' places in the order in which a table lists them.
#[cfg(feature = "rule-files")]
pub(super) fn ring(neighbourhood: Neighbourhood) -> Option<&'static [u8]> {
    match neighbourhood {
        Neighbourhood::Moore => Some(&[1, 2, 5, 8, 7, 6, 3, 0]),
        Neighbourhood::Hexagonal => Some(&[1, 5, 8, 7, 3, 0]),
        Neighbourhood::VonNeumann => Some(&[1, 5, 7, 3]),
        Neighbourhood::OneDimensional => Some(&[3, 5]),
        _ => None,
    }
}
