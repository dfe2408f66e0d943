//! Any two-state table, by byte shuffles: a shuffle looks up a small table for each byte at once.
//!
//! Two rows of a block make a six-bit index. Its entry has a bit for each way to fill the third
//! row, which is picked by a second look-up, of the byte with just that bit:
//!
//! ```text
//! above   a a a --> 1 << aaa ------------------+
//! upper   u u u \                              +--> no bit in common: `upper`'s cell lives
//!                }--> lll uuu --> for_upper[ ] +
//! lower   l l l /             \-> for_lower[ ] +
//!                                              +--> the same for `lower`
//! below   b b b --> 1 << bbb ------------------+
//! ```
//!
//! A byte holds eight cells, so it takes eight rounds to do them all. That is the same for every
//! rule, and far less than a circuit for an irregular one.

use fearless_simd::Simd;

use super::lanes::{ByteTable, Register};
use super::stencil::Stencil;
#[cfg(feature = "bitboard")]
use crate::pattern::strips::ones;
use crate::rule::block::Table;

/// The rows that each round goes through before the next, so that the tables stay in registers.
const BATCH: usize = 16;

/// The word with this byte eight times.
#[inline(always)]
const fn bytes(byte: u8) -> u64 {
    u64::from_ne_bytes([byte; 8])
}

/// If `SLICED`, a cell's two neighbours in its row are the same bit of other vectors, not the next
/// bits of its own.
#[derive(Clone, Debug)]
pub(super) struct Lookup<const SLICED: bool> {
    for_upper: ByteTable,
    for_lower: ByteTable,
}

impl<const SLICED: bool> Lookup<SLICED> {
    /// For each row and each three cells in it, west first, their bits in a [`Table`]'s block.
    const BLOCK_BITS: [[u16; 8]; 3] = {
        let mut bits = [[0; 8]; 3];
        let mut case = 0;
        while case < 9 * 8 {
            let row = case / 24;
            let column = case / 8 % 3;
            let cells = case % 8;
            let place = if SLICED {
                3 * column + row
            } else {
                3 * row + column
            };
            bits[row][cells] |= (cells as u16 >> column & 1) << (8 - place);
            case += 1;
        }
        bits
    };

    pub(super) fn new(table: &Table) -> Self {
        let [top, middle, bottom] = Self::BLOCK_BITS;
        // A bit for each way to fill the third row in which the cell does not live.
        let entry = |two_rows: u16, third_row: &[u16; 8]| {
            let mut entry = 0;
            for (bit, &cells) in third_row.iter().enumerate() {
                entry |= u8::from(!table.next(two_rows | cells)) << bit;
            }
            entry
        };
        Self {
            for_upper: ByteTable::from_fn(|i| entry(middle[i % 8] | bottom[i / 8], &top)),
            for_lower: ByteTable::from_fn(|i| entry(top[i % 8] | middle[i / 8], &bottom)),
        }
    }

    /// A row, arranged so that one shift brings any cell and its two neighbours to a byte's low bits.
    #[inline(always)]
    fn sources<S: Simd>([west, cells, east]: [Register<S>; 3]) -> [Register<S>; 4] {
        if !SLICED {
            return [west, east, west, east];
        }
        // Half a byte holds a triple, so one source serves cells `k` and `k + 4`.
        let first = cells.filled(bytes(0x11));
        let second = cells.filled(bytes(0x22));
        [
            first.select(west, second.select(cells << 1, east << 2)),
            first.select(west >> 1, second.select(cells, east << 1)),
            first.select(west >> 2, second.select(cells >> 1, east)),
            first.select(west >> 3, second.select(cells >> 2, east >> 1)),
        ]
    }

    /// The source and the shift for cell `k` of each byte.
    #[inline(always)]
    fn source_of(k: usize) -> (usize, usize) {
        match k {
            _ if SLICED => (k % 4, k / 4 * 4),
            0 | 1 => (0, k),
            _ => (1, k - 2),
        }
    }
}

#[cfg(feature = "bitboard")]
impl Lookup<false> {
    /// Steps some rows a cell at a time, which for a few cells is quicker than the shuffles' eight
    /// rounds. Row `y + 1` of the result is left in row `y`. The first and last column die.
    pub(super) fn step_sparse(&self, rows: &mut [u64]) {
        for y in 0..rows.len() - 2 {
            let [above, middle, below] = [rows[y], rows[y + 1], rows[y + 2]];
            let any = above | middle | below;
            let mut next = 0;
            // By the column to the west of each cell that has a live one in its block.
            for x in ones((any | any >> 1 | any >> 2) & u64::MAX >> 2) {
                let index = (above >> x & 7) | (middle >> x & 7) << 3;
                let dies = self.for_lower.get(index as usize) >> (below >> x & 7) & 1;
                next |= u64::from(dies ^ 1) << (x + 1);
            }
            rows[y] = next;
        }
    }
}

impl<const SLICED: bool> Stencil for Lookup<SLICED> {
    #[inline(always)]
    fn step<S: Simd, T: ?Sized>(
        &self,
        rows: &mut T,
        count: usize,
        row: impl Fn(&T, usize) -> [Register<S>; 3],
        put: impl Fn(&mut T, usize, Register<S>),
    ) {
        if const { cfg!(target_arch = "x86_64") && Register::<S>::WORDS == 2 } {
            unreachable!("SSE2 has no shuffle, so its rules are compiled to circuits");
        }
        let zero = row(rows, 0)[1].filled(0);
        let mut sources = [[zero; BATCH + 2]; 4];
        let used = if SLICED { 4 } else { 2 };
        for top in (0..count).step_by(BATCH) {
            let pairs = (count - top).min(BATCH) / 2;
            for y in 0..2 * pairs + 2 {
                let made = Self::sources(row(rows, top + y));
                for (source, &made) in sources.iter_mut().zip(&made[..used]) {
                    source[y] = made;
                }
            }
            let mut next = [zero; BATCH];
            for k in 0..8 {
                let (source, shift) = Self::source_of(k);
                let source = &sources[source];
                let bit = zero.filled(bytes(1 << k));
                let mut above = triple(source[0], shift).one_hot();
                let mut upper = triple(source[1], shift);
                for pair in 0..pairs {
                    let y = 2 * pair;
                    let lower = triple(source[y + 2], shift);
                    let below = triple(source[y + 3], shift);
                    let index = upper | lower << 3;
                    next[y] = next[y] | bit.where_zero(index.look_up(&self.for_upper) & above);
                    next[y + 1] = next[y + 1]
                        | bit.where_zero(index.look_up(&self.for_lower) & below.one_hot());
                    above = lower.one_hot();
                    upper = below;
                }
            }
            for (y, &next) in next[..2 * pairs].iter().enumerate() {
                put(rows, top + y, next);
            }
        }
    }
}

/// Three cells of each byte, as a number from 0 to 7.
#[inline(always)]
fn triple<S: Simd>(source: Register<S>, shift: usize) -> Register<S> {
    source.moved(shift as u8, 0) & source.filled(bytes(7))
}
