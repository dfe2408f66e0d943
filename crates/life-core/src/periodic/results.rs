//! What the parts of a search have yielded so far.

use bitvec::vec::BitVec;

use super::solution::{BoxCell, Solution};
use crate::hash::{self, Map};

/// A solution's bytes beside its cells, with the table's slack and its old copy while it grows.
const ENTRY_BYTES: u64 = 256;

/// A solution's part, and how many of that part came before it. Threads cannot change this order.
pub(super) type Rank = (usize, u64);

type Cells = Box<[BoxCell]>;

#[derive(Clone, Debug)]
pub(super) struct Results {
    /// Whether each part has been searched: to its end or, unless `all` are wanted, to a solution.
    pub done: BitVec,
    pub all: bool,
    /// The first copy of each object, by its key.
    solutions: Map<Cells, (Rank, Cells)>,
    /// The first part with a solution.
    first_found: Option<usize>,
    bytes_left: u64,
    /// Whether a solution has been turned away for lack of memory.
    pub is_full: bool,
    /// The next part of this job that no thread has taken, and the step to the one after.
    next: usize,
    jobs: usize,
}

impl Results {
    pub(super) fn new(parts: usize, all: bool, (job, jobs): (usize, usize), bytes: u64) -> Self {
        Self {
            done: BitVec::repeat(false, parts),
            all,
            solutions: hash::map(),
            first_found: None,
            bytes_left: bytes,
            is_full: false,
            next: job - 1,
            jobs,
        }
    }

    /// The parts on which the answer depends.
    fn needed(&self) -> usize {
        self.first_found
            .filter(|_| !self.all)
            .unwrap_or(self.done.len())
    }

    pub(super) fn is_wanted(&self, part: usize) -> bool {
        part < self.needed() && !self.done[part]
    }

    pub(super) fn is_complete(&self) -> bool {
        self.done[..self.needed()].all()
    }

    /// The parts of this job that are still to be handed out.
    pub(super) fn waiting(&self) -> impl Iterator<Item = usize> {
        (self.next..self.needed())
            .step_by(self.jobs)
            .filter(|&part| !self.done[part])
    }

    pub(super) fn take_part(&mut self) -> Option<usize> {
        let part = self.waiting().next()?;
        self.next = part.saturating_add(self.jobs);
        Some(part)
    }

    /// The bytes that a solution would add.
    pub(super) fn cost(&self, solution: &Solution) -> u64 {
        let cells = size_of_val(&*solution.cells) + size_of_val(&*solution.key);
        u64::from(!self.solutions.contains_key(&solution.key)) * (ENTRY_BYTES + cells as u64)
    }

    pub(super) fn has_room(&self, bytes: u64) -> bool {
        bytes <= self.bytes_left
    }

    pub(super) fn add(&mut self, rank: Rank, solution: Solution) {
        self.bytes_left = self.bytes_left.saturating_sub(self.cost(&solution));
        self.first_found = Some(self.first_found.map_or(rank.0, |part| part.min(rank.0)));
        let first = self
            .solutions
            .entry(solution.key)
            .or_insert((rank, Box::default()));
        if rank <= first.0 {
            *first = (rank, solution.cells);
        }
    }

    /// In the order of their ranks. Unless `all` are wanted, there is at most one.
    pub(super) fn solutions(&self) -> Vec<&(Rank, Box<[BoxCell]>)> {
        let mut solutions = Vec::from_iter(self.solutions.values());
        solutions.sort_unstable();
        solutions.truncate(self.count());
        solutions
    }

    pub(super) fn count(&self) -> usize {
        self.solutions
            .len()
            .min(if self.all { usize::MAX } else { 1 })
    }
}
