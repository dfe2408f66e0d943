//! What a level says to a pupil, and how its robots move.

use super::error::LevelErrorKind;
use super::motion::{checked_turn, speed_in_ticks};
use crate::geometry::to_units;

/// A level's title, task and par, and its own speed and turn. Each may be left out.
///
/// The speed and the turn hold unless [`SimulationOptions`](crate::SimulationOptions) set others.
/// They are checked when the level is built.
///
/// ```
/// # use dobado_lang::Action;
/// # use dobado_sim::level::Lesson;
/// # use dobado_sim::{Level, Simulation};
/// let lesson = Lesson::new()
///     .with_title("Straight on")
///     .with_task("Reach the objective.")
///     .with_par(13)
///     .with_speed(5.0)
///     .with_turn(90);
/// let level = Level::maze(1, 3, 0)?.to_builder().lesson(lesson).build()?;
/// let outcome = Simulation::new(&level, &Action::MoveForward.into()).run(100);
/// assert_eq!(outcome.to_string(), "arrives after 13 steps");
/// assert_eq!(level.lesson().and_then(Lesson::par), Some(13));
/// # Ok::<(), dobado_sim::level::LevelError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct Lesson {
    pub(crate) title: Option<String>,
    pub(crate) task: Option<String>,
    pub(crate) par: Option<u64>,
    /// In ticks. Zero stands for any speed that is out of range.
    pub(crate) speed: Option<i64>,
    pub(crate) turn: Option<u32>,
}

impl Lesson {
    /// A lesson that says nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the title.
    pub fn with_title(mut self, title: impl Into<String>) -> Self {
        self.title = Some(title.into());
        self
    }

    /// Sets what the pupil is asked to do.
    pub fn with_task(mut self, task: impl Into<String>) -> Self {
        self.task = Some(task.into());
        self
    }

    /// Sets the number of steps that a good program takes.
    pub fn with_par(mut self, steps: u64) -> Self {
        self.par = Some(steps);
        self
    }

    /// Sets how many units `moveForward` goes, for every robot: from 0.01 to 100,000.
    pub fn with_speed(mut self, units: f64) -> Self {
        self.speed = Some(speed_in_ticks(units).unwrap_or(0));
        self
    }

    /// Sets how many degrees `turnLeft` and `turnRight` turn: from 1 to 359.
    pub fn with_turn(mut self, degrees: u32) -> Self {
        self.turn = Some(degrees);
        self
    }

    /// The title.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// What the pupil is asked to do.
    pub fn task(&self) -> Option<&str> {
        self.task.as_deref()
    }

    /// The number of steps that a good program takes.
    pub fn par(&self) -> Option<u64> {
        self.par
    }

    /// How many units `moveForward` goes.
    pub fn speed(&self) -> Option<f64> {
        self.speed.map(to_units)
    }

    /// How many degrees `turnLeft` and `turnRight` turn.
    pub fn turn(&self) -> Option<u32> {
        self.turn
    }

    pub(super) fn check(&self) -> Result<(), LevelErrorKind> {
        if self
            .turn
            .is_some_and(|degrees| checked_turn(degrees).is_none())
        {
            return Err(LevelErrorKind::LessonTurn);
        }
        if self.speed == Some(0) {
            return Err(LevelErrorKind::LessonSpeed);
        }
        Ok(())
    }
}
