//! How a search for a parent ends, or fails to start.

use std::fmt;

use crate::pattern::Pattern;

/// The answer of a [`ParentSearch`](crate::ParentSearch).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum ParentOutcome {
    /// A pattern whose next generation is exactly the given one, in place and with nothing else.
    Found(Pattern),
    /// It is proved that there is no parent of any size, not even an endless one.
    GardenOfEden,
    /// No parent lies within the margin. A wider one may exist.
    NoneWithin {
        /// The [widest margin](super::ParentOptions::max_margin) that was searched.
        margin: u32,
    },
    /// The budget ended first.
    Unknown,
    /// The search ended at its memory limit, which proves nothing.
    MemoryLimit {
        /// The [limit](super::ParentOptions::memory_limit), in bytes.
        limit: u64,
    },
}

impl fmt::Display for ParentOutcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Found(parent) => write!(f, "a parent of population {}", parent.population()),
            Self::GardenOfEden => f.write_str("no parent: a Garden of Eden"),
            Self::NoneWithin { margin } => write!(
                f,
                "no parent within a margin of {margin}, though a wider one may exist"
            ),
            Self::Unknown => f.write_str("unknown: the budget ended"),
            Self::MemoryLimit { limit } => {
                write!(
                    f,
                    "unknown: the search needs more than the memory limit of {limit} bytes"
                )
            }
        }
    }
}

/// Why a [`ParentSearch`](crate::ParentSearch) could not start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParentError {
    /// The rule is Immigration or QuadLife.
    #[error("parents cannot be found in a rule with colours")]
    Colours,
    /// The pattern and its widest margin cover too many cells.
    #[error("the pattern with a margin of {margin} is past the limit of 65,536 cells")]
    #[non_exhaustive]
    TooLarge {
        /// The [widest margin](super::ParentOptions::max_margin) that was asked for.
        margin: u32,
    },
    /// The pattern has cells outside its grid, which no generation can have.
    #[error("the pattern has cells outside its grid")]
    OffGrid,
    /// The pattern lies too far out.
    #[error("the pattern is past the limit of 2^62 cells from the origin")]
    TooFar,
    /// The rule is of a family, which this names, that is not a table on the 3 x 3 block.
    #[error("parents cannot be found in {0}")]
    UnsupportedFamily(&'static str),
}
