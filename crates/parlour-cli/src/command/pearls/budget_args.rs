//! The limits of the Pearls commands, and what to say when one ends the work.

use anyhow::{Result, anyhow};
use parlour::pearls::{Budgeted, Question, SolveError, Solver, SolverOptions};

use crate::command::driver::{Driver, Ended};
use crate::command::number;
use crate::console::warn;

#[derive(Debug, clap::Args)]
pub(super) struct BudgetArgs {
    /// The most work to do, in units of about a nanosecond
    #[arg(long, value_name = "WORK", default_value = "6e10", value_parser = number::whole)]
    pub(super) budget: u64,
    /// The most memory to use, in MiB
    #[arg(long, value_name = "MIB", default_value = "1024", value_parser = number::mebibytes)]
    pub(super) memory: u64,
}

impl BudgetArgs {
    pub(super) fn solver_options(&self) -> SolverOptions {
        SolverOptions::new().memory_limit(self.memory)
    }

    /// Asks a question about heaps up to `largest` until it is answered or the budget is spent.
    pub(super) fn ask<T>(
        &self,
        solver: &mut Solver,
        largest: u64,
        question: impl FnMut(&mut Solver) -> Result<T, SolveError>,
    ) -> Result<T> {
        let describe = |solver: &Solver| format!("heap {}", solver.solved_up_to());
        let answer = self.answer(solver, question, describe);
        let solved = solver.solved_up_to();
        let limit = solver.quotient_limit();
        answer.map_err(|error| anyhow!(self.explain(&error, largest, solved, limit)))
    }

    /// Drives a question to any solver, with `describe` for the progress bar.
    pub(super) fn answer<S: Budgeted, T>(
        &self,
        solver: &mut S,
        ask: impl FnMut(&mut S) -> Result<T, SolveError>,
        describe: impl Fn(&S) -> String,
    ) -> Result<T, SolveError> {
        let mut question = Question::new(solver, ask);
        match self
            .driver()
            .drive(&mut question, |question| describe(question.solver()))
        {
            Ended::Failed(error) => Err(error),
            _ => question.into_answer().ok_or(SolveError::Budget),
        }
    }

    pub(super) fn driver(&self) -> Driver {
        Driver::new(self.budget)
    }

    /// Says how far a solver got, and advises an option only where it could help.
    fn explain(
        &self,
        error: &SolveError,
        largest: u64,
        solved: u64,
        quotient_limit: Option<&SolveError>,
    ) -> String {
        let reached = format!("heaps up to {solved} are solved, of {largest}");
        match quotient_limit {
            _ if *error == SolveError::TooLarge => error.to_string(),
            // No search has been seen to get this far past its quotient.
            Some(limit) if largest > solved.saturating_mul(4).saturating_add(200) => {
                let cause = match limit {
                    SolveError::Memory { .. } => "the misère quotient fills --memory".into(),
                    _ => limit.to_string(),
                };
                format!("{reached}: {cause}, and no search of the game tree reaches so far")
            }
            None if *error == SolveError::Budget && largest >= self.memory => format!(
                "{error}: {reached}; a table that long would pass the memory limit, \
                 so a larger --budget helps only if a period turns up"
            ),
            _ if solved >= largest => advise(error, "the search of the game tree is unfinished"),
            _ => advise(error, &reached),
        }
    }
}

/// Warns of what ended a run early, if anything did, with how far the run got.
pub(super) fn warn_of_limit(ended: &Ended<SolveError>, reached: &str) {
    match ended {
        Ended::Done => {}
        Ended::Interrupted => warn(format_args!("the run was interrupted: {reached}")),
        Ended::BudgetSpent => warn(advise(&SolveError::Budget, reached)),
        Ended::Failed(error) => warn(advise(error, reached)),
    }
}

/// An error's message, with how far the work got and the option that would help.
pub(super) fn advise(error: &SolveError, reached: &str) -> String {
    match error {
        SolveError::Budget => format!("{error}: {reached}; raise it with --budget"),
        SolveError::Memory { .. } => format!("{error}: {reached}; raise it with --memory"),
        _ => format!("{error}: {reached}"),
    }
}
