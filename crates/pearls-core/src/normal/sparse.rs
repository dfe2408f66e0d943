//! The sparse space: a division of heaps into many common and few rare ones.

/// A heap is common if its value has an odd number of masked bits, or, with `by_size`, if that
/// number plus the size of what its splits leave is odd.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Space {
    pub(super) mask: usize,
    /// The parity that all splitting takes share, if the size of a heap counts.
    pub(super) by_size: Option<usize>,
}

impl Space {
    /// The space with the fewest rare heaps, and their number.
    ///
    /// `counts[value][parity]` heaps have that value and a size of that parity. Its length is a
    /// power of two.
    pub(super) fn best(counts: &[[u64; 2]], splits: &[usize]) -> Option<(Self, u64)> {
        let total: u64 = counts.as_flattened().iter().sum();
        // The Walsh-Hadamard transform weighs all masks at once: even heaps less odd ones.
        let mut excess: Vec<_> = counts.iter().map(|count| count.map(|n| n as i64)).collect();
        for step in (0..counts.len().ilog2()).map(|bit| 1 << bit) {
            for low in (0..counts.len()).filter(|low| low & step == 0) {
                let a = excess[low];
                let b = excess[low + step];
                excess[low] = [a[0] + b[0], a[1] + b[1]];
                excess[low + step] = [a[0] - b[0], a[1] - b[1]];
            }
        }
        let parity = splits.first().map_or(0, |count| count % 2);
        let shared = !splits.is_empty() && splits.iter().all(|count| count % 2 == parity);
        let mut best: Option<(Self, u64)> = None;
        let mut consider = |space: Self, excess: i64| {
            let rare = (total as i64 + excess) as u64 / 2;
            if best.is_none_or(|(_, fewest)| rare < fewest) {
                best = Some((space, rare));
            }
        };
        for (mask, excess) in excess.iter().enumerate() {
            consider(
                Self {
                    mask,
                    by_size: None,
                },
                excess[0] + excess[1],
            );
            if shared {
                consider(
                    Self {
                        mask,
                        by_size: Some(parity),
                    },
                    excess[parity] - excess[1 - parity],
                );
            }
        }
        best
    }

    /// A value without the mask's lowest bit, which must exist.
    pub(super) fn code(self, value: usize) -> usize {
        let below = (self.mask - 1) & !self.mask;
        value & below | value >> 1 & !below
    }

    /// The value with this [`code`](Self::code) that makes a heap common.
    #[inline]
    pub(super) fn common_value(self, heap: usize, code: usize) -> usize {
        let below = (self.mask - 1) & !self.mask;
        let value = code & below | (code & !below) << 1;
        value | (usize::from(self.is_rare(heap, value)) * (below + 1))
    }

    /// Whether a heap with this value would be rare. If not, then any split that gives one of its
    /// options the same value has a rare part.
    #[inline(always)]
    pub(super) fn is_rare(self, heap: usize, value: usize) -> bool {
        let size = self.by_size.map_or(0, |parity| heap ^ parity);
        ((value & self.mask).count_ones() as usize ^ size) & 1 == 0
    }
}
