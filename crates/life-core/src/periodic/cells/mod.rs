//! The search of any box, a cell at a time, with lookahead.
//!
//! At each node the next undecided cells of the sweep are tried both ways. A value that leads to a
//! conflict is ruled out at once, and the search branches on the cell whose two values together
//! decide the most others.

mod assignment;
mod implications;
mod model;

use std::sync::Arc;

use assignment::Assignment;
use implications::{ALIVE, DEAD, UNKNOWN};
use model::{Literal, Model, OUTSIDE, literal};

use super::PeriodicError;
use super::byte_set::ByteSet;
use super::problem::Problem;
use super::sweep::Sweep;
use super::tree::{DEAD_END, Node, Path, Tree};

/// How many undecided cells are tried at each node.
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
pub(super) struct CellTree {
    model: Arc<Model>,
    assignment: Assignment,
    /// The length of the trail at the root, or `None` if the model contradicts itself.
    root: Option<usize>,
    /// The choices and the values that lookahead has forced, from which the rest of the trail follows.
    path: Vec<Literal>,
    levels: Vec<Level>,
    /// The branch that the node in hand makes.
    branch: Level,
    has_conflict: bool,
    /// For each literal, the last round of lookahead in which another implied it without conflict.
    implied_in: Vec<u64>,
    round: u64,
}

impl CellTree {
    /// The bytes that all threads share, and those of each.
    pub(super) fn size(problem: &Problem) -> (u64, u64) {
        Model::size(problem)
    }

    pub(super) fn new(problem: Arc<Problem>, sweep: &Sweep) -> Result<Self, PeriodicError> {
        let model = Model::new(problem, sweep)?;
        let (assignment, holds) = Assignment::new(&model);
        Ok(Self {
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
        })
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
            implied
                .iter()
                .for_each(|&literal| self.implied_in[literal as usize] = self.round);
        }
        let count = implied.len() as u64;
        self.assignment.undo(&self.model, kept);
        holds.then_some(count)
    }

    /// Tries the next cells both ways, and returns the best to branch on.
    fn look_ahead(&mut self) -> u32 {
        self.round += 1;
        let mut best = (0, OUTSIDE);
        let mut tried = 0;
        for variable in self.branch.first_open..self.model.first_helper {
            if self.has_conflict || tried == WINDOW {
                break;
            } else if self.assignment.value(variable) != UNKNOWN {
                continue;
            }
            let alive = self.probe(literal(variable, true));
            match (
                alive,
                alive.and_then(|_| self.probe(literal(variable, false))),
            ) {
                (Some(alive), Some(dead)) => {
                    let score = ((alive * dead) << 10) / (DISTANCE_OFFSET + tried);
                    best = if score > best.0 {
                        (score, variable)
                    } else {
                        best
                    };
                }
                _ => self.assume(literal(variable, alive.is_some())),
            }
            tried += 1;
        }
        best.1
    }

    /// Moves on to the first undecided cell, if there is one.
    fn first_open(&mut self) -> Option<u32> {
        let mut variables = self.branch.first_open..self.model.first_helper;
        self.branch.first_open = variables.find(|&cell| self.assignment.value(cell) == UNKNOWN)?;
        Some(self.branch.first_open)
    }

    /// Whether the cells decided so far rule out a solution that has to be found.
    fn is_pruned(&mut self) -> bool {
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
        let area = model.variables.len() / model.problem.period as usize;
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
        let is_pruned = model
            .front
            .as_ref()
            .is_some_and(|front| front.iter().all(is_dead))
            || model.images.iter().any(is_an_image)
            || model.problem.max_population.is_some_and(is_over);
        let counted = model
            .problem
            .max_population
            .map_or(0, |_| model.variables.len() / 32);
        self.assignment.work += (1 + model.images.len() + counted) as u64;
        is_pruned
    }

    /// Whether a leaf has a shorter period, which is quicker told here than by a run.
    fn recurs_early(&self) -> bool {
        let model = &*self.model;
        let problem = &*self.model.problem;
        let (dx, dy) = problem.displacement;
        problem.subperiod_divisors().any(|q| {
            problem
                .all_sites()
                .zip(&model.variables)
                .all(|((x, y, t), &variable)| {
                    let later = model.variable((x + dx / q, y + dy / q, t + problem.period / q));
                    self.assignment.value(variable) == self.assignment.value(later)
                })
        })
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
            path.iter().for_each(|&literal| self.assume(literal));
        }
    }

    fn path(&self) -> Path {
        self.path[..].into()
    }

    fn expand(&mut self) -> Node {
        if self.has_conflict || self.is_pruned() {
            return DEAD_END;
        }
        let best = self.look_ahead();
        if self.has_conflict {
            return DEAD_END;
        }
        let Some(first) = self.first_open() else {
            self.assignment.work += self.model.variables.len() as u64 / 2;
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
        (self.branch.trail, self.branch.path) = (self.assignment.trail.len(), self.path.len());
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
            .take((problem.width * problem.height) as usize)
            .map(state)
            .collect()
    }

    fn work(&self) -> u64 {
        2 * self.assignment.work
    }
}
