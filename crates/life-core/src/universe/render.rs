//! Drawing a viewport into a caller's bytes, across any joined edges.

use super::ring::{Ring, parts};
use super::viewport::Viewport;
use crate::engine::{Area, Backend, Visit, tally_runs, under_pixels};
use crate::geometry::Rect;
use crate::pattern::strips::occupied;
use crate::rule::Grid;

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

/// Fills `bytes`, which has one for each pixel.
pub(super) fn render(backend: &dyn Backend, grid: Grid, viewport: &Viewport, bytes: &mut [u8]) {
    bytes.fill(0);
    let rings = Ring::of(grid);
    let mut rect = viewport.rect();
    if viewport.zoom() == 0 {
        // Every lap looks the same, and near the origin no coordinate can overflow.
        let x = rings[0].map_or(rect.x(), |ring| ring.wrap(rect.x()));
        let y = rings[1].map_or(rect.y(), |ring| ring.wrap(rect.y()));
        rect = Rect::new(x, y, rect.width(), rect.height());
    }
    let Some(pixels) = Area::of_rect(rect) else {
        return;
    };
    // Pixels beyond 64-bit coordinates can still show HashLife's cells, on the open plane.
    let cells = under_pixels(pixels, viewport.zoom()).unwrap_or(Area::ALL);
    let lap =
        |ring: Option<Ring>, first: i64, last: i64| Lap::shown(ring?, first, last, viewport.zoom());
    let canvas = Canvas {
        backend,
        pixels,
        width: viewport.width() as usize,
        zoom: viewport.zoom(),
        laps: [
            lap(rings[0], cells.left, cells.right),
            lap(rings[1], cells.top, cells.bottom),
        ],
    };
    canvas.draw(bytes);
    if viewport.zoom() > 0 || grid.is_plane() {
        return;
    }
    match rings {
        [None, None] => canvas.fill_outside(grid, bytes),
        [across, down] => {
            if let Some(ring) = across {
                for row in bytes.chunks_mut(canvas.width) {
                    repeat(row, ring.length() as usize);
                }
            }
            if let Some(ring) = down {
                repeat(bytes, canvas.width.saturating_mul(ring.length() as usize));
            }
        }
    }
}

/// Fills `bytes` with copies of its first `period`.
fn repeat(bytes: &mut [u8], period: usize) {
    let mut filled = period;
    while filled < bytes.len() {
        let more = filled.min(bytes.len() - filled);
        bytes.copy_within(..more, filled);
        filled += more;
    }
}

/// The one stretch of an axis, as long as its ring, in which the grid's cells are drawn.
#[derive(Clone, Copy)]
struct Lap {
    ring: Ring,
    start: i64,
}

impl Lap {
    /// For a viewport over the cells from `first` to `last`. One that is zoomed out, and longer than
    /// the ring, gets the stretch that is nearest to the grid's own place.
    fn shown(ring: Ring, first: i64, last: i64, zoom: u32) -> Option<Self> {
        let latest = last.saturating_sub(ring.length() - 1).max(first);
        let start = if zoom == 0 {
            first
        } else {
            ring.first().clamp(first, latest)
        };
        Area::NEAR
            .contains(start, start)
            .then_some(Self { ring, start })
    }
}

struct Canvas<'a> {
    backend: &'a dyn Backend,
    pixels: Area,
    width: usize,
    zoom: u32,
    /// Across and down, where the ends are plainly joined.
    laps: [Option<Lap>; 2],
}

impl Canvas<'_> {
    /// As [`Backend::runs`], with the cells of a ring at their places in its lap.
    fn runs(&self, area: Area, visit: Visit) {
        if let [None, None] = self.laps {
            return self.backend.runs(area, visit);
        }
        let across = stretches(self.laps[0], area.left, area.right);
        for (top, bottom, dy) in stretches(self.laps[1], area.top, area.bottom)
            .into_iter()
            .flatten()
        {
            for (left, right, dx) in across.into_iter().flatten() {
                let part = Area::new(left, top, right, bottom);
                self.backend
                    .runs(part, &mut |x, y, planes| visit(x + dx, y + dy, planes));
            }
        }
    }

    fn tally(&self, pixels: Area, counts: &mut [f64]) -> bool {
        match self.laps {
            [None, None] => self.backend.tally(pixels, self.zoom, counts),
            _ => tally_runs(
                &|area, visit| self.runs(area, visit),
                pixels,
                self.zoom,
                counts,
            ),
        }
    }

    /// Looks up each pixel outside a grid whose joins are twisted or shifted.
    fn fill_outside(&self, grid: Grid, bytes: &mut [u8]) {
        for (y, row) in self.pixels.rows().zip(bytes.chunks_mut(self.width)) {
            for (x, byte) in self.pixels.columns().zip(row) {
                if !grid.contains(x, y)
                    && let Some((x, y)) = grid.source(x, y)
                {
                    *byte = self.backend.get(x, y);
                }
            }
        }
    }

    fn draw(&self, bytes: &mut [u8]) {
        match self.zoom {
            0 => return self.add_runs::<8>(bytes),
            1 => self.add_runs::<4>(bytes),
            2 => self.add_runs::<2>(bytes),
            BYTE_ZOOM => self.add_runs::<1>(bytes),
            _ => return self.tally_blocks(bytes),
        }
        let shift = 2 * self.zoom;
        for byte in bytes {
            *byte = ((u16::from(*byte) * 255 + (1 << shift) - 1) >> shift) as u8;
        }
    }

    /// Adds eight cells, which are `N` pixels, at a time: their states, or how many are alive.
    fn add_runs<const N: usize>(&self, bytes: &mut [u8]) {
        let pixels = self.pixels;
        let Some(cells) = under_pixels(pixels, self.zoom) else {
            return;
        };
        let zoom = 3 - N.ilog2();
        let width = self.width;
        let spread = &SPREAD[zoom as usize];
        self.runs(cells, &mut |x, y, planes| {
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
                    for (pixels, group) in pixels.chunks_exact_mut(N).zip(groups) {
                        add(pixels, group);
                    }
                } else {
                    for (pixels, group) in row[first..].chunks_mut(N).zip(groups) {
                        add(pixels, group);
                    }
                }
            }
        });
    }

    fn tally_blocks(&self, bytes: &mut [u8]) {
        let pixels = self.pixels;
        // 255 over the cells of a pixel, built from its exponent so as to be the same everywhere.
        let scale = 255.0 * f64::from_bits((1023 - 2 * u64::from(self.zoom)) << 52);
        let width = self.width;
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
                if !self.tally(block, &mut counts) {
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

/// The parts of the grid that show from `first` to `last`: each one's ends, and how far it is moved.
fn stretches(lap: Option<Lap>, first: i64, last: i64) -> [Option<(i64, i64, i64)>; 2] {
    let Some(Lap { ring, start }) = lap else {
        return [Some((first, last, 0)), None];
    };
    let first = first.max(start);
    let last = last.min(start + ring.length() - 1);
    if first > last {
        return [None, None];
    }
    parts(Some(ring), first, last).map(|part| {
        (part.first <= part.last).then_some((
            part.first,
            part.last,
            first + part.offset - part.first,
        ))
    })
}
