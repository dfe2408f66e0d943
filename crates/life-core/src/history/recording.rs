//! A universe that goes back by restoring a checkpoint and running forward from it.

use parlour_base::{Budget, Status, Task};

use super::error::HistoryError;
use super::options::HistoryOptions;
use super::timeline::Timeline;
use crate::number::Count;
use crate::pattern::Pattern;
use crate::stepping::{self, parts};
use crate::universe::{Universe, UniverseError, UniverseOptions};

/// The least work between checkpoints, about 2 ms. A step back replays about this much.
const MIN_INTERVAL: u64 = 100_000;

/// The work between checkpoints for each part of the pattern. A copy costs 2, so copying adds at
/// most an eighth to a run.
const INTERVAL_PER_PART: u64 = 16;

/// A [`Universe`] that can step back, seek to any generation and undo edits, in bounded memory.
///
/// The [module's page](crate::history) is its guide.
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
    /// The generation that it is on its way to.
    target: Option<Count>,
    work: u64,
}

fn interval_after(checkpoint: &Pattern) -> u64 {
    MIN_INTERVAL.max(INTERVAL_PER_PART * parts(checkpoint))
}

impl History {
    /// The work of about 10 ms, for one call of [`Task::proceed`].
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
            target: None,
            work: 0,
        })
    }

    /// Puts a stored history together from its [`edits`](Self::edits) and its present pattern,
    /// without running anything. [`undo`](Self::undo) reaches only edits made afterwards.
    ///
    /// # Errors
    ///
    /// If the edits are not in order of generation, the present is before the first of them, or no
    /// [`Universe`] with these options can hold the present.
    ///
    /// ```
    /// # use life_core::history::{History, HistoryOptions};
    /// let mut history = History::new(&"3o!".parse()?)?;
    /// history.advance(7)?;
    /// let present = history.universe().to_pattern();
    /// let mut restored = History::restore(history.edits().cloned(), &present, HistoryOptions::new())?;
    /// restored.step_back(7)?;
    /// assert_eq!(restored.universe().get(0, 0), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn restore(
        edits: impl IntoIterator<Item = Pattern>,
        present: &Pattern,
        options: HistoryOptions,
    ) -> Result<Self, HistoryError> {
        let edits: Vec<Pattern> = edits.into_iter().collect();
        let start = edits.first().unwrap_or(present);
        let is_in_order = edits.is_sorted_by_key(Pattern::generation);
        if !is_in_order || present.generation() < start.generation() {
            return Err(HistoryError::OutOfOrder);
        }
        let mut timeline = Timeline::new(start.clone(), options.memory_limit);
        for edited in edits.into_iter().skip(1) {
            timeline.record_stored_edit(edited);
        }
        timeline.record(present.clone());
        Ok(Self {
            timeline,
            ..Self::with_options(present, options)?
        })
    }

    /// The patterns from which the whole run follows, in order: the start, and each generation that
    /// was edited, as its last edit left it.
    pub fn edits(&self) -> impl Iterator<Item = &Pattern> {
        self.timeline.edits()
    }

    /// The present.
    pub fn universe(&self) -> &Universe {
        &self.universe
    }

    /// The first generation that can be gone back to.
    pub fn earliest(&self) -> &Count {
        self.timeline.earliest()
    }

    /// The generation that it is on its way to, if any.
    pub fn target(&self) -> Option<&Count> {
        self.target.as_ref()
    }

    /// Sets the target, earlier or later. [`Task::proceed`] then goes to that generation, as it was
    /// after any edits made at it.
    ///
    /// # Errors
    ///
    /// If the generation is before the [earliest](Self::earliest), and then nothing has changed.
    pub fn aim_at(&mut self, generation: Count) -> Result<(), HistoryError> {
        if generation < *self.earliest() {
            return Err(self.too_early());
        }
        self.target = Some(generation);
        Ok(())
    }

    /// Moves the target later. Without a target, it counts from the present.
    pub fn aim_forward(&mut self, generations: &Count) {
        self.target = Some(self.target_or_present() + generations);
    }

    /// Moves the target earlier, but not before the [earliest](Self::earliest) generation, and
    /// tells whether it moved. Without a target, it counts from the present.
    pub fn aim_back(&mut self, generations: &Count) -> bool {
        let from = self.target_or_present();
        let to = from.checked_sub(generations).unwrap_or_default();
        let to = to.max(self.earliest().clone());
        let has_moved = to != *from;
        self.target = Some(to);
        has_moved
    }

    /// Sets the target to the [earliest](Self::earliest) generation.
    pub fn aim_at_start(&mut self) {
        self.target = Some(self.earliest().clone());
    }

    /// Drops the target, and stays at the generation reached.
    pub fn stop(&mut self) {
        self.target = None;
    }

    /// Goes forward from the present, however long that takes.
    ///
    /// # Errors
    ///
    /// If the pattern outgrows the universe's limits on the way.
    pub fn advance(&mut self, generations: u64) -> Result<(), HistoryError> {
        self.go_to(self.universe.generation() + &generations.into())
    }

    /// Goes back from the present, however long that takes.
    ///
    /// # Errors
    ///
    /// If that is before the [earliest](Self::earliest) generation, and then nothing has changed.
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
        self.go_to(generation.ok_or_else(|| self.too_early())?)
    }

    /// Changes the cells or the rule, as one step of [`undo`](Self::undo). An edit takes no time:
    /// the generation is the same after it. It drops the target, and costs two copies of the pattern.
    ///
    /// # Errors
    ///
    /// The one that `change` returns, and then nothing has changed.
    pub fn edit<T>(
        &mut self,
        change: impl FnOnce(&mut Universe) -> Result<T, UniverseError>,
    ) -> Result<T, UniverseError> {
        self.stop();
        let before = self.universe.to_pattern();
        let value = match change(&mut self.universe) {
            Ok(value) => value,
            Err(error) => {
                self.load(&before)?;
                return Err(error);
            }
        };
        let after = self.universe.to_pattern();
        let after = after.with_generation(before.generation().clone());
        let has_stepped = self.universe.generation() != before.generation();
        if has_stepped && let Err(error) = self.load(&after) {
            self.load(&before)?;
            return Err(error);
        }
        if after != before {
            self.due_in = interval_after(&after);
            self.timeline.record_edit(before, after);
        }
        Ok(value)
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
        self.stop();
        let Some(replaced) = self.timeline.replaced().cloned() else {
            return Ok(false);
        };
        self.load(&replaced)?;
        self.timeline.undo();
        Ok(true)
    }

    fn target_or_present(&self) -> &Count {
        self.target().unwrap_or(self.universe.generation())
    }

    fn go_to(&mut self, generation: Count) -> Result<(), HistoryError> {
        self.aim_at(generation)?;
        while !self.proceed(u64::MAX)?.is_done() {}
        Ok(())
    }

    /// Runs towards `target`, from the present or from a checkpoint that is a better start.
    fn approach(&mut self, target: &Count, budget: &mut Budget) -> Result<(), HistoryError> {
        let checkpoint = self.timeline.before(target);
        let checkpoint = checkpoint.ok_or_else(|| self.too_early())?;
        let now = self.universe.generation();
        if now < checkpoint.generation() || now > target {
            self.load(&checkpoint.clone())?;
        }
        while self.universe.generation() < target && !budget.is_spent() {
            let mut spent = 0;
            budget.lend(self.due_in, &mut spent, |share| {
                stepping::reach(&mut self.universe, target, share)
            })?;
            self.due_in = self.due_in.saturating_sub(spent);
            if self.due_in == 0 {
                let checkpoint = stepping::snapshot(&self.universe, budget);
                self.due_in = interval_after(&checkpoint);
                self.timeline.record(checkpoint);
            }
        }
        Ok(())
    }

    fn load(&mut self, checkpoint: &Pattern) -> Result<(), UniverseError> {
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

/// Goes towards the [target](History::target). Arriving drops the target, and so does an error.
impl Task for History {
    type Error = HistoryError;
    const FRAME_BUDGET: u64 = Self::FRAME_BUDGET;

    fn proceed(&mut self, budget: u64) -> Result<Status, HistoryError> {
        let Some(target) = self.target.take() else {
            return Ok(Status::Done);
        };
        let mut budget = Budget::new(budget);
        let approached = self.approach(&target, &mut budget);
        self.work = self.work.saturating_add(budget.spent());
        approached?;
        if *self.universe.generation() == target {
            return Ok(Status::Done);
        }
        self.target = Some(target);
        Ok(Status::Pending)
    }

    fn work(&self) -> u64 {
        self.work
    }
}
