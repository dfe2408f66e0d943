//! A window on the cells, drawn into a caller's bytes.

use num_bigint::BigInt;

use crate::engine::{Area, Backend, under_pixels};
use crate::geometry::{Bounds, Rect};
use crate::number::{Coordinate, Count};
use crate::pattern::MAX_LEVEL;
use crate::pattern::strips::occupied;

/// The pixels that [`Universe::render`](crate::Universe::render) fills, one byte each.
///
/// At zoom `z`, pixel (`x`, `y`) covers the square of side `2^z` from cell (`x << z`, `y << z`).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Viewport {
    pixels: Rect,
    zoom: u32,
}

/// How far from the origin a fitted viewport may lie, which leaves its caller room to pan.
const REACH: i64 = i64::MAX - (1 << 20);
/// Up to this zoom a pixel's live cells can be counted in its own byte.
const BYTE_ZOOM: u32 = 3;
/// The side of the blocks of pixels in which the rest are counted.
const BLOCK: usize = 64;

/// For each zoom and each eight cells of a row, the live ones under each pixel, a byte apiece.
static SPREAD: [[u64; 256]; BYTE_ZOOM as usize + 1] = {
    let mut table = [[0; 256]; BYTE_ZOOM as usize + 1];
    let mut i = 0;
    while i < table.len() * 256 * 8 {
        let zoom = i / 2048;
        let cells = i / 8 % 256;
        let bit = i % 8;
        table[zoom][cells] += (cells as u64 >> bit & 1) << (8 * (bit >> zoom));
        i += 1;
    }
    table
};

impl Viewport {
    /// One cell a pixel, from the top-left pixel (`x`, `y`).
    pub const fn new(x: i64, y: i64, width: u32, height: u32) -> Self {
        Self {
            pixels: Rect::new(x, y, width as u64, height as u64),
            zoom: 0,
        }
    }

    /// Makes each pixel cover `2^zoom` cells each way, for a zoom of up to 511.
    #[must_use]
    pub const fn zoom_out(self, zoom: u32) -> Self {
        Self {
            zoom: if zoom < MAX_LEVEL {
                zoom
            } else {
                MAX_LEVEL - 1
            },
            ..self
        }
    }

    /// The closest viewport that holds all of `bounds` in at most `width` by `height` pixels, or
    /// two where that is fewer. `None` if even the furthest zoom is too close.
    ///
    /// ```
    /// # use life_core::{Pattern, Viewport};
    /// let bounds = "100o!".parse::<Pattern>()?.bounds().unwrap();
    /// assert_eq!(Viewport::around(&bounds, 30, 30), Some(Viewport::new(0, 0, 25, 1).zoom_out(2)));
    /// # Ok::<(), life_core::ReadError>(())
    /// ```
    pub fn around(bounds: &Bounds, width: u32, height: u32) -> Option<Self> {
        // What lies across an axis takes two pixels at any zoom.
        let fits = |view: &Self| view.width() <= width.max(2) && view.height() <= height.max(2);
        (0..MAX_LEVEL)
            .filter_map(|zoom| Self::covering(bounds, zoom))
            .find(fits)
    }

    /// The pixels that `bounds` lies under at a zoom, unless there are 2^32 of them a side or one
    /// is within 2^20 of the end of an `i64`.
    ///
    /// ```
    /// # use life_core::{Pattern, Viewport};
    /// let bounds = "100o!".parse::<Pattern>()?.bounds().unwrap();
    /// assert_eq!(Viewport::covering(&bounds, 3).map(|view| view.width()), Some(13));
    /// # Ok::<(), life_core::ReadError>(())
    /// ```
    pub fn covering(bounds: &Bounds, zoom: u32) -> Option<Self> {
        let zoom = zoom.min(MAX_LEVEL - 1);
        let (x, width) = pixels_along(bounds.x(), bounds.width(), zoom)?;
        let (y, height) = pixels_along(bounds.y(), bounds.height(), zoom)?;
        Some(Self::new(x, y, width, height).zoom_out(zoom))
    }

    /// The leftmost column of pixels.
    pub const fn x(&self) -> i64 {
        self.pixels.x()
    }

    /// The top row of pixels.
    pub const fn y(&self) -> i64 {
        self.pixels.y()
    }

    /// The number of columns of pixels.
    pub const fn width(&self) -> u32 {
        self.pixels.width() as u32
    }

    /// The number of rows of pixels.
    pub const fn height(&self) -> u32 {
        self.pixels.height() as u32
    }

    /// Each pixel covers `2^zoom` cells each way.
    pub const fn zoom(&self) -> u32 {
        self.zoom
    }

    pub(super) fn len(&self) -> u64 {
        self.pixels.width() * self.pixels.height()
    }

    pub(super) fn draw(&self, backend: &dyn Backend, bytes: &mut [u8]) {
        bytes.fill(0);
        let Some(pixels) = Area::of_rect(self.pixels) else {
            return;
        };
        match self.zoom {
            0 => return self.add_runs::<8>(backend, pixels, bytes),
            1 => self.add_runs::<4>(backend, pixels, bytes),
            2 => self.add_runs::<2>(backend, pixels, bytes),
            BYTE_ZOOM => self.add_runs::<1>(backend, pixels, bytes),
            _ => return self.tally_blocks(backend, pixels, bytes),
        }
        let shift = 2 * self.zoom;
        for byte in bytes {
            *byte = ((u16::from(*byte) * 255 + (1 << shift) - 1) >> shift) as u8;
        }
    }

    /// Adds eight cells, which are `N` pixels, at a time: their states, or how many are alive.
    fn add_runs<const N: usize>(&self, backend: &dyn Backend, pixels: Area, bytes: &mut [u8]) {
        let Some(cells) = under_pixels(pixels, self.zoom) else {
            return;
        };
        let zoom = 3 - N.ilog2();
        let width = self.pixels.width() as usize;
        let spread = &SPREAD[zoom as usize];
        backend.runs(cells, &mut |x, y, planes| {
            let row = &mut bytes[((y >> zoom) - pixels.top) as usize * width..][..width];
            // Counted from the viewport's edge, so that groups of eight fall on whole pixels.
            let offset = x - cells.left;
            let first = offset.max(0) as usize / 8 * N;
            let shift = offset.max(0) % 8;
            let any = [occupied(planes)];
            for (plane, &word) in if zoom == 0 { planes } else { &any }.iter().enumerate() {
                let groups = (u128::from(word >> -offset.min(0)) << shift).to_le_bytes();
                let add = |pixels: &mut [u8], group: u8| {
                    let mut sum = [0; 8];
                    sum[..pixels.len()].copy_from_slice(pixels);
                    let sum = u64::from_le_bytes(sum) + (spread[usize::from(group)] << plane);
                    pixels.copy_from_slice(&sum.to_le_bytes()[..pixels.len()]);
                };
                if let Some(pixels) = row.get_mut(first..first + 9 * N) {
                    pixels
                        .chunks_exact_mut(N)
                        .zip(groups)
                        .for_each(|(pixels, group)| add(pixels, group));
                } else {
                    row[first..]
                        .chunks_mut(N)
                        .zip(groups)
                        .for_each(|(pixels, group)| add(pixels, group));
                }
            }
        });
    }

    fn tally_blocks(&self, backend: &dyn Backend, pixels: Area, bytes: &mut [u8]) {
        // 255 over the cells of a pixel, built from its exponent so as to be the same everywhere.
        let scale = 255.0 * f64::from_bits((1023 - 2 * u64::from(self.zoom)) << 52);
        let width = self.pixels.width() as usize;
        let mut counts = [0.0; BLOCK * BLOCK];
        for (top, rows) in pixels
            .rows()
            .step_by(BLOCK)
            .zip(bytes.chunks_mut(BLOCK.saturating_mul(width)))
        {
            for (left, first) in pixels.columns().step_by(BLOCK).zip((0..).step_by(BLOCK)) {
                let block = Area::of_rect(Rect::new(left, top, BLOCK as u64, BLOCK as u64));
                let Some(block) = block.and_then(|block| block.intersection(pixels)) else {
                    continue;
                };
                if !backend.tally(block, self.zoom, &mut counts) {
                    continue;
                }
                for (row, counts) in rows
                    .chunks_mut(width)
                    .zip(counts.chunks_mut((block.right - left + 1) as usize))
                {
                    for (byte, count) in row[first..]
                        .iter_mut()
                        .zip(counts)
                        .filter(|(_, count)| **count > 0.0)
                    {
                        *byte = (std::mem::take(count) * scale).ceil() as u8;
                    }
                }
            }
        }
    }
}

/// The first pixel and the number of pixels that a stretch of cells lies under.
fn pixels_along(start: &Coordinate, length: &Count, zoom: u32) -> Option<(i64, u32)> {
    let first = start.to_big() >> zoom;
    let last = (start.to_big() + BigInt::from(length.to_big()) - 1) >> zoom;
    let [first, last] = [first, last].map(|end: BigInt| i64::try_from(end).ok());
    let (first, last) = first
        .zip(last)
        .filter(|&(first, last)| -REACH < first && last < REACH)?;
    Some((first, u32::try_from(last.abs_diff(first) + 1).ok()?))
}
