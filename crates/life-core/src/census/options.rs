//! How a census is run, and those of the choices that its result depends on.

use super::symmetry::SoupSymmetry;
use crate::ash::prover::Limits;
use crate::fate::SettlerOptions;
use crate::rule::Rule;

/// What two shards must share, beside their seed and rule, to be merged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Settings {
    /// `None` for the caller's patterns.
    pub symmetry: Option<SoupSymmetry>,
    pub growth: bool,
    pub limits: Limits,
}

impl Settings {
    /// A file of version 1 has no settings, and stands for these.
    pub(super) const DEFAULT: Self = Self {
        symmetry: Some(SoupSymmetry::C1),
        growth: false,
        limits: Limits::DEFAULT,
    };

    /// With each limit brought within its range.
    pub(super) fn clamped(self) -> Self {
        Self {
            limits: self.limits.clamped(),
            ..self
        }
    }

    pub(super) fn settler_options(&self) -> SettlerOptions {
        SettlerOptions {
            limits: self.limits,
            lists_growth: self.growth,
        }
    }

    /// Whether soups that do not settle show that the rule explodes.
    pub(super) fn can_show_explosion(&self) -> bool {
        self.symmetry.is_some()
            && self.limits.generations >= Limits::DEFAULT.generations
            && self.limits.population >= Limits::DEFAULT.population
    }

    /// Each one's name and value, as in a shard file.
    pub(super) fn fields(&self) -> [(&'static str, String); 5] {
        let symmetry = self.symmetry.map(|symmetry| symmetry.to_string());
        [
            ("symmetry", symmetry.unwrap_or_else(|| "none".to_owned())),
            ("growth", self.growth.to_string()),
            ("max_generations", self.limits.generations.to_string()),
            ("max_population", self.limits.population.to_string()),
            ("max_period", self.limits.period.to_string()),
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

    /// The rule, of any family and on any grid that holds a soup. A History rule counts as its plain one.
    #[must_use]
    pub fn rule(self, rule: Rule) -> Self {
        Self {
            rule: rule.without_marks(),
            ..self
        }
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
        self.settings.limits.generations = generations;
        self
    }

    /// A soup is given up once it is seen to have more cells: 20,000 by default, and at most 2^22.
    #[must_use]
    pub fn max_population(mut self, cells: u64) -> Self {
        self.settings.limits.population = cells;
        self
    }

    /// The longest period that is looked for: 2,048 by default, and from 1 to 65,536.
    #[must_use]
    pub fn max_period(mut self, generations: u64) -> Self {
        self.settings.limits.period = generations;
        self
    }
}
