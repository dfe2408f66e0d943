#![doc = include_str!("../../guide/level.md")]

mod builder;
mod builtin;
mod checked;
mod error;
mod format;
mod lesson;
mod maze;
mod motion;
#[cfg(feature = "serde")]
mod serialize;
mod warning;

pub use builder::LevelBuilder;
pub use builtin::Builtin;
pub use checked::{Level, StartingPoint};
pub use error::{LevelError, LevelErrorKind, LevelObject};
pub use format::{LevelFile, LevelFormat};
pub use lesson::Lesson;
pub use maze::{MazeStyle, UnknownMazeStyle};
pub(crate) use motion::{checked_turn, speed_in_ticks};
pub use warning::LevelWarning;
