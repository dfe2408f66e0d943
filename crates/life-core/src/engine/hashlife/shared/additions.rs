//! Where the nodes that are made in a round lie until it ends.

use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use super::super::leaf::{LEAF_LEVEL, Leaf};
use super::super::store::{Node, Store, UNKNOWN, leaf_hashes, make_room, node_hashes};
use parlour_base::Threads;

/// A thread takes this many ids at once, so that threads seldom write to one line of the cache.
const BLOCK: u32 = 32;
/// The ids that a thread may take from a full level before it stops: see `Nodes::has_room`.
const OVERRUN: u32 = 4 * BLOCK;
/// The new nodes of a level in a round, for each thread.
const QUOTAS: Range<u32> = 8 * BLOCK..512 * BLOCK;

#[derive(Debug, Default)]
pub(super) struct NewNode {
    pub children: [AtomicU32; 4],
    pub result: AtomicU32,
}

#[derive(Debug, Default)]
#[repr(align(128))]
struct Counter(AtomicU32);

#[derive(Debug, Default)]
pub(super) struct NewLevel {
    /// The id of the first new node.
    pub first: u32,
    pub nodes: Vec<NewNode>,
    /// It doubles while rounds come close to it.
    quota: u32,
    taken: Counter,
}

#[derive(Debug)]
pub(super) struct Additions {
    threads: u32,
    /// From the leaves' level, which keeps its cells in `leaves`, up to the root's.
    pub levels: Vec<NewLevel>,
    pub leaves: Vec<OnceLock<Leaf>>,
}

impl NewLevel {
    /// Some ids that no other thread has, and whether they are past the quota.
    pub(super) fn take(&self) -> (Range<u32>, bool) {
        let start = self.taken.0.fetch_add(BLOCK, Relaxed);
        (
            self.first + start..self.first + start + BLOCK,
            start >= self.quota,
        )
    }
}

impl Additions {
    pub(super) fn new(threads: usize) -> Self {
        Self {
            threads: threads as u32,
            levels: Vec::new(),
            leaves: Vec::new(),
        }
    }

    /// Sets the quotas up to level `top`. Returns the most that the store can then grow by in a
    /// round, unless that must be more than `most_bytes`.
    pub(super) fn plan(&mut self, store: &Store, top: u32, most_bytes: u64) -> Option<u64> {
        let threads = self.threads;
        self.levels
            .resize_with((top - LEAF_LEVEL + 1) as usize, || NewLevel {
                quota: QUOTAS.start * threads,
                ..NewLevel::default()
            });
        let bytes = |level: u32, ids: u32| u64::from(ids) * store.node_bytes(level);
        let levels = (LEAF_LEVEL..).zip(&self.levels);
        let mut total: u64 = levels
            .map(|(level, new)| bytes(level, new.quota + OVERRUN * threads))
            .sum();
        for (level, new) in (LEAF_LEVEL..).zip(&mut self.levels) {
            let is_busy = std::mem::take(new.taken.0.get_mut()) > new.quota / 2;
            let more = bytes(level, new.quota);
            if is_busy && new.quota < QUOTAS.end * threads && total + more <= most_bytes {
                new.quota *= 2;
                total += more;
            }
        }
        (total <= most_bytes).then_some(total)
    }

    /// Makes room for a round, here and in the store's tables.
    pub(super) fn open(&mut self, store: &mut Store, threads: &Threads) {
        for (level, new) in (LEAF_LEVEL..).zip(&mut self.levels) {
            let len = store.len(level);
            let more = new.quota + OVERRUN * self.threads;
            new.first = len;
            if level == LEAF_LEVEL {
                self.leaves
                    .resize_with(more as usize * store.planes, OnceLock::new);
                let hashes = leaf_hashes(&store.leaves, store.planes);
                store.leaf_index.reserve(len, more, threads, hashes);
            } else {
                new.nodes.resize_with(more as usize, NewNode::default);
                let layer = store.layer_mut(level);
                layer
                    .index
                    .reserve(len, more, threads, node_hashes(&layer.nodes));
            }
        }
    }

    /// Appends the round's nodes to the store. The `unused` ids of a level become empty nodes.
    pub(super) fn close(
        &mut self,
        store: &mut Store,
        unused: &[(u32, Range<u32>)],
        threads: &Threads,
    ) {
        let taken = |new: &NewLevel| new.taken.0.load(Relaxed) as usize;
        for (level, new) in (LEAF_LEVEL..).zip(&self.levels) {
            store.bytes += taken(new) as u64 * store.node_bytes(level);
        }
        // Most of this time goes on the first touch of new memory, which threads can share.
        let planes = store.planes;
        let leaves = &mut self.leaves[..taken(&self.levels[0]) * planes];
        let layers = store.layers.iter_mut().zip(&self.levels[1..]);
        let layers = layers.filter(|(_, new)| taken(new) > 0).collect();
        threads.join(
            || {
                make_room(&mut store.leaves, leaves.len());
                threads.extend(&mut store.leaves, leaves, |leaf| {
                    leaf.take().unwrap_or(Leaf::EMPTY)
                });
            },
            || {
                threads.each(layers, |(layer, new)| {
                    make_room(&mut layer.nodes, taken(new));
                    layer
                        .nodes
                        .extend(new.nodes[..taken(new)].iter().map(|node| Node {
                            children: node.children.each_ref().map(|child| child.load(Relaxed)),
                            result: node.result.load(Relaxed).into(),
                        }));
                })
            },
        );
        for (level, id) in unused
            .iter()
            .flat_map(|(level, ids)| ids.clone().map(|id| (*level, id as usize)))
        {
            match level {
                LEAF_LEVEL => store.leaves[id * planes..][..planes].fill(Leaf::EMPTY),
                _ => {
                    store.layer_mut(level).nodes[id] = Node {
                        children: [0; 4],
                        result: UNKNOWN.into(),
                    }
                }
            }
        }
    }
}
