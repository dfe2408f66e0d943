#![doc = include_str!("../../guide/board.md")]

mod cells;
mod convert;
mod error;
mod operators;
mod shapes;
mod step;
mod transform;

pub use cells::Board;
pub use error::BoardError;
pub use step::BoardRule;
