//! Patterns into and out of a tree, and changes to its cells.

use num_bigint::BigInt;

use super::leaf::{LEAF_LEVEL, LEAF_SIDE, Leaf, occupied_row};
use super::store::{MEMO_BYTES, Store};
use super::tree::{LOWEST_ROOT, Tree};
use crate::engine::{Area, Fault};
use crate::hash::{Memo, memo};
use crate::pattern::strips::{MAX_PLANES, Planes};
use crate::pattern::{Body, MAX_LEVEL, Quadtree, TreeBuilder};

/// Makes nodes for one edit, and gives up when the store passes `most_bytes`.
pub(super) struct Editor<'a> {
    pub store: &'a mut Store,
    pub most_bytes: u64,
    /// By level, node, and whatever else the result depends on.
    known: Memo<(u32, u32, u32)>,
}

impl Tree {
    pub(super) fn editor(&mut self, most_bytes: u64) -> Editor<'_> {
        Editor {
            store: &mut self.store,
            most_bytes,
            known: memo(),
        }
    }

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
            Body::Strips(strips) => self.editor(most_bytes).import_strips(strips, level)?,
            Body::Tree(source) => {
                let corner = |level: u32| BigInt::from(-1) << (level - 1);
                let is_centred =
                    source.origin() == (&corner(source.level()), &corner(source.level()));
                if is_centred && source.level() == level {
                    (self.editor(most_bytes)).import(source, level, source.root())?
                } else {
                    let most_nodes = usize::try_from(most_bytes / 64).unwrap_or(usize::MAX);
                    let corner = corner(level);
                    let most_nodes = most_nodes.max(1024);
                    let source = body.aligned_tree_within(&corner, &corner, level, most_nodes);
                    let source = source.ok_or(Fault::Memory)?;
                    (self.editor(most_bytes)).import(&source, level, source.root())?
                }
            }
        };
        let over = self.padded(over, level, both)?;
        let root = self.editor(most_bytes).overlay(both, under, over)?;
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
        let root = self
            .editor(most_bytes)
            .clear_children(level, root, (-1, -1), area)?;
        self.replace(root, level);
        Ok(())
    }

    pub(super) fn export(&self) -> Quadtree {
        let mut builder = TreeBuilder::new(self.store.planes);
        let root = export(
            &self.store,
            &mut builder,
            &mut memo(),
            self.level,
            self.root,
        );
        let corner = BigInt::from(-1) << (self.level - 1);
        builder.finish(root, self.level, corner.clone(), corner)
    }
}

impl Editor<'_> {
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
            (0..LEAF_SIDE).for_each(|y| *leaf.row_mut(y) = row(self.store, plane, y));
        }
        self.store.add_leaf(planes)
    }

    fn import(&mut self, source: &Quadtree, level: u32, id: u32) -> Result<u32, Fault> {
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
    fn clear_children(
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
                store.leaf(id)[plane].row(row)
                    & !if inside {
                        area.mask(x << LEAF_LEVEL) as u32
                    } else {
                        0
                    }
            }))
        })
    }
}

fn export(
    store: &Store,
    builder: &mut TreeBuilder,
    known: &mut Memo<(u32, u32)>,
    level: u32,
    id: u32,
) -> u32 {
    if id == 0 {
        return 0;
    } else if let Some(&made) = known.get(&(level, id)) {
        return made;
    }
    let children = if level > LEAF_LEVEL {
        store
            .children(level, id)
            .map(|child| export(store, builder, known, level - 1, child))
    } else {
        [0, 1, 2, 3].map(|quarter| {
            let blocks = [0, 1, 2, 3].map(|block| {
                let x = quarter % 2 * 16 + block % 2 * 8;
                let y = quarter / 2 * 16 + block / 2 * 8;
                let mut words = Planes::default();
                for (word, leaf) in words.iter_mut().zip(store.leaf(id)) {
                    *word = u64::from_le_bytes(std::array::from_fn(|row| {
                        (leaf.row(y + row) >> x) as u8
                    }));
                }
                builder.leaf(&words[..store.planes])
            });
            builder.branch(blocks)
        })
    };
    let made = builder.branch(children);
    known.insert((level, id), made);
    made
}
