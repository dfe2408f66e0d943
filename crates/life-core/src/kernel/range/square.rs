//! The counts for the square neighbourhood, a row at a time.
//!
//! Each column's sum moves down a row by one addition and one subtraction. Sums of 4, 16, 64, ...
//! columns then make up the square's width, as digits make up a number: O(log r) a cell. Chunks
//! with no live cell in reach are passed over, and those are most of a soup that has burnt down.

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
    /// The places in `rows` whose sums make up the square at column 0.
    terms: Vec<usize>,
    /// How many chunks to its right a chunk's squares reach into.
    reach: usize,
    /// A bit for each chunk in which a column's sum is not 0.
    live: u64,
}

impl<T: Tally> SquareSums<T> {
    /// For rows of `width` cells: a whole number of chunks, and at most 64 of them.
    pub(super) fn new(side: usize, width: usize) -> Self {
        debug_assert!(width <= 64 * CHUNK);
        // A level of sums pays only if the square takes at least three of them.
        let levels = (side / 3).ilog(4) as usize + 1;
        let pitch = width + side.next_multiple_of(CHUNK);
        let rows = vec![T::default(); levels * pitch + CHUNK];
        let start = rows.as_ptr().align_offset(CHUNK).min(CHUNK);
        let mut terms = Vec::new();
        let mut covered = 0;
        for level in (0..levels).rev() {
            while covered + (1 << (2 * level)) <= side {
                terms.push(start + level * pitch + covered);
                covered += 1 << (2 * level);
            }
        }
        Self {
            rows,
            start,
            levels,
            pitch,
            terms,
            reach: (side - 1).div_ceil(CHUNK),
            live: 0,
        }
    }

    #[inline(always)]
    pub(super) fn move_down<S: Simd>(&mut self, simd: S, gained: &[u8], lost: &[u8]) {
        let sums = self.rows[self.start..].as_chunks_mut::<CHUNK>().0;
        let gained = gained.as_chunks::<CHUNK>().0;
        let lost = lost.as_chunks::<CHUNK>().0;
        let mut live = 0;
        for (chunk, ((sums, gained), lost)) in sums.iter_mut().zip(gained).zip(lost).enumerate() {
            let mut next = *sums;
            let mut capped = [0; CHUNK];
            for x in 0..CHUNK {
                next[x] = next[x].plus(gained[x].into()).minus(lost[x].into());
                capped[x] = next[x].min(u8::MAX.into()).into() as u8;
            }
            *sums = next;
            let is_empty = u8x64::load_array(simd, capped).simd_eq(0).all_true();
            live |= u64::from(!is_empty) << chunk;
        }
        self.live = live;
    }

    /// Makes the sums of several columns, and returns a bit for each chunk whose counts may be
    /// other than 0. Only those may be asked for.
    #[inline(always)]
    pub(super) fn add_across(&mut self) -> u64 {
        let busy = (0..=self.reach).fold(0, |busy, shift| busy | self.live >> shift);
        let read = (0..=self.reach).fold(0, |read, shift| read | busy << shift);
        let chunks = self.pitch / CHUNK - self.reach;
        for level in 1..self.levels {
            let below = self.start + (level - 1) * self.pitch;
            let span = 1 << (2 * level - 2);
            let terms = [below, below + span, below + 2 * span, below + 3 * span];
            for chunk in ones(read & u64::MAX >> (64 - chunks)) {
                let x = chunk as usize * CHUNK;
                let sums = self.sum(&terms, x);
                self.rows[below + self.pitch + x..][..CHUNK].copy_from_slice(&sums);
            }
        }
        busy
    }

    #[inline(always)]
    pub(super) fn counts(&self, chunk: usize) -> [T; CHUNK] {
        self.sum(&self.terms, chunk * CHUNK)
    }

    /// The sums of the chunks that begin `x` after each term.
    #[inline(always)]
    fn sum(&self, terms: &[usize], x: usize) -> [T; CHUNK] {
        let mut sums = [T::default(); CHUNK];
        for term in terms {
            let values = &self.rows[term + x..][..CHUNK];
            for at in 0..CHUNK {
                sums[at] = sums[at].plus(values[at]);
            }
        }
        sums
    }
}
