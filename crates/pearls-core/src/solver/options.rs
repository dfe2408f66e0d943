//! The limits of a solver.

use crate::budget::{DEFAULT_BUDGET, DEFAULT_MEMORY};

/// The limits of a [`Solver`](crate::Solver).
///
/// ```
/// # use pearls_core::{Position, SolveError, Solver, SolverOptions};
/// let options = SolverOptions::new().budget(1000);
/// let mut solver = Solver::with_options("officers normal".parse()?, options);
/// assert_eq!(solver.outcome(&Position::from([1_000_000])), Err(SolveError::Budget));
/// # Ok::<(), pearls_core::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SolverOptions {
    pub(crate) budget: u64,
    pub(super) memory_limit: u64,
}

impl SolverOptions {
    /// 10^10 units of work for each question, which is some ten seconds, and 1 GiB.
    pub const fn new() -> Self {
        Self {
            budget: DEFAULT_BUDGET,
            memory_limit: DEFAULT_MEMORY,
        }
    }

    /// The work that each question may take, in units of about a nanosecond.
    #[must_use]
    pub const fn budget(mut self, budget: u64) -> Self {
        self.budget = budget;
        self
    }

    /// The most bytes to hold. In misère play, the quotient and the search get half each,
    /// and any Grundy values come out of the search's half.
    #[must_use]
    pub const fn memory_limit(mut self, bytes: u64) -> Self {
        self.memory_limit = bytes;
        self
    }
}

impl Default for SolverOptions {
    fn default() -> Self {
        Self::new()
    }
}
