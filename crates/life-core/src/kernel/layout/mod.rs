//! The four ways in which cells lie in memory while they are stepped.

#[cfg(feature = "bitboard")]
mod row_shape;
#[cfg(feature = "bitboard")]
mod slice;
#[cfg(feature = "bitboard")]
mod tape;
mod window;

pub(crate) use window::Window;
#[cfg(feature = "bitboard")]
pub(crate) use {row_shape::RowShape, slice::Slice, tape::Tape};
