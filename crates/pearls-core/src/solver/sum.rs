//! Sums of heaps of different games.

use super::joined::{Joined, MAX_JOINED};
use super::options::SolverOptions;
use super::single::Solver;
use crate::budget::{Budget, SolveError};
use crate::game::Game;
use crate::moves::Move;
use crate::outcome::{Convention, Outcome};
use crate::position::Position;
use crate::tame::Tame;

/// Plays a sum of heap games perfectly: a move is a move in any one of them.
///
/// A position is a [`Position`] for each game, in their order; missing ones are empty, and further
/// ones are ignored. Terms with the same moves count as one game, so a sum of one game is as fast
/// as a [`Solver`]. Normal play, and misère play of tame heaps, go by each game's Grundy values,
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
    /// A solver of the values of each distinct game, and which of them each term is.
    distinct: Vec<Solver>,
    game_of: Vec<usize>,
    convention: Convention,
    /// The distinct games as one, once a question has needed that, and its solver.
    whole: Option<(Joined, Solver)>,
    pub(crate) options: SolverOptions,
    work: u64,
}

impl SumSolver {
    /// The work of about 10 ms.
    pub const FRAME_BUDGET: u64 = Solver::FRAME_BUDGET;
    /// The work that each question may take unless told otherwise: about 10 s.
    pub const DEFAULT_BUDGET: u64 = Solver::DEFAULT_BUDGET;

    /// A solver with the default limits. A sum has one convention, which is the one given here.
    pub fn new(games: impl IntoIterator<Item = Game>, convention: Convention) -> Self {
        Self::with_options(games, convention, SolverOptions::new())
    }

    /// A solver with the given limits. Half of the memory is shared among the games' own values.
    pub fn with_options(
        games: impl IntoIterator<Item = Game>,
        convention: Convention,
        options: SolverOptions,
    ) -> Self {
        let mut distinct: Vec<Game> = Vec::new();
        let mut game_of = Vec::new();
        for game in games {
            let game = game.with_convention(Convention::Normal);
            let known = distinct.iter().position(|known| *known == game);
            game_of.push(known.unwrap_or(distinct.len()));
            if known.is_none() {
                distinct.push(game);
            }
        }
        let share = options.memory_limit / 2 / distinct.len().max(1) as u64;
        let solver = |game| Solver::with_options(game, SolverOptions::new().memory_limit(share));
        Self {
            distinct: distinct.into_iter().map(solver).collect(),
            game_of,
            convention,
            whole: None,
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
                return sum.ask_whole(position, budget, Solver::outcome);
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
                let best = sum.ask_whole(position, budget, Solver::winning_move)?;
                return Ok(best.and_then(|mv| sum.own_move(position, mv)));
            };
            let total = values.iter().fold(0, |xor, own| xor ^ own.value);
            let firm = values.iter().filter(|own| own.is_firm).count();
            for (term, own) in values.into_iter().enumerate() {
                let others = Tame {
                    value: total ^ own.value,
                    is_firm: sum.convention == Convention::Normal
                        || firm > usize::from(own.is_firm),
                };
                let solver = &sum.distinct[sum.game_of[term]];
                if let Some(mv) = solver.move_beside(&position[term], others)? {
                    return Ok(Some((term, mv)));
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
        self.ask(|sum, budget| sum.ask_whole(position, budget, Solver::moves_to_end))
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
        let best = self.ask(|sum, budget| sum.ask_whole(position, budget, Solver::best_move))?;
        Ok(best.and_then(|mv| self.own_move(position, mv)))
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

    /// Each row, with the index of its term and of that term's game.
    fn rows<'a>(&'a self, position: &'a [Position]) -> impl Iterator<Item = Row> + 'a {
        let terms = self.game_of.iter().zip(position).enumerate();
        terms.flat_map(|(term, (&game, rows))| {
            let rows = rows.rows().iter().enumerate();
            rows.map(move |(index, &size)| Row {
                term,
                index,
                game,
                size,
            })
        })
    }

    /// The value of each term's rows; `None` if the games are better solved as one.
    fn values(
        &mut self,
        position: &[Position],
        budget: &mut Budget,
    ) -> Result<Option<Vec<Tame>>, SolveError> {
        if self.distinct.len() == 1 {
            return Ok(None);
        }
        let convention = self.convention;
        // A game's terms are solved together first, so that one method covers all of them.
        let mut together = vec![Vec::new(); self.distinct.len()];
        for row in self.rows(position) {
            together[row.game].push(row.size);
        }
        for (solver, rows) in self.distinct.iter_mut().zip(together) {
            if lend(solver, budget, |solver| {
                solver.value_under(convention, &rows.into())
            })?
            .is_none()
            {
                return Ok(None);
            }
        }
        let mut values = Vec::new();
        for (&game, rows) in self.game_of.iter().zip(position) {
            let solver = &mut self.distinct[game];
            values.push(lend(solver, budget, |solver| {
                solver.value_under(convention, rows)
            })?);
        }
        Ok(values.into_iter().collect())
    }

    /// Puts a question to the solver of all games as one.
    fn ask_whole<T>(
        &mut self,
        position: &[Position],
        budget: &mut Budget,
        question: fn(&mut Solver, &Position) -> Result<T, SolveError>,
    ) -> Result<T, SolveError> {
        let rows = Vec::from_iter(self.rows(position));
        let (joined, solver) = self.join(&rows)?;
        let heaps = rows
            .iter()
            .map(|row| joined.heap(row.game, row.size))
            .collect();
        lend(solver, budget, |solver| question(solver, &heaps)).map_err(|error| match error {
            SolveError::NotSmaller { heap } => SolveError::NotSmaller {
                heap: joined.own_size(heap),
            },
            other => other,
        })
    }

    /// The games as one, with heaps that hold these rows.
    fn join(&mut self, rows: &[Row]) -> Result<&mut (Joined, Solver), SolveError> {
        let mut largest = vec![0; self.distinct.len()];
        for row in rows {
            largest[row.game] = row.size.max(largest[row.game]);
        }
        if largest.len() > 1 && largest.iter().any(|&heap| heap > MAX_JOINED) {
            return Err(SolveError::TooLarge);
        }
        if self
            .whole
            .as_ref()
            .is_some_and(|(joined, _)| !joined.holds(&largest))
        {
            self.whole = None;
        }
        Ok(self.whole.get_or_insert_with(|| {
            let games = self.distinct.iter().map(|solver| solver.game().clone());
            let joined = Joined::new(games.zip(largest));
            // A single game needs no memory for values apart from this solver's.
            let shares = self.distinct.len().clamp(1, 2) as u64;
            let limits = SolverOptions::new().memory_limit(self.options.memory_limit / shares);
            let solver =
                Solver::with_options(joined.game().with_convention(self.convention), limits);
            (joined, solver)
        }))
    }

    /// A move of the games as one, as a term and a move of its own game.
    fn own_move(&self, position: &[Position], mv: Move) -> Option<(usize, Move)> {
        let row = self.rows(position).nth(mv.row())?;
        if self.distinct.len() == 1 {
            return Some((row.term, mv.in_row(row.index)));
        }
        // The move has the same place among the moves of its row in both games.
        let (joined, whole) = self.whole.as_ref()?;
        let mut joined_moves = whole
            .game()
            .rule
            .moves(mv.row(), joined.heap(row.game, row.size));
        let place = joined_moves.position(|(listed, _)| listed == mv)?;
        let (own, _) = self.distinct[row.game]
            .game()
            .rule
            .moves(row.index, row.size)
            .nth(place)?;
        Some((row.term, own))
    }
}

/// A row of a sum.
#[derive(Clone, Copy)]
struct Row {
    term: usize,
    /// Its place in its term.
    index: usize,
    /// The index of its distinct game.
    game: usize,
    size: u64,
}

/// Asks a solver a question, and pays for it from `budget`.
fn lend<T>(solver: &mut Solver, budget: &mut Budget, question: impl FnOnce(&mut Solver) -> T) -> T {
    let before = solver.work();
    solver.set_budget(budget.left());
    let answer = question(solver);
    budget.spend(solver.work() - before);
    answer
}
