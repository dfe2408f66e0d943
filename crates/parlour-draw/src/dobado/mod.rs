//! Pictures of robots in their arena.

mod layout;
mod replay;

pub use replay::Replay;
