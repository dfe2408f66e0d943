//! What there is to say of a gun, a puffer or a rake.

use std::fmt;

use crate::object::placed::{self, Object};
use crate::object::tally::Tally;

/// The kinds of [`Emitter`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EmitterKind {
    /// It stays in place, and makes spaceships.
    Gun,
    /// It moves, and makes nothing but spaceships.
    Rake,
    /// It moves, and leaves still lifes or oscillators behind. It may make spaceships too.
    Puffer,
}

impl EmitterKind {
    /// The kind in one lower-case word.
    pub fn name(self) -> &'static str {
        match self {
            Self::Gun => "gun",
            Self::Rake => "rake",
            Self::Puffer => "puffer",
        }
    }
}

impl fmt::Display for EmitterKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A gun, a puffer or a rake: an engine that repeats, and makes the same objects in each period.
///
/// [`FateSearch::emitter`](crate::FateSearch::emitter) and
/// [`IdentitySearch::emitter`](crate::IdentitySearch::emitter) give one.
///
/// ```
/// # use life_core::{FateSearch, Pattern};
/// let mut search = FateSearch::new(&Pattern::builtin("gosper-gun").unwrap())?;
/// assert!(search.run(FateSearch::DEFAULT_BUDGET)?.is_proved());
/// let gun = search.emitter().unwrap();
/// assert_eq!(gun.to_string(), "a gun of period 30 that makes 1 glider");
/// assert_eq!(gun.output()[0].apgcode(), "xq4_153");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Emitter {
    period: u64,
    displacement: (i64, i64),
    output: Vec<Tally>,
}

impl Emitter {
    pub(super) fn new(period: u64, displacement: (i64, i64), products: &[Object]) -> Self {
        Self {
            period,
            displacement,
            output: Tally::of(products),
        }
    }

    /// Whether it is a gun, a rake or a puffer.
    pub fn kind(&self) -> EmitterKind {
        let are_ships = |tally: &Tally| tally.objects()[0].is_spaceship();
        if self.displacement == (0, 0) {
            EmitterKind::Gun
        } else if self.output.iter().all(are_ships) {
            EmitterKind::Rake
        } else {
            EmitterKind::Puffer
        }
    }

    /// The least period of the engine's cells, whatever the periods of what it makes.
    pub fn period(&self) -> u64 {
        self.period
    }

    /// How far the engine moves right and down in one period.
    pub fn displacement(&self) -> (i64, i64) {
        self.displacement
    }

    /// A moving engine's speed as people write it: `c/2` or `2c/5`.
    pub fn speed(&self) -> Option<String> {
        placed::speed(self.period, self.displacement)
    }

    /// What it makes in each period, the commonest kind first.
    pub fn output(&self) -> &[Tally] {
        &self.output
    }
}

/// Words such as `a c/2 rake of period 20 that makes 1 glider`.
impl fmt::Display for Emitter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a ")?;
        if let Some(speed) = self.speed() {
            write!(f, "{speed} ")?;
        }
        write!(f, "{} of period {} that makes ", self.kind(), self.period)?;
        let objects: usize = self.output.iter().map(Tally::count).sum();
        match &self.output[..] {
            [only] if objects == 1 => write!(f, "1 {}", only.label()),
            [only] => write!(f, "{objects} x {}", only.label()),
            kinds => write!(f, "{objects} objects of {} kinds", kinds.len()),
        }
    }
}
