//! The engines. They know no file format, and only `Universe` chooses among them.

mod area;
mod backend;
mod border;
#[cfg(feature = "bitboard")]
pub(crate) mod dense;
mod fault;
#[cfg(feature = "hashlife")]
pub(crate) mod hashlife;
mod kind;
#[cfg(feature = "bitboard")]
pub(crate) mod patches;
mod pixels;
pub(crate) mod reference;
#[cfg(feature = "bitboard")]
pub(crate) mod soup;
#[cfg(test)]
mod tests;
#[cfg(feature = "bitboard")]
pub(crate) mod tiled;
mod transfer;

pub(crate) use area::Area;
pub(crate) use backend::{Backend, Stretch};
pub(crate) use fault::Fault;
pub use kind::{Engine, EngineError};
pub(crate) use pixels::{Visit, tally_runs, under_pixels};
pub(crate) use transfer::cells_of;
