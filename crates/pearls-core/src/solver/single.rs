//! The solver of one heap game.

use super::methods::Methods;
use super::options::SolverOptions;
use super::start::{Draws, StartOptions};
use crate::bouton;
use crate::budget::{self, Budget, Metered, SolveError};
use crate::game::Game;
use crate::misere::{Genus, Quotient};
use crate::moves::Move;
use crate::outcome::{Convention, Outcome};
use crate::position::Position;
use crate::tame::Tame;
use crate::valuation::Moves;

/// Plays a heap game perfectly, and keeps what it learns for the next question.
///
/// | game | method | once that is done, an outcome takes |
/// | --- | --- | --- |
/// | Nim | Bouton's rule | one pass over the rows, with no allocation |
/// | one heap of a subtraction game | a sieve of the losing heaps | a binary search |
/// | a function, where few heaps can be reached | a search of those heaps alone | one pass |
/// | normal play | Grundy values, up to the largest row or a proved period | one pass |
/// | misère play, while every heap is tame | the same Grundy values | one pass |
/// | misère play | the quotient, up to the largest row or a proved period | one pass |
/// | misère play, past the quotient | the game tree, searched in turns with the quotient | a search |
///
/// No answer depends on the method. A question fails with [`SolveError::Budget`] when its budget
/// ends, and goes on from there if it is asked again; so a small budget keeps a frame rate.
///
/// ```
/// # use pearls_core::{Outcome, Position, Solver};
/// let mut solver = Solver::new("kayles".parse()?);
/// let position = Position::from([1_000_000_000_000_000_000, 7, 12]);
/// let best = solver.winning_move(&position)?.expect("a win");
/// let next = solver.game().after(&position, best)?;
/// assert_eq!(solver.outcome(&next)?, Outcome::Losing);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Solver {
    game: Game,
    /// Absent for Nim.
    methods: Option<Box<Methods>>,
    pub(crate) budget: u64,
    memory_limit: u64,
    work: u64,
    draws: Option<Draws>,
}

impl Solver {
    /// The work of about 10 ms.
    pub const FRAME_BUDGET: u64 = budget::FRAME_BUDGET;
    /// The work that each question may take unless told otherwise: about 10 s.
    pub const DEFAULT_BUDGET: u64 = budget::DEFAULT_BUDGET;

    /// A solver with the default limits. It does no work until it is asked.
    pub fn new(game: Game) -> Self {
        Self::with_options(game, SolverOptions::new())
    }

    /// A solver with the given limits.
    pub fn with_options(game: Game, options: SolverOptions) -> Self {
        Self::start(game, None, options)
    }

    /// A solver for a quotient's game, which starts from all that the quotient has proved.
    pub fn from_quotient(quotient: Quotient, options: SolverOptions) -> Self {
        Self::start(quotient.game().clone(), Some(quotient), options)
    }

    fn start(game: Game, saved: Option<Quotient>, options: SolverOptions) -> Self {
        Self {
            methods: Methods::new(&game, saved, options.memory_limit).map(Box::new),
            game,
            budget: options.budget,
            memory_limit: options.memory_limit,
            work: 0,
            draws: None,
        }
    }

    /// The game that it plays.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Sets the work that each further question may take.
    pub fn set_budget(&mut self, budget: u64) {
        self.budget = budget;
    }

    /// The work done so far, in the units of the budget.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// The largest heap such that any position of no larger ones is answered without a search.
    /// With a proved period that is `u64::MAX`.
    pub fn solved_up_to(&self) -> u64 {
        self.methods
            .as_deref()
            .map_or(u64::MAX, Methods::solved_up_to)
    }

    /// The limit that keeps [`solved_up_to`](Self::solved_up_to) from growing in misère play, if
    /// the quotient has met one. Larger heaps are then left to the search, whose cost is
    /// exponential.
    pub fn quotient_limit(&self) -> Option<&SolveError> {
        self.methods.as_ref()?.stuck.as_ref()
    }

    /// The quotient that it has proved so far, to be saved. Nim and normal play need none.
    pub fn quotient(&self) -> Option<&Quotient> {
        self.methods.as_ref()?.quotient()
    }

    /// Whether the player to move wins. When the game is over, that player has won misère play and
    /// lost normal play.
    ///
    /// # Errors
    ///
    /// [`SolveError::Budget`] or [`SolveError::Memory`].
    pub fn outcome(&mut self, position: &Position) -> Result<Outcome, SolveError> {
        let convention = self.game.convention();
        self.ask(
            || Outcome::of(bouton::is_losing(position.rows(), convention)),
            |methods, budget| methods.outcome(position, budget),
        )
    }

    /// The first move, in the order of [`Game::moves`], that leaves the opponent lost; `None` if
    /// the position is lost or over. In a lost one, play [`Game::fallback_move`].
    ///
    /// With a proved period, it looks at no more than a preperiod and a period of splits for each
    /// row and take, however large the rows. With a saltus, a row of more than 2^26 moves is not
    /// looked through: the move is then one that the proof of the period gives.
    ///
    /// # Errors
    ///
    /// [`SolveError::Budget`] or [`SolveError::Memory`].
    pub fn winning_move(&mut self, position: &Position) -> Result<Option<Move>, SolveError> {
        Ok(self.winners(position, 1)?.next())
    }

    /// Every move that leaves the opponent lost, in the order of [`Game::moves`]. They are listed
    /// lazily, as a huge heap may have 10^17 of them.
    ///
    /// # Errors
    ///
    /// [`SolveError::Budget`] or [`SolveError::Memory`]; with a saltus, [`SolveError::TooLarge`]
    /// for a row of more than 2^26 moves.
    pub fn winning_moves<'a>(
        &'a mut self,
        position: &'a Position,
    ) -> Result<impl Iterator<Item = Move> + 'a, SolveError> {
        self.winners(position, usize::MAX)
    }

    /// Every move, lazily and in the order of [`Game::moves`], with the outcome for the player who
    /// makes it.
    ///
    /// # Errors
    ///
    /// Those of [`winning_moves`](Self::winning_moves).
    ///
    /// ```
    /// # use pearls_core::{Game, Outcome::*, Position, Solver};
    /// let (mut solver, row) = (Solver::new(Game::default()), Position::from([3]));
    /// assert!(solver.marked_moves(&row)?.map(|(_, mark)| mark).eq([Losing, Winning, Losing]));
    /// # Ok::<(), pearls_core::SolveError>(())
    /// ```
    pub fn marked_moves<'a>(
        &'a mut self,
        position: &'a Position,
    ) -> Result<impl Iterator<Item = (Move, Outcome)> + 'a, SolveError> {
        let Self {
            game,
            methods,
            work,
            ..
        } = self;
        let mut winners = match methods {
            None => Winners::Nim(bouton::winning_moves(position.rows(), game.convention())),
            Some(methods) => {
                let all = Budget::run(self.budget, work, |budget| {
                    methods.winning_moves(position, usize::MAX, budget)
                });
                Winners::Other(all.map_err(|error| error.naming(self.memory_limit))?)
            }
        }
        .peekable();
        let moves = game.moves(position);
        Ok(moves.map(move |mv| (mv, Outcome::of(winners.next_if_eq(&mv).is_none()))))
    }

    /// The remoteness: how many moves are left if the winner hurries and the loser delays. The
    /// winner makes half of them, rounded up if it is their turn.
    ///
    /// Nim takes one pass. Any other game takes a search, in which the winner tries only winning
    /// moves. A short win is found at once; a long one takes time exponential in the pearls.
    ///
    /// # Errors
    ///
    /// [`SolveError::Budget`], [`SolveError::Memory`] or [`SolveError::TooLarge`].
    ///
    /// ```
    /// # use pearls_core::{Game, Position, Solver};
    /// assert_eq!(Solver::new(Game::default()).moves_to_end(&Position::from([4, 4, 7])), Ok(8));
    /// ```
    pub fn moves_to_end(&mut self, position: &Position) -> Result<u64, SolveError> {
        let convention = self.game.convention();
        let moves = self.ask(
            || bouton::moves_to_end(position.rows(), convention),
            |methods, budget| methods.moves_to_end(position, budget).map(u128::from),
        )?;
        moves.try_into().map_err(|_| SolveError::TooLarge)
    }

    /// A move that wins soonest or, in a lost position, holds out longest; `None` if the game is
    /// over. It costs as much as [`moves_to_end`](Self::moves_to_end).
    ///
    /// # Errors
    ///
    /// Those of [`moves_to_end`](Self::moves_to_end).
    ///
    /// ```
    /// # use pearls_core::{Game, Move, Position, Solver};
    /// let best = Solver::new(Game::default()).best_move(&Position::from([4, 4, 7]));
    /// assert_eq!(best, Ok(Some(Move::take(2, 7))));
    /// ```
    pub fn best_move(&mut self, position: &Position) -> Result<Option<Move>, SolveError> {
        let convention = self.game.convention();
        self.ask(
            || bouton::best_move(position.rows(), convention),
            |methods, budget| methods.best_move(position, budget),
        )
    }

    /// The position's Grundy value, which describes normal play whatever the game's convention.
    ///
    /// # Errors
    ///
    /// [`SolveError::Budget`] or [`SolveError::Memory`].
    ///
    /// ```
    /// # use pearls_core::{Position, Solver};
    /// let mut solver = Solver::new("dawsons-chess".parse()?);
    /// assert_eq!(solver.grundy_value(&Position::from([13, 15]))?, 4 ^ 5);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn grundy_value(&mut self, position: &Position) -> Result<u64, SolveError> {
        self.ask(
            || bouton::value(position.rows()).value,
            |methods, budget| methods.grundy_value(position, budget),
        )
    }

    /// The position's genus, whatever the game's convention. Its first misère value is the
    /// position's misère nim-value.
    ///
    /// # Errors
    ///
    /// [`SolveError::Budget`] or [`SolveError::Memory`].
    ///
    /// ```
    /// # use pearls_core::{Position, Solver};
    /// let genus = Solver::new("grundy".parse()?).genus(&Position::from([13]))?;
    /// assert_eq!((genus.grundy_value(), genus.misere_value(0)), (3, 1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn genus(&mut self, position: &Position) -> Result<Genus, SolveError> {
        let formula = || {
            let Tame { value, is_firm } = bouton::value(position.rows());
            Genus::of_nim(value, is_firm)
        };
        self.ask(formula, |methods, budget| methods.genus(position, budget))
    }

    /// The least wild heap up to `largest`; `None` if all of them are tame. It takes about as long
    /// as their Grundy values.
    ///
    /// # Errors
    ///
    /// [`SolveError::Budget`] or [`SolveError::Memory`].
    ///
    /// ```
    /// # use pearls_core::Solver;
    /// assert_eq!(Solver::new("kayles".parse()?).first_wild_heap(100)?, Some(5));
    /// assert_eq!(Solver::new("lasker".parse()?).first_wild_heap(u64::MAX)?, None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn first_wild_heap(&mut self, largest: u64) -> Result<Option<u64>, SolveError> {
        self.ask(
            || None,
            |methods, budget| methods.first_wild_heap(largest, budget),
        )
    }

    /// A position as the options describe it, with rising rows; `None` if there is none. A seed
    /// gives the same one on every platform and budget.
    ///
    /// It tries positions until one fits, so a rare or impossible wish costs all of them.
    ///
    /// # Errors
    ///
    /// Those of [`moves_to_end`](Self::moves_to_end), and [`SolveError::TooLarge`] past 64 rows or
    /// 2^120 lists of rows.
    ///
    /// ```
    /// # use pearls_core::{Game, Solver, play::StartOptions};
    /// let too_long = StartOptions::new().rows(2).largest_row(3).win_in(9);
    /// assert_eq!(Solver::new(Game::default()).starting_position(&too_long, 0), Ok(None));
    /// ```
    pub fn starting_position(
        &mut self,
        options: &StartOptions,
        seed: u64,
    ) -> Result<Option<Position>, SolveError> {
        let paused = self
            .draws
            .take()
            .filter(|draws| draws.is_for(options, seed));
        let mut draws = paused
            .or_else(|| Draws::new(options, seed))
            .ok_or(SolveError::TooLarge)?;
        let mut budget = Budget::new(self.budget);
        let found = self.draw_until_found(&mut draws, &mut budget);
        self.work += budget.spent();
        self.draws = Some(draws);
        found.map_err(|error| error.naming(self.memory_limit))
    }

    fn draw_until_found(
        &mut self,
        draws: &mut Draws,
        budget: &mut Budget,
    ) -> Result<Option<Position>, SolveError> {
        while let Some(position) = draws.position() {
            budget.check()?;
            if self.is_start(&position, draws.win_in(), budget)? {
                return Ok(Some(position));
            }
            budget.charge(100 + 50 * position.rows().len());
            draws.advance();
        }
        Ok(None)
    }

    fn is_start(
        &mut self,
        position: &Position,
        win_in: Option<u64>,
        budget: &mut Budget,
    ) -> Result<bool, SolveError> {
        let convention = self.game.convention();
        let Some(own_moves) = win_in else {
            let outcome = match &mut self.methods {
                Some(methods) => methods.outcome(position, budget)?,
                None => Outcome::of(bouton::is_losing(position.rows(), convention)),
            };
            return Ok(outcome == Outcome::Winning && !self.game.is_over(position));
        };
        // The winner makes the last move of normal play, and the loser that of misère play.
        let last_is_own = u64::from(convention == Convention::Normal);
        let Some(length) = own_moves.saturating_mul(2).checked_sub(last_is_own) else {
            return Ok(false);
        };
        match &mut self.methods {
            Some(methods) => methods.lasts(position, length, budget),
            None => Ok(bouton::moves_to_end(position.rows(), convention) == length.into()),
        }
    }

    /// The position's value under `convention`, unless that is misère and a heap no larger than its
    /// largest is wild.
    pub(super) fn value_under(
        &mut self,
        convention: Convention,
        position: &Position,
    ) -> Result<Option<Tame>, SolveError> {
        match convention {
            Convention::Normal => self
                .grundy_value(position)
                .map(|value| Some(Tame::of_nim(value))),
            Convention::Misere => self.ask(
                || Some(bouton::value(position.rows())),
                |methods, budget| methods.tame_value(position, budget),
            ),
        }
    }

    /// The first move that wins beside other games whose sum is `outside`, once the position has
    /// its [`value_under`](Self::value_under) their convention.
    pub(super) fn move_beside(
        &self,
        position: &Position,
        outside: Tame,
    ) -> Result<Option<Move>, SolveError> {
        Ok(match &self.methods {
            Some(methods) => methods.moves_beside(position, outside, 1)?.next(),
            None => bouton::moves_beside(position.rows(), outside).next(),
        })
    }

    /// The winning moves, of which only the first `wanted` need be there.
    fn winners<'a>(
        &'a mut self,
        position: &'a Position,
        wanted: usize,
    ) -> Result<Winners<'a, impl Iterator<Item = Move> + use<'a>>, SolveError> {
        let convention = self.game.convention();
        self.ask(
            || Winners::Nim(bouton::winning_moves(position.rows(), convention)),
            |methods, budget| {
                methods
                    .winning_moves(position, wanted, budget)
                    .map(Winners::Other)
            },
        )
    }

    /// Answers by Nim's formula, or else gives the question its budget and counts its work.
    #[inline]
    fn ask<'a, T>(
        &'a mut self,
        formula: impl FnOnce() -> T,
        question: impl FnOnce(&'a mut Methods, &mut Budget) -> Result<T, SolveError>,
    ) -> Result<T, SolveError> {
        let Some(methods) = self.methods.as_deref_mut() else {
            return Ok(formula());
        };
        let limit = self.memory_limit;
        let answer = Budget::run(self.budget, &mut self.work, |budget| {
            question(methods, budget)
        });
        answer.map_err(|error| error.naming(limit))
    }
}

/// Winning moves. Those of Nim need no allocation.
enum Winners<'a, N> {
    Nim(N),
    Other(Moves<'a>),
}

impl<N: Iterator<Item = Move>> Iterator for Winners<'_, N> {
    type Item = Move;

    fn next(&mut self) -> Option<Move> {
        match self {
            Self::Nim(moves) => moves.next(),
            Self::Other(moves) => moves.next(),
        }
    }
}
