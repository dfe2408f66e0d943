//! The nodes, each stored once. Every level numbers its own, and 0 is its empty node.
//!
//! Invariants, outside a collection, which `check_invariants` tests:
//! - No two nodes of a level are equal, and its index finds each of them. Only, threads leave ids
//!   that they took and did not use as empty nodes, to which nothing refers.
//! - A node's children and results are ids of the level below.
//! - `bytes` is what counting all nodes and entries would give.

use std::hash::{BuildHasher, Hasher};
use std::ops::Range;

use super::atom::Atom;
use super::index::Index;
use super::leaf::{LEAF_LEVEL, Leaf};
use super::marks::Marks;
use crate::hash::{HASHER, Map, Memo, map, memo};
use crate::number::Count;

/// A node, by its level and its id.
pub(super) type Place = (u32, u32);

/// A result that has not been worked out.
pub(super) const UNKNOWN: u32 = u32::MAX;
/// One that a thread is working out. None is left when the threads have stopped.
pub(super) const CLAIMED: u32 = UNKNOWN - 1;

/// The most that an id costs in an [`Index`], and that an entry of a [`Memo`] costs.
pub(super) const INDEX_BYTES: u64 = 16;
pub(super) const MEMO_BYTES: u64 = 48;

#[derive(Clone, Copy, Debug)]
pub(super) struct Node<R = Atom> {
    /// North-west, north-east, south-west, south-east.
    pub children: [u32; 4],
    /// The centre of a node of level `n` after `2^(n - 2)` generations, as far as it can see.
    pub result: R,
}

#[derive(Clone, Debug)]
pub(super) struct Layer {
    pub nodes: Vec<Node>,
    pub index: Index,
    /// Centres after fewer generations than a result's.
    pub partial: Memo<u32>,
    /// Those generations, and whether they start from an odd one.
    pub partial_for: (Count, bool),
    /// For the nodes that have been part of the universe: their live cells, exact below 2^53,
    /// and their live squares of the level above the leaves.
    pub populations: Map<u32, [f64; 2]>,
    /// The nodes whose results were asked for since the store began to run out of room.
    pub asked: Marks,
}

impl Layer {
    /// A node's whole and partial result, where it has them.
    pub(super) fn results(&self, id: u32) -> impl Iterator<Item = u32> {
        let whole = Some(self.nodes[id as usize].result.get()).filter(|&result| result != UNKNOWN);
        whole.into_iter().chain(self.partial.get(&id).copied())
    }
}

#[derive(Clone, Debug)]
pub(super) struct Store {
    pub planes: usize,
    /// `planes` for each id.
    pub leaves: Vec<Leaf>,
    pub leaf_index: Index,
    /// From the level above the leaves.
    pub layers: Vec<Layer>,
    /// The part of `bytes` that the steppers' tables take. Those hold ids, so a collection ends them.
    side_bytes: u64,
    /// An upper bound on the memory in use.
    pub bytes: u64,
}

/// Given four nodes' children, those of the five nodes of the same size that lie between them:
/// north, west, middle, east and south.
#[inline(always)]
pub(super) fn between([a, b, c, d]: [[u32; 4]; 4]) -> [[u32; 4]; 5] {
    [
        [a[1], b[0], a[3], b[2]],
        [a[2], a[3], c[0], c[1]],
        [a[3], b[2], c[1], d[0]],
        [b[2], b[3], d[0], d[1]],
        [c[1], d[0], c[3], d[2]],
    ]
}

#[inline(always)]
pub(super) fn hash_node([a, b, c, d]: [u32; 4]) -> u64 {
    let mut hasher = HASHER.build_hasher();
    hasher.write_u128(
        u128::from(a) | u128::from(b) << 32 | u128::from(c) << 64 | u128::from(d) << 96,
    );
    hasher.finish()
}

#[inline(always)]
pub(super) fn hash_leaf(planes: &[Leaf]) -> u64 {
    let mut hasher = HASHER.build_hasher();
    for plane in planes {
        for word in plane.words() {
            hasher.write_u128(word);
        }
    }
    hasher.finish()
}

/// Spreads the unused ids over an index. As empty nodes they would all be in one run of slots.
fn hash_unused(id: u32) -> u64 {
    hash_node([id, 0, 0, 0])
}

/// Where each id of a level goes in its index.
#[inline(always)]
pub(super) fn node_hashes(nodes: &[Node]) -> impl Fn(u32) -> u64 {
    |id| match nodes[id as usize].children {
        [0, 0, 0, 0] => hash_unused(id),
        children => hash_node(children),
    }
}

#[inline(always)]
pub(super) fn leaf_hashes(leaves: &[Leaf], planes: usize) -> impl Fn(u32) -> u64 {
    move |id| match &leaves[id as usize * planes..][..planes] {
        leaf if *leaf == leaves[..planes] => hash_unused(id),
        leaf => hash_leaf(leaf),
    }
}

/// Grows by a quarter, where a `Vec` would double, so that a memory limit can be nearly filled.
#[inline(always)]
pub(super) fn make_room<T>(list: &mut Vec<T>, more: usize) {
    if list.capacity() - list.len() < more {
        list.reserve_exact(more.max(list.len() / 4 + 8));
    }
}

#[inline(always)]
pub(super) fn append<T: Clone>(list: &mut Vec<T>, items: &[T]) {
    make_room(list, items.len());
    list.extend_from_slice(items);
}

/// Keeps the marked ones of some runs of `size` items, and returns how many those are.
fn close_gaps<T: Clone>(items: &mut Vec<T>, size: usize, marks: &Marks) -> u32 {
    let mut len = 0;
    for id in marks.iter_from(0) {
        for i in 0..size {
            items[len * size + i] = items[id as usize * size + i].clone();
        }
        len += 1;
    }
    items.truncate(len * size);
    items.shrink_to_fit();
    len as u32
}

fn renumber<T>(table: &mut Map<u32, T>, marks: &Marks) {
    let old = std::mem::replace(table, map());
    let rank = marks.ranks();
    let kept = old.into_iter().filter(|&(id, _)| marks.contains(id));
    table.extend(kept.map(|(id, value)| (rank(id), value)));
}

impl Store {
    pub(super) fn new(planes: usize) -> Self {
        Self {
            planes,
            leaves: vec![Leaf::EMPTY; planes],
            leaf_index: Index::new(1),
            layers: Vec::new(),
            side_bytes: 0,
            bytes: 0,
        }
    }

    /// The highest level that there has been.
    pub(super) fn top(&self) -> u32 {
        LEAF_LEVEL + self.layers.len() as u32
    }

    /// The number of ids in a level.
    pub(super) fn len(&self, level: u32) -> u32 {
        match level {
            LEAF_LEVEL => (self.leaves.len() / self.planes) as u32,
            _ => self.layer(level).nodes.len() as u32,
        }
    }

    /// The most that a node of a level costs.
    #[inline(always)]
    pub(super) fn node_bytes(&self, level: u32) -> u64 {
        let bytes = match level {
            LEAF_LEVEL => self.planes * size_of::<Leaf>(),
            _ => size_of::<Node>(),
        };
        bytes as u64 * 5 / 4 + INDEX_BYTES
    }

    /// Brings `bytes` up to date after [`retain`](Self::retain).
    pub(super) fn recount(&mut self) {
        let nodes = |level: u32| u64::from(self.len(level) - 1) * self.node_bytes(level);
        let entries = |layer: &Layer| (layer.partial.len() + layer.populations.len()) as u64;
        self.bytes = (LEAF_LEVEL..=self.top()).map(nodes).sum::<u64>()
            + self.layers.iter().map(entries).sum::<u64>() * MEMO_BYTES
            + self.side_bytes;
    }

    /// Counts memory that a stepper's tables have taken.
    pub(super) fn charge(&mut self, bytes: u64) {
        self.side_bytes += bytes;
        self.bytes += bytes;
    }

    /// Numbers the marked nodes of a level anew, and drops the rest. Its index is left empty.
    pub(super) fn retain(&mut self, level: u32, marks: &Marks) {
        if level == LEAF_LEVEL {
            let len = close_gaps(&mut self.leaves, self.planes, marks);
            self.leaf_index = Index::new(len);
            self.side_bytes = 0;
            return;
        }
        let layer = self.layer_mut(level);
        layer.index = Index::new(close_gaps(&mut layer.nodes, 1, marks));
        renumber(&mut layer.partial, marks);
        renumber(&mut layer.populations, marks);
        layer.asked = Marks::default();
    }

    /// Enters some nodes in their level's index.
    pub(super) fn enter(&mut self, level: u32, ids: Range<u32>) {
        if level == LEAF_LEVEL {
            return self
                .leaf_index
                .enter(ids, leaf_hashes(&self.leaves, self.planes));
        }
        let Layer { nodes, index, .. } = self.layer_mut(level);
        index.enter(ids, node_hashes(nodes));
    }

    pub(super) fn note_partial(&mut self, level: u32, id: u32, result: u32) {
        if self.layer_mut(level).partial.insert(id, result).is_none() {
            self.bytes += MEMO_BYTES;
        }
    }

    pub(super) fn reach(&mut self, level: u32) {
        while self.layers.len() < (level - LEAF_LEVEL) as usize {
            self.layers.push(Layer {
                nodes: vec![Node {
                    children: [0; 4],
                    result: 0.into(),
                }],
                index: Index::new(1),
                partial: memo(),
                partial_for: (Count::ZERO, false),
                populations: map(),
                asked: Marks::default(),
            });
        }
    }

    #[inline(always)]
    pub(super) fn layer(&self, level: u32) -> &Layer {
        &self.layers[(level - LEAF_LEVEL - 1) as usize]
    }

    #[inline(always)]
    pub(super) fn layer_mut(&mut self, level: u32) -> &mut Layer {
        &mut self.layers[(level - LEAF_LEVEL - 1) as usize]
    }

    #[inline(always)]
    pub(super) fn children(&self, level: u32, id: u32) -> [u32; 4] {
        self.layer(level).nodes[id as usize].children
    }

    #[inline(always)]
    pub(super) fn leaf(&self, id: u32) -> &[Leaf] {
        &self.leaves[id as usize * self.planes..][..self.planes]
    }

    pub(super) fn add_leaf(&mut self, cells: &[Leaf]) -> u32 {
        if cells == self.leaf(0) {
            return 0;
        }
        let planes = self.planes;
        let leaves = &mut self.leaves;
        let new = (leaves.len() / planes) as u32;
        let stored = |id: u32| &leaves[id as usize * planes..][..planes];
        self.leaf_index.make_room(new, leaf_hashes(leaves, planes));
        let id = self
            .leaf_index
            .find_or_enter(hash_leaf(cells), new, |id| stored(id) == cells);
        if id == new {
            append(leaves, cells);
            self.bytes += self.node_bytes(LEAF_LEVEL);
        }
        id
    }

    /// The node of `level` with these children.
    pub(super) fn join(&mut self, level: u32, children: [u32; 4]) -> u32 {
        self.join_hashed(level, children, hash_node(children))
    }

    /// Several at once, which overlaps their waits for memory.
    #[inline(always)]
    pub(super) fn join_all<const N: usize>(
        &mut self,
        level: u32,
        families: [[u32; 4]; N],
    ) -> [u32; N] {
        let layer = self.layer(level);
        let mut hashes = [0; N];
        let mut ids = [0; N];
        let mut found = [false; N];
        for i in 0..N {
            hashes[i] = hash_node(families[i]);
            ids[i] = layer.index.guess(hashes[i]);
        }
        for i in 0..N {
            found[i] = layer
                .nodes
                .get(ids[i] as usize)
                .is_some_and(|node| node.children == families[i]);
        }
        for i in 0..N {
            if !found[i] {
                ids[i] = self.join_hashed(level, families[i], hashes[i]);
            }
        }
        ids
    }

    #[inline]
    fn join_hashed(&mut self, level: u32, children: [u32; 4], hash: u64) -> u32 {
        debug_assert!(children.iter().all(|&child| child < self.len(level - 1)));
        if children == [0; 4] {
            return 0;
        }
        let Layer { nodes, index, .. } = self.layer_mut(level);
        let new = nodes.len() as u32;
        index.make_room(new, node_hashes(nodes));
        let id = index.find_or_enter(hash, new, |id| nodes[id as usize].children == children);
        if id == new {
            append(
                nodes,
                &[Node {
                    children,
                    result: UNKNOWN.into(),
                }],
            );
            self.bytes += self.node_bytes(level);
        }
        id
    }
}

#[cfg(all(test, feature = "bitboard"))]
impl Store {
    pub(super) fn check_invariants(&self) {
        let mut copy = self.clone();
        for id in 0..self.len(LEAF_LEVEL) {
            assert!([0, id].contains(&copy.add_leaf(self.leaf(id))));
        }
        for level in LEAF_LEVEL + 1..=self.top() {
            let layer = self.layer(level);
            for (id, node) in (0..).zip(&layer.nodes) {
                assert!([0, id].contains(&copy.join(level, node.children)));
                let mut below = node.children.into_iter().chain(layer.results(id));
                assert!(below.all(|id| id < self.len(level - 1)));
            }
            let mut keys = layer.partial.keys().chain(layer.populations.keys());
            assert!(keys.all(|&id| id < self.len(level)));
        }
        copy.recount();
        assert_eq!(copy.bytes, self.bytes);
    }
}
