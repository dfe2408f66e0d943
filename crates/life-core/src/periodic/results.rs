//! What the parts of a search have yielded so far.

use bitvec::vec::BitVec;

use super::error::PeriodicError;
use super::options::PeriodicOptions;
use super::solution::{BoxCell, Solution};
use crate::hash::{self, Map};

/// A solution's bytes beside its cells, with the table's slack and its old copy while it grows.
const ENTRY_BYTES: u64 = 256;

/// A solution's part, and how many of that part came before it. Threads cannot change this order.
pub(super) type Rank = (usize, u64);

type Cells = Box<[BoxCell]>;

/// Why the walk of a part has paused.
#[derive(Clone, Debug)]
pub(super) enum Event {
    Spent,
    Found(Solution),
    /// The part has been searched to its end, and so have the next `implied` parts of its lane.
    Finished {
        implied: usize,
    },
    Failed(PeriodicError),
}

/// Where the easier problems that are tried beside the parts stand.
#[derive(Clone, Debug)]
pub(super) enum Shortcut {
    Open,
    /// They have used up their share of the work, or do not apply.
    Closed,
    Found(Solution),
}

/// The front of a ship that could not be completed.
#[derive(Clone, Debug)]
pub(super) struct Partial {
    /// In rows of all generations together.
    pub length: usize,
    pub part: usize,
    pub cells: Cells,
}

#[derive(Clone, Debug)]
pub(super) struct Results {
    /// Whether each part has been searched: to its end or, if the first solution will do, to that.
    pub done: BitVec,
    pub all: bool,
    pub smallest: bool,
    /// The first copy of each object, by its key. Unless `all` are wanted, there is at most one.
    solutions: Map<Cells, (Rank, Cells)>,
    /// The population, if the smallest is sought, and the rank of the solution that comes first.
    best: Option<(u64, Rank)>,
    pub shortcut: Shortcut,
    pub longest: Option<Partial>,
    /// The work that the parts have had, of which the shortcuts get a share.
    pub part_work: u64,
    /// What has stopped the search.
    pub failure: Option<PeriodicError>,
    memory_limit: u64,
    solution_bytes: u64,
    /// Parts whose numbers differ by a multiple of this are in one lane, and go to the same job.
    lanes: usize,
    job: (usize, usize),
    /// No part before this one is waiting.
    next: usize,
}

impl Results {
    pub(super) fn new(parts: usize, lanes: usize, options: &PeriodicOptions) -> Self {
        Self {
            done: BitVec::repeat(false, parts),
            all: options.all,
            smallest: options.smallest,
            solutions: hash::map(),
            best: None,
            shortcut: Shortcut::Closed,
            longest: None,
            part_work: 0,
            failure: None,
            memory_limit: options.memory_limit,
            solution_bytes: 0,
            lanes,
            job: options.job,
            next: 0,
        }
    }

    pub(super) fn stops_at_first(&self) -> bool {
        !self.all && !self.smallest
    }

    /// How many of the first parts the answer depends on.
    fn needed(&self) -> usize {
        match (&self.shortcut, self.best) {
            _ if !self.stops_at_first() => self.done.len(),
            (Shortcut::Found(_), _) => 0,
            (_, Some((_, (part, _)))) => part,
            (_, None) => self.done.len(),
        }
    }

    pub(super) fn is_wanted(&self, part: usize) -> bool {
        part < self.needed() && !self.done[part]
    }

    /// Whether a part has a solution, which is the answer only if no shortcut finds one. Taking
    /// whichever came first would let the answer depend on the threads.
    pub(super) fn awaits_shortcuts(&self) -> bool {
        self.stops_at_first() && self.best.is_some() && matches!(self.shortcut, Shortcut::Open)
    }

    pub(super) fn wants_shortcuts(&self) -> bool {
        let may_gain = self.smallest || matches!(self.shortcut, Shortcut::Open);
        self.awaits_shortcuts() || (may_gain && self.done.not_all())
    }

    pub(super) fn is_complete(&self) -> bool {
        self.done[..self.needed()].all() && !self.awaits_shortcuts()
    }

    fn is_own(&self, part: usize) -> bool {
        let (job, jobs) = self.job;
        part % self.lanes % jobs == job - 1
    }

    /// The next part of this job that is still to be handed out.
    pub(super) fn waiting(&self) -> Option<usize> {
        (self.next..self.needed()).find(|&part| self.is_own(part) && !self.done[part])
    }

    pub(super) fn take_part(&mut self) -> Option<usize> {
        let part = self.waiting()?;
        self.next = part + 1;
        Some(part)
    }

    /// Marks a part as done, and the next `implied` parts of its lane.
    pub(super) fn finish(&mut self, part: usize, implied: usize) {
        for later in 0..=implied {
            self.done.set(part + later * self.lanes, true);
        }
    }

    pub(super) fn close_shortcuts(&mut self) {
        if matches!(self.shortcut, Shortcut::Open) {
            self.shortcut = Shortcut::Closed;
        }
    }

    pub(super) fn add_shortcut(&mut self, found: Solution) {
        let is_better = |old: &Solution| self.smallest && found.population() < old.population();
        if !self.all && self.shortcut_solution().is_none_or(is_better) {
            self.shortcut = Shortcut::Found(found);
        }
    }

    /// Marks all of this job's parts as done, since the search has been shown to have no solution.
    pub(super) fn refute(&mut self) {
        self.close_shortcuts();
        for part in 0..self.done.len() {
            if self.is_own(part) {
                self.done.set(part, true);
            }
        }
    }

    /// If the smallest is sought, the most cells that a solution of a part may have and still count.
    pub(super) fn cap(&self, part: usize) -> Option<u64> {
        if !self.smallest {
            return None;
        }
        let by_parts = self.best.map(|(population, (holder, _))| {
            let wins_ties = self.all || part < holder;
            population - u64::from(!wins_ties)
        });
        // A shortcut's solution is found again in its part, which gives it a rank.
        let by_shortcut = self.shortcut_solution().map(Solution::population);
        by_parts.into_iter().chain(by_shortcut).min()
    }

    /// If the smallest is sought, the most cells that a shortcut's solution may have and be of use.
    pub(super) fn shortcut_cap(&self) -> Option<u64> {
        self.cap(0).map(|cap| cap.saturating_sub(1))
    }

    /// The length that a partial of this part must pass to be the longest.
    pub(super) fn record(&self, part: usize) -> usize {
        let length = |longest: &Partial| longest.length - usize::from(part < longest.part);
        self.longest.as_ref().map_or(0, length)
    }

    pub(super) fn add_partial(&mut self, partial: Partial) {
        if partial.length > self.record(partial.part) {
            self.longest = Some(partial);
        }
    }

    /// Takes a solution in, unless a better one makes it needless.
    pub(super) fn add(&mut self, rank: Rank, solution: Solution) -> Result<(), PeriodicError> {
        let population = if self.smallest {
            solution.population()
        } else {
            0
        };
        let standing = (population, rank);
        let best = self.best.unwrap_or(standing);
        // In a list only a smaller population displaces the others.
        let order = if self.all {
            population.cmp(&best.0)
        } else {
            standing.cmp(&best)
        };
        if order.is_gt() {
            return Ok(());
        } else if order.is_lt() {
            self.solutions.clear();
            self.solution_bytes = 0;
        }
        if !self.solutions.contains_key(&solution.key) {
            let cells = size_of_val(&*solution.cells) + size_of_val(&*solution.key);
            let bytes = self.solution_bytes + ENTRY_BYTES + cells as u64;
            if self.all && bytes > self.memory_limit / 4 {
                return Err(PeriodicError::MemoryLimit(self.memory_limit));
            }
            self.solution_bytes = bytes;
        }
        self.best = Some(best.min(standing));
        let entry = self.solutions.entry(solution.key);
        let first = entry.or_insert((rank, Box::default()));
        if rank <= first.0 {
            *first = (rank, solution.cells);
        }
        Ok(())
    }

    /// The solutions of the parts, in the order of their ranks.
    pub(super) fn ranked(&self) -> Vec<&(Rank, Cells)> {
        let mut solutions = Vec::from_iter(self.solutions.values());
        solutions.sort_unstable();
        solutions
    }

    pub(super) fn shortcut_solution(&self) -> Option<&Solution> {
        match &self.shortcut {
            Shortcut::Found(solution) => Some(solution),
            Shortcut::Open | Shortcut::Closed => None,
        }
    }

    /// Generation 0 of the solutions that would be the answer if the search ended now.
    pub(super) fn answer(&self) -> Vec<&[BoxCell]> {
        let beats_parts = |found: &&Solution| {
            let is_matched = |(population, _)| self.smallest && population <= found.population();
            !self.best.is_some_and(is_matched)
        };
        match self.shortcut_solution().filter(beats_parts) {
            Some(found) => vec![&found.cells],
            None => self.ranked().into_iter().map(|row| &*row.1).collect(),
        }
    }
}
