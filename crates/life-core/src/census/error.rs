//! Why a census cannot run, a shard cannot be read, or two shards cannot be merged.

use std::ops::Range;

/// Why a [`Census`](crate::Census) cannot start or go on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CensusError {
    /// The rule has more than two states.
    #[error("a census needs a rule of two states, and this one has {0}")]
    ManyStates(u16),
    /// The rule has B0.
    #[error("a census needs a rule without B0, as B0 fills the plane")]
    BirthFromNothing,
    /// The rule has a bounded grid.
    #[error("a census runs on the open plane: remove the grid from the rule")]
    BoundedGrid,
    /// The range of soups ends before it starts.
    #[error("the range of soups {0:?} ends before it starts")]
    BackwardRange(Range<u64>),
    /// The seed is longer than the limit, which this holds.
    #[error("the seed is longer than the limit of {0} bytes")]
    LongSeed(usize),
    /// Most of the first soups did not settle.
    #[error("the rule explodes: {unsettled} of the first {soups} soups did not settle")]
    #[non_exhaustive]
    Explodes {
        /// How many did not settle.
        unsettled: u64,
        /// How many were run.
        soups: u64,
    },
    /// The rule is of a family, which this names, that is not a table on the 3 x 3 block.
    #[error("a census cannot be taken of {0}")]
    UnsupportedFamily(&'static str),
    /// The text is not the name of a [`SoupSymmetry`](crate::SoupSymmetry).
    #[error("the symmetries are {}", super::symmetry::names())]
    UnknownSymmetry,
}

/// Why some bytes are not a [`Shard`](crate::Shard).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {cause}")]
#[non_exhaustive]
pub struct ShardError {
    /// The line of the fault, from 1. Fields that contradict each other are reported at the end.
    pub line: usize,
    /// The column of the fault, from 1.
    pub column: usize,
    pub(super) cause: String,
}

impl ShardError {
    /// The line and the column, both from 1.
    ///
    /// ```
    /// let error = life_core::Shard::from_json(b"{\n?").unwrap_err();
    /// assert_eq!(error.location(), Some((2, 1)));
    /// ```
    pub fn location(&self) -> Option<(usize, usize)> {
        Some((self.line, self.column))
    }
}

/// Why two [`Shard`](crate::Shard)s are not parts of one census.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MergeError {
    /// Their seeds differ.
    #[error("the shards have different seeds, {0:?} and {1:?}")]
    Seeds(String, String),
    /// Their rules differ.
    #[error("the shards have different rules, {0} and {1}")]
    Rules(String, String),
    /// Both hold these soups.
    #[error("the shards overlap: soups {0:?} would be counted twice")]
    Overlap(Range<u64>),
    /// Together they have more objects than a `u64` counts.
    #[error("the shards together have more than 2^64 - 1 objects")]
    Overflow,
    /// They were run with different options, or one on soups and the other on patterns.
    #[error(
        "the shards have different settings: `{name}` is {ours} in one and {theirs} in the other"
    )]
    #[non_exhaustive]
    Settings {
        /// The first setting that differs, by its name in a shard file.
        name: &'static str,
        /// Its value in the shard that is added to.
        ours: String,
        /// Its value in the other.
        theirs: String,
    },
}
