//! The soup census: soups are run until they settle, and what is left is counted.
//!
//! `search` deals numbers to one `worker` a thread. A worker takes a soup from the `source` and runs
//! it on a `field`, or in a `long_run` if it outgrows that. Whenever it looks settled, `object`
//! tries the proof and names the objects, which are counted in a `shard`.

mod error;
mod field;
mod file;
#[cfg(feature = "arbitrary")]
mod fuzzing;
mod json;
mod long_run;
mod options;
mod search;
#[cfg(feature = "serde")]
mod serialize;
mod shard;
mod source;
mod symmetry;
#[cfg(test)]
mod tests;
mod worker;

pub use error::{CensusError, MergeError, ShardError};
pub use options::CensusOptions;
pub use search::Census;
pub use shard::{ObjectCount, Shard};
pub use symmetry::SoupSymmetry;
