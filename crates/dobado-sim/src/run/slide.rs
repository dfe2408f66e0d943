//! How a disc moves, and slides along what it meets.

use smallvec::SmallVec;

use crate::geometry::{Contact, Sweep, Vector};

/// The most straight legs in one step.
const MAX_LEGS: usize = 4;

/// A blocked disc that would move no more ticks than this stays: that much is only rounding.
const MAX_ROUNDING: i64 = 3;

/// The straight legs of one step, each as the place where it ends.
pub(crate) type Legs = SmallVec<[Vector; MAX_LEGS]>;

/// The way that a disc takes when `sweep` is stopped by `contact`.
///
/// The disc goes up to the contact, and spends the rest of its stride along the surface that it
/// touches, without friction. It stops where two surfaces hold it. Every leg has been found clear
/// by `first_contact`, so no rounding here can put the disc into or through anything.
pub(crate) fn slide(
    mut sweep: Sweep,
    mut contact: Contact,
    first_contact: impl Fn(&Sweep) -> Option<Contact>,
) -> Legs {
    let start = sweep.from;
    let mut rest = sweep.by;
    let mut legs = Legs::new();
    let mut held_by = Vector::ZERO;
    for leg in 1..=MAX_LEGS {
        let advance = approach(&sweep, &contact, &first_contact);
        if advance != Vector::ZERO {
            sweep.from = sweep.from + advance;
            legs.push(sweep.from);
        }
        rest = rest - contact.part_of(rest, Vector::ZERO);
        let normal = contact.normal(sweep.from);
        sweep.by = along_surface(rest, normal);
        if leg == MAX_LEGS || sweep.by == Vector::ZERO || sweep.by.dot(held_by) < 0 {
            break;
        }
        held_by = normal;
        let Some(next) = first_contact(&sweep) else {
            legs.push(sweep.from + sweep.by);
            break;
        };
        contact = next;
    }
    if legs
        .iter()
        .all(|&end| (end - start).max_norm() <= MAX_ROUNDING)
    {
        legs.clear();
    }
    legs
}

/// A clear move that ends on the lattice, as near to the contact as possible.
fn approach(
    sweep: &Sweep,
    contact: &Contact,
    first_contact: impl Fn(&Sweep) -> Option<Contact>,
) -> Vector {
    let outwards = contact.normal(sweep.from + contact.part_of(sweep.by, Vector::ZERO));
    let whole = contact.part_of(sweep.by, outwards);
    let is_clear =
        |&by: &Vector| by == Vector::ZERO || first_contact(&Sweep { by, ..*sweep }).is_none();
    if is_clear(&whole) {
        return whole;
    }
    // Rounding away from one solid has grazed another. Try the lattice points on every side of
    // the way, ever earlier; the last of them is the start.
    let length = whole.max_norm();
    let shortfalls =
        std::iter::successors(Some(0), |&short| (short < length).then_some(2 * short + 1));
    let parts = shortfalls.map(|short| {
        let (numerator, denominator) = contact.part();
        (
            numerator * i128::from((length - short).max(0)),
            denominator * i128::from(length),
        )
    });
    let sides = [(1, 1), (1, -1), (-1, 1), (-1, -1)].map(|(x, y)| Vector::new(x, y));
    let mut moves = parts.flat_map(|(numerator, denominator)| {
        sides.map(|side| sweep.by.scale(numerator, denominator, side))
    });
    moves.find(is_clear).unwrap_or(Vector::ZERO)
}

/// What is left of `wish` without its part into a surface, rounded away from the surface.
fn along_surface(wish: Vector, normal: Vector) -> Vector {
    match (normal.x, normal.y) {
        _ if wish.dot(normal) >= 0 => wish,
        (0, _) => Vector::new(wish.x, 0),
        (_, 0) => Vector::new(0, wish.y),
        _ => {
            let tangent = normal.perpendicular();
            tangent.scale(tangent.dot(wish), tangent.dot(tangent), normal)
        }
    }
}
