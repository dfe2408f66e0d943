//! A match between a user and the computer.

use std::convert::Infallible;

use parlour_base::{Status, Task};

use super::error::PlayError;
use super::matches::{Match, Player};
use super::opponent::{Opponent, Strength};
use super::pick::Pick;
use super::thought::{Depth, Hint, Thought};
use crate::budget::{self, DEFAULT_MEMORY};
use crate::game::Game;
use crate::moves::Move;
use crate::position::Position;
use crate::solver::{Solver, SolverOptions};

/// The sides, the strength and the limits of a [`ComputerMatch`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MatchOptions {
    user: Player,
    strength: Strength,
    seed: u64,
    budget: u64,
    memory_limit: u64,
}

impl MatchOptions {
    /// The user moves first, against perfect play with [`ComputerMatch::DEFAULT_BUDGET`] and 1 GiB.
    pub const fn new() -> Self {
        Self {
            user: Player::First,
            strength: Strength::Perfect,
            seed: 0,
            budget: ComputerMatch::DEFAULT_BUDGET,
            memory_limit: DEFAULT_MEMORY,
        }
    }

    /// The side that the user plays.
    #[must_use]
    pub const fn user(mut self, user: Player) -> Self {
        self.user = user;
        self
    }

    /// How well the computer plays.
    #[must_use]
    pub const fn strength(mut self, strength: Strength) -> Self {
        self.strength = strength;
        self
    }

    /// Fixes the computer's random choices.
    #[must_use]
    pub const fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// The most work for one reply or hint, in units of about a nanosecond.
    #[must_use]
    pub const fn budget(mut self, budget: u64) -> Self {
        self.budget = budget;
        self
    }

    /// The most bytes that the computer's solver may hold.
    #[must_use]
    pub const fn memory_limit(mut self, bytes: u64) -> Self {
        self.memory_limit = bytes;
        self
    }
}

impl Default for MatchOptions {
    fn default() -> Self {
        Self::new()
    }
}

/// Where a [`ComputerMatch`] stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum State {
    /// The user is to move.
    UserToMove,
    /// The computer is to move: call [`ComputerMatch::reply`].
    ComputerToMove,
    /// The game is over, and the user has won.
    UserWon,
    /// The game is over, and the computer has won.
    ComputerWon,
}

/// A move that the computer has made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Reply {
    /// The move.
    pub chosen: Move,
    /// False if the computer meant to play its best, but met a limit and had to guess.
    pub is_proved: bool,
}

/// A match between a user and the computer: all of a game program but its screen.
///
/// The computer always moves within its budget. At [`Strength::Perfect`] it plays the fastest win
/// or the longest defence, in Nim and wherever at most 100 pearls and the budget allow. Its random
/// choices follow from the seed and the number of moves, so they survive an undo or a reload.
///
/// As a [`Task`], it works on the computer's move until that is made.
///
/// ```
/// # use pearls_core::{Move, Position, play::{ComputerMatch, State}};
/// let mut table = ComputerMatch::new("kayles".parse()?, Position::from([4]));
/// table.play(Move::take(0, 1))?;
/// while table.state() == State::ComputerToMove {
///     table.reply(ComputerMatch::FRAME_BUDGET); // Draw, or look for a key, here.
/// }
/// assert_eq!(table.played().position().rows(), [1]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct ComputerMatch {
    played: Match,
    options: MatchOptions,
    solver: Solver,
    /// The thinking about the present position.
    thought: Thought,
}

impl ComputerMatch {
    /// The work of about 10 ms.
    pub const FRAME_BUDGET: u64 = budget::FRAME_BUDGET;
    /// The most work for one reply or hint unless told otherwise: a second or two.
    pub const DEFAULT_BUDGET: u64 = 1_500_000_000;

    /// A match with the default options.
    pub fn new(game: Game, start: Position) -> Self {
        Self::with_options(Match::new(game, start), MatchOptions::new())
    }

    /// Goes on from a match, which may be new or have moves already.
    pub fn with_options(played: Match, options: MatchOptions) -> Self {
        let limits = SolverOptions::new().memory_limit(options.memory_limit);
        Self {
            solver: Solver::with_options(played.game().clone(), limits),
            thought: Thought::new(options.budget),
            played,
            options,
        }
    }

    /// The game, the rows and the moves so far. Save this, with the options, to go on later.
    pub fn played(&self) -> &Match {
        &self.played
    }

    /// The side that the user plays.
    pub fn user(&self) -> Player {
        self.options.user
    }

    /// How well the computer plays.
    pub fn strength(&self) -> Strength {
        self.options.strength
    }

    /// Sets how well the computer plays from now on.
    pub fn set_strength(&mut self, strength: Strength) {
        self.options.strength = strength;
    }

    /// Whose turn it is, or who has won.
    pub fn state(&self) -> State {
        match self.played.winner() {
            Some(winner) if winner == self.user() => State::UserWon,
            Some(_) => State::ComputerWon,
            None if self.played.turn() == self.user() => State::UserToMove,
            None => State::ComputerToMove,
        }
    }

    /// Makes the user's move, and returns it.
    ///
    /// # Errors
    ///
    /// If it is not the user's turn, or the move is illegal. Nothing changes then.
    pub fn play(&mut self, mv: Move) -> Result<Move, PlayError> {
        self.check_turn()?;
        self.played.play(mv)?;
        self.forget_thought();
        Ok(mv)
    }

    /// Makes the move that the user has picked on the pearls, and returns it.
    ///
    /// # Errors
    ///
    /// If it is not the user's turn, or the pick shows no legal move. Nothing changes then.
    pub fn play_pick(&mut self, pick: &Pick) -> Result<Move, PlayError> {
        self.check_turn()?;
        self.play(pick.to_move(self.played.game(), self.played.position())?)
    }

    /// Works on the computer's move for up to `slice` units. Once it has one, it makes the move and
    /// returns it. It does nothing unless the [`state`](Self::state) is [`State::ComputerToMove`].
    pub fn reply(&mut self, slice: u64) -> Option<Reply> {
        if self.state() != State::ComputerToMove {
            return None;
        }
        let mut opponent = Opponent::new(self.strength(), self.options.seed);
        for _ in 0..self.played.moves().len() / 2 {
            opponent.skip_turn();
        }
        let reply = if opponent.decides_to_think() {
            self.best_reply(slice)?
        } else {
            Reply {
                chosen: opponent.random_move(self.played.game(), self.played.position())?,
                is_proved: true,
            }
        };
        self.played
            .play(reply.chosen)
            .expect("the computer's moves are legal");
        self.forget_thought();
        Some(reply)
    }

    /// Works on a hint for up to `slice` units, and returns it once it has one. It does nothing
    /// unless the [`state`](Self::state) is [`State::UserToMove`].
    ///
    /// ```
    /// # use pearls_core::{Game, Position, play::ComputerMatch};
    /// let mut table = ComputerMatch::new(Game::default(), Position::from([5]));
    /// let hint = table.hint(u64::MAX).expect("the user is to move");
    /// assert_eq!(hint.to_string(), "You can win in 1: take 4 from row 1.");
    /// ```
    pub fn hint(&mut self, slice: u64) -> Option<Hint> {
        self.check_turn().ok()?;
        self.think(Depth::ShortestWin, slice)
    }

    /// Takes back the user's last move and any reply to it. Returns whether there was one.
    pub fn undo(&mut self) -> bool {
        let opening_moves = usize::from(self.user() == Player::Second);
        if self.played.moves().len() <= opening_moves {
            return false;
        }
        self.played.undo();
        if self.played.turn() != self.user() {
            self.played.undo();
        }
        self.forget_thought();
        true
    }

    /// Goes back to the starting rows.
    pub fn restart(&mut self) {
        while self.played.undo().is_some() {}
        self.forget_thought();
    }

    fn check_turn(&self) -> Result<(), PlayError> {
        match self.state() {
            State::UserToMove => Ok(()),
            State::ComputerToMove => Err(PlayError::NotYourTurn),
            State::UserWon | State::ComputerWon => Err(PlayError::GameOver),
        }
    }

    fn best_reply(&mut self, slice: u64) -> Option<Reply> {
        let depth = match self.strength() {
            Strength::Perfect => Depth::ShortestWin,
            _ => Depth::AnyWin,
        };
        let hint = self.think(depth, slice)?;
        let chosen = match (hint, self.thought.defence) {
            (Hint::Win { chosen, .. }, _) | (_, Some(chosen)) => chosen,
            _ => self.played.game().fallback_move(self.played.position())?,
        };
        let is_proved = hint != Hint::Unknown;
        Some(Reply { chosen, is_proved })
    }

    fn think(&mut self, depth: Depth, slice: u64) -> Option<Hint> {
        let position = self.played.position();
        let is_done = self
            .thought
            .proceed(&mut self.solver, position, depth, slice);
        is_done.then_some(self.thought.hint)
    }

    fn forget_thought(&mut self) {
        self.thought = Thought::new(self.options.budget);
    }
}

impl Task for ComputerMatch {
    type Error = Infallible;
    const FRAME_BUDGET: u64 = budget::FRAME_BUDGET;

    fn proceed(&mut self, budget: u64) -> Result<Status, Infallible> {
        self.reply(budget);
        Ok(Status::done_if(self.state() != State::ComputerToMove))
    }

    fn work(&self) -> u64 {
        self.solver.work()
    }
}
