//! The tree whose choices are cells.

use std::sync::Arc;

use super::assignment::Assignment;
use super::growth::Growth;
use super::model::{Literal, Model, OUTSIDE, literal};
use crate::periodic::byte_set::ByteSet;
use crate::periodic::implications::{ALIVE, DEAD, UNKNOWN};
use crate::periodic::problem::Problem;
use crate::periodic::sweep::Sweep;
use crate::periodic::tree::{DEAD_END, Node, Path, Tree};

/// How the cell to branch on is picked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::periodic) enum Branching {
    /// The next undecided cells of the sweep are tried both ways. A value that leads to a conflict
    /// is ruled out at once, and the branch is on the cell whose two values decide the most others.
    Lookahead,
    /// Only cells that can affect those already alive, so patterns in separate pieces are skipped.
    Growth,
}

/// How many undecided cells are tried at each node: more make fewer nodes, but dearer ones. This
/// number and the next shape the parts, so stored checkpoints depend on them.
const WINDOW: u64 = 32;

/// The nth of them has its score divided by this plus n. Preferring early cells keeps the edge of
/// the decided region short.
const DISTANCE_OFFSET: u64 = 8;

/// A branch on the way to the node in hand.
#[derive(Clone, Copy, Debug)]
struct Level {
    /// The lengths of the trail and the path before the choice.
    trail: usize,
    path: usize,
    /// What choice 0 assumes. Choice 1 assumes the opposite.
    first_choice: Literal,
    first_open: u32,
}

#[derive(Clone, Debug)]
pub(in crate::periodic) struct CellTree {
    pub(super) model: Arc<Model>,
    /// Present for [`Branching::Growth`].
    growth: Option<Arc<Growth>>,
    pub(super) cap: Option<u64>,
    assignment: Assignment,
    /// The length of the trail at the root, or `None` if the model contradicts itself.
    root: Option<usize>,
    /// The choices and the values that lookahead has forced, from which the rest of the trail follows.
    pub(super) path: Vec<Literal>,
    levels: Vec<Level>,
    /// The branch that the node in hand makes.
    branch: Level,
    has_conflict: bool,
    /// For each literal, the last round of lookahead in which another implied it without conflict.
    implied_in: Vec<u64>,
    round: u64,
}

impl CellTree {
    pub(in crate::periodic) fn new(
        problem: Arc<Problem>,
        sweep: &Sweep,
        branching: Branching,
    ) -> Self {
        let model = Model::new(problem, sweep);
        let (assignment, holds) = Assignment::new(&model);
        Self {
            growth: (branching == Branching::Growth).then(|| Arc::new(Growth::new(&model))),
            cap: model.problem.first_cap(),
            root: holds.then_some(assignment.trail.len()),
            path: Vec::new(),
            levels: Vec::new(),
            branch: Level {
                trail: 0,
                path: 0,
                first_choice: 0,
                first_open: 1,
            },
            has_conflict: !holds,
            implied_in: vec![0; 2 * assignment.values.len()],
            round: 0,
            assignment,
            model: Arc::new(model),
        }
    }

    /// Swaps the two choices of the branch in hand, unless the first is the preferred one.
    pub(super) fn prefer(&mut self, is_preferred: impl Fn(Literal) -> bool) {
        if !is_preferred(self.branch.first_choice) {
            self.branch.first_choice ^= 1;
        }
    }

    fn assume(&mut self, literal: Literal) {
        self.path.push(literal);
        self.has_conflict = self.has_conflict || !self.assignment.assume(&self.model, literal);
    }

    /// How many literals follow from one, or `None` if a conflict does.
    #[inline]
    fn probe(&mut self, literal: Literal) -> Option<u64> {
        if self.implied_in[literal as usize] == self.round {
            return Some(1);
        }
        let kept = self.assignment.trail.len();
        let holds = self.assignment.assume(&self.model, literal);
        let implied = &self.assignment.trail[kept..];
        if holds {
            for &literal in implied {
                self.implied_in[literal as usize] = self.round;
            }
        }
        let count = implied.len() as u64;
        self.assignment.undo(&self.model, kept);
        holds.then_some(count)
    }

    /// Tries the next cells both ways, and returns the best to branch on, or else [`OUTSIDE`].
    fn look_ahead(&mut self) -> u32 {
        self.round += 1;
        let mut best = OUTSIDE;
        let mut best_score = 0;
        let mut tried = 0;
        for variable in self.branch.first_open..self.model.first_helper {
            if self.has_conflict || tried == WINDOW {
                break;
            } else if self.assignment.value(variable) != UNKNOWN {
                continue;
            }
            if let Some(weight) = self.try_both_ways(variable) {
                let score = (weight << 10) / (DISTANCE_OFFSET + tried);
                if score > best_score {
                    best_score = score;
                    best = variable;
                }
            }
            tried += 1;
        }
        best
    }

    /// The product of how many literals follow from each value. If one value leads to a conflict,
    /// assumes the other and returns `None`.
    #[inline]
    fn try_both_ways(&mut self, variable: u32) -> Option<u64> {
        let Some(if_alive) = self.probe(literal(variable, true)) else {
            self.assume(literal(variable, false));
            return None;
        };
        let Some(if_dead) = self.probe(literal(variable, false)) else {
            self.assume(literal(variable, true));
            return None;
        };
        Some(if_alive * if_dead)
    }

    /// The variable that growth would branch on. If the pattern can grow no further, makes all
    /// other cells dead.
    fn grow(&mut self, growth: &Growth) -> u32 {
        self.assignment.work += self.assignment.trail.len() as u64 / 16;
        if !self.assignment.values.contains(&ALIVE) {
            return OUTSIDE;
        }
        if let Some(variable) = growth.next_variable(&self.model, &self.assignment) {
            return variable;
        }
        for variable in self.branch.first_open..self.model.first_helper {
            if self.assignment.value(variable) == UNKNOWN {
                self.assume(literal(variable, false));
            }
        }
        OUTSIDE
    }

    /// Moves on to the first undecided cell, if there is one.
    fn skip_decided_cells(&mut self) -> Option<u32> {
        let mut variables = self.branch.first_open..self.model.first_helper;
        self.branch.first_open = variables.find(|&cell| self.assignment.value(cell) == UNKNOWN)?;
        Some(self.branch.first_open)
    }

    /// Whether the cells decided so far rule out a solution that has to be found.
    fn is_pruned(&self) -> bool {
        let model = &*self.model;
        let assignment = &self.assignment;
        let is_dead = |&variable: &u32| assignment.value(variable) == DEAD;
        // Of a pattern's images, only the one that is alive at their first difference is wanted.
        let is_an_image = |images: &Vec<u32>| {
            let mut pairs = (1..)
                .zip(images)
                .map(|(own, &image)| (assignment.value(own), assignment.value(image)));
            let difference = pairs.find(|&(own, image)| own != image || own == UNKNOWN);
            difference.is_some_and(|(own, image)| (own, image) == (DEAD, ALIVE))
        };
        let area = model.problem.area();
        let is_over = |cap: u64| {
            let alive = |phase: &[u32]| {
                phase
                    .iter()
                    .filter(|&&cell| assignment.value(cell) == ALIVE)
                    .count()
            };
            model
                .variables
                .chunks(area)
                .all(|phase| alive(phase) as u64 > cap)
        };
        let misses_front = |front: &Vec<u32>| front.iter().all(is_dead);
        model.front.as_ref().is_some_and(misses_front)
            || model.images.iter().any(is_an_image)
            || self.cap.is_some_and(is_over)
    }

    /// The work of [`is_pruned`](Self::is_pruned).
    fn pruning_work(&self) -> u64 {
        let counted = self.cap.map_or(0, |_| self.model.variables.len() / 32);
        (1 + self.model.images.len() + counted) as u64
    }

    /// Whether a leaf has a shorter period, which is quicker told here than by a run.
    fn recurs_early(&self) -> bool {
        let are_equal = |[a, b]: [u32; 2]| self.assignment.value(a) == self.assignment.value(b);
        self.model
            .subperiods()
            .any(|mut pairs| pairs.all(are_equal))
    }
}

impl Tree for CellTree {
    fn enter(&mut self, path: &[u32]) {
        if let Some(root) = self.root {
            self.assignment.undo(&self.model, root);
            self.levels.clear();
            self.path.clear();
            self.branch.first_open = 1;
            self.has_conflict = false;
            for &literal in path {
                self.assume(literal);
            }
        }
    }

    fn path(&self) -> Path {
        self.path[..].into()
    }

    fn expand(&mut self) -> Node {
        if self.has_conflict {
            return DEAD_END;
        }
        self.assignment.work += self.pruning_work();
        if self.is_pruned() {
            return DEAD_END;
        }
        let best = match self.growth.clone() {
            Some(growth) => self.grow(&growth),
            None => self.look_ahead(),
        };
        if self.has_conflict {
            return DEAD_END;
        }
        let Some(first) = self.skip_decided_cells() else {
            self.assignment.work += self.model.variables.len() as u64 / 2 + self.pruning_work();
            return if self.is_pruned() || self.recurs_early() {
                DEAD_END
            } else {
                Node::Leaf
            };
        };
        // A value that was forced later in the lookahead may have decided the best cell.
        let variable = if self.assignment.value(best) == UNKNOWN {
            best
        } else {
            first
        };
        self.branch.first_choice = literal(variable, false);
        self.branch.trail = self.assignment.trail.len();
        self.branch.path = self.path.len();
        Node::Branch(ByteSet::from_iter([0, 1]))
    }

    fn descend(&mut self, choice: u8) {
        self.levels.push(self.branch);
        self.assume(self.branch.first_choice ^ u32::from(choice));
    }

    fn ascend(&mut self) {
        if let Some(level) = self.levels.pop() {
            self.assignment.undo(&self.model, level.trail);
            self.path.truncate(level.path);
            self.branch = level;
            self.has_conflict = false;
        }
    }

    fn limit_population(&mut self, cap: u64) {
        self.cap = Some(cap);
    }

    fn first_generation(&self) -> Vec<u8> {
        let problem = &*self.model.problem;
        let state = |(x, y, _)| {
            let was_alive =
                |&age: &i64| self.assignment.value(self.model.variable((x, y, -age))) == ALIVE;
            (0..=problem.dying_states())
                .find(was_alive)
                .map_or(0, |age| age as u8 + 1)
        };
        problem
            .all_sites()
            .take(problem.area())
            .map(state)
            .collect()
    }

    fn work(&self) -> u64 {
        2 * self.assignment.work
    }
}
