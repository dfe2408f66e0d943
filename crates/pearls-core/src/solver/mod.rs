//! Playing heap games: the solver that picks a method, and the opponents built on it.

mod endgame;
mod methods;
mod start;
mod sum;
mod wild;

use self::methods::Methods;
use self::start::Draws;
pub use self::start::StartOptions;
pub use self::sum::SumSolver;
use crate::budget::{self, Budget, DEFAULT_MEMORY, SolveError};
use crate::game::Game;
use crate::misere::{Genus, Quotient};
use crate::moves::Move;
use crate::outcome::Outcome;
use crate::position::Position;

/// The limits of a [`Solver`].
///
/// ```
/// # use pearls_core::{Position, SolveError, Solver, SolverOptions};
/// let options = SolverOptions::new().budget(1000);
/// let mut solver = Solver::with_options("officers normal".parse()?, options);
/// assert_eq!(solver.outcome(&Position::from([1_000_000])), Err(SolveError::Budget));
/// # Ok::<(), pearls_core::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SolverOptions {
    pub(crate) budget: u64,
    memory_limit: u64,
}

impl SolverOptions {
    /// 10^10 units of work for each question, which is some ten seconds, and 1 GiB.
    pub const fn new() -> Self {
        Self {
            budget: Solver::DEFAULT_BUDGET,
            memory_limit: DEFAULT_MEMORY,
        }
    }

    /// The work that each question may take, in units of about a nanosecond.
    #[must_use]
    pub const fn budget(mut self, budget: u64) -> Self {
        self.budget = budget;
        self
    }

    /// The most bytes to hold. In misère play, the quotient and the search get half each,
    /// and any Grundy values come out of the search's half.
    #[must_use]
    pub const fn memory_limit(mut self, bytes: u64) -> Self {
        self.memory_limit = bytes;
        self
    }
}

impl Default for SolverOptions {
    fn default() -> Self {
        Self::new()
    }
}

/// Plays a heap game perfectly, and keeps what it learns for the next question.
///
/// | game | method | once that is done, an outcome takes |
/// | --- | --- | --- |
/// | Nim | Bouton's rule | one pass over the rows |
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
    methods: Box<Methods>,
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
            methods: Box::new(Methods::new(game, saved, options.memory_limit)),
            budget: options.budget,
            memory_limit: options.memory_limit,
            work: 0,
            draws: None,
        }
    }

    /// The game that it plays.
    pub fn game(&self) -> &Game {
        &self.methods.game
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
        self.methods.solved_up_to()
    }

    /// The limit that keeps [`solved_up_to`](Self::solved_up_to) from growing in misère play, if
    /// the quotient has met one. Larger heaps are then left to the search, whose cost is
    /// exponential.
    pub fn quotient_limit(&self) -> Option<&SolveError> {
        self.methods.stuck.as_ref()
    }

    /// The quotient that it has proved so far, to be saved. Nim and normal play need none.
    pub fn quotient(&self) -> Option<&Quotient> {
        self.methods.quotient()
    }

    /// Whether the player to move wins. When the game is over, that player has won misère play and
    /// lost normal play.
    ///
    /// # Errors
    ///
    /// [`SolveError::Budget`] or [`SolveError::Memory`].
    pub fn outcome(&mut self, position: &Position) -> Result<Outcome, SolveError> {
        self.ask(|methods, budget| methods.outcome(position, budget))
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
        Ok(self
            .ask(|methods, budget| methods.winning_moves(position, 1, budget))?
            .next())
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
        self.ask(|methods, budget| methods.winning_moves(position, usize::MAX, budget))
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
        self.ask(|methods, budget| methods.marked_moves(position, budget))
    }

    /// The remoteness: how many moves are left if the winner hurries and the loser delays. The
    /// winner makes half of them, rounded up if it is their turn.
    ///
    /// Nim takes one pass. Any other game needs every position that can be reached.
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
        self.ask(|methods, budget| methods.moves_to_end(position, budget))
    }

    /// A move that wins soonest or, in a lost position, holds out longest; `None` if the game is
    /// over. It costs as much as [`moves_to_end`](Self::moves_to_end).
    ///
    /// # Errors
    ///
    /// [`SolveError::Budget`] or [`SolveError::Memory`].
    ///
    /// ```
    /// # use pearls_core::{Game, Move, Position, Solver};
    /// let best = Solver::new(Game::default()).best_move(&Position::from([4, 4, 7]));
    /// assert_eq!(best, Ok(Some(Move::take(2, 7))));
    /// ```
    pub fn best_move(&mut self, position: &Position) -> Result<Option<Move>, SolveError> {
        self.ask(|methods, budget| methods.best_move(position, budget))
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
        self.ask(|methods, budget| methods.grundy_value(position, budget))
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
        self.ask(|methods, budget| methods.genus(position, budget))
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
        self.ask(|methods, budget| methods.first_wild_heap(largest, budget))
    }

    /// Gives a question its budget, and counts its work.
    fn ask<'a, T>(
        &'a mut self,
        question: impl FnOnce(&'a mut Methods, &mut Budget) -> Result<T, SolveError>,
    ) -> Result<T, SolveError> {
        let methods = &mut *self.methods;
        let limit = self.memory_limit;
        let answer = Budget::run(self.budget, &mut self.work, |budget| {
            question(methods, budget)
        });
        answer.map_err(|error| error.naming(limit))
    }
}
