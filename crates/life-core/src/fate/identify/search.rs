//! `IdentitySearch`: a search for a fate, and then one lap of the cycle that it finds.

use parlour_base::{Budget, Status, Task};

use super::identity::Identity;
use super::lap::Lap;
use crate::fate::emitter::found::Emitter;
use crate::fate::options::FateOptions;
use crate::fate::search::FateSearch;
use crate::fate::verdict::{Fate, FateKind};
use crate::object::error::ObjectError;
use crate::pattern::Pattern;
use crate::universe::UniverseOptions;

#[derive(Clone, Debug)]
enum Stage {
    Searching,
    Lapping(Box<Lap>),
    Repeats(Box<Identity>),
    /// The search for the fate has the emitter.
    Emits,
    Failed(ObjectError),
}

/// Finds the [`Identity`] of a still life, an oscillator or a spaceship, or of a pattern that
/// becomes one, under any rule and on any grid. For a gun, a puffer or a rake it finds the
/// [`Emitter`]. The pattern counts as a whole; [`Pattern::objects`] takes it apart.
///
/// ```
/// # use life_core::{IdentitySearch, Pattern};
/// let mut search = IdentitySearch::new(&Pattern::builtin("pulsar").unwrap())?;
/// let pulsar = search.run(IdentitySearch::DEFAULT_BUDGET)?.expect("it repeats");
/// assert_eq!((pulsar.period(), pulsar.symmetry()), (3, "D8_1"));
/// assert_eq!(format!("{:.2} {:.2}", pulsar.heat(), pulsar.volatility()), "42.67 0.73");
/// # Ok::<(), life_core::ObjectError>(())
/// ```
#[derive(Clone, Debug)]
pub struct IdentitySearch {
    search: FateSearch,
    fate: Fate,
    stage: Stage,
    work: u64,
}

impl IdentitySearch {
    /// The work of about 10 ms.
    pub const FRAME_BUDGET: u64 = 500_000;

    /// The work of about ten seconds.
    pub const DEFAULT_BUDGET: u64 = 500_000_000;

    /// Starts a search in a universe with the default options.
    ///
    /// # Errors
    ///
    /// As for [`with_options`](Self::with_options).
    pub fn new(pattern: &Pattern) -> Result<Self, ObjectError> {
        Self::with_options(pattern, UniverseOptions::new())
    }

    /// Starts a search.
    ///
    /// # Errors
    ///
    /// If no [`Universe`](crate::Universe) with these options can hold the pattern.
    pub fn with_options(pattern: &Pattern, options: UniverseOptions) -> Result<Self, ObjectError> {
        Ok(Self {
            search: FateSearch::with_options(pattern, FateOptions::new().universe(options))?,
            fate: Fate::UNKNOWN,
            stage: Stage::Searching,
            work: 0,
        })
    }

    /// Works for about `budget` units, those of
    /// [`Universe::advance_within`](crate::Universe::advance_within), and goes on from there at the
    /// next call.
    ///
    /// It gives `None` while it is not [done](Self::is_done). A gun, a puffer or a rake never repeats
    /// as a whole, so it gives `None` then too, and [`emitter`](Self::emitter) has the answer.
    ///
    /// # Errors
    ///
    /// If the pattern dies, falls into parts that move apart, grows in another way, has too many
    /// cells to list, or outgrows the universe's limits.
    pub fn run(&mut self, budget: u64) -> Result<Option<Identity>, ObjectError> {
        let mut budget = Budget::new(budget);
        while !self.is_done() && !budget.is_spent() {
            if let Err(error) = self.advance(&mut budget) {
                self.stage = Stage::Failed(error);
            }
        }
        self.work = self.work.saturating_add(budget.spent());
        match &self.stage {
            Stage::Repeats(identity) => Ok(Some((**identity).clone())),
            Stage::Failed(error) => Err(error.clone()),
            Stage::Searching | Stage::Lapping(_) | Stage::Emits => Ok(None),
        }
    }

    /// Whether [`run`](Self::run) has its final answer.
    pub fn is_done(&self) -> bool {
        !matches!(self.stage, Stage::Searching | Stage::Lapping(_))
    }

    /// The units of work that all calls of [`run`](Self::run) have spent.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// The gun, the puffer or the rake that the pattern is or becomes.
    pub fn emitter(&self) -> Option<&Emitter> {
        self.search.emitter()
    }

    /// The pattern's fate as far as it is known, which tells from when an emitter is one.
    pub fn fate(&self) -> &Fate {
        &self.fate
    }

    /// Does a little work.
    fn advance(&mut self, budget: &mut Budget) -> Result<(), ObjectError> {
        if let Stage::Lapping(lap) = &mut self.stage {
            if let Some(identity) = lap.step(budget)? {
                self.stage = Stage::Repeats(Box::new(identity));
            }
            return Ok(());
        }
        let before = self.search.work();
        let fate = self.search.run(budget.left());
        budget.spend(self.search.work() - before);
        self.fate = fate?;
        if self.search.is_done() {
            self.stage = self.after_searching()?;
        }
        Ok(())
    }

    fn after_searching(&self) -> Result<Stage, ObjectError> {
        match (self.fate.kind(), self.search.settled()) {
            (FateKind::Dies, _) => Err(ObjectError::Dies),
            (FateKind::Settles, _) => Err(ObjectError::MovesApart),
            (_, Some(settled)) if settled.is_empty() => Err(ObjectError::Fills),
            (_, Some(settled)) => {
                let lap = Lap::new(settled, &self.fate, self.search.max_cells())?;
                Ok(Stage::Lapping(Box::new(lap)))
            }
            (_, None) if self.emitter().is_some() => Ok(Stage::Emits),
            (_, None) => Err(ObjectError::Grows),
        }
    }
}

impl Task for IdentitySearch {
    type Error = ObjectError;
    const FRAME_BUDGET: u64 = Self::FRAME_BUDGET;

    fn proceed(&mut self, budget: u64) -> Result<Status, ObjectError> {
        self.run(budget)?;
        Ok(Status::done_if(self.is_done()))
    }

    fn work(&self) -> u64 {
        self.work
    }
}
