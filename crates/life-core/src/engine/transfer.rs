//! Cells on their way between a pattern and an engine.

use num_bigint::BigInt;

use super::{Area, Fault};
use crate::pattern::quadtree::{LEAF_LEVEL, Quadtree};
use crate::pattern::strips::{self, Planes, occupied, state_at};
use crate::pattern::{Body, Strip};

/// Takes the `x` and `y` of up to 64 cells in a row, and their planes, not all zero.
type TryVisit<'a> = &'a mut dyn FnMut(i64, i64, &Planes) -> Result<(), Fault>;

/// Cuts 64 cells that start at any `x` where strips start.
pub(super) fn strips_of(x: i64, y: i64, planes: &[u64], mut visit: impl FnMut(Strip)) {
    let shift = x & 63;
    let x = x & !63;
    for (plane, &word) in (0..).zip(planes) {
        let rest = word >> 1 >> (63 - shift);
        for (x, bits) in [(x, word << shift), (x.wrapping_add(64), rest)] {
            if bits != 0 {
                visit(Strip { y, x, plane, bits });
            }
        }
    }
}

/// Refuses cells outside [`Area::NEAR`].
pub(super) fn check_near(body: &Body) -> Result<(), Fault> {
    let near = match body {
        Body::Strips(strips) => (strips.iter()).all(|strip| Area::NEAR.contains(strip.x, strip.y)),
        Body::Tree(_) => (body.bounds())
            .is_none_or(|bounds| bounds.corners().iter().all(|edge| edge.bits() <= 62)),
    };
    near.then_some(()).ok_or(Fault::Range)
}

/// Shows every live cell of `body` once, without copying it, until `visit` fails. The cells must
/// have passed [`check_near`].
pub(super) fn each_word(body: &Body, visit: TryVisit) -> Result<(), Fault> {
    match body {
        Body::Strips(strips) => {
            strips::words(strips).try_for_each(|(x, y, planes)| visit(x, y, &planes))
        }
        Body::Tree(tree) => {
            // The root's corner may be far out, but arithmetic modulo 2^64 finds each live cell.
            let wrapped = |at: &BigInt| u64::try_from(at & BigInt::from(u64::MAX)).unwrap_or(0);
            let (x, y) = tree.origin();
            let corner = (wrapped(x) as i64, wrapped(y) as i64);
            each_word_under(tree, tree.level(), tree.root(), corner, visit)
        }
    }
}

fn each_word_under(
    tree: &Quadtree,
    level: u32,
    id: u32,
    (x, y): (i64, i64),
    visit: TryVisit,
) -> Result<(), Fault> {
    if id == 0 {
        return Ok(());
    } else if level > LEAF_LEVEL {
        let half = 1_i64.checked_shl(level - 1).unwrap_or(0);
        return (0..).zip(tree.children(id)).try_for_each(|(i, child)| {
            let corner = (x.wrapping_add(i % 2 * half), y.wrapping_add(i / 2 * half));
            each_word_under(tree, level - 1, child, corner, visit)
        });
    }
    let leaf = tree.leaf(id);
    let mut planes = Planes::default();
    let live = occupied(leaf);
    for row in (0..8).filter(|row| live >> (8 * row) & 0xff != 0) {
        for (cells, word) in planes.iter_mut().zip(leaf) {
            *cells = word >> (8 * row) & 0xff;
        }
        visit(x, y + row, &planes)?;
    }
    Ok(())
}

/// Calls `visit` with the place and the state of each live cell of a run.
pub(crate) fn cells_of(x: i64, y: i64, planes: &[u64], mut visit: impl FnMut(i64, i64, u8)) {
    for bit in strips::ones(occupied(planes)) {
        visit(x + i64::from(bit), y, state_at(planes, bit));
    }
}
