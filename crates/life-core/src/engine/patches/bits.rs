//! Patches of a bit a cell, and their step under a Margolus rule.

use super::patch::{Pass, Patch, Stepper, Target};
use super::tiles::{NOWHERE, grown, height, width};
use crate::engine::area::Area;
use crate::kernel::margolus::{self, MargolusKernel};
use crate::pattern::strips::Planes;
use crate::rule::Grid;
use crate::rule::margolus::MargolusRule;

/// A longer pass copies its cells less often, but steps a wider margin. At 32 the margins of a row
/// are one word.
const LONGEST_PASS: u32 = 32;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Bits {
    /// Each of its rows begins a word.
    area: Area,
    words: Vec<u64>,
    live: Area,
}

impl Default for Bits {
    fn default() -> Self {
        Self {
            area: NOWHERE,
            words: Vec::new(),
            live: NOWHERE,
        }
    }
}

/// The words in a row of `area`.
fn stride(area: Area) -> usize {
    width(area).div_ceil(64)
}

/// The 64 bits of a row from bit `at`.
fn bits_from(row: &[u64], at: i64) -> u64 {
    let mut bits = [0];
    merge(&mut bits, row, -at);
    bits[0]
}

/// Sets in `to` the bits that are set in `from`, moved up by `shift`, as far as they fit.
fn merge(to: &mut [u64], from: &[u64], shift: i64) {
    let words = shift >> 6;
    let bits = (shift & 63) as u32;
    for (to, from) in side_by_side(to, from, words) {
        *to |= from << bits;
    }
    if bits > 0 {
        for (to, from) in side_by_side(to, from, words + 1) {
            *to |= from >> (64 - bits);
        }
    }
}

/// Each word of `from` with the word of `to` that lies `offset` further on.
fn side_by_side<'a>(
    to: &'a mut [u64],
    from: &'a [u64],
    offset: i64,
) -> impl Iterator<Item = (&'a mut u64, &'a u64)> {
    let to_start = offset.clamp(0, to.len() as i64) as usize;
    let from_start = (-offset).clamp(0, from.len() as i64) as usize;
    to[to_start..].iter_mut().zip(&from[from_start..])
}

impl Bits {
    /// With no cells, in the storage of `spare`.
    fn empty(area: Area, spare: Self) -> Self {
        let mut words = spare.words;
        words.clear();
        words.resize(stride(area) * height(area), 0);
        Self {
            area,
            words,
            live: area,
        }
    }

    fn row(&self, y: i64) -> &[u64] {
        let stride = stride(self.area);
        &self.words[(y - self.area.top) as usize * stride..][..stride]
    }

    fn row_mut(&mut self, y: i64) -> &mut [u64] {
        let stride = stride(self.area);
        &mut self.words[(y - self.area.top) as usize * stride..][..stride]
    }

    /// Shrinks the live area to the cells, and returns whether there are any.
    fn trim(&mut self) -> bool {
        let live = self.find_live();
        self.live = live.unwrap_or(NOWHERE);
        live.is_some()
    }

    fn find_live(&self) -> Option<Area> {
        let stride = stride(self.area);
        let top = self.words.iter().position(|&word| word != 0)? / stride;
        let bottom = self.words.iter().rposition(|&word| word != 0)? / stride;
        let filled_columns = |column: usize| {
            let bits = self.words[column..]
                .iter()
                .step_by(stride)
                .fold(0, |any, word| any | word);
            (bits != 0).then(|| Area::of_bits(self.area.left + 64 * column as i64, 0, bits))
        };
        let left = (0..stride).find_map(filled_columns)?.left;
        let right = (0..stride).rev().find_map(filled_columns)?.right;
        Some(Area::new(
            left,
            self.area.top + top as i64,
            right,
            self.area.top + bottom as i64,
        ))
    }
}

impl Patch for Bits {
    fn bytes_over(area: Area) -> u64 {
        8 * (stride(area) * height(area)) as u64
    }

    fn bytes(&self) -> u64 {
        8 * self.words.capacity() as u64
    }

    fn live(&self) -> Area {
        self.live
    }

    fn grow(&mut self, live: Area) {
        if self.area.intersection(live) != Some(live) {
            let old = std::mem::replace(self, Self::empty(live, Self::default()));
            for y in old.live.rows() {
                merge(self.row_mut(y), old.row(y), old.area.left - live.left);
            }
        }
        self.live = live;
    }

    fn word(&self, part: Area, x: i64, y: i64, _: usize) -> Planes {
        let mut planes = Planes::default();
        planes[0] = bits_from(self.row(y), x - self.area.left) & part.mask(x);
        planes
    }

    fn put(&mut self, x: i64, y: i64, planes: &[u64]) {
        let shift = x - self.area.left;
        merge(self.row_mut(y), planes, shift);
    }

    fn clear(&mut self, part: Area) -> bool {
        let columns = self.area.columns().step_by(64);
        for y in part.rows() {
            for (word, x) in self.row_mut(y).iter_mut().zip(columns.clone()) {
                *word &= !part.mask(x);
            }
        }
        self.trim()
    }

    fn population(&self) -> u64 {
        self.words
            .iter()
            .map(|word| u64::from(word.count_ones()))
            .sum()
    }
}

#[derive(Clone, Debug)]
pub(super) struct MargolusStepper {
    kernel: MargolusKernel,
    grid: Grid,
    /// Scratch: the even and the odd rows of the cells that are being stepped.
    rows: [Vec<u64>; 2],
}

impl MargolusStepper {
    pub(super) fn new(rule: &MargolusRule, grid: Grid) -> Self {
        Self {
            kernel: MargolusKernel::new(rule),
            grid,
            rows: Default::default(),
        }
    }

    /// The cells that a pass reads for `area`: the blocks of its last generation that meet `area`,
    /// and a margin of a cell for each generation.
    fn seen(&self, area: Area, pass: Pass) -> Area {
        let last_is_odd = pass.odd != pass.generations.is_multiple_of(2);
        let within_block = |x: i64, y: i64| {
            let (odd_column, odd_row) = self.grid.parity(x, y);
            (
                i64::from(odd_column != last_is_odd),
                i64::from(odd_row != last_is_odd),
            )
        };
        let (left, top) = within_block(area.left, area.top);
        let (right, bottom) = within_block(area.right, area.bottom);
        let blocks = Area::new(
            area.left - left,
            area.top - top,
            area.right + 1 - right,
            area.bottom + 1 - bottom,
        );
        grown(blocks, pass.generations.into())
    }

    /// Row `y` of the scratch, which holds `held` in rows of `stride` words.
    fn row_mut(&mut self, held: Area, stride: usize, y: i64) -> &mut [u64] {
        let index = (y - held.top) as usize;
        &mut self.rows[index % 2][index / 2 * stride..][..stride]
    }

    /// Clears the cells of the scratch that lie beyond the edges of a bounded plane.
    fn clear_outside(&mut self, held: Area, stride: usize) {
        let grid = Area::of_grid(self.grid);
        if !self.grid.is_plane() || grid.intersection(held) == Some(held) {
            return;
        }
        for y in held.rows().filter(|y| !grid.rows().contains(y)) {
            self.row_mut(held, stride, y).fill(0);
        }
        for (column, x) in held.columns().step_by(64).enumerate() {
            let inside = grid.mask(x);
            if inside != u64::MAX {
                for rows in &mut self.rows {
                    for word in rows[column..].iter_mut().step_by(stride) {
                        *word &= inside;
                    }
                }
            }
        }
    }
}

impl Stepper for MargolusStepper {
    type Patch = Bits;

    fn longest_pass(&self) -> u32 {
        // A margin may not reach beyond the next copy of a torus.
        match self.grid.width().min(self.grid.height()) {
            side if !self.grid.is_plane() => side.min(LONGEST_PASS),
            _ => LONGEST_PASS,
        }
    }

    fn scratch_bytes(&self, area: Area, pass: Pass) -> u64 {
        let held: usize = self.rows.iter().map(Vec::capacity).sum();
        Bits::bytes_over(self.seen(area, pass)).max(8 * held as u64)
    }

    fn cost(&self, area: Area, pass: Pass) -> u64 {
        // A unit is a generation of Life on 64 x 64 cells, and copying costs about 16 of them.
        Bits::bytes_over(self.seen(area, pass)) * u64::from(pass.generations + 16) / 512
    }

    fn step(&mut self, target: &Target<'_, Bits>, pass: Pass, spare: Bits) -> Option<Bits> {
        let mut held = self.seen(target.area, pass);
        let stride = stride(held);
        for rows in &mut self.rows {
            rows.clear();
            rows.resize(stride * height(held) / 2 + margolus::PADDING, 0);
        }
        for (source, shown, stored) in target.shares(held) {
            let shift = source.area.left + shown.left - stored.left - held.left;
            for (y, stored_y) in shown.rows().zip(stored.rows()) {
                merge(self.row_mut(held, stride, y), source.row(stored_y), shift);
            }
        }
        let mut odd = pass.odd;
        for _ in 0..pass.generations {
            held = grown(held, -1);
            self.kernel
                .step(&mut self.rows, stride, height(held) / 2, odd);
            self.clear_outside(held, stride);
            odd = !odd;
        }
        let area = target.area;
        let mut patch = Bits::empty(area, spare);
        let last_columns = area.mask(area.left + 64 * (self::stride(area) as i64 - 1));
        for y in area.rows() {
            let row = patch.row_mut(y);
            merge(row, self.row_mut(held, stride, y), held.left - area.left);
            row[row.len() - 1] &= last_columns;
        }
        patch.trim().then_some(patch)
    }
}
