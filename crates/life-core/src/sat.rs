//! The SAT solver, run a slice at a time, with a count of its work and its memory.

use batsat::callbacks::Callbacks;
use batsat::{ClauseKind, Lit, Solver, SolverInterface, SolverOpts, lbool};

/// The units of work, of about 20 ns, in adding a clause and in each step of the solver.
pub(crate) const CLAUSE_WORK: u64 = 12;
const PROPAGATION_WORK: u64 = 32;
const CONFLICT_WORK: u64 = 400;

/// The memory of a variable, in the solver and in its user's table of them.
const VARIABLE_BYTES: u64 = 512;

/// The most memory for a clause: the solver's lists may be half empty, and are copied when it
/// collects garbage.
fn clause_bytes(clause: &[Lit]) -> u64 {
    64 + 12 * clause.len() as u64
}

/// Counts what the solver learns, and stops it at the end of a slice.
struct Quota {
    clauses_left: u32,
    /// An upper bound on the solver's memory.
    bytes: u64,
}

impl Callbacks for Quota {
    fn on_new_clause(&mut self, clause: &[Lit], _: ClauseKind) {
        self.clauses_left = self.clauses_left.saturating_sub(1);
        self.bytes += clause_bytes(clause);
    }

    fn on_delete_clause(&mut self, clause: &[Lit]) {
        self.bytes = self.bytes.saturating_sub(clause_bytes(clause));
    }

    fn stop(&self) -> bool {
        self.clauses_left == 0
    }
}

pub(crate) struct Sat {
    solver: Solver<Quota>,
}

impl Sat {
    pub(crate) fn new() -> Self {
        let quota = Quota {
            clauses_left: 0,
            bytes: 0,
        };
        Self {
            solver: Solver::new(SolverOpts::default(), quota),
        }
    }

    /// The literal that says that a new variable is true.
    pub(crate) fn variable(&mut self) -> Lit {
        self.solver.cb_mut().bytes += VARIABLE_BYTES;
        Lit::new(self.solver.new_var_default(), true)
    }

    /// Adds a clause, and leaves anything in its list.
    pub(crate) fn add(&mut self, clause: &mut Vec<Lit>) {
        self.solver.cb_mut().bytes += clause_bytes(clause);
        self.solver.add_clause_reuse(clause);
    }

    /// Whether the clauses can hold under the assumptions, if that is found within so many conflicts,
    /// and the work that it took. What is learned is kept for later calls.
    pub(crate) fn solve(&mut self, assumptions: &[Lit], conflicts: u32) -> (Option<bool>, u64) {
        let before = self.work();
        self.solver.cb_mut().clauses_left = conflicts;
        let answer = self.solver.solve_limited(assumptions);
        let is_decided = answer != lbool::UNDEF;
        (
            is_decided.then_some(answer == lbool::TRUE),
            1 + self.work() - before,
        )
    }

    fn work(&self) -> u64 {
        PROPAGATION_WORK * self.solver.num_propagations()
            + CONFLICT_WORK * self.solver.num_conflicts()
    }

    /// A literal's value, just after the clauses have been found to hold.
    pub(crate) fn holds(&self, literal: Lit) -> bool {
        self.solver.value_lit(literal) == lbool::TRUE
    }

    /// Whether the clauses are known to contradict each other, with nothing assumed.
    #[cfg(feature = "sat")]
    pub(crate) fn is_refuted(&self) -> bool {
        !self.solver.is_ok()
    }

    /// An upper bound on its memory.
    pub(crate) fn bytes(&self) -> u64 {
        self.solver.cb().bytes
    }
}
