//! Tells whether a growing pattern's cells take twice as long to repeat as its population does.
//!
//! This is for growth without a single engine, such as a breeder's or a wickstretcher's. Many such
//! patterns are their own mirror image after half a period, which no count can show.
//! What is active stays where it began or leads its trail, so those places are compared.

use parlour_base::Budget;

use crate::geometry::Rect;
use crate::number::Count;
use crate::pattern::Pattern;
use crate::stepping::{self, parts};
use crate::universe::{Universe, UniverseError};

/// What repeats this soon is common ash or a common ship, and says nothing of the engine.
const PRODUCT_PERIOD: u64 = 12;

/// The cells where the pattern began and along each of its four edges, each moved to the origin.
type Views = [Pattern; 5];

#[derive(Clone, Debug)]
pub(super) struct GrowthPeriod {
    home: Rect,
    period: u64,
    /// The generations to look at, in order, and what was seen at those that are past.
    looks: [(Count, Option<Views>); 4],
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
            budget.spend(8 * parts(&pattern));
            *seen = Some(views(&pattern, self.home));
        }
        let view = |age: u64, place: usize| {
            let generation = &self.start + &age.into();
            let (_, views) = self.looks.iter().find(|look| look.0 == generation)?;
            Some(&views.as_ref()?[place])
        };
        let mirrors = (0..5).any(|place| {
            let back = |age| view(age, place) == view(0, place);
            back(2 * self.period) && !back(self.period) && !back(PRODUCT_PERIOD)
        });
        Ok(Some(if mirrors {
            2 * self.period
        } else {
            self.period
        }))
    }
}

fn views(pattern: &Pattern, home: Rect) -> Views {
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
