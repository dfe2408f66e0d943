//! The clauses that say what a parent's cells must do, and the solver that holds them.

use std::collections::BTreeMap;

use batsat::Lit;
use parlour_base::Budget;

use super::implicants::{self, Implicant};
use crate::rule::Grid;
use crate::rule::block::Table;
use crate::sat::{CLAUSE_WORK, Sat};

/// An `(x, y)`.
pub(super) type Place = (i64, i64);

/// The conflicts in one call of the solver. It is fixed so that budgets do not change the answer.
const SLICE: u32 = 500;

/// The places that a cell's block shows, in the order of a [`Table`]'s bits.
pub(super) fn block(grid: Grid, (x, y): Place) -> [Option<Place>; 9] {
    std::array::from_fn(|bit| grid.source(x + 1 - bit as i64 % 3, y + 1 - bit as i64 / 3))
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
    solver: Sat,
    grid: Grid,
    /// What makes a cell dead, and what makes it alive.
    implicants: [Vec<Implicant>; 2],
    alive: BTreeMap<Place, Lit>,
    /// Always false: the cells beyond a plane's edge.
    beyond: Lit,
}

impl Formula {
    pub(super) fn new(table: &Table, grid: Grid) -> Self {
        let mut solver = Sat::new();
        let beyond = solver.variable();
        solver.add(&mut vec![!beyond]);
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
        self.solver.add(&mut vec![literal]);
    }

    /// Adds the clauses that the cell at `place` is alive, or dead, one generation after the parent.
    pub(super) fn require(&mut self, place: Place, alive: bool, budget: &mut Budget) {
        let block = block(self.grid, place).map(|at| at.map_or(self.beyond, |at| self.cell(at)));
        let mut clause = Vec::new();
        for Implicant { mask, cells } in &self.implicants[usize::from(!alive)] {
            let differs = |bit: usize| block[bit] ^ (cells >> bit & 1 == 1);
            clause.clear();
            clause.extend((0..9).filter(|bit| mask >> bit & 1 == 1).map(differs));
            self.solver.add(&mut clause);
            budget.spend(CLAUSE_WORK);
        }
    }

    /// The assumption that these cells of the parent are dead.
    pub(super) fn assume_dead(&mut self, places: impl Iterator<Item = Place>) -> Assumption {
        let assumed = self.solver.variable();
        for place in places {
            let cell = self.cell(place);
            self.solver.add(&mut vec![!assumed, !cell]);
        }
        Assumption(assumed)
    }

    /// Works for one slice. What it learns is kept for later ones.
    pub(super) fn solve(&mut self, assumption: Option<Assumption>, budget: &mut Budget) -> Answer {
        let assumed = assumption.map(|Assumption(literal)| literal);
        let (answer, work) = self.solver.solve(assumed.as_slice(), SLICE);
        budget.spend(work);
        match answer {
            Some(true) => Answer::Possible,
            Some(false) => Answer::Impossible,
            None => Answer::Undecided,
        }
    }

    /// An upper bound on its memory.
    pub(super) fn bytes(&self) -> u64 {
        self.solver.bytes()
    }

    /// Whether the clauses are known to contradict each other, with nothing assumed.
    pub(super) fn is_refuted(&self) -> bool {
        self.solver.is_refuted()
    }

    /// A cell of the parent, just after the answer `Possible`.
    pub(super) fn is_alive(&self, place: Place) -> bool {
        let cell = self.alive.get(&place);
        cell.is_some_and(|&cell| self.solver.holds(cell))
    }

    fn cell(&mut self, place: Place) -> Lit {
        let new_variable = || self.solver.variable();
        *self.alive.entry(place).or_insert_with(new_variable)
    }
}
