//! The Grundy values of rules that have no sparse space to use: three parts, tails and functions.
//!
//! Options of one part, and a function's, are looked at one by one. For each sum, the set of the
//! values of its splits in two is kept as bits. A split in three is a first part and such a set,
//! so 64 values are ruled out at once, and the look ends as soon as all 64 are.

use crate::budget::{Budget, Metered, SolveError, fits};
use crate::rule::{Rule, Take};

/// The values of one sum's splits in two.
#[derive(Clone, Debug)]
struct Pairs {
    words: Box<[u64]>,
    /// Whether two parts of different sizes have one value. Equal parts can only add the value 0.
    has_unequal_zero: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Dense {
    rule: Rule,
    values: Vec<u32>,
    /// The takes of counts below `listed`: those that may leave one heap, two, and three.
    whole: Vec<u32>,
    twos: Vec<Take>,
    threes: Vec<Take>,
    listed: usize,
    pairs: Vec<Pairs>,
    pair_words: usize,
    /// Scratch, with a flag for each value. Its length is a power of two above every value.
    seen: Vec<bool>,
}

impl Dense {
    pub(super) fn new(rule: &Rule) -> Self {
        Self {
            rule: rule.clone(),
            values: Vec::new(),
            whole: Vec::new(),
            twos: Vec::new(),
            threes: Vec::new(),
            listed: 0,
            pairs: Vec::new(),
            pair_words: 0,
            seen: vec![false; 64],
        }
    }

    pub(super) fn values(&self) -> &[u32] {
        &self.values
    }

    /// The most bytes held. A vector that grows is held three times over while it moves.
    pub(super) fn bytes(&self) -> u64 {
        let vectors = 4 * (self.values.len() + self.whole.len())
            + size_of::<Take>() * (self.twos.len() + self.threes.len())
            + size_of_val(&self.pairs[..])
            + self.seen.len();
        3 * vectors as u64 + 8 * self.pair_words as u64
    }

    pub(super) fn push(&mut self, value: u32) {
        self.values.push(value);
        let length = (value as usize + 1).next_power_of_two();
        self.seen.resize(length.max(self.seen.len()), false);
    }

    /// Computes values until there are `length` or the budget ends.
    pub(super) fn extend(
        &mut self,
        length: u64,
        limit: u64,
        budget: &mut Budget,
    ) -> Result<(), SolveError> {
        let has_splits = self.rule.code().is_some_and(|code| code.max_parts() > 1);
        while (self.values.len() as u64) < length && !budget.is_spent() {
            fits(self.bytes(), limit)?;
            let heap = self.values.len();
            if let Some(function) = self.rule.function() {
                self.seen.fill(false);
                let count = function.flag_values(&self.values, &mut self.seen);
                let count = count.ok_or(SolveError::NotSmaller { heap: heap as u64 })?;
                budget.charge(30 + 5 * count + self.seen.len() / 16);
                let mex = self.seen.iter().position(|&is_seen| !is_seen);
                self.push(mex.unwrap_or(self.seen.len()) as u32);
            } else if self.listed <= heap {
                self.list(has_splits, budget);
            } else {
                let value = self.mex(heap, budget);
                self.push(value);
            }
        }
        Ok(())
    }

    /// Takes in the next count and the next sum.
    fn list(&mut self, has_splits: bool, budget: &mut Budget) {
        let sum = self.listed;
        self.listed += 1;
        if let Some(take) = self.rule.code().and_then(|code| code.take(sum as u64)) {
            if take.may_leave(1) {
                self.whole.push(sum as u32);
            }
            if take.may_leave(2) {
                self.twos.push(take);
            }
            if take.may_leave(3) {
                self.threes.push(take);
            }
        }
        if has_splits {
            self.seen.fill(false);
            let parts = self.values.get(1..sum).unwrap_or_default();
            for (a, b) in parts.iter().zip(parts.iter().rev()).take(parts.len() / 2) {
                self.seen[(a ^ b) as usize] = true;
            }
            let has_unequal_zero = self.seen[0];
            self.seen[0] |= parts.len() % 2 == 1;
            let words: Box<[u64]> = self.seen.chunks(64).map(pack).collect();
            self.pair_words += words.len();
            self.pairs.push(Pairs {
                words,
                has_unequal_zero,
            });
            budget.charge(sum / 2 + self.seen.len() / 4);
        }
        budget.charge(30);
    }

    fn mex(&mut self, heap: usize, budget: &mut Budget) -> u32 {
        self.flag_options(heap, budget);
        for (index, flags) in self.seen.chunks(64).enumerate() {
            let word = self.with_splits(pack(flags), heap, index, budget);
            if word != u64::MAX {
                return 64 * index as u32 + word.trailing_ones();
            }
        }
        self.seen.len() as u32
    }

    /// Flags the values of the options that the sets of pairs do not give.
    fn flag_options(&mut self, heap: usize, budget: &mut Budget) {
        let values = &self.values[..];
        let seen = &mut self.seen[..];
        seen.fill(false);
        let smaller = self.whole.partition_point(|&count| (count as usize) < heap);
        for &count in &self.whole[..smaller] {
            seen[values[heap - count as usize] as usize] = true;
        }
        budget.charge(30 + smaller + seen.len() / 16);
        let take_all = self.rule.code().and_then(|code| code.take(heap as u64));
        seen[0] |= take_all.is_some_and(|take| take.may_leave(0));
        for take in self.threes.iter().filter(|take| take.is_unequal()) {
            take.for_each_option(heap as u64, &mut |parts| {
                seen[xor(values, parts)] = true;
                budget.charge(2);
            });
        }
    }

    /// Adds to the word at `index` of a heap's set the values of its splits, until it is full.
    fn with_splits(&self, mut word: u64, heap: usize, index: usize, budget: &mut Budget) -> u64 {
        let at = |sum: usize, index: usize| self.pairs[sum].words.get(index).copied().unwrap_or(0);
        let mut work = 10;
        for take in &self.twos {
            let sum = heap - take.count as usize;
            let lacks_zero = index == 0 && take.is_unequal() && !self.pairs[sum].has_unequal_zero;
            word |= at(sum, index) & !u64::from(lacks_zero);
            work += 3;
            if word == u64::MAX {
                break;
            }
        }
        let largest = self
            .threes
            .first()
            .map_or(0, |take| (heap - take.count as usize) / 3);
        for first in 1..=largest {
            if word == u64::MAX {
                break;
            }
            let value = self.values[first] as usize;
            let takes = self.threes.iter().filter(|take| !take.is_unequal());
            let rests = takes.map(|take| heap - take.count as usize);
            let mut pairs = 0;
            for rest in rests.take_while(|&rest| rest >= 3 * first) {
                pairs |= at(rest - first, index ^ (value / 64));
                work += 3;
            }
            word |= xor_each(pairs, value % 64);
            work += 5;
        }
        budget.charge(work);
        word
    }
}

fn xor(values: &[u32], parts: &[u64]) -> usize {
    parts
        .iter()
        .fold(0, |xor, &part| xor ^ values[part as usize]) as usize
}

/// 64 flags as the bits of a word.
fn pack(flags: &[bool]) -> u64 {
    flags.chunks_exact(8).rev().fold(0, |word, eight| {
        let bytes = u64::from_le_bytes(std::array::from_fn(|at| eight[at].into()));
        word << 8 | bytes.wrapping_mul(0x0102_0408_1020_4080) >> 56
    })
}

/// The set of `member ^ value` for each member of a set of numbers below 64.
fn xor_each(set: u64, value: usize) -> u64 {
    (0..6).fold(set, |set, bit| {
        // The members in which `bit` is clear.
        let low = u64::MAX / ((1 << (1 << bit)) + 1);
        let shift = value & 1 << bit;
        (set & low) << shift | (set & !low) >> shift
    })
}
