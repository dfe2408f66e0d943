//! Why a search cannot start or go on.

use super::symmetry::BoxSymmetry;

/// Why a [`PeriodicSearch`](crate::PeriodicSearch) cannot start or go on, or its input be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PeriodicError {
    /// The width or the height is 0.
    #[error("the box has no cells")]
    EmptyBox,
    /// The period is 0.
    #[error("the period must be at least 1, which is a still life's")]
    ZeroPeriod,
    /// A side or the period is over 1,024, or their product over 2^20.
    #[error(
        "the search is past the limit: 1,024 for a side or the period, and 2^20 for their product"
    )]
    TooLarge,
    /// The displacement is farther than anything can spread in a period.
    #[error("the displacement is faster than light, which is one neighbour a generation")]
    FasterThanLight,
    /// The rule is not a two-state or Generations rule of range 1 without B0, on the open plane.
    #[error("the search does not take {0}")]
    Rule(&'static str),
    /// A text names no [`BoxSymmetry`].
    #[error("the symmetries are {}", BoxSymmetry::names())]
    UnknownSymmetry,
    /// The box, the rule, the period or the displacement does not have the symmetry.
    #[error("there can be no symmetry {symmetry}: {cause}")]
    #[non_exhaustive]
    Symmetry {
        /// What was asked for.
        symmetry: BoxSymmetry,
        /// What stands in its way.
        cause: &'static str,
    },
    /// Two settings do not go together, such as a gutter and an even width.
    #[error("{0}")]
    Request(&'static str),
    /// A search of any length has found nothing up to the greatest width that it can cover.
    #[error(
        "no ship was found, and a search of any length cannot prove that there is none past \
         a width of 12, or 24 with a mirror"
    )]
    TooWide,
    /// The partial ship that is to be extended does not suit the search.
    #[error("the partial ship cannot be extended: {0}")]
    Partial(String),
    /// A known cell contradicts the box or another known cell, perhaps through the symmetry.
    #[error("the known cell ({x}, {y}) of generation {generation} cannot be alive: {cause}")]
    #[non_exhaustive]
    Contradiction {
        /// Its column.
        x: u16,
        /// Its row.
        y: u16,
        /// Its generation.
        generation: u32,
        /// What makes it dead.
        cause: &'static str,
    },
    /// The job is not between 1 and the number of jobs, or the parts not between 1 and 100,000.
    #[error("a search has from 1 to 100,000 parts, and its jobs count from 1 up to their number")]
    Parts,
    /// The search, or its list of solutions, does not fit. Those found so far can still be read.
    #[error("the search needs more memory than its limit of {0} bytes")]
    MemoryLimit(u64),
    /// A checkpoint is of another search, which differs in the named setting.
    #[error("the checkpoint is of another search: it differs in its {0}")]
    OtherSearch(&'static str),
    /// A checkpoint has changed since it was written.
    #[error("the checkpoint is damaged: {0}")]
    Damaged(&'static str),
    /// A checkpoint or a picture of known cells cannot be read.
    #[error("line {line}, column {column}: {cause}")]
    #[non_exhaustive]
    Read {
        /// The line of the fault, from 1.
        line: usize,
        /// The column of the fault, from 1.
        column: usize,
        /// What is wrong there.
        cause: String,
    },
}

impl PeriodicError {
    pub(super) fn at(line: usize, column: usize, cause: &str) -> Self {
        Self::Read {
            line,
            column,
            cause: cause.to_owned(),
        }
    }

    /// The line and the column, from 1, if the fault is in a text.
    ///
    /// ```
    /// # use life_core::KnownCells;
    /// let error = "o.\n.x".parse::<KnownCells>().unwrap_err();
    /// assert_eq!(error.location(), Some((2, 2)));
    /// ```
    pub fn location(&self) -> Option<(usize, usize)> {
        match *self {
            Self::Read { line, column, .. } => Some((line, column)),
            _ => None,
        }
    }
}
