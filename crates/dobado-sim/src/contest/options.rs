//! How the runs of a contest are made.

use crate::level::Level;
use crate::run::Physics;
use crate::run::{SimulationError, SimulationOptions};

/// How the runs of a [`Grading`](crate::Grading) or a [`Tournament`](crate::Tournament) are made.
///
/// ```
/// # use dobado_lang::Action;
/// # use dobado_sim::contest::ContestOptions;
/// # use dobado_sim::{Grading, Level, SimulationOptions};
/// let options = ContestOptions::new().simulation(SimulationOptions::new().speed(2.0)).steps(20).threads(2);
/// let mut grading = Grading::with_options(&[Action::MoveForward.into()], &[Level::maze(1, 3, 0)?], options)?;
/// grading.run(Grading::DEFAULT_BUDGET);
/// assert_eq!(grading.grade(0, 0).unwrap().outcome.to_string(), "is undecided after 20 steps");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct ContestOptions {
    pub(super) simulation: SimulationOptions,
    pub(super) steps: u64,
    pub(super) threads: usize,
}

impl ContestOptions {
    /// The most steps in one run, unless [`steps`](Self::steps) sets another number.
    pub const DEFAULT_STEPS: u64 = 1_000_000;

    /// Each level's own speed and turn, [`DEFAULT_STEPS`](Self::DEFAULT_STEPS), and one thread.
    pub const fn new() -> Self {
        Self {
            simulation: SimulationOptions::new(),
            steps: Self::DEFAULT_STEPS,
            threads: 1,
        }
    }

    /// Sets the speed and the turn, for every level.
    pub const fn simulation(mut self, options: SimulationOptions) -> Self {
        self.simulation = options;
        self
    }

    /// Sets the most steps in one run, after which it is undecided.
    pub const fn steps(mut self, steps: u64) -> Self {
        self.steps = steps;
        self
    }

    /// Sets how many threads may work, with the feature `parallel`. That changes no result.
    pub const fn threads(mut self, threads: usize) -> Self {
        self.threads = threads;
        self
    }

    /// Refuses a speed or a turn that is out of range, before any run is started.
    pub(super) fn check(&self, levels: &[Level]) -> Result<(), SimulationError> {
        if let Some(level) = levels.first() {
            Physics::new(level, 0).with_options(self.simulation)?;
        }
        Ok(())
    }
}

impl Default for ContestOptions {
    fn default() -> Self {
        Self::new()
    }
}
