//! Has the simulator itself run a program in every level, before the search may report it.

use dobado_lang::Program;

use super::budget::PIECE;
use super::course::Course;
use super::verdict::Verdict;
use crate::run::Outcome;
use crate::run::Simulation;
use crate::run::SimulationOptions;

#[derive(Clone, Debug)]
pub(super) struct Verification {
    pub(super) program: Program,
    /// The steps made in all levels so far.
    pub(super) steps: u64,
    /// Whether it is a general program, which replaces any other.
    pub(super) is_general: bool,
    max_steps: u64,
    level: usize,
    simulation: Option<Simulation>,
}

impl Verification {
    /// The program has `max_steps` for all the levels together.
    pub(super) fn new(program: &Program, max_steps: u64) -> Self {
        Self {
            program: program.simplify(),
            steps: 0,
            is_general: false,
            max_steps,
            level: 0,
            simulation: None,
        }
    }

    /// Runs on for one piece of work. The claim is that the program arrives in every level.
    pub(super) fn advance(
        &mut self,
        course: &Course,
        options: SimulationOptions,
        work: &mut u64,
    ) -> Verdict {
        if self.simulation.is_none() {
            let level = &course.levels[self.level].level;
            self.simulation = Simulation::with_options(level, &self.program, options).ok();
            *work += self.program.conditions() as u64;
        }
        let Some(simulation) = &mut self.simulation else {
            return Verdict::Unconfirmed;
        };
        let before = simulation.steps();
        let outcome = simulation.run((self.max_steps - self.steps).min(PIECE as u64));
        self.steps += simulation.steps() - before;
        *work += simulation.steps() - before;
        match outcome {
            Outcome::Arrived { .. } => {
                self.level += 1;
                self.simulation = None;
                if self.level == course.levels.len() {
                    Verdict::Confirmed
                } else {
                    Verdict::Open
                }
            }
            Outcome::Undecided { .. } if self.steps < self.max_steps => Verdict::Open,
            _ => Verdict::Unconfirmed,
        }
    }
}
