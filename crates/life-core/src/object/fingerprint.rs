//! A hash of a pattern's cells that depends neither on where they are nor on how they are stored.
//!
//! It is the sum of `state * ACROSS^x * DOWN^y` modulo 2^64, so a move only multiplies it, and a
//! quadtree's node has one value wherever it is used. Equal hashes are a hint, never a proof.

use num_bigint::BigInt;

use crate::geometry::Bounds;
use crate::pattern::strips::ones;
use crate::pattern::{Body, Pattern};

/// Both are 5 modulo 8, and so have the greatest order.
const ACROSS: u64 = 0x9e37_79b9_7f4a_7c15;
const DOWN: u64 = 0xd134_2543_de82_ef95;

/// Exponents count modulo 2^64, which the order of every odd base divides.
const fn power(mut base: u64, mut exponent: u64) -> u64 {
    let mut product = 1_u64;
    while exponent != 0 {
        if exponent & 1 == 1 {
            product = product.wrapping_mul(base);
        }
        base = base.wrapping_mul(base);
        exponent >>= 1;
    }
    product
}

/// The term of each bit of a word whose rows are `width` bits long.
const fn terms(width: u64) -> [u64; 64] {
    let mut terms = [0; 64];
    let mut bit = 0;
    while bit < 64 {
        terms[bit as usize] = power(ACROSS, bit % width).wrapping_mul(power(DOWN, bit / width));
        bit += 1;
    }
    terms
}

const STRIP: [u64; 64] = terms(64);
const LEAF: [u64; 64] = terms(8);

fn sum(terms: &[u64; 64], bits: u64, plane: usize) -> u64 {
    ones(bits).fold(0_u64, |sum, bit| sum.wrapping_add(terms[bit as usize])) << plane
}

fn low_bits(number: &BigInt) -> u64 {
    u64::try_from(number & BigInt::from(u64::MAX)).unwrap_or(0)
}

/// The place does count along a side of the grid that is bounded. `bounds` are the pattern's.
pub(super) fn fingerprint(pattern: &Pattern, bounds: &Bounds) -> u64 {
    let [left, top] = [bounds.x(), bounds.y()].map(|edge| low_bits(&edge.to_big()));
    let (hash, x, y) = match pattern.body() {
        Body::Strips(strips) => {
            let x = left & !63;
            let mut hash = 0_u64;
            for row in strips.chunk_by(|a, b| a.y == b.y) {
                let row_sum = row.iter().fold(0_u64, |total, strip| {
                    let offset = (strip.x as u64).wrapping_sub(x) / 64;
                    let place = power(const { power(ACROSS, 64) }, offset);
                    let term = sum(&STRIP, strip.bits, strip.plane.into());
                    total.wrapping_add(term.wrapping_mul(place))
                });
                let place = power(DOWN, (row[0].y as u64).wrapping_sub(top));
                hash = hash.wrapping_add(row_sum.wrapping_mul(place));
            }
            (hash, x, top)
        }
        Body::Tree(tree) => {
            // A node's hash, and the factors of a move by its side. The empty node's are all 0.
            let leaf = |planes: &[u64]| {
                let terms = planes.iter().enumerate();
                let hash = terms.fold(0_u64, |total, (plane, &bits)| {
                    total.wrapping_add(sum(&LEAF, bits, plane))
                });
                [hash, const { power(ACROSS, 8) }, const { power(DOWN, 8) }]
            };
            let branch = |parts: [&[u64; 3]; 4]| {
                let [across, down] = [1, 2].map(|at| parts.iter().fold(0, |any, p| any | p[at]));
                let row =
                    |at: usize| parts[at][0].wrapping_add(parts[at + 1][0].wrapping_mul(across));
                let hash = row(0).wrapping_add(row(2).wrapping_mul(down));
                [hash, across.wrapping_mul(across), down.wrapping_mul(down)]
            };
            let (x, y) = tree.origin();
            (tree.fold(leaf, branch)[0], low_bits(x), low_bits(y))
        }
    };
    let grid = pattern.rule().grid();
    let origin = |edge: u64, length: u32| if length == 0 { edge } else { 0 };
    hash.wrapping_mul(power(ACROSS, x.wrapping_sub(origin(left, grid.width()))))
        .wrapping_mul(power(DOWN, y.wrapping_sub(origin(top, grid.height()))))
}
