//! The least and the greatest range rule under which a pattern evolves just as it does.

use parlour_base::Budget;

use crate::geometry::Cell;
use crate::hash::{self, Map};
use crate::object::cells::state_at;
use crate::object::stepper::Parity;
use crate::rule::range::Mask;
use crate::rule::{Rule, Transition};

/// If one generation's cells have more places in their ranges than this, the rules are not sought.
/// It would take over a tenth of a second a generation.
const MAX_PLACES: u64 = 1 << 24;

/// So many places make one unit of work.
const PLACES_PER_UNIT: u64 = 2;

/// Which counts a range rule has been asked about.
#[derive(Clone, Debug)]
pub(super) struct UsedCounts {
    rule: Rule,
    mask: Mask,
    /// By a cell's state, 0 or 1, and its count. `None` once a generation has been too large.
    used: Option<Map<(u8, i32), ()>>,
}

impl UsedCounts {
    /// `None` unless it is a range rule.
    pub(super) fn new(rule: &Rule) -> Option<Self> {
        let mask = rule.range_rule()?.mask.clone();
        // The background must stay as it is, dead or flashing.
        let mut used = hash::map();
        used.insert((0, mask.count_among(0)), ());
        if rule.background_alive(true) {
            used.insert((1, mask.count_among(1)), ());
        }
        Some(Self {
            rule: rule.clone(),
            mask,
            used: Some(used),
        })
    }

    /// Takes in the cells of one generation.
    pub(super) fn add(&mut self, cells: &[Cell], parity: Parity, budget: &mut Budget) {
        let range = self.mask.range as i32;
        let places = cells.len() as u64 * (2 * u64::from(self.mask.range) + 1).pow(2);
        if places > MAX_PLACES {
            self.used = None;
        }
        let Some(used) = &mut self.used else {
            return;
        };
        budget.spend(places / PLACES_PER_UNIT);
        // Only two states are ever stored inverted, so `^` gives the true state.
        let background = u8::from(self.rule.background_alive(parity == Parity::Odd));
        let weigh = |state: u8| i32::from(self.mask.state_weight(state ^ background));
        let grid = self.rule.grid();
        let mut counts: Map<(i64, i64), i32> = hash::map();
        for cell in cells {
            for (dx, dy) in (-range..=range).flat_map(|dy| (-range..=range).map(move |dx| (dx, dy)))
            {
                let Some((x, y)) = grid.source(cell.x - i64::from(dx), cell.y - i64::from(dy))
                else {
                    continue;
                };
                let weight = self.mask.weight_for(self.rule.points_up(x, y), dx, dy);
                *counts.entry((x, y)).or_default() += weight * (weigh(cell.state) - weigh(0));
            }
        }
        for (place, count) in counts {
            let state = state_at(cells, place) ^ background;
            used.insert((state, count + self.mask.count_among(background)), ());
        }
    }

    /// A count that came up keeps its outcome. The others are all off in the least rule and all on
    /// in the greatest.
    pub(super) fn least_and_greatest(&self) -> Option<[Rule; 2]> {
        let used = self.used.as_ref()?;
        let mut free = Vec::new();
        for count in 0..=*self.mask.counts().end() {
            if !used.contains_key(&(0, count)) {
                free.push(Transition::birth(count as u32));
            }
            if !used.contains_key(&(1, count)) {
                free.push(Transition::survival(count as u32));
            }
        }
        let least = self.rule.without_transitions(free.iter().copied()).ok()?;
        Some([least, self.rule.with_transitions(free).ok()?])
    }
}
