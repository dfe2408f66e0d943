//! Why a user's move is not made.

use crate::moves::MoveError;

/// Why a user's move is not made. The messages are written for the player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlayError {
    /// The computer is to move.
    #[error("it is the computer's turn")]
    NotYourTurn,
    /// No move is left.
    #[error("the game is over")]
    GameOver,
    /// A [`Pick`](crate::play::Pick) has neither pearls nor cuts.
    #[error("no pearls are chosen")]
    NothingPicked,
    /// The game takes pearls that stand side by side, and those picked do not.
    #[error("in this game, the pearls that are taken must stand side by side")]
    NotAdjacent,
    /// A pick would leave its row in four pieces or more.
    #[error("no move leaves a row in more than three pieces")]
    TooManyParts,
    /// The move breaks the game's rules.
    #[error(transparent)]
    Illegal(#[from] MoveError),
}
