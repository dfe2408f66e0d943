//! How far an advance got.

use crate::number::Count;

/// What [`Universe::run`](crate::Universe::run) did with its budget.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use = "the advance may not have finished"]
pub struct Progress {
    pub(super) remaining: Count,
    pub(super) work: u64,
}

impl Progress {
    /// The generations still to go to the target.
    pub fn remaining(&self) -> &Count {
        &self.remaining
    }

    /// Whether none remain.
    pub fn is_done(&self) -> bool {
        self.remaining.is_zero()
    }

    /// The units of work that were spent.
    pub fn work(&self) -> u64 {
        self.work
    }
}
