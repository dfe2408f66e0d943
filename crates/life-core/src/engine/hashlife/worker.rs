//! What the plain recursion and the search for streams share during one attempt at a leap.

use num_bigint::BigUint;

use super::leaf::Leaf;
use super::nodes::Nodes;
use super::store::between;
use crate::kernel::{Kernel, Window};

/// What a leap is to work out, and within what.
#[derive(Clone, Copy, Debug)]
pub(super) struct Goal<'a> {
    pub level: u32,
    pub root: u32,
    pub generations: &'a BigUint,
    /// Set only for a single generation of a rule that alternates.
    pub odd: bool,
    /// Whether to look for streams.
    pub has_streams: bool,
    pub budget: u64,
    pub most_bytes: u64,
}

/// One thread's view of the nodes, and its account of the work.
pub(super) struct Worker<'a, N> {
    pub nodes: N,
    pub kernel: &'a mut Kernel,
    /// One for each plane.
    pub window: &'a mut [Window],
    pub goal: Goal<'a>,
    /// The work in one node's look-ups.
    pub node_work: u64,
    pub work: u64,
    /// Whether the next attempt will find anything done.
    pub has_progressed: bool,
}

impl<'a, N: Nodes> Worker<'a, N> {
    pub(super) fn new(
        nodes: N,
        kernel: &'a mut Kernel,
        window: &'a mut [Window],
        goal: Goal<'a>,
    ) -> Self {
        Self {
            node_work: node_work(nodes.store().bytes),
            nodes,
            kernel,
            window,
            goal,
            // The way down from the root, which each attempt takes anew.
            work: 4 * u64::from(goal.level),
            has_progressed: false,
        }
    }

    /// `None` once the budget or the memory has run out. An attempt that has finished nothing yet
    /// ignores its budget, or a tiny one would never get anywhere.
    #[inline(always)]
    pub(super) fn may_go_on(&self) -> Option<()> {
        let has_budget = self.work < self.goal.budget || !self.has_progressed;
        (has_budget && self.nodes.has_room(self.goal.most_bytes)).then_some(())
    }

    /// The nine overlapping nodes of half the side, in reading order.
    #[inline(always)]
    pub(super) fn ninths(&mut self, level: u32, id: u32) -> [u32; 9] {
        let [nw, ne, sw, se] = self.nodes.children(level, id);
        let of = |child: u32| self.nodes.children(level - 1, child);
        let families = between([of(nw), of(ne), of(sw), of(se)]);
        let [north, west, middle, east, south] = self.nodes.join_all(level - 1, families);
        [nw, north, ne, west, middle, east, sw, south, se]
    }

    #[inline(always)]
    pub(super) fn load_window(&mut self, leaves: [u32; 4]) {
        for (plane, window) in self.window.iter_mut().enumerate() {
            let [nw, ne, sw, se] = leaves;
            let leaf = |id: u32| self.nodes.leaf(id, plane);
            Leaf::join([leaf(nw), leaf(ne), leaf(sw), leaf(se)], window);
        }
    }
}

/// The work in a node's look-ups, which grows as the store outgrows each cache. Measured with
/// 1 MiB of second-level cache and 32 MiB of third.
fn node_work(store_bytes: u64) -> u64 {
    match store_bytes >> 20 {
        0..2 => 6,
        2..32 => 14,
        _ => 20,
    }
}
