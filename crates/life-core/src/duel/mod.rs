#![doc = include_str!("../../guide/duel.md")]

mod board;
mod error;
#[cfg(feature = "arbitrary")]
mod fuzzing;
mod game;
mod opponent;
mod options;
mod player;

pub use error::DuelError;
pub use game::Duel;
pub use opponent::{DuelOpponent, Strength};
pub use options::{DuelForm, DuelOptions};
pub use player::{DuelMove, DuelOutcome, Player};
