//! What a walk finds for each position, and how that follows from the options'.

use bitvec::prelude::*;

use crate::hashing::NumberMap;
use crate::misere::Genus;
use crate::outcome::Convention;

/// The values of [`Goal::Outcome`].
pub(crate) const LOST: u32 = 0;
pub(super) const WON: u32 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    /// [`LOST`] or [`WON`].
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

    pub(super) fn is_mex(self) -> bool {
        matches!(self, Self::Grundy | Self::Misere)
    }
}

/// Folds the values of a position's options into its own.
#[derive(Clone, Debug, Default)]
pub(super) struct Folder {
    seen: BitVec,
    /// Each genus that has been met, with whether the game that had it was tame.
    genera: Vec<(Genus, bool)>,
    indices: NumberMap<(Genus, bool), u32>,
}

impl Folder {
    pub(super) fn bytes(&self) -> u64 {
        (self.seen.capacity() / 8 + 512 * self.genera.len()) as u64
    }

    pub(super) fn genus(&self, index: u32) -> &(Genus, bool) {
        &self.genera[index as usize]
    }

    /// The value of a position for any goal but its outcome. For a mex, the options' values below
    /// the length of `marks` are flags there; `values` has all others.
    pub(super) fn fold(
        &mut self,
        goal: Goal,
        convention: Convention,
        is_over: bool,
        marks: &[u8],
        values: &[u32],
    ) -> u32 {
        match goal {
            Goal::Outcome => unreachable!("an outcome needs no list of values"),
            Goal::Misere if is_over => 1,
            Goal::Grundy | Goal::Misere => match first_unmarked(marks) {
                Some(mex) => mex as u32,
                None => self.mex_from(marks.len() as u32, values),
            },
            Goal::Remoteness => {
                let is_misere = convention == Convention::Misere;
                let is_lost = |moves: &&u32| (*moves % 2 == 1) == is_misere;
                let fastest_win = values.iter().filter(is_lost).min();
                let best = fastest_win.or_else(|| values.iter().max());
                best.map_or(0, |moves| moves + 1)
            }
            Goal::Genus => self.fold_genus(values),
        }
    }

    fn fold_genus(&mut self, values: &[u32]) -> u32 {
        let mut distinct = Vec::from_iter(values.iter().map(|&index| u64::from(index)));
        distinct.sort_unstable();
        distinct.dedup();
        let options = distinct.iter().map(|&index| self.genus(index as u32));
        let genus = Genus::of_options(&Vec::from_iter(options.clone().map(|(genus, _)| genus)));
        let is_tame = genus.is_of_nim() && options.clone().all(|&(_, is_tame)| is_tame);
        self.index_of(genus, is_tame)
    }

    /// The value that stands for a genus.
    pub(super) fn index_of(&mut self, genus: Genus, is_tame: bool) -> u32 {
        let found = (genus, is_tame);
        if let Some(&index) = self.indices.get(&found) {
            return index;
        }
        let index = self.genera.len() as u32;
        self.genera.push(found.clone());
        self.indices.insert(found, index);
        index
    }

    /// The least number from `least` on that is not among `values`, none of which is below it.
    fn mex_from(&mut self, least: u32, values: &[u32]) -> u32 {
        self.seen.clear();
        self.seen.resize(values.len() + 1, false);
        let words = self.seen.as_raw_mut_slice();
        let bits = usize::BITS as usize;
        for &value in values {
            let at = values.len().min((value - least) as usize);
            words[at / bits] |= 1 << (at % bits);
        }
        least + self.seen.leading_ones().min(values.len()) as u32
    }
}

/// The first flag that is 0, among flags of 0 or 1 that fill whole words.
#[inline]
fn first_unmarked(marks: &[u8]) -> Option<usize> {
    let (words, rest) = marks.as_chunks::<8>();
    debug_assert!(rest.is_empty());
    let word = words.iter().position(|word| *word != [1; 8])?;
    let unmarked = u64::from_le_bytes(words[word]) ^ u64::from_le_bytes([1; 8]);
    Some(8 * word + unmarked.trailing_zeros() as usize / 8)
}
