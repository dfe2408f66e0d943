//! The search as its user sees it: starting, running, and saving.

use std::sync::{Arc, Mutex};

use parlour_base::{Status, Task, Threads};

use super::boxed::{Approach, BoxWalker};
use super::checkpoint::{Checkpoint, Settings};
use super::error::PeriodicError;
use super::options::PeriodicOptions;
use super::problem::Problem;
use super::results::{Results, Shortcut};
use super::shortcuts::Shortcuts;
use super::solution::{self, BoxCell, Solution};
use super::strip::{Strip, StripWalker};
use super::tree;
use super::worker::{Walker, Worker};
use crate::pattern::Pattern;

const MAX_PARTS: usize = 100_000;

/// The answer of a [`PeriodicSearch`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PeriodicOutcome {
    /// The first of the [`solutions`](PeriodicSearch::solutions), checked by running it for a period.
    Found(Pattern),
    /// Every part has been searched to its end, and there is no solution.
    None,
    /// The budget ended first, or the parts that are left belong to other jobs.
    Unknown,
}

/// Finds a still life, an oscillator or a spaceship, or proves that there is none.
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
    options: PeriodicOptions,
    results: Results,
    /// There is at least one.
    workers: Vec<Worker>,
    threads: Threads,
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
        if options.partial.is_some() || options.kept_rows.is_some() {
            let cause = "a partial ship is extended to any length, so give no height with it";
            return Err(PeriodicError::Request(cause));
        }
        let problem = Arc::new(Problem::new([width, height, period], &options)?);
        Self::in_box(Arc::clone(&problem), Approach::best(problem), options)
    }

    /// Starts a search for an orthogonal ship of any length, so that "none" means none of this width.
    /// The width is measured across the direction of travel.
    ///
    /// ```
    /// # use life_core::{BoxSymmetry, PeriodicOptions, PeriodicOutcome, PeriodicSearch};
    /// let up = PeriodicOptions::new().displacement(0, -1).symmetry(BoxSymmetry::LeftRight);
    /// let mut search = PeriodicSearch::any_length(10, 4, up)?;
    /// assert_eq!(search.run(PeriodicSearch::DEFAULT_BUDGET)?, PeriodicOutcome::None);
    /// assert!(search.partial().is_some());
    /// # Ok::<(), life_core::PeriodicError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the request is impossible, or has an option that needs a box.
    pub fn any_length(
        width: u32,
        period: u32,
        options: PeriodicOptions,
    ) -> Result<Self, PeriodicError> {
        check_parts(&options)?;
        let strip = Arc::new(Strip::new(width, period, &options)?);
        let threads = Threads::new(options.threads);
        let memory = options.memory_limit / 4 / threads.count() as u64;
        let walker = StripWalker::new(Arc::clone(&strip), memory);
        Ok(Self {
            problem: Arc::new(strip.problem.clone()),
            results: Results::new(strip.parts(), options.parts, &options),
            workers: vec![Worker::new(Walker::Strip(Box::new(walker))); threads.count()],
            options,
            threads,
            work: 0,
        })
    }

    pub(super) fn in_box(
        problem: Arc<Problem>,
        approach: Approach,
        options: PeriodicOptions,
    ) -> Result<Self, PeriodicError> {
        check_parts(&options)?;
        problem.check_known_cells()?;
        let (shared, each) = approach.size();
        let limit = options.memory_limit;
        let paths = tree::split_bytes(options.parts);
        let room = (limit / 2).saturating_sub(shared + paths) / each;
        if room == 0 {
            return Err(PeriodicError::MemoryLimit(limit));
        }
        let threads = Threads::new(options.threads.min(room.try_into().unwrap_or(usize::MAX)));
        let method = approach.method;
        let walker = BoxWalker::new(approach, options.parts, limit / 4 / threads.count() as u64);
        let parts = walker.parts.len();
        let mut results = Results::new(parts, parts, &options);
        let mut workers = vec![Worker::new(Walker::Box(Box::new(walker))); threads.count()];
        // A list needs every part anyway, and takes the memory that the shortcuts would have.
        if !options.all {
            results.shortcut = Shortcut::Open;
            workers[0].shortcuts = Some(Shortcuts::new(Arc::clone(&problem), method, limit / 4));
        }
        Ok(Self {
            problem,
            options,
            results,
            workers,
            threads,
            work: 0,
        })
    }

    /// Works for about `budget` units of some 20 ns, shared among the threads, and goes on from
    /// there at the next call. Any answer but [`Unknown`](PeriodicOutcome::Unknown) is final, and
    /// depends neither on the threads nor on how the budget was divided.
    ///
    /// # Errors
    ///
    /// If what it must keep does not fit in memory, such as [`all`](PeriodicOptions::all) the
    /// solutions, or if a search of any length is too wide to prove that there is none.
    pub fn run(&mut self, budget: u64) -> Result<PeriodicOutcome, PeriodicError> {
        let is_done = self.proceed(budget)?.is_done();
        if !(is_done && self.results.is_complete()) {
            return Ok(PeriodicOutcome::Unknown);
        }
        let first = self.solutions().next();
        Ok(first.map_or(PeriodicOutcome::None, PeriodicOutcome::Found))
    }

    /// Whether this job has nothing left to search.
    pub fn is_done(&self) -> bool {
        let mut in_hand = self.workers.iter().filter_map(|worker| worker.in_hand);
        self.results.waiting().is_none()
            && !self.results.awaits_shortcuts()
            && !in_hand.any(|(part, _)| self.results.is_wanted(part))
    }

    /// The work done so far, in the units of a budget.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// How many parts the whole search has.
    pub fn parts(&self) -> usize {
        self.results.done.len()
    }

    /// How many of them are done, in this job or in those that have been merged.
    pub fn parts_done(&self) -> usize {
        self.results.done.count_ones()
    }

    /// Generation 0 of the first solution so far or, with [`all`](PeriodicOptions::all), of each:
    /// every object once, whatever its place, phase or orientation. The
    /// [`smallest`](PeriodicOptions::smallest) come in their smallest phase, unless known cells fix
    /// the phase.
    ///
    /// ```
    /// # use life_core::{PeriodicOptions, PeriodicSearch};
    /// let mut search = PeriodicSearch::with_options(3, 3, 1, PeriodicOptions::new().all(true))?;
    /// search.run(PeriodicSearch::DEFAULT_BUDGET)?;
    /// assert_eq!(search.solutions().len(), 4); // The block, the tub, the boat and the ship.
    /// # Ok::<(), life_core::PeriodicError>(())
    /// ```
    pub fn solutions(&self) -> impl ExactSizeIterator<Item = Pattern> {
        self.results.answer().into_iter().map(|cells| {
            let may_rephase = self.problem.smallest && self.problem.known.fixed.is_empty();
            if may_rephase {
                let phases = solution::phases_of(&self.problem, cells).into_iter();
                let smallest = phases.min_by_key(Vec::len).unwrap_or_default();
                solution::to_pattern(&self.problem, &smallest)
            } else {
                solution::to_pattern(&self.problem, cells)
            }
        })
    }

    /// The longest front of a ship that a search of [any length](Self::any_length) has reached, if
    /// it has found no whole one. A wider search can [`extend`](PeriodicOptions::extend) it.
    pub fn partial(&self) -> Option<Pattern> {
        let longest = self.results.longest.as_ref()?;
        let is_shown = self.results.answer().is_empty() && !longest.cells.is_empty();
        is_shown.then(|| solution::to_pattern(&self.problem, &longest.cells))
    }

    /// The text of a checkpoint: the parts that are done, and the solutions so far.
    ///
    /// ```
    /// # use life_core::{PeriodicOptions, PeriodicOutcome, PeriodicSearch};
    /// let mut whole = PeriodicSearch::new(5, 5, 3)?;
    /// for job in 1..=2 {
    ///     let mut half = PeriodicSearch::with_options(5, 5, 3, PeriodicOptions::new().job(job, 2))?;
    ///     assert_eq!(half.run(u64::MAX)?, PeriodicOutcome::Unknown);
    ///     whole.merge(&half.checkpoint())?;
    /// }
    /// assert_eq!(whole.run(0)?, PeriodicOutcome::None);
    /// # Ok::<(), life_core::PeriodicError>(())
    /// ```
    pub fn checkpoint(&self) -> String {
        Checkpoint::new(&self.settings(), &self.results).to_text()
    }

    /// Takes in a [`checkpoint`](Self::checkpoint) of the same search: its own, to resume, or
    /// another job's. The job, the threads and the memory limit may differ.
    ///
    /// # Errors
    ///
    /// If it cannot be read, is damaged, is of another search, or holds a pattern that is no solution
    /// or more than fit in memory. The search is then as it was.
    pub fn merge(&mut self, checkpoint: &str) -> Result<(), PeriodicError> {
        let checkpoint = Checkpoint::read(checkpoint)?;
        let merged = self.merge_read(&checkpoint);
        // Version 1 split each search with known cells by the method of cells. A search that has no
        // finished part to lose can start again with those parts.
        if merged == Err(PeriodicError::OtherSearch("parts"))
            && !self.problem.known.is_empty()
            && self.parts_done() == 0
        {
            let approach = Approach::by_cells(Arc::clone(&self.problem));
            let mut again =
                Self::in_box(Arc::clone(&self.problem), approach, self.options.clone())?;
            again.merge_read(&checkpoint)?;
            again.work = self.work;
            *self = again;
            return Ok(());
        }
        merged
    }

    fn merge_read(&mut self, checkpoint: &Checkpoint) -> Result<(), PeriodicError> {
        checkpoint.check_settings(&self.settings())?;
        let mut results = self.results.clone();
        checkpoint.add_to(&mut results, |cells| self.check(cells))?;
        self.results = results;
        Ok(())
    }

    fn strip(&self) -> Option<&Strip> {
        match &self.workers[0].walker {
            Walker::Box(_) => None,
            Walker::Strip(walker) => Some(&walker.strip),
        }
    }

    fn check(&self, cells: &[BoxCell]) -> Option<Solution> {
        match self.strip() {
            Some(strip) => strip.check(cells),
            None => Solution::check_cells(&self.problem, cells, (0, 0)),
        }
    }

    fn settings(&self) -> Settings {
        match &self.workers[0].walker {
            Walker::Box(walker) => Settings::of_box(&self.problem, &walker.parts),
            Walker::Strip(walker) => Settings::of_strip(&walker.strip),
        }
    }
}

fn check_parts(options: &PeriodicOptions) -> Result<(), PeriodicError> {
    let (job, jobs) = options.job;
    if (1..=MAX_PARTS).contains(&options.parts) && (1..=jobs).contains(&job) {
        Ok(())
    } else {
        Err(PeriodicError::Parts)
    }
}

impl Task for PeriodicSearch {
    type Error = PeriodicError;
    const FRAME_BUDGET: u64 = Self::FRAME_BUDGET;

    fn proceed(&mut self, budget: u64) -> Result<Status, PeriodicError> {
        let end = self.work.saturating_add(budget);
        while self.work < end && !self.is_done() && self.results.failure.is_none() {
            let share = (end - self.work).div_ceil(self.workers.len() as u64);
            let results = Mutex::new(&mut self.results);
            let workers = self.workers.iter_mut().collect();
            self.threads
                .each(workers, |worker| worker.run(&results, share));
            self.work += self.workers.iter().map(|worker| worker.spent).sum::<u64>();
        }
        if let Some(failure) = &self.results.failure {
            return Err(failure.clone());
        }
        let is_narrowed = self.strip().is_some_and(|strip| strip.is_too_wide);
        if is_narrowed && self.results.is_complete() && self.results.answer().is_empty() {
            return Err(PeriodicError::TooWide);
        }
        Ok(Status::done_if(self.is_done()))
    }

    fn work(&self) -> u64 {
        self.work
    }

    /// 1 once the answer is final. Until then there is no sound estimate, as one part can be larger
    /// than all the others together.
    fn share_done(&self) -> Option<f64> {
        self.results.is_complete().then_some(1.0)
    }
}
