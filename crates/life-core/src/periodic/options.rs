//! What a search looks for, and how it shares out the work.

use std::str::FromStr;

use super::error::PeriodicError;
use super::known::KnownCells;
use super::symmetry::BoxSymmetry;
use crate::pattern::Pattern;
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
    pub(super) gutter: bool,
    pub(super) min_population: u64,
    pub(super) max_population: Option<u64>,
    pub(super) single: bool,
    pub(super) all: bool,
    pub(super) smallest: bool,
    pub(super) partial: Option<Pattern>,
    pub(super) kept_rows: Option<u32>,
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
            gutter: false,
            min_population: 1,
            max_population: None,
            single: false,
            all: false,
            smallest: false,
            partial: None,
            kept_rows: None,
            parts: 256,
            job: (1, 1),
            threads: 1,
            memory_limit: 1 << 30,
        }
    }

    /// A two-state or Generations rule of range 1, without B0, on the open plane. A History or
    /// Super rule is searched as its plain rule.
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

    /// Whether the cells on the mirror's axis stay dead. It needs the symmetry `D2|` and an odd
    /// width, or `D2-` and an odd height.
    #[must_use]
    pub fn gutter(self, gutter: bool) -> Self {
        Self { gutter, ..self }
    }

    /// Cells that must be alive, dead or stable.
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

    /// The fewest cells, dying ones included, that the smallest phase may have.
    #[must_use]
    pub fn min_population(mut self, cells: u64) -> Self {
        self.min_population = cells.max(1);
        self
    }

    /// Whether a solution must be one object: it has no parts that never touch and would each
    /// behave the same alone. That leaves out fleets of ships, and still lifes that are not strict.
    #[must_use]
    pub fn single(self, single: bool) -> Self {
        Self { single, ..self }
    }

    /// Whether to go on to the solution whose smallest phase has the fewest cells. With
    /// [`all`](Self::all), each solution of that population is listed.
    #[must_use]
    pub fn smallest(self, smallest: bool) -> Self {
        Self { smallest, ..self }
    }

    /// The front of a ship, which a search of [any length](crate::PeriodicSearch::any_length) is to
    /// complete. It is put in the middle of the width, and must face the way that the ship moves.
    #[must_use]
    pub fn extend(mut self, partial: Pattern) -> Self {
        self.partial = Some(partial);
        self
    }

    /// How many rows to keep of the partial ship, counted from its front: all by default.
    #[must_use]
    pub fn keep(mut self, rows: u32) -> Self {
        self.kept_rows = Some(rows);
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

    /// The most bytes to hold: 1 GiB by default. A quarter is for dead ends and learned clauses,
    /// which are forgotten when it is full, and a quarter for solutions or for shortcuts.
    #[must_use]
    pub fn memory_limit(mut self, bytes: u64) -> Self {
        self.memory_limit = bytes;
        self
    }
}

impl FromStr for BoxSymmetry {
    type Err = PeriodicError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::all()
            .find(|symmetry| symmetry.name().eq_ignore_ascii_case(text.trim()))
            .ok_or(PeriodicError::UnknownSymmetry)
    }
}

impl Default for PeriodicOptions {
    fn default() -> Self {
        Self::new()
    }
}
