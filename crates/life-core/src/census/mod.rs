#![doc = include_str!("../../guide/census.md")]

// `search` deals numbers to one `worker` a thread. A worker takes a soup from the `source`, has a
// `Settler` run it, and counts the objects in a `shard`.

mod error;
mod file;
#[cfg(feature = "arbitrary")]
mod fuzzing;
mod growth_code;
mod json;
mod options;
mod search;
#[cfg(feature = "serde")]
mod serialize;
mod shard;
mod source;
mod symmetry;
mod worker;

pub use error::{CensusError, MergeError, ShardError};
pub use options::CensusOptions;
pub use search::Census;
pub use shard::{ObjectCount, Shard};
pub use symmetry::SoupSymmetry;
