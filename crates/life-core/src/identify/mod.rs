//! Identifies a still life, an oscillator or a spaceship: finds its cycle, then goes through it.

mod identity;
mod rule_range;
mod symmetry;
mod tally;

use parlour_base::Budget;

pub use identity::Identity;
use tally::Tally;

use crate::object::cycle_search::{CycleSearch, Event};
use crate::object::stepper::Stepper;
use crate::object::{ObjectError, cells};
use crate::pattern::Pattern;
use crate::universe::{Universe, UniverseOptions};

#[derive(Clone, Debug)]
enum Stage {
    Searching(Box<CycleSearch>),
    Tallying(Box<Tally>),
    Done(Result<Box<Identity>, ObjectError>),
}

/// Finds the [`Identity`] of a still life, an oscillator or a spaceship, or of a pattern that
/// becomes one. The pattern counts as a whole; [`Pattern::objects`] takes it apart.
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
    stepper: Stepper,
    max_cells: u64,
    stage: Stage,
    work: u64,
}

impl IdentitySearch {
    /// The work of about 10 ms.
    pub const FRAME_BUDGET: u64 = 500_000;

    /// The work of about a second.
    pub const DEFAULT_BUDGET: u64 = 50_000_000;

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
    /// If the rule is not a two-state or Generations rule without B0 on the open plane, or no
    /// [`Universe`] with these options can hold the pattern.
    pub fn with_options(pattern: &Pattern, options: UniverseOptions) -> Result<Self, ObjectError> {
        let stepper = Stepper::new(pattern.rule())?;
        let search = CycleSearch::new(Universe::with_options(pattern, options.repeatable())?);
        Ok(Self {
            stepper,
            max_cells: cells::max_cells(options),
            stage: Stage::Searching(Box::new(search)),
            work: 0,
        })
    }

    /// Works for about `budget` units, those of [`Universe::advance_within`], and goes on from
    /// there at the next call. A gun, or anything else that never repeats, always gives `None`.
    ///
    /// # Errors
    ///
    /// If the pattern dies, has too many cells to list, or outgrows the universe's limits.
    pub fn run(&mut self, budget: u64) -> Result<Option<Identity>, ObjectError> {
        let mut budget = Budget::new(budget);
        while !self.is_done() && !budget.is_spent() {
            match self.advance(&mut budget) {
                Ok(None) => {}
                Ok(Some(stage)) => self.stage = stage,
                Err(error) => self.stage = Stage::Done(Err(error)),
            }
        }
        self.work = self.work.saturating_add(budget.spent());
        match &self.stage {
            Stage::Done(answer) => answer.clone().map(|identity| Some(*identity)),
            _ => Ok(None),
        }
    }

    /// Whether [`run`](Self::run) has its final answer.
    pub fn is_done(&self) -> bool {
        matches!(self.stage, Stage::Done(_))
    }

    /// The units of work that all calls of [`run`](Self::run) have spent.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// Does a little work, and returns the next stage if this one has ended.
    fn advance(&mut self, budget: &mut Budget) -> Result<Option<Stage>, ObjectError> {
        Ok(match &mut self.stage {
            Stage::Searching(search) => match search.next(budget)? {
                Some(Event::Empty) => return Err(ObjectError::Dies),
                Some(Event::Cycle(cycle)) => {
                    let tally = Tally::new(self.stepper.clone(), cycle, self.max_cells)?;
                    Some(Stage::Tallying(Box::new(tally)))
                }
                _ => None,
            },
            Stage::Tallying(tally) => {
                (tally.step(budget)?).map(|identity| Stage::Done(Ok(Box::new(identity))))
            }
            Stage::Done(_) => None,
        })
    }
}
