//! The checkpoints of a run, thinned to fit in memory.

use std::collections::VecDeque;

use crate::number::Count;
use crate::pattern::Pattern;
use crate::stepping::parts;

/// The most checkpoints that are not edits. So many leave gaps of about a tenth of their distance.
const MOST_PLAIN: usize = 128;

#[derive(Clone, Debug)]
struct Checkpoint {
    pattern: Pattern,
    /// For an edit, which no replay can make again: what it replaced.
    replaced: Option<Pattern>,
}

impl Checkpoint {
    fn bytes(&self) -> u64 {
        let patterns = [&self.pattern].into_iter().chain(&self.replaced);
        patterns.map(|pattern| 512 + 32 * parts(pattern)).sum()
    }
}

/// Checkpoints in order of generation, and of editing within one. It is never empty, and a replay
/// from any of them is true until the next edit.
#[derive(Clone, Debug)]
pub(super) struct Timeline {
    checkpoints: VecDeque<Checkpoint>,
    /// The generations of the checkpoints that may be dropped, in order.
    plain: Vec<Count>,
    bytes: u64,
    memory_limit: u64,
}

impl Timeline {
    pub(super) fn new(start: Pattern, memory_limit: u64) -> Self {
        let start = Checkpoint {
            pattern: start,
            replaced: None,
        };
        Self {
            bytes: start.bytes(),
            checkpoints: [start].into(),
            plain: Vec::new(),
            memory_limit,
        }
    }

    pub(super) fn earliest(&self) -> &Count {
        self.checkpoints[0].pattern.generation()
    }

    /// The last checkpoint that is no later than `generation`.
    pub(super) fn before(&self, generation: &Count) -> Option<&Pattern> {
        let index = self.count_up_to(generation).checked_sub(1)?;
        Some(&self.checkpoints[index].pattern)
    }

    /// Notes a state that the run has come to.
    pub(super) fn record(&mut self, pattern: Pattern) {
        let now = pattern.generation().clone();
        if self.before(&now).is_some_and(|at| *at.generation() == now) {
            return;
        }
        let place = self.plain.partition_point(|plain| *plain < now);
        self.plain.insert(place, now);
        self.insert(pattern, None);
    }

    /// Notes an edit, which ends the future that was recorded.
    pub(super) fn record_edit(&mut self, replaced: Pattern, pattern: Pattern) {
        self.truncate(self.count_up_to(pattern.generation()));
        self.insert(pattern, Some(replaced));
    }

    /// What the last edit replaced.
    pub(super) fn replaced(&self) -> Option<&Pattern> {
        let mut newest_first = self.checkpoints.iter().rev();
        newest_first.find_map(|checkpoint| checkpoint.replaced.as_ref())
    }

    /// Forgets the last edit and all that came of it.
    pub(super) fn undo(&mut self) {
        let is_edit = |checkpoint: &Checkpoint| checkpoint.replaced.is_some();
        let last = self.checkpoints.iter().rposition(is_edit);
        match last.zip(self.replaced().cloned()) {
            Some((0, replaced)) => *self = Self::new(replaced, self.memory_limit),
            Some((index, replaced)) => {
                self.truncate(index);
                self.record(replaced);
            }
            None => {}
        }
    }

    fn count_up_to(&self, generation: &Count) -> usize {
        (self.checkpoints).partition_point(|at| at.pattern.generation() <= generation)
    }

    fn truncate(&mut self, len: usize) {
        let dropped = self.checkpoints.drain(len..);
        self.bytes -= dropped.map(|at| at.bytes()).sum::<u64>();
        let last = self.checkpoints[len - 1].pattern.generation();
        self.plain.retain(|plain| plain <= last);
    }

    fn insert(&mut self, pattern: Pattern, replaced: Option<Pattern>) {
        let now = pattern.generation().clone();
        let checkpoint = Checkpoint { pattern, replaced };
        self.bytes += checkpoint.bytes();
        self.checkpoints.insert(self.count_up_to(&now), checkpoint);
        while self.plain.len() > MOST_PLAIN || self.bytes > self.memory_limit {
            let Some(dropped) = self.drop_plain(&now).or_else(|| self.drop_oldest()) else {
                break;
            };
            self.bytes -= dropped.bytes();
        }
    }

    /// Drops the one whose loss leaves the smallest gap for its distance from `now`.
    fn drop_plain(&mut self, now: &Count) -> Option<Checkpoint> {
        let apart =
            |a: &Count, b: &Count| (a.max(b).checked_sub(a.min(b))).map_or(0.0, |gap| gap.to_f64());
        let losses = self.plain.iter().enumerate().map(|(place, generation)| {
            // Edits at the same generation come after it.
            let index =
                (self.checkpoints).partition_point(|at| at.pattern.generation() < generation);
            let previous = self.checkpoints[index - 1].pattern.generation();
            let next = self.checkpoints.get(index + 1);
            let next = next.map_or(generation.max(now), |at| at.pattern.generation());
            let loss = apart(previous, next) / (1.0 + apart(generation, now));
            (loss, place, index)
        });
        let (_, place, index) = losses.min_by(|a, b| a.0.total_cmp(&b.0))?;
        self.plain.remove(place);
        self.checkpoints.remove(index)
    }

    /// Only edits are left, so the past itself must go.
    fn drop_oldest(&mut self) -> Option<Checkpoint> {
        (self.checkpoints.len() > 1).then(|| self.checkpoints.pop_front())?
    }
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
        (1..=5000).for_each(|generation| timeline.record(at(generation)));
        assert_eq!(timeline.checkpoints.len(), MOST_PLAIN + 1);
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
