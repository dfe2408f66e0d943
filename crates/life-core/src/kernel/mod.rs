//! The bit-sliced step that the engines share, for rules of range 1.
//!
//! A rule is compiled into a `program`. A [`Kernel`] runs it on cells in any of four layouts:
//! a `window`, a `tape`, plain `rows`, or `sliced`.

mod circuit;
mod compile;
mod corrected;
mod counting;
pub(crate) mod lanes;
mod layout;
mod lookup;
#[cfg(feature = "bitboard")]
pub(crate) mod margolus;
mod marks;
mod program;
#[cfg(feature = "larger-than-life")]
pub(crate) mod range;
#[cfg(feature = "bitboard")]
mod rows;
mod runner;
#[cfg(feature = "bitboard")]
mod sliced;
mod stencil;
#[cfg(feature = "bitboard")]
mod tape;
#[cfg(feature = "bitboard")]
mod torus;
pub(crate) mod tree;
mod window;

pub(crate) use layout::Window;
#[cfg(feature = "bitboard")]
pub(crate) use layout::{RowShape, Slice, Tape};
pub(crate) use runner::Kernel;
