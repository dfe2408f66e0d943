#![doc = include_str!("../../guide/search.md")]

mod beam;
mod budget;
mod course;
mod enumeration;
mod exhaustive;
mod general;
mod history;
mod options;
mod outcome;
mod parent;
mod pass;
mod prune;
mod searcher;
mod split_leaf;
mod states;
mod trial;
mod unseen;
mod verdict;
mod verify;

pub use enumeration::{Enumeration, EnumerationOptions, Quickest};
pub use exhaustive::Sensor;
pub use options::SearchOptions;
pub use outcome::{Proof, SearchOutcome};
pub use searcher::Search;
