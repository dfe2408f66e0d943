//! A period of a sequence of heap values, and finding one.

/// From heap `preperiod` on, the values repeat every `period` heaps, each time higher by `saltus`.
///
/// It is proved, unless it comes from [`PeriodSearch::apparent`](crate::PeriodSearch::apparent).
/// The numbers are the least possible. With `serde` it is `{"preperiod": 71, "period": 12}`, with a
/// `saltus` if that is not 0.
///
/// ```
/// # use pearls_core::{PeriodOptions, PeriodSearch};
/// let mut search = PeriodSearch::new(&"kayles".parse()?, PeriodOptions::new());
/// let period = search.run(1_000_000)?.expect("Kayles is periodic");
/// assert_eq!((period.preperiod(), period.period()), (71, 12));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Period {
    preperiod: u64,
    period: std::num::NonZeroU64,
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "is_zero"))]
    saltus: u64,
}

#[cfg(feature = "serde")]
fn is_zero(saltus: &u64) -> bool {
    *saltus == 0
}

impl Period {
    /// The first heap from which the values repeat.
    pub const fn preperiod(self) -> u64 {
        self.preperiod
    }

    /// The number of heaps after which they repeat.
    pub const fn period(self) -> u64 {
        self.period.get()
    }

    /// What each period adds to the values. It is 0 in every finite octal game.
    pub const fn saltus(self) -> u64 {
        self.saltus
    }

    /// The smallest heap at the same place in the period, and how many periods before it that is.
    #[inline]
    pub(crate) fn fold(self, heap: u64) -> (u64, u64) {
        match heap.checked_sub(self.preperiod) {
            Some(past) => (self.preperiod + past % self.period, past / self.period),
            None => (heap, 0),
        }
    }

    /// The fewest periods whose length is a multiple of `length`.
    pub(crate) fn times_to_hold(self, length: u64) -> u64 {
        let holds = |times: &u64| (times * self.period()).is_multiple_of(length);
        (1..length).find(holds).unwrap_or(length)
    }

    /// The same sequence as `times` periods at once, from no earlier than `start`.
    pub(crate) fn scaled(self, times: u64, start: u64) -> Self {
        Self {
            preperiod: self.preperiod.max(start),
            period: (self.period() * times).try_into().unwrap_or(self.period),
            saltus: self.saltus * times,
        }
    }

    /// The least period, with or without a saltus, that the later half of `values` keeps to.
    pub(crate) fn with_saltus<T: Copy + Into<u32>>(values: &[T]) -> Option<Self> {
        let at = |heap: usize| values[heap].into();
        let steps = values.len().checked_sub(1)?;
        let found = Self::find(steps, 0, |heap| at(heap + 1).wrapping_sub(at(heap)))?;
        let start = found.preperiod as usize;
        let saltus = at(start + found.period() as usize)
            .checked_sub(at(start))?
            .into();
        Some(Self { saltus, ..found })
    }

    /// The least period such that `2 * max(preperiod, 1) + 2 * period + reach` values are given.
    pub(crate) fn without_saltus<T: Copy + Into<u32>>(values: &[T], reach: u64) -> Option<Self> {
        Self::find(values.len(), reach, |heap| values[heap].into())
    }

    /// The later half of the values stands again one period earlier, which a rolling hash finds in
    /// linear time.
    fn find(length: usize, reach: u64, at: impl Fn(usize) -> u32) -> Option<Self> {
        const BASE: u64 = 0x9e37_79b9_7f4a_7c15;
        let half = length.checked_sub(usize::try_from(reach).ok()?)? / 2;
        let mut target = 0u64;
        let mut power = 1u64;
        for heap in (half..length).rev() {
            target = target.wrapping_mul(BASE).wrapping_add(at(heap).into());
            power = power.wrapping_mul(BASE);
        }
        let mut hash = target;
        let period = (1..half).find(|&period| {
            let leaving = u64::from(at(length - period)).wrapping_mul(power);
            let entering = u64::from(at(half - period)).wrapping_sub(leaving);
            hash = hash.wrapping_mul(BASE).wrapping_add(entering);
            hash == target && (half..length).all(|heap| at(heap) == at(heap - period))
        })?;
        let preperiod = (0..half - period).rfind(|&heap| at(heap) != at(heap + period));
        Some(Self {
            preperiod: preperiod.map_or(0, |heap| heap as u64 + 1),
            period: (period as u64).try_into().ok()?,
            saltus: 0,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn by_definition(values: &[u8], reach: usize) -> Option<(u64, u64)> {
        (1..values.len()).find_map(|p| {
            let from =
                (0..).find(|&from| (from..values.len() - p).all(|n| values[n] == values[n + p]))?;
            (2 * from.max(1) + 2 * p + reach <= values.len()).then_some((from as u64, p as u64))
        })
    }

    /// Long runs match at most shifts, so each look at one must cost little.
    #[test]
    fn a_period_is_found_among_runs_of_a_million_equal_values() {
        let values: Vec<u8> = (0..5_000_002).map(|n| (n / 1_000_000 % 2) as u8).collect();
        let found =
            |len: usize| Period::without_saltus(&values[..len], 1_000_000).map(Period::period);
        assert_eq!([found(2_400_000), found(5_000_001)], [None; 2]);
        assert_eq!(found(5_000_002), Some(2_000_000));
    }

    #[test]
    fn every_short_sequence_gets_the_period_of_the_definition() {
        for length in 0..=16 {
            for bits in 0..1u32 << length {
                let values: Vec<u8> = (0..length).map(|n| (bits >> n & 1) as u8).collect();
                let reach = bits.count_ones() as usize % 3;
                let found = Period::without_saltus(&values, reach as u64)
                    .map(|p| (p.preperiod(), p.period()));
                assert_eq!(found, by_definition(&values, reach), "{values:?}");
            }
        }
    }
}
