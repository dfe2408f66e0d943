//! Tells whether a growing pattern's cells take twice as long to repeat as its population does.
//!
//! This is for growth without a single engine, such as a breeder's or a wickstretcher's. Many such
//! patterns are their own mirror image after half a period, which no count can show.
//! What is active stays where it began or leads its trail, so those places are compared. So are
//! the shapes of all clusters, since the part that is mirrored may lie far behind the front.

use parlour_base::Budget;

use crate::geometry::{Cell, Rect};
use crate::hash::{self, Map};
use crate::number::Count;
use crate::object::cells;
use crate::object::cluster::clusters;
use crate::pattern::Pattern;
use crate::stepping::{self, parts};
use crate::universe::{Universe, UniverseError};

/// What repeats this soon is common ash or a common ship, and says nothing of the engine.
const PRODUCT_PERIOD: u64 = 12;

/// The clusters of a larger pattern are not compared.
const MAX_LISTED: u64 = 1 << 20;

/// The work of cutting the views out, for each part of a pattern; and that for each listed cell.
const PART_WORK: u64 = 8;
const CELL_WORK: u64 = 6;

/// What is compared of one generation.
#[derive(Clone, Debug)]
struct Look {
    /// The cells where the pattern began and along each of its four edges, each moved to the origin.
    views: [Pattern; 5],
    /// The shapes of its clusters. `None` if it has too many cells.
    shapes: Option<Map<Vec<Cell>, ()>>,
}

#[derive(Clone, Debug)]
pub(super) struct GrowthPeriod {
    home: Rect,
    period: u64,
    /// The generations to look at, in order, and what was seen at those that are past.
    looks: [(Count, Option<Look>); 4],
    start: Count,
}

impl GrowthPeriod {
    /// `home` is where the pattern began, and `period` is its population's.
    pub(super) fn new(universe: &Universe, home: Rect, period: u64) -> Self {
        let start = universe.generation().clone();
        let mut ages = [0, PRODUCT_PERIOD, period, 2 * period];
        ages.sort_unstable();
        Self {
            looks: ages.map(|age| (&start + &age.into(), None)),
            home,
            period,
            start,
        }
    }

    /// The period of the cells, unless the budget ends first.
    pub(super) fn run(
        &mut self,
        universe: &mut Universe,
        budget: &mut Budget,
    ) -> Result<Option<u64>, UniverseError> {
        for (generation, seen) in self.looks.iter_mut().filter(|look| look.1.is_none()) {
            if !stepping::reach(universe, generation, budget)? {
                return Ok(None);
            }
            let pattern = stepping::snapshot(universe, budget);
            budget.spend(PART_WORK * parts(&pattern));
            *seen = Some(Look {
                views: views(&pattern, self.home),
                shapes: shapes(&pattern, budget),
            });
        }
        let is_mirrored = self.is_mirrored() == Some(true);
        Ok(Some(if is_mirrored {
            2 * self.period
        } else {
            self.period
        }))
    }

    /// Whether something is back after two periods, but neither after one nor as soon as ash is.
    fn is_mirrored(&self) -> Option<bool> {
        let look = |age: u64| {
            let generation = &self.start + &age.into();
            let (_, seen) = self.looks.iter().find(|look| look.0 == generation)?;
            seen.as_ref()
        };
        let first = look(0)?;
        let later = [
            look(PRODUCT_PERIOD)?,
            look(self.period)?,
            look(2 * self.period)?,
        ];
        let only_twice = [false, false, true];
        for (place, view) in first.views.iter().enumerate() {
            if later.map(|look| look.views[place] == *view) == only_twice {
                return Some(true);
            }
        }
        let [soon, once, twice] = later.map(|look| look.shapes.as_ref());
        let later = [soon?, once?, twice?];
        let mut shapes = first.shapes.as_ref()?.keys();
        Some(shapes.any(|shape| later.map(|all| all.contains_key(shape)) == only_twice))
    }
}

fn shapes(pattern: &Pattern, budget: &mut Budget) -> Option<Map<Vec<Cell>, ()>> {
    let cells = cells::list(pattern, MAX_LISTED).ok()?;
    budget.spend(CELL_WORK * cells.len() as u64);
    let mut shapes = hash::map();
    for cluster in clusters(&cells, 2 * u64::from(pattern.rule().range())) {
        shapes.insert(cells::shape(&cluster).collect(), ());
    }
    Some(shapes)
}

fn views(pattern: &Pattern, home: Rect) -> [Pattern; 5] {
    let rect = |pattern: &Pattern| pattern.bounds()?.to_rect();
    let all = rect(pattern).unwrap_or(home);
    let x = all.x();
    let y = all.y();
    let width = all.width();
    let height = all.height();
    let depth = home.width().max(home.height());
    let far = |from: i64, length: u64| from.saturating_add_unsigned(length.saturating_sub(depth));
    let places = [
        home,
        Rect::new(x, y, depth, height),
        Rect::new(x, y, width, depth),
        Rect::new(far(x, width), y, depth, height),
        Rect::new(x, far(y, height), width, depth),
    ];
    places.map(|place| {
        let view = pattern.crop(place).with_generation(Count::ZERO);
        let corner = rect(&view).unwrap_or(place);
        view.translate(corner.x().saturating_neg(), corner.y().saturating_neg())
    })
}
