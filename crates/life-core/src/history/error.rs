//! Why a history could not get to a generation.

use crate::number::Count;
use crate::universe::UniverseError;

/// Why a [`History`](crate::History) could not get to a generation.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum HistoryError {
    /// It is before the start, or has been forgotten.
    #[error("the history begins at generation {earliest}")]
    #[non_exhaustive]
    TooEarly {
        /// The first generation that can be gone back to.
        earliest: Count,
    },
    /// Stored edits are not in order of generation, or the present is before them.
    #[error("the stored generations are out of order")]
    OutOfOrder,
    /// The universe passed one of its limits.
    #[error(transparent)]
    Universe(#[from] UniverseError),
}
