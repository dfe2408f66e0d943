//! The figures by which tables of octal games describe a sequence of Grundy values.

use super::period_search::PeriodSearch;
use super::sparse::Space;

/// With a larger value, no mask is looked for.
const MAX_VALUE: u64 = 1 << 20;

/// The largest value of some heaps, and their sparse space. With `serde` it has these fields.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Statistics {
    /// The largest value.
    pub max_value: u64,
    /// The first heap that has it.
    pub first_heap_of_max: u64,
    /// The least mask that leaves the fewest rare heaps, unless a value reaches 2^20. A heap, 0
    /// included, is rare if its value AND the mask has an even number of bits.
    pub mask: Option<u64>,
    /// Whether the pearls that a split leaves of the heap count as so many more bits. Tables write
    /// this as `+pos`.
    pub mask_has_position: bool,
    /// How many heaps are rare.
    pub rare_count: Option<u64>,
    /// The last of them.
    pub last_rare: Option<u64>,
}

impl PeriodSearch {
    /// The statistics of the known values of heaps 0 to `last`, in time linear in their number.
    ///
    /// ```
    /// # use pearls_core::{PeriodOptions, PeriodSearch};
    /// let mut search = PeriodSearch::new(&"kayles".parse()?, PeriodOptions::new());
    /// search.run(PeriodSearch::FRAME_BUDGET)?;
    /// let found = search.statistics(1000);
    /// assert_eq!((found.max_value, found.mask, found.last_rare), (8, Some(15), Some(70)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn statistics(&self, last: u64) -> Statistics {
        let values = (0..=last).zip(self.values());
        let mut max_value = 0;
        let mut first_heap_of_max = 0;
        for (heap, value) in values.clone() {
            if value > max_value {
                max_value = value;
                first_heap_of_max = heap;
            }
        }
        let mut best = None;
        if max_value < MAX_VALUE {
            let mut counts = vec![[0; 2]; (max_value as usize + 1).next_power_of_two()];
            for (heap, value) in values.clone() {
                counts[value as usize][heap as usize % 2] += 1;
            }
            let takes = self.game().rule.code().map_or(&[][..], |code| &code.listed);
            let splits = takes.iter().filter(|take| take.may_leave(2));
            best = Space::best(
                &counts,
                &Vec::from_iter(splits.map(|take| take.count as usize)),
            );
        }
        let (space, rare_count) = best.unzip();
        let last_rare = space.and_then(|space| {
            let rare = values.filter(|&(heap, value)| space.is_rare(heap as usize, value as usize));
            Some(rare.last()?.0)
        });
        Statistics {
            max_value,
            first_heap_of_max,
            mask: space.map(|space| space.mask as u64),
            mask_has_position: space.is_some_and(|space| space.by_size.is_some()),
            rare_count,
            last_rare,
        }
    }
}
