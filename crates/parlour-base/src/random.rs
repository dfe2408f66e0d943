//! Seeded random numbers.

/// The SplitMix64 generator.
///
/// It is spelled out here because a seed must give the same soup, maze and move in every release.
/// So what each method returns for a seed must never change.
///
/// ```
/// # use parlour_base::Random;
/// assert_eq!(Random::new(0).word(), 0xe220_a839_7b1d_cdaf);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Random {
    state: u64,
}

impl Random {
    /// The generator of a seed.
    #[inline]
    pub const fn new(seed: u64) -> Self {
        Self { state: seed }
    }

    /// The seed of a generator that goes on from here.
    pub const fn state(&self) -> u64 {
        self.state
    }

    /// The next 64 bits.
    #[inline]
    pub const fn word(&mut self) -> u64 {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut mixed = self.state;
        mixed = (mixed ^ (mixed >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    /// A number from 0 up to, but not including, `bound`; or 0 if `bound` is 0.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        let scaled = u128::from(self.word()) * bound as u128;
        (scaled >> 64) as usize
    }

    /// As [`below`](Self::below), for a bound that may pass 64 bits. It takes two words.
    ///
    /// The remainder has no bias that could be seen while the bound is far below 2^128.
    pub fn below_wide(&mut self, bound: u128) -> u128 {
        let high = u128::from(self.word());
        let low = u128::from(self.word());
        ((high << 64) | low).checked_rem(bound).unwrap_or(0)
    }

    /// True once in `odds` calls, on average.
    #[inline]
    pub fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == 0
    }

    /// 64 bits, each set with a chance of `chance` in 2^16.
    ///
    /// It takes one word for each binary digit of the chance, from the lowest that is set.
    #[inline]
    pub fn bits(&mut self, chance: u32) -> u64 {
        let is_certain = chance >> 16 != 0;
        let mut bits = if is_certain { u64::MAX } else { 0 };
        for digit in chance.trailing_zeros()..16 {
            if (chance >> digit) & 1 == 0 {
                bits &= self.word();
            } else {
                bits |= self.word();
            }
        }
        bits
    }

    /// Puts the items into a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            let other = self.word() % (last as u64 + 1);
            items.swap(last, other as usize);
        }
    }
}
