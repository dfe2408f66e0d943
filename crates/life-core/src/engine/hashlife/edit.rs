//! Pasting cells into a tree, and clearing them.

use num_bigint::BigInt;

use super::editor::Editor;
use super::tree::{LOWEST_ROOT, Tree};
use crate::engine::{Area, Fault};
use crate::pattern::{Body, MAX_LEVEL};

/// What a node takes while a pattern's tree is rebuilt to line up with ours: it is in a builder's
/// list and index, and in the tables of the shifts across and down.
const ALIGNED_NODE_BYTES: u64 = 96;

impl Tree {
    pub(super) fn paste(&mut self, body: &Body, most_bytes: u64) -> Result<(), Fault> {
        let Some(bounds) = body.bounds() else {
            return Ok(());
        };
        let bits = bounds
            .corners()
            .map(|edge| if edge < BigInt::ZERO { !edge } else { edge }.bits());
        let level = bits
            .into_iter()
            .map(|bits| bits as u32 + 1)
            .fold(LOWEST_ROOT, u32::max);
        if level > MAX_LEVEL {
            return Err(Fault::Range);
        }
        let both = level.max(self.level);
        let under = self.padded(self.root, self.level, both)?;
        let over = match body {
            Body::Strips(strips) => {
                Editor::new(&mut self.store, most_bytes).import_strips(strips, level)?
            }
            Body::Tree(source) => {
                let corner = |level: u32| BigInt::from(-1) << (level - 1);
                let is_centred =
                    source.origin() == (&corner(source.level()), &corner(source.level()));
                if is_centred && source.level() == level {
                    Editor::new(&mut self.store, most_bytes).import(source, level, source.root())?
                } else {
                    let most_nodes =
                        usize::try_from(most_bytes / ALIGNED_NODE_BYTES).unwrap_or(usize::MAX);
                    let corner = corner(level);
                    let most_nodes = most_nodes.max(1024);
                    let source = body.aligned_tree_within(&corner, &corner, level, most_nodes);
                    let source = source.ok_or(Fault::Memory)?;
                    Editor::new(&mut self.store, most_bytes).import(
                        &source,
                        level,
                        source.root(),
                    )?
                }
            }
        };
        let over = self.padded(over, level, both)?;
        let root = Editor::new(&mut self.store, most_bytes).overlay(both, under, over)?;
        self.replace(root, both);
        Ok(())
    }

    /// [`Area::ALL`] also clears the cells beyond 64-bit coordinates.
    pub(super) fn clear(&mut self, area: Area, most_bytes: u64) -> Result<(), Fault> {
        if area == Area::ALL {
            self.replace(0, LOWEST_ROOT);
            return Ok(());
        }
        let level = self.level;
        let root = self.root;
        let root =
            Editor::new(&mut self.store, most_bytes).clear_children(level, root, (-1, -1), area)?;
        self.replace(root, level);
        Ok(())
    }
}
