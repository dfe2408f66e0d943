//! A sliding window of rows of bits, and the marking of many heaps at once from it.

use fearless_simd::{prelude::*, u8x64};

use crate::sorting;

/// Rows of bytes, of which the last `window` columns before the present one are kept.
#[derive(Clone, Debug)]
pub(super) struct Planes {
    bytes: Vec<u8>,
    stride: usize,
    window: usize,
    now: usize,
}

impl Planes {
    /// The bytes of one row. An odd number of cache lines keeps the rows from sharing cache sets.
    pub(super) fn stride(window: usize) -> usize {
        (window + window / 2 + 1024).next_multiple_of(128) + 64
    }

    pub(super) fn new(rows: usize, window: usize) -> Self {
        let stride = Self::stride(window);
        Self {
            bytes: vec![0; rows * stride],
            stride,
            window,
            now: 0,
        }
    }

    /// Adds columns, with each `(row, column, bits)` of `set`. The first call fills the window, and
    /// later ones add at most 1,024.
    #[inline(always)]
    pub(super) fn append(&mut self, columns: usize, set: impl Iterator<Item = (usize, usize, u8)>) {
        if self.now + columns > self.stride {
            for row in self.bytes.chunks_exact_mut(self.stride) {
                row.copy_within(self.now - self.window..self.now, 0);
                row[self.window..].fill(0);
            }
            self.now = self.window;
        }
        for (row, column, bits) in set {
            self.bytes[row * self.stride + self.now + column] |= bits;
        }
        self.now += columns;
    }

    /// Adds a column for each code: the row `code / 8` has the bit `code % 8`.
    #[inline(always)]
    pub(super) fn append_codes(&mut self, codes: &[u8]) {
        let set = codes.iter().enumerate();
        self.append(
            codes.len(),
            set.map(|(at, code)| (usize::from(code / 8), at, 1 << (code % 8))),
        );
    }

    /// Where in the [`view`](Self::view) a row stands, so many columns before the present one.
    pub(super) fn address(&self, row: usize, back: usize) -> u32 {
        (row * self.stride + self.window - back) as u32
    }

    #[inline(always)]
    pub(super) fn view(&self) -> &[u8] {
        &self.bytes[self.now - self.window..]
    }
}

/// The addresses from which one row of marks is gathered, by the low three bits of the XOR.
#[derive(Clone, Debug, Default)]
pub(super) struct Sources([Vec<u32>; 8]);

impl Sources {
    /// For each row, the sources of the terms `(back, xor)`: the code so far back, XOR `xor`.
    pub(super) fn of(planes: &Planes, rows: usize, terms: &[(usize, u8)]) -> Vec<Self> {
        let of_row = |row: usize| {
            // Rising addresses are the faster to read.
            let mut addresses = Vec::new();
            for &(back, xor) in terms {
                let from = row ^ usize::from(xor / 8);
                if from < rows {
                    addresses.push(sorting::pack(planes.address(from, back), (xor % 8).into()));
                }
            }
            addresses.sort_unstable();
            let mut sources = Self::default();
            for (address, group) in addresses.into_iter().map(sorting::unpack) {
                sources.0[group as usize].push(address);
            }
            sources
        };
        (0..rows).map(of_row).collect()
    }

    pub(super) fn len(&self) -> usize {
        self.0.iter().map(Vec::len).sum()
    }

    /// Writes the row's marks for the next `64 * N` columns.
    #[inline(always)] // Must inline into the caller that enables the target feature.
    pub(super) fn mark<const N: usize, S: Simd>(&self, simd: S, view: &[u8], marks: &mut [u8]) {
        // XOR permutes the bits of a byte. In the order of a Gray code that ends at 0, one swap of
        // what has been gathered takes it from each group to the next.
        const GROUPS: [(usize, u32, u8); 8] = [
            (4, 1, 0x55),
            (5, 2, 0x33),
            (7, 1, 0x55),
            (6, 4, 0x0f),
            (2, 1, 0x55),
            (3, 2, 0x33),
            (1, 1, 0x55),
            (0, 0, 0xff),
        ];
        let mut seen = [u8x64::splat(simd, 0); N];
        for (group, shift, low) in GROUPS {
            for &address in &self.0[group] {
                let bytes = &view[address as usize..address as usize + 64 * N];
                for at in 0..N {
                    seen[at] |= u8x64::from_slice(simd, &bytes[64 * at..][..64]);
                }
            }
            for seen in &mut seen {
                *seen = (*seen & low) << shift | (*seen >> shift) & low;
            }
        }
        for (seen, marks) in seen.into_iter().zip(marks.chunks_exact_mut(64)) {
            seen.store_slice(marks);
        }
    }
}
