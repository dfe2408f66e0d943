//! A rectangle by its corners, which suits clipping.

use std::ops::RangeInclusive;

use crate::geometry::{Bounds, Rect};
use crate::rule::Grid;

/// The cells from `left` to `right` and from `top` to `bottom`, both ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Area {
    pub left: i64,
    pub top: i64,
    pub right: i64,
    pub bottom: i64,
}

impl Area {
    pub(crate) const ALL: Self = Self::new(i64::MIN, i64::MIN, i64::MAX, i64::MAX);

    /// Where the engines other than HashLife keep cells: far enough inside `i64` not to overflow.
    pub(crate) const NEAR: Self = Self::new(-(1 << 62), -(1 << 62), 1 << 62, 1 << 62);

    pub(crate) const fn new(left: i64, top: i64, right: i64, bottom: i64) -> Self {
        Self {
            left,
            top,
            right,
            bottom,
        }
    }

    pub(crate) fn of_rect(rect: Rect) -> Option<Self> {
        let right = rect
            .x()
            .saturating_add_unsigned(rect.width().checked_sub(1)?);
        let bottom = rect
            .y()
            .saturating_add_unsigned(rect.height().checked_sub(1)?);
        Some(Self::new(rect.x(), rect.y(), right, bottom))
    }

    pub(crate) fn of_grid(grid: Grid) -> Self {
        let columns = grid.columns();
        let rows = grid.rows();
        Self::new(*columns.start(), *rows.start(), *columns.end(), *rows.end())
    }

    pub(crate) fn columns(self) -> RangeInclusive<i64> {
        self.left..=self.right
    }

    pub(crate) fn rows(self) -> RangeInclusive<i64> {
        self.top..=self.bottom
    }

    pub(crate) fn contains(self, x: i64, y: i64) -> bool {
        self.columns().contains(&x) && self.rows().contains(&y)
    }

    pub(crate) fn intersection(self, other: Self) -> Option<Self> {
        let left = self.left.max(other.left);
        let top = self.top.max(other.top);
        let right = self.right.min(other.right);
        let bottom = self.bottom.min(other.bottom);
        (left <= right && top <= bottom).then_some(Self::new(left, top, right, bottom))
    }

    /// Grows `hull` to take in this area.
    pub(crate) fn extend(self, hull: &mut Option<Self>) {
        let other = hull.unwrap_or(self);
        let left = self.left.min(other.left);
        let top = self.top.min(other.top);
        *hull = Some(Self::new(
            left,
            top,
            self.right.max(other.right),
            self.bottom.max(other.bottom),
        ));
    }

    /// The smallest area round the set bits of the 64 cells from (`x`, `y`).
    pub(crate) fn of_bits(x: i64, y: i64, bits: u64) -> Self {
        Self::new(
            x + i64::from(bits.trailing_zeros()),
            y,
            x + i64::from(bits.ilog2()),
            y,
        )
    }

    /// Which of the 64 cells from column `x` lie between `left` and `right`.
    #[cfg(any(feature = "bitboard", feature = "hashlife"))]
    pub(crate) fn mask(self, x: i64) -> u64 {
        let from = |column: i64| u64::MAX.unbounded_shl(column.clamp(0, 64) as u32);
        from(self.left.saturating_sub(x)) & !from(self.right.saturating_sub(x).saturating_add(1))
    }

    pub(crate) fn to_bounds(self) -> Bounds {
        Bounds::from_corners(
            self.left.into(),
            self.top.into(),
            self.right.into(),
            self.bottom.into(),
        )
    }
}
