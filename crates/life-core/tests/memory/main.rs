//! Memory limits, held to a counting allocator.

#[cfg(feature = "bitboard")]
mod board;
mod formats;
mod matching;
#[cfg(feature = "sat")]
mod parent;
#[cfg(feature = "periodic")]
mod periodic;
#[cfg(feature = "rule-files")]
mod rule_files;
mod universe;
