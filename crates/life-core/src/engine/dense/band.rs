//! Some rows of a grid, copied into slices for many generations.

use std::ops::Range;

use fearless_simd::Simd;

use super::sheet::Sheet;
use crate::kernel::lanes::{Lanes, with_simd};
use crate::kernel::{Kernel, Slice};

/// `64 * layers` rows, the last of which is joined to the first. Row `y` is row `y / layers` of
/// the slices of layer `y % layers`, so that a layer's neighbours are the layers on either side.
#[derive(Debug)]
pub(super) struct Band {
    sheet: Sheet,
    kernel: Kernel,
    layers: usize,
    /// For each 512 columns, a ring of `layers + SPARE` slots, each with a slice for every plane.
    slices: Vec<Slice>,
    /// The slot of the layer above the first.
    start: usize,
    /// Whether History's walls were among the cells that it loaded.
    has_walls: bool,
}

/// A slot above the layers, one below, and one for a step to begin writing in.
const SPARE: usize = 3;

impl Band {
    pub(super) fn new(sheet: Sheet, kernel: Kernel, layers: usize) -> Self {
        Self {
            sheet,
            kernel,
            layers,
            slices: Vec::new(),
            start: 0,
            has_walls: false,
        }
    }

    pub(super) fn bytes(sheet: Sheet, layers: usize) -> usize {
        sheet.width.div_ceil(Slice::WIDTH)
            * (layers + SPARE)
            * sheet.shape.planes
            * size_of::<Slice>()
    }

    fn columns(&self) -> usize {
        self.sheet.width.div_ceil(Slice::WIDTH)
    }

    /// The first slice in a slot, counted from `start`: layer 0 is in slot 1.
    fn at(&self, column: usize, slot: usize) -> usize {
        let slots = self.layers + SPARE;
        let slot = self.start + slot;
        let slot = if slot < slots { slot } else { slot - slots };
        (column * slots + slot) * self.sheet.shape.planes
    }

    /// Pairs each eight words of a plain row with the slice of `layer` that they belong in.
    #[inline(always)]
    fn pieces(&mut self, layer: usize, mut visit: impl FnMut(&mut Slice, usize)) {
        let step = (self.layers + SPARE) * self.sheet.shape.planes;
        for plane in 0..self.sheet.shape.planes {
            let first = self.at(0, 1 + layer) + plane;
            let start = self.sheet.start(0, plane);
            for (column, slice) in self.slices[first..].iter_mut().step_by(step).enumerate() {
                visit(slice, start + 8 * column);
            }
        }
    }

    fn transpose(&mut self, layer: usize) {
        let level = self.kernel.level();
        self.pieces(
            layer,
            |slice, _| with_simd!(level, simd => slice.transpose(simd)),
        );
    }

    /// Takes the rows of a sheet from `first` on, and from its top again when they run out.
    pub(super) fn load(&mut self, from: &[u64], first: usize) {
        // Made here, so that each thread pays for its own fresh memory.
        let slices = Self::bytes(self.sheet, self.layers) / size_of::<Slice>();
        self.slices.resize(slices, Slice::EMPTY);
        let pitch = self.sheet.pitch();
        for layer in 0..self.layers {
            for k in 0..64 {
                let row = &from[(first + k * self.layers + layer) * pitch % from.len()..];
                self.pieces(layer, |slice, word| {
                    slice.0[1 + k].copy_from_slice(&row[word..][..8])
                });
            }
            self.transpose(layer);
        }
        self.has_walls = self.kernel.finds_walls(&self.slices);
    }

    /// Fills `to` with the rows from `first` on. The band must be loaded again after this.
    pub(super) fn unload(&mut self, to: &mut [u64], first: usize) {
        let pitch = self.sheet.pitch();
        for layer in 0..self.layers {
            self.transpose(layer);
            for k in 0..64 {
                let y = (k * self.layers + layer).checked_sub(first);
                if let Some(row) = y.and_then(|y| to.get_mut(y * pitch..(y + 1) * pitch)) {
                    self.pieces(layer, |slice, word| {
                        row[word..][..8].copy_from_slice(&slice.0[1 + k])
                    });
                }
            }
        }
    }

    /// Empty slices, as many as a layer has.
    pub(super) fn blank_layer(&self) -> Vec<Slice> {
        vec![Slice::EMPTY; self.columns() * self.sheet.shape.planes]
    }

    /// Copies the rows from `y` on into some rows of a layer of the caller's.
    pub(super) fn get_rows(&self, y: usize, to: &mut [Slice], rows: Range<usize>) {
        with_simd!(self.kernel.level(), simd => for (index, to) in to.iter_mut().enumerate() {
            for (y, row) in (y..).zip(rows.clone()) {
                let (slice, k) = self.find(index, y);
                to.copy_row(simd, row, &self.slices[slice], k);
            }
        });
    }

    /// The reverse of [`get_rows`](Self::get_rows).
    pub(super) fn put_rows(&mut self, y: usize, from: &[Slice], rows: Range<usize>) {
        with_simd!(self.kernel.level(), simd => for (index, from) in from.iter().enumerate() {
            for (y, row) in (y..).zip(rows.clone()) {
                let (slice, k) = self.find(index, y);
                self.slices[slice].copy_row(simd, k, from, row);
            }
        });
    }

    /// The slice that has row `y` and this index within its layer, and which of its rows that is.
    fn find(&self, index: usize, y: usize) -> (usize, usize) {
        let planes = self.sheet.shape.planes;
        let first = self.at(index / planes, 1 + y % self.layers);
        (first + index % planes, y / self.layers)
    }

    pub(super) fn clear_row(&mut self, y: usize) {
        let level = self.kernel.level();
        let k = y / self.layers;
        self.pieces(y % self.layers, |slice, _| {
            with_simd!(level, simd => slice.copy_row(simd, k, &Slice::EMPTY, 0));
        });
    }

    /// One generation. Each layer is written two slots back, which are free and still in the cache.
    pub(super) fn step(&mut self, odd: bool) {
        let level = self.kernel.level();
        let planes = self.sheet.shape.planes;
        let free = self.layers + SPARE - 1;
        with_simd!(level, simd => self.fill_sides(simd));
        for column in 0..self.columns() {
            with_simd!(level, simd => self.fill_ends(simd, column));
            for layer in 0..self.layers {
                let back = layer.checked_sub(1).unwrap_or(free);
                let slots = [back, layer, layer + 1, layer + 2].map(|slot| self.at(column, slot));
                let [to, above, middle, below] = self
                    .slices
                    .get_disjoint_mut(slots.map(|first| first..first + planes))
                    .expect("a ring has at least four slots");
                self.kernel
                    .step_slice([above, middle, below], to, odd, self.has_walls);
            }
        }
        self.start = (self.start + free - 1) % (free + 1);
    }

    /// Shows each slice its neighbours. Cells past the east border are rubbish, which it keeps out.
    #[inline(always)]
    fn fill_sides<S: Simd>(&mut self, simd: S) {
        let Sheet { width, wraps, .. } = self.sheet;
        let joined = u64::from(wraps).wrapping_neg();
        let last = self.columns() - 1;
        let step = (self.layers + SPARE) * self.sheet.shape.planes;
        for layer in 0..self.layers {
            for plane in 0..self.sheet.shape.planes {
                let first = self.at(0, 1 + layer) + plane;
                let row = &mut self.slices[first..];
                let border = *row[0].column(0) & joined;
                let mut west = *row[last * step].column((width - 1) % Slice::WIDTH) & joined;
                if !width.is_multiple_of(Slice::WIDTH) {
                    *row[last * step].column(width % Slice::WIDTH) = border;
                }
                for index in (0..=last).map(|column| column * step) {
                    let east = row
                        .get_mut(index + step)
                        .map_or(border, |next| *next.column(0));
                    row[index].fill_borders(simd, west, east);
                    west = *row[index].column(Slice::WIDTH - 1);
                }
            }
        }
    }

    /// Fills the slots above and below the layers from the other end, one row further on.
    #[inline(always)]
    fn fill_ends<S: Simd>(&mut self, simd: S, column: usize) {
        for (slot, shown, turn) in [(0, self.layers, 1), (self.layers + 1, 1, 63)] {
            for plane in 0..self.sheet.shape.planes {
                let pair = [
                    self.at(column, slot) + plane,
                    self.at(column, shown) + plane,
                ];
                let [to, from] = self.slices.get_disjoint_mut(pair).expect("they differ");
                for (to, from) in to.0.iter_mut().zip(&from.0) {
                    let words = Lanes::new(simd, *from);
                    *to = (words << turn | words >> (64 - turn)).words();
                }
            }
        }
    }
}
