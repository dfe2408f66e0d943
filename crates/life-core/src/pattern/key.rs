//! A pattern's cells alone, as the key of a set or a map.

use std::fmt;
use std::hash::{Hash, Hasher};

use super::body::Body;
use super::combine::same_cells;

/// A pattern of more strips is hashed by its population and bounds alone, so that a quadtree need
/// not be unfolded.
const MAX_HASHED_STRIPS: usize = 1 << 14;

/// Compares and hashes by cells alone: their places and states, but no rule, generation or label.
///
/// It comes from [`Pattern::key`](crate::Pattern::key), and is cheap to clone.
#[derive(Clone)]
pub struct PatternKey(pub(super) Body);

impl PartialEq for PatternKey {
    fn eq(&self, other: &Self) -> bool {
        same_cells(&self.0, &other.0)
    }
}

impl Eq for PatternKey {}

impl Hash for PatternKey {
    fn hash<H: Hasher>(&self, state: &mut H) {
        // Equal cells hash alike in both forms: a tree that is small enough is unfolded.
        match self.0.to_strips(MAX_HASHED_STRIPS) {
            Some(strips) => strips.hash(state),
            None => {
                self.0.population().hash(state);
                self.0.bounds().hash(state);
            }
        }
    }
}

impl fmt::Debug for PatternKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PatternKey")
            .field("population", &self.0.population())
            .field("bounds", &self.0.bounds())
            .finish_non_exhaustive()
    }
}
