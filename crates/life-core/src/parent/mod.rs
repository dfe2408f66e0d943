#![doc = include_str!("../../guide/parent.md")]

mod formula;
mod implicants;
mod options;
mod outcome;
mod rings;
mod search;

pub use options::ParentOptions;
pub use outcome::{ParentError, ParentOutcome};
pub use search::ParentSearch;
