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

/// What one thread has learnt of nodes. It holds ids, so each collection drops it.
#[derive(Clone, Debug)]
pub(in crate::engine::hashlife) struct Streams {
    /// By level, the nodes that hold something other than streams.
    pub(super) impure: Vec<Marks>,
    /// By level and id, for the other nodes.
    pub(super) lanes: Map<(u32, u32), Lanes>,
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
            lanes: map(),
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
