//! One question to a solver, as a task that any driver can run.

use std::fmt;

use parlour_base::{Status, Task};

use crate::budget::{self, SolveError};
use crate::solver::{Solver, SumSolver};
use crate::tree::{Impartial, Search};

/// A solver that gives each question a budget: [`Solver`], [`SumSolver`] or [`Search`].
pub trait Budgeted {
    /// Work for about one frame of a window.
    const FRAME_BUDGET: u64;

    /// Sets the work that each further question may take, and returns the former limit.
    fn replace_budget(&mut self, budget: u64) -> u64;

    /// The work done so far.
    fn work(&self) -> u64;
}

/// A question to a solver as a [`Task`]: it is asked again in each slice, until it has its answer.
///
/// ```
/// # use pearls_core::{Outcome, Position, Question, Solver, Task};
/// let mut solver = Solver::new("officers normal".parse()?);
/// let position = Position::from([5000, 5000]);
/// let mut question = Question::new(&mut solver, |solver| solver.outcome(&position));
/// while !question.proceed(100_000)?.is_done() {
///     // Draw, or look for a key, here.
/// }
/// assert_eq!(question.into_answer(), Some(Outcome::Losing));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Question<'a, S, F, T> {
    solver: &'a mut S,
    ask: F,
    answer: Option<T>,
    work_before: u64,
}

impl<'a, S: Budgeted, F: FnMut(&mut S) -> Result<T, SolveError>, T> Question<'a, S, F, T> {
    /// The question that `ask` puts to the solver. No work is done yet.
    pub fn new(solver: &'a mut S, ask: F) -> Self {
        Self {
            work_before: solver.work(),
            solver,
            ask,
            answer: None,
        }
    }

    /// The solver, to see how far it has got.
    pub fn solver(&self) -> &S {
        self.solver
    }

    /// The answer, if the task is done.
    pub fn into_answer(self) -> Option<T> {
        self.answer
    }
}

impl<S: Budgeted, F: FnMut(&mut S) -> Result<T, SolveError>, T> Task for Question<'_, S, F, T> {
    type Error = SolveError;
    const FRAME_BUDGET: u64 = S::FRAME_BUDGET;

    fn proceed(&mut self, budget: u64) -> Result<Status, SolveError> {
        if self.answer.is_some() {
            return Ok(Status::Done);
        }
        let former = self.solver.replace_budget(budget);
        let answer = (self.ask)(self.solver);
        self.solver.replace_budget(former);
        match answer {
            Ok(answer) => {
                self.answer = Some(answer);
                Ok(Status::Done)
            }
            failed => budget::status(failed),
        }
    }

    fn work(&self) -> u64 {
        self.solver.work() - self.work_before
    }
}

impl<S, F, T> fmt::Debug for Question<'_, S, F, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Question")
            .field("is_done", &self.answer.is_some())
            .finish_non_exhaustive()
    }
}

impl Budgeted for Solver {
    const FRAME_BUDGET: u64 = Self::FRAME_BUDGET;

    fn replace_budget(&mut self, budget: u64) -> u64 {
        std::mem::replace(&mut self.budget, budget)
    }

    fn work(&self) -> u64 {
        Self::work(self)
    }
}

impl Budgeted for SumSolver {
    const FRAME_BUDGET: u64 = Self::FRAME_BUDGET;

    fn replace_budget(&mut self, budget: u64) -> u64 {
        std::mem::replace(&mut self.options.budget, budget)
    }

    fn work(&self) -> u64 {
        Self::work(self)
    }
}

impl<G: Impartial> Budgeted for Search<G> {
    const FRAME_BUDGET: u64 = Self::FRAME_BUDGET;

    fn replace_budget(&mut self, budget: u64) -> u64 {
        std::mem::replace(&mut self.budget, budget)
    }

    fn work(&self) -> u64 {
        Self::work(self)
    }
}
