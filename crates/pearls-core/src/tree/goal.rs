//! What a walk finds for each position, and how that follows from the options'.

use std::collections::BTreeMap;

use bitvec::prelude::*;

use crate::misere::Genus;
use crate::outcome::Convention;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    /// 0 if it is lost, and else 1.
    Outcome,
    Grundy,
    Misere,
    /// Its parity tells the outcome.
    Remoteness,
    /// An index into the [`Folder`]'s list.
    Genus,
}

impl Goal {
    pub(super) const COUNT: usize = 5;
}

/// Folds the values of a position's options into its own.
#[derive(Clone, Debug, Default)]
pub(super) struct Folder {
    seen: BitVec,
    /// Each genus that has been met, with whether the game that had it was tame.
    genera: Vec<(Genus, bool)>,
    indices: BTreeMap<(Genus, bool), u32>,
}

impl Folder {
    pub(super) fn bytes(&self) -> u64 {
        (self.seen.capacity() / 8 + 512 * self.genera.len()) as u64
    }

    pub(super) fn genus(&self, index: u32) -> &(Genus, bool) {
        &self.genera[index as usize]
    }

    /// For an outcome, `values` need only go as far as the first 0.
    pub(super) fn fold(&mut self, goal: Goal, convention: Convention, values: &[u32]) -> u32 {
        let is_misere = convention == Convention::Misere;
        match goal {
            Goal::Outcome => u32::from(values.last().map_or(is_misere, |&last| last == 0)),
            Goal::Misere if values.is_empty() => 1,
            Goal::Grundy | Goal::Misere => self.mex(values),
            Goal::Remoteness => {
                let lost = values
                    .iter()
                    .filter(|&&moves| (moves % 2 == 1) == is_misere);
                lost.min()
                    .or(values.iter().max())
                    .map_or(0, |moves| moves + 1)
            }
            Goal::Genus => {
                let mut distinct = values.to_vec();
                distinct.sort_unstable();
                distinct.dedup();
                let options = distinct.iter().map(|&index| self.genus(index));
                let genus = Genus::of_options(&Vec::from_iter(options.clone().map(|o| &o.0)));
                let is_tame = genus.is_of_nim() && options.clone().all(|option| option.1);
                *self
                    .indices
                    .entry((genus, is_tame))
                    .or_insert_with_key(|found| {
                        self.genera.push(found.clone());
                        self.genera.len() as u32 - 1
                    })
            }
        }
    }

    fn mex(&mut self, values: &[u32]) -> u32 {
        self.seen.clear();
        self.seen.resize(values.len() + 1, false);
        let words = self.seen.as_raw_mut_slice();
        let bits = usize::BITS as usize;
        for value in values.iter().map(|&value| values.len().min(value as usize)) {
            words[value / bits] |= 1 << (value % bits);
        }
        self.seen.leading_ones().min(values.len()) as u32
    }
}
