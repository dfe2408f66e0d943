//! Runs a small pattern until it is proved to be ash: objects that never meet.
//!
//! It runs on a `field` if its rule allows that, and in a `long_run` otherwise, or once it outgrows
//! the field. Whenever it looks settled, the `prover` tries the proof.

#[cfg(feature = "bitboard")]
pub(crate) mod field;
#[cfg(feature = "bitboard")]
pub(crate) mod field_run;
pub(crate) mod long_run;
pub(crate) mod prover;
#[cfg(all(test, feature = "census"))]
mod tests;
