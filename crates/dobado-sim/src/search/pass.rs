//! The plan for one pass of the beam.

use super::split_leaf::BoxShape;
use super::trial::Scoring;

/// What a pass is to do.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pass {
    /// Each degree about doubles its work.
    pub(super) effort: u32,
    pub(super) shape: BoxShape,
    pub(super) scoring: Scoring,
    /// The memory for its programs.
    pub(super) bytes: usize,
}
