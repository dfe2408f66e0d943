//! Counting the live cells under the pixels of a picture.

use super::{Area, Backend};
use crate::pattern::strips::occupied;

/// The cells under some pixels of side `2^zoom`, as far as `i64` reaches.
pub(crate) fn under_pixels(pixels: Area, zoom: u32) -> Option<Area> {
    let edge = |pixel: i128| pixel.saturating_mul(1 << zoom.min(64));
    let span = |first: i64, last: i64| {
        let start = edge(first.into()).max(i64::MIN.into());
        let end = edge(i128::from(last) + 1)
            .saturating_sub(1)
            .min(i64::MAX.into());
        i64::try_from(start).ok().zip(i64::try_from(end).ok())
    };
    let ((left, right), (top, bottom)) =
        span(pixels.left, pixels.right).zip(span(pixels.top, pixels.bottom))?;
    Some(Area::new(left, top, right, bottom))
}

pub(super) fn tally_runs(
    backend: &(impl Backend + ?Sized),
    pixels: Area,
    zoom: u32,
    counts: &mut [f64],
) -> bool {
    let Some(cells) = under_pixels(pixels, zoom) else {
        return false;
    };
    let width = pixels.right - pixels.left + 1;
    let shift = zoom.min(63);
    let mut any = false;
    let side = 1u64 << shift;
    backend.runs(cells, &mut |x, y, planes| {
        let mut pixel = ((y >> shift) - pixels.top) * width + ((x >> shift) - pixels.left);
        let mut rest = occupied(planes);
        let mut start = 0;
        let mut end = side - x as u64 % side;
        while start < 64 {
            let under = rest & u64::MAX >> (64 - end.min(64));
            // A pixel outside the block has no cells in the run, so where it lands is no matter.
            if let Some(count) = counts.get_mut(pixel as usize) {
                *count += f64::from(under.count_ones());
            }
            (rest, pixel, start, end) = (rest ^ under, pixel + 1, end, end.saturating_add(side));
        }
        any = true;
    });
    any
}
