//! One leap on several threads, which share the store and its tables.
//!
//! All threads run the same recursion from the root, each taking a node's parts in its own order.
//! A thread marks each large node that it starts on, and passes over those that others have marked.
//! When only marked ones are left it goes into them too, and finds smaller parts there that are
//! still free. So there is no queue of tasks, and nobody waits for long.
//!
//! During such a round the store's lists and tables do not move. New nodes enter the tables by
//! compare-and-swap, and lie in `additions` until the round ends, which it does when one of those
//! is full. They are then appended to the store under the ids that they have had all along. So a
//! single thread works on plain lists, and pays nothing.
//!
//! Invariant: a node's result depends on its cells alone, so the threads can change only the ids,
//! and the work by what two of them did twice.

mod additions;
mod view;

use std::sync::atomic::Ordering::Relaxed;

use super::leaf::LEAF_LEVEL;
use super::leap::{Attempt, Leap, Stepper};
use super::store::Store;
use super::worker::Goal;
use additions::Additions;
use parlour_base::Threads;
use view::{Round, View};

/// The least work that is worth waking the threads for: about a millisecond.
pub(super) const MIN_SHARED_WORK: u64 = 30_000;

/// The threads, and the space that they keep from round to round.
#[derive(Debug)]
pub(super) struct Team {
    threads: Threads,
    additions: Additions,
}

impl Clone for Team {
    fn clone(&self) -> Self {
        Self::new(self.threads.clone())
    }
}

impl Team {
    pub(super) fn new(threads: Threads) -> Self {
        Self {
            additions: Additions::new(threads.count()),
            threads,
        }
    }

    pub(super) fn size(&self) -> usize {
        self.threads.count()
    }

    pub(super) fn free_memory(&mut self) {
        self.additions = Additions::new(self.size());
    }

    /// Works on a leap for one round. `None` if the store is too near its limit for that.
    pub(super) fn attempt(
        &mut self,
        store: &mut Store,
        steppers: &mut Vec<Stepper>,
        goal: Goal,
    ) -> Option<Attempt> {
        let threads = &self.threads;
        let additions = &mut self.additions;
        let count = threads.count();
        let growth = additions.plan(store, goal.level, goal.most_bytes / 16)?;
        let spare = goal.most_bytes.checked_sub(store.bytes + 2 * growth)? + growth;
        let goal = Goal {
            budget: goal.budget / count as u64,
            ..goal
        };
        while steppers.len() < count {
            let kernel = steppers[0].kernel.clone();
            steppers.push(Stepper::new(kernel, store.planes));
        }

        let attempt = threads.enter(|| {
            additions.open(store, threads);
            let round = Round::new(store, additions, spare / count as u64);
            let mut ends: Vec<_> = (0..count).map(|_| None).collect();
            let shares = (0..).zip(steppers).zip(&mut ends).collect();
            threads.each(shares, |((rank, stepper), end)| {
                let view = View::new(&round);
                let (attempt, view) = Leap::run(view, stepper, goal, rank);
                round.is_over.store(true, Relaxed);
                *end = Some((attempt, view.finish()));
            });
            let partials = round.into_partials();

            let mut whole = Attempt::default();
            let mut unused = Vec::new();
            for (attempt, leavings) in ends.into_iter().flatten() {
                whole.result = whole.result.or(attempt.result);
                whole.work += attempt.work;
                whole.finished |= attempt.finished;
                whole.has_progressed |= attempt.has_progressed;
                whole.stack.extend(attempt.stack);
                unused.extend(leavings.unused);
                store.charge(leavings.charged);
                for (level, asked) in (LEAF_LEVEL + 1..).zip(&leavings.asked[1..]) {
                    store.layer_mut(level).asked.add_all(asked);
                }
            }
            additions.close(store, &unused, threads);
            for ((level, id), result) in partials {
                store.note_partial(level, id, result);
            }
            whole
        });
        attempt.has_progressed.then_some(attempt)
    }
}
