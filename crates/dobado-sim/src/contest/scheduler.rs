//! Shares a budget among many resumable jobs, and the jobs among threads.
//!
//! Work goes in rounds, in which each open job gets an equal share. Which jobs are open, and their
//! shares, never depend on the threads, so even a budget that ends early gives one answer.

use std::sync::atomic::{AtomicU64, Ordering};

use parlour_base::{Budget, Threads};

/// The most jobs that are open at once.
const MAX_JOBS: usize = 256;
/// No job is opened while those that are open take this much memory.
pub(super) const MAX_BYTES: usize = 32 << 20;
/// The most work that a job gets in a round, so that no thread waits long for the last one.
const MAX_SHARE: u64 = 1 << 16;

pub(super) trait Job: Send {
    /// Does about `budget` more work, and returns how much. It does some unless it is done.
    fn run(&mut self, budget: u64) -> u64;

    fn is_done(&self) -> bool;

    /// The memory that it takes beyond its own size.
    fn bytes(&self) -> usize;
}

#[derive(Clone, Debug)]
pub(super) struct Scheduler<J> {
    jobs: Vec<J>,
    bytes: usize,
    pub(super) work: u64,
    threads: Threads,
}

impl<J: Job> Scheduler<J> {
    pub(super) fn new(threads: usize) -> Self {
        Self {
            jobs: Vec::new(),
            bytes: 0,
            work: 0,
            threads: Threads::new(threads),
        }
    }

    pub(super) fn has_room(&self) -> bool {
        self.jobs.len() < MAX_JOBS && self.bytes < MAX_BYTES
    }

    pub(super) fn open(&mut self, job: J) {
        self.bytes += job.bytes();
        self.jobs.push(job);
    }

    /// Runs a round on a budget that is not spent, and gives the jobs that it finished.
    pub(super) fn round(&mut self, budget: &mut Budget) -> Vec<J> {
        debug_assert!(!budget.is_spent());
        let count = budget.left().min(self.jobs.len() as u64);
        let share = (budget.left() / count.max(1)).min(MAX_SHARE);
        let spent = self.run_first(count as usize, share);
        budget.spend(spent);
        self.work += spent;
        let finished: Vec<J> = self.jobs.extract_if(.., |job| job.is_done()).collect();
        self.bytes -= finished.iter().map(J::bytes).sum::<usize>();
        finished
    }

    fn run_first(&mut self, count: usize, share: u64) -> u64 {
        /// Jobs go to a thread this many at a time, as one alone may be too short to hand over.
        const JOBS_PER_SHARE: usize = 4;
        let work = AtomicU64::new(0);
        let groups = self.jobs[..count].chunks_mut(JOBS_PER_SHARE).collect();
        self.threads.each(groups, |jobs| {
            let spent = jobs.iter_mut().map(|job| job.run(share)).sum();
            work.fetch_add(spent, Ordering::Relaxed);
        });
        work.into_inner()
    }
}
