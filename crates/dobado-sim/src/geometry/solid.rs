//! The shapes that rays and discs can meet.

use super::shapes::{Rect, Segment};
use super::vector::Vector;

/// A robot's body.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Disc {
    pub(crate) centre: Vector,
    pub(crate) radius: i64,
}

impl Disc {
    /// Whether the two share more than a point.
    pub(crate) fn overlaps(self, other: Self) -> bool {
        (self.centre - other.centre).square() < (self.radius + other.radius).pow(2)
    }

    /// Whether all of it is in a rectangle, whose edge it may touch.
    pub(crate) fn is_inside(self, rect: Rect) -> bool {
        let room = (self.centre - rect.min().ticks()).lower(rect.max().ticks() - self.centre);
        room.x.min(room.y) >= self.radius
    }
}

/// What part of its bounds a solid fills.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Fill {
    Whole,
    /// The diagonal from the top-left corner.
    Falling,
    /// The diagonal from the bottom-left corner.
    Rising,
}

/// An obstacle or a segment. A horizontal, vertical or empty segment is a rectangle without area.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Solid {
    pub(crate) bounds: Rect,
    fill: Fill,
}

impl Solid {
    /// The left and the right end, if it is a slanted segment; otherwise it fills its bounds.
    #[inline]
    pub(crate) fn slant(&self) -> Option<(Vector, Vector)> {
        let min = self.bounds.min().ticks();
        let max = self.bounds.max().ticks();
        match self.fill {
            Fill::Whole => None,
            Fill::Falling => Some((min, max)),
            Fill::Rising => Some((Vector::new(min.x, max.y), Vector::new(max.x, min.y))),
        }
    }

    /// Whether some point of it is nearer to the disc's centre than the radius.
    pub(crate) fn overlaps(&self, disc: Disc) -> bool {
        let limit = disc.radius * disc.radius;
        if self.bounds.square_to(disc.centre) >= limit {
            return false;
        }
        let Some((a, b)) = self.slant() else {
            return true;
        };
        let edge = b - a;
        let from_a = disc.centre - a;
        let from_b = disc.centre - b;
        if edge.dot(from_a) <= 0 || edge.dot(from_b) >= 0 {
            return from_a.square().min(from_b.square()) < limit;
        }
        edge.cross(from_a).pow(2) < i128::from(limit) * edge.dot(edge)
    }
}

impl From<Rect> for Solid {
    fn from(bounds: Rect) -> Self {
        let fill = Fill::Whole;
        Self { bounds, fill }
    }
}

impl From<Segment> for Solid {
    fn from(segment: Segment) -> Self {
        let a = segment.from().ticks();
        let b = segment.to().ticks();
        let fill = match (b.x - a.x).signum() * (b.y - a.y).signum() {
            0 => Fill::Whole,
            1 => Fill::Falling,
            _ => Fill::Rising,
        };
        let bounds = Rect::spanning(a, b);
        Self { bounds, fill }
    }
}
