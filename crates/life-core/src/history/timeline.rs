//! The checkpoints of a run, thinned to fit in memory.

use std::collections::VecDeque;

use crate::number::Count;
use crate::pattern::Pattern;
use crate::stepping::parts;

/// The most checkpoints that a replay could make again. With so many, the gap at a checkpoint is
/// about a tenth of its distance from the present.
const MAX_REPLAYABLE: usize = 128;

/// The memory of a pattern beside its cells, and that of each strip or node of them.
const PATTERN_BYTES: u64 = 512;
const PART_BYTES: u64 = 32;

/// Where a checkpoint's pattern came from.
#[derive(Clone, Debug)]
enum Origin {
    /// The run came to it, so a replay can make it again.
    Run,
    /// The start, or an edit from before the history was stored.
    Given,
    /// An edit that can be undone.
    Edit { replaced: Pattern },
}

#[derive(Clone, Debug)]
struct Checkpoint {
    pattern: Pattern,
    origin: Origin,
}

impl Checkpoint {
    fn generation(&self) -> &Count {
        self.pattern.generation()
    }

    fn replaced(&self) -> Option<&Pattern> {
        match &self.origin {
            Origin::Edit { replaced } => Some(replaced),
            Origin::Run | Origin::Given => None,
        }
    }

    fn is_replayable(&self) -> bool {
        matches!(self.origin, Origin::Run)
    }

    fn bytes(&self) -> u64 {
        let bytes = |pattern: &Pattern| PATTERN_BYTES + PART_BYTES * parts(pattern);
        bytes(&self.pattern) + self.replaced().map_or(0, bytes)
    }
}

/// Checkpoints in order of generation, and within one generation in order of editing.
///
/// The first checkpoint is never replayable. A replay from any checkpoint gives the recorded run, up
/// to the next checkpoint that is not replayable.
#[derive(Clone, Debug)]
pub(super) struct Timeline {
    checkpoints: VecDeque<Checkpoint>,
    /// The generations of the replayable checkpoints, in order. Edits may be many, so thinning
    /// walks this list instead.
    replayable: Vec<Count>,
    bytes: u64,
    memory_limit: u64,
}

impl Timeline {
    pub(super) fn new(start: Pattern, memory_limit: u64) -> Self {
        let start = Checkpoint {
            pattern: start,
            origin: Origin::Given,
        };
        Self {
            bytes: start.bytes(),
            checkpoints: [start].into(),
            replayable: Vec::new(),
            memory_limit,
        }
    }

    pub(super) fn earliest(&self) -> &Count {
        self.checkpoints[0].generation()
    }

    /// The last checkpoint that is no later than `generation`.
    pub(super) fn before(&self, generation: &Count) -> Option<&Pattern> {
        let index = self.count_up_to(generation).checked_sub(1)?;
        Some(&self.checkpoints[index].pattern)
    }

    /// The last checkpoint of each generation, where no replay can make it again.
    pub(super) fn edits(&self) -> impl Iterator<Item = &Pattern> {
        let all = self.checkpoints.iter().enumerate();
        all.filter_map(|(index, checkpoint)| {
            let is_last = index + 1 == self.count_up_to(checkpoint.generation());
            (is_last && !checkpoint.is_replayable()).then_some(&checkpoint.pattern)
        })
    }

    /// Notes a state that the run has come to.
    pub(super) fn record(&mut self, pattern: Pattern) {
        let now = pattern.generation().clone();
        // Either it is known, or the past has been forgotten up to a later edit.
        if self.before(&now).is_none_or(|at| *at.generation() == now) {
            return;
        }
        let place = self.replayable.partition_point(|other| *other < now);
        self.replayable.insert(place, now);
        self.insert(pattern, Origin::Run);
    }

    /// Notes an edit, which ends the future that was recorded.
    pub(super) fn record_edit(&mut self, replaced: Pattern, pattern: Pattern) {
        self.truncate(self.count_up_to(pattern.generation()));
        self.insert(pattern, Origin::Edit { replaced });
    }

    /// Notes an edit that cannot be undone.
    pub(super) fn record_stored_edit(&mut self, pattern: Pattern) {
        self.insert(pattern, Origin::Given);
    }

    /// What the last edit replaced.
    pub(super) fn replaced(&self) -> Option<&Pattern> {
        self.last_edit().map(|(_, replaced)| replaced)
    }

    /// Forgets the last edit and all that came of it.
    pub(super) fn undo(&mut self) {
        let Some((index, replaced)) = self.last_edit() else {
            return;
        };
        let replaced = replaced.clone();
        if index == 0 {
            *self = Self::new(replaced, self.memory_limit);
        } else {
            self.truncate(index);
            self.record(replaced);
        }
    }

    /// The index of the last edit, and what it replaced.
    fn last_edit(&self) -> Option<(usize, &Pattern)> {
        let mut newest_first = self.checkpoints.iter().enumerate().rev();
        newest_first.find_map(|(index, checkpoint)| Some((index, checkpoint.replaced()?)))
    }

    fn count_up_to(&self, generation: &Count) -> usize {
        self.checkpoints
            .partition_point(|checkpoint| checkpoint.generation() <= generation)
    }

    fn truncate(&mut self, len: usize) {
        let dropped = self.checkpoints.drain(len..);
        self.bytes -= dropped.map(|checkpoint| checkpoint.bytes()).sum::<u64>();
        let last = self.checkpoints.back().map(Checkpoint::generation);
        self.replayable.retain(|other| Some(other) <= last);
    }

    fn insert(&mut self, pattern: Pattern, origin: Origin) {
        let now = pattern.generation().clone();
        let checkpoint = Checkpoint { pattern, origin };
        self.bytes += checkpoint.bytes();
        self.checkpoints.insert(self.count_up_to(&now), checkpoint);
        while self.checkpoints.len() > 1 && self.is_too_full() {
            // When only edits are left, the oldest past itself must go.
            let index = self.take_least_useful(&now).unwrap_or(0);
            self.bytes -= self.checkpoints[index].bytes();
            self.checkpoints.remove(index);
        }
        debug_assert!(!self.checkpoints[0].is_replayable());
    }

    fn is_too_full(&self) -> bool {
        self.replayable.len() > MAX_REPLAYABLE || self.bytes > self.memory_limit
    }

    /// Takes out of `replayable` the checkpoint whose loss leaves the smallest gap for its distance
    /// from `now`, and gives its index in `checkpoints`.
    fn take_least_useful(&mut self, now: &Count) -> Option<usize> {
        let losses = self.replayable.iter().enumerate();
        let losses = losses.map(|(place, generation)| (place, self.loss(generation, now)));
        let (place, _) = losses.min_by(|(_, a), (_, b)| a.total_cmp(b))?;
        let generation = self.replayable.remove(place);
        Some(self.index_of(&generation))
    }

    fn loss(&self, generation: &Count, now: &Count) -> f64 {
        let index = self.index_of(generation);
        let previous = self.checkpoints[index - 1].generation();
        let next = self.checkpoints.get(index + 1);
        let next = next.map_or(generation.max(now), Checkpoint::generation);
        distance(previous, next) / (1.0 + distance(generation, now))
    }

    /// Where the replayable checkpoint of a generation is. Edits at that generation come after it.
    fn index_of(&self, generation: &Count) -> usize {
        self.checkpoints
            .partition_point(|checkpoint| checkpoint.generation() < generation)
    }
}

fn distance(a: &Count, b: &Count) -> f64 {
    let gap = a.max(b).checked_sub(a.min(b));
    gap.unwrap_or_default().to_f64()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(generation: u64) -> Pattern {
        Pattern::default().with_generation(generation.into())
    }

    #[test]
    fn gaps_grow_in_proportion_to_age() {
        let mut timeline = Timeline::new(at(0), u64::MAX);
        for generation in 1..=5000 {
            timeline.record(at(generation));
        }
        assert_eq!(timeline.checkpoints.len(), MAX_REPLAYABLE + 1);
        for age in 0..=5000 {
            let found = timeline.before(&(5000 - age).into()).unwrap().generation();
            let replay = 5000 - age - found.to_u64().unwrap();
            assert!(replay <= age / 8, "{replay} to replay at age {age}");
        }
    }

    #[test]
    fn memory_stays_within_its_limit() {
        let mut timeline = Timeline::new(at(0), 10_000);
        for generation in 1..200 {
            timeline.record(at(generation));
            if generation % 7 == 0 {
                timeline.record_edit(at(generation), at(generation));
            }
            if generation % 31 == 0 {
                timeline.undo();
            }
            let bytes: u64 = timeline.checkpoints.iter().map(Checkpoint::bytes).sum();
            assert_eq!(timeline.bytes, bytes);
            assert!(bytes <= 10_000);
        }
        assert!(timeline.earliest().to_u64() > Some(100));
    }
}
