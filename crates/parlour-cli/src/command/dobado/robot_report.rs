//! How one robot has done, for the reports of `run` and `race`.

use std::fmt;

use parlour::dobado::level::Lesson;
use parlour::dobado::run::Explanation;
use parlour::dobado::{Cycle, Outcome, Reading, Robot, Simulation};
use serde::Serialize;

use crate::console::counted;

#[derive(Serialize)]
pub(super) struct RobotReport {
    outcome: &'static str,
    /// The outcome as the rest of a sentence about the robot.
    pub(super) description: String,
    steps: u64,
    cycle: Option<Cycle>,
    x: f64,
    y: f64,
    heading: u16,
    collected: usize,
    objectives: usize,
    closest_approach: f64,
    /// In a race, the least that it had left to walk.
    #[serde(skip_serializing_if = "Option::is_none")]
    closest_walk: Option<f64>,
    blocked_steps: u64,
    par: Option<u64>,
    /// What it senses where it ends, unless it has arrived.
    reading: Option<Reading>,
    hints: Vec<String>,
}

impl RobotReport {
    /// `explanations` are those of the simulation's loops.
    pub(super) fn new(
        robot: &Robot<'_>,
        simulation: &Simulation,
        explanations: &[Explanation],
    ) -> Self {
        let level = simulation.level();
        let steps = simulation.steps();
        let explanation = explanations
            .iter()
            .find(|explanation| explanation.robot() == robot.index());
        let outcome = robot.outcome();
        let (steps, cycle) = match outcome {
            Outcome::Arrived { steps, .. } => (steps, None),
            Outcome::Never { cycle, .. } => (steps, Some(cycle)),
            _ => (steps, None),
        };
        Self {
            outcome: outcome.name(),
            description: outcome.to_string(),
            steps,
            cycle,
            x: robot.position().x(),
            y: robot.position().y(),
            heading: robot.heading().degrees(),
            collected: robot.collected().count(),
            objectives: level.objectives().len(),
            closest_approach: robot.closest_approach(),
            closest_walk: robot.closest_walk(),
            blocked_steps: robot.blocked_steps(),
            par: level.lesson().and_then(Lesson::par),
            reading: robot.objective().map(|_| robot.reading()),
            hints: explanation.map_or(&[][..], Explanation::sentences).to_vec(),
        }
    }
}

/// Its record and, if it never arrives, what it senses. The last line has no line end.
impl fmt::Display for RobotReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "It collected {} of {}",
            self.collected,
            counted(self.objectives, "objective")
        )?;
        match self.closest_walk {
            _ if self.collected == self.objectives => {}
            Some(walk) => write!(f, ", came within a walk of {walk:.0} units of one more,")?,
            None => write!(
                f,
                ", came within {:.1} units of one more,",
                self.closest_approach
            )?,
        }
        write!(
            f,
            " and was blocked in {}.",
            counted(self.blocked_steps, "step")
        )?;
        if let Some(par) = self.par {
            write!(f, " Par is {}.", counted(par, "step"))?;
        }
        if let Some(reading) = self.reading.filter(|_| self.cycle.is_some()) {
            let Self { x, y, heading, .. } = self;
            write!(
                f,
                "\nAt ({x:.0}, {y:.0}), heading {heading}, it senses {reading}."
            )?;
        }
        for hint in &self.hints {
            write!(f, "\n{hint}")?;
        }
        Ok(())
    }
}
