//! How a run ends, and what one step was.

use std::fmt;
use std::num::NonZeroU64;

use dobado_lang::{Action, Reading};

use crate::geometry::{Heading, Point};

/// What is known of a run.
///
/// With `serde` it is `{"arrived": {"steps": 9}}`, `{"never": {"cycle": ...}}` or
/// `{"undecided": {"steps": 9}}`.
///
/// ```
/// # use dobado_lang::Action;
/// # use dobado_sim::{Level, Simulation};
/// let mut simulation = Simulation::new(&Level::maze(1, 3, 0)?, &Action::MoveForward.into());
/// assert_eq!(simulation.run(10).to_string(), "is undecided after 10 steps");
/// assert_eq!(simulation.run(1000).to_string(), "arrives after 65 steps");
/// # Ok::<(), dobado_sim::level::LevelError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "camelCase"))]
#[non_exhaustive]
pub enum Outcome {
    /// Every objective is collected.
    #[non_exhaustive]
    Arrived {
        /// The number of the step that collected the last.
        steps: u64,
    },
    /// The arena came back to an earlier state, which proves that the robot never arrives.
    #[non_exhaustive]
    Never {
        /// What the robot does for ever.
        cycle: Cycle,
    },
    /// The budget ended first. The run can go on.
    #[non_exhaustive]
    Undecided {
        /// The steps made so far.
        steps: u64,
    },
}

impl Outcome {
    /// The outcome in one word: `arrived`, `never` or `undecided`.
    ///
    /// ```
    /// # use dobado_sim::{Builtin, Simulation};
    /// let detour = Builtin::named("detour").unwrap();
    /// assert_eq!(Simulation::new(&detour.level(), &detour.program()).run(1).name(), "undecided");
    /// ```
    pub const fn name(&self) -> &'static str {
        match self {
            Self::Arrived { .. } => "arrived",
            Self::Never { .. } => "never",
            Self::Undecided { .. } => "undecided",
        }
    }
}

/// Writes the rest of a sentence that starts with the robot's name.
impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (verb, steps) = match self {
            Self::Arrived { steps } => ("arrives", *steps),
            Self::Undecided { steps } => ("is undecided", *steps),
            Self::Never { cycle } => return write!(f, "never arrives: {cycle}"),
        };
        write!(
            f,
            "{verb} after {steps} step{}",
            if steps == 1 { "" } else { "s" }
        )
    }
}

/// The loop in which a robot is caught.
///
/// From step `start` on, the robot's state repeats every `length` steps, and no smaller numbers do
/// that. In a race they are the robot's own, whatever the others do. With `serde` it is an object
/// of the fields below.
///
/// ```
/// # use dobado_lang::Action;
/// # use dobado_sim::{Level, Outcome, Simulation};
/// let outcome = Simulation::new(&Level::maze(1, 3, 0)?, &Action::TurnLeft.into()).run(1000);
/// let Outcome::Never { cycle, .. } = outcome else { panic!("{outcome}") };
/// assert_eq!((cycle.start, cycle.length.get()), (0, 360));
/// assert_eq!(cycle.to_string(), "turns on the spot at (20, 100) from step 0");
/// # Ok::<(), dobado_sim::level::LevelError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Cycle {
    /// The number of steps before the loop.
    pub start: u64,
    /// The number of steps in one round of it.
    pub length: NonZeroU64,
    /// Where the robot is when the loop starts.
    pub position: Point,
    /// What the robot does in it.
    pub kind: CycleKind,
}

/// What a robot does in a [`Cycle`]. With `serde` it is its name, as `"turning"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "camelCase"))]
#[non_exhaustive]
pub enum CycleKind {
    /// It neither moves nor turns, and does not try to move.
    Standing,
    /// It tries to move, but something is in the way.
    Stuck,
    /// It turns, and stays where it is.
    Turning,
    /// It moves, and comes back.
    Roaming,
}

impl fmt::Display for Cycle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind {
            CycleKind::Standing => f.write_str("stands still at")?,
            CycleKind::Stuck => f.write_str("is stuck against something at")?,
            CycleKind::Turning => f.write_str("turns on the spot at")?,
            CycleKind::Roaming => write!(f, "goes round a loop of {} steps through", self.length)?,
        }
        write!(f, " {:.0} from step {}", self.position, self.start)
    }
}

/// What one robot sensed and did in one step.
///
/// The nodes that it went through are [`program.path(step.reading)`](dobado_lang::Program::path).
/// With `serde` it is an object of the fields below.
///
/// ```
/// # use dobado_lang::{Action, Program};
/// # use dobado_sim::{Level, Simulation};
/// let program: Program = "IF laserDistance > 5 moveForward ELSE turnLeft".parse()?;
/// let mut simulation = Simulation::new(&Level::maze(1, 3, 0)?, &program);
/// let step = simulation.step().next().unwrap();
/// assert_eq!((step.reading.laser_distance, step.action), (65, Action::MoveForward));
/// assert!(program.path(step.reading).eq([0, 1]));
/// assert_eq!(step.position.y(), 99.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Step {
    /// The step's number, from 1.
    pub number: u64,
    /// The robot's index, from 0.
    pub robot: usize,
    /// What it sensed before it acted.
    pub reading: Reading,
    /// The number of the node that gave the action; 0 if [`act`](crate::Simulation::act) gave it.
    pub leaf: usize,
    /// What it did.
    pub action: Action,
    /// Whether it moved into something, and so slid or stopped.
    pub blocked: bool,
    /// Its centre afterwards.
    pub position: Point,
    /// Its heading afterwards.
    pub heading: Heading,
}
