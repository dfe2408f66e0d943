#![doc = include_str!("../../guide/pattern.md")]

mod body;
mod buffer;
mod canonical;
mod cells;
mod combine;
mod connected;
mod definition;
mod error;
mod fit;
mod frame;
mod key;
mod live_cells;
mod operators;
mod orient;
mod orientation;
pub(crate) mod quadtree;
mod rebuild;
mod soup;
mod states;
pub(crate) mod strips;
mod to_strips;
mod to_tree;

pub(crate) use body::Body;
pub use cells::Cells;
pub use combine::Combination;
pub(crate) use combine::{combine, same_cells};
pub use definition::Pattern;
pub use error::PatternError;
pub(crate) use frame::Frame;
pub use key::PatternKey;
pub use orientation::{Orientation, Reflection};
#[cfg(feature = "hashlife")]
pub(crate) use quadtree::TreeBuilder;
pub(crate) use quadtree::{MAX_LEVEL, Quadtree};
pub(crate) use states::States;
pub(crate) use strips::Strip;
