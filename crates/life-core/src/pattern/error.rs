//! Why a pattern could not be made.

use super::quadtree::MAX_LEVEL;

/// Why a [`Pattern`](crate::Pattern) could not be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PatternError {
    /// A soup's density is not from 0 to 1.
    #[error("a soup's density must be from 0 to 1")]
    Density,
    /// A soup has too many cells.
    #[error("the soup is past the limit of 2^30 cells")]
    SoupTooLarge,
    /// The cells are too far apart.
    #[error("the pattern is past the limit of 2^{MAX_LEVEL} cells a side")]
    TooWide,
    /// The pattern is wider or higher than its rule's grid.
    #[error("the pattern is wider or higher than its rule's grid")]
    DoesNotFit,
    /// A buffer of states is not a whole number of rows.
    #[error("{length} states are not a whole number of rows of the given width")]
    RaggedRows {
        /// The length of the buffer.
        length: usize,
    },
    /// A buffer has a state that the rule lacks.
    #[error("state {state}, in column {x} of row {y}, is past the rule's {states} states")]
    State {
        /// The cell's column in the buffer, from 0.
        x: usize,
        /// Its row, from 0.
        y: usize,
        /// Its state.
        state: u8,
        /// How many states the rule has.
        states: u16,
    },
    /// The pattern has too many cells to be split into parts, or cells too far out.
    #[error("the pattern is past the limit for splitting: 2^24 cells, within 2^62 of (0, 0)")]
    TooLargeToSplit,
}
