//! Proving a step of guesses: every rare value below a heap's guess must be that of an option.
//!
//! A row of bits for each value tells which recent heaps have it. A small heap of value `a`, as one
//! part, gives the value `v` to every heap whose other part has `a ^ v`, so one load settles some
//! of the step's 512 heaps. The most frequent partners are tried first, and a plain scan takes the
//! few heaps that are left.

use std::cmp::Reverse;

use fearless_simd::{prelude::*, u8x64};

use super::planes::Planes;
use crate::normal::kernel::{Value, has_option};
use crate::normal::sparse::Space;
use crate::rule::Take;
use crate::sorting::sort_short_by_key;

/// How many heaps are guessed, and proved, at once.
pub(crate) const STEP: usize = 512;
/// The most heaps back that a row is read.
pub(super) const MAX_BACK: usize = 1 << 15;
/// The most loads for one value, and how many stand between two looks at what is left.
const MAX_LOADS: usize = 512;
const LOADS_PER_LOOK: usize = 8;

#[derive(Clone, Debug)]
pub(super) struct Proof {
    takes: Vec<Take>,
    space: Space,
    rows: Planes,
    /// For each value, the addresses of the bits that show a split with it.
    splits: Vec<Vec<u32>>,
}

impl Proof {
    /// Prepares for the heaps after `values`, with values below `bound`.
    pub(super) fn new<V: Value>(takes: &[Take], space: Space, values: &[V], bound: usize) -> Self {
        // The small part stays below half of the sum, so the two never have one size.
        let back = MAX_BACK.min(values.len() / 2 / STEP * STEP - STEP);
        let mut rows = Planes::new(bound, (back + STEP) / 8);
        let recent = &values[values.len() - back - STEP..];
        append(&mut rows, recent);
        let mut frequency = vec![0; bound];
        for value in recent {
            frequency[value.index()] += 1;
        }
        let mut partners = Vec::from_iter((0..bound).filter(|&value| frequency[value] > 0));
        sort_short_by_key(&mut partners, |&value| Reverse(frequency[value]));

        // Only a distance of whole bytes can be loaded without a shift.
        let mut columns = vec![Vec::new(); bound.next_power_of_two()];
        for count in takes
            .iter()
            .filter(|take| take.may_leave(2))
            .map(|take| take.count as usize)
        {
            for column in count / 8 + 1..=back / 8 {
                columns[values[8 * column - count].index()].push(column + STEP / 8);
            }
        }
        let splits =
            Vec::from_iter((0..bound).map(|value| loads(value, space, &rows, &partners, &columns)));
        Self {
            takes: takes.to_vec(),
            space,
            rows,
            splits,
        }
    }

    /// Checks the last step of `values`. Returns the first heap that is wrong, and the work done.
    #[inline(always)] // Must inline into the caller that enables the target feature.
    pub(super) fn check<S: Simd, V: Value>(
        &mut self,
        simd: S,
        values: &[V],
    ) -> (Option<usize>, usize) {
        let first = values.len() - STEP;
        append(&mut self.rows, &values[first..]);
        let view = self.rows.view();
        let mut above = u8x64::splat(simd, 0);
        let mut wrong = None;
        let mut work = 3 * STEP;
        let highest = values[first..]
            .iter()
            .map(|value| value.index())
            .max()
            .unwrap_or(0);
        for value in (0..highest).rev() {
            let next = self.rows.address(value + 1, STEP / 8) as usize;
            above |= u8x64::from_slice(simd, &view[next..][..64]);
            let [even, odd] =
                [first, first + 1].map(|heap| u8::from(self.space.is_rare(heap, value)));
            let mut lacking = above & ((even * 0x55) | (odd * 0xaa));
            for addresses in self.splits[value].chunks(LOADS_PER_LOOK) {
                if lacking.simd_eq(0).all_true() {
                    break;
                }
                for &address in addresses {
                    lacking &=
                        !u8x64::from_slice(simd, &view[address as usize..address as usize + 64]);
                }
                work += 2 * LOADS_PER_LOOK;
            }
            let mut bytes = [0; 64];
            lacking.store_slice(&mut bytes);
            for (word, bytes) in bytes.as_chunks().0.iter().enumerate() {
                let mut bits = u64::from_le_bytes(*bytes);
                while bits != 0 {
                    let heap = first + 64 * word + bits.trailing_zeros() as usize;
                    bits &= bits - 1;
                    if wrong.is_none_or(|wrong| heap < wrong) {
                        let value = V::try_from(value).unwrap_or_default();
                        let (found, scanned) = has_option(simd, values, &self.takes, (heap, value));
                        if !found {
                            wrong = Some(heap);
                        }
                        work += scanned;
                    }
                }
            }
        }
        (wrong, work)
    }
}

/// The addresses that show a split with this value, if it is rare. `partners` are the values of the
/// larger part, and `columns` has, for each value of the smaller, the columns to read.
fn loads(
    value: usize,
    space: Space,
    rows: &Planes,
    partners: &[usize],
    columns: &[Vec<usize>],
) -> Vec<u32> {
    let mut loads = Vec::new();
    if space.is_rare(0, value) || space.is_rare(1, value) {
        for &partner in partners {
            for &column in columns[partner ^ value]
                .iter()
                .take(MAX_LOADS - loads.len())
            {
                loads.push(rows.address(partner, column));
            }
        }
    }
    loads
}

#[inline(always)]
fn append<V: Value>(rows: &mut Planes, values: &[V]) {
    let set = values
        .iter()
        .enumerate()
        .map(|(at, value)| (value.index(), at / 8, 1 << (at % 8)));
    rows.append(values.len() / 8, set);
}
