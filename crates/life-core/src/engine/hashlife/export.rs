//! A tree's cells as a pattern's quadtree.

use num_bigint::BigInt;

use super::leaf::LEAF_LEVEL;
use super::store::Store;
use super::tree::Tree;
use crate::hash::{Memo, memo};
use crate::pattern::strips::Planes;
use crate::pattern::{Quadtree, TreeBuilder};

impl Tree {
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
