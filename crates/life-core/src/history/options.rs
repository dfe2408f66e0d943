//! How a history runs, and how much it keeps.

use crate::universe::UniverseOptions;

/// How a [`History`](crate::History) runs, and how much it keeps.
///
/// ```
/// # use life_core::history::{History, HistoryOptions};
/// let options = HistoryOptions::new().memory_limit(1 << 20);
/// History::with_options(&"3o!".parse()?, options)?.advance(100)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct HistoryOptions {
    pub(super) memory_limit: u64,
    pub(super) universe: UniverseOptions,
}

impl HistoryOptions {
    /// The defaults.
    pub fn new() -> Self {
        Self {
            memory_limit: 256 << 20,
            universe: UniverseOptions::new(),
        }
    }

    /// The most bytes of checkpoints: 256 MiB by default. One is kept whatever its size.
    ///
    /// Less memory makes replays longer. Only when the edits alone pass the limit is the oldest
    /// past forgotten.
    #[must_use]
    pub fn memory_limit(mut self, bytes: u64) -> Self {
        self.memory_limit = bytes;
        self
    }

    /// The engine, threads and memory limit of the universe itself.
    #[must_use]
    pub fn universe(mut self, options: UniverseOptions) -> Self {
        self.universe = options;
        self
    }
}

impl Default for HistoryOptions {
    fn default() -> Self {
        Self::new()
    }
}
