//! What `Universe` asks of every engine.

use std::fmt::Debug;

pub(crate) use super::pixels::Visit;
use super::pixels::tally_runs;
use super::transfer::strips_of;
use super::{Area, Engine, Fault};
use crate::geometry::Bounds;
use crate::number::Count;
use crate::pattern::Body;
use crate::pattern::strips::{occupied, state_at};

/// The cells of a larger engine are counted before they are copied, as a list that grew by doubling
/// could take three times the memory.
const MAX_UNCOUNTED_SIZE: u64 = 256;

/// What one call of [`Backend::advance`] did.
#[derive(Debug)]
pub(crate) struct Stretch {
    pub generations: Count,
    pub work: u64,
}

impl Stretch {
    pub(crate) fn new(generations: u64, work: u64) -> Self {
        Self {
            generations: generations.into(),
            work,
        }
    }
}

pub(crate) trait Backend: Debug + Send + Sync {
    fn engine(&self) -> Engine;

    fn duplicate(&self) -> Box<dyn Backend>;

    /// Advances by at most `wanted` generations, not 0, from an even or an odd one. It may stop
    /// at any point, and stops soon after `budget`, but repeated calls always get there.
    fn advance(&mut self, wanted: &Count, odd: bool, budget: u64) -> Result<Stretch, Fault>;

    /// Shows every live cell of `area` once, in no set order, without allocating.
    fn runs(&self, area: Area, visit: Visit);

    /// Overwrites cells with the live ones of `body`, which lie on the grid and fit the rule.
    fn paste(&mut self, body: &Body) -> Result<(), Fault>;

    fn clear(&mut self, area: Area) -> Result<(), Fault>;

    fn population(&self) -> Count;

    /// About how many cells are alive, leaving out History's marks. It only guides the choice of engine.
    fn live_cells(&self) -> f64 {
        self.population().to_f64()
    }

    /// Areas of a few thousand cells each that hold all live cells between them, for moving to
    /// another engine bit by bit. `None` if there would be more than `limit`, or they are too far.
    fn pieces(&self, limit: usize) -> Option<Vec<Area>>;

    /// Roughly how many areas [`pieces`](Self::pieces) would give, at no cost.
    fn size(&self) -> u64;

    /// The memory that holds what it has learnt, where that is slow to learn again.
    fn cache_bytes(&self) -> u64 {
        0
    }

    /// Keeps any caches within `bytes` from now on. Returns false if the cells alone take more.
    fn limit_memory(&mut self, _bytes: u64) -> bool {
        true
    }

    /// The units of work in reading the population and the bounds.
    fn scan_work(&self) -> u64 {
        1 + 2 * self.size()
    }

    /// Panics if its data is not as its module's comment promises.
    #[cfg(all(test, feature = "bitboard", feature = "hashlife"))]
    fn check_invariants(&self) {}

    fn bounds(&self) -> Option<Bounds> {
        let mut hull = None;
        self.runs(Area::ALL, &mut |x, y, planes| {
            Area::of_bits(x, y, occupied(planes)).extend(&mut hull)
        });
        hull.map(Area::to_bounds)
    }

    fn body(&self) -> Body {
        self.cells_within(&[Area::ALL])
    }

    /// The cells in some areas, which do not overlap.
    fn cells_within(&self, areas: &[Area]) -> Body {
        let mut strips = Vec::new();
        if areas == [Area::ALL] && self.size() > MAX_UNCOUNTED_SIZE {
            let mut count = 0;
            self.runs(Area::ALL, &mut |x, y, planes| {
                strips_of(x, y, planes, |_| count += 1);
            });
            strips.reserve_exact(count);
        }
        for &area in areas {
            self.runs(area, &mut |x, y, planes| {
                strips_of(x, y, planes, |strip| strips.push(strip));
            });
        }
        Body::from_strips(strips)
    }

    /// Adds up the live cells under each pixel of `pixels`, in reading order, where a pixel
    /// covers a square of side `2^zoom`. Returns whether there were any.
    fn tally(&self, pixels: Area, zoom: u32, counts: &mut [f64]) -> bool {
        tally_runs(&|area, visit| self.runs(area, visit), pixels, zoom, counts)
    }

    fn get(&self, x: i64, y: i64) -> u8 {
        let mut state = 0;
        self.runs(Area::new(x, y, x, y), &mut |left, _, planes| {
            state |= state_at(planes, (x - left) as u32);
        });
        state
    }
}

impl Clone for Box<dyn Backend> {
    fn clone(&self) -> Self {
        self.duplicate()
    }
}
