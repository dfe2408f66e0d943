//! The quickest of all small programs, for testing a lesson and setting its par.

use std::convert::Infallible;

use dobado_lang::{Action, Program};
use parlour_base::{Budget, Status, Task};

use super::course::Course;
use super::exhaustive::{Exhaustive, Scope, Sensor};
use crate::level::Level;
use crate::run::{Physics, SimulationError, SimulationOptions};

/// The memory for programs that are partly decided. Few are held at once, as they go depth first.
const MEMORY: usize = 256 << 20;

/// Which programs an [`Enumeration`] tries.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct EnumerationOptions {
    conditions: usize,
    simulation: SimulationOptions,
    scope: Scope,
}

impl EnumerationOptions {
    /// All programs of at most `conditions` conditions, each for at most `steps` steps.
    pub fn new(conditions: usize, steps: u64) -> Self {
        Self {
            conditions,
            simulation: SimulationOptions::new(),
            scope: Scope {
                max_steps: Some(steps),
                ..Scope::default()
            },
        }
    }

    /// Sets the speed and the turn.
    pub fn simulation(mut self, options: SimulationOptions) -> Self {
        self.simulation = options;
        self
    }

    /// Leaves out the programs whose robot does this action.
    pub fn without_action(mut self, action: Action) -> Self {
        self.scope.banned_actions.push(action);
        self
    }

    /// Leaves out the programs that ask about this sensor.
    pub fn without_sensor(mut self, sensor: Sensor) -> Self {
        self.scope.banned_sensors.push(sensor);
        self
    }
}

/// The quickest program that an [`Enumeration`] has found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Quickest {
    /// A program that arrives.
    pub program: Program,
    /// The steps that it takes.
    pub steps: u64,
}

/// Tries every program up to a size, with every number in its conditions, and keeps the quickest.
///
/// It tells the author of a lesson whether a simpler program beats the par, or arrives at all, and
/// whether the level can be solved without the word that it teaches. One condition takes up to a few
/// million steps in all, and each further one about a thousand times as many.
///
/// ```
/// # use dobado_sim::{Builtin, search::{Enumeration, EnumerationOptions}};
/// let level = Builtin::named("lesson-2").unwrap().level();
/// let mut without_if = Enumeration::with_options(&level, EnumerationOptions::new(0, 10_000))?;
/// assert_eq!(without_if.run(Enumeration::DEFAULT_BUDGET), None);
/// assert!(without_if.is_proved());
///
/// let mut with_one = Enumeration::with_options(&level, EnumerationOptions::new(1, 400))?;
/// assert_eq!(with_one.run(Enumeration::DEFAULT_BUDGET).unwrap().steps, 297);
/// # Ok::<(), dobado_sim::SimulationError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Enumeration {
    course: Course,
    exhaustive: Exhaustive,
    /// Programs have fewer conditions than this.
    limit: usize,
    quickest: Option<Quickest>,
    work: u64,
}

impl Enumeration {
    /// About 10 ms of work.
    pub const FRAME_BUDGET: u64 = 100_000;
    /// Enough for programs of one condition, and often of two.
    pub const DEFAULT_BUDGET: u64 = 500_000_000;

    /// An enumeration for a level's first robot. Does none of the work yet.
    ///
    /// # Errors
    ///
    /// If the speed or the turn is out of range.
    pub fn with_options(
        level: &Level,
        options: EnumerationOptions,
    ) -> Result<Self, SimulationError> {
        let physics = Physics::new(level, 0).with_options(options.simulation)?;
        Ok(Self {
            course: Course::new(vec![physics], MEMORY),
            exhaustive: Exhaustive::new(MEMORY, options.scope),
            limit: options.conditions.saturating_add(1),
            quickest: None,
            work: 0,
        })
    }

    /// Does about `budget` more work, in simulated steps, and gives the quickest program so far.
    pub fn run(&mut self, budget: u64) -> Option<&Quickest> {
        let mut budget = Budget::new(budget);
        while !budget.is_spent() && !self.is_done() {
            let mut work = 0;
            if let Some(found) = self.exhaustive.advance(&self.course, self.limit, &mut work) {
                self.exhaustive.require_quicker_than(&found);
                self.quickest = Some(Quickest {
                    program: found.program,
                    steps: found.steps,
                });
            }
            budget.spend(work);
        }
        self.work += budget.spent();
        self.quickest.as_ref()
    }

    /// Whether every program has been tried, so that none is quicker than the answer of
    /// [`run`](Self::run) or, if that is `None`, none arrives within the steps.
    pub fn is_proved(&self) -> bool {
        let needs_no_step = self
            .quickest
            .as_ref()
            .is_some_and(|quickest| quickest.steps == 0);
        needs_no_step || self.exhaustive.lower_bound() >= self.limit
    }

    /// Whether more budget would change nothing: the answer is proved, or 256 MiB are used up.
    pub fn is_done(&self) -> bool {
        self.is_proved() || self.exhaustive.is_out_of_memory()
    }

    /// The work done so far.
    pub fn work(&self) -> u64 {
        self.work
    }
}

impl Task for Enumeration {
    type Error = Infallible;

    const FRAME_BUDGET: u64 = Self::FRAME_BUDGET;

    fn proceed(&mut self, budget: u64) -> Result<Status, Infallible> {
        self.run(budget);
        Ok(Status::done_if(self.is_done()))
    }

    fn work(&self) -> u64 {
        self.work()
    }
}
