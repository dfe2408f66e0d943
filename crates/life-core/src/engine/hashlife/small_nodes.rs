//! HashLife below the leaves, for rules that are looked up cell by cell.
//!
//! Stepping a 64 x 64 window for 16 generations is cheap with bit-sliced logic, but takes tens of
//! thousands of look-ups under a rule table. So for those rules Gosper's recursion goes on down to
//! 4 x 4 cells of a byte each, here. It is only a cache: the store's leaves stay the truth, and
//! each collection empties it.

use super::index::Index;
use super::leaf::{LEAF_LEVEL, LEAF_SIDE, Leaf};
use super::store::{INDEX_BYTES, Store, UNKNOWN, append, between, hash_node};
use crate::kernel::tree::{TreeLogic, plane_of, to_bytes};
use crate::pattern::strips::{MAX_PLANES, Planes};

/// The level whose nodes hold cells: each "child" is a row of four states.
const CELLS_LEVEL: usize = 2;
const TOP_LEVEL: usize = LEAF_LEVEL as usize;
/// The work in a node's look-ups, or in stepping 8 x 8 cells.
const NODE_WORK: u64 = 6;
/// The work in turning a leaf into nodes, or back.
const LEAF_WORK: u64 = 50;

type Node = super::store::Node<u32>;
type Square = [[u8; LEAF_SIDE]; LEAF_SIDE];

#[derive(Clone, Debug)]
pub(super) struct SmallNodes {
    /// By level. Id 0 is the empty node.
    layers: [(Vec<Node>, Index); TOP_LEVEL + 1],
    /// The top node for each of the store's leaves, and back, where that is known.
    node_of: Vec<u32>,
    leaf_of: Vec<u32>,
    /// The memory and the work that the present step has taken.
    bytes: u64,
    work: u64,
}

impl SmallNodes {
    /// The leaf in the middle of four after 16 generations, and the work that it took.
    pub(super) fn step(
        &mut self,
        store: &mut Store,
        logic: &TreeLogic,
        leaves: [u32; 4],
    ) -> (u32, u64) {
        let children = leaves.map(|leaf| self.node_of(store, leaf));
        let result = self.leap(logic, TOP_LEVEL + 1, children);
        let leaf = self.leaf_of(store, result);
        store.charge(std::mem::take(&mut self.bytes));
        (leaf, std::mem::take(&mut self.work))
    }

    pub(super) fn new() -> Self {
        let empty = Node {
            children: [0; 4],
            result: 0,
        };
        Self {
            layers: std::array::from_fn(|_| (vec![empty], Index::new(1))),
            node_of: vec![0],
            leaf_of: vec![0],
            bytes: 0,
            work: 0,
        }
    }

    fn node_of(&mut self, store: &Store, leaf: u32) -> u32 {
        match self.node_of.get(leaf as usize) {
            Some(&node) if node != UNKNOWN => return node,
            _ => {}
        }
        let square: Square = std::array::from_fn(|y| {
            let mut row = Planes::default();
            for (bits, plane) in row.iter_mut().zip(store.leaf(leaf)) {
                *bits = plane.row(y).into();
            }
            let states = to_bytes(&row[..store.planes]);
            std::array::from_fn(|x| states[x])
        });
        let node = self.gather(&square, TOP_LEVEL, 0, 0);
        self.pair(leaf, node);
        node
    }

    fn leaf_of(&mut self, store: &mut Store, node: u32) -> u32 {
        match self.leaf_of.get(node as usize) {
            Some(&leaf) if leaf != UNKNOWN => return leaf,
            _ => {}
        }
        let mut planes = [Leaf::EMPTY; MAX_PLANES];
        for (i, quarter) in self.children(TOP_LEVEL, node).into_iter().enumerate() {
            for (j, square) in self
                .children(TOP_LEVEL - 1, quarter)
                .into_iter()
                .enumerate()
            {
                if square != 0 {
                    let x = i % 2 * 16 + j % 2 * 8;
                    let y = i / 2 * 16 + j / 2 * 8;
                    let rows = self.rows_of(self.children(CELLS_LEVEL + 1, square));
                    paint(&mut planes[..store.planes], x, y, rows);
                }
            }
        }
        let leaf = store.add_leaf(&planes[..store.planes]);
        self.pair(leaf, node);
        leaf
    }

    fn pair(&mut self, leaf: u32, node: u32) {
        for (list, from, to) in [
            (&mut self.node_of, leaf, node),
            (&mut self.leaf_of, node, leaf),
        ] {
            let capacity = list.capacity();
            list.resize(list.len().max(from as usize + 1), UNKNOWN);
            list[from as usize] = to;
            self.bytes += 4 * (list.capacity() - capacity) as u64;
        }
        self.work += LEAF_WORK;
    }

    fn gather(&mut self, square: &Square, level: usize, x: usize, y: usize) -> u32 {
        let half = 1 << (level - 1);
        let children = std::array::from_fn(|i| match level {
            CELLS_LEVEL => {
                u32::from_le_bytes(std::array::from_fn(|column| square[y + i][x + column]))
            }
            _ => self.gather(square, level - 1, x + i % 2 * half, y + i / 2 * half),
        });
        self.join(level, children)
    }

    /// The 8 x 8 cells of four lowest nodes, a byte each.
    #[inline(always)]
    fn rows_of(&self, children: [u32; 4]) -> [u64; 8] {
        let mut rows = [0; 8];
        for (i, child) in children.into_iter().enumerate() {
            for (y, states) in self.children(CELLS_LEVEL, child).into_iter().enumerate() {
                rows[i / 2 * 4 + y] |= u64::from(states) << (i % 2 * 32);
            }
        }
        rows
    }

    #[inline(always)]
    fn children(&self, level: usize, id: u32) -> [u32; 4] {
        self.layers[level].0[id as usize].children
    }

    #[inline]
    fn join(&mut self, level: usize, children: [u32; 4]) -> u32 {
        if children == [0; 4] {
            return 0;
        }
        let (nodes, index) = &mut self.layers[level];
        let new = nodes.len() as u32;
        index.make_room(new, |id| hash_node(nodes[id as usize].children));
        let id = index.find_or_enter(hash_node(children), new, |id| {
            nodes[id as usize].children == children
        });
        if id == new {
            append(
                nodes,
                &[Node {
                    children,
                    result: UNKNOWN,
                }],
            );
            self.bytes += size_of::<Node>() as u64 * 5 / 4 + INDEX_BYTES;
        }
        id
    }

    /// The results of the nodes with these children.
    #[inline(always)]
    fn results<const N: usize>(
        &mut self,
        logic: &TreeLogic,
        level: usize,
        families: [[u32; 4]; N],
    ) -> [u32; N] {
        // Each step is taken for all nodes before the next, so that their waits for memory overlap.
        let (nodes, index) = &self.layers[level];
        let mut hashes = [0; N];
        for i in 0..N {
            hashes[i] = hash_node(families[i]);
        }
        let mut ids = [0; N];
        for i in 0..N {
            ids[i] = index.guess(hashes[i]).min(nodes.len() as u32 - 1);
        }
        let mut results = [0; N];
        for i in 0..N {
            results[i] = nodes[ids[i] as usize].result;
        }
        std::hint::black_box(results);
        for i in 0..N {
            if results[i] == UNKNOWN || self.children(level, ids[i]) != families[i] {
                let id = self.join(level, families[i]);
                results[i] = self.result(logic, level, id);
            }
        }
        results
    }

    #[inline(always)]
    fn result(&mut self, logic: &TreeLogic, level: usize, id: u32) -> u32 {
        let Node {
            children,
            mut result,
        } = self.layers[level].0[id as usize];
        if result == UNKNOWN {
            result = self.leap(logic, level, children);
            self.layers[level].0[id as usize].result = result;
        }
        result
    }

    /// The centre of the node of `level` with these children, after `2^(level - 2)` generations.
    fn leap(&mut self, logic: &TreeLogic, level: usize, children: [u32; 4]) -> u32 {
        self.work += NODE_WORK;
        if level == CELLS_LEVEL + 1 {
            let mut cells = [0; 64];
            for (states, row) in cells.chunks_exact_mut(8).zip(self.rows_of(children)) {
                states.copy_from_slice(&row.to_le_bytes());
            }
            let centre = logic.centre_of_eight(&cells);
            return self.join(CELLS_LEVEL, centre);
        }
        let of = |i: usize| self.children(level - 1, children[i]);
        let [a, b, c, d] = [of(0), of(1), of(2), of(3)];
        let [n, w, m, e, s] = self.results(logic, level - 1, between([a, b, c, d]));
        let mut corners = children;
        for corner in &mut corners {
            *corner = self.result(logic, level - 1, *corner);
        }
        let [nw, ne, sw, se] = corners;
        let quarters = [[nw, n, w, m], [n, ne, m, e], [w, m, sw, s], [m, e, s, se]];
        let centre = self.results(logic, level - 1, quarters);
        self.join(level - 1, centre)
    }
}

/// Writes 8 x 8 cells, a byte each, into a leaf's planes from (`x`, `y`) on.
#[inline(always)]
fn paint(planes: &mut [Leaf], x: usize, y: usize, rows: [u64; 8]) {
    for (y, states) in (y..).zip(rows).filter(|&(_, states)| states != 0) {
        for (plane, leaf) in planes.iter_mut().enumerate() {
            *leaf.row_mut(y) |= u32::from(plane_of(states, plane)) << x;
        }
    }
}
