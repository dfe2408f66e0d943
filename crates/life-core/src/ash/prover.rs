//! Tries to prove that one generation of a run has settled.

use crate::geometry::Cell;
use crate::object::catalogue::Catalogue;
use crate::object::orbit::OrbitLimits;
use crate::object::separation::{Separation, Step};
use crate::object::stepper::{Parity, Stepper};

/// The longest period in the first attempt of a run. Each failure doubles it, so that a soup which
/// only seems to have settled wastes little.
const FIRST_PERIOD: u64 = 32;

/// The work of listing a cell and finding its cluster.
const CELL_WORK: u64 = 3;

/// From this age on, proofs are tried with the longest period allowed.
pub(super) const OLD: u64 = 16_384;

/// When a run is given up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Limits {
    pub generations: u64,
    pub population: u64,
    pub period: u64,
}

impl Limits {
    pub(crate) const DEFAULT: Self = Self {
        generations: 60_000,
        population: 20_000,
        period: 2048,
    };

    /// With each limit brought within its range.
    pub(crate) fn clamped(self) -> Self {
        Self {
            generations: self.generations.min(1 << 32),
            population: self.population.min(1 << 22),
            period: self.period.clamp(1, 1 << 16),
        }
    }
}

/// How a run ended.
pub(crate) enum End {
    Settled(Separation),
    /// A limit was reached, and the prover has the cells.
    Limit,
    /// A limit was passed by so much that the cells were not listed.
    Abandoned,
}

/// Which periods an attempt looks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Effort {
    /// Longer ones after each failure.
    Growing,
    /// All that the limits allow.
    Full,
}

#[derive(Clone, Debug)]
pub(crate) struct Prover {
    pub catalogue: Catalogue,
    pub limits: Limits,
    /// The generation in hand, and its parity.
    pub cells: Vec<Cell>,
    pub parity: Parity,
    /// Of the runs and the proofs, since it was last taken.
    pub work: u64,
    /// The longest period in the next attempt.
    period: u64,
}

impl Prover {
    pub(crate) fn new(stepper: Stepper, limits: Limits) -> Self {
        Self {
            catalogue: Catalogue::new(stepper),
            limits,
            cells: Vec::new(),
            parity: Parity::Even,
            work: 0,
            period: FIRST_PERIOD,
        }
    }

    /// Must be called before each run.
    pub(crate) fn restart(&mut self) {
        self.period = FIRST_PERIOD;
        self.parity = Parity::Even;
    }

    /// Whether an attempt with the longest period allowed has found a cluster that does not repeat.
    #[cfg(feature = "bitboard")]
    pub(crate) fn has_tried_all_periods(&self) -> bool {
        self.period > self.limits.period
    }

    /// `None` if the run should go on.
    pub(super) fn prove(&mut self, effort: Effort) -> Option<End> {
        if self.cells.len() as u64 > self.limits.population {
            return Some(End::Limit);
        }
        self.catalogue.trim();
        self.work += 1 + CELL_WORK * self.cells.len() as u64;
        let period = match effort {
            Effort::Growing => self.period.min(self.limits.period),
            Effort::Full => self.limits.period,
        };
        let mut separation = Separation::finest(&self.cells, self.catalogue.stepper().range());
        let limits = OrbitLimits::for_guess(period);
        match self
            .catalogue
            .separate(&mut separation, self.parity, limits)
        {
            Step::Settled => return Some(End::Settled(separation)),
            Step::Aperiodic => self.period = self.period.saturating_mul(2),
            Step::Collision(_) | Step::Examine(_) => {}
        }
        None
    }
}
