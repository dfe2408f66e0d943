//! The dense engine: every cell of a bounded grid, one bit a plane.

mod band;
mod bands;
mod sheet;

use super::backend::Visit;
use super::transfer::each_word;
use super::{Area, Backend, Engine, Fault, Stretch};
use crate::geometry::Bounds;
use crate::kernel::lanes::with_simd;
use crate::kernel::{Kernel, RowShape};
use crate::number::Count;
use crate::pattern::Body;
use crate::pattern::strips::{Planes, occupied};
use crate::rule::Rule;
use bands::{Bands, MIN_HEIGHT};
use parlour_base::Threads;
use sheet::{Sheet, Words};

/// Fewer generations of Life than this do not repay the copying into bands.
const MIN_SLICED_WORK: u64 = 8;

/// The place of a bit of the border, in plane 0, and that of the bit that it shows, if any.
type Join = (u64, Option<u64>);

#[derive(Clone, Debug)]
pub(crate) struct Dense {
    area: Area,
    height: usize,
    sheet: Sheet,
    /// Row 0 and row `height + 1` are the border.
    cells: Words,
    next: Words,
    /// Only for twisted and shifted edges.
    joins: Vec<Join>,
    kernel: Kernel,
    bands: Option<Bands>,
    threads: Threads,
}

impl Dense {
    /// The work in a generation, or `None` if the grid is endless or too large for `memory_limit`.
    pub(crate) fn cost(rule: &Rule, kernel: &Kernel, memory_limit: u64) -> Option<u64> {
        let rect = rule.grid().rect()?;
        let vectors = rect.width().div_ceil(512);
        let sheet = (64 * (vectors + 1) * rule.planes() as u64).checked_mul(rect.height() + 16)?;
        let is_plain = rule.grid().is_plain_torus() || rule.grid().is_plane();
        let joins = 2 * (rect.width() + rect.height() + 2) * u64::from(!is_plain);
        // Two sheets and the joins take half the limit at most. The rest is for bands.
        let bytes = sheet
            .saturating_mul(2)
            .saturating_add(joins * size_of::<Join>() as u64);
        let border = if is_plain && rect.height() >= MIN_HEIGHT as u64 {
            0
        } else {
            border_work(rect.height(), joins, rule.planes())
        };
        let fits = bytes <= memory_limit.min(isize::MAX as u64) / 2;
        fits.then(|| vectors * rect.height().div_ceil(8) * kernel.cost() + border)
    }

    pub(crate) fn new(rule: &Rule, kernel: Kernel, threads: Threads, memory_limit: u64) -> Self {
        let grid = rule.grid();
        let area = Area::of_grid(grid);
        let width = grid.width() as usize;
        let height = grid.height() as usize;
        let shape = RowShape {
            words: width.div_ceil(512) * 8,
            used_words: width.div_ceil(64),
            planes: rule.planes(),
        };
        let sheet = Sheet {
            shape,
            width,
            wraps: grid.is_plain_torus(),
        };
        let plain = grid.is_plain_torus() || grid.is_plane();
        let bit = |(x, y): (i64, i64)| {
            (64 * sheet.start((y - area.top + 1) as usize, 0) as u64)
                .wrapping_add_signed(x - area.left)
        };
        let ends = (area.left - 1..=area.right + 1)
            .flat_map(|x| [(x, area.top - 1), (x, area.bottom + 1)]);
        let sides = area
            .rows()
            .flat_map(|y| [(area.left - 1, y), (area.right + 1, y)]);
        let mut joins = Vec::new();
        if !plain {
            joins.reserve_exact(2 * (width + height + 2));
            let join = |(x, y): (i64, i64)| (bit((x, y)), grid.source(x, y).map(bit));
            joins.extend(ends.chain(sides).map(join));
        }
        let cells = sheet.words_for(height + 2);
        let spare = memory_limit.saturating_sub(2 * size_of_val(&*cells) as u64);
        Self {
            area,
            height,
            sheet,
            cells,
            next: sheet.words_for(height + 2),
            joins,
            bands: plain
                .then(|| Bands::new(sheet, height, threads.count(), spare))
                .flatten(),
            kernel,
            threads,
        }
    }

    /// Fills the rest of the border, once the rows' sides are filled.
    fn fill_ends(&mut self) {
        let pitch = self.sheet.pitch();
        let cells = &mut self.cells[..];
        for (border, shown) in [(0, self.height), (self.height + 1, 1)] {
            if self.sheet.wraps {
                cells.copy_within(
                    shown * pitch + 1..(shown + 1) * pitch + 1,
                    border * pitch + 1,
                );
            } else {
                cells[border * pitch + 1..][..pitch].fill(0);
            }
        }
        for plane in 0..self.sheet.shape.planes {
            let word = |bit: u64| (bit / 64) as usize + plane * self.sheet.shape.stride();
            for &(border, shown) in &self.joins {
                let state = shown.map_or(0, |bit| cells[word(bit)] >> (bit % 64) & 1);
                cells[word(border)] =
                    cells[word(border)] & !(1 << (border % 64)) | state << (border % 64);
            }
        }
    }

    fn planes(&self) -> usize {
        self.sheet.shape.planes
    }

    /// How many times the kernel's 4,096 cells go into the sheet.
    fn blocks(&self) -> u64 {
        (self.sheet.shape.words / 8 * self.height.div_ceil(8)) as u64
    }

    /// The words of a row, counted from 0. Bits past the east edge are of no meaning.
    #[inline(always)]
    fn row(&self, y: usize, plane: usize) -> &[u64] {
        &self.cells[self.sheet.start(y + 1, plane)..][..self.sheet.shape.words]
    }

    fn run_rows(&mut self, generations: u64, mut odd: bool) {
        self.sheet.fill_sides(&mut self.cells, 1, self.height);
        for _ in 0..generations {
            self.fill_ends();
            self.sheet.step(
                &mut self.kernel,
                &self.cells,
                &mut self.next,
                self.height,
                odd,
            );
            std::mem::swap(&mut self.cells, &mut self.next);
            odd = !odd;
        }
    }

    /// Replaces the cells of `mask` among the 64 from (`x`, `y`), all of which are on the grid.
    fn write(&mut self, x: i64, y: i64, mask: u64, planes: &Planes) {
        debug_assert!(
            mask == 0
                || self.area.intersection(Area::of_bits(x, y, mask))
                    == Some(Area::of_bits(x, y, mask))
        );
        let word = (x - self.area.left) >> 6;
        let shift = (x - self.area.left) & 63;
        for (plane, &bits) in planes.iter().enumerate().take(self.sheet.shape.planes) {
            let start = self.sheet.start((y - self.area.top) as usize + 1, plane);
            let pair = &mut self.cells[start.wrapping_add_signed(word as isize)..][..2];
            pair[0] = pair[0] & !(mask << shift) | bits << shift;
            pair[1] = pair[1] & !(mask >> 1 >> (63 - shift)) | bits >> 1 >> (63 - shift);
        }
    }
}

impl Backend for Dense {
    fn engine(&self) -> Engine {
        Engine::Bitboard
    }

    fn duplicate(&self) -> Box<dyn Backend> {
        Box::new(self.clone())
    }

    fn advance(&mut self, wanted: &Count, odd: bool, budget: u64) -> Result<Stretch, Fault> {
        let cost = self.blocks() * self.kernel.cost();
        let wanted = wanted.to_u64().unwrap_or(u64::MAX);
        let generations = wanted.min(budget / cost).max(1);
        if let Some(bands) = &mut self.bands
            && generations.saturating_mul(self.kernel.cost()) >= MIN_SLICED_WORK
        {
            bands.run(
                &self.kernel,
                &self.threads,
                &mut self.cells,
                generations,
                odd,
            );
            return Ok(Stretch::new(generations, generations * cost));
        }
        let cost = cost + border_work(self.height as u64, self.joins.len() as u64, self.planes());
        let generations = wanted.min(budget / cost).max(1);
        self.run_rows(generations, odd);
        Ok(Stretch::new(generations, generations * cost))
    }

    fn runs(&self, area: Area, visit: Visit) {
        let Some(area) = area.intersection(self.area) else {
            return;
        };
        let word_of = |x: i64| (x - self.area.left) as usize / 64;
        let first = word_of(area.left);
        let end = word_of(area.right) + 1;
        let mut planes = Planes::default();
        let planes = &mut planes[..self.planes()];
        for y in area.rows() {
            let row = |plane: usize| self.row((y - self.area.top) as usize, plane);
            if (0..planes.len()).all(|plane| occupied(&row(plane)[first..end]) == 0) {
                continue;
            }
            for word in first..end {
                let x = self.area.left + 64 * word as i64;
                let is_cut = word == first || word + 1 == end;
                let mask = if is_cut { area.mask(x) } else { u64::MAX };
                for (plane, bits) in planes.iter_mut().enumerate() {
                    *bits = row(plane)[word] & mask;
                }
                if occupied(planes) != 0 {
                    visit(x, y, planes);
                }
            }
        }
    }

    fn paste(&mut self, body: &Body) -> Result<(), Fault> {
        each_word(body, &mut |x, y, planes| {
            self.write(x, y, occupied(planes), planes);
            Ok(())
        })
    }

    fn clear(&mut self, area: Area) -> Result<(), Fault> {
        let Some(area) = area.intersection(self.area) else {
            return Ok(());
        };
        for y in area.rows() {
            for x in area.columns().step_by(64) {
                self.write(x, y, area.mask(x), &Planes::default());
            }
        }
        Ok(())
    }

    fn population(&self) -> Count {
        let last = (self.sheet.width - 1) / 64;
        let mut total = 0;
        let last_mask = self.area.mask(self.area.left + 64 * last as i64);
        with_simd!(self.kernel.level(), _simd => for y in 0..self.height {
            let cells = |word: usize| (0..self.planes()).fold(0, |any, plane| any | self.row(y, plane)[word]);
            let count = |word: u64| u64::from(word.count_ones());
            total += count(cells(last) & last_mask) + match self.planes() {
                1 => self.row(y, 0)[..last].iter().copied().map(count).sum::<u64>(),
                _ => (0..last).map(cells).map(count).sum(),
            };
        });
        total.into()
    }

    fn bounds(&self) -> Option<Bounds> {
        let last = (self.sheet.width - 1) / 64;
        let mut hull = None;
        let last_mask = self.area.mask(self.area.left + 64 * last as i64);
        for (row, y) in self.area.rows().enumerate() {
            for words in (0..self.planes()).map(|plane| self.row(row, plane)) {
                let cells = |word: usize| words[word] & if word == last { last_mask } else { !0 };
                if occupied(&words[..last]) | cells(last) == 0 {
                    continue;
                }
                let is_live = |&word: &usize| cells(word) != 0;
                let ends = [(0..=last).find(is_live), (0..=last).rfind(is_live)];
                for word in ends.into_iter().flatten() {
                    let x = self.area.left + 64 * word as i64;
                    Area::of_bits(x, y, cells(word)).extend(&mut hull);
                }
            }
        }
        hull.map(Area::to_bounds)
    }

    fn pieces(&self, _limit: usize) -> Option<Vec<Area>> {
        let row = |y: i64| {
            let squares = self.area.columns().step_by(64);
            squares.map(move |x| Area::new(x, y, x + 63, y + 63))
        };
        Some(self.area.rows().step_by(64).flat_map(row).collect())
    }

    fn size(&self) -> u64 {
        self.sheet.width.div_ceil(64) as u64 * self.height.div_ceil(64) as u64
    }

    fn limit_memory(&mut self, _bytes: u64) -> bool {
        // A clone has no slices until it is run.
        self.bands = self.bands.clone();
        true
    }

    fn scan_work(&self) -> u64 {
        1 + (2 * self.blocks() + self.height as u64 / 2) * self.planes() as u64
    }
}

/// The work in filling the border for one generation of plain rows.
fn border_work(height: u64, joins: u64, planes: usize) -> u64 {
    2 + (height / 6 + joins / 8) * planes as u64
}
