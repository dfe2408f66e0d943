//! A seed for a game in which none is given.

use std::hash::{BuildHasher, RandomState};

/// A number that differs from run to run.
pub(crate) fn any_seed() -> u64 {
    RandomState::new().hash_one(0)
}
