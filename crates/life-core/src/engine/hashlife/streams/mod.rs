//! StreamLife: leaping over streams of gliders or other small spaceships, which may run both ways.
//!
//! Two streams that pass each other show HashLife every pair of their parts, so its work grows as
//! the square of their length. But if all of a node's cells only slide along one axis, and those
//! of opposite senses keep to `lanes` that are apart, its result needs no recursion:
//!
//! ```text
//!  \ \   \        split       \ \                slide each,      \   \
//!   \ \   \     --------->     \ \   and   \     then overlay    \ \   \
//!    v \   ^    between lanes   v v         ^    ----------->     v v   ^
//! ```
//!
//! Goucher's StreamLife keeps every node as such a pair of trees. Here a pair lasts for one result
//! only, so the store, its results and its collection stay HashLife's. In other patterns `credit`
//! soon ends the looking, so there is nothing to switch on.
//!
//! Invariant: it gives the very result that the recursion would; no motion is assumed.

mod axis;
mod credit;
mod lanes;
mod split;
mod window;

use super::leaf::LEAF_LEVEL;
use super::leap::Leap;
use super::marks::Marks;
use super::nodes::Nodes;
use crate::hash::{Map, Memo, map, memo};
use axis::Axis;
use credit::Credit;
use lanes::{BACKWARD, Band, FORWARD, Lanes};

/// Below these the recursion is as quick, and above them lanes outgrow 32 bits.
pub(super) const LEVELS: std::ops::RangeInclusive<u32> = LEAF_LEVEL + 5..=29;

/// What one thread has learnt of nodes. It holds ids, so each collection drops it.
#[derive(Clone, Debug)]
pub(super) struct Streams {
    /// By level, the nodes that hold something other than streams.
    impure: Vec<Marks>,
    /// By level and id, for the other nodes.
    lanes: Map<(u32, u32), Lanes>,
    bands: Vec<Band>,
    halves: Map<split::Key, [u32; 2]>,
    /// A number for each list of the distances between cuts.
    gaps: Memo<Vec<i32>>,
    /// By level and the two ids.
    overlays: Memo<[u32; 3]>,
    credit: Credit,
    pub bytes: u64,
}

impl Streams {
    pub(super) fn new() -> Self {
        Self {
            impure: vec![Marks::default(); *LEVELS.end() as usize + 1],
            lanes: map(),
            bands: Vec::new(),
            halves: map(),
            gaps: memo(),
            overlays: memo(),
            credit: Credit::START,
            bytes: 0,
        }
    }
}

impl<N: Nodes> Leap<'_, N> {
    /// A node's result, if it holds only streams. The outer `None` gives the leap up.
    #[inline(never)]
    pub(super) fn result_of_streams(&mut self, level: u32, id: u32) -> Option<Option<u32>> {
        if !self.streams.credit.spend() {
            return Some(None);
        }
        let lanes = self.lanes(level, id)?;
        let Some(axis) = lanes.axes().next() else {
            return Some(None);
        };
        let (first, cuts) = lanes::cuts(lanes.along(axis, &self.streams.bands));
        if !cuts.is_empty() {
            self.streams.credit.earn();
        }
        let [even, odd] = self.split(level, id, axis, &cuts, 0)?;
        let even = self.slide(level, even, axis, first);
        let odd = self.slide(level, odd, axis, first ^ FORWARD ^ BACKWARD);
        self.overlay(level - 1, even, odd).map(Some)
    }

    /// The result of a node whose cells all slide in one sense. Four generations for each sixteenth
    /// of its side move them by whole sixteenths, so it is 8 x 8 of the node's own 16 x 16 parts.
    fn slide(&mut self, level: u32, id: u32, axis: Axis, sense: u8) -> u32 {
        if id == 0 {
            return 0;
        }
        let (dx, dy) = axis.travel(sense);
        let mut parts = [[0; 8]; 8];
        self.gather(level, id, (dx - 4, dy - 4), 16, &mut parts);
        for (level, side) in (level - 3..).zip([4, 2, 1]) {
            for (y, x) in (0..side).flat_map(|y| (0..side).map(move |x| (y, x))) {
                let children = [0, 1, 2, 3].map(|i| parts[2 * y + i / 2][2 * x + i % 2]);
                parts[y][x] = match children {
                    [0, 0, 0, 0] => 0,
                    _ => self.nodes.join(level, children),
                };
            }
        }
        self.work += self.node_work;
        parts[0][0]
    }

    /// Writes a node that is `side` parts wide into `parts`, with its corner at (`x`, `y`).
    fn gather(
        &self,
        level: u32,
        id: u32,
        (x, y): (i32, i32),
        side: i32,
        parts: &mut [[u32; 8]; 8],
    ) {
        let half = side / 2;
        for (i, child) in (0..).zip(self.nodes.children(level, id)) {
            let x = x + i % 2 * half;
            let y = y + i / 2 * half;
            if child == 0 || x.max(y) >= 8 || x.min(y) + half <= 0 {
                continue;
            } else if half == 1 {
                parts[y as usize][x as usize] = child;
            } else {
                self.gather(level - 1, child, (x, y), half, parts);
            }
        }
    }

    /// Accounts for a new entry in the tables.
    fn learnt(&mut self, bytes: u64, work: u64) {
        self.streams.bytes += bytes;
        self.nodes.charge(bytes);
        self.work += work;
        self.has_progressed = true;
    }
}
