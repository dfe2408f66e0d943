//! The counts at which a cell is born or survives.

use std::fmt;
use std::ops::RangeInclusive;

/// A set of counts, as intervals that rise and do not touch.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Counts(Vec<RangeInclusive<i32>>);

impl Counts {
    pub(in crate::rule) fn new(intervals: impl IntoIterator<Item = RangeInclusive<i32>>) -> Self {
        let mut intervals: Vec<_> = intervals
            .into_iter()
            .filter(|interval| !interval.is_empty())
            .collect();
        intervals.sort_unstable_by_key(|interval| *interval.start());
        intervals.dedup_by(|next, last| {
            let touches = *next.start() <= last.end() + 1;
            if touches {
                *last = *last.start()..=*last.end().max(next.end());
            }
            touches
        });
        Self(intervals)
    }

    pub(crate) fn intervals(&self) -> &[RangeInclusive<i32>] {
        &self.0
    }

    pub(in crate::rule) fn iter(&self) -> impl Iterator<Item = i32> + use<> {
        self.0.clone().into_iter().flatten()
    }

    pub(in crate::rule) fn contains(&self, count: i32) -> bool {
        let at = self.0.partition_point(|interval| *interval.end() < count);
        self.0
            .get(at)
            .is_some_and(|interval| interval.contains(&count))
    }

    /// The other counts of `all`.
    pub(in crate::rule) fn complement(&self, all: RangeInclusive<i32>) -> Self {
        let starts = self.0.iter().map(|interval| interval.end() + 1);
        let ends = self.0.iter().map(|interval| interval.start() - 1);
        let gaps = [*all.start()]
            .into_iter()
            .chain(starts)
            .zip(ends.chain([*all.end()]));
        Self::new(gaps.map(|(start, end)| start..=end))
    }

    pub(in crate::rule) fn union(&self, other: &Self) -> Self {
        Self::new(self.0.iter().chain(&other.0).cloned())
    }

    /// Both must lie within `all`.
    pub(in crate::rule) fn without(&self, other: &Self, all: RangeInclusive<i32>) -> Self {
        self.complement(all.clone()).union(other).complement(all)
    }

    /// `sum` less each count, as far as that lies within `all`.
    fn subtracted_from(&self, sum: i32, all: &RangeInclusive<i32>) -> Self {
        Self::new(self.0.iter().map(|interval| {
            (sum - interval.end()).max(*all.start())..=(sum - interval.start()).min(*all.end())
        }))
    }
}

/// As in `2,4-7`.
impl fmt::Display for Counts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (at, interval) in self.0.iter().enumerate() {
            let comma = if at == 0 { "" } else { "," };
            write!(f, "{comma}{}", interval.start())?;
            if interval.end() > interval.start() {
                write!(f, "-{}", interval.end())?;
            }
        }
        Ok(())
    }
}

/// What one generation does, by a cell's count.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Outcomes {
    pub births: Counts,
    pub survivals: Counts,
}

impl Outcomes {
    /// A cell that does not survive ages through any higher states.
    pub(crate) fn next_state(&self, state: u8, count: i32, states: u16) -> u8 {
        match state {
            0 => self.births.contains(count).into(),
            1 if self.survivals.contains(count) => 1,
            _ => ((u16::from(state) + 1) % states) as u8,
        }
    }

    /// For cells that come in inverted. A count and that of the inverted cells add up to `sum`.
    pub(super) fn with_inputs_inverted(&self, sum: i32, all: &RangeInclusive<i32>) -> Self {
        Self {
            births: self.survivals.subtracted_from(sum, all),
            survivals: self.births.subtracted_from(sum, all),
        }
    }

    pub(super) fn with_outputs_inverted(&self, all: &RangeInclusive<i32>) -> Self {
        Self {
            births: self.births.complement(all.clone()),
            survivals: self.survivals.complement(all.clone()),
        }
    }
}
