//! The one loop that drives long work: a slice of budget at a time, with a progress bar between.

use anyhow::Result;

use crate::console::Progress;

/// A budget that never ends.
pub(super) const UNLIMITED: u64 = u64::MAX;

/// Where a job stands after a slice.
pub(super) struct Status<T> {
    /// The answer so far.
    pub(super) answer: T,
    pub(super) is_done: bool,
    /// All the work done so far, in the budget's units.
    pub(super) work: u64,
    /// The share that is done, if the job knows it. The bar otherwise shows the budget spent.
    pub(super) share: Option<f64>,
    /// A few words beside the bar.
    pub(super) message: String,
}

/// Calls `run` with at most `slice` units at a time, until it is done or has worked for `budget`,
/// and returns its last answer.
pub(super) fn drive<T>(
    budget: u64,
    slice: u64,
    mut run: impl FnMut(u64) -> Result<Status<T>>,
) -> Result<T> {
    let mut progress = Progress::new();
    let mut work = 0;
    loop {
        let status = run(slice.min(budget - work))?;
        work = status.work;
        if status.is_done || work >= budget {
            return Ok(status.answer);
        }
        let share = status.share.unwrap_or(work as f64 / budget as f64);
        progress.show(share, || status.message);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The slices given to a job that needs `needed` units, and overspends each slice by `excess`.
    fn slices(budget: u64, needed: u64, excess: u64) -> Vec<u64> {
        let mut given = Vec::new();
        let mut work = 0;
        let run = |slice| {
            given.push(slice);
            work += slice + excess;
            Ok(Status {
                answer: given.clone(),
                is_done: work >= needed,
                work,
                share: None,
                message: String::new(),
            })
        };
        drive(budget, 10, run).unwrap()
    }

    #[test]
    fn the_last_slice_is_what_is_left_of_the_budget() {
        assert_eq!(slices(21, 100, 0), [10, 10, 1]);
        assert_eq!(slices(21, 100, 4), [10, 7]);
        assert_eq!(slices(0, 100, 0), [0]);
        assert_eq!(slices(UNLIMITED, 15, 0), [10, 10]);
    }
}
