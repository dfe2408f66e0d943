//! How a census is run, and those of the choices that its result depends on.

use super::symmetry::SoupSymmetry;
use crate::rule::Rule;

/// What two shards must share, beside their seed and rule, to be merged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Settings {
    /// `None` for the caller's patterns.
    pub symmetry: Option<SoupSymmetry>,
    pub growth: bool,
    pub max_generations: u64,
    pub max_population: u64,
    pub max_period: u64,
}

impl Settings {
    /// Those of every shard of version 1.
    pub(super) const DEFAULT: Self = Self {
        symmetry: Some(SoupSymmetry::C1),
        growth: false,
        max_generations: 60_000,
        max_population: 20_000,
        max_period: 2048,
    };

    /// With each limit brought within its range.
    pub(super) fn clamped(self) -> Self {
        Self {
            max_generations: self.max_generations.min(1 << 32),
            max_population: self.max_population.min(1 << 22),
            max_period: self.max_period.clamp(1, 1 << 16),
            ..self
        }
    }

    /// Whether soups that do not settle show that the rule explodes.
    pub(super) fn can_show_explosion(&self) -> bool {
        self.symmetry.is_some()
            && self.max_generations >= Self::DEFAULT.max_generations
            && self.max_population >= Self::DEFAULT.max_population
    }

    /// Each one's name and value, as in a shard file.
    pub(super) fn fields(&self) -> [(&'static str, String); 5] {
        let symmetry = self.symmetry.map(|symmetry| symmetry.to_string());
        [
            ("symmetry", symmetry.unwrap_or_else(|| "none".to_owned())),
            ("growth", self.growth.to_string()),
            ("max_generations", self.max_generations.to_string()),
            ("max_population", self.max_population.to_string()),
            ("max_period", self.max_period.to_string()),
        ]
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self::DEFAULT
    }
}

/// How a [`Census`](crate::Census) is run. All but the threads is recorded in its shard.
///
/// ```
/// # use life_core::{Census, CensusOptions, SoupSymmetry};
/// let options = CensusOptions::new()
///     .rule("B36/S23".parse()?)
///     .symmetry(SoupSymmetry::C2_4)
///     .growth(true)
///     .max_generations(100_000)
///     .max_population(50_000)
///     .max_period(4096)
///     .threads(4);
/// let census = Census::with_options("example", 0..1000, options)?;
/// assert_eq!(census.shard().rule().to_string(), "B36/S23");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct CensusOptions {
    pub(super) rule: Rule,
    pub(super) threads: usize,
    pub(super) settings: Settings,
}

impl CensusOptions {
    /// Conway's Life and soups without symmetry, on one thread.
    pub fn new() -> Self {
        Self::default()
    }

    /// The rule: any of two states on the 3 x 3 block without B0, on the open plane.
    #[must_use]
    pub fn rule(self, rule: Rule) -> Self {
        Self { rule, ..self }
    }

    /// How many threads to use, from 1 to 256; other numbers count as the nearest of those.
    /// Without the `parallel` feature there is one. No result depends on it.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// The shape of the soups.
    #[must_use]
    pub fn symmetry(mut self, symmetry: SoupSymmetry) -> Self {
        self.settings.symmetry = Some(symmetry);
        self
    }

    /// Whether a soup that grows linearly counts as the `yl` code of each gun or puffer in it, and
    /// as nothing else. By default it is unsettled.
    #[must_use]
    pub fn growth(mut self, named: bool) -> Self {
        self.settings.growth = named;
        self
    }

    /// The generation at which a soup is given up: 60,000 by default, and at most 2^32.
    #[must_use]
    pub fn max_generations(mut self, generations: u64) -> Self {
        self.settings.max_generations = generations;
        self
    }

    /// A soup is given up once it is seen to have more cells: 20,000 by default, and at most 2^22.
    #[must_use]
    pub fn max_population(mut self, cells: u64) -> Self {
        self.settings.max_population = cells;
        self
    }

    /// The longest period that is looked for: 2,048 by default, and from 1 to 65,536.
    #[must_use]
    pub fn max_period(mut self, generations: u64) -> Self {
        self.settings.max_period = generations;
        self
    }
}
