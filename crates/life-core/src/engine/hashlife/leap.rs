//! Gosper's recursion, for any number of generations.
//!
//! A node of side `s` decides its own centre, of side `s / 2`, for `s / 4` generations, as nothing
//! travels faster than a cell a generation. That result is two rounds of the same at half the size:
//!
//! ```text
//!  nine overlapping       their results, joined       their results, joined:
//!  "ninths"               into four "quarters"        the node's result
//!  +---+---+---+
//!  | a | b | c |  s / 8    +----+----+      s / 8      +---+
//!  | d | e | f |  ------>  |abde|bcef|     ------->    |   |
//!  | g | h | i |           |degh|efhi|                 +---+
//!  +---+---+---+           +----+----+
//! ```
//!
//! For fewer generations, each binary digit of their number says whether a level's first round is
//! made or skipped. Those "partial" results are kept apart, as they hold for one number only.
//!
//! Invariant: the store only ever gains true results, so a leap can be given up at any point.

use std::sync::atomic::Ordering::{self, Acquire, Relaxed, Release};

use num_bigint::BigUint;

use super::collect::Place;
use super::leaf::{LEAF_LEVEL, Leaf};
use super::nodes::Nodes;
use super::store::{CLAIMED, UNKNOWN};
use super::streams::{self, Streams};
use crate::kernel::{Kernel, Window};
use crate::pattern::strips::MAX_PLANES;

/// The level whose nodes the kernel steps whole.
pub(super) const WINDOW_LEVEL: u32 = LEAF_LEVEL + 1;
/// The lowest level whose nodes a thread claims. Smaller ones are not worth the traffic.
const CLAIM_LEVEL: u32 = WINDOW_LEVEL + 2;

/// The work in a node's look-ups, which grows as the store outgrows each cache.
fn node_work(store_bytes: u64) -> u64 {
    match store_bytes >> 20 {
        0..2 => 6,
        2..32 => 14,
        _ => 20,
    }
}

/// One window can add 100 kB of small nodes, which must be a small share of the memory limit.
const MIN_BYTES_FOR_SMALL_NODES: u64 = 4 << 20;

/// One thread's means of stepping a window.
#[derive(Clone, Debug)]
pub(super) struct Stepper {
    pub kernel: Kernel,
    /// One for each plane.
    pub window: Vec<Window>,
}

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

/// How far a leap got.
#[derive(Debug, Default)]
pub(super) struct Attempt {
    pub result: Option<u32>,
    pub work: u64,
    /// Whether any node has been finished.
    pub finished: bool,
    /// Whether the next attempt will find anything done.
    #[cfg_attr(not(feature = "parallel"), expect(dead_code))]
    pub has_progressed: bool,
    /// Once it has given up, the nodes whose results lead back to where it was.
    pub stack: Vec<Place>,
}

/// One attempt to advance a tree. It gives up, with `None`, when its budget or its memory runs
/// out. What it finished stays in the store, so the next attempt soon gets back to the same place.
pub(super) struct Leap<'a, N> {
    pub nodes: N,
    pub kernel: &'a mut Kernel,
    pub window: &'a mut [Window],
    pub streams: &'a mut Streams,
    goal: Goal<'a>,
    /// Its number among the threads.
    rank: usize,
    pub node_work: u64,
    pub work: u64,
    finished: bool,
    pub has_progressed: bool,
    stack: Vec<Place>,
}

impl<'a, N: Nodes> Leap<'a, N> {
    /// A result from another thread must come with the nodes that it refers to.
    const READ: Ordering = if N::IS_SHARED { Acquire } else { Relaxed };
    const WRITE: Ordering = if N::IS_SHARED { Release } else { Relaxed };

    pub(super) fn run(
        nodes: N,
        stepper: &'a mut Stepper,
        streams: &'a mut Streams,
        goal: Goal<'a>,
        rank: usize,
    ) -> (Attempt, N) {
        let mut leap = Self {
            node_work: node_work(nodes.store().bytes),
            nodes,
            kernel: &mut stepper.kernel,
            window: &mut stepper.window,
            streams,
            goal,
            rank,
            work: 4 * u64::from(goal.level),
            finished: false,
            has_progressed: false,
            stack: Vec::new(),
        };
        let result = leap.partial(goal.level, goal.root);
        let attempt = Attempt {
            result,
            work: leap.work,
            finished: leap.finished,
            has_progressed: leap.has_progressed,
            stack: leap.stack,
        };
        (attempt, leap.nodes)
    }

    /// The centre of a node of level `n` after `generations` modulo `2^(n - 2)`.
    fn partial(&mut self, level: u32, id: u32) -> Option<u32> {
        if id == 0 {
            return Some(0);
        } else if let Some(known) = self.nodes.partial(level, id) {
            return Some(known);
        }
        let generations = self.nodes.store().layer(level).partial_for.0.to_u64();
        self.may_go_on()?;
        let result = if generations == Some(0) || level == WINDOW_LEVEL {
            self.centre(level, id, generations.unwrap_or(0) as u32)
        } else {
            let ninths = self.ninths(level, id);
            let halfway = if self.goal.generations.bit(u64::from(level) - 3) {
                self.results(level - 1, ninths)
                    .or_else(|| self.give_up(level - 1, &[&ninths]))?
            } else {
                ninths.map(|ninth| self.centre(level - 1, ninth, 0))
            };
            let quarters = self.quarters(level - 1, halfway);
            let children = self
                .partials(level - 1, quarters)
                .or_else(|| self.give_up(level - 1, &[&ninths, &quarters]))?;
            self.nodes.join(level - 1, children)
        };
        self.nodes.note_partial(level, id, result);
        self.work += 2 * self.node_work;
        self.finished = true;
        self.has_progressed = true;
        Some(result)
    }

    fn partials(&mut self, level: u32, mut ids: [u32; 4]) -> Option<[u32; 4]> {
        if N::IS_SHARED && level >= CLAIM_LEVEL {
            for id in self.in_own_order(ids) {
                if id != 0 && self.nodes.claim_partial(level, id) {
                    self.partial(level, id)?;
                }
            }
        }
        for id in &mut ids {
            *id = self.partial(level, *id)?;
        }
        Some(ids)
    }

    #[cold]
    fn give_up<T>(&mut self, level: u32, ids: &[&[u32]]) -> Option<T> {
        self.stack
            .extend(ids.iter().copied().flatten().map(|&id| (level, id)));
        None
    }

    /// An attempt that has got nowhere goes on, or a tiny budget would never get anywhere.
    #[inline(always)]
    pub(super) fn may_go_on(&self) -> Option<()> {
        let has_budget = self.work < self.goal.budget || !self.has_progressed;
        (has_budget && self.nodes.has_room(self.goal.most_bytes)).then_some(())
    }

    #[inline(always)]
    fn result(&mut self, level: u32, id: u32) -> Option<u32> {
        if N::IS_SHARED && level == CLAIM_LEVEL {
            // It has no parts to share. Its thread is done soon, unless the system has paused it.
            let result = self.nodes.result(level, id);
            (0..2000)
                .take_while(|_| result.load(Relaxed) == CLAIMED)
                .for_each(|_| std::hint::spin_loop());
        }
        match self.nodes.result(level, id).load(Self::READ) {
            CLAIMED.. => self.work_out(level, id),
            known => Some(known),
        }
    }

    #[inline(always)]
    fn results<const M: usize>(&mut self, level: u32, ids: [u32; M]) -> Option<[u32; M]> {
        if self.nodes.store().bytes > self.goal.most_bytes / 4 * 3 {
            self.nodes.note_asked(level, &ids);
        }
        if N::IS_SHARED && level >= CLAIM_LEVEL {
            self.work_out_unclaimed(level, ids)?;
        }
        // All are read first, so that their waits for memory overlap.
        let mut results = [0; M];
        for i in 0..M {
            results[i] = self.nodes.result(level, ids[i]).load(Self::READ);
        }
        for i in 0..M {
            if results[i] >= CLAIMED {
                results[i] = self.result(level, ids[i])?;
            }
        }
        Some(results)
    }

    #[inline(never)]
    fn work_out_unclaimed<const M: usize>(&mut self, level: u32, ids: [u32; M]) -> Option<()> {
        let change = |nodes: &N, id, from, to| {
            let result = nodes.result(level, id);
            result.load(Relaxed) == from
                && result.compare_exchange(from, to, Relaxed, Relaxed).is_ok()
        };
        for id in self.in_own_order(ids) {
            if change(&self.nodes, id, UNKNOWN, CLAIMED) && self.work_out(level, id).is_none() {
                change(&self.nodes, id, CLAIMED, UNKNOWN);
                return None;
            }
        }
        Some(())
    }

    /// Threads start as far apart as they can, as neighbouring nodes have parts in common.
    #[inline(always)]
    fn in_own_order<const M: usize>(&self, mut ids: [u32; M]) -> [u32; M] {
        if self.rank % 2 == 1 {
            ids.reverse();
        }
        if self.rank > 1 {
            ids.rotate_left(self.rank / 2 * (M.isqrt() - 1) % M);
        }
        ids
    }

    fn work_out(&mut self, level: u32, id: u32) -> Option<u32> {
        self.may_go_on()?;
        let result = if level == WINDOW_LEVEL {
            self.centre(level, id, 1 << (WINDOW_LEVEL - 2))
        } else if streams::LEVELS.contains(&level)
            && self.goal.has_streams
            && let Some(result) = self.result_of_streams(level, id)?
        {
            result
        } else {
            let ninths = self.ninths(level, id);
            let halfway = self
                .results(level - 1, ninths)
                .or_else(|| self.give_up(level - 1, &[&ninths]))?;
            let quarters = self.quarters(level - 1, halfway);
            let children = self
                .results(level - 1, quarters)
                .or_else(|| self.give_up(level - 1, &[&ninths, &quarters]))?;
            self.nodes.join(level - 1, children)
        };
        self.nodes.result(level, id).store(result, Self::WRITE);
        self.work += self.node_work;
        self.finished = true;
        self.has_progressed = true;
        Some(result)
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

    /// The four overlapping nodes of `level` in a three by three grid.
    #[inline(always)]
    fn quarters(&mut self, level: u32, [a, b, c, d, e, f, g, h, i]: [u32; 9]) -> [u32; 4] {
        self.nodes.join_all(
            level,
            [[a, b, d, e], [b, c, e, f], [d, e, g, h], [e, f, h, i]],
        )
    }

    #[inline(always)]
    pub(super) fn load_window(&mut self, leaves: [u32; 4]) {
        for (plane, window) in self.window.iter_mut().enumerate() {
            Leaf::join(leaves.map(|id| self.nodes.leaf(id, plane)), window);
        }
    }

    /// A node's centre after some generations, which must be 0 unless it is a window.
    fn centre(&mut self, level: u32, id: u32, generations: u32) -> u32 {
        let children = self.nodes.children(level, id);
        if id == 0 {
            return 0;
        } else if level > WINDOW_LEVEL {
            let inner = std::array::from_fn(|i| self.nodes.children(level - 1, children[i])[3 - i]);
            return self.nodes.join(level - 1, inner);
        } else if let Some(logic) = self.kernel.tree_logic()
            && generations == 1 << (WINDOW_LEVEL - 2)
            && self.goal.most_bytes >= MIN_BYTES_FOR_SMALL_NODES
            && let Some(store) = self.nodes.store_mut()
        {
            let (leaf, work) = store.step_by_small_nodes(logic, children);
            self.work += work;
            return leaf;
        }
        self.load_window(children);
        self.kernel.advance(self.window, self.goal.odd, generations);
        self.work += 2 + u64::from(generations) * self.kernel.cost();
        if let [window] = &*self.window {
            return self.nodes.add_leaf(&[Leaf::centre_of(window)]);
        }
        let mut planes = [Leaf::EMPTY; MAX_PLANES];
        for (leaf, window) in planes.iter_mut().zip(&*self.window) {
            *leaf = Leaf::centre_of(window);
        }
        self.nodes.add_leaf(&planes[..self.window.len()])
    }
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
