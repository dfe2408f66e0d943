//! The step for Margolus rules, on a bit a cell.
//!
//! The even rows lie in one array and the odd rows in another, so that a block's two rows are two
//! whole vectors. One swap of bits between them gives each block a nibble of its own, a byte shuffle
//! looks all nibbles up at once, and the same swap puts the cells back.
//!
//! The blocks move by (1, 1) each generation, and the rows move with them: a step drops the first
//! row and column. That costs nothing, as the edge of a window is not known any longer anyway.

use fearless_simd::{Bytes, Level, Simd, SimdBase, u8x64, u64x8};

use super::lanes::{self, with_simd};
use crate::rule::margolus::MargolusRule;

const LANES: usize = 8;
/// The words that must follow the last row, as whole vectors are read and written.
pub(crate) const PADDING: usize = LANES + 1;

/// The top row of each nibble's block.
const TOP_CELLS: u64 = 0x3333_3333_3333_3333;
const LOW_NIBBLES: u64 = 0x0f0f_0f0f_0f0f_0f0f;

/// What each block becomes, in a byte's low nibble and in its high one, repeated to fill a vector.
type Table = [[u8; 64]; 2];

#[derive(Clone, Debug)]
pub(crate) struct MargolusKernel {
    /// For even and for odd generations.
    tables: [Table; 2],
    level: Level,
}

impl MargolusKernel {
    pub(crate) fn new(rule: &MargolusRule) -> Self {
        Self {
            tables: [false, true].map(|odd| {
                let blocks = rule.stored(odd);
                [0, 4].map(|shift| std::array::from_fn(|at| blocks[at % 16] << shift))
            }),
            level: lanes::best_level(),
        }
    }

    /// Drops the first row and column, and steps the first `pairs` pairs of rows that are left. A
    /// row has `stride` words. Its last cell becomes meaningless, and so does its block.
    pub(crate) fn step(&self, rows: &mut [Vec<u64>; 2], stride: usize, pairs: usize, odd: bool) {
        let table = &self.tables[usize::from(odd)];
        let [even_rows, odd_rows] = rows;
        with_simd!(self.level, simd => step(simd, table, even_rows, odd_rows, stride, pairs));
    }
}

#[inline(always)]
fn step<S: Simd>(
    simd: S,
    [low, high]: &Table,
    even_rows: &mut [u64],
    odd_rows: &mut [u64],
    stride: usize,
    pairs: usize,
) {
    let tables = [u8x64::from_slice(simd, low), u8x64::from_slice(simd, high)];
    // Each word is read before it is written.
    for at in (0..stride * pairs).step_by(LANES) {
        let top = without_first_column(simd, &odd_rows[at..][..=LANES]);
        let bottom = without_first_column(simd, &even_rows[at + stride..][..=LANES]);
        let (left, right) = swap_corners(top, bottom);
        let (top, bottom) = swap_corners(look_up(left, tables), look_up(right, tables));
        even_rows[at..][..LANES].copy_from_slice(&top.to_array());
        odd_rows[at..][..LANES].copy_from_slice(&bottom.to_array());
    }
}

#[inline(always)]
fn without_first_column<S: Simd>(simd: S, words: &[u64]) -> u64x8<S> {
    u64x8::from_slice(simd, &words[..LANES]) >> 1 | u64x8::from_slice(simd, &words[1..]) << 63
}

/// Turns two rows of four cells into their left and their right block, and back.
#[inline(always)]
fn swap_corners<S: Simd>(first: u64x8<S>, second: u64x8<S>) -> (u64x8<S>, u64x8<S>) {
    let differing = (first >> 2 ^ second) & TOP_CELLS;
    (first ^ differing << 2, second ^ differing)
}

/// Replaces each nibble by its entry.
#[inline(always)]
fn look_up<S: Simd>(blocks: u64x8<S>, [low, high]: [u8x64<S>; 2]) -> u64x8<S> {
    let low = low.swizzle_dyn_within_blocks((blocks & LOW_NIBBLES).to_bytes());
    let high = high.swizzle_dyn_within_blocks((blocks >> 4 & LOW_NIBBLES).to_bytes());
    Bytes::from_bytes(low | high)
}
