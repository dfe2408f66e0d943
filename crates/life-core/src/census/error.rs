//! Why a census cannot run, a shard cannot be read, or two shards cannot be merged.

use std::ops::Range;

use crate::object::error::ObjectError;

/// In the order of [`SoupSymmetry::ALL`](crate::SoupSymmetry::ALL).
pub(super) const SYMMETRY_NAMES: [&str; 20] = [
    "C1", "8x32", "4x64", "2x128", "1x256", "C2_1", "C2_2", "C2_4", "C4_1", "C4_4", "D2_+1",
    "D2_+2", "D2_x", "D4_+1", "D4_+2", "D4_+4", "D4_x1", "D4_x4", "D8_1", "D8_4",
];

/// Why a [`Census`](crate::Census) cannot start or go on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CensusError {
    /// The rule has no objects.
    #[error(transparent)]
    Rule(#[from] ObjectError),
    /// The rule's grid is smaller than a soup.
    #[error("the grid is too small for soups of {width} x {height} cells")]
    #[non_exhaustive]
    SmallGrid {
        /// A soup's width.
        width: u64,
        /// A soup's height.
        height: u64,
    },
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
    /// The text is not the name of a [`SoupSymmetry`](crate::SoupSymmetry).
    #[error("the symmetries are {}", SYMMETRY_NAMES.join(", "))]
    UnknownSymmetry,
}

/// Why some bytes are not a [`Shard`](crate::Shard).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {cause}")]
#[non_exhaustive]
pub struct ShardError {
    /// The line of the fault, from 1. Fields that contradict each other or the checksum are reported
    /// at the end.
    pub line: usize,
    /// The column of the fault, from 1.
    pub column: usize,
    pub(super) cause: String,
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
