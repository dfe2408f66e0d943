//! The one loop that drives long work: a slice of budget at a time, with a progress bar between.

use anyhow::Result;
use parlour::{Status, Task};

use crate::console::Progress;
use crate::interrupt;

/// Why a [`Driver`] stopped.
#[derive(Debug, PartialEq, Eq)]
#[must_use]
pub(super) enum Ended<E> {
    Done,
    BudgetSpent,
    /// A signal came while a [`SavedWork`](crate::files::SavedWork) was open.
    Interrupted,
    /// The task's own error. What it had found before may still be worth saving.
    Failed(E),
}

impl<E> Ended<E> {
    /// Whether the task is done, or else its error.
    pub(super) fn status(self) -> Result<Status, E> {
        match self {
            Self::Done => Ok(Status::Done),
            Self::BudgetSpent | Self::Interrupted => Ok(Status::Pending),
            Self::Failed(error) => Err(error),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Driver {
    budget: u64,
    frames: u64,
}

impl Driver {
    /// Drives a task for at most `budget` units more than it has spent already.
    pub(super) fn new(budget: u64) -> Self {
        Self { budget, frames: 1 }
    }

    pub(super) fn unlimited() -> Self {
        Self::new(u64::MAX)
    }

    /// Makes a slice this many frames long, for a task whose threads idle at the end of each.
    pub(super) fn frames(self, frames: u64) -> Self {
        Self { frames, ..self }
    }

    /// Drives a task to its end or the budget's. `describe` gives a few words for the progress bar.
    pub(super) fn drive<T: Task>(
        self,
        task: &mut T,
        mut describe: impl FnMut(&T) -> String,
    ) -> Ended<T::Error> {
        self.drive_with(task, |_| (), &mut describe)
    }

    /// As [`drive`](Self::drive), and calls `between` after each slice but the last, as to save.
    pub(super) fn drive_with<T: Task>(
        self,
        task: &mut T,
        mut between: impl FnMut(&mut T),
        mut describe: impl FnMut(&T) -> String,
    ) -> Ended<T::Error> {
        let slice = T::FRAME_BUDGET.saturating_mul(self.frames);
        let start = task.work();
        let mut progress = Progress::new();
        let mut spent = 0;
        loop {
            match task.proceed(slice.min(self.budget - spent)) {
                Ok(Status::Pending) => {}
                Ok(Status::Done) => return Ended::Done,
                Err(error) => return Ended::Failed(error),
            }
            spent = task.work().saturating_sub(start);
            if spent >= self.budget {
                return Ended::BudgetSpent;
            }
            if interrupt::is_pending() {
                return Ended::Interrupted;
            }
            between(task);
            let share = task.share_done();
            let share = share.unwrap_or(spent as f64 / self.budget as f64);
            progress.show(share, || describe(task));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Needs `needed` units, and overspends each slice by `excess`.
    struct Job {
        needed: u64,
        excess: u64,
        slices: Vec<u64>,
    }

    impl Task for Job {
        type Error = ();
        const FRAME_BUDGET: u64 = 10;

        fn proceed(&mut self, budget: u64) -> Result<Status, ()> {
            self.slices.push(budget);
            Ok(Status::done_if(self.work() >= self.needed))
        }

        fn work(&self) -> u64 {
            self.slices.iter().map(|slice| slice + self.excess).sum()
        }
    }

    fn slices(driver: Driver, needed: u64, excess: u64) -> (Vec<u64>, Ended<()>) {
        let mut job = Job {
            needed,
            excess,
            slices: Vec::new(),
        };
        let ended = driver.drive(&mut job, |_| String::new());
        (job.slices, ended)
    }

    #[test]
    fn the_last_slice_is_what_is_left_of_the_budget() {
        let spent = |slices: &[u64]| (slices.to_vec(), Ended::BudgetSpent);
        assert_eq!(slices(Driver::new(21), 100, 0), spent(&[10, 10, 1]));
        assert_eq!(slices(Driver::new(21), 100, 4), spent(&[10, 7]));
        assert_eq!(slices(Driver::new(0), 100, 0), spent(&[0]));
        let wide = Driver::unlimited().frames(3);
        assert_eq!(slices(wide, 35, 0), (vec![30, 30], Ended::Done));
    }
}
