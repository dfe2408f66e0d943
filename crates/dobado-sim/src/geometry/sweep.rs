//! Where a moving disc first touches a shape.
//!
//! A sweep without a contact is proved clear: its centre is never nearer to the shape than the
//! radius. Touching is no contact unless the disc would go on into the shape, so a disc can always
//! move along or away from what it touches.

use super::shapes::Rect;
use super::solid::{Disc, Solid};
use super::vector::{Vector, square_root};

/// A disc that overlaps nothing, about to move in a straight line.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sweep {
    pub(crate) from: Vector,
    pub(crate) by: Vector,
    pub(crate) radius: i64,
}

/// The part of a shape that is touched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Feature {
    /// A side, with a normal that points to the disc.
    Face(Vector),
    /// A corner or another disc's centre, at this place.
    Corner(Vector),
}

/// A touch after the part `numerator / denominator` of a sweep: at least none of it, and less than all.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Contact {
    numerator: i64,
    denominator: i64,
    feature: Feature,
}

impl Contact {
    /// The earlier of two. A tie goes the same way in whichever order they come.
    #[inline]
    pub(crate) fn first(a: Option<Self>, b: Option<Self>) -> Option<Self> {
        let (Some(first), Some(second)) = (a, b) else {
            return a.or(b);
        };
        let key = |own: Self, other: Self| {
            (
                i128::from(own.numerator) * i128::from(other.denominator),
                own.feature,
            )
        };
        if key(first, second) <= key(second, first) {
            a
        } else {
            b
        }
    }

    /// The part of the sweep that comes before the contact, as a fraction.
    pub(crate) fn part(&self) -> (i128, i128) {
        (self.numerator.into(), self.denominator.into())
    }

    /// The part of `whole` that comes before the contact, rounded towards `side`.
    pub(crate) fn part_of(&self, whole: Vector, side: Vector) -> Vector {
        match self.numerator {
            0 => Vector::ZERO,
            numerator => whole.scale(numerator.into(), self.denominator.into(), side),
        }
    }

    /// The direction, of any length, from the shape to a disc that touches it from `centre`.
    pub(crate) fn normal(&self, centre: Vector) -> Vector {
        match self.feature {
            Feature::Face(normal) => normal,
            Feature::Corner(corner) => centre - corner,
        }
    }
}

impl Sweep {
    /// The corners of a rectangle that a shape must enter to be in the way.
    #[inline]
    pub(crate) fn bounds(&self) -> (Vector, Vector) {
        let to = self.from + self.by;
        let margin = Vector::splat(self.radius);
        (self.from.lower(to) - margin, self.from.upper(to) + margin)
    }

    /// The contact with the edge of the rectangle that the disc is in.
    #[inline]
    pub(crate) fn within(&self, arena: Rect) -> Option<Contact> {
        let (low, high) = self.bounds();
        let before = arena.min().ticks() - low;
        let after = high - arena.max().ticks();
        if before.x.max(before.y).max(after.x).max(after.y) <= 0 {
            return None;
        }
        let side = |excess: i64, by: i64, normal: Vector| {
            (excess > 0).then(|| Contact {
                numerator: by.abs() - excess,
                denominator: by.abs(),
                feature: Feature::Face(normal),
            })
        };
        Contact::first(
            side(
                before.x.max(after.x),
                self.by.x,
                Vector::new(-self.by.x.signum(), 0),
            ),
            side(
                before.y.max(after.y),
                self.by.y,
                Vector::new(0, -self.by.y.signum()),
            ),
        )
    }

    pub(crate) fn against(&self, solid: &Solid) -> Option<Contact> {
        match solid.slant() {
            None => self.against_rect(solid.bounds),
            Some((a, b)) => self.against_slant(a, b),
        }
    }

    pub(crate) fn against_disc(&self, disc: Disc) -> Option<Contact> {
        self.against_point(disc.centre, self.radius + disc.radius)
    }

    pub(crate) fn against_rect(&self, rect: Rect) -> Option<Contact> {
        let low = rect.min().ticks() - self.from;
        let high = rect.max().ticks() - self.from;
        let swap = |v: Vector| Vector::new(v.y, v.x);
        if let Some((numerator, denominator)) = self.against_vertical(low, high, self.by) {
            let feature = Feature::Face(Vector::new(-self.by.x.signum(), 0));
            return Some(Contact {
                numerator,
                denominator,
                feature,
            });
        }
        if let Some((numerator, denominator)) =
            self.against_vertical(swap(low), swap(high), swap(self.by))
        {
            let feature = Feature::Face(Vector::new(0, -self.by.y.signum()));
            return Some(Contact {
                numerator,
                denominator,
                feature,
            });
        }
        [
            low,
            high,
            Vector::new(low.x, high.y),
            Vector::new(high.x, low.y),
        ]
        .into_iter()
        .map(|corner| self.against_point(self.from + corner, self.radius))
        .fold(None, Contact::first)
    }

    /// When a disc at the origin, going `by`, touches the left or right side of a rectangle.
    fn against_vertical(&self, low: Vector, high: Vector, by: Vector) -> Option<(i64, i64)> {
        let gap = if by.x > 0 { low.x } else { -high.x } - self.radius;
        let speed = by.x.abs();
        let touches =
            (0..speed).contains(&gap) && (low.y * speed..=high.y * speed).contains(&(by.y * gap));
        touches.then_some((gap, speed))
    }

    /// When the centre comes within `radius` of a point.
    #[inline]
    fn against_point(&self, point: Vector, radius: i64) -> Option<Contact> {
        let offset = point - self.from;
        let along = offset.dot(self.by);
        if along <= 0 {
            return None;
        }
        let length = self.by.dot(self.by);
        let limit = i128::from(radius * radius);
        let at_end = offset - self.by;
        if along >= length && at_end.dot(at_end) >= limit {
            return None;
        }
        let depth = limit * length - offset.cross(self.by).pow(2);
        (depth > 0).then(|| Contact {
            numerator: (along - root_rounded_up(depth)).max(0) as i64,
            denominator: length as i64,
            feature: Feature::Corner(point),
        })
    }

    fn against_slant(&self, a: Vector, b: Vector) -> Option<Contact> {
        let ends = || {
            Contact::first(
                self.against_point(a, self.radius),
                self.against_point(b, self.radius),
            )
        };
        let edge = b - a;
        let offset = self.from - a;
        let normal = match edge.cross(offset) {
            0.. => edge.perpendicular(),
            _ => -edge.perpendicular(),
        };
        // Heights over the segment's line are scaled by its length, which keeps them whole.
        let height = normal.dot(offset);
        let fall = -normal.dot(self.by);
        let length = edge.dot(edge);
        let limit = i128::from(self.radius * self.radius) * length;
        if height.pow(2) < limit {
            return ends();
        }
        if fall <= 0 || (height >= fall && (height - fall).pow(2) >= limit) {
            return None;
        }
        // The true touch is between this fall and one more: the face is met if it is under either.
        let gap = height - root_rounded_up(limit);
        let early = edge.dot(offset) * fall + gap * edge.dot(self.by);
        let late = early + edge.dot(self.by);
        if early.max(late) < 0 || early.min(late) > length * fall {
            return ends();
        }
        Some(Contact {
            numerator: gap as i64,
            denominator: fall as i64,
            feature: Feature::Face(normal),
        })
    }
}

/// The square root of a positive number, rounded up.
fn root_rounded_up(square: i128) -> i128 {
    1 + match i64::try_from(square - 1) {
        Ok(small) => square_root(small).into(),
        Err(_) => (square - 1).isqrt(),
    }
}
