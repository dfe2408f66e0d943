#![doc = include_str!("../../guide/periodic.md")]

// A request is checked and becomes a `problem`. In a box, `boxed` turns it into a `tree` of choices
// by `rows` or by `cells`; without a height, `strip` does. The tree is split into parts, the same on
// every machine, which each `worker` takes in order, while `shortcuts` tries easier problems. No
// method is trusted with a "yes": `solution` runs each candidate for one period.

mod boxed;
mod byte_set;
mod cells;
mod checkpoint;
mod error;
mod implications;
mod known;
mod options;
mod picture;
mod problem;
mod results;
mod rows;
mod search;
mod shortcuts;
mod solution;
mod strip;
mod sweep;
mod symmetry;
#[cfg(test)]
mod tests;
mod tree;
mod worker;

pub use error::PeriodicError;
pub use known::KnownCells;
pub use options::PeriodicOptions;
pub use search::{PeriodicOutcome, PeriodicSearch};
pub use symmetry::BoxSymmetry;
