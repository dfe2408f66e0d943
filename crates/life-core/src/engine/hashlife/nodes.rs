//! What a leap needs of the store, which it has either to itself or along with other threads.

use std::sync::atomic::AtomicU32;

use super::leaf::Leaf;
use super::store::Store;

pub(super) trait Nodes {
    /// Whether other threads are at work on the same leap.
    const IS_SHARED: bool;

    /// The store, which may lack the newest nodes.
    fn store(&self) -> &Store;

    /// The store, unless it is shared.
    fn store_mut(&mut self) -> Option<&mut Store>;

    fn children(&self, level: u32, id: u32) -> [u32; 4];

    fn result(&self, level: u32, id: u32) -> &AtomicU32;

    fn leaf(&self, id: u32, plane: usize) -> &Leaf;

    fn join(&mut self, level: u32, children: [u32; 4]) -> u32;

    /// Several at once, which overlaps their waits for memory.
    fn join_all<const N: usize>(&mut self, level: u32, families: [[u32; 4]; N]) -> [u32; N];

    fn add_leaf(&mut self, planes: &[Leaf]) -> u32;

    fn partial(&self, level: u32, id: u32) -> Option<u32>;

    fn note_partial(&mut self, level: u32, id: u32, result: u32);

    /// Whether this thread is the first to ask for a partial result that is not known.
    fn claim_partial(&mut self, _level: u32, _id: u32) -> bool {
        true
    }

    /// Tells the next collection what is in use.
    fn note_asked(&mut self, level: u32, ids: &[u32]);

    /// Counts memory that is taken beside the store's own.
    fn charge(&mut self, bytes: u64);

    /// Whether the leap may go on. If so, it may add 64 nodes to each level before it asks again.
    fn has_room(&self, most_bytes: u64) -> bool;
}

impl Nodes for &mut Store {
    const IS_SHARED: bool = false;

    #[inline(always)]
    fn store(&self) -> &Store {
        self
    }

    #[inline(always)]
    fn store_mut(&mut self) -> Option<&mut Store> {
        Some(self)
    }

    #[inline(always)]
    fn children(&self, level: u32, id: u32) -> [u32; 4] {
        Store::children(self, level, id)
    }

    #[inline(always)]
    fn result(&self, level: u32, id: u32) -> &AtomicU32 {
        &self.layer(level).nodes[id as usize].result
    }

    #[inline(always)]
    fn leaf(&self, id: u32, plane: usize) -> &Leaf {
        &Store::leaf(self, id)[plane]
    }

    #[inline(always)]
    fn join(&mut self, level: u32, children: [u32; 4]) -> u32 {
        Store::join(self, level, children)
    }

    #[inline(always)]
    fn join_all<const N: usize>(&mut self, level: u32, families: [[u32; 4]; N]) -> [u32; N] {
        Store::join_all(self, level, families)
    }

    #[inline(always)]
    fn add_leaf(&mut self, planes: &[Leaf]) -> u32 {
        Store::add_leaf(self, planes)
    }

    fn partial(&self, level: u32, id: u32) -> Option<u32> {
        self.layer(level).partial.get(&id).copied()
    }

    fn note_partial(&mut self, level: u32, id: u32, result: u32) {
        Store::note_partial(self, level, id, result);
    }

    #[inline(never)]
    fn note_asked(&mut self, level: u32, ids: &[u32]) {
        let asked = &mut self.layer_mut(level).asked;
        for &id in ids {
            asked.insert(id);
        }
    }

    fn charge(&mut self, bytes: u64) {
        Store::charge(self, bytes);
    }

    #[inline(always)]
    fn has_room(&self, most_bytes: u64) -> bool {
        self.bytes <= most_bytes
    }
}
