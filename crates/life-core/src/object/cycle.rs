//! Tells whether a universe has come back to an earlier state, in place or moved.

use num_bigint::BigInt;
use parlour_base::Budget;

use crate::geometry::Bounds;
use crate::number::{Coordinate, Count};
use crate::pattern::{Pattern, same_cells};
use crate::stepping::{self, parts};
use crate::universe::Universe;

/// What is cheap to know of a state.
#[derive(Clone, Debug)]
pub(crate) struct Outline {
    pub population: Count,
    pub bounds: Option<Bounds>,
    /// Equal for two states only if the rule is the same at their generations and corners.
    pub rule_phase: u8,
}

impl Outline {
    pub(crate) fn of(universe: &Universe, budget: &mut Budget) -> Self {
        stepping::scan(universe, budget);
        let bounds = universe.bounds();
        Self {
            population: universe.population(),
            rule_phase: rule_phase(universe, bounds.as_ref()),
            bounds,
        }
    }

    /// The width and the height, each at most `u64::MAX`.
    pub(crate) fn size(&self) -> [u64; 2] {
        self.bounds.as_ref().map_or([0; 2], |bounds| {
            [bounds.width(), bounds.height()].map(|side| side.to_u64().unwrap_or(u64::MAX))
        })
    }
}

/// The first of the eight steps by 0 or 1 in time, across and down, after which the rule at the
/// universe's generation and corner is as it is at the origin in generation 0.
fn rule_phase(universe: &Universe, bounds: Option<&Bounds>) -> u8 {
    let traits = universe.rule().traits();
    if traits.repeats_after(1, 1, 0) {
        return 0;
    }
    let time = u64::from(universe.generation().to_big().bit(0));
    let parity = |edge: &Coordinate| i64::from(edge.to_big().bit(0));
    let (x, y) = bounds.map_or((0, 0), |at| (parity(at.x()), parity(at.y())));
    let fits = |&step: &u8| {
        let dx = i64::from(step / 2 % 2);
        let dy = i64::from(step / 4);
        traits.repeats_after(time + u64::from(step % 2), x + dx, y + dy)
    };
    (0..8).find(fits).unwrap_or(0)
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
        if !same_cells(&moved, stepping::snapshot(universe, budget).body()) {
            return None;
        }
        Some((dx.try_into().ok()?, dy.try_into().ok()?))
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
        let remainder = a % b;
        a = b;
        b = remainder;
    }
    a
}

/// The least common multiple, or `u64::MAX` if it is more.
pub(crate) fn lcm(a: u64, b: u64) -> u64 {
    a.saturating_mul(b / gcd(a, b))
}

/// In no order, and perhaps with one twice. Takes time in proportion to the square root.
pub(crate) fn divisors(number: u64) -> impl Iterator<Item = u64> {
    let small = (1..=number.isqrt()).filter(move |&divisor| number.is_multiple_of(divisor));
    small.flat_map(move |divisor| [divisor, number / divisor])
}

/// The least common multiple of the periods, or `u64::MAX` if it is more.
pub(crate) fn common_period(cycles: &[Cycle]) -> u64 {
    cycles.iter().map(|cycle| cycle.period).fold(1, lcm)
}
