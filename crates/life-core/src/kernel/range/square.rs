//! The counts for the square neighbourhood, a row at a time.
//!
//! Each column's sum moves down a row by one addition and one subtraction. Sums of 4, 16, 64, ...
//! columns then make up the square's width, as digits make up a number: O(log r) a cell. Chunks
//! where no cell can live are passed over, and those are most of a soup that has burnt down.

use std::ops::Range;

use fearless_simd::{Simd, SimdBase, SimdMask, u8x64};

use super::tally::{CHUNK, Tally};
use crate::pattern::strips::ones;

pub(super) struct SquareSums<T> {
    /// Row `k` holds the sums of 4^k columns from each place, where a count needs them.
    rows: Vec<T>,
    /// Where row 0 begins in `rows`, so that a chunk does not straddle two lines of the cache.
    start: usize,
    levels: usize,
    /// The length of a row, with room for the furthest read.
    pitch: usize,
    /// A bit for each chunk of a row of cells.
    in_row: u64,
    /// The places in `rows` whose sums make up the square at column 0, but for its last columns.
    terms: Vec<usize>,
    /// The places of those, which are added one by one.
    singles: Range<usize>,
    /// How many chunks to its right a chunk's squares reach into.
    reach: usize,
    /// A bit for each column of the last of those chunks that they reach.
    reached: u64,
    /// No cell lives unless its square has a *heavy* column: one with at least this sum.
    least_heavy: u8,
    /// A bit for each chunk that has a heavy column.
    heavy: u64,
    /// The same for the columns in `reached` alone.
    heavy_start: u64,
}

impl<T: Tally> SquareSums<T> {
    /// For rows of `width` cells: a whole number of chunks, and at most 64 of them. No cell lives
    /// whose count is below `least_count`.
    pub(super) fn new(side: usize, width: usize, least_count: u32) -> Self {
        debug_assert!(width <= 64 * CHUNK);
        // A level of sums pays only if the square takes at least three of them.
        let levels = (side / 3).ilog(4) as usize + 1;
        let pitch = width + side.next_multiple_of(CHUNK);
        let rows = vec![T::default(); levels * pitch + CHUNK];
        let start = rows.as_ptr().align_offset(CHUNK).min(CHUNK);
        let mut terms = Vec::new();
        let mut covered = 0;
        for level in (1..levels).rev() {
            while covered + (1 << (2 * level)) <= side {
                terms.push(start + level * pitch + covered);
                covered += 1 << (2 * level);
            }
        }
        let reach = (side - 1).div_ceil(CHUNK);
        Self {
            rows,
            start,
            levels,
            pitch,
            in_row: u64::MAX >> (64 - width / CHUNK),
            terms,
            singles: start + covered..start + side,
            reach,
            reached: u64::MAX >> (reach * CHUNK - (side - 1)),
            least_heavy: least_count.div_ceil(side as u32).min(u8::MAX.into()) as u8,
            heavy: 0,
            heavy_start: 0,
        }
    }

    #[inline(always)]
    pub(super) fn move_down<S: Simd>(&mut self, simd: S, gained: &[u8], lost: &[u8]) {
        let sums = self.rows[self.start..].as_chunks_mut::<CHUNK>().0;
        let gained = gained.as_chunks::<CHUNK>().0;
        let lost = lost.as_chunks::<CHUNK>().0;
        let mut heavy = 0;
        let mut heavy_start = 0;
        for (chunk, ((sums, gained), lost)) in sums.iter_mut().zip(gained).zip(lost).enumerate() {
            let mut next = *sums;
            let mut capped = [0; CHUNK];
            for x in 0..CHUNK {
                next[x] = next[x].plus(gained[x].into()).minus(lost[x].into());
                capped[x] = next[x].min(u8::MAX.into()).into() as u8;
            }
            *sums = next;
            let capped = u8x64::load_array(simd, capped);
            let columns = capped.simd_ge(self.least_heavy).to_bitmask();
            heavy |= u64::from(columns != 0) << chunk;
            heavy_start |= u64::from(columns & self.reached != 0) << chunk;
        }
        self.heavy = heavy;
        self.heavy_start = heavy_start;
    }

    /// Makes the sums of several columns, and returns a bit for each chunk in which a cell may
    /// live. Only their counts may be asked for.
    #[inline(always)]
    pub(super) fn add_across(&mut self) -> u64 {
        let furthest = self.heavy_start >> self.reach;
        let busy = (0..self.reach).fold(furthest, |busy, shift| busy | self.heavy >> shift);
        let read = (0..=self.reach).fold(0, |read, shift| read | busy << shift);
        for level in 1..self.levels {
            let below = self.start + (level - 1) * self.pitch;
            let span = 1 << (2 * level - 2);
            for chunk in ones(read & self.in_row) {
                let x = chunk as usize * CHUNK;
                let mut sums = [T::default(); CHUNK];
                let parts = &self.rows[below + x..][..3 * span + CHUNK];
                for part in 0..4 {
                    add(&mut sums, &parts[part * span..]);
                }
                self.rows[below + self.pitch + x..][..CHUNK].copy_from_slice(&sums);
            }
        }
        busy
    }

    #[inline(always)]
    pub(super) fn counts(&self, chunk: usize) -> [T; CHUNK] {
        let rows = &self.rows[chunk * CHUNK..];
        let mut sums = [T::default(); CHUNK];
        for &term in &self.terms {
            add(&mut sums, &rows[term..]);
        }
        for values in rows[self.singles.start..self.singles.end + CHUNK - 1].windows(CHUNK) {
            add(&mut sums, values);
        }
        sums
    }
}

#[inline(always)]
fn add<T: Tally>(sums: &mut [T; CHUNK], values: &[T]) {
    let values = &values[..CHUNK];
    for x in 0..CHUNK {
        sums[x] = sums[x].plus(values[x]);
    }
}
