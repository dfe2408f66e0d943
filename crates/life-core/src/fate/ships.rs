//! Tells the spaceships in a pattern from the rest, whether or not it has settled.

use std::cmp::Reverse;

use super::search::FateSearch;
use super::verdict::FateKind;
use crate::geometry::{Cell, Rect};
use crate::hash::{self, Map};
use crate::object::cells::{corners, counted_from};
use crate::object::cluster::{Cluster, coarse_clusters};
use crate::object::stepper::{Parity, Stepper};
use crate::pattern::Pattern;
use crate::rule::{Grid, Rule};

/// A larger cluster is not tested, and counts as no ship.
const LARGEST_SHIP: usize = 256;
/// The work that a cluster gets to show that it is a spaceship.
const TEST_BUDGET: u64 = 20_000;
/// Clusters of new shapes beyond this many count as no ships, which bounds the time.
const MOST_TESTS: usize = 2000;

/// Tells a pattern's spaceships from its other cells, as to frame a picture without the gliders
/// that have escaped.
///
/// A cluster counts as a ship if it has at most 256 cells and, alone on the open plane, soon is one.
/// Whether it will hit anything is not asked. Keep one finder for the frames of a run: it remembers
/// the shapes that it has tested, and tests no more than 2,000. Each call lists all the cells.
///
/// ```
/// # use life_core::{Pattern, Rect, fate::ShipFinder};
/// let pattern: Pattern = "2o$2o9$9bo$10bo$8b3o!".parse()?;
/// let mut finder = ShipFinder::new();
/// assert_eq!(finder.ships(&pattern).population(), 5);
/// assert_eq!(finder.bounds_without_ships(&pattern), Some(Rect::new(0, 0, 2, 2)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct ShipFinder {
    /// For the rule of the last pattern, on the open plane.
    stepper: Stepper,
    /// Whether each shape is a ship under that rule.
    tested: Map<(Vec<Cell>, Parity), bool>,
}

impl ShipFinder {
    /// A finder that has tested nothing yet.
    pub fn new() -> Self {
        Self {
            stepper: Stepper::new(&Rule::default()),
            tested: hash::map(),
        }
    }

    /// The live cells that belong to ships. Take them from the pattern with `-` to get the rest.
    pub fn ships(&mut self, pattern: &Pattern) -> Pattern {
        let (mut clusters, parity) = self.clusters(pattern);
        clusters.retain(|cluster| self.is_ship(cluster, parity));
        Pattern::from_cells(pattern.rule().clone(), clusters.into_iter().flatten())
            .with_generation(pattern.generation().clone())
    }

    /// The smallest rectangle round the live cells that belong to no ship, if there are any.
    ///
    /// It is quicker than [`ships`](Self::ships), as nothing inside the rectangle needs a test.
    pub fn bounds_without_ships(&mut self, pattern: &Pattern) -> Option<Rect> {
        let (mut clusters, parity) = self.clusters(pattern);
        // The large ones soon make the rectangle wide.
        clusters.sort_by_key(|cluster| Reverse(cluster.len()));
        let mut edges = corners(&[]);
        for cluster in clusters {
            let [left, top, right, bottom] = corners(&cluster);
            let wider = [
                left.min(edges[0]),
                top.min(edges[1]),
                right.max(edges[2]),
                bottom.max(edges[3]),
            ];
            if wider != edges && !self.is_ship(&cluster, parity) {
                edges = wider;
            }
        }
        let [left, top, right, bottom] = edges;
        let length = |first: i64, last: i64| last.abs_diff(first).saturating_add(1);
        (left <= right).then(|| Rect::new(left, top, length(left, right), length(top, bottom)))
    }

    /// Also makes the pattern's rule the one that shapes are tested under.
    fn clusters(&mut self, pattern: &Pattern) -> (Vec<Cluster>, Parity) {
        let live = pattern.live_cells();
        let rule = live.rule().clone().with_grid(Grid::default());
        if rule != *self.stepper.rule() {
            self.stepper = Stepper::new(&rule);
            self.tested.clear();
        }
        let cells: Vec<Cell> = live.cells().collect();
        let clusters = coarse_clusters(&cells, 2 * self.stepper.range(), Grid::default());
        (clusters, self.stepper.parity(live.generation()))
    }

    fn is_ship(&mut self, cluster: &[Cell], parity: Parity) -> bool {
        if cluster.len() > LARGEST_SHIP {
            return false;
        }
        let shape = counted_from(cluster, self.stepper.anchor(cluster[0])).collect();
        let key = (shape, parity);
        if let Some(&is_ship) = self.tested.get(&key) {
            return is_ship;
        }
        if self.tested.len() >= MOST_TESTS {
            return false;
        }
        let alone = self.stepper.pattern(&key.0, parity);
        let fate = FateSearch::new(&alone).and_then(|mut search| search.run(TEST_BUDGET));
        let is_ship = fate.is_ok_and(|fate| fate.kind() == FateKind::Spaceship);
        self.tested.insert(key, is_ship);
        is_ship
    }
}

impl Default for ShipFinder {
    fn default() -> Self {
        Self::new()
    }
}
