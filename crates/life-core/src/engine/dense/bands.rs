//! A plain torus or plane cut into bands that fit the cache, which threads share out.
//!
//! Each band has a margin of its neighbours' rows above and below. A generation spoils one of
//! those, and when none is left the bands hand each other new ones.

use super::band::Band;
use super::sheet::Sheet;
use crate::kernel::{Kernel, Slice};
use parlour_base::Threads;

/// The rows in a margin, and so the generations between exchanges. It is half of a slice's 64
/// rows, so that what a band sends to its two neighbours fits one layer of slices.
const MARGIN: usize = 32;
/// A band may be this large, which most processors' last cache holds for each core.
const BAND_BYTES: usize = 2 << 20;
/// A band of a wide grid has this many rows even if it then overflows the cache, as lower bands
/// would spend more on stepping their margins than the cache saves.
const MIN_BAND_ROWS: usize = 2048;
/// Slices are mostly empty on a lower grid.
pub(super) const MIN_HEIGHT: usize = 192;
/// The fewest cells that are worth a thread's while.
const SHARE: usize = 1 << 19;

#[derive(Debug)]
pub(super) struct Bands {
    sheet: Sheet,
    height: usize,
    count: usize,
    /// Whether the one band is the whole grid, and so needs no new margins.
    closed: bool,
    /// Made on first use, and of no meaning between runs.
    parts: Vec<Part>,
}

#[derive(Debug)]
struct Part {
    band: Band,
    /// The first of the grid's rows that it is to give, and how many.
    first: usize,
    rows: usize,
    /// Its first and its last `MARGIN` rows, on their way to its neighbours.
    edges: Vec<Slice>,
}

impl Clone for Bands {
    fn clone(&self) -> Self {
        Self {
            parts: Vec::new(),
            ..*self
        }
    }
}

impl Bands {
    /// Returns `None` for a grid that is better stepped as it lies, or if bands do not fit in `bytes`.
    pub(super) fn new(sheet: Sheet, height: usize, threads: usize, bytes: u64) -> Option<Self> {
        let bits = 64 * sheet.shape.words * sheet.shape.planes;
        let tallest = (8 * BAND_BYTES / bits).max(MIN_BAND_ROWS);
        let workers = threads.min(height / (SHARE / bits).max(MIN_HEIGHT)).max(1);
        let count = height.div_ceil(tallest).next_multiple_of(workers);
        let bands = Self {
            sheet,
            height,
            count,
            // Dead rows close a plane, and a band's own ends are joined like a torus's.
            closed: count == 1 && (!sheet.wraps || height.is_multiple_of(64)),
            parts: Vec::new(),
        };
        // The edges are held twice.
        let each = Band::bytes(sheet, bands.layers(height.div_ceil(count)) + 2);
        (height >= MIN_HEIGHT && each as u64 <= bytes / count as u64).then_some(bands)
    }

    fn margin(&self) -> usize {
        if self.closed {
            usize::from(!self.sheet.wraps)
        } else {
            MARGIN
        }
    }

    fn layers(&self, rows: usize) -> usize {
        (rows + 2 * self.margin()).div_ceil(64)
    }

    fn part(&self, index: usize, kernel: &Kernel) -> Part {
        let start =
            |index: usize| index * (self.height / self.count) + index.min(self.height % self.count);
        let first = start(index);
        let rows = start(index + 1) - start(index);
        let band = Band::new(self.sheet, kernel.clone(), self.layers(rows));
        Part {
            edges: band.blank_layer(),
            band,
            first,
            rows,
        }
    }

    /// Advances a sheet's cells, but not its border.
    pub(super) fn run(
        &mut self,
        kernel: &Kernel,
        threads: &Threads,
        cells: &mut [u64],
        generations: u64,
        odd: bool,
    ) {
        if self.parts.is_empty() {
            self.parts = (0..self.count)
                .map(|index| self.part(index, kernel))
                .collect();
        }
        let pitch = self.sheet.pitch();
        let height = self.height;
        let margin = self.margin();
        let mut cells = &mut cells[pitch..][..height * pitch];
        threads.each(self.parts.iter_mut().collect(), |part| {
            part.band.load(cells, height + part.first - margin);
        });
        match self.count {
            1 => self.step(threads, generations, odd),
            _ => threads.enter(|| self.step(threads, generations, odd)),
        }
        let shares = self
            .parts
            .iter_mut()
            .filter_map(|part| Some((cells.split_off_mut(..part.rows * pitch)?, &mut part.band)));
        threads.each(shares.collect(), |(rows, band)| band.unload(rows, margin));
    }

    fn step(&mut self, threads: &Threads, generations: u64, odd: bool) {
        let Self {
            sheet,
            height,
            count,
            ..
        } = *self;
        let margin = self.margin();
        let mut done = 0;
        let mut edges = Vec::<Vec<Slice>>::new();
        while done < generations {
            let depth = if self.closed { u64::MAX } else { MARGIN as u64 };
            let end = done + depth.min(generations - done);
            threads.each(
                self.parts.iter_mut().enumerate().collect(),
                |(index, part)| {
                    let Part {
                        band, first, rows, ..
                    } = part;
                    let below = margin + *rows;
                    if done > 0 {
                        band.put_rows(0, &edges[(index + count - 1) % count], MARGIN..64);
                        band.put_rows(below, &edges[(index + 1) % count], 0..MARGIN);
                    }
                    for generation in done..end {
                        if !sheet.wraps && *first == 0 {
                            band.clear_row(margin - 1);
                        }
                        if !sheet.wraps && *first + *rows == height {
                            band.clear_row(below);
                        }
                        band.step(odd ^ (generation % 2 == 1));
                    }
                    if end < generations {
                        band.get_rows(MARGIN, &mut part.edges, 0..MARGIN);
                        band.get_rows(below - MARGIN, &mut part.edges, MARGIN..64);
                    }
                },
            );
            done = end;
            if done < generations {
                edges.resize_with(count, || self.parts[0].band.blank_layer());
                for (part, edges) in self.parts.iter_mut().zip(&mut edges) {
                    std::mem::swap(&mut part.edges, edges);
                }
            }
        }
    }
}
