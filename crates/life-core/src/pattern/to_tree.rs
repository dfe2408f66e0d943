//! From strips to a quadtree.
//!
//! Each band of 64 rows is cut into blocks of 64 x 64 cells, which become nodes at once. Only those
//! are listed, at most one for a strip, and the list is then joined level by level in place.

use smallvec::SmallVec;

use super::quadtree::{LEAF_LEVEL, Quadtree, TreeBuilder};
use super::strips::{self, Planes, Strip};

/// The level of a node that is one strip wide.
pub(super) const BLOCK_LEVEL: u32 = 6;

/// A node, and its row and column among the nodes of its level.
type Placed = (u64, u64, u32);

/// `None` past `max_nodes`. The tree's origin is a multiple of 64 both ways.
pub(super) fn to_tree(strips: &[Strip], max_nodes: usize) -> Option<Quadtree> {
    let mut builder = TreeBuilder::within(strips::planes(strips), max_nodes);
    let [left, top, ..] = strips::corners(strips).unwrap_or_default();
    let (left, top) = (left & !63, top & !63);

    let mut nodes: Vec<Placed> = Vec::new();
    let mut block = SmallVec::<[Strip; 64]>::new();
    for band in strips.chunk_by(|a, b| a.y >> 6 == b.y >> 6) {
        let mut rows: SmallVec<[&[Strip]; 64]> = band.chunk_by(|a, b| a.y == b.y).collect();
        while let Some(x) = rows.iter().map(|row| row[0].x).min() {
            block.clear();
            rows.retain(|row| {
                let taken = row.iter().take_while(|strip| strip.x == x).count();
                block.extend_from_slice(&row[..taken]);
                *row = &row[taken..];
                !row.is_empty()
            });
            let id = node(&mut builder, &block, 0, BLOCK_LEVEL);
            if builder.is_full() {
                return None;
            }
            nodes.push((band[0].y.abs_diff(top) >> 6, x.abs_diff(left) >> 6, id));
        }
    }

    let mut level = BLOCK_LEVEL;
    while !matches!(nodes[..], [] | [(0, 0, _)]) {
        join(&mut builder, &mut nodes);
        level += 1;
    }
    let root = nodes.first().map_or(0, |node| node.2);
    (!builder.is_full()).then(|| builder.finish(root, level, left.into(), top.into()))
}

/// The node whose rows are `strips`, which share one `x`, from their bit `column` on.
fn node(builder: &mut TreeBuilder, strips: &[Strip], column: u32, level: u32) -> u32 {
    let columns = u64::MAX >> (64 - (1 << level)) << column;
    if strips.iter().all(|strip| strip.bits & columns == 0) {
        return 0;
    }
    if level == LEAF_LEVEL {
        let mut leaf = Planes::default();
        for strip in strips {
            leaf[usize::from(strip.plane)] |= (strip.bits >> column & 0xff) << (8 * (strip.y & 7));
        }
        return builder.leaf(&leaf);
    }
    let half = 1 << (level - 1);
    let (north, south) =
        strips.split_at(strips.partition_point(|strip| strip.y & i64::from(half) == 0));
    let quarters = [(north, 0), (north, half), (south, 0), (south, half)];
    let children = quarters.map(|(rows, step)| node(builder, rows, column + step, level - 1));
    builder.branch(children)
}

/// Replaces the nodes of one level by their parents.
fn join(builder: &mut TreeBuilder, nodes: &mut Vec<Placed>) {
    let parent = |&(row, column, _): &Placed| (row / 2, column / 2);
    nodes.sort_unstable_by_key(parent);
    let mut next = 0;
    let mut joined = 0;
    while let Some(place) = nodes.get(next).map(parent) {
        let mut children = [0; 4];
        while let Some(&(row, column, id)) = nodes.get(next).filter(|node| parent(node) == place) {
            children[(row % 2 * 2 + column % 2) as usize] = id;
            next += 1;
        }
        nodes[joined] = (place.0, place.1, builder.branch(children));
        joined += 1;
    }
    nodes.truncate(joined);
}
