//! The universe as one node of a store, centred on the origin.

use super::leaf::{LEAF_LEVEL, LEAF_SIDE, occupied_row};
use super::store::{MEMO_BYTES, Store};
use crate::engine::{Area, Fault};
use crate::pattern::MAX_LEVEL;

/// The lowest root whose grandchildren are not leaves.
pub(super) const LOWEST_ROOT: u32 = LEAF_LEVEL + 3;

#[derive(Clone, Debug)]
pub(super) struct Tree {
    pub store: Store,
    pub root: u32,
    pub level: u32,
}

impl Tree {
    pub(super) fn new(planes: usize) -> Self {
        let mut store = Store::new(planes);
        store.reach(LOWEST_ROOT);
        Self {
            store,
            root: 0,
            level: LOWEST_ROOT,
        }
    }

    /// `root`, of `level`, with empty space round it up to level `to`.
    pub(super) fn padded(&mut self, mut root: u32, level: u32, to: u32) -> Result<u32, Fault> {
        if to > MAX_LEVEL {
            return Err(Fault::Range);
        }
        self.store.reach(to);
        for level in level..to {
            let [nw, ne, sw, se] = self.store.children(level, root);
            let rim = self.store.join_all(
                level,
                [[0, 0, 0, nw], [0, 0, ne, 0], [0, sw, 0, 0], [se, 0, 0, 0]],
            );
            root = self.store.join(level + 1, rim);
        }
        Ok(root)
    }

    /// Takes a new root, less the empty space round it.
    pub(super) fn replace(&mut self, mut root: u32, mut level: u32) {
        while level > LOWEST_ROOT {
            let rim = self
                .store
                .children(level, root)
                .map(|child| self.store.children(level - 1, child));
            if !(0..16).all(|i| i / 4 + i % 4 == 3 || rim[i / 4][i % 4] == 0) {
                break;
            }
            level -= 1;
            root = self
                .store
                .join(level, std::array::from_fn(|i| rim[i][3 - i]));
        }
        self.root = root;
        self.level = level;
        self.count(level, root);
    }

    /// Notes the populations under a node, so that reading them needs no allocation.
    fn count(&mut self, level: u32, id: u32) -> [f64; 2] {
        if level == LEAF_LEVEL || id == 0 {
            return [self.population(level, id), 0.0];
        } else if let Some(&known) = self.store.layer(level).populations.get(&id) {
            return known;
        }
        let mut total = [0.0, f64::from(u8::from(level == LEAF_LEVEL + 1))];
        for child in self.store.children(level, id) {
            let [cells, squares] = self.count(level - 1, child);
            total = [total[0] + cells, total[1] + squares];
        }
        self.store.layer_mut(level).populations.insert(id, total);
        self.store.bytes += MEMO_BYTES;
        total
    }

    /// The live cells of a node under the root: exact below 2^53.
    pub(super) fn population(&self, level: u32, id: u32) -> f64 {
        if id == 0 {
            return 0.0;
        } else if level > LEAF_LEVEL {
            return self.store.layer(level).populations[&id][0];
        }
        match self.store.leaf(id) {
            [plane] => plane
                .words()
                .iter()
                .map(|word| word.count_ones())
                .sum::<u32>()
                .into(),
            planes => (0..LEAF_SIDE)
                .map(|y| occupied_row(planes, y).count_ones())
                .sum::<u32>()
                .into(),
        }
    }

    /// Shows each live node of level `depth` that meets `area`, which counts in squares of side
    /// `2^unit`, no larger. Its place counts in squares of its own side. If the root's children
    /// are lower than `depth`, they stand in. Stops, with `None`, when `visit` does.
    pub(super) fn walk(&self, area: Area, unit: u32, depth: u32, visit: &mut Walker) -> Option<()> {
        self.descend(self.level, self.root, (-1, -1), (area, unit, depth), visit)
    }

    fn descend(
        &self,
        level: u32,
        id: u32,
        first: (i64, i64),
        goal: (Area, u32, u32),
        visit: &mut Walker,
    ) -> Option<()> {
        let (area, unit, depth) = goal;
        let level = level - 1;
        let shift = level.saturating_sub(unit).min(63);
        let seen = Area::new(
            area.left >> shift,
            area.top >> shift,
            area.right >> shift,
            area.bottom >> shift,
        );
        for (i, child) in (0..).zip(self.store.children(level + 1, id)) {
            let x = first.0 + i % 2;
            let y = first.1 + i / 2;
            if child == 0 || !seen.contains(x, y) {
                continue;
            } else if level <= depth {
                visit(level, child, x, y)?;
            } else {
                self.descend(level, child, (2 * x, 2 * y), goal, visit)?;
            }
        }
        Some(())
    }
}

/// Takes a node's level, its id, and its column and row.
pub(super) type Walker<'a> = dyn FnMut(u32, u32, i64, i64) -> Option<()> + 'a;
