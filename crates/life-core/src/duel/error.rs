//! Why a duel could not be set up, or a move not made.

/// Why a [`Duel`](crate::Duel) could not be set up, or a move not made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DuelError {
    /// The board is too small, too large, or of another shape.
    #[error("a duel's board is a plane or a plain torus of 3 to 128 cells a side")]
    Board,
    /// The limit of generations is too high.
    #[error("a duel is limited to 100,000 generations")]
    GenerationLimit,
    /// The pattern has a cell of neither player.
    #[error("a duel's cells have the states 1 and 2, not {state}")]
    State {
        /// The state that was found.
        state: u8,
    },
    /// The cells to start with do not fit.
    #[error("the pattern does not fit in {width} x {height} cells")]
    NoRoom {
        /// The columns that it may use.
        width: u32,
        /// The rows that it may use.
        height: u32,
    },
    /// The first player would have nowhere to add a cell.
    #[error("the board has no dead cell")]
    Full,
    /// A place in a move is not on the board.
    #[error("({x}, {y}) is off the board")]
    OffBoard {
        /// The column.
        x: i64,
        /// The row.
        y: i64,
    },
    /// The cell to add is alive already.
    #[error("({x}, {y}) is alive already")]
    Occupied {
        /// The column.
        x: i64,
        /// The row.
        y: i64,
    },
    /// The cell to remove is dead, or the mover's own.
    #[error("({x}, {y}) is not one of the opponent's cells")]
    NotTheirs {
        /// The column.
        x: i64,
        /// The row.
        y: i64,
    },
    /// A step was asked of a duel of turns.
    #[error("in this duel a move comes before each generation")]
    MoveNeeded,
    /// A move was made in a duel that is only watched.
    #[error("this duel is only watched, and has no moves")]
    NoMoves,
    /// The duel has its outcome.
    #[error("the duel is over")]
    Over,
    /// The text is not a move.
    #[error("expected a move such as `add 1,2 remove -3,4`, or its four numbers")]
    Syntax,
}
