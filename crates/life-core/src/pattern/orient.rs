//! Turns and mirrors cells about the cell (0, 0).
//!
//! Each of the square's eight maps is three optional steps: swap rows and columns, negate x,
//! negate y. Strips take these one by one, and a quadtree all at once, leaf by leaf.

use std::borrow::Cow;

use num_bigint::BigInt;

use super::body::Body;
use super::cells::Cells;
use super::quadtree::Quadtree;
use super::rebuild::map_leaves;
use super::strips::{self, Strip};
use crate::geometry::Cell;
use crate::rule::LinearMap;

/// The most strips that are turned cell by cell, as the hexagon's turns shear a quadtree.
const MAX_SHEARED_STRIPS: usize = 1 << 18;

/// A block of 64 x 64 with up to this many cells is transposed cell by cell. Swapping halves takes
/// 192 steps however few they are.
const MAX_SPARSE_CELLS: u32 = 192;

/// One of the square's maps, as the steps that make it, in order.
#[derive(Clone, Copy)]
pub(super) struct Steps {
    pub transposes: bool,
    pub negates_x: bool,
    pub negates_y: bool,
}

impl Steps {
    /// `None` for a turn of the hexagon that shears the square grid.
    pub(super) fn of(map: LinearMap) -> Option<Self> {
        let (transposes, x, y) = match map.0 {
            [x, 0, 0, y] => (false, x, y),
            [0, x, y, 0] => (true, x, y),
            _ => return None,
        };
        Some(Self {
            transposes,
            negates_x: x < 0,
            negates_y: y < 0,
        })
    }

    /// The last two steps, where negating takes (x, y) to (`right` - x, `bottom` - y).
    pub(super) fn negate(self, strips: &[Strip], right: i64, bottom: i64) -> Cow<'_, [Strip]> {
        let mut strips = Cow::Borrowed(strips);
        if self.negates_x {
            strips = strips::mirror(&strips, right).into();
        }
        if self.negates_y {
            strips = strips::flip(&strips, bottom).into();
        }
        strips
    }
}

/// Applies one of the square's maps.
pub(super) fn square(body: &Body, map: LinearMap) -> Body {
    debug_assert!(Steps::of(map).is_some());
    any(body, map).unwrap_or_default()
}

/// Applies any map. `None` if it shears, and the cells are too many or too far out.
pub(super) fn any(body: &Body, map: LinearMap) -> Option<Body> {
    let Some(steps) = Steps::of(map) else {
        return sheared(body, map);
    };
    let can_negate = |strips: &[Strip]| {
        strips::corners(strips).is_none_or(|corners| !corners.contains(&i64::MIN))
    };
    Some(match body {
        Body::Strips(strips) if can_negate(strips) => {
            let strips = if steps.transposes {
                Cow::Owned(transpose(strips))
            } else {
                Cow::Borrowed(&strips[..])
            };
            Body::from_sorted(steps.negate(&strips, 0, 0).into_owned())
        }
        _ => Body::from(turn_tree(&body.to_tree(), steps)).in_form_of(&[body]),
    })
}

fn sheared(body: &Body, map: LinearMap) -> Option<Body> {
    let is_near = body.corners().iter().all(|edge| edge.bits() <= 60);
    let strips = body.to_strips(MAX_SHEARED_STRIPS).filter(|_| is_near)?;
    let turn = |cell: Cell| {
        let (x, y) = map.apply((cell.x, cell.y));
        Cell { x, y, ..cell }
    };
    Some(Body::from_cells(Cells::new(Body::Strips(strips)).map(turn)))
}

/// Swaps rows and columns, a block of 64 x 64 cells at a time.
pub(super) fn transpose(strips: &[Strip]) -> Vec<Strip> {
    let block_of = |strip: &Strip| (strip.x, strip.y & !63, strip.plane);
    let mut by_block = strips.to_vec();
    by_block.sort_by_key(block_of);
    let mut transposed = Vec::with_capacity(strips.len());
    for block in by_block.chunk_by(|a, b| block_of(a) == block_of(b)) {
        let (left, top, plane) = block_of(&block[0]);
        let columns = columns(block);
        let used = block.iter().fold(0, |used, strip| used | strip.bits);
        transposed.extend(strips::ones(used).map(|column| Strip {
            y: left + i64::from(column),
            x: top,
            plane,
            bits: columns[column as usize],
        }));
    }
    // The blocks of a band are sorted runs, which a stable sort merges.
    transposed.sort_by_key(|strip| (strip.y, strip.x, strip.plane));
    transposed
}

/// The columns of a block of 64 x 64 cells, from its rows.
fn columns(rows: &[Strip]) -> [u64; 64] {
    let mut words = [0; 64];
    let cells: u32 = rows.iter().map(|row| row.bits.count_ones()).sum();
    if cells <= MAX_SPARSE_CELLS {
        for row in rows {
            for column in strips::ones(row.bits) {
                words[column as usize] |= 1 << (row.y & 63);
            }
        }
        return words;
    }
    for row in rows {
        words[(row.y & 63) as usize] = row.bits;
    }
    // Swaps the off-diagonal quarters of the block, then of each quarter, and so on.
    let mut half = 32;
    let mut mask = u64::MAX >> 32;
    while half > 0 {
        for group in words.chunks_exact_mut(2 * half) {
            let (upper, lower) = group.split_at_mut(half);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let differing = (*upper >> half ^ *lower) & mask;
                *upper ^= differing << half;
                *lower ^= differing;
            }
        }
        half /= 2;
        mask ^= mask << half;
    }
    words
}

fn turn_tree(tree: &Quadtree, steps: Steps) -> Quadtree {
    let (mut x, mut y) = (tree.origin().0.clone(), tree.origin().1.clone());
    let negated = |near: &BigInt| -> BigInt { 1 - near - (BigInt::from(1) << tree.level()) };
    // Which old child each new one comes from.
    let mut order = [0, 1, 2, 3];
    if steps.transposes {
        std::mem::swap(&mut x, &mut y);
        order.swap(1, 2);
    }
    if steps.negates_x {
        x = negated(&x);
        order.swap(0, 1);
        order.swap(2, 3);
    }
    if steps.negates_y {
        y = negated(&y);
        order.rotate_left(2);
    }
    let turn_leaf = |mut leaf: u64| {
        if steps.transposes {
            leaf = transpose_leaf(leaf);
        }
        if steps.negates_x {
            leaf = leaf.reverse_bits().swap_bytes();
        }
        if steps.negates_y {
            leaf = leaf.swap_bytes();
        }
        leaf
    };
    map_leaves(tree, tree.planes(), order, |planes| planes.map(turn_leaf)).with_origin(x, y)
}

/// Swaps the off-diagonal corners of each 2 x 2 block, then of each 4 x 4, then of the whole leaf.
fn transpose_leaf(leaf: u64) -> u64 {
    let corners = [
        (7, 0x00aa_00aa_00aa_00aa),
        (14, 0x0000_cccc_0000_cccc),
        (28, 0xf0f0_f0f0),
    ];
    corners
        .into_iter()
        .fold(leaf, |leaf, (distance, mask): (u32, u64)| {
            let differing = (leaf ^ leaf >> distance) & mask;
            leaf ^ differing ^ differing << distance
        })
}
