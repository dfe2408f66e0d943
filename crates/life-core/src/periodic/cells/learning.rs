//! The tree of cells, cut short by a SAT solver.
//!
//! At each branch the solver is asked whether any solution lies below. It only ever removes subtrees
//! that have none, so the leaves and their order are those of the plain tree, whatever the solver has
//! learned from earlier parts. That keeps the answers independent of threads and jobs.

use super::formula::{self, Formula, Verdict};
use super::tree::CellTree;
use crate::periodic::tree::{DEAD_END, Node, Path, Tree};

#[derive(Debug)]
pub(in crate::periodic) struct LearningTree {
    cells: CellTree,
    /// Made on first use, and made anew whenever it has outgrown `memory`.
    formula: Option<Box<Formula>>,
    memory: u64,
    /// False once even a new formula has outgrown it, as under a rule that takes many clauses.
    has_room: bool,
    /// Whether the first choice at each branch is the one in the solver's own solution. This gives up
    /// the plain tree's order, for a search that one thread does from start to end.
    leads: bool,
    /// The node in hand, while the solver has not decided it.
    pending: Option<Node>,
    work: u64,
}

impl LearningTree {
    /// Whether `memory` holds the tree's formula, with room to learn.
    pub(in crate::periodic) fn fits(cells: &CellTree, memory: u64) -> bool {
        2 * formula::size(&cells.model) <= memory
    }

    pub(in crate::periodic) fn new(cells: CellTree, memory: u64, leads: bool) -> Self {
        Self {
            cells,
            formula: None,
            memory,
            has_room: true,
            leads,
            pending: None,
            work: 0,
        }
    }
}

/// The solver cannot be copied, so a clone learns its clauses again.
impl Clone for LearningTree {
    fn clone(&self) -> Self {
        Self {
            cells: self.cells.clone(),
            formula: None,
            ..*self
        }
    }
}

impl Tree for LearningTree {
    fn enter(&mut self, path: &[u32]) {
        self.pending = None;
        self.cells.enter(path);
    }

    fn path(&self) -> Path {
        self.cells.path()
    }

    fn expand(&mut self) -> Node {
        let node = match self.pending.take() {
            Some(node) => node,
            None => self.cells.expand(),
        };
        let is_branch = matches!(node, Node::Branch(choices) if !choices.is_empty());
        if !is_branch || !self.has_room {
            return node;
        }
        let is_new = self.formula.is_none();
        let cells = &self.cells;
        let formula = self
            .formula
            .get_or_insert_with(|| Box::new(Formula::new(&cells.model)));
        let verdict = formula.solve(&cells.model, &cells.path, cells.cap);
        self.work += formula.take_work();
        if self.leads && verdict == Verdict::Possible {
            self.cells.prefer(|literal| formula.is_in_witness(literal));
        }
        let is_too_large = formula.bytes() > self.memory;
        if is_too_large {
            self.formula = None;
            self.has_room = !is_new;
        }
        match verdict {
            Verdict::Impossible => DEAD_END,
            Verdict::Undecided if !is_too_large => {
                self.pending = Some(node);
                Node::Undecided
            }
            // A question that outgrew the memory is divided into two easier ones.
            Verdict::Possible | Verdict::Undecided => node,
        }
    }

    fn descend(&mut self, choice: u8) {
        self.cells.descend(choice);
    }

    fn ascend(&mut self) {
        self.cells.ascend();
    }

    fn limit_population(&mut self, cap: u64) {
        self.cells.limit_population(cap);
    }

    fn first_generation(&self) -> Vec<u8> {
        self.cells.first_generation()
    }

    fn work(&self) -> u64 {
        self.cells.work() + self.work
    }
}
