//! Where a ray meets a shape.

use super::heading::{Heading, SECANT_BITS, UNIT_BITS};
use super::shapes::Rect;
use super::solid::{Disc, Solid};
use super::vector::{Vector, square_root};

/// A half line. Places on it are *times*: distances in ticks, with [`SECANT_BITS`] more bits.
///
/// Its direction is defined by the heading's secants, so that the time at which it crosses a horizontal
/// or vertical line is one exact product. Shapes are closed: a ray that grazes one meets it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ray {
    pub(super) origin: Vector,
    /// The time that a tick along each axis takes, with the direction's sign; zero if parallel.
    pub(super) time_per_tick: Vector,
    heading: Heading,
}

impl Ray {
    /// The time of a meeting that does not happen.
    pub(crate) const NEVER: i64 = i64::MAX;

    #[inline]
    pub(crate) fn new(origin: Vector, heading: Heading) -> Self {
        let time_per_tick = heading.secants();
        Self {
            origin,
            time_per_tick,
            heading,
        }
    }

    /// The whole ticks travelled by a time.
    pub(crate) fn distance(time: i64) -> i64 {
        time >> SECANT_BITS
    }

    /// Where it is at a time, within a tick.
    pub(crate) fn at(&self, time: i64) -> Vector {
        let part = |time_per_tick: i64| time.checked_div(time_per_tick).unwrap_or(0);
        self.origin + Vector::new(part(self.time_per_tick.x), part(self.time_per_tick.y))
    }

    /// How much sooner it crosses a vertical line, and a horizontal one, if its origin moves so far.
    pub(super) fn gains(&self, by: Vector) -> [i64; 2] {
        [by.x * self.time_per_tick.x, by.y * self.time_per_tick.y]
    }

    /// The times between which it is within the columns of `rect`, and within its rows.
    #[inline(always)]
    pub(super) fn spans(&self, rect: Rect) -> [(i64, i64); 2] {
        let span = |low: i64, high: i64, time_per_tick: i64| match time_per_tick {
            0 if low <= 0 && 0 <= high => (0, Self::NEVER),
            0 => (Self::NEVER, -1),
            1.. => (low * time_per_tick, high * time_per_tick),
            _ => (high * time_per_tick, low * time_per_tick),
        };
        let low = rect.min().ticks() - self.origin;
        let high = rect.max().ticks() - self.origin;
        [
            span(low.x, high.x, self.time_per_tick.x),
            span(low.y, high.y, self.time_per_tick.y),
        ]
    }

    /// When it leaves a rectangle in which it starts.
    #[inline]
    pub(crate) fn leaves(&self, rect: Rect) -> i64 {
        let [x, y] = self.spans(rect);
        x.1.min(y.1)
    }

    /// When it first meets a rectangle.
    #[inline(always)]
    pub(crate) fn meets_rect(&self, rect: Rect) -> i64 {
        let [x, y] = self.spans(rect);
        let entry = x.0.max(y.0).max(0);
        if entry <= x.1.min(y.1) {
            entry
        } else {
            Self::NEVER
        }
    }

    /// The earlier of `limit` and the time at which it first meets a solid.
    #[inline(always)]
    pub(crate) fn meets_before(&self, solid: &Solid, limit: i64) -> i64 {
        let entry = self.meets_rect(solid.bounds);
        match solid.slant() {
            Some((a, b)) if entry < limit => self.meets_slant(a, b, entry).min(limit),
            _ => entry.min(limit),
        }
    }

    /// When it meets the segment from `a` to `b`, whose bounds it enters at `entry`.
    fn meets_slant(&self, a: Vector, b: Vector, entry: i64) -> i64 {
        let x = self.time_per_tick.x.abs().max(1);
        let y = self.time_per_tick.y.abs().max(1);
        // The ray goes this far in the time `x * y`.
        let direction = Vector::new(
            self.time_per_tick.x.signum() * y,
            self.time_per_tick.y.signum() * x,
        );
        let a = a - self.origin;
        let b = b - self.origin;
        let side_a = direction.cross(a);
        let side_b = direction.cross(b);
        if side_a.signum() * side_b.signum() > 0 {
            return Self::NEVER;
        }
        if side_a == side_b {
            return entry; // It runs along the segment.
        }
        let above = a.cross(b);
        let below = side_b - side_a;
        if above.signum() * below.signum() < 0 {
            return Self::NEVER;
        }
        (above * i128::from(x * y) / below) as i64
    }

    /// When it first meets a disc outside which it starts.
    pub(crate) fn meets_disc(&self, disc: Disc) -> i64 {
        let unit = self.heading.unit();
        let offset = disc.centre - self.origin;
        let along = (unit.dot(offset) >> UNIT_BITS) as i64;
        let aside = (unit.cross(offset).abs() >> UNIT_BITS) as i64;
        if along < 0 || aside > disc.radius {
            return Self::NEVER;
        }
        (along - square_root(disc.radius.pow(2) - aside.pow(2))).max(0) << SECANT_BITS
    }
}
