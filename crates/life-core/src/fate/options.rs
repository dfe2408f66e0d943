//! How a search for a fate runs.

use crate::universe::UniverseOptions;

/// How a [`FateSearch`](crate::FateSearch) runs. No option changes a verdict that is proved, though
/// a cap may end the search before it.
///
/// ```
/// # use life_core::{FateKind, FateSearch, Pattern, fate::FateOptions};
/// let soup = Pattern::soup("B2/S".parse()?, 8, 8, 0.5, 1)?;
/// let options = FateOptions::new().max_population(500).max_size(200);
/// let fate = FateSearch::with_options(&soup, options)?.run(FateSearch::DEFAULT_BUDGET)?;
/// assert_eq!(fate.kind(), FateKind::TooLarge);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FateOptions {
    pub(super) universe: UniverseOptions,
    pub(super) max_population: u64,
    pub(super) max_size: u64,
}

impl FateOptions {
    /// The default universe, and no caps.
    pub fn new() -> Self {
        Self {
            universe: UniverseOptions::new(),
            max_population: u64::MAX,
            max_size: u64::MAX,
        }
    }

    /// The engine, threads and memory limit of each universe that the search runs.
    #[must_use]
    pub fn universe(mut self, options: UniverseOptions) -> Self {
        self.universe = options.repeatable();
        self
    }

    /// Ends the search with [`TooLarge`](crate::FateKind::TooLarge) once it sees more cells than
    /// this. It does not look at every generation, so a short peak may pass unseen.
    #[must_use]
    pub fn max_population(mut self, cells: u64) -> Self {
        self.max_population = cells;
        self
    }

    /// The same for the width and the height. Ships that fly off count, so leave them room for the
    /// few hundred generations that it may take to prove that the pattern has settled.
    #[must_use]
    pub fn max_size(mut self, cells: u64) -> Self {
        self.max_size = cells;
        self
    }
}

impl Default for FateOptions {
    fn default() -> Self {
        Self::new()
    }
}
