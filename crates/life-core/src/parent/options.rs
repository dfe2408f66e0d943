//! How far a search for a parent looks, and in how much memory.

/// How far a [`ParentSearch`](crate::ParentSearch) looks, and in how much memory.
///
/// ```
/// # use life_core::parent::{ParentOptions, ParentOutcome, ParentSearch};
/// let options = ParentOptions::new().max_margin(0).memory_limit(64 << 20);
/// let mut search = ParentSearch::with_options(&"o!".parse()?, options)?;
/// assert_eq!(search.run(u64::MAX), ParentOutcome::NoneWithin { margin: 0 });
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct ParentOptions {
    pub(super) max_margin: u32,
    pub(super) memory_limit: u64,
}

impl ParentOptions {
    /// The defaults.
    pub fn new() -> Self {
        Self {
            max_margin: 8,
            memory_limit: 2 << 30,
        }
    }

    /// How far a live cell of the parent may be from the pattern's nearest cell, in king's moves:
    /// 8 by default.
    #[must_use]
    pub fn max_margin(mut self, cells: u32) -> Self {
        self.max_margin = cells;
        self
    }

    /// The most bytes for the solver's clauses: 2 GiB by default. The search takes up to 8 MiB more.
    #[must_use]
    pub fn memory_limit(mut self, bytes: u64) -> Self {
        self.memory_limit = bytes;
        self
    }
}

impl Default for ParentOptions {
    fn default() -> Self {
        Self::new()
    }
}
