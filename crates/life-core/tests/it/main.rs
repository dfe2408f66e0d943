//! Tests of life-core through its public interface.

#[cfg(feature = "bitboard")]
mod board;
mod bounded_grids;
#[cfg(feature = "census")]
mod census;
mod conveniences;
mod duel;
mod emitters;
mod fate;
mod history;
#[cfg(feature = "larger-than-life")]
mod larger_than_life;
mod marks;
mod matching;
mod numbers;
mod objects;
#[cfg(feature = "sat")]
mod parents;
mod pasting;
mod patterns;
#[cfg(feature = "periodic")]
mod periodic;
mod plain_objects;
mod plain_step;
mod reading;
#[cfg(feature = "rule-files")]
mod rule_files;
mod rule_ranges;
mod rules;
mod settler;
mod universe;
mod varying_rules;
mod writing;
