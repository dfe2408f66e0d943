//! The computer's thinking about one position, for its own move or for a hint.

use std::fmt;

use crate::budget::SolveError;
use crate::moves::Move;
use crate::position::Position;
use crate::solver::Solver;

/// Past this many pearls the shortest win is seldom found in time, so it is sought only in Nim.
const MAX_PEARLS_FOR_SHORTEST: u128 = 100;
/// The shortest win is a refinement, and gets only one part in so many of the budget.
const SHORTEST_SHARE: u64 = 3;

/// What the computer knows of the position for the player to move. It prints as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Hint {
    /// A move is proved to win.
    Win {
        /// The move.
        chosen: Move,
        /// How many moves of their own the player needs, if this is proved to be the fastest win.
        own_moves: Option<u64>,
    },
    /// It is proved that no move wins against perfect play.
    Lost,
    /// A limit ended the work before either was proved.
    Unknown,
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Win { chosen, own_moves } => match own_moves {
                Some(moves) => write!(f, "You can win in {moves}: {chosen}."),
                None => write!(f, "You can win: {chosen}."),
            },
            Self::Lost => f.write_str("No move wins against perfect play."),
            Self::Unknown => f.write_str("This position is too hard to solve in time."),
        }
    }
}

/// How far to think.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Depth {
    AnyWin,
    ShortestWin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    Outcome,
    Length,
    /// The game is known to last so many moves.
    BestMove(u64),
    Done,
}

/// Thinking that ends within a budget, with the best that it has proved by then.
#[derive(Clone, Debug)]
pub(super) struct Thought {
    stage: Stage,
    budget_left: u64,
    pub(super) hint: Hint,
    /// In a lost position, the move that is proved to hold out longest.
    pub(super) defence: Option<Move>,
}

impl Thought {
    pub(super) fn new(budget: u64) -> Self {
        Self {
            stage: Stage::Outcome,
            budget_left: budget,
            hint: Hint::Unknown,
            defence: None,
        }
    }

    /// Thinks for up to `slice` units, and tells whether it has finished.
    pub(super) fn proceed(
        &mut self,
        solver: &mut Solver,
        position: &Position,
        depth: Depth,
        mut slice: u64,
    ) -> bool {
        while self.stage != Stage::Done {
            let before = solver.work();
            solver.set_budget(slice.min(self.budget_left));
            let next = self.step(solver, position, depth);
            let spent = solver.work() - before;
            slice = slice.saturating_sub(spent);
            self.budget_left = self.budget_left.saturating_sub(spent);
            self.stage = match next {
                Ok(next) => next,
                Err(SolveError::Budget) if self.budget_left > 0 => return false,
                Err(_) => Stage::Done,
            };
        }
        true
    }

    fn step(
        &mut self,
        solver: &mut Solver,
        position: &Position,
        depth: Depth,
    ) -> Result<Stage, SolveError> {
        match self.stage {
            Stage::Outcome => {
                self.hint = match solver.winning_move(position)? {
                    Some(chosen) => Hint::Win {
                        chosen,
                        own_moves: None,
                    },
                    None => Hint::Lost,
                };
                let pearls: u128 = position.rows().iter().map(|&size| u128::from(size)).sum();
                let is_in_reach = pearls <= MAX_PEARLS_FOR_SHORTEST || solver.game().is_nim();
                if depth == Depth::AnyWin || !is_in_reach {
                    return Ok(Stage::Done);
                }
                self.budget_left /= SHORTEST_SHARE;
                Ok(Stage::Length)
            }
            Stage::Length => solver.moves_to_end(position).map(Stage::BestMove),
            Stage::BestMove(length) => {
                match (solver.best_move(position)?, self.hint) {
                    (Some(chosen), Hint::Win { .. }) => {
                        let own_moves = Some(length.div_ceil(2));
                        self.hint = Hint::Win { chosen, own_moves };
                    }
                    (best, _) => self.defence = best,
                }
                Ok(Stage::Done)
            }
            Stage::Done => Ok(Stage::Done),
        }
    }
}
