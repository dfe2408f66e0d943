//! A game in progress: turns, undo and the winner.

use crate::game::Game;
use crate::moves::{Move, MoveError};
use crate::outcome::Convention;
use crate::position::Position;

/// One of the two sides of a [`Match`]. With `serde` it is `"first"` or `"second"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
pub enum Player {
    /// The side that moves first.
    First,
    /// The side that answers.
    Second,
}

impl Player {
    /// The other side.
    ///
    /// ```
    /// # use pearls_core::Player;
    /// assert_eq!(Player::First.other(), Player::Second);
    /// ```
    #[must_use]
    pub const fn other(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }
}

/// A game in progress, with the moves that led to it.
///
/// With `serde` it is `{"game": "nim", "start": [3, 4], "moves": ["take 1 from row 2"]}`, and
/// loading replays the moves.
///
/// ```
/// # use pearls_core::{Game, Match, Move, Player, Position};
/// let mut table = Match::new(Game::default(), Position::from([2]));
/// table.play(Move::take(0, 2))?;
/// assert_eq!(table.winner(), Some(Player::Second));
/// table.undo();
/// assert_eq!((table.turn(), table.position().rows()), (Player::First, &[2][..]));
/// # Ok::<(), pearls_core::MoveError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Match {
    game: Game,
    position: Position,
    history: Vec<Played>,
}

/// A move, with what is needed to take it back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Played {
    chosen: Move,
    /// The size that its row had, and the number of parts that it left.
    size: u64,
    parts: usize,
}

impl Match {
    /// Starts from `position`, with [`Player::First`] to move.
    pub fn new(game: Game, position: Position) -> Self {
        Self {
            game,
            position,
            history: Vec::new(),
        }
    }

    /// The rules.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The rows as they now stand.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The rows as they stood before the first move.
    pub fn start(&self) -> Position {
        let mut rewound = self.clone();
        while rewound.undo().is_some() {}
        rewound.position
    }

    /// The moves made so far, from the first.
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = Move> + ExactSizeIterator + '_ {
        self.history.iter().map(|played| played.chosen)
    }

    /// Whose turn it is, or would be if the game is over.
    pub fn turn(&self) -> Player {
        [Player::First, Player::Second][self.history.len() % 2]
    }

    /// Who has won, once no move is left.
    ///
    /// ```
    /// # use pearls_core::{Game, Match, Move, Position};
    /// let mut table = Match::new(Game::default(), Position::from([2]));
    /// table.play(Move::take(0, 2))?;
    /// assert_eq!(table.winner(), Some(table.turn()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn winner(&self) -> Option<Player> {
        let winner = match self.game.convention() {
            Convention::Misere => self.turn(),
            Convention::Normal => self.turn().other(),
        };
        self.game.is_over(&self.position).then_some(winner)
    }

    /// Makes a move for the player whose turn it is.
    ///
    /// # Errors
    ///
    /// If the move is illegal. Nothing changes then.
    ///
    /// ```
    /// # use pearls_core::{Game, Match, Move, Position};
    /// let mut table = Match::new(Game::default(), Position::from([2]));
    /// assert!(table.play(Move::take(0, 3)).is_err());
    /// assert!(table.play(Move::take(0, 1)).is_ok());
    /// ```
    pub fn play(&mut self, mv: Move) -> Result<(), MoveError> {
        let parts = self.game.rule.check(self.position.rows(), mv)?;
        self.history.push(Played {
            chosen: mv,
            size: self.position.rows()[mv.row()],
            parts: parts.len(),
        });
        self.position.replace(mv.row(), &parts);
        Ok(())
    }

    /// Takes back the last move and returns it; `None` at the start.
    ///
    /// ```
    /// # use pearls_core::{Game, Match, Move, Position};
    /// let mut table = Match::new(Game::default(), Position::from([2]));
    /// table.play(Move::take(0, 1))?;
    /// assert_eq!((table.undo(), table.undo()), (Some(Move::take(0, 1)), None));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn undo(&mut self) -> Option<Move> {
        let last = self.history.pop()?;
        self.position
            .restore(last.chosen.row(), last.parts, last.size);
        Some(last.chosen)
    }
}
