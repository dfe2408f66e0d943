//! What becomes of a pattern.

use std::fmt;

use crate::number::Count;

/// The kinds of [`Fate`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum FateKind {
    /// Every cell is dead.
    Dies,
    /// Every cell is alive: a bounded grid stays full, or only a live background is left.
    Fills,
    /// Nothing changes any more.
    StillLife,
    /// It repeats in place. So does a glider that goes round a torus.
    Oscillator,
    /// It repeats somewhere else.
    Spaceship,
    /// It falls into still lifes, oscillators and ships that move apart and never meet.
    Settles,
    /// Its population rises by a fixed law, like that of a gun, a puffer or a breeder.
    Grows,
    /// The budget ended first.
    Unknown,
    /// It passed a cap of the [`FateOptions`](crate::fate::FateOptions), so the search gave up.
    TooLarge,
}

impl FateKind {
    /// The kind in one lower-case word. This is also its `serde` form.
    ///
    /// ```
    /// assert_eq!(life_core::FateKind::StillLife.name(), "still-life");
    /// ```
    pub fn name(self) -> &'static str {
        match self {
            Self::Dies => "dies",
            Self::Fills => "fills",
            Self::StillLife => "still-life",
            Self::Oscillator => "oscillator",
            Self::Spaceship => "spaceship",
            Self::Settles => "settles",
            Self::Grows => "grows",
            Self::Unknown => "unknown",
            Self::TooLarge => "too-large",
        }
    }
}

impl fmt::Display for FateKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// What becomes of a pattern, and from when: the answer of a [`FateSearch`](crate::FateSearch).
///
/// ```
/// # use life_core::{FateKind, FateSearch};
/// let fate = FateSearch::new(&"bo$2bo$3o!".parse()?)?.run(1_000_000)?;
/// assert_eq!(fate.kind(), FateKind::Spaceship);
/// assert_eq!((fate.period(), fate.displacement()), (Some(4), Some((1, 1))));
/// assert_eq!(fate.apgcode(), Some("xq4_153"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Fate {
    pub(super) kind: FateKind,
    pub(super) generation: Option<Count>,
    pub(super) population: Option<Count>,
    pub(super) period: Option<u64>,
    pub(super) displacement: Option<(i64, i64)>,
    pub(super) apgcode: Option<String>,
}

impl Fate {
    pub(super) const UNKNOWN: Self = Self {
        kind: FateKind::Unknown,
        generation: None,
        population: None,
        period: None,
        displacement: None,
        apgcode: None,
    };

    pub(super) fn new(kind: FateKind, generation: Count, population: Count) -> Self {
        Self {
            kind,
            generation: Some(generation),
            population: Some(population),
            ..Self::UNKNOWN
        }
    }

    /// Which fate it is.
    pub fn kind(&self) -> FateKind {
        self.kind
    }

    /// Whether it is certain to hold for ever. Growth is proved for a gun, a puffer or a rake whose
    /// products never meet anything, and is otherwise only observed. Every other known fate is proved.
    ///
    /// ```
    /// # use life_core::FateSearch;
    /// assert!(FateSearch::new(&"3o!".parse()?)?.run(1_000_000)?.is_proved());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn is_proved(&self) -> bool {
        match self.kind {
            FateKind::Grows => self.displacement.is_some(),
            FateKind::Unknown | FateKind::TooLarge => false,
            _ => true,
        }
    }

    /// The first generation at which it holds, counted as the pattern's own generation is.
    pub fn generation(&self) -> Option<&Count> {
        self.generation.as_ref()
    }

    /// The population at that generation, as a [`Universe`](crate::Universe) gives it.
    pub fn population(&self) -> Option<&Count> {
        self.population.as_ref()
    }

    /// The least period: 1 for a still life, that of all the parts together for a pattern that
    /// settles, and the engine's for a gun, a puffer or a rake. For other growth it is the
    /// population's, doubled if the cells are then seen to be mirrored.
    pub fn period(&self) -> Option<u64> {
        self.period
    }

    /// How far a spaceship moves right and down in one period; or the engine, if growth is proved.
    pub fn displacement(&self) -> Option<(i64, i64)> {
        self.displacement
    }

    /// Catagolue's name for a still life, an oscillator or a spaceship.
    ///
    /// There is one on the open plane, under any rule, if all phases together have at most 2^20
    /// cells. For what is too large for Catagolue to spell out, it is a code such as `ov_p30`.
    pub fn apgcode(&self) -> Option<&str> {
        self.apgcode.as_deref()
    }
}

/// A sentence such as `settles at generation 1103 with 116 cells, period 4`.
impl fmt::Display for Fate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Some(generation), Some(population)) = (&self.generation, &self.population) else {
            return f.write_str("unknown");
        };
        let verb = match self.kind {
            FateKind::StillLife => "is a still life from",
            FateKind::Oscillator => "is an oscillator from",
            FateKind::Spaceship => "is a spaceship from",
            FateKind::Settles => "settles at",
            FateKind::TooLarge => "is too large at",
            FateKind::Grows if self.is_proved() => "grows from",
            FateKind::Grows => "grows (observed, not proved) from",
            other => return write!(f, "{other} at generation {generation}"),
        };
        let plural = if *population == 1 { "" } else { "s" };
        write!(
            f,
            "{verb} generation {generation} with {population} cell{plural}"
        )?;
        if let Some(period) = self.period.filter(|_| self.kind != FateKind::StillLife) {
            write!(f, ", period {period}")?;
        }
        if let Some((dx, dy)) = self.displacement.filter(|&moved| moved != (0, 0)) {
            write!(f, ", moving ({dx}, {dy})")?;
        }
        self.apgcode().map_or(Ok(()), |code| write!(f, ": {code}"))
    }
}

/// The fields `kind`, `generation`, `population`, `period`, `displacement` and `apgcode`, each null
/// where the kind has none.
#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Fate {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(serde::Deserialize)]
        #[serde(remote = "Fate", rename = "Fate")]
        struct Unchecked {
            kind: FateKind,
            generation: Option<Count>,
            population: Option<Count>,
            period: Option<u64>,
            displacement: Option<(i64, i64)>,
            apgcode: Option<String>,
        }

        use FateKind::*;
        let fate = Unchecked::deserialize(deserializer)?;
        let known = fate.kind != Unknown;
        let period_fits = match fate.kind {
            Dies | Fills | Unknown | TooLarge => fate.period.is_none(),
            StillLife => fate.period == Some(1),
            Oscillator => fate.period > Some(1),
            Spaceship | Settles | Grows => fate.period > Some(0),
        };
        let displacement_fits = match fate.kind {
            Spaceship => fate.displacement.is_some_and(|moved| moved != (0, 0)),
            Grows => true,
            _ => fate.displacement.is_none(),
        };
        let fits = period_fits
            && displacement_fits
            && fate.generation.is_some() == known
            && fate.population.is_some() == known
            && (fate.apgcode.is_none() || matches!(fate.kind, StillLife | Oscillator | Spaceship));
        fits.then_some(fate)
            .ok_or_else(|| serde::de::Error::custom("a fate's fields do not fit its kind"))
    }
}
