//! The search for the period of a game's Grundy values.

use parlour_base::{Status, Task, Threads};

use super::table::GrundyTable;
use crate::budget::{self, Budget, DEFAULT_MEMORY, SolveError};
use crate::game::Game;
use crate::period::Period;

/// The limits of a [`PeriodSearch`].
///
/// ```
/// # use pearls_core::{PeriodOptions, PeriodSearch};
/// let mut search = PeriodSearch::new(&"officers".parse()?, PeriodOptions::new().up_to(1000));
/// assert_eq!(search.run(u64::MAX), Ok(None));
/// # Ok::<(), pearls_core::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PeriodOptions {
    up_to: u64,
    pub(super) memory_limit: u64,
    threads: usize,
}

impl PeriodOptions {
    /// No last heap, 1 GiB and one thread.
    pub const fn new() -> Self {
        Self {
            up_to: u64::MAX,
            memory_limit: DEFAULT_MEMORY,
            threads: 1,
        }
    }

    /// The last heap to compute. A proof needs about twice the preperiod and the period together.
    #[must_use]
    pub const fn up_to(mut self, heap: u64) -> Self {
        self.up_to = heap;
        self
    }

    /// The most bytes of values to hold.
    #[must_use]
    pub const fn memory_limit(mut self, bytes: u64) -> Self {
        self.memory_limit = bytes;
        self
    }

    /// How many threads may work, with the `parallel` feature. They help an octal game with many
    /// rare heaps, once those have ended, and change neither the answer nor the work counted.
    #[must_use]
    pub const fn threads(mut self, threads: usize) -> Self {
        self.threads = threads;
        self
    }
}

impl Default for PeriodOptions {
    fn default() -> Self {
        Self::new()
    }
}

/// Computes a game's Grundy values until they prove a period.
///
/// ```
/// # use pearls_core::{PeriodOptions, PeriodSearch, SolveError};
/// let mut search = PeriodSearch::new(&"0.156".parse()?, PeriodOptions::new());
/// let period = loop {
///     match search.run(100_000) {
///         Err(SolveError::Budget) => println!("{} heaps so far", search.heaps()),
///         done => break done?,
///     }
/// };
/// assert_eq!(period.map(|period| period.period()), Some(349));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct PeriodSearch {
    game: Game,
    pub(super) table: Option<GrundyTable>,
    up_to: u64,
    work: u64,
}

impl PeriodSearch {
    /// The work of about 10 ms.
    pub const FRAME_BUDGET: u64 = budget::FRAME_BUDGET;
    /// The work of about 10 s.
    pub const DEFAULT_BUDGET: u64 = budget::DEFAULT_BUDGET;

    /// Prepares the search. The game's convention plays no part.
    pub fn new(game: &Game, options: PeriodOptions) -> Self {
        let mut table = GrundyTable::of(game, options.memory_limit);
        if let Some(table) = &mut table {
            table.threads = Threads::new(options.threads);
        }
        Self {
            game: game.clone(),
            table,
            up_to: options.up_to,
            work: 0,
        }
    }

    /// Works for up to `budget` units, each about a nanosecond. Returns the period, or `None` if
    /// the heaps up to the last one prove none. Nim is given none, and no theorem covers an endless
    /// subtraction set or a function: see [`apparent`](Self::apparent).
    ///
    /// # Errors
    ///
    /// [`SolveError::Budget`], after which the next call goes on, [`SolveError::Memory`] or
    /// [`SolveError::NotSmaller`].
    ///
    /// ```
    /// # use pearls_core::{PeriodOptions, PeriodSearch};
    /// let mut search = PeriodSearch::new(&"subtract:1,2".parse()?, PeriodOptions::new());
    /// assert_eq!(search.run(PeriodSearch::FRAME_BUDGET)?.map(|found| found.period()), Some(3));
    /// assert!(search.is_done());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn run(&mut self, budget: u64) -> Result<Option<Period>, SolveError> {
        let Some(table) = &mut self.table else {
            return Ok(None);
        };
        Budget::run(budget, &mut self.work, |budget| {
            table.reach(self.up_to, budget)?;
            table.look_for_period(budget);
            Ok(table.period())
        })
    }

    /// The least period, with or without a saltus, that at least the later half of the computed
    /// values keeps to. Unless [`run`](Self::run) has returned it, it is not proved and may end.
    ///
    /// ```
    /// # use pearls_core::{PeriodOptions, PeriodSearch};
    /// let mut search = PeriodSearch::new(&"0.3F".parse()?, PeriodOptions::new().up_to(100));
    /// assert_eq!(search.run(PeriodSearch::FRAME_BUDGET)?, None);
    /// assert_eq!(search.apparent().map(|seen| (seen.period(), seen.saltus())), Some((6, 3)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn apparent(&self) -> Option<Period> {
        let table = self.table.as_ref()?;
        table.period().or_else(|| table.apparent_period())
    }

    /// The game whose values it computes.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Whether a period is proved, or the last heap is reached.
    pub fn is_done(&self) -> bool {
        self.table
            .as_ref()
            .is_none_or(|table| table.covers(self.up_to))
    }

    /// The work done so far, in the units of the budget.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// The Grundy values that are known, from heap 0 on. Once a period is proved they do not end.
    ///
    /// ```
    /// # use pearls_core::{PeriodOptions, PeriodSearch};
    /// let mut search = PeriodSearch::new(&"subtract:1,2".parse()?, PeriodOptions::new());
    /// assert_eq!(search.values().count(), 0);
    /// search.run(PeriodSearch::FRAME_BUDGET)?;
    /// assert_eq!(search.values().nth(1000), Some(1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn values(&self) -> impl Iterator<Item = u64> + Clone + '_ {
        (0..=u64::MAX).map_while(|heap| match &self.table {
            Some(table) => table.get(heap),
            None => Some(heap),
        })
    }

    /// How many heaps have been computed so far.
    pub fn heaps(&self) -> u64 {
        self.table.as_ref().map_or(0, GrundyTable::len)
    }
}

impl Task for PeriodSearch {
    type Error = SolveError;
    const FRAME_BUDGET: u64 = budget::FRAME_BUDGET;

    fn proceed(&mut self, budget: u64) -> Result<Status, SolveError> {
        budget::status(self.run(budget))
    }

    fn work(&self) -> u64 {
        self.work
    }

    fn share_done(&self) -> Option<f64> {
        let heaps = self.up_to.checked_add(1)?;
        Some((self.heaps() as f64 / heaps as f64).min(1.0))
    }
}
