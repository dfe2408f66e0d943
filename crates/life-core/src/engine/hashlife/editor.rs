//! Making the nodes of one edit, each only once.

use super::leaf::{LEAF_LEVEL, LEAF_SIDE, Leaf, occupied_row};
use super::store::{MEMO_BYTES, Store};
use crate::engine::{Area, Fault};
use crate::hash::{Memo, memo};
use crate::pattern::Quadtree;
use crate::pattern::strips::MAX_PLANES;

/// Makes nodes for one edit, and gives up when the store passes `most_bytes`.
pub(super) struct Editor<'a> {
    pub store: &'a mut Store,
    pub most_bytes: u64,
    /// By level, node, and whatever else the result depends on.
    known: Memo<(u32, u32, u32)>,
}

impl<'a> Editor<'a> {
    pub(super) fn new(store: &'a mut Store, most_bytes: u64) -> Self {
        Self {
            store,
            most_bytes,
            known: memo(),
        }
    }

    pub(super) fn check_memory(&self) -> Result<(), Fault> {
        let bytes = self.store.bytes + self.known.len() as u64 * MEMO_BYTES;
        (bytes <= self.most_bytes)
            .then_some(())
            .ok_or(Fault::Memory)
    }

    fn once(
        &mut self,
        key: (u32, u32, u32),
        make: impl FnOnce(&mut Self) -> Result<u32, Fault>,
    ) -> Result<u32, Fault> {
        if let Some(&known) = self.known.get(&key) {
            return Ok(known);
        }
        self.check_memory()?;
        let made = make(self)?;
        self.known.insert(key, made);
        Ok(made)
    }

    fn branch(
        &mut self,
        level: u32,
        mut child: impl FnMut(&mut Self, usize) -> Result<u32, Fault>,
    ) -> Result<u32, Fault> {
        let children = [
            child(self, 0)?,
            child(self, 1)?,
            child(self, 2)?,
            child(self, 3)?,
        ];
        Ok(self.store.join(level, children))
    }

    fn leaf(&mut self, row: impl Fn(&Store, usize, usize) -> u32) -> u32 {
        let mut planes = [Leaf::EMPTY; MAX_PLANES];
        let planes = &mut planes[..self.store.planes];
        for (plane, leaf) in planes.iter_mut().enumerate() {
            for y in 0..LEAF_SIDE {
                *leaf.row_mut(y) = row(self.store, plane, y);
            }
        }
        self.store.add_leaf(planes)
    }

    pub(super) fn import(&mut self, source: &Quadtree, level: u32, id: u32) -> Result<u32, Fault> {
        if id == 0 {
            return Ok(0);
        }
        self.once((level, id, 0), |editor| {
            if level > LEAF_LEVEL {
                return editor.branch(level, |editor, i| {
                    editor.import(source, level - 1, source.children(id)[i])
                });
            }
            let blocks = source
                .children(id)
                .map(|child| source.children(child).map(|block| source.leaf(block)));
            Ok(editor.leaf(|_, plane, y| {
                let byte = |x: usize| {
                    let block = blocks[y / 16 * 2 + x / 2][y / 8 % 2 * 2 + x % 2];
                    block
                        .get(plane)
                        .map_or(0, |word| (word >> (y % 8 * 8)) as u8)
                };
                u32::from_le_bytes(std::array::from_fn(byte))
            }))
        })
    }

    /// The live cells of `over`, and those of `under` where it has none.
    pub(super) fn overlay(&mut self, level: u32, under: u32, over: u32) -> Result<u32, Fault> {
        if under == 0 || over == 0 {
            return Ok(under | over);
        }
        self.once((level, under, over), |editor| {
            if level == LEAF_LEVEL {
                return Ok(editor.leaf(|store, plane, y| {
                    let over = store.leaf(over);
                    store.leaf(under)[plane].row(y) & !occupied_row(over, y) | over[plane].row(y)
                }));
            }
            let [under, over] = [under, over].map(|id| editor.store.children(level, id));
            editor.branch(level, |editor, i| {
                editor.overlay(level - 1, under[i], over[i])
            })
        })
    }

    /// `first` is the column and row of the node's first child, in squares of a child's side.
    pub(super) fn clear_children(
        &mut self,
        level: u32,
        id: u32,
        first: (i64, i64),
        area: Area,
    ) -> Result<u32, Fault> {
        let children = self.store.children(level, id);
        self.branch(level, |editor, i| {
            editor.clear(
                level - 1,
                children[i],
                (first.0 + i as i64 % 2, first.1 + i as i64 / 2),
                area,
            )
        })
    }

    fn clear(&mut self, level: u32, id: u32, (x, y): (i64, i64), area: Area) -> Result<u32, Fault> {
        let [left, top, right, bottom] =
            [area.left, area.top, area.right, area.bottom].map(|edge| edge >> level.min(63));
        // Nodes of one level that the same edges cross are cut alike.
        let crossing = [x == left, y == top, x == right, y == bottom]
            .iter()
            .fold(0, |bits, &edge| bits << 1 | u32::from(edge));
        if id == 0 || !Area::new(left, top, right, bottom).contains(x, y) {
            return Ok(id);
        } else if crossing == 0 {
            return Ok(0);
        }
        self.once((level, id, crossing), |editor| {
            if level > LEAF_LEVEL {
                return editor.clear_children(level, id, (2 * x, 2 * y), area);
            }
            Ok(editor.leaf(|store, plane, row| {
                let inside = area.rows().contains(&((y << LEAF_LEVEL) + row as i64));
                let cleared = if inside {
                    area.mask(x << LEAF_LEVEL)
                } else {
                    0
                };
                store.leaf(id)[plane].row(row) & !(cleared as u32)
            }))
        })
    }
}
