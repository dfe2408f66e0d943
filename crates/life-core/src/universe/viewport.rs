//! A window on the cells, at any zoom.

use num_bigint::BigInt;

use crate::geometry::{Bounds, Rect};
use crate::number::{Coordinate, Count};
use crate::pattern::MAX_LEVEL;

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

    pub(super) fn rect(&self) -> Rect {
        self.pixels
    }

    pub(super) fn len(&self) -> u64 {
        self.pixels.width() * self.pixels.height()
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
