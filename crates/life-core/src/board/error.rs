//! Why a pattern or a rule does not suit a board.

use crate::format::ReadError;

/// Why a pattern or a rule does not suit a [`Board`](crate::Board).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// The pattern has a cell beyond the board's edges.
    #[error("the pattern has cells outside a board, whose coordinates go from -32 to 31")]
    Outside,
    /// The pattern has a cell that is neither dead nor alive.
    #[error("a board's cells are dead or alive, but ({x}, {y}) has state {state}")]
    #[non_exhaustive]
    State {
        /// The column.
        x: i64,
        /// The row.
        y: i64,
        /// The state that was found.
        state: u8,
    },
    /// The rule has more than two states, reaches past the 3 x 3 block, or varies with time or place.
    #[error(
        "a board steps only under a two-state rule of range 1 that is the same for every cell and generation"
    )]
    Rule,
    /// The text is not a pattern.
    #[error(transparent)]
    Read(#[from] ReadError),
}
