#![doc = include_str!("../../guide/play.md")]

mod computer;
mod error;
mod levels;
mod matches;
mod opponent;
mod pick;
mod thought;

pub use self::computer::{ComputerMatch, MatchOptions, Reply, State};
pub use self::error::PlayError;
pub use self::levels::{Level, LevelSearch};
pub use self::matches::{Match, Player};
pub use self::opponent::{Opponent, Strength};
pub use self::pick::Pick;
pub use self::thought::Hint;
pub use crate::solver::StartOptions;
