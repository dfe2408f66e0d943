//! Rows of a bounded grid in memory, with their border.

use std::ops::{Deref, DerefMut};

use crate::kernel::{Kernel, RowShape};

/// Words that start on a cache line.
#[derive(Debug, Default)]
pub(super) struct Words {
    store: Vec<u64>,
    start: usize,
}

impl Words {
    pub(super) fn zeroed(len: usize) -> Self {
        let mut store: Vec<u64> = vec![0; len + 7];
        let start = store.as_ptr().align_offset(64).min(7);
        store.truncate(start + len);
        Self { store, start }
    }
}

impl Clone for Words {
    fn clone(&self) -> Self {
        let mut copy = Self::zeroed(self.len());
        copy.copy_from_slice(self);
        copy
    }
}

impl Deref for Words {
    type Target = [u64];

    fn deref(&self) -> &[u64] {
        &self.store[self.start..]
    }
}

impl DerefMut for Words {
    fn deref_mut(&mut self) -> &mut [u64] {
        &mut self.store[self.start..]
    }
}

/// The layout of some rows. Bits past the east border hold rubbish, which the border keeps out.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sheet {
    pub shape: RowShape,
    pub width: usize,
    /// Whether each row's ends are joined to each other.
    pub wraps: bool,
}

impl Sheet {
    /// The rows after the last that a step may touch, as it makes eight at a time.
    pub(super) const SLACK: usize = 8;

    pub(super) fn pitch(self) -> usize {
        self.shape.pitch()
    }

    pub(super) fn words_for(self, rows: usize) -> Words {
        Words::zeroed((rows + Self::SLACK) * self.pitch())
    }

    /// The word that holds a row's first cell.
    pub(super) fn start(self, row: usize, plane: usize) -> usize {
        row * self.pitch() + plane * self.shape.stride() + RowShape::SPARE
    }

    /// Fills the west and east border of `rows` rows from `first`: dead, or the other end.
    pub(super) fn fill_sides(self, words: &mut [u64], first: usize, rows: usize) {
        let last = self.width - 1;
        let joined = u64::from(self.wraps);
        let east = self.width / 64;
        let bit = self.width % 64;
        let from = self.start(first, 0) - 1;
        let stride = self.shape.stride();
        for line in words[from..]
            .chunks_exact_mut(stride)
            .take(rows * self.shape.planes)
        {
            line[0] = (line[1 + last / 64] >> (last % 64) & joined) << 63;
            line[1 + east] = line[1 + east] & !(u64::MAX << bit) | (line[1] & joined) << bit;
        }
    }

    /// Steps the rows after the first, and fills their sides. It spoils up to seven more.
    pub(super) fn step(
        self,
        kernel: &mut Kernel,
        from: &[u64],
        to: &mut [u64],
        rows: usize,
        odd: bool,
    ) {
        let pitch = self.pitch();
        // Few enough rows that their sides are filled while they are in the nearest cache.
        let batch = (1024 / pitch).max(1).next_multiple_of(8);
        for row in (1..rows + 1).step_by(batch) {
            let count = batch.min(rows + 1 - row);
            kernel.step_rows(
                &from[(row - 1) * pitch..],
                &mut to[row * pitch..],
                self.shape,
                count,
                odd,
            );
            self.fill_sides(to, row, count);
        }
    }
}
