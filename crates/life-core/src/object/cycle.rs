//! Tells whether a universe has come back to an earlier state, in place or moved.

use num_bigint::BigInt;
use parlour_base::Budget;

use crate::geometry::Bounds;
use crate::number::Count;
use crate::pattern::{Pattern, same_cells};
use crate::stepping::{self, parts};
use crate::universe::Universe;

/// What is cheap to know of a state.
#[derive(Clone, Debug)]
pub(crate) struct Outline {
    pub population: Count,
    pub bounds: Option<Bounds>,
    /// The generation, modulo the rule's period in time.
    pub rule_phase: u8,
}

impl Outline {
    pub(crate) fn of(universe: &Universe, budget: &mut Budget) -> Self {
        stepping::scan(universe, budget);
        let rule_phase = match universe.rule().traits().period {
            1 => 0,
            period => (universe.generation().to_big() % period)
                .try_into()
                .unwrap_or(0),
        };
        Self {
            population: universe.population(),
            bounds: universe.bounds(),
            rule_phase,
        }
    }

    /// The width and the height, each at most `u64::MAX`.
    pub(crate) fn size(&self) -> [u64; 2] {
        self.bounds.as_ref().map_or([0; 2], |bounds| {
            [bounds.width(), bounds.height()].map(|side| side.to_u64().unwrap_or(u64::MAX))
        })
    }
}

/// A state to compare later ones with: first by outline, and then by cells.
#[derive(Clone, Debug)]
pub(crate) struct Snapshot {
    pub pattern: Pattern,
    pub outline: Outline,
}

impl Snapshot {
    /// How far the universe's cells, whose outline is `now`, lie from these, if they are the same
    /// cells. Only a move along an endless side of the grid counts.
    pub(crate) fn displacement(
        &self,
        universe: &Universe,
        now: &Outline,
        budget: &mut Budget,
    ) -> Option<(i64, i64)> {
        let then = &self.outline;
        let alike = then.population == now.population && then.rule_phase == now.rule_phase;
        if !alike || then.size() != now.size() {
            return None;
        }
        let (Some(then), Some(now)) = (&then.bounds, &now.bounds) else {
            return Some((0, 0));
        };
        let dx = now.x().to_big() - then.x().to_big();
        let dy = now.y().to_big() - then.y().to_big();
        let grid = universe.rule().grid();
        if (grid.width() != 0 && dx != BigInt::ZERO) || (grid.height() != 0 && dy != BigInt::ZERO) {
            return None;
        }
        budget.spend(2 * parts(&self.pattern));
        let moved = self.pattern.body().translate(&dx, &dy);
        same_cells(&moved, stepping::snapshot(universe, budget).body())
            .then(|| i64::try_from(dx).ok().zip(i64::try_from(dy).ok()))?
    }
}

/// Something that is back, `displacement` away, every `period` generations and no sooner.
#[derive(Clone, Debug)]
pub(crate) struct Cycle {
    pub pattern: Pattern,
    /// How many generations into the run it is `pattern`.
    pub age: u64,
    pub period: u64,
    pub displacement: (i64, i64),
}

impl Cycle {
    /// How to get its cells at any age, had it always run: a pattern, and the generations to run
    /// that for, which are less than a period.
    pub(crate) fn toward(&self, age: u64) -> (Pattern, u64) {
        let ahead = i128::from(age) - i128::from(self.age);
        let period = self.period.into();
        let laps = BigInt::from(ahead.div_euclid(period));
        let pattern = &self.pattern;
        let (dx, dy) = self.displacement;
        let body = pattern.body().translate(&(&laps * dx), &(&laps * dy));
        let moved = pattern.evolved(body, pattern.rule().clone(), pattern.generation().clone());
        (moved, ahead.rem_euclid(period) as u64)
    }

    pub(crate) fn keeps_pace_with(&self, other: &Self) -> bool {
        let scaled = |cycle: &Self, by: u64| {
            <[i64; 2]>::from(cycle.displacement).map(|moved| i128::from(moved) * i128::from(by))
        };
        scaled(self, other.period) == scaled(other, self.period)
    }
}

pub(crate) fn gcd(mut a: u64, mut b: u64) -> u64 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}

/// The least common multiple of the periods, or `u64::MAX` if it is more.
pub(crate) fn common_period(cycles: &[Cycle]) -> u64 {
    cycles.iter().fold(1, |multiple: u64, cycle| {
        multiple.saturating_mul(cycle.period / gcd(multiple, cycle.period))
    })
}
