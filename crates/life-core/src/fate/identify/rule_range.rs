//! The transitions that a pattern uses, from which its least and greatest rule follow.

use parlour_base::Budget;

use super::used_blocks::UsedBlocks;
#[cfg(feature = "larger-than-life")]
use super::used_counts::UsedCounts;
use crate::geometry::Cell;
use crate::object::stepper::Parity;
use crate::rule::Rule;

#[derive(Clone, Debug)]
pub(super) enum UsedTransitions {
    Blocks(UsedBlocks),
    #[cfg(feature = "larger-than-life")]
    Counts(UsedCounts),
}

impl UsedTransitions {
    /// `None` unless the rule is made of births and survivals.
    pub(super) fn new(rule: &Rule) -> Option<Self> {
        #[cfg(feature = "larger-than-life")]
        if let Some(counts) = UsedCounts::new(rule) {
            return Some(Self::Counts(counts));
        }
        UsedBlocks::new(rule).map(Self::Blocks)
    }

    /// Takes in the cells of one generation.
    pub(super) fn add(&mut self, cells: &[Cell], parity: Parity, budget: &mut Budget) {
        match self {
            Self::Blocks(blocks) => blocks.add(cells, parity, budget),
            #[cfg(feature = "larger-than-life")]
            Self::Counts(counts) => counts.add(cells, parity, budget),
        }
    }

    pub(super) fn least_and_greatest(&self) -> Option<[Rule; 2]> {
        match self {
            Self::Blocks(blocks) => blocks.least_and_greatest(),
            #[cfg(feature = "larger-than-life")]
            Self::Counts(counts) => counts.least_and_greatest(),
        }
    }
}
