#![doc = include_str!("../../guide/history.md")]

mod error;
mod options;
mod recording;
mod timeline;

pub use error::HistoryError;
pub use options::HistoryOptions;
pub use recording::History;
