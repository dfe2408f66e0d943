//! Cells as a quadtree in which equal squares can be one node.

use hashbrown::HashTable;
use num_bigint::{BigInt, BigUint};

use super::strips::{occupied, state_at};
use crate::geometry::Bounds;
use crate::hash::HASHER;
use crate::number::Count;

/// The deepest tree, which keeps recursion on levels safe.
pub(crate) const MAX_LEVEL: u32 = 512;

/// The level of a leaf: 8 x 8 cells.
pub(crate) const LEAF_LEVEL: u32 = 3;

/// A leaf is stored as `[n, 0, 0, LEAF]`, and its planes are the `n`th group in `words`.
const LEAF: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(super) enum Axis {
    X,
    Y,
}

#[derive(Clone, Copy)]
enum End {
    First,
    Last,
}

/// A square of cells at any place, as nodes that are numbered from 0.
///
/// Node 0 is the empty square of every level, and no other node is empty. Children come before
/// their parents. Any other node is used at one level only, which is not stored: it follows from
/// the node's depth below the root.
#[derive(Clone, Debug)]
pub(crate) struct Quadtree {
    nodes: Vec<[u32; 4]>,
    words: Vec<u64>,
    planes: usize,
    root: u32,
    level: u32,
    x: BigInt,
    y: BigInt,
}

impl Default for Quadtree {
    fn default() -> Self {
        Self::new(1)
    }
}

impl Quadtree {
    /// An empty tree.
    pub(crate) fn new(planes: usize) -> Self {
        Self {
            nodes: vec![[0; 4]],
            words: vec![0; planes],
            planes,
            root: 0,
            level: LEAF_LEVEL,
            x: BigInt::ZERO,
            y: BigInt::ZERO,
        }
    }

    /// Adds a leaf without looking for an equal one. `words` has one word a plane.
    pub(crate) fn add_leaf(&mut self, words: &[u64]) -> u32 {
        if occupied(words) == 0 {
            return 0;
        }
        self.nodes
            .push([(self.words.len() / self.planes) as u32, 0, 0, LEAF]);
        self.words.extend_from_slice(words);
        self.len() as u32 - 1
    }

    /// Adds a branch without looking for an equal one.
    pub(crate) fn add_branch(&mut self, children: [u32; 4]) -> u32 {
        if children == [0; 4] {
            return 0;
        }
        debug_assert!(children.iter().all(|&child| (child as usize) < self.len()));
        self.nodes.push(children);
        self.len() as u32 - 1
    }

    pub(crate) fn with_root(self, root: u32, level: u32) -> Self {
        Self {
            root,
            level,
            ..self
        }
    }

    /// The root's side is two to this power.
    pub(crate) fn level(&self) -> u32 {
        self.level
    }

    /// The root's top-left cell.
    pub(crate) fn origin(&self) -> (&BigInt, &BigInt) {
        (&self.x, &self.y)
    }

    pub(crate) fn planes(&self) -> usize {
        self.planes
    }

    pub(crate) fn root(&self) -> u32 {
        self.root
    }

    /// The number of nodes, some of which the root may not reach.
    pub(crate) fn len(&self) -> usize {
        self.nodes.len()
    }

    pub(crate) fn is_leaf(&self, id: u32) -> bool {
        self.nodes[id as usize][3] == LEAF
    }

    /// One word a plane; the cell (x, y) is bit `8 * y + x`.
    pub(crate) fn leaf(&self, id: u32) -> &[u64] {
        &self.words[self.nodes[id as usize][0] as usize * self.planes..][..self.planes]
    }

    /// North-west, north-east, south-west, south-east.
    pub(crate) fn children(&self, id: u32) -> [u32; 4] {
        self.nodes[id as usize]
    }

    pub(crate) fn with_origin(self, x: BigInt, y: BigInt) -> Self {
        Self { x, y, ..self }
    }

    /// Works out a value for the root from the leaves up, once a node. Empty nodes get the default.
    pub(crate) fn fold<T: Default>(
        &self,
        mut leaf: impl FnMut(&[u64]) -> T,
        mut branch: impl FnMut([&T; 4]) -> T,
    ) -> T {
        let mut values = Vec::with_capacity(self.root as usize + 1);
        values.push(T::default());
        for id in 1..=self.root {
            let value = if self.is_leaf(id) {
                leaf(self.leaf(id))
            } else {
                branch(self.children(id).map(|child| &values[child as usize]))
            };
            values.push(value);
        }
        values.pop().unwrap_or_default()
    }

    pub(super) fn population(&self) -> Count {
        self.fold(
            |leaf| u64::from(occupied(leaf).count_ones()).into(),
            |[a, b, c, d]: [&Count; 4]| &(a + b) + &(c + d),
        )
    }

    pub(super) fn bounds(&self) -> Option<Bounds> {
        (self.root != 0).then(|| {
            let ends = [End::First, End::Last];
            let [left, right] = ends.map(|end| &self.x + self.extreme(Axis::X, end));
            let [top, bottom] = ends.map(|end| &self.y + self.extreme(Axis::Y, end));
            Bounds::from_corners(left, top, right, bottom)
        })
    }

    /// The offset from the origin of the first or the last column or row that has a cell.
    fn extreme(&self, axis: Axis, end: End) -> BigInt {
        let [first_half, second_half] = match axis {
            Axis::X => [[0, 2], [1, 3]],
            Axis::Y => [[0, 1], [2, 3]],
        };
        let mut offset = BigUint::ZERO;
        // The distinct nodes of the outermost column or row of nodes that has a cell.
        let mut front = vec![self.root];
        for level in (LEAF_LEVEL..self.level).rev() {
            let nodes_in = |half: [usize; 2]| -> Vec<u32> {
                let pair = |&id: &u32| half.map(|at| self.children(id)[at]);
                front.iter().flat_map(pair).filter(|&id| id != 0).collect()
            };
            let first = nodes_in(first_half);
            let second = nodes_in(second_half);
            let is_in_second = match end {
                End::First => first.is_empty(),
                End::Last => !second.is_empty(),
            };
            offset.set_bit(level.into(), is_in_second);
            front = if is_in_second { second } else { first };
            front.sort_unstable();
            front.dedup();
        }
        let cells = front
            .iter()
            .fold(0, |any, &id| any | occupied(self.leaf(id)));
        let has_cell = |at: &u8| match axis {
            Axis::X => cells >> at & 0x0101_0101_0101_0101 != 0,
            Axis::Y => cells >> (8 * at) & 0xff != 0,
        };
        let within = match end {
            End::First => (0..8).find(has_cell),
            End::Last => (0..8).rfind(has_cell),
        };
        (offset + within.unwrap_or(0)).into()
    }

    /// The node of `level` that is `column` nodes from the left and `row` from the top. Above the
    /// root's level the root stands for a square with itself in the top-left corner.
    pub(super) fn node_at(&self, level: u32, column: &BigInt, row: &BigInt) -> u32 {
        let depth = u64::from(self.level.saturating_sub(level));
        if [column, row]
            .iter()
            .any(|&at| *at < BigInt::ZERO || at.bits() > depth)
        {
            return 0;
        }
        (0..depth).rev().fold(self.root, |id, bit| {
            self.children(id)[usize::from(column.bit(bit)) + 2 * usize::from(row.bit(bit))]
        })
    }

    pub(super) fn get(&self, x: i64, y: i64) -> u8 {
        let (x, y): (BigInt, BigInt) = (x - &self.x, y - &self.y);
        let leaf = self.node_at(LEAF_LEVEL, &(&x >> LEAF_LEVEL), &(&y >> LEAF_LEVEL));
        state_at(
            self.leaf(leaf),
            (8 * (low_bits(&y) & 7) + (low_bits(&x) & 7)) as u32,
        )
    }
}

/// A number modulo 2^64.
pub(super) fn low_bits(number: &BigInt) -> i64 {
    let low = number.iter_u64_digits().next().unwrap_or(0) as i64;
    if *number < BigInt::ZERO {
        low.wrapping_neg()
    } else {
        low
    }
}

/// Makes a [`Quadtree`] from the leaves up, giving equal squares the same id.
pub(crate) struct TreeBuilder {
    tree: Quadtree,
    leaves: HashTable<u32>,
    branches: HashTable<u32>,
    max_nodes: usize,
}

impl TreeBuilder {
    pub(crate) fn new(planes: usize) -> Self {
        Self::within(planes, usize::MAX)
    }

    /// A builder that gives up past `max_nodes`.
    pub(super) fn within(planes: usize, max_nodes: usize) -> Self {
        Self {
            tree: Quadtree::new(planes),
            max_nodes,
            leaves: HashTable::new(),
            branches: HashTable::new(),
        }
    }

    /// The number of nodes made.
    pub(crate) fn len(&self) -> usize {
        self.tree.len()
    }

    /// Whether it has given up. New nodes then come out empty, so the tree is of no use.
    pub(super) fn is_full(&self) -> bool {
        self.tree.len() > self.max_nodes
    }

    /// `words` has at least one word a plane; any more are ignored.
    pub(crate) fn leaf(&mut self, words: &[u64]) -> u32 {
        if self.is_full() {
            return 0;
        }
        let tree = &mut self.tree;
        let words = &words[..tree.planes];
        let same = |&id: &u32| tree.leaf(id) == words;
        let rehash = |&id: &u32| HASHER.hash_one(tree.leaf(id));
        let entry = self.leaves.entry(HASHER.hash_one(words), same, rehash);
        *entry.or_insert_with(|| tree.add_leaf(words)).get()
    }

    pub(crate) fn branch(&mut self, children: [u32; 4]) -> u32 {
        if self.is_full() {
            return 0;
        }
        let tree = &mut self.tree;
        let hash = |ids: [u32; 4]| {
            HASHER.hash_one(ids.iter().fold(0, |all, &id| all << 32 | u128::from(id)))
        };
        let same = |&id: &u32| tree.children(id) == children;
        let rehash = |&id: &u32| hash(tree.children(id));
        let entry = self.branches.entry(hash(children), same, rehash);
        *entry.or_insert_with(|| tree.add_branch(children)).get()
    }

    pub(crate) fn finish(self, root: u32, level: u32, x: BigInt, y: BigInt) -> Quadtree {
        self.tree.with_root(root, level).with_origin(x, y)
    }
}
