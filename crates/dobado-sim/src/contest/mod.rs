#![doc = include_str!("../../guide/contest.md")]

mod grading;
mod options;
mod scheduler;
mod total;
mod tournament;

pub use grading::{Grade, Grading};
pub use options::ContestOptions;
pub use total::Total;
pub use tournament::{Standing, Tournament};
