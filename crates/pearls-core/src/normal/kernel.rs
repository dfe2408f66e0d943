//! The two vector loops over the splits of a heap.

use fearless_simd::{prelude::*, u8x16};

use crate::rule::Take;

/// How many sums are marked at once, and how near its end a split must be to escape marking.
pub(super) const BLOCK: usize = 64;

/// A type that holds Grundy values.
pub(super) trait Value: SimdIntElement + Into<u32> + Send + Sync {
    type Vector<S: Simd>: SimdInt<S, Element = Self>;

    /// Whether this is the type for values past 16 bits. Hardly any game gets to those, so their
    /// code is compiled for one instruction set. They are also too many to be guessed.
    const IS_WIDEST: bool = size_of::<Self>() > 2;

    #[inline(always)]
    fn index(self) -> usize {
        self.into() as usize
    }

    /// What [`mark`](Self::mark) costs for each probe, when a set has this many words.
    fn mark_cost(_words: usize) -> usize {
        BLOCK / 3
    }

    /// For each of `BLOCK` sums from `first` on, writes the set of the values of the splits that
    /// have a probe as one part. Values past the end of a set are dropped.
    #[inline(always)]
    fn mark<S: Simd>(simd: S, values: &[Self], probes: &[usize], first: usize, sets: &mut [u64]) {
        // A store of a byte is cheaper than setting a bit, and so few sums' bytes stay in cache.
        const SUMS: usize = 16;
        let words = sets.len() / BLOCK;
        let mask = (64 * words).next_power_of_two() - 1;
        let flags = &mut vec![[0u8; SUMS]; mask + 1][..=mask];
        for (first_here, sets) in (first..)
            .step_by(SUMS)
            .zip(sets.chunks_exact_mut(SUMS * words))
        {
            for &probe in probes.iter().filter(|&&probe| probe < first) {
                let part = values[probe].index();
                for (sum, other) in values[first_here - probe..][..SUMS].iter().enumerate() {
                    flags[(part ^ other.index()) & mask][sum] = u8::MAX;
                }
            }
            for (word, flags) in flags.chunks_exact_mut(64).take(words).enumerate() {
                let mut bytes = [[0; SUMS]; 8];
                for (bytes, flags) in bytes.iter_mut().zip(flags.chunks_exact(8)) {
                    let mut byte = u8x16::splat(simd, 0);
                    for (bit, flags) in flags.iter().enumerate() {
                        byte |= u8x16::from_slice(simd, flags) & (1 << bit);
                    }
                    byte.store_slice(bytes);
                }
                flags.fill([0; SUMS]);
                gather(&bytes, &mut sets[word..], words, SUMS);
            }
        }
    }
}

/// Writes one word of each of some sets, from the bytes that were gathered lane by lane.
#[inline(always)]
fn gather<const N: usize>(bytes: &[[u8; N]; 8], sets: &mut [u64], words: usize, lanes: usize) {
    for lane in 0..lanes {
        sets[lane * words] = u64::from_le_bytes(std::array::from_fn(|index| bytes[index][lane]));
    }
}

impl Value for u8 {
    type Vector<S: Simd> = S::u8s;

    fn mark_cost(words: usize) -> usize {
        4 * words
    }

    /// Each lane is a sum, and each of eight vectors gathers one byte of a word of its set.
    #[inline(always)] // Must inline into the caller that enables the target feature.
    fn mark<S: Simd>(simd: S, values: &[u8], probes: &[usize], first: usize, sets: &mut [u64]) {
        let words = sets.len() / BLOCK;
        let lanes = S::u8s::LEN;
        let powers = S::u8s::from_fn(simd, |lane| 1 << (lane % 8));
        for offset in (0..BLOCK).step_by(lanes) {
            for word in 0..words {
                let mut bytes = [S::u8s::splat(simd, 0); 8];
                for &probe in probes.iter().filter(|&&probe| probe < first) {
                    let others = &values[first + offset - probe..][..lanes];
                    let value =
                        S::u8s::from_slice(simd, others) ^ (values[probe] ^ (word * 64) as u8);
                    let bit = powers.swizzle_dyn_within_blocks(value & 7);
                    let byte = value & !7;
                    for (index, seen) in bytes.iter_mut().enumerate() {
                        *seen = byte.simd_eq(8 * index as u8).select(*seen | bit, *seen);
                    }
                }
                let mut stored = [[0; BLOCK]; 8];
                for (to, from) in stored.iter_mut().zip(bytes) {
                    from.store_slice(&mut to[..lanes]);
                }
                gather(&stored, &mut sets[offset * words + word..], words, lanes);
            }
        }
    }
}

impl Value for u16 {
    type Vector<S: Simd> = S::u16s;
}

impl Value for u32 {
    type Vector<S: Simd> = S::u32s;
}

/// Whether a split of `sum` whose first part is among the `N` from `first` on has this value.
#[inline(always)] // Must inline into the caller that enables the target feature.
pub(super) fn has_split<const N: usize, S: Simd, V: Value>(
    simd: S,
    values: &[V],
    sum: usize,
    first: usize,
    value: V,
) -> bool {
    if first + N > sum {
        return (first..sum).any(|part| values[part] ^ values[sum - part] == value);
    }
    let lanes = V::Vector::<S>::LEN;
    let rising = values[first..][..N].chunks_exact(lanes);
    let falling = values[sum + 1 - first - N..][..N].rchunks_exact(lanes);
    let mut found = <V::Vector<S> as SimdBase<S>>::Mask::splat(simd, false);
    for (rising, falling) in rising.zip(falling) {
        let falling = V::Vector::<S>::from_slice(simd, falling).reverse();
        found |= (V::Vector::<S>::from_slice(simd, rising) ^ falling).simd_eq(value);
    }
    found.any_true()
}

/// The least first part, up to `last`, of a split of `sum` with this value, to within a block.
#[inline(always)] // Must inline into the caller that enables the target feature.
pub(super) fn find_split<S: Simd, V: Value>(
    simd: S,
    values: &[V],
    (sum, last): (usize, usize),
    value: V,
) -> Option<usize> {
    let mut first = 1;
    while first + BLOCK <= last {
        if has_split::<BLOCK, S, V>(simd, values, sum, first, value) {
            return Some(first);
        }
        first += BLOCK;
    }
    (first..=last).find(|&part| values[part] ^ values[sum - part] == value)
}

/// Whether a move of a heap has this value, by a plain scan, and the work that took.
#[inline(always)] // Must inline into the caller that enables the target feature.
pub(super) fn has_option<S: Simd, V: Value>(
    simd: S,
    values: &[V],
    takes: &[Take],
    (heap, value): (usize, V),
) -> (bool, usize) {
    let mut work = 10;
    for take in takes.iter().take_while(|take| take.count <= heap as u64) {
        let sum = heap - take.count as usize;
        let lefts = take.lefts(sum as u64);
        let last = lefts.end as usize - 1;
        let found = if lefts.start == 0 && values[sum] == value {
            Some(0)
        } else {
            find_split(simd, values, (sum, last), value)
        };
        work += 1 + found.unwrap_or(last) * size_of::<V>() / 32;
        if found.is_some() {
            return (true, work);
        }
    }
    (false, work)
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};
    use quickcheck::{Arbitrary, Gen};

    use super::*;

    fn agree_with_plain_loops<S: Simd, V: Value>(simd: S, words: usize, g: &mut Gen) {
        let random = |_| V::try_from(usize::arbitrary(g) % (64 * words)).unwrap();
        let values: Vec<V> = (0..640).map(random).collect();
        let split = |sum: usize, part: usize| values[part] ^ values[sum - part];

        let probes = [64, 65, 300, 511, 600];
        let mut sets = vec![u64::MAX; BLOCK * words];
        V::mark(simd, &values, &probes, 512, &mut sets);
        for (sum, set) in (512..).zip(sets.chunks(words)) {
            for value in 0..64 * words {
                let expected = probes[..4]
                    .iter()
                    .any(|&probe| split(sum, probe).index() == value);
                assert_eq!(set[value / 64] >> (value % 64) & 1 == 1, expected);
            }
        }
        for (sum, &value) in values.iter().enumerate() {
            let expected = (9..sum.min(9 + 64)).any(|part| split(sum, part) == value);
            assert_eq!(
                has_split::<64, S, V>(simd, &values, sum, 9, value),
                expected
            );
        }
    }

    #[test]
    fn every_instruction_set_and_width_agrees_with_plain_loops() {
        let best = Level::new();
        #[cfg(target_arch = "x86_64")]
        let lower = [
            best.as_sse4_2().map(Simd::level),
            best.as_avx2().map(Simd::level),
        ];
        #[cfg(not(target_arch = "x86_64"))]
        let lower = [None];
        let g = &mut Gen::from_size_and_seed(100, 1);
        for level in lower.into_iter().flatten().chain([Level::baseline(), best]) {
            for words in 1..=4 {
                dispatch!(level, simd => {
                    agree_with_plain_loops::<_, u8>(simd, words, g);
                    agree_with_plain_loops::<_, u16>(simd, 3 * words, g);
                    agree_with_plain_loops::<_, u32>(simd, 5 * words, g);
                });
            }
        }
    }
}
