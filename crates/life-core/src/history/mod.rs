//! A universe that can go back: checkpoints, and replay from them.

mod timeline;

use parlour_base::Budget;

use timeline::Timeline;

use crate::number::Count;
use crate::pattern::Pattern;
use crate::stepping::{self, parts};
use crate::universe::{Universe, UniverseError, UniverseOptions};

/// The least work between checkpoints, and so about the most that a step back replays.
const INTERVAL: u64 = 100_000;

/// How a [`History`] runs, and how much it keeps.
///
/// ```
/// # use life_core::{History, HistoryOptions, UniverseOptions};
/// let options = HistoryOptions::new().memory_limit(1 << 20).universe(UniverseOptions::new());
/// History::with_options(&"3o!".parse()?, options)?.advance(100)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct HistoryOptions {
    memory_limit: u64,
    universe: UniverseOptions,
}

impl HistoryOptions {
    /// The defaults.
    pub fn new() -> Self {
        Self {
            memory_limit: 256 << 20,
            universe: UniverseOptions::new(),
        }
    }

    /// The most bytes of checkpoints: 256 MiB by default. One is kept whatever its size.
    ///
    /// Less memory makes replays longer. Only when the edits alone pass the limit is the oldest
    /// past forgotten.
    #[must_use]
    pub fn memory_limit(mut self, bytes: u64) -> Self {
        self.memory_limit = bytes;
        self
    }

    /// The engine, threads and memory limit of the universe itself.
    #[must_use]
    pub fn universe(mut self, options: UniverseOptions) -> Self {
        self.universe = options;
        self
    }
}

impl Default for HistoryOptions {
    fn default() -> Self {
        Self::new()
    }
}

/// A [`Universe`] that can step back, seek to any generation and undo edits, in bounded memory.
///
/// It is a recording: going back loses nothing, and going forward again meets the same edits. A
/// new edit replaces whatever was recorded after it. Checkpoints are dense near the present and
/// sparse far from it, so a seek costs a small share of the distance that it goes back.
///
/// ```
/// # use life_core::History;
/// let mut history = History::new(&"b2o$2o$bo!".parse()?)?;
/// history.advance(1103)?;
/// history.edit(|universe| universe.set(0, 500, 1))?;
/// assert_eq!(history.universe().population(), 117);
/// history.step_back(1)?;
/// assert_eq!(history.universe().population(), 118);
/// history.undo()?;
/// assert_eq!(history.universe().population(), 116);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct History {
    universe: Universe,
    options: UniverseOptions,
    timeline: Timeline,
    /// The work until the next checkpoint is due.
    due_in: u64,
}

/// Copying a large pattern is dear, so it is done less often.
fn interval_after(checkpoint: &Pattern) -> u64 {
    INTERVAL.max(16 * parts(checkpoint))
}

impl History {
    /// The work of about 10 ms, for one call of [`seek`](Self::seek).
    pub const FRAME_BUDGET: u64 = 500_000;

    /// Starts at a pattern, with the default options.
    ///
    /// # Errors
    ///
    /// If no [`Universe`] can hold the pattern.
    pub fn new(pattern: &Pattern) -> Result<Self, UniverseError> {
        Self::with_options(pattern, HistoryOptions::new())
    }

    /// Starts at a pattern.
    ///
    /// # Errors
    ///
    /// If no [`Universe`] with these options can hold the pattern.
    pub fn with_options(pattern: &Pattern, options: HistoryOptions) -> Result<Self, UniverseError> {
        let universe = Universe::with_options(pattern, options.universe)?;
        let start = universe.to_pattern();
        Ok(Self {
            universe,
            options: options.universe,
            due_in: interval_after(&start),
            timeline: Timeline::new(start, options.memory_limit),
        })
    }

    /// The present.
    pub fn universe(&self) -> &Universe {
        &self.universe
    }

    /// The first generation that can be gone back to.
    pub fn earliest(&self) -> &Count {
        self.timeline.earliest()
    }

    /// Goes to a generation, earlier or later, as it was after any edits made at it.
    ///
    /// Returns whether it got there within about `budget` units of work, those of
    /// [`Universe::advance_within`]. If not, the universe is at some generation before the one
    /// asked for, and the same call goes on from there.
    ///
    /// # Errors
    ///
    /// If the generation is before the [earliest](Self::earliest), which changes nothing, or the
    /// pattern outgrows the universe's limits on the way.
    ///
    /// ```
    /// # use life_core::History;
    /// let mut history = History::new(&"3o!".parse()?)?;
    /// while !history.seek(&1001.into(), History::FRAME_BUDGET)? {}
    /// assert_eq!(history.universe().get(1, -1), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn seek(&mut self, generation: &Count, budget: u64) -> Result<bool, HistoryError> {
        let checkpoint = self
            .timeline
            .before(generation)
            .ok_or_else(|| self.too_early())?;
        if !(checkpoint.generation()..=generation).contains(&self.universe.generation()) {
            self.restore(&checkpoint.clone())?;
        }
        let mut budget = Budget::new(budget);
        while self.universe.generation() < generation && !budget.is_spent() {
            let allowed = budget.left().min(self.due_in);
            let mut slice = Budget::new(allowed);
            stepping::reach(&mut self.universe, generation, &mut slice)?;
            budget.spend(allowed - slice.left());
            self.due_in -= allowed - slice.left();
            if self.due_in == 0 {
                let checkpoint = stepping::snapshot(&self.universe, &mut budget);
                self.due_in = interval_after(&checkpoint);
                self.timeline.record(checkpoint);
            }
        }
        Ok(self.universe.generation() == generation)
    }

    /// Goes forward: the short form of [`seek`](Self::seek), with no budget.
    ///
    /// # Errors
    ///
    /// As for `seek`.
    pub fn advance(&mut self, generations: u64) -> Result<(), HistoryError> {
        let generation = self.universe.generation() + &generations.into();
        self.seek(&generation, u64::MAX).map(drop)
    }

    /// Goes back: the short form of [`seek`](Self::seek), with no budget.
    ///
    /// # Errors
    ///
    /// As for `seek`.
    ///
    /// ```
    /// # use life_core::History;
    /// let mut history = History::new(&"3o!".parse()?)?;
    /// history.advance(5)?;
    /// history.step_back(2)?;
    /// assert_eq!(*history.universe().generation(), 3);
    /// assert!(history.step_back(4).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn step_back(&mut self, generations: u64) -> Result<(), HistoryError> {
        let generation = self.universe.generation().checked_sub(&generations.into());
        self.seek(&generation.ok_or_else(|| self.too_early())?, u64::MAX)
            .map(drop)
    }

    /// Changes the cells or the rule, as one step of [`undo`](Self::undo). An edit takes no time:
    /// the generation is the same after it. Costs two copies of the pattern.
    ///
    /// # Errors
    ///
    /// The one that `change` returns, and then nothing has changed.
    pub fn edit<T>(
        &mut self,
        change: impl FnOnce(&mut Universe) -> Result<T, UniverseError>,
    ) -> Result<T, UniverseError> {
        let before = self.universe.to_pattern();
        let changed = change(&mut self.universe).and_then(|value| {
            let after = (self.universe.to_pattern()).with_generation(before.generation().clone());
            if self.universe.generation() != before.generation() {
                self.restore(&after)?;
            }
            Ok((value, after))
        });
        match changed {
            Ok((value, after)) => {
                if after != before {
                    self.due_in = interval_after(&after);
                    self.timeline.record_edit(before, after);
                }
                Ok(value)
            }
            Err(error) => self.restore(&before).and(Err(error)),
        }
    }

    /// Takes back the last edit that changed anything, and goes to the moment just before it.
    /// Returns whether there was one.
    ///
    /// # Errors
    ///
    /// If the universe cannot hold what the edit replaced, and then nothing has changed.
    ///
    /// ```
    /// # use life_core::History;
    /// let mut history = History::new(&"3o!".parse()?)?;
    /// history.edit(|universe| universe.set(9, 9, 1))?;
    /// assert!(history.undo()? && !history.undo()?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn undo(&mut self) -> Result<bool, UniverseError> {
        let Some(replaced) = self.timeline.replaced().cloned() else {
            return Ok(false);
        };
        self.restore(&replaced)?;
        self.timeline.undo();
        Ok(true)
    }

    fn restore(&mut self, checkpoint: &Pattern) -> Result<(), UniverseError> {
        self.universe = Universe::with_options(checkpoint, self.options)?;
        self.due_in = interval_after(checkpoint);
        Ok(())
    }

    fn too_early(&self) -> HistoryError {
        HistoryError::TooEarly {
            earliest: self.earliest().clone(),
        }
    }
}

/// Why a [`History`] could not get to a generation.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum HistoryError {
    /// It is before the start, or has been forgotten.
    #[error("the history begins at generation {earliest}")]
    #[non_exhaustive]
    TooEarly {
        /// The first generation that can be gone back to.
        earliest: Count,
    },
    /// The universe passed one of its limits.
    #[error(transparent)]
    Universe(#[from] UniverseError),
}
