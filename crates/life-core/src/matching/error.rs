//! Why a part cannot be looked for, or replaced.

use crate::pattern::PatternError;
use crate::universe::UniverseError;

/// Why a [`MatchSearch`](crate::MatchSearch) or a replacement failed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MatchError {
    /// The part has no live cell.
    #[error("the part to look for has no cells")]
    EmptyPart,
    /// The part is too large.
    #[error("the part is past the limit of 4,094 cells a side and 2^20 cells")]
    PartTooLarge,
    /// The replacement is too large, or too far from the part.
    #[error("the replacement is past the limit of 2^20 cells, all within 2^20 of the part")]
    ReplacementTooLarge,
    /// A cell of the replacement would lie beyond an edge of the grid that is not joined.
    #[error("the replacement would reach beyond the edge of the grid")]
    ReplacementOutsideGrid,
    /// The work would take more than this many bytes.
    #[error("matching is past its memory limit of {0} bytes")]
    MemoryLimit(u64),
    /// The part or its replacement could not be run to its next phase.
    #[error(transparent)]
    Universe(#[from] UniverseError),
    /// The pattern does not fit its grid, or the result is too wide.
    #[error(transparent)]
    Pattern(#[from] PatternError),
}
