//! Why a pattern has no objects, or no identity.

use crate::number::Count;
use crate::universe::UniverseError;

/// Why a pattern could not be split into [`Object`](crate::Object)s, or identified.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ObjectError {
    /// The rule gives birth in empty space, so that nothing in it is ever alone.
    #[error("the rule gives birth in empty space, so no object stands alone")]
    BirthFromNothing,
    /// The pattern is still changing.
    #[error("the pattern does not settle until generation {generation}")]
    #[non_exhaustive]
    SettlesLater {
        /// The first generation at which it has settled.
        generation: Count,
    },
    /// The pattern grows, or a limit was reached before it was proved to settle.
    #[error("the pattern is not known to settle")]
    Unsettled,
    /// Nothing is left to identify.
    #[error("the pattern dies")]
    Dies,
    /// Nothing is left to identify but a live background.
    #[error("the pattern vanishes into a live background")]
    Fills,
    /// The pattern is several objects, and not one.
    #[error("the pattern falls into objects that move apart")]
    MovesApart,
    /// The pattern grows, but is no single gun, puffer or rake. A breeder is one such.
    #[error("the pattern grows, but not as one gun, puffer or rake")]
    Grows,
    /// There are too many cells to list, or they lie beyond 64-bit coordinates.
    #[error("the pattern is past the limit of {cells} cells within 64-bit coordinates")]
    #[non_exhaustive]
    TooLarge {
        /// 2^22, or fewer under a low memory limit.
        cells: u64,
    },
    /// A universe passed one of its limits.
    #[error(transparent)]
    Universe(#[from] UniverseError),
}
