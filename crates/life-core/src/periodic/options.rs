//! What a search looks for, and how it shares out the work.

use super::{BoxSymmetry, KnownCells};
use crate::rule::Rule;

/// All that a [`PeriodicSearch`](crate::PeriodicSearch) takes beside its box and its period.
///
/// ```
/// # use life_core::{BoxSymmetry, PeriodicOptions};
/// let highlife_ships = PeriodicOptions::new()
///     .rule("B36/S23".parse()?)
///     .displacement(0, -2)
///     .symmetry(BoxSymmetry::GlideLeftRight)
///     .all(true);
/// # Ok::<(), life_core::RuleError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PeriodicOptions {
    pub(super) rule: Rule,
    pub(super) displacement: (i32, i32),
    pub(super) symmetry: BoxSymmetry,
    pub(super) known: KnownCells,
    pub(super) max_population: Option<u64>,
    pub(super) all: bool,
    pub(super) parts: usize,
    pub(super) job: (usize, usize),
    pub(super) threads: usize,
    pub(super) memory_limit: u64,
}

impl PeriodicOptions {
    /// The first oscillator of Conway's Life, on one thread.
    pub fn new() -> Self {
        Self {
            rule: Rule::default(),
            displacement: (0, 0),
            symmetry: BoxSymmetry::None,
            known: KnownCells::new(),
            max_population: None,
            all: false,
            parts: 256,
            job: (1, 1),
            threads: 1,
            memory_limit: 1 << 30,
        }
    }

    /// A two-state or Generations rule of range 1, without B0, on the open plane.
    #[must_use]
    pub fn rule(self, rule: Rule) -> Self {
        Self { rule, ..self }
    }

    /// How far the pattern moves in a period, to the right and downwards.
    #[must_use]
    pub fn displacement(mut self, dx: i32, dy: i32) -> Self {
        self.displacement = (dx, dy);
        self
    }

    /// A symmetry that the pattern must have.
    #[must_use]
    pub fn symmetry(self, symmetry: BoxSymmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// Cells that must be alive or dead.
    #[must_use]
    pub fn known(self, known: KnownCells) -> Self {
        Self { known, ..self }
    }

    /// The most cells, dying ones included, that the smallest phase may have.
    #[must_use]
    pub fn max_population(mut self, cells: u64) -> Self {
        self.max_population = Some(cells);
        self
    }

    /// Whether to go on after the first solution, and list them all.
    #[must_use]
    pub fn all(self, all: bool) -> Self {
        Self { all, ..self }
    }

    /// About how many parts to split the search into, up to 100,000: 256 by default.
    #[must_use]
    pub fn parts(self, parts: usize) -> Self {
        Self { parts, ..self }
    }

    /// Searches only every `jobs`th part, from part `job`. Both count from 1.
    #[must_use]
    pub fn job(mut self, job: usize, jobs: usize) -> Self {
        self.job = (job, jobs);
        self
    }

    /// The most threads to use, with the `parallel` feature.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// The most bytes to hold: 1 GiB by default. A quarter is for dead ends, which are forgotten
    /// when it is full, and a quarter for solutions.
    #[must_use]
    pub fn memory_limit(mut self, bytes: u64) -> Self {
        self.memory_limit = bytes;
        self
    }
}

impl Default for PeriodicOptions {
    fn default() -> Self {
        Self::new()
    }
}
