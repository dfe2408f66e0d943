//! How robots move, and why a simulation cannot be set up.

use crate::geometry::MAX_UNITS;
use crate::level::LevelObject;

/// How far robots move and turn in a step. The values are checked when they are used.
///
/// ```
/// # use dobado_lang::Action;
/// # use dobado_sim::{Level, Simulation, SimulationOptions};
/// let options = SimulationOptions::new().speed(4.0).turn(15);
/// let level = Level::maze(4, 4, 0)?;
/// let mut simulation = Simulation::with_options(&level, &Action::TurnRight.into(), options)?;
/// simulation.run(2);
/// assert_eq!(simulation.robot().heading().degrees(), 300);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct SimulationOptions {
    pub(crate) speed: Option<f64>,
    pub(crate) turn: Option<u32>,
}

impl SimulationOptions {
    /// The speed and turn of the level's [`Lesson`](crate::level::Lesson). Where it gives none, each
    /// starting point's own velocity, and turns of one degree.
    pub const fn new() -> Self {
        Self {
            speed: None,
            turn: None,
        }
    }

    /// Sets how many units `moveForward` goes, for every robot: from 0.01 to 100,000.
    pub const fn speed(mut self, units: f64) -> Self {
        self.speed = Some(units);
        self
    }

    /// Sets how many degrees `turnLeft` and `turnRight` turn: from 1 to 359.
    pub const fn turn(mut self, degrees: u32) -> Self {
        self.turn = Some(degrees);
        self
    }
}

impl Default for SimulationOptions {
    fn default() -> Self {
        Self::new()
    }
}

/// A simulation that cannot be set up.
///
/// ```
/// # use dobado_sim::{Level, Simulation, SimulationError, SimulationOptions};
/// let options = SimulationOptions::new().turn(0);
/// let refused = Simulation::without_program(&Level::maze(4, 4, 0)?, options);
/// assert_eq!(refused.unwrap_err(), SimulationError::Turn);
/// # Ok::<(), dobado_sim::level::LevelError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SimulationError {
    /// The speed is out of range.
    #[error("the speed must be from 0.01 to {MAX_UNITS} units")]
    Speed,
    /// The turn is out of range.
    #[error("the turn must be from 1 to 359 degrees")]
    Turn,
    /// A race was given no program.
    #[error("a race needs at least one program")]
    NoPrograms,
    /// A race was given more programs than the level has starting points.
    #[error(
        "each of the {programs} programs needs a starting point, and the level has {starting_points}"
    )]
    #[non_exhaustive]
    TooManyPrograms {
        /// How many programs were given.
        programs: usize,
        /// How many starting points there are.
        starting_points: usize,
    },
    /// Two robots of a race would start in each other.
    #[error("the robots of {0} and {1} overlap")]
    Overlap(LevelObject, LevelObject),
    /// The simulation has no robot of this index.
    #[error("there is no robot of index {0}")]
    NoSuchRobot(usize),
    /// The robot of this index would be outside the arena, or in something solid or another robot.
    #[error("the robot of index {0} has no room at its pose")]
    NoRoom(usize),
}
