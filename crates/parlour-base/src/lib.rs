#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod budget;
mod random;
mod task;
mod threads;

pub use budget::Budget;
pub use random::Random;
pub use task::{Status, Task};
pub use threads::Threads;
