//! The search for oscillators and spaceships in a box.
//!
//! A [`Problem`] becomes a tree of choices by one of two methods: [`rows`] where the box is narrow
//! enough, and else [`cells`]. The tree is split into parts, the same on every machine, and threads
//! take them in order. Neither method is trusted with a "yes": each leaf is run by [`solution`].

mod byte_set;
mod cells;
mod checkpoint;
mod known;
mod options;
mod outcome;
mod problem;
mod results;
mod rows;
mod solution;
mod sweep;
mod symmetry;
#[cfg(test)]
mod tests;
mod tree;
mod worker;

use std::sync::{Arc, Mutex};

use cells::CellTree;
pub use known::KnownCells;
pub use options::PeriodicOptions;
pub use outcome::{PeriodicError, PeriodicOutcome};
use problem::Problem;
use results::Results;
use rows::RowTree;
use sweep::Sweep;
pub use symmetry::BoxSymmetry;
use tree::Path;
use worker::{Method, Worker};

use crate::pattern::Pattern;
use parlour_base::Threads;

const MAX_PARTS: usize = 100_000;

/// Finds a still life, an oscillator or a spaceship in a box, or proves that there is none.
///
/// The box has its top left corner at (0, 0). It holds generations 0 to P - 1, and generation P is
/// generation 0, moved by the [displacement](PeriodicOptions::displacement). The empty pattern and
/// shorter periods do not count. The time grows exponentially with the narrow side times the period.
///
/// ```
/// # use life_core::{PeriodicOptions, PeriodicOutcome, PeriodicSearch};
/// let diagonal = PeriodicOptions::new().displacement(1, 1);
/// let mut search = PeriodicSearch::with_options(4, 4, 4, diagonal)?;
/// let PeriodicOutcome::Found(glider) = search.run(PeriodicSearch::DEFAULT_BUDGET)? else {
///     panic!("a glider fits");
/// };
/// assert_eq!(glider.population(), 5);
///
/// let mut search = PeriodicSearch::new(5, 5, 3)?;
/// assert_eq!(search.run(PeriodicSearch::DEFAULT_BUDGET)?, PeriodicOutcome::None);
/// # Ok::<(), life_core::PeriodicError>(())
/// ```
#[derive(Clone, Debug)]
pub struct PeriodicSearch {
    problem: Arc<Problem>,
    parts: Arc<[Path]>,
    results: Results,
    workers: Vec<Worker>,
    threads: Threads,
    job: (usize, usize),
    memory_limit: u64,
    work: u64,
}

impl PeriodicSearch {
    /// A budget of a few milliseconds.
    pub const FRAME_BUDGET: u64 = 250_000;
    /// A budget of a few minutes.
    pub const DEFAULT_BUDGET: u64 = 10_000_000_000;

    /// Starts a search for an oscillator of Conway's Life. Still lifes have period 1.
    ///
    /// # Errors
    ///
    /// If a number is 0 or past its limit.
    pub fn new(width: u32, height: u32, period: u32) -> Result<Self, PeriodicError> {
        Self::with_options(width, height, period, PeriodicOptions::new())
    }

    /// Starts a search and splits it into parts, which takes up to a tenth of a millisecond for each.
    ///
    /// # Errors
    ///
    /// If the request is impossible, or past a limit.
    pub fn with_options(
        width: u32,
        height: u32,
        period: u32,
        options: PeriodicOptions,
    ) -> Result<Self, PeriodicError> {
        Self::start(
            Problem::new([width, height, period], &options)?,
            &options,
            true,
        )
    }

    fn start(
        problem: Problem,
        options: &PeriodicOptions,
        may_use_rows: bool,
    ) -> Result<Self, PeriodicError> {
        let (job, jobs) = options.job;
        if !(1..=MAX_PARTS).contains(&options.parts) || !(1..=jobs).contains(&job) {
            return Err(PeriodicError::Parts);
        }
        let sweep = Sweep::new(&problem);
        let problem = Arc::new(problem);
        let row_size = RowTree::size(&problem, &sweep).filter(|_| may_use_rows);
        let (shared, each) = row_size.unwrap_or_else(|| CellTree::size(&problem));
        // A split may overshoot by the choices of one node.
        let paths = ((options.parts + 256) * (4 * tree::SPLIT_WORDS + 96)) as u64;
        let limit = options.memory_limit;
        let room = (limit / 2).saturating_sub(shared + paths) / each;
        if room == 0 {
            return Err(PeriodicError::MemoryLimit(limit));
        }
        let threads = Threads::new(options.threads.min(room.try_into().unwrap_or(usize::MAX)));
        let (parts, method) = if row_size.is_some() {
            let mut tree = RowTree::new(
                Arc::clone(&problem),
                sweep,
                limit / 4 / threads.count() as u64,
            );
            (tree::split(&mut tree, options.parts), Method::Rows(tree))
        } else {
            let mut tree = CellTree::new(Arc::clone(&problem), &sweep)?;
            (tree::split(&mut tree, options.parts), Method::Cells(tree))
        };
        Ok(Self {
            problem,
            results: Results::new(parts.len(), options.all, options.job, limit / 4),
            parts: parts.into(),
            workers: vec![Worker::new(method); threads.count()],
            threads,
            job: options.job,
            memory_limit: limit,
            work: 0,
        })
    }

    /// Works for about `budget` units of some 20 ns, shared among the threads, and goes on from
    /// there at the next call. Any answer but [`Unknown`](PeriodicOutcome::Unknown) is final, and
    /// depends neither on the threads nor on how the budget was divided.
    ///
    /// # Errors
    ///
    /// If [`all`](PeriodicOptions::all) the solutions do not fit in memory.
    pub fn run(&mut self, budget: u64) -> Result<PeriodicOutcome, PeriodicError> {
        let end = self.work.saturating_add(budget);
        while self.work < end && !self.is_done() && !self.results.is_full {
            let share = (end - self.work).div_ceil(self.workers.len() as u64);
            let results = Mutex::new(&mut self.results);
            self.threads
                .each(self.workers.iter_mut().collect(), |worker| {
                    worker.run(&self.problem, &self.parts, &results, share);
                });
            self.work += self.workers.iter().map(|worker| worker.spent).sum::<u64>();
        }
        if self.results.is_full {
            Err(PeriodicError::MemoryLimit(self.memory_limit))
        } else if self.results.is_complete() {
            Ok(self
                .solutions()
                .next()
                .map_or(PeriodicOutcome::None, PeriodicOutcome::Found))
        } else {
            Ok(PeriodicOutcome::Unknown)
        }
    }

    /// Whether this job has nothing left to search.
    pub fn is_done(&self) -> bool {
        self.results.waiting().next().is_none() && self.walks().next().is_none()
    }

    /// The work done so far, in the units of a budget.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// An estimate, from 0 to 1, of how much of this job is done. Parts differ widely in size.
    ///
    /// ```
    /// # use life_core::PeriodicSearch;
    /// let mut search = PeriodicSearch::new(6, 6, 5)?;
    /// search.run(PeriodicSearch::FRAME_BUDGET)?;
    /// assert!(0.0 < search.share_done() && search.share_done() < 1.0);
    /// # Ok::<(), life_core::PeriodicError>(())
    /// ```
    pub fn share_done(&self) -> f64 {
        let own = (self.job.0 - 1..self.parts.len())
            .step_by(self.job.1)
            .count();
        let in_hand: f64 = self.walks().map(|walk| 1.0 - walk.share_done()).sum();
        1.0 - (self.results.waiting().count() as f64 + in_hand) / own.max(1) as f64
    }

    /// How many parts the whole search has.
    pub fn parts(&self) -> usize {
        self.parts.len()
    }

    /// How many of them are done, in this job or in those that have been merged.
    pub fn parts_done(&self) -> usize {
        self.results.done.count_ones()
    }

    /// Generation 0 of the first solution so far or, with [`all`](PeriodicOptions::all), of each:
    /// every object once, whatever its place, phase or orientation.
    ///
    /// ```
    /// # use life_core::{PeriodicOptions, PeriodicSearch};
    /// let mut search = PeriodicSearch::with_options(3, 3, 1, PeriodicOptions::new().all(true))?;
    /// search.run(PeriodicSearch::DEFAULT_BUDGET)?;
    /// assert_eq!(search.solutions().len(), 4); // The block, the tub, the boat and the ship.
    /// # Ok::<(), life_core::PeriodicError>(())
    /// ```
    pub fn solutions(&self) -> impl ExactSizeIterator<Item = Pattern> {
        self.results.solutions().into_iter().map(|(_, cells)| {
            Pattern::from_cells(
                self.problem.rule.clone(),
                cells.iter().map(solution::to_cell),
            )
        })
    }

    /// The walks of the parts in hand that are still wanted.
    fn walks(&self) -> impl Iterator<Item = &tree::Walk> {
        let in_hand = self
            .workers
            .iter()
            .filter_map(|worker| worker.in_hand.as_ref());
        in_hand.filter_map(|((part, _), walk)| self.results.is_wanted(*part).then_some(walk))
    }
}
