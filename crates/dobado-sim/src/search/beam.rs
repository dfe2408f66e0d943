//! Beam search: grows programs patch by patch, and keeps the few best of each size.
//!
//! A pass starts from `moveForward`. Each candidate of the current size in turn becomes the parent:
//! its run is recorded, and random patches of it are tried. A patch adds 1 to [`MAX_ADDED`]
//! conditions, so the children fall into the next few buckets.
//!
//! ```text
//! conditions   size   size + 1   ...   size + MAX_ADDED
//! buckets      [0]    [1]        ...   [MAX_ADDED]         each sorted, the best last
//! ```

use std::collections::VecDeque;

use dobado_lang::{Action, Program};
use parlour_base::Random;

use super::budget::BYTES_PER_CONDITION;
use super::course::Course;
use super::parent::{Candidate, Parent};
use super::pass::Pass;
use super::split_leaf::MAX_ADDED;
use super::trial::{Score, Trial};

/// A pass has stalled when this many more conditions have not improved its score.
const STALL: usize = 24;

/// Effort stops growing here, where a pass already outlasts the default budget.
const MAX_EFFORT: u32 = 12;

/// The programs kept of each size, and the patches tried on each, in a pass of the least effort.
/// Further degrees of effort double the one and the other by turns.
const LEAST_WIDTH: usize = 2;
const LEAST_CHILDREN: usize = 48;

/// A long run is costly to record, so it gets one more patch for each so many steps.
const STEPS_PER_EXTRA_CHILD: usize = 128;

/// What a candidate takes beside its program's nodes.
const BYTES_PER_CANDIDATE: usize = 256;

#[derive(Clone, Debug)]
pub(super) struct Beam {
    pass: Pass,
    buckets: VecDeque<Vec<Candidate>>,
    size: usize,
    parent: Option<Parent>,
    children_left: usize,
    /// The child whose trial is not over.
    child: Option<Candidate>,
    /// Each parent that scored better than all before it: the places to backtrack to.
    checkpoints: VecDeque<Candidate>,
    /// The best score at which the pass has stalled.
    stalled_at: Score,
    /// How often it has gone back and failed to beat that score.
    failures: u32,
    /// The size of the first program that arrived.
    arrived_at: Option<usize>,
}

/// What a piece of a pass came to.
pub(super) enum BeamStep {
    Going,
    /// A program has arrived, after so many steps.
    Found(Program, u64),
    Over,
}

impl Beam {
    pub(super) fn new(pass: Pass) -> Self {
        Self {
            pass: Pass {
                effort: pass.effort.min(MAX_EFFORT),
                ..pass
            },
            buckets: VecDeque::new(),
            size: 0,
            parent: None,
            children_left: 0,
            child: None,
            checkpoints: VecDeque::new(),
            stalled_at: (u32::MAX, 0),
            failures: 0,
            arrived_at: None,
        }
    }

    /// Whether it is in the middle of trying a program or of recording a parent's run.
    pub(super) fn is_busy(&self) -> bool {
        self.child.is_some() || self.parent.as_ref().is_some_and(|it| !it.is_recorded())
    }

    /// Does one piece of work on programs of fewer than `limit` conditions, and adds it to `work`.
    pub(super) fn advance(
        &mut self,
        course: &Course,
        limit: usize,
        random: &mut Random,
        work: &mut u64,
    ) -> BeamStep {
        let scoring = self.pass.scoring;
        // A quicker program may be a little larger than the first to arrive.
        let limit = limit.min(self.arrived_at.map_or(usize::MAX, |size| size + MAX_ADDED));
        if !self.is_busy() {
            // Even a patch that does not fit costs something, so that a budget always ends.
            *work += 1;
        }
        if self.buckets.is_empty() {
            self.buckets.resize(MAX_ADDED + 1, Vec::new());
            self.child = Some(Candidate {
                program: Program::from(Action::MoveForward),
                patched_at: 0,
                trial: Trial::new(course, scoring, course.start(), 0),
            });
        } else if self.child.is_none() {
            match &mut self.parent {
                Some(parent) if !parent.is_recorded() => *work += parent.record(course),
                Some(parent) if self.children_left > 0 => {
                    self.children_left -= 1;
                    self.child = parent.child(course, self.pass, limit, random, work);
                }
                _ => return self.next_parent(course, limit),
            }
        }
        let Some(mut child) = self.child.take() else {
            return BeamStep::Going;
        };
        let before = child.trial.end;
        let is_over = child.trial.advance(course, scoring, &child.program);
        *work += (child.trial.end - before) as u64;
        if !is_over {
            self.child = Some(child);
        } else if child.trial.has_arrived() {
            if self.arrived_at.is_none() {
                self.arrived_at = Some(child.program.conditions());
            }
            return BeamStep::Found(child.program, child.trial.end as u64);
        } else {
            self.admit(child);
        }
        BeamStep::Going
    }

    /// How many programs of the current sizes fit into half of the memory: the buckets have one
    /// half, and the checkpoints and the copies being worked on have the other.
    fn max_programs(&self) -> usize {
        let bytes = (self.size + MAX_ADDED) * BYTES_PER_CONDITION + BYTES_PER_CANDIDATE;
        self.pass.bytes / 2 / bytes
    }

    fn admit(&mut self, child: Candidate) {
        let width =
            (LEAST_WIDTH << (self.pass.effort / 2)).min(self.max_programs() / (2 * MAX_ADDED));
        let bucket = &mut self.buckets[child.program.conditions() - self.size];
        // One candidate for each score, or the bucket fills with robots in one corner.
        if let Err(place) =
            bucket.binary_search_by(|other| child.trial.score.cmp(&other.trial.score))
        {
            bucket.insert(place, child);
            bucket.drain(..bucket.len().saturating_sub(width));
        }
    }

    fn next_parent(&mut self, course: &Course, limit: usize) -> BeamStep {
        self.parent = None; // So that two records are never held at once.
        while self.size + 1 < limit {
            if let Some(candidate) = self.buckets[0].pop() {
                let best = self.checkpoints.back();
                if best.is_none_or(|best| candidate.trial.score < best.trial.score) {
                    self.checkpoints.push_back(candidate.clone());
                    let excess = self
                        .checkpoints
                        .len()
                        .saturating_sub(self.max_programs() / 2);
                    self.checkpoints.drain(..excess);
                }
                self.children_left = (LEAST_CHILDREN << self.pass.effort.div_ceil(2))
                    + candidate.trial.end / STEPS_PER_EXTRA_CHILD;
                self.parent = Some(Parent::new(course, candidate));
                return BeamStep::Going;
            }
            self.buckets.rotate_left(1);
            self.size += 1;
            let best = self.checkpoints.back();
            let has_stalled = best.is_none_or(|best| self.size > best.program.conditions() + STALL);
            if has_stalled && !self.backtrack() {
                break;
            }
        }
        BeamStep::Over
    }

    /// Goes back to an earlier checkpoint, twice as far each time that the same score is not
    /// beaten. Returns false when that is further than the first.
    fn backtrack(&mut self) -> bool {
        let Some(score) = self.checkpoints.back().map(|best| best.trial.score) else {
            return false;
        };
        if score < self.stalled_at {
            self.stalled_at = score;
            self.failures = 0;
        } else {
            self.failures += 1;
        }
        let kept = self.checkpoints.len().checked_sub(2 << self.failures);
        let Some(checkpoint) = kept.and_then(|kept| self.checkpoints.drain(kept..).next()) else {
            return false;
        };
        for bucket in &mut self.buckets {
            bucket.clear();
        }
        self.size = checkpoint.program.conditions();
        self.buckets[0].push(checkpoint);
        true
    }
}
