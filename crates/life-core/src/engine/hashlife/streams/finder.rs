//! What the search for streams remembers, and its hold on a leap.

use super::super::leaf::LEAF_LEVEL;
use super::super::marks::Marks;
use super::super::nodes::Nodes;
use super::super::worker::Worker;
use super::bands::{Band, Lanes};
use super::credit::Credit;
use crate::hash::{Map, Memo, map, memo};

/// A node's level and axis, its id, its first cut, and the number of the gaps to its other cuts.
type SplitKey = [u32; 4];

/// Below these the recursion is as quick, and above them lanes outgrow 32 bits.
pub(in crate::engine::hashlife) const LEVELS: std::ops::RangeInclusive<u32> = LEAF_LEVEL + 5..=29;

/// The ids in a page of [`LanesById`].
const PAGE: usize = 64;

/// Nodes that are made together are asked for together, so a list by id mostly stays in the cache,
/// where a hash table would not. Pages with no entry take no room.
#[derive(Clone, Debug, Default)]
pub(super) struct LanesById(Vec<Option<Box<[Lanes; PAGE]>>>);

impl LanesById {
    #[inline(always)]
    pub(super) fn get(&self, id: u32) -> Option<Lanes> {
        let page = self.0.get(id as usize / PAGE)?.as_ref()?;
        Some(page[id as usize % PAGE]).filter(|lanes| lanes.axes != 0)
    }

    /// Returns the memory that it took.
    pub(super) fn insert(&mut self, id: u32, lanes: Lanes) -> u64 {
        let index = id as usize / PAGE;
        let capacity = self.0.capacity();
        self.0.resize(self.0.len().max(index + 1), None);
        let mut bytes = (self.0.capacity() - capacity) * size_of::<usize>();
        if self.0[index].is_none() {
            bytes += size_of::<[Lanes; PAGE]>();
        }
        self.0[index].get_or_insert_with(|| Box::new([Lanes::IMPURE; PAGE]))[id as usize % PAGE] =
            lanes;
        bytes as u64
    }
}

/// What one thread has learnt of nodes. It holds ids, so each collection drops it.
#[derive(Clone, Debug)]
pub(in crate::engine::hashlife) struct Streams {
    /// By level, the nodes that hold something other than streams.
    pub(super) impure: Vec<Marks>,
    /// By level, for the other nodes.
    pub(super) lanes: Vec<LanesById>,
    pub(super) bands: Vec<Band>,
    pub(super) halves: Map<SplitKey, [u32; 2]>,
    /// A number for each list of the distances between cuts.
    pub(super) gaps: Memo<Vec<i32>>,
    /// By level and the two ids.
    pub(super) overlays: Memo<[u32; 3]>,
    pub(super) credit: Credit,
}

impl Streams {
    pub(in crate::engine::hashlife) fn new() -> Self {
        Self {
            impure: vec![Marks::default(); *LEVELS.end() as usize + 1],
            lanes: vec![LanesById::default(); *LEVELS.end() as usize + 1],
            bands: Vec::new(),
            halves: map(),
            gaps: memo(),
            overlays: memo(),
            credit: Credit::START,
        }
    }
}

/// Looks at one node of a leap for streams.
pub(in crate::engine::hashlife) struct Finder<'f, 'a, N> {
    pub(super) worker: &'f mut Worker<'a, N>,
    pub(super) streams: &'f mut Streams,
}

impl<'f, 'a, N: Nodes> Finder<'f, 'a, N> {
    pub(in crate::engine::hashlife) fn new(
        worker: &'f mut Worker<'a, N>,
        streams: &'f mut Streams,
    ) -> Self {
        Self { worker, streams }
    }

    /// Accounts for a new entry in the tables.
    pub(super) fn learnt(&mut self, bytes: u64, work: u64) {
        self.worker.nodes.charge(bytes);
        self.worker.work += work;
        self.worker.has_progressed = true;
    }
}
