//! The clauses that say what a parent's cells must do, and the solver that holds them.

use std::collections::BTreeMap;

use batsat::callbacks::Callbacks;
use batsat::{ClauseKind, Lit, Solver, SolverInterface, SolverOpts, lbool};
use parlour_base::Budget;

use super::implicants::{self, Implicant};
use crate::rule::Grid;
use crate::rule::block::Table;

/// An `(x, y)`.
pub(super) type Place = (i64, i64);

/// The conflicts in one call of the solver. It is fixed so that budgets do not change the answer.
const SLICE: u32 = 500;

/// The units of work, of about 20 ns, in adding a clause and in each step of the solver.
const CLAUSE_WORK: u64 = 12;
const PROPAGATION_WORK: u64 = 32;
const CONFLICT_WORK: u64 = 400;

/// The places that a cell's block shows, in the order of a [`Table`]'s bits.
pub(super) fn block(grid: Grid, (x, y): Place) -> [Option<Place>; 9] {
    std::array::from_fn(|bit| grid.source(x + 1 - bit as i64 % 3, y + 1 - bit as i64 / 3))
}

/// The memory of a variable, in the solver and in the map of cells.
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

/// A condition that holds for some calls of the solver only.
#[derive(Clone, Copy, Debug)]
pub(super) struct Assumption(Lit);

pub(super) enum Answer {
    Possible,
    /// The clauses cannot all hold together with the assumption, if there was one.
    Impossible,
    Undecided,
}

pub(super) struct Formula {
    solver: Solver<Quota>,
    grid: Grid,
    /// What makes a cell dead, and what makes it alive.
    implicants: [Vec<Implicant>; 2],
    alive: BTreeMap<Place, Lit>,
    /// Always false: the cells beyond a plane's edge.
    beyond: Lit,
}

impl Formula {
    pub(super) fn new(table: &Table, grid: Grid) -> Self {
        let quota = Quota {
            clauses_left: 0,
            bytes: 0,
        };
        let mut solver = Solver::new(SolverOpts::default(), quota);
        let beyond = Lit::new(solver.new_var_default(), true);
        solver.add_clause_reuse(&mut vec![!beyond]);
        Self {
            solver,
            grid,
            implicants: [false, true].map(|outcome| implicants::primes(table, outcome)),
            alive: BTreeMap::new(),
            beyond,
        }
    }

    /// Adds the clause that a cell of the parent is alive, or dead.
    pub(super) fn fix(&mut self, place: Place, alive: bool) {
        let cell = self.cell(place);
        let literal = if alive { cell } else { !cell };
        self.solver.add_clause_reuse(&mut vec![literal]);
    }

    /// Adds the clauses that the cell at `place` is alive, or dead, one generation after the parent.
    pub(super) fn require(&mut self, place: Place, alive: bool, budget: &mut Budget) {
        let block = block(self.grid, place).map(|at| at.map_or(self.beyond, |at| self.cell(at)));
        let mut clause = Vec::new();
        for Implicant { mask, cells } in &self.implicants[usize::from(!alive)] {
            let differs = |bit: usize| block[bit] ^ (cells >> bit & 1 == 1);
            clause.clear();
            clause.extend((0..9).filter(|bit| mask >> bit & 1 == 1).map(differs));
            self.solver.cb_mut().bytes += clause_bytes(&clause);
            self.solver.add_clause_reuse(&mut clause);
            budget.spend(CLAUSE_WORK);
        }
    }

    /// The assumption that these cells of the parent are dead.
    pub(super) fn assume_dead(&mut self, places: impl Iterator<Item = Place>) -> Assumption {
        let assumed = Lit::new(self.solver.new_var_default(), true);
        for place in places {
            let cell = self.cell(place);
            self.solver.cb_mut().bytes += clause_bytes(&[assumed, cell]);
            self.solver.add_clause_reuse(&mut vec![!assumed, !cell]);
        }
        Assumption(assumed)
    }

    /// Works for one slice. What it learns is kept for later ones.
    pub(super) fn solve(&mut self, assumption: Option<Assumption>, budget: &mut Budget) -> Answer {
        let work = |solver: &Solver<_>| {
            PROPAGATION_WORK * solver.num_propagations() + CONFLICT_WORK * solver.num_conflicts()
        };
        let before = work(&self.solver);
        self.solver.cb_mut().clauses_left = SLICE;
        let assumed = assumption.map(|Assumption(literal)| literal);
        let answer = self.solver.solve_limited(assumed.as_slice());
        budget.spend(1 + work(&self.solver) - before);
        if answer == lbool::TRUE {
            Answer::Possible
        } else if answer == lbool::FALSE {
            Answer::Impossible
        } else {
            Answer::Undecided
        }
    }

    /// An upper bound on its memory.
    pub(super) fn bytes(&self) -> u64 {
        self.solver.cb().bytes + VARIABLE_BYTES * self.alive.len() as u64
    }

    /// Whether the clauses are known to contradict each other, with nothing assumed.
    pub(super) fn is_refuted(&self) -> bool {
        !self.solver.is_ok()
    }

    /// A cell of the parent, just after the answer `Possible`.
    pub(super) fn is_alive(&self, place: Place) -> bool {
        let cell = self.alive.get(&place);
        cell.is_some_and(|&cell| self.solver.value_lit(cell) == lbool::TRUE)
    }

    fn cell(&mut self, place: Place) -> Lit {
        let new_variable = || Lit::new(self.solver.new_var_default(), true);
        *self.alive.entry(place).or_insert_with(new_variable)
    }
}
