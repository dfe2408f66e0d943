//! The store as one of several threads sees it: the old nodes, and the round's additions.

use std::ops::Range;
use std::sync::atomic::Ordering::{Acquire, Relaxed};
use std::sync::atomic::{AtomicBool, AtomicU32, fence};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::super::leaf::{LEAF_LEVEL, Leaf};
use super::super::marks::Marks;
use super::super::nodes::Nodes;
use super::super::store::{CLAIMED, MEMO_BYTES, Place, Store, UNKNOWN, hash_leaf, hash_node};
use super::additions::{Additions, NewLevel, NewNode};
use crate::hash::{Memo, memo};

const SHARDS: usize = 64;

#[repr(align(128))]
struct Shard(Mutex<Memo<Place>>);

/// What the threads of a round have in common.
pub(super) struct Round<'a> {
    store: &'a Store,
    additions: &'a Additions,
    /// The round's partial results, which are few beside the whole ones.
    partials: Vec<Shard>,
    /// The memory that each thread may take beside its nodes.
    allowance: u64,
    pub is_over: AtomicBool,
}

impl<'a> Round<'a> {
    pub(super) fn new(store: &'a Store, additions: &'a Additions, allowance: u64) -> Self {
        Self {
            store,
            additions,
            partials: (0..SHARDS).map(|_| Shard(Mutex::new(memo()))).collect(),
            allowance,
            is_over: AtomicBool::new(false),
        }
    }

    fn shard(&self, id: u32) -> MutexGuard<'_, Memo<Place>> {
        (self.partials[id as usize % SHARDS].0.lock()).unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn into_partials(self) -> impl Iterator<Item = (Place, u32)> + use<> {
        let shards = self.partials.into_iter();
        let all =
            shards.flat_map(|shard| shard.0.into_inner().unwrap_or_else(PoisonError::into_inner));
        all.filter(|&(_, result)| result != CLAIMED)
    }
}

/// What a thread hands in at the end of a round.
pub(super) struct Leavings {
    /// Ids that it took and has no node for, with their level.
    pub unused: Vec<(u32, Range<u32>)>,
    /// By level, from the leaves'.
    pub asked: Vec<Marks>,
    pub charged: u64,
}

pub(super) struct View<'a> {
    round: &'a Round<'a>,
    store: &'a Store,
    levels: &'a [NewLevel],
    /// By level, the ids that are this thread's to give out.
    free: Vec<Range<u32>>,
    leavings: Leavings,
    allowance: u64,
}

impl<'a> View<'a> {
    pub(super) fn new(round: &'a Round<'a>) -> Self {
        let levels = &round.additions.levels;
        Self {
            round,
            store: round.store,
            levels,
            free: vec![0..0; levels.len()],
            leavings: Leavings {
                unused: Vec::new(),
                asked: vec![Marks::default(); levels.len()],
                charged: 0,
            },
            allowance: round.allowance,
        }
    }

    pub(super) fn finish(mut self) -> Leavings {
        self.leavings.unused.extend((LEAF_LEVEL..).zip(self.free));
        self.leavings
    }

    #[inline(always)]
    fn new_node(&self, level: u32, id: u32) -> &'a NewNode {
        let new = &self.levels[(level - LEAF_LEVEL) as usize];
        &new.nodes[(id - new.first) as usize]
    }

    #[inline(always)]
    fn take_id(&mut self, level: u32) -> u32 {
        let at = (level - LEAF_LEVEL) as usize;
        if self.free[at].is_empty() {
            let (ids, is_full) = self.levels[at].take();
            self.free[at] = ids;
            if is_full {
                self.round.is_over.store(true, Relaxed);
            }
        }
        self.free[at].start += 1;
        self.free[at].start - 1
    }

    /// The id in a level that `matches`; failing that, a new one, which `write` gives its contents
    /// before any other thread can find it.
    #[inline(always)]
    fn find_or_add(
        &mut self,
        level: u32,
        hash: u64,
        matches: impl Fn(&Self, u32) -> bool,
        write: impl FnOnce(&Self, u32),
    ) -> u32 {
        let index = match level {
            LEAF_LEVEL => &self.store.leaf_index,
            _ => &self.store.layer(level).index,
        };
        let free = match index.find(hash, |id| matches(self, id)) {
            Ok(id) => return id,
            Err(free) => free,
        };
        let new = self.take_id(level);
        write(self, new);
        let id = index.publish(free, hash, new, |id| matches(self, id));
        if id != new {
            self.leavings.unused.push((level, new..new + 1));
        }
        id
    }

    #[inline]
    fn join_hashed(&mut self, level: u32, children: [u32; 4], hash: u64) -> u32 {
        if children == [0; 4] {
            return 0;
        }
        let write = |view: &Self, id| {
            let node = view.new_node(level, id);
            for (own, child) in node.children.iter().zip(children) {
                own.store(child, Relaxed);
            }
            node.result.store(UNKNOWN, Relaxed);
        };
        self.find_or_add(
            level,
            hash,
            |view, id| view.children(level, id) == children,
            write,
        )
    }
}

impl Nodes for View<'_> {
    const IS_SHARED: bool = true;

    #[inline(always)]
    fn store(&self) -> &Store {
        self.store
    }

    #[inline(always)]
    fn store_mut(&mut self) -> Option<&mut Store> {
        None
    }

    #[inline(always)]
    fn children(&self, level: u32, id: u32) -> [u32; 4] {
        match self.store.layer(level).nodes.get(id as usize) {
            Some(node) => node.children,
            None => (self.new_node(level, id).children.each_ref()).map(|child| child.load(Relaxed)),
        }
    }

    #[inline(always)]
    fn result(&self, level: u32, id: u32) -> &AtomicU32 {
        match self.store.layer(level).nodes.get(id as usize) {
            Some(node) => &node.result,
            None => &self.new_node(level, id).result,
        }
    }

    #[inline(always)]
    fn leaf(&self, id: u32, plane: usize) -> &Leaf {
        let at = id as usize * self.store.planes + plane;
        let old = &self.store.leaves;
        let new = || self.round.additions.leaves[at - old.len()].get();
        (old.get(at).or_else(new)).expect("a leaf is written before its id is given out")
    }

    fn join(&mut self, level: u32, children: [u32; 4]) -> u32 {
        self.join_hashed(level, children, hash_node(children))
    }

    #[inline(always)]
    fn join_all<const N: usize>(&mut self, level: u32, families: [[u32; 4]; N]) -> [u32; N] {
        let index = &self.store.layer(level).index;
        let mut hashes = [0; N];
        let mut ids = [0; N];
        let mut found = [false; N];
        for i in 0..N {
            hashes[i] = hash_node(families[i]);
            ids[i] = index.guess(hashes[i]);
        }
        fence(Acquire);
        for i in 0..N {
            found[i] = self.children(level, ids[i]) == families[i];
        }
        for i in 0..N {
            if !found[i] {
                ids[i] = self.join_hashed(level, families[i], hashes[i]);
            }
        }
        ids
    }

    fn add_leaf(&mut self, planes: &[Leaf]) -> u32 {
        if planes == self.store.leaf(0) {
            return 0;
        }
        let matches = |view: &Self, id| {
            (0..)
                .zip(planes)
                .all(|(plane, leaf)| view.leaf(id, plane) == leaf)
        };
        let write = |view: &Self, id: u32| {
            let at = id as usize * planes.len() - view.store.leaves.len();
            for (place, leaf) in view.round.additions.leaves[at..].iter().zip(planes) {
                place.get_or_init(|| *leaf);
            }
        };
        self.find_or_add(LEAF_LEVEL, hash_leaf(planes), matches, write)
    }

    fn partial(&self, level: u32, id: u32) -> Option<u32> {
        let old = self.store.layer(level).partial.get(&id).copied();
        let new = || self.round.shard(id).get(&(level, id)).copied();
        old.or_else(new).filter(|&result| result != CLAIMED)
    }

    fn note_partial(&mut self, level: u32, id: u32, result: u32) {
        self.round.shard(id).insert((level, id), result);
        // It is held twice while it moves to the store.
        self.allowance = self.allowance.saturating_sub(2 * MEMO_BYTES);
    }

    fn claim_partial(&mut self, level: u32, id: u32) -> bool {
        !self.store.layer(level).partial.contains_key(&id)
            && self
                .round
                .shard(id)
                .try_insert((level, id), CLAIMED)
                .is_ok()
    }

    #[inline(never)]
    fn note_asked(&mut self, level: u32, ids: &[u32]) {
        let asked = &mut self.leavings.asked[(level - LEAF_LEVEL) as usize];
        let before = asked.bytes();
        for &id in ids {
            asked.insert(id);
        }
        self.allowance = self.allowance.saturating_sub(asked.bytes() - before);
    }

    fn charge(&mut self, bytes: u64) {
        self.leavings.charged += bytes;
        self.allowance = self.allowance.saturating_sub(bytes);
    }

    #[inline(always)]
    fn has_room(&self, _most_bytes: u64) -> bool {
        self.allowance > 0 && !self.round.is_over.load(Relaxed)
    }
}
