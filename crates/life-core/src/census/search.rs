//! `Census`: deals a range of soups out to workers, a batch at a time.

use std::fmt;
use std::ops::{Bound, Range, RangeBounds};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use parlour_base::{Status, Task, Threads};

use super::error::{CensusError, MergeError};
use super::options::{CensusOptions, Settings};
use super::shard::Shard;
use super::source::{self, Source};
use super::worker::Worker;
use crate::fate::Settler;
use crate::pattern::Pattern;

/// A rule explodes if more than half of this many first soups do not settle.
const TRIAL: u64 = 32;
/// The most soups in a batch.
const MAX_BATCH: u64 = 1 << 20;
/// A batch has at most this many times the soups whose mean cost its size rests on.
const MAX_GAIN: u64 = 8;

/// Runs Catagolue's soups, or the caller's patterns, until they settle, and counts the
/// [objects](crate::Object) that they leave.
///
/// A soup has settled when it is proved to be still lifes, oscillators and spaceships that will
/// never meet. One that passes a limit of the [`CensusOptions`] first is listed as
/// [unsettled](Shard::unsettled).
///
/// ```
/// # use life_core::Census;
/// let mut census = Census::new("example", 0..200)?;
/// while !census.is_done() {
///     census.run(Census::FRAME_BUDGET)?; // Show progress here, or stop and save the shard so far.
/// }
/// let commonest = census.shard().objects().next().unwrap();
/// assert_eq!(commonest.apgcode(), "xs4_33");
/// # Ok::<(), life_core::CensusError>(())
/// ```
#[derive(Clone)]
pub struct Census {
    shard: Shard,
    source: Source,
    /// Each worker starts from a copy of this one.
    settler: Settler,
    /// All that are asked for.
    soups: Range<u64>,
    /// Starts at a soup that the shard does not hold, unless it is empty.
    remaining: Range<u64>,
    /// How many soups have been run here, and not taken from a saved shard.
    soups_run: u64,
    threads: Threads,
    workers: Vec<Worker>,
    work: u64,
}

impl Census {
    /// The work of about 10 ms on one thread.
    pub const FRAME_BUDGET: u64 = 250_000;

    /// All the work that there is, as the range of soups sets the end.
    pub const DEFAULT_BUDGET: u64 = u64::MAX;

    /// A census of Conway's Life, of the soups of `seed` whose numbers are in `soups`.
    ///
    /// # Errors
    ///
    /// If the range runs backward, or the seed is over 1,024 bytes.
    pub fn new(seed: &str, soups: Range<u64>) -> Result<Self, CensusError> {
        Self::with_options(seed, soups, CensusOptions::new())
    }

    /// A census with other options.
    ///
    /// # Errors
    ///
    /// As [`new`](Self::new), and if the rule has no objects or its grid is smaller than a soup.
    pub fn with_options(
        seed: &str,
        soups: Range<u64>,
        options: CensusOptions,
    ) -> Result<Self, CensusError> {
        let symmetry = options.settings.symmetry.unwrap_or_default();
        let (width, height) = symmetry.size();
        let grid = options.rule.grid();
        let fits = |length: u64, side: u32| side == 0 || length <= side.into();
        if !fits(width, grid.width()) || !fits(height, grid.height()) {
            return Err(CensusError::SmallGrid { width, height });
        }
        Self::start(Source::Soups(symmetry), seed, soups, options)
    }

    /// A census of the caller's patterns in place of soups, numbered from 0. Those with `numbers`
    /// are run, so `..` is all, and shards of one list merge.
    ///
    /// Their [live cells](Pattern::live_cells) run under the options' rule. The symmetry is not used.
    ///
    /// # Errors
    ///
    /// If the range runs backward, or the rule has no objects.
    ///
    /// ```
    /// # use life_core::{Census, CensusOptions, Pattern};
    /// let rows = (1..=10).map(|length| format!("{length}o!").parse::<Pattern>().unwrap());
    /// let mut census = Census::with_patterns(rows, .., CensusOptions::new())?;
    /// census.run(Census::DEFAULT_BUDGET)?;
    /// assert_eq!(census.shard().object("xp15_4r4z4r4").unwrap().samples(), [9]);
    /// # Ok::<(), life_core::CensusError>(())
    /// ```
    pub fn with_patterns(
        patterns: impl IntoIterator<Item = Pattern>,
        numbers: impl RangeBounds<u64>,
        mut options: CensusOptions,
    ) -> Result<Self, CensusError> {
        let patterns: Arc<[Pattern]> = (patterns.into_iter())
            .map(|pattern| Settler::adapt(&options.rule, pattern))
            .collect();
        let start = match numbers.start_bound() {
            Bound::Included(&start) => start,
            Bound::Excluded(before) => before.saturating_add(1),
            Bound::Unbounded => 0,
        };
        let end = match numbers.end_bound() {
            Bound::Included(last) => last.saturating_add(1),
            Bound::Excluded(&end) => end,
            Bound::Unbounded => u64::MAX,
        };
        let end = end.min(start.max(patterns.len() as u64));
        options.settings = Settings {
            symmetry: None,
            ..options.settings.clamped()
        };
        let seed = source::digest(&patterns, options.settings.limits.population as usize + 1);
        Self::start(Source::Patterns(patterns), &seed, start..end, options)
    }

    fn start(
        source: Source,
        seed: &str,
        soups: Range<u64>,
        options: CensusOptions,
    ) -> Result<Self, CensusError> {
        if soups.end < soups.start {
            return Err(CensusError::BackwardRange(soups));
        }
        Ok(Self {
            workers: Vec::new(),
            source,
            settler: Settler::with_options(&options.rule, options.settings.settler_options())?,
            shard: Shard::empty(seed, options.rule, options.settings.clamped())?,
            remaining: soups.clone(),
            soups,
            soups_run: 0,
            threads: Threads::new(options.threads),
            work: 0,
        })
    }

    /// Takes in a shard that an earlier run of this census saved. Its soups are not run again, and
    /// the result holds them all, even those outside this census's range.
    ///
    /// # Errors
    ///
    /// As for [`Shard::merge`] with what has been found so far.
    ///
    /// ```
    /// # use life_core::Census;
    /// let mut first = Census::new("example", 0..100)?;
    /// first.run(10_000)?;
    /// let mut second = Census::new("example", 0..100)?;
    /// second.resume(first.shard())?;
    /// assert_eq!(second.remaining(), first.remaining());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn resume(&mut self, saved: &Shard) -> Result<(), MergeError> {
        self.shard.merge(saved)?;
        self.skip_held();
        Ok(())
    }

    /// Runs the next soups, in order, until `budget` units of work are spent or none is left.
    ///
    /// A unit is about 4,096 cell updates, and a soup of Life takes about 2,000. The budget is for
    /// all threads together. It is looked at between batches of whole soups, which are sized to
    /// fit it, so a call can go a little over, and any budget but 0 runs at least one soup.
    ///
    /// # Errors
    ///
    /// [`CensusError::Explodes`], now and at every later call, if more than half of the first 32
    /// soups did not settle, under limits no lower than the default ones. The shard stays valid.
    pub fn run(&mut self, mut budget: u64) -> Result<(), CensusError> {
        loop {
            let soups = self.shard.soups();
            let unsettled = self.shard.unsettled.len() as u64;
            if soups == TRIAL && unsettled > TRIAL / 2 && self.shard.settings.can_show_explosion() {
                return Err(CensusError::Explodes { unsettled, soups });
            }
            if budget == 0 || self.is_done() {
                return Ok(());
            }
            let work = self.run_batch(self.batch_size(budget));
            self.work = self.work.saturating_add(work);
            budget = budget.saturating_sub(work);
        }
    }

    /// Whether every soup has been run.
    pub fn is_done(&self) -> bool {
        self.remaining.is_empty()
    }

    /// The units of work that all calls of [`run`](Self::run) have spent.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// The soups from the next one to run up to the last.
    pub fn remaining(&self) -> Range<u64> {
        self.remaining.clone()
    }

    /// What has been found so far: the exact result for the soups in its [ranges](Shard::ranges).
    pub fn shard(&self) -> &Shard {
        &self.shard
    }

    /// Ends the census, and keeps what has been found so far.
    pub fn into_shard(self) -> Shard {
        self.shard
    }

    /// Moves on to the first soup that the shard does not hold.
    fn skip_held(&mut self) {
        let missing = self.shard.missing(self.remaining.clone());
        self.remaining.start = missing.map_or(self.remaining.end, |soups| soups.start);
    }

    /// As many soups as the budget pays for at the mean cost so far, while that mean can be trusted.
    fn batch_size(&self, budget: u64) -> u64 {
        let mean = self.work.div_ceil(self.soups_run.max(1)).max(1);
        let held = self.shard.soups();
        let most = if held < TRIAL {
            self.soups_run.min(TRIAL - held)
        } else {
            self.soups_run.saturating_mul(MAX_GAIN)
        };
        let missing = self.shard.missing(self.remaining.clone());
        let left = missing.map_or(0, |soups| soups.end - soups.start);
        (budget / mean).min(most).clamp(1, MAX_BATCH).min(left)
    }

    /// Returns the work that it took.
    fn run_batch(&mut self, size: u64) -> u64 {
        let batch = self.remaining.start..self.remaining.start + size;
        self.deal(batch.clone());
        self.shard.add_range(batch);
        self.soups_run += size;
        self.skip_held();
        let mut work = 0;
        for worker in &mut self.workers {
            work += worker.drain_into(&mut self.shard);
        }
        work
    }

    /// Each thread takes the next soup when it is free, as soups differ a hundredfold in cost.
    fn deal(&mut self, batch: Range<u64>) {
        let shard = &self.shard;
        let source = &self.source;
        let size = (batch.end - batch.start) as usize;
        let threads = self.threads.count().min(size);
        while self.workers.len() < threads {
            self.workers.push(Worker::new(shard, self.settler.clone()));
        }
        let taken = AtomicUsize::new(0);
        let take = || Some(taken.fetch_add(1, Ordering::Relaxed)).filter(|&at| at < size);
        let workers = self.workers[..threads].iter_mut().collect();
        self.threads.each(workers, |worker: &mut Worker| {
            while let Some(at) = take() {
                worker.run(source, &shard.seed, batch.start + at as u64);
            }
        });
    }
}

impl Task for Census {
    type Error = CensusError;
    const FRAME_BUDGET: u64 = Self::FRAME_BUDGET;

    fn proceed(&mut self, budget: u64) -> Result<Status, CensusError> {
        self.run(budget)?;
        Ok(Status::done_if(self.is_done()))
    }

    fn work(&self) -> u64 {
        self.work
    }

    fn share_done(&self) -> Option<f64> {
        let all = self.soups.end - self.soups.start;
        let left = self.remaining.end - self.remaining.start;
        Some(1.0 - left as f64 / all.max(1) as f64)
    }
}

impl fmt::Debug for Census {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Census")
            .field("shard", &self.shard)
            .field("remaining", &self.remaining)
            .field("threads", &self.threads.count())
            .finish_non_exhaustive()
    }
}
