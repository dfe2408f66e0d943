//! Sums of heaps of different games.

use super::methods::Methods;
use super::{Solver, SolverOptions};
use crate::budget::{Budget, SolveError};
use crate::game::Game;
use crate::moves::Move;
use crate::outcome::{Convention, Outcome};
use crate::position::Position;
use crate::tame::Tame;

/// One misère game with the heaps of several: heap `n` of each is heap `offset + n`, up to the next
/// offset. The first offset is 0. A heap's moves keep their order.
pub(super) fn joined(games: Vec<(Game, u64)>) -> Game {
    Game::from_fn(move |heap| {
        let at = games.partition_point(|&(_, offset)| offset < heap);
        let (game, offset) = games.get(at.saturating_sub(1)).cloned().unwrap_or_default();
        let rule = game.rule;
        let size = heap - offset;
        let given = rule.function().map(|function| function.options(size));
        let takes = Vec::from_iter(rule.takes(size).rev());
        let coded = takes.into_iter().flat_map(move |take| take.moves(0, size));
        let options = coded
            .map(move |mv| mv.parts(size))
            .chain(given.into_iter().flatten());
        options.map(move |parts| parts.into_iter().map(move |part| part + offset))
    })
}

/// The largest heap that a sum may have where its games must be joined.
const MAX_JOINED: u64 = 1 << 12;

/// Plays a sum of heap games perfectly: a move is a move in any one of them.
///
/// A position is a [`Position`] for each game, in their order; missing ones are empty, and further
/// ones are ignored. Normal play, and misère play of tame heaps, go by each game's Grundy values,
/// on heaps of any size. Otherwise the games are solved as one, with heaps of up to 4,096.
/// Budgets and errors are those of a [`Solver`].
///
/// ```
/// # use pearls_core::{Convention, Move, Position, SumSolver};
/// let mut sum = SumSolver::new(["kayles".parse()?, "nim".parse()?], Convention::Normal);
/// let position = [Position::from([5, 3]), Position::from([9])];
/// assert_eq!(sum.winning_move(&position)?, Some((1, Move::take(0, 2))));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct SumSolver {
    each: Vec<Methods>,
    convention: Convention,
    /// The largest heap of each game that it holds, and the games as one.
    joined: Option<(Vec<u64>, Methods)>,
    pub(crate) options: SolverOptions,
    work: u64,
}

impl SumSolver {
    /// The work of about 10 ms.
    pub const FRAME_BUDGET: u64 = Solver::FRAME_BUDGET;
    /// The work that each question may take unless told otherwise: about 10 s.
    pub const DEFAULT_BUDGET: u64 = Solver::DEFAULT_BUDGET;

    /// A solver with the default limits. The games' own conventions play no part.
    pub fn new(games: impl IntoIterator<Item = Game>, convention: Convention) -> Self {
        Self::with_options(games, convention, SolverOptions::new())
    }

    /// A solver with the given limits. Half of the memory is shared among the games' own values.
    pub fn with_options(
        games: impl IntoIterator<Item = Game>,
        convention: Convention,
        options: SolverOptions,
    ) -> Self {
        let games = Vec::from_iter(games);
        let share = options.memory_limit / 2 / games.len().max(1) as u64;
        let normal =
            |game: Game| Methods::new(game.with_convention(Convention::Normal), None, share);
        Self {
            each: games.into_iter().map(normal).collect(),
            convention,
            joined: None,
            options,
            work: 0,
        }
    }

    /// Sets the work that each further question may take.
    pub fn set_budget(&mut self, budget: u64) {
        self.options.budget = budget;
    }

    /// The work done so far, in the units of the budget.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// Whether the player to move wins.
    ///
    /// # Errors
    ///
    /// If a limit is passed.
    ///
    /// ```
    /// # use pearls_core::{Convention, Outcome, Position, SumSolver};
    /// let mut sum = SumSolver::new(["0.07".parse()?, "kayles".parse()?], Convention::Misere);
    /// assert_eq!(sum.outcome(&[[10].into(), [4].into()])?, Outcome::Losing);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn outcome(&mut self, position: &[Position]) -> Result<Outcome, SolveError> {
        self.ask(|sum, budget| {
            let Some(values) = sum.values(position, budget)? else {
                let (methods, rows) = sum.join(position)?;
                return methods.outcome(&rows, budget);
            };
            let total = values
                .into_iter()
                .fold(Tame::beside(sum.convention), Tame::plus);
            Ok(Outcome::of(total.misere_value() == 0))
        })
    }

    /// The first move that leaves the opponent lost, with the index of its game; `None` if the
    /// position is lost or over.
    ///
    /// # Errors
    ///
    /// If a limit is passed.
    pub fn winning_move(
        &mut self,
        position: &[Position],
    ) -> Result<Option<(usize, Move)>, SolveError> {
        self.ask(|sum, budget| {
            let Some(values) = sum.values(position, budget)? else {
                let (methods, rows) = sum.join(position)?;
                let best = methods.winning_moves(&rows, 1, budget)?.next();
                return Ok(best.and_then(|mv| sum.own_move(position, &rows, mv)));
            };
            let total = values
                .iter()
                .copied()
                .fold(Tame::beside(sum.convention), Tame::plus);
            let firm = values.iter().filter(|value| value.is_firm).count();
            for (index, own) in values.into_iter().enumerate() {
                let is_firm =
                    sum.convention == Convention::Normal || firm > usize::from(own.is_firm);
                let others = Tame {
                    value: total.value ^ own.value,
                    is_firm,
                };
                if let Some(mv) = sum.each[index]
                    .moves_beside(&position[index], others, 1)?
                    .next()
                {
                    return Ok(Some((index, mv)));
                }
            }
            Ok(None)
        })
    }

    /// How many moves are left if the winner hurries and the loser delays.
    ///
    /// # Errors
    ///
    /// If a limit is passed.
    ///
    /// ```
    /// # use pearls_core::{Convention, Position, SumSolver};
    /// let mut sum = SumSolver::new(["0.07".parse()?, "kayles".parse()?], Convention::Misere);
    /// assert_eq!(sum.moves_to_end(&[[2].into(), [1].into()])?, 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn moves_to_end(&mut self, position: &[Position]) -> Result<u64, SolveError> {
        self.ask(|sum, budget| {
            sum.check_functions(position, budget)?;
            let (methods, rows) = sum.join(position)?;
            methods.moves_to_end(&rows, budget)
        })
    }

    /// The first move that wins soonest or, in a lost position, holds out longest, with the index
    /// of its game; `None` if the game is over.
    ///
    /// # Errors
    ///
    /// If a limit is passed.
    ///
    /// ```
    /// # use pearls_core::{Convention, Move, Position, SumSolver};
    /// let mut sum = SumSolver::new(["kayles".parse()?, "nim".parse()?], Convention::Misere);
    /// assert_eq!(sum.best_move(&[[1].into(), [5].into()])?, Some((1, Move::take(0, 5))));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn best_move(
        &mut self,
        position: &[Position],
    ) -> Result<Option<(usize, Move)>, SolveError> {
        self.ask(|sum, budget| {
            sum.check_functions(position, budget)?;
            let (methods, rows) = sum.join(position)?;
            let best = methods.best_move(&rows, budget)?;
            Ok(best.and_then(|mv| sum.own_move(position, &rows, mv)))
        })
    }

    /// Gives a question its budget, and counts its work.
    fn ask<T>(
        &mut self,
        question: impl FnOnce(&mut Self, &mut Budget) -> Result<T, SolveError>,
    ) -> Result<T, SolveError> {
        let mut work = self.work;
        let answer = Budget::run(self.options.budget, &mut work, |budget| {
            question(self, budget)
        });
        self.work = work;
        answer.map_err(|error| error.naming(self.options.memory_limit))
    }

    /// Finds a bad option while its heap still has its own number.
    fn check_functions(
        &mut self,
        position: &[Position],
        budget: &mut Budget,
    ) -> Result<(), SolveError> {
        let mut each = self.each.iter_mut().zip(position);
        each.try_for_each(|(methods, rows)| methods.check_function(rows, budget))
    }

    /// The value of each game's rows, unless play is misère and a game is wild.
    fn values(
        &mut self,
        position: &[Position],
        budget: &mut Budget,
    ) -> Result<Option<Vec<Tame>>, SolveError> {
        self.check_functions(position, budget)?;
        let each = self.each.iter_mut().zip(position);
        each.map(|(methods, rows)| match self.convention {
            Convention::Misere => methods.tame_value(rows, budget),
            Convention::Normal => methods
                .grundy_value(rows, budget)
                .map(|n| Some(Tame::of_nim(n))),
        })
        .collect()
    }

    /// The games as one, and the position in that game.
    fn join(&mut self, position: &[Position]) -> Result<(&mut Methods, Position), SolveError> {
        let largest = (0..self.each.len()).map(|at| position.get(at).map_or(0, Position::largest));
        let largest = Vec::from_iter(largest);
        if largest.iter().any(|&heap| heap > MAX_JOINED) {
            return Err(SolveError::TooLarge);
        }
        let offsets = |largest: &[u64]| {
            Vec::from_iter(
                largest
                    .iter()
                    .scan(0, |sum, n| Some(std::mem::replace(sum, *sum + n))),
            )
        };
        self.joined
            .take_if(|(held, _)| held.iter().zip(&largest).any(|(held, n)| n > held));
        let (held, methods) = self.joined.get_or_insert_with(|| {
            let games = self.each.iter().map(|methods| methods.game.clone());
            let games = games.zip(offsets(&largest));
            let game = joined(games.collect()).with_convention(self.convention);
            (
                largest,
                Methods::new(game, None, self.options.memory_limit / 2),
            )
        });
        let rows = position
            .iter()
            .zip(offsets(held))
            .flat_map(|(rows, offset)| {
                rows.rows()
                    .iter()
                    .map(move |&heap| if heap > 0 { offset + heap } else { 0 })
            });
        Ok((methods, rows.collect()))
    }

    /// A move of the joined game as one of its own game, which has the same place among the moves.
    fn own_move(&self, position: &[Position], rows: &Position, mv: Move) -> Option<(usize, Move)> {
        let place = self
            .joined
            .as_ref()?
            .1
            .game
            .moves(rows)
            .position(|listed| listed == mv)?;
        let each = self.each.iter().zip(position).enumerate();
        let mut moves = each.flat_map(|(index, (methods, rows))| {
            methods.game.moves(rows).map(move |mv| (index, mv))
        });
        moves.nth(place)
    }
}
