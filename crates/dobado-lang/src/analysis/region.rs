//! The set of readings that can reach a node, narrowed and widened as a walk goes down and up.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use crate::condition::{Comparison, Condition};
use crate::sensors::{Reading, Scan};

/// The values that one sensor can have: an interval, less the holes that `=` has made.
#[derive(Debug)]
struct Values {
    /// Neither end is in a hole.
    low: u32,
    high: u32,
    /// The first and last value of each run of holes, so that an end skips a run in one look-up.
    holes: BTreeMap<u32, u32>,
}

impl Values {
    fn up_to(high: u32) -> Self {
        Self {
            low: 0,
            high,
            holes: BTreeMap::new(),
        }
    }

    /// The run of holes that holds `value`.
    fn run_at(&self, value: u32) -> Option<(u32, u32)> {
        let (&first, &last) = self.holes.range(..=value).next_back()?;
        (value <= last).then_some((first, last))
    }

    fn raise(&mut self, low: u32) {
        self.low = self.run_at(low).map_or(low, |(_, last)| last + 1);
    }

    fn lower(&mut self, high: u32) {
        self.high = self.run_at(high).map_or(high, |(first, _)| first - 1);
    }

    /// Makes a hole of `value`, which lies strictly between the ends.
    fn exclude(&mut self, value: u32) {
        debug_assert!(self.low < value && value < self.high);
        let first = self.run_at(value - 1).map_or(value, |(first, _)| first);
        let last = self.holes.remove(&(value + 1)).unwrap_or(value);
        self.holes.insert(first, last);
    }

    /// Undoes [`exclude`](Self::exclude).
    fn readmit(&mut self, value: u32) {
        let Some((first, last)) = self.run_at(value) else {
            return;
        };
        self.holes.remove(&first);
        let parts = [(first, value - 1), (value + 1, last)];
        self.holes
            .extend(parts.into_iter().filter(|(first, last)| first <= last));
    }
}

/// A sensor, as the index of its values in a [`Region`].
#[derive(Clone, Copy, Debug)]
enum Axis {
    Laser,
    Objective,
    Scan,
}

/// What [`Region::assume`] changed.
#[derive(Clone, Copy, Debug)]
pub(super) struct Undo {
    sensor: Axis,
    ends: (u32, u32),
    hole: Option<u32>,
}

/// A set of readings that is never empty. Each method takes logarithmic time.
#[derive(Debug)]
pub(super) struct Region([Values; 3]);

impl Region {
    pub(super) fn everything() -> Self {
        Self([u32::MAX, u32::MAX, Scan::ALL.len() as u32 - 1].map(Values::up_to))
    }

    /// The condition's answer, if it is the same on all of the region.
    pub(super) fn verdict(&self, condition: Condition) -> Option<bool> {
        let (sensor, comparison, n) = parts(condition);
        let values = &self.0[sensor as usize];
        let low = values.low;
        let high = values.high;
        let (can_hold, can_fail) = match comparison {
            Comparison::Less => (low < n, high >= n),
            Comparison::Greater => (high > n, low <= n),
            Comparison::Equal => (
                (low..=high).contains(&n) && values.run_at(n).is_none(),
                (low, high) != (n, n),
            ),
        };
        (can_hold != can_fail).then_some(can_hold)
    }

    /// Keeps the readings on which a condition without a verdict has this answer.
    pub(super) fn assume(&mut self, condition: Condition, answer: bool) -> Undo {
        debug_assert_eq!(self.verdict(condition), None);
        let (sensor, comparison, n) = parts(condition);
        let values = &mut self.0[sensor as usize];
        let mut undo = Undo {
            sensor,
            ends: (values.low, values.high),
            hole: None,
        };
        match (comparison, answer) {
            (Comparison::Less, true) => values.lower(n - 1),
            (Comparison::Less, false) => values.raise(n),
            (Comparison::Greater, true) => values.raise(n + 1),
            (Comparison::Greater, false) => values.lower(n),
            (Comparison::Equal, true) => {
                values.low = n;
                values.high = n;
            }
            (Comparison::Equal, false) if n == values.low => values.raise(n + 1),
            (Comparison::Equal, false) if n == values.high => values.lower(n - 1),
            (Comparison::Equal, false) => {
                values.exclude(n);
                undo.hole = Some(n);
            }
        }
        undo
    }

    /// Takes back the latest assumption that still stands.
    pub(super) fn undo(&mut self, undo: Undo) {
        let values = &mut self.0[undo.sensor as usize];
        (values.low, values.high) = undo.ends;
        if let Some(hole) = undo.hole {
            values.readmit(hole);
        }
    }

    /// The intervals of `laserDistance`, `objectiveDistance` and the index of `laserScan`.
    pub(super) fn intervals(&self) -> [Vec<RangeInclusive<u32>>; 3] {
        self.0.each_ref().map(|values| {
            let mut low = values.low;
            let mut intervals = Vec::new();
            for (&first, &last) in values.holes.range(values.low..values.high) {
                intervals.push(low..=first - 1);
                low = last + 1;
            }
            intervals.push(low..=values.high);
            intervals
        })
    }

    /// The least reading in the region.
    pub(super) fn example(&self) -> Reading {
        let [laser, objective, scan] = &self.0;
        Reading::new(Scan::ALL[scan.low as usize], laser.low, objective.low)
    }
}

fn parts(condition: Condition) -> (Axis, Comparison, u32) {
    match condition {
        Condition::LaserDistance(comparison, n) => (Axis::Laser, comparison, n),
        Condition::ObjectiveDistance(comparison, n) => (Axis::Objective, comparison, n),
        Condition::LaserScan(kind) => (Axis::Scan, Comparison::Equal, kind as u32),
    }
}
