//! The phases that a cluster of cells goes through when it is alone.

use super::cells::moved;
use super::stepper::{Parity, Stepper};
use crate::geometry::Cell;

/// A phase may have this many cells more than [`OrbitLimits::growth`] allows, for small sparky things.
const EXTRA_CELLS: usize = 128;

/// The phases of one period, and how far a period moves them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Orbit {
    pub phases: Vec<Vec<Cell>>,
    pub displacement: (i64, i64),
    /// That of the first phase.
    pub parity: Parity,
}

/// When to stop looking for an orbit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OrbitLimits {
    pub period: u64,
    /// In all phases together.
    pub cells: usize,
    /// A phase may have this many times the cells of the first, and [`EXTRA_CELLS`] more.
    pub growth: usize,
}

impl OrbitLimits {
    /// For cells that may well not be periodic. Which soups count as settled depends on these
    /// numbers, so they must not change while old shards can be merged with new ones.
    pub(crate) const fn for_guess(period: u64) -> Self {
        Self {
            period,
            cells: 1 << 19,
            growth: 8,
        }
    }
}

impl Orbit {
    /// Runs cells until they are back, perhaps moved. `None` if they die, fall into another cycle
    /// or pass a limit.
    ///
    /// Adds the work that it took to `work`.
    pub(crate) fn find(
        stepper: &Stepper,
        cells: &[Cell],
        parity: Parity,
        limits: OrbitLimits,
        work: &mut u64,
    ) -> Option<Self> {
        let largest = limits
            .growth
            .saturating_mul(cells.len())
            .saturating_add(EXTRA_CELLS);
        let mut run = stepper.run(cells, parity).ok()?;
        let mut phases = vec![cells.to_vec()];
        let mut total = cells.len();
        let displacement = loop {
            let next = run.next(phases.last()?).ok()?;
            let age = phases.len();
            total += next.len();
            if let Some(displacement) = stepper.displacement(cells, &next, age as u64) {
                break Some(displacement);
            }
            // Brent's cycle detection: compare with the phase before the last power of two.
            let earlier = (1 << age.ilog2()) - 1;
            let other_cycle = stepper.displacement(&phases[earlier], &next, (age - earlier) as u64);
            if age as u64 >= limits.period
                || total > limits.cells
                || !(1..=largest).contains(&next.len())
                || other_cycle.is_some()
            {
                break None;
            }
            phases.push(next);
        };
        *work += run.work() + 2 * total as u64;
        Some(Self {
            phases,
            displacement: displacement?,
            parity,
        })
    }

    pub(crate) fn period(&self) -> u64 {
        self.phases.len() as u64
    }

    /// The phase that it is in `time` generations after the first, or before it.
    pub(crate) fn phase_at(&self, time: i64) -> &[Cell] {
        &self.phases[time.rem_euclid(self.period() as i64) as usize]
    }

    /// Its cells at that time, if its first phase is moved by (`x`, `y`).
    pub(crate) fn cells_at(&self, time: i64, (x, y): (i64, i64)) -> impl Iterator<Item = Cell> {
        let laps = time.div_euclid(self.period() as i64);
        let (dx, dy) = self.displacement;
        let shift = (x.wrapping_add(laps * dx), y.wrapping_add(laps * dy));
        moved(self.phase_at(time), shift)
    }
}
