//! A set of one level's ids, and the ids that they get when the rest are dropped.

use crate::pattern::strips::ones;

#[derive(Clone, Debug, Default)]
pub(super) struct Marks(Vec<u64>);

impl Marks {
    #[inline(always)]
    pub(super) fn insert(&mut self, id: u32) {
        let word = id as usize / 64;
        if word >= self.0.len() {
            self.0.resize(word + 1, 0);
        }
        self.0[word] |= 1 << (id % 64);
    }

    #[inline(always)]
    pub(super) fn contains(&self, id: u32) -> bool {
        (self.0.get(id as usize / 64)).is_some_and(|word| word >> (id % 64) & 1 == 1)
    }

    #[cfg(feature = "parallel")]
    pub(super) fn add_all(&mut self, other: &Self) {
        self.0.resize(self.0.len().max(other.0.len()), 0);
        for (word, other) in self.0.iter_mut().zip(&other.0) {
            *word |= other;
        }
    }

    pub(super) fn bytes(&self) -> u64 {
        8 * self.0.capacity() as u64
    }

    /// Drops the ids below about `first`.
    pub(super) fn drop_below(&mut self, first: u32) {
        let words = self.0.len().min(first as usize / 64);
        self.0[..words].fill(0);
    }

    /// The ids from `first` on, in order.
    pub(super) fn iter_from(&self, first: u32) -> impl Iterator<Item = u32> {
        let words = (0..).zip(&self.0).skip(first as usize / 64);
        let ids = words.flat_map(|(index, &word)| ones(word).map(move |bit| 64 * index + bit));
        ids.skip_while(move |&id| id < first)
    }

    /// Gives an id of the set its place in the set.
    pub(super) fn ranks(&self) -> impl Fn(u32) -> u32 {
        let running = self.0.iter().scan(0, |total, word| {
            Some(std::mem::replace(total, *total + word.count_ones()))
        });
        let before: Vec<u32> = running.collect();
        move |id| {
            let word = id as usize / 64;
            before[word] + (self.0[word] & !(u64::MAX << (id % 64))).count_ones()
        }
    }
}
