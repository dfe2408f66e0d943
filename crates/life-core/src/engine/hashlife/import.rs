//! Strips of cells into nodes, in little more memory than the nodes take.

use std::cmp::Ordering;

use super::editor::Editor;
use super::leaf::{LEAF_LEVEL, Leaf};
use crate::engine::Fault;
use crate::pattern::Strip;
use crate::pattern::strips::MAX_PLANES;

/// A leaf's row and column, counted from the corner of the root, and its id.
type Placed = (u64, u64, u32);

impl Editor<'_> {
    /// The node of `level`, centred on the origin, that has these cells.
    pub(super) fn import_strips(&mut self, strips: &[Strip], level: u32) -> Result<u32, Fault> {
        let batch = (self.most_bytes / 1024).clamp(16, 1 << 16) as usize;
        let place = |at: i64| ((at >> LEAF_LEVEL) + (1 << (level - 1 - LEAF_LEVEL))) as u64;
        let mut root = 0;
        let mut leaves = Vec::new();
        let mut rows = Vec::new();
        let planes = self.store.planes;
        for band in strips.chunk_by(|a, b| a.y >> LEAF_LEVEL == b.y >> LEAF_LEVEL) {
            rows.extend(band.chunk_by(|a, b| a.y == b.y));
            while let Some(x) = rows.iter().map(|row| row[0].x).min() {
                // A strip is as wide as two leaves.
                let mut halves = [[Leaf::EMPTY; MAX_PLANES]; 2];
                rows.retain_mut(|row| {
                    while let Some((strip, rest)) = row.split_first().filter(|(s, _)| s.x == x) {
                        let plane = usize::from(strip.plane);
                        let y = strip.y.rem_euclid(32) as usize;
                        *halves[0][plane].row_mut(y) = strip.bits as u32;
                        *halves[1][plane].row_mut(y) = (strip.bits >> 32) as u32;
                        *row = rest;
                    }
                    !row.is_empty()
                });
                for (x, half) in [x, x + 32].into_iter().zip(&halves) {
                    match self.store.add_leaf(&half[..planes]) {
                        0 => {}
                        id => leaves.push((place(band[0].y), place(x), id)),
                    }
                }
                self.check_memory()?;
                if leaves.len() >= batch {
                    root = self.add_leaves(level, root, &mut leaves)?;
                }
            }
        }
        self.add_leaves(level, root, &mut leaves)
    }

    /// Empties `leaves` into a tree.
    fn add_leaves(
        &mut self,
        level: u32,
        root: u32,
        leaves: &mut Vec<Placed>,
    ) -> Result<u32, Fault> {
        leaves.sort_unstable_by(z_order);
        let added = self.assemble(level, leaves)?;
        leaves.clear();
        self.overlay(level, root, added)
    }

    /// The node that holds some leaves, which are in Z-order.
    fn assemble(&mut self, level: u32, mut leaves: &[Placed]) -> Result<u32, Fault> {
        if level == LEAF_LEVEL || leaves.is_empty() {
            return Ok(leaves.first().map_or(0, |&(.., id)| id));
        }
        self.check_memory()?;
        let bit = level - 1 - LEAF_LEVEL;
        let mut children = [0; 4];
        let quadrant = |&(row, column, _): &Placed| 2 * (row >> bit & 1) + (column >> bit & 1);
        for (i, child) in (0..).zip(&mut children) {
            let (own, rest) = leaves.split_at(leaves.partition_point(|leaf| quadrant(leaf) == i));
            leaves = rest;
            *child = self.assemble(level - 1, own)?;
        }
        Ok(self.store.join(level, children))
    }
}

/// The order of a walk over the tree: the axis that differs in the higher bit decides.
fn z_order(a: &Placed, b: &Placed) -> Ordering {
    if (a.0 ^ b.0).leading_zeros() <= (a.1 ^ b.1).leading_zeros() {
        a.0.cmp(&b.0)
    } else {
        a.1.cmp(&b.1)
    }
}
