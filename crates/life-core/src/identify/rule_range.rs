//! The least and the greatest isotropic rule under which a pattern evolves just as it does.

use crate::object::stepper::Stepper;
use crate::rule::{LinearMap, Neighbourhood, Rule};

/// `used` tells which blocks came up. A transition that did, in any orientation, keeps its
/// outcome; the others are all off in the least rule and all on in the greatest.
pub(super) fn least_and_greatest(
    rule: &Rule,
    stepper: &Stepper,
    used: &[bool; 512],
) -> Option<[Rule; 2]> {
    let (neighbourhood, mask) = match stepper.symmetry.maps().count() {
        8 => (Neighbourhood::Moore, 0o777),
        12 => (Neighbourhood::Hexagonal, stepper.mask),
        _ => return None,
    };
    // The empty block comes up all round any pattern.
    let mut fixed: [bool; 512] = std::array::from_fn(|block| block == 0);
    for block in (0..512).filter(|&block| used[usize::from(block)]) {
        for map in stepper.symmetry.maps() {
            fixed[usize::from(image(block & mask, map))] = true;
        }
    }
    let [least, greatest] = [false, true].map(|free| {
        rule.with_isotropic_table(neighbourhood, |block| {
            if fixed[usize::from(block & mask)] {
                stepper.lives(block)
            } else {
                free
            }
        })
    });
    least.zip(greatest).map(Into::into)
}

/// A block turned or mirrored. Its lowest bit is the cell at (1, 1), and the next the one at (0, 1).
fn image(block: u16, map: LinearMap) -> u16 {
    let bits = (0..9).filter(|bit| block >> bit & 1 == 1);
    let places = bits.map(|bit| map.apply((1 - bit % 3, 1 - bit / 3)));
    places.map(|(x, y)| 1 << (1 - x + 3 * (1 - y))).sum()
}
