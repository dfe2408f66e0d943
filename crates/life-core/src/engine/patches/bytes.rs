//! Patches of a byte a cell, and their step under a range rule.

use std::ops::Range;

use super::patch::{Pass, Patch, Stepper, Target};
use super::tiles::{NOWHERE, grown, height, width};
use crate::engine::area::Area;
use crate::engine::transfer::cells_of;
use crate::kernel::range::{CHUNK, RangeKernel, Region};
use crate::kernel::tree::to_planes;
use crate::pattern::strips::Planes;
use crate::rule::Rule;
use crate::rule::range::RangeRule;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Bytes {
    /// What `cells` covers, before its rows are padded with zeros to whole chunks.
    area: Area,
    cells: Vec<u8>,
    live: Area,
}

impl Default for Bytes {
    fn default() -> Self {
        Self {
            area: NOWHERE,
            cells: Vec::new(),
            live: NOWHERE,
        }
    }
}

/// The length of a row of the patch that covers `area`.
fn stride(area: Area) -> usize {
    width(area).next_multiple_of(CHUNK)
}

impl Bytes {
    /// A patch over `area` with any cells, in the storage of `spare`.
    fn unfilled(area: Area, spare: Self) -> Self {
        let mut cells = spare.cells;
        cells.resize(stride(area) * height(area), 0);
        Self {
            area,
            cells,
            live: area,
        }
    }

    /// Makes its cells those of `old`, whose live area it must hold.
    fn fill_from(&mut self, old: Option<&Self>) {
        self.cells.fill(0);
        if let Some(old) = old {
            for y in old.live.rows() {
                self.row_mut(old.live, y)
                    .copy_from_slice(old.row(old.live, y));
            }
        }
    }

    /// The cells of row `y` that lie in the columns of `part`.
    fn row(&self, part: Area, y: i64) -> &[u8] {
        &self.cells[self.span(part, y)]
    }

    fn row_mut(&mut self, part: Area, y: i64) -> &mut [u8] {
        let span = self.span(part, y);
        &mut self.cells[span]
    }

    fn span(&self, part: Area, y: i64) -> Range<usize> {
        let start = (y - self.area.top) as usize * stride(self.area)
            + (part.left - self.area.left) as usize;
        start..start + width(part)
    }

    /// Clears the padding, and shrinks the live area to the cells. Returns whether there are any.
    fn trim(&mut self) -> bool {
        let stride = stride(self.area);
        let width = width(self.area);
        if width < stride {
            for row in self.cells.chunks_exact_mut(stride) {
                row[width..].fill(0);
            }
        }
        let live = self.find_live();
        self.live = live.unwrap_or(NOWHERE);
        live.is_some()
    }

    /// It works inwards from each side, so a full patch costs only its outline.
    fn find_live(&self) -> Option<Area> {
        let stride = stride(self.area);
        let is_filled = |row: &[u8]| row.iter().fold(0, |any, state| any | state) != 0;
        let top = self.cells.chunks_exact(stride).position(is_filled)?;
        let bottom = self.cells.chunks_exact(stride).rposition(is_filled)?;
        let rows = self.cells[top * stride..(bottom + 1) * stride].chunks_exact(stride);
        let filled_columns = |first: usize| {
            let mut columns = [0; CHUNK];
            for row in rows.clone() {
                for (any, state) in columns.iter_mut().zip(&row[first..first + CHUNK]) {
                    *any |= state;
                }
            }
            (first..first + CHUNK).filter(move |x| columns[x - first] != 0)
        };
        let chunks = (0..stride).step_by(CHUNK);
        let left = chunks
            .clone()
            .find_map(|first| filled_columns(first).next())?;
        let right = chunks
            .rev()
            .find_map(|first| filled_columns(first).next_back())?;
        let Area {
            left: x, top: y, ..
        } = self.area;
        Some(Area::new(
            x + left as i64,
            y + top as i64,
            x + right as i64,
            y + bottom as i64,
        ))
    }
}

impl Patch for Bytes {
    fn bytes_over(area: Area) -> u64 {
        (stride(area) * height(area)) as u64
    }

    fn bytes(&self) -> u64 {
        self.cells.capacity() as u64
    }

    fn live(&self) -> Area {
        self.live
    }

    fn grow(&mut self, live: Area) {
        if self.area.intersection(live) != Some(live) {
            let old = std::mem::replace(self, Self::unfilled(live, Self::default()));
            self.fill_from(Some(&old));
        }
        self.live = live;
    }

    fn word(&self, part: Area, x: i64, y: i64, planes: usize) -> Planes {
        let right = part.right.min(x + 63);
        let states = self.row(Area::new(x, y, right, y), y);
        let mut padded = [0; 64];
        padded[..states.len()].copy_from_slice(states);
        if padded == [0; 64] {
            Planes::default()
        } else {
            to_planes(&padded, planes)
        }
    }

    fn put(&mut self, x: i64, y: i64, planes: &[u64]) {
        let live = self.live;
        let row = self.row_mut(live, y);
        cells_of(x, y, planes, |x, _, state| {
            row[(x - live.left) as usize] = state
        });
    }

    fn clear(&mut self, part: Area) -> bool {
        for y in part.rows() {
            self.row_mut(part, y).fill(0);
        }
        self.trim()
    }

    fn population(&self) -> u64 {
        let live =
            |chunk: &[u8; CHUNK]| chunk.iter().map(|&state| u8::from(state != 0)).sum::<u8>();
        let chunks = self.cells.as_chunks::<CHUNK>().0.iter();
        chunks.map(|chunk| u64::from(live(chunk))).sum()
    }
}

/// How a state becomes its weight.
#[derive(Clone, Debug)]
enum Weighing {
    /// There are only the states 0 and 1, and each weighs itself.
    Same,
    OnlyAlive,
    ByState(Box<[u8; 256]>),
}

#[derive(Clone, Debug)]
pub(super) struct RangeStepper {
    rule: Rule,
    kernel: RangeKernel,
    weighing: Weighing,
    dead_weight: u8,
    /// Scratch: the weights of the states round the patch that is being stepped.
    weights: Vec<u8>,
}

impl RangeStepper {
    pub(super) fn new(rule: &Rule, definition: &RangeRule) -> Self {
        let mask = &definition.mask;
        let kernel = RangeKernel::new(definition);
        let weighing = if kernel.reads_states_from_weights() {
            Weighing::Same
        } else if mask.has_state_weights() {
            Weighing::ByState(Box::new(std::array::from_fn(|state| {
                mask.state_weight(state as u8)
            })))
        } else {
            Weighing::OnlyAlive
        };
        Self {
            rule: rule.clone(),
            kernel,
            weighing,
            dead_weight: mask.state_weight(0),
            weights: Vec::new(),
        }
    }

    /// The length of a row of `weights`, and of all of it, for stepping an area.
    fn margined(&self, area: Area) -> (usize, usize) {
        let margins = 2 * self.rule.range() as usize;
        let width = (stride(area) + margins).next_multiple_of(CHUNK);
        (width, width * (height(area) + margins))
    }

    /// Fills `weights` with the cells in range of the target.
    fn gather(&mut self, target: &Target<'_, Bytes>) {
        let seen = grown(target.area, self.rule.range().into());
        let (pitch, len) = self.margined(target.area);
        self.weights
            .reserve_exact(len.saturating_sub(self.weights.len()));
        self.weights.resize(len, 0);
        // The largest share need not be cleared first, and is most of a crowded tile.
        let shares = target.shares(seen).map(|(_, shown, _)| shown);
        let largest = shares
            .max_by_key(|&shown| width(shown) * height(shown))
            .unwrap_or(NOWHERE);
        for (y, row) in seen.rows().zip(self.weights.chunks_exact_mut(pitch)) {
            if largest.rows().contains(&y) {
                row[..(largest.left - seen.left) as usize].fill(self.dead_weight);
                row[(largest.right + 1 - seen.left) as usize..].fill(self.dead_weight);
            } else {
                row.fill(self.dead_weight);
            }
        }
        for (source, shown, stored) in target.shares(seen) {
            for (y, stored_y) in shown.rows().zip(stored.rows()) {
                let start = (y - seen.top) as usize * pitch + (shown.left - seen.left) as usize;
                let states = source.row(stored, stored_y);
                let weights = &mut self.weights[start..][..states.len()];
                match &self.weighing {
                    Weighing::Same => weights.copy_from_slice(states),
                    Weighing::OnlyAlive => {
                        for (weight, &state) in weights.iter_mut().zip(states) {
                            *weight = u8::from(state == 1);
                        }
                    }
                    Weighing::ByState(table) => {
                        for (weight, &state) in weights.iter_mut().zip(states) {
                            *weight = table[usize::from(state)];
                        }
                    }
                }
            }
        }
    }
}

impl Stepper for RangeStepper {
    type Patch = Bytes;

    fn longest_pass(&self) -> u32 {
        1
    }

    fn scratch_bytes(&self, area: Area, _: Pass) -> u64 {
        self.margined(area).1.max(self.weights.capacity()) as u64
    }

    fn cost(&self, area: Area, _: Pass) -> u64 {
        self.kernel.cost(self.margined(area).1 as u64)
    }

    fn step(&mut self, target: &Target<'_, Bytes>, pass: Pass, spare: Bytes) -> Option<Bytes> {
        let area = target.area;
        self.gather(target);
        let mut patch = Bytes::unfilled(area, spare);
        if !self.kernel.reads_states_from_weights() {
            patch.fill_from(target.own);
        }
        self.kernel.step(Region {
            cells: &mut patch.cells,
            width: stride(area),
            weights: &self.weights,
            weights_width: self.margined(area).0,
            odd: pass.odd,
            first_points_up: self.rule.points_up(area.left, area.top),
        });
        patch.trim().then_some(patch)
    }
}
