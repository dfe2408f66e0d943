//! The phases that a cluster of cells goes through when it is alone.

use super::cells::translation;
use super::stepper::Stepper;
use crate::geometry::Cell;

/// The phases of one period, and how far a period moves them.
#[derive(Debug)]
pub(crate) struct Orbit {
    pub phases: Vec<Vec<Cell>>,
    pub displacement: (i64, i64),
}

/// When to stop looking for an orbit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OrbitLimits {
    pub period: u64,
    /// In all phases together.
    pub cells: usize,
    /// A phase may have this many times the cells of the first, and 128 more.
    pub growth: usize,
}

impl OrbitLimits {
    /// For cells that may well not be periodic. Which soups count as settled depends on these
    /// numbers, so a shard of version 1 does too.
    #[cfg(feature = "census")]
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
    pub(crate) fn find(stepper: &Stepper, cells: &[Cell], limits: OrbitLimits) -> Option<Self> {
        let largest = limits
            .growth
            .saturating_mul(cells.len())
            .saturating_add(128);
        let mut phases = vec![cells.to_vec()];
        let mut total = cells.len();
        loop {
            let next = stepper.step(phases.last()?);
            if let Some(displacement) = translation(cells, &next) {
                return Some(Self {
                    phases,
                    displacement,
                });
            }
            total += next.len();
            // Brent's cycle detection: compare with the phase at the last power of two.
            let earlier = &phases[(1 << phases.len().ilog2()) - 1];
            if phases.len() as u64 >= limits.period
                || total > limits.cells
                || !(1..=largest).contains(&next.len())
                || translation(earlier, &next).is_some()
            {
                return None;
            }
            phases.push(next);
        }
    }
}
