//! From a quadtree to strips. Its cells must be within 64-bit coordinates.
//!
//! A band is the nodes of one level that lie side by side. Bands are halved, top half first, until
//! they are 64 rows high, and those are read row by row. So the strips come in order, and beside
//! them only a few bands are held, with at most two nodes for a strip.

use super::quadtree::{LEAF_LEVEL, Quadtree, low_bits};
use super::strips::{Planes, Strip, StripWriter};
use super::to_tree::BLOCK_LEVEL;

/// How many strips are gathered before they are handed on.
const CHUNK: usize = 1 << 10;

/// The widest band, in nodes, that is split down to its leaves, which is quicker to read.
const MAX_SPLIT_BAND: usize = 1 << 10;

/// The number of rows of leaves that are not dead, in all planes. A strip takes in at most nine
/// of these, and each lies in at most two strips.
fn leaf_rows(tree: &Quadtree) -> u64 {
    let of_leaf = |leaf: &[u64]| {
        let rows = leaf.iter().flat_map(|word| word.to_le_bytes());
        rows.filter(|&row| row != 0).count() as u64
    };
    let sum = |parts: [&u64; 4]| parts.into_iter().copied().fold(0, u64::saturating_add);
    tree.fold(of_leaf, sum)
}

pub(super) fn has_at_most(tree: &Quadtree, limit: usize) -> bool {
    let rows = leaf_rows(tree);
    rows <= limit as u64 / 2 || (rows / 9 <= limit as u64 && for_each_chunk(tree, limit, |_| {}))
}

/// `None` if there would be more than `limit` strips.
pub(super) fn to_strips(tree: &Quadtree, limit: usize) -> Option<Vec<Strip>> {
    let mut strips = Vec::new();
    let fits = leaf_rows(tree) / 9 <= limit as u64
        && for_each_chunk(tree, limit, |chunk| strips.extend_from_slice(chunk));
    strips.shrink_to_fit();
    fits.then_some(strips)
}

/// Hands on the strips in order. Stops, and returns `false`, if there are more than `limit`.
pub(super) fn for_each_chunk(
    tree: &Quadtree,
    mut limit: usize,
    mut visit: impl FnMut(&[Strip]),
) -> bool {
    let mut writer = StripWriter::new(tree.planes());
    // Every live cell is in range, so arithmetic modulo 2^64 finds its place.
    let (x, y) = tree.origin();
    let mut bands = vec![(tree.level(), low_bits(y), vec![(low_bits(x), tree.root())])];
    while let Some((level, y, nodes)) = bands.pop() {
        // A strip meets at most two nodes of 64 cells a side.
        if level >= BLOCK_LEVEL && nodes.len() / 2 > limit {
            return false;
        }
        if level > BLOCK_LEVEL || (level > LEAF_LEVEL && nodes.len() <= MAX_SPLIT_BAND) {
            let half = 1_i64.checked_shl(level - 1).unwrap_or(0);
            for (first, y) in [(2, y.wrapping_add(half)), (0, y)] {
                let pair = |&(x, id): &(i64, u32)| {
                    let children = tree.children(id);
                    [
                        (x, children[first]),
                        (x.wrapping_add(half), children[first + 1]),
                    ]
                };
                let band: Vec<_> = nodes
                    .iter()
                    .flat_map(pair)
                    .filter(|node| node.1 != 0)
                    .collect();
                if !band.is_empty() {
                    bands.push((level - 1, y, band));
                }
            }
            continue;
        }
        let mut cells = Planes::default();
        let cells = &mut cells[..tree.planes()];
        for row in 0..1 << level {
            for &(x, id) in &nodes {
                cells.fill(0);
                read_row(tree, id, level, (0, row), cells);
                writer.put(x, y.wrapping_add(row.into()), cells);
                if writer.len() >= CHUNK {
                    let Some(left) = limit.checked_sub(writer.len()) else {
                        return false;
                    };
                    limit = left;
                    writer.drain(&mut visit);
                }
            }
        }
    }
    let last = writer.finish();
    visit(&last);
    last.len() <= limit
}

/// Adds a row of a node to `cells`, from bit `column` on.
fn read_row(tree: &Quadtree, id: u32, level: u32, (column, row): (u32, u32), cells: &mut [u64]) {
    if level == LEAF_LEVEL {
        for (cells, word) in cells.iter_mut().zip(tree.leaf(id)) {
            *cells |= (word >> (8 * (row % 8)) & 0xff) << column;
        }
    } else if id != 0 {
        let half = 1 << (level - 1);
        let children = tree.children(id);
        let west = if row & half == 0 { 0 } else { 2 };
        read_row(tree, children[west], level - 1, (column, row), cells);
        read_row(
            tree,
            children[west + 1],
            level - 1,
            (column + half, row),
            cells,
        );
    }
}
