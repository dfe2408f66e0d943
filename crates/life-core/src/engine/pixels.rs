//! Counting the live cells under the pixels of a picture.

use super::Area;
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

/// Takes the `x` and `y` of 64 cells in a row, and a word for each plane, not all zero.
pub(crate) type Visit<'a> = &'a mut dyn FnMut(i64, i64, &[u64]);

/// Adds up the live cells under each of `pixels`, in reading order, and returns whether there were
/// any. `runs` shows the cells of an area.
pub(crate) fn tally_runs(
    runs: &dyn Fn(Area, Visit),
    pixels: Area,
    zoom: u32,
    counts: &mut [f64],
) -> bool {
    let Some(cells) = under_pixels(pixels, zoom) else {
        return false;
    };
    let width = pixels.right - pixels.left + 1;
    let shift = zoom.min(63);
    let side = 1u64 << shift;
    let mut any = false;
    runs(cells, &mut |x, y, planes| {
        any = true;
        let mut pixel = ((y >> shift) - pixels.top) * width + ((x >> shift) - pixels.left);
        let mut rest = occupied(planes);
        let mut end = side - x as u64 % side;
        loop {
            let under = rest & u64::MAX >> (64 - end.min(64));
            // A pixel outside the block has no cells in the run, so where it lands is no matter.
            if let Some(count) = counts.get_mut(pixel as usize) {
                *count += f64::from(under.count_ones());
            }
            if end >= 64 {
                break;
            }
            rest ^= under;
            pixel += 1;
            end += side;
        }
    });
    any
}
