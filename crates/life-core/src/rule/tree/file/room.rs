//! The memory that reading a rule file may still take.

use super::error::{RuleFileError, RuleFileErrorKind};
use super::line::Line;

/// Sizes are fixed numbers, so that a file passes or fails alike on every platform.
#[derive(Clone, Copy)]
pub(super) struct Room {
    limit: u64,
    left: u64,
}

impl Room {
    pub(super) fn new(limit: u64) -> Self {
        Self { limit, left: limit }
    }

    pub(super) fn left(self) -> u64 {
        self.left
    }

    /// Sets aside `count` things of `bytes` each, or fails at `line`.
    pub(super) fn take(
        &mut self,
        line: Line<'_>,
        count: usize,
        bytes: u64,
    ) -> Result<(), RuleFileError> {
        let left = self.left.checked_sub(bytes.saturating_mul(count as u64));
        let kind = RuleFileErrorKind::MemoryLimit(self.limit);
        self.left = left.ok_or_else(|| line.error(line.content(), kind))?;
        Ok(())
    }
}
