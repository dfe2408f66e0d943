#![doc = include_str!("../../guide/analysis.md")]

mod equivalence;
mod prune;
mod readings;
mod region;
mod warnings;

pub use equivalence::Equivalence;
pub use readings::Readings;
pub(crate) use warnings::warn;
