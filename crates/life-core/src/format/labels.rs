//! What a file says about a pattern beside its cells.

use num_bigint::BigInt;

use super::lines::Line;
use crate::number::Count;

/// How a comment that came from an `#O` line begins.
pub(super) const AUTHOR: &str = "Author: ";

#[derive(Default)]
pub(super) struct Labels<'a> {
    pub name: Option<String>,
    pub comments: Vec<String>,
    pub rule: Option<Line<'a>>,
    pub generation: Count,
    pub position: Option<(BigInt, BigInt)>,
    /// The offset of a comment in which a LifeViewer script adds cells.
    pub script: Option<usize>,
}
