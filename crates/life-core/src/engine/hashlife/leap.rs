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

use super::leaf::{Leaf, WINDOW_LEVEL};
use super::nodes::Nodes;
use super::small_nodes::SmallNodes;
use super::store::{CLAIMED, Place, UNKNOWN};
use super::streams::{self, Finder, Found, Streams};
use super::worker::{Goal, Worker};
use crate::kernel::{Kernel, Window};
use crate::pattern::strips::MAX_PLANES;

/// The lowest level whose nodes a thread claims. Smaller ones are not worth the traffic.
const CLAIM_LEVEL: u32 = WINDOW_LEVEL + 2;

/// One window can add 100 kB of small nodes, which must be a small share of the memory limit.
const MIN_BYTES_FOR_SMALL_NODES: u64 = 4 << 20;

/// The turns of a busy loop for which a thread waits for another's small node: a few microseconds.
const MAX_SPINS: u32 = 2000;

/// What one thread keeps from leap to leap.
#[derive(Clone, Debug)]
#[repr(align(128))] // Those of two threads must not share a line of the cache.
pub(super) struct Stepper {
    pub kernel: Kernel,
    /// One for each plane.
    pub window: Vec<Window>,
    /// Made on first use.
    small_nodes: Option<Box<SmallNodes>>,
    streams: Streams,
}

impl Stepper {
    pub(super) fn new(kernel: Kernel, planes: usize) -> Self {
        Self {
            kernel,
            window: vec![Window::EMPTY; planes],
            small_nodes: None,
            streams: Streams::new(),
        }
    }

    /// Drops the tables that hold ids, as a collection is about to change those.
    pub(super) fn forget_ids(&mut self) {
        self.small_nodes = None;
        self.streams = Streams::new();
    }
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
    worker: Worker<'a, N>,
    small_nodes: &'a mut Option<Box<SmallNodes>>,
    streams: &'a mut Streams,
    /// Its number among the threads.
    rank: usize,
    finished: bool,
    stack: Vec<Place>,
}

impl<'a, N: Nodes> Leap<'a, N> {
    /// A result from another thread must come with the nodes that it refers to.
    const READ: Ordering = if N::IS_SHARED { Acquire } else { Relaxed };
    const WRITE: Ordering = if N::IS_SHARED { Release } else { Relaxed };

    pub(super) fn run(
        nodes: N,
        stepper: &'a mut Stepper,
        goal: Goal<'a>,
        rank: usize,
    ) -> (Attempt, N) {
        let mut leap = Self {
            worker: Worker::new(nodes, &mut stepper.kernel, &mut stepper.window, goal),
            small_nodes: &mut stepper.small_nodes,
            streams: &mut stepper.streams,
            rank,
            finished: false,
            stack: Vec::new(),
        };
        let result = leap.partial(goal.level, goal.root);
        let attempt = Attempt {
            result,
            work: leap.worker.work,
            finished: leap.finished,
            has_progressed: leap.worker.has_progressed,
            stack: leap.stack,
        };
        (attempt, leap.worker.nodes)
    }

    /// The centre of a node of level `n` after `generations` modulo `2^(n - 2)`.
    fn partial(&mut self, level: u32, id: u32) -> Option<u32> {
        if id == 0 {
            return Some(0);
        } else if let Some(known) = self.worker.nodes.partial(level, id) {
            return Some(known);
        }
        let generations = self
            .worker
            .nodes
            .store()
            .layer(level)
            .partial_for
            .0
            .to_u64();
        self.worker.may_go_on()?;
        let result = if generations == Some(0) || level == WINDOW_LEVEL {
            self.centre(level, id, generations.unwrap_or(0) as u32)
        } else {
            let ninths = self.worker.ninths(level, id);
            let halfway = if self.worker.goal.generations.bit(u64::from(level) - 3) {
                self.results(level - 1, ninths)
                    .or_else(|| self.give_up(level - 1, &[&ninths]))?
            } else {
                ninths.map(|ninth| self.centre(level - 1, ninth, 0))
            };
            let quarters = self.quarters(level - 1, halfway);
            let children = self
                .partials(level - 1, quarters)
                .or_else(|| self.give_up(level - 1, &[&ninths, &quarters]))?;
            self.worker.nodes.join(level - 1, children)
        };
        self.worker.nodes.note_partial(level, id, result);
        self.worker.work += 2 * self.worker.node_work;
        self.finished = true;
        self.worker.has_progressed = true;
        Some(result)
    }

    fn partials(&mut self, level: u32, mut ids: [u32; 4]) -> Option<[u32; 4]> {
        if N::IS_SHARED && level >= CLAIM_LEVEL {
            for id in self.in_own_order(ids) {
                if id != 0 && self.worker.nodes.claim_partial(level, id) {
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

    #[inline(always)]
    fn result(&mut self, level: u32, id: u32) -> Option<u32> {
        if N::IS_SHARED && level == CLAIM_LEVEL {
            // It has no parts to share. Its thread is done soon, unless the system has paused it.
            let result = self.worker.nodes.result(level, id);
            for _ in 0..MAX_SPINS {
                if result.load(Relaxed) != CLAIMED {
                    break;
                }
                std::hint::spin_loop();
            }
        }
        match self.worker.nodes.result(level, id).load(Self::READ) {
            CLAIMED.. => self.work_out(level, id),
            known => Some(known),
        }
    }

    #[inline(always)]
    fn results<const M: usize>(&mut self, level: u32, ids: [u32; M]) -> Option<[u32; M]> {
        if self.worker.nodes.store().bytes > self.worker.goal.most_bytes / 4 * 3 {
            self.worker.nodes.note_asked(level, &ids);
        }
        if N::IS_SHARED && level >= CLAIM_LEVEL {
            self.work_out_unclaimed(level, ids)?;
        }
        // All are read first, so that their waits for memory overlap.
        let mut results = [0; M];
        for i in 0..M {
            results[i] = self.worker.nodes.result(level, ids[i]).load(Self::READ);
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
            if change(&self.worker.nodes, id, UNKNOWN, CLAIMED)
                && self.work_out(level, id).is_none()
            {
                change(&self.worker.nodes, id, CLAIMED, UNKNOWN);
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
        self.worker.may_go_on()?;
        let result = if level == WINDOW_LEVEL {
            self.centre(level, id, 1 << (WINDOW_LEVEL - 2))
        } else if streams::LEVELS.contains(&level)
            && self.worker.goal.has_streams
            && let Found::Streams(result) =
                Finder::new(&mut self.worker, self.streams).result(level, id)?
        {
            result
        } else {
            let ninths = self.worker.ninths(level, id);
            let halfway = self
                .results(level - 1, ninths)
                .or_else(|| self.give_up(level - 1, &[&ninths]))?;
            let quarters = self.quarters(level - 1, halfway);
            let children = self
                .results(level - 1, quarters)
                .or_else(|| self.give_up(level - 1, &[&ninths, &quarters]))?;
            self.worker.nodes.join(level - 1, children)
        };
        self.worker
            .nodes
            .result(level, id)
            .store(result, Self::WRITE);
        self.worker.work += self.worker.node_work;
        self.finished = true;
        self.worker.has_progressed = true;
        Some(result)
    }

    /// The four overlapping nodes of `level` in a three by three grid.
    #[inline(always)]
    fn quarters(&mut self, level: u32, [a, b, c, d, e, f, g, h, i]: [u32; 9]) -> [u32; 4] {
        self.worker.nodes.join_all(
            level,
            [[a, b, d, e], [b, c, e, f], [d, e, g, h], [e, f, h, i]],
        )
    }

    /// A node's centre after some generations, which must be 0 unless it is a window.
    fn centre(&mut self, level: u32, id: u32, generations: u32) -> u32 {
        let children = self.worker.nodes.children(level, id);
        if id == 0 {
            return 0;
        } else if level > WINDOW_LEVEL {
            let inner =
                std::array::from_fn(|i| self.worker.nodes.children(level - 1, children[i])[3 - i]);
            return self.worker.nodes.join(level - 1, inner);
        } else if let Some(logic) = self.worker.kernel.tree_logic()
            && generations == 1 << (WINDOW_LEVEL - 2)
            && self.worker.goal.most_bytes >= MIN_BYTES_FOR_SMALL_NODES
            && let Some(store) = self.worker.nodes.store_mut()
        {
            let small_nodes = self
                .small_nodes
                .get_or_insert_with(|| Box::new(SmallNodes::new()));
            let (leaf, work) = small_nodes.step(store, logic, children);
            self.worker.work += work;
            return leaf;
        }
        self.worker.load_window(children);
        self.worker
            .kernel
            .advance(self.worker.window, self.worker.goal.odd, generations);
        self.worker.work += 2 + u64::from(generations) * self.worker.kernel.cost();
        if let [window] = &*self.worker.window {
            return self.worker.nodes.add_leaf(&[Leaf::centre_of(window)]);
        }
        let mut planes = [Leaf::EMPTY; MAX_PLANES];
        for (leaf, window) in planes.iter_mut().zip(&*self.worker.window) {
            *leaf = Leaf::centre_of(window);
        }
        self.worker
            .nodes
            .add_leaf(&planes[..self.worker.window.len()])
    }
}
