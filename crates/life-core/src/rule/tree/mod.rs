//! The rules that give any of up to 256 states for each way to fill a 3 x 3 block: rule files,
//! rules made from a function, History and Super.

mod diagram;
#[cfg(feature = "rule-files")]
pub(super) mod file;
#[cfg(feature = "rule-files")]
pub(super) mod function;
#[cfg(feature = "rule-files")]
mod invariance;
mod marked;
mod places;
mod rule;
#[cfg(feature = "rule-files")]
mod table;

#[cfg(any(feature = "bitboard", feature = "hashlife"))]
pub(crate) use diagram::Diagram;
pub(super) use marked::Scheme;
pub(crate) use rule::TreeRule;
