//! Points, rectangles and segments, as users see them.

use std::fmt;

use super::vector::{MAX_UNITS, Vector, to_ticks, to_units};

/// A place in the arena: x grows to the right and y downwards.
///
/// Coordinates are whole multiples of 0.0001 units. With `serde` it is `{"x": 1.5, "y": 2.0}`.
///
/// ```
/// # use dobado_sim::Level;
/// let centre = Level::maze(1, 2, 0)?.starting_points()[0].position();
/// assert_eq!((centre.x(), centre.y()), (20.0, 60.0));
/// assert_eq!(format!("{centre:.1}"), "(20.0, 60.0)");
/// # Ok::<(), dobado_sim::level::LevelError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Point {
    x: i32,
    y: i32,
}

impl Point {
    /// The distance to the right of the origin.
    pub fn x(self) -> f64 {
        to_units(self.x.into())
    }

    /// The distance below the origin.
    pub fn y(self) -> f64 {
        to_units(self.y.into())
    }

    /// The nearest point, if both coordinates are within the limit.
    pub(crate) fn from_units(x: f64, y: f64) -> Option<Self> {
        let ticks = Vector::new(to_ticks(x, MAX_UNITS)?, to_ticks(y, MAX_UNITS)?);
        Some(Self::from_ticks(ticks))
    }

    /// The point at a place that is known to be within the limit.
    pub(crate) fn from_ticks(place: Vector) -> Self {
        Self {
            x: place.x as i32,
            y: place.y as i32,
        }
    }

    pub(crate) fn ticks(self) -> Vector {
        Vector::new(self.x.into(), self.y.into())
    }
}

/// Writes `(x, y)`; a precision applies to both.
impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let x = self.x();
        let y = self.y();
        match f.precision() {
            Some(digits) => write!(f, "({x:.digits$}, {y:.digits$})"),
            None => write!(f, "({x}, {y})"),
        }
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// An axis-aligned rectangle, with its edges: the arena, an obstacle or an objective.
///
/// ```
/// # use dobado_sim::Level;
/// let arena = Level::maze(4, 3, 0)?.arena();
/// assert_eq!((arena.width(), arena.height()), (160.0, 120.0));
/// assert_eq!(arena.centre().to_string(), "(80, 60)");
/// # Ok::<(), dobado_sim::level::LevelError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rect {
    min: Point,
    max: Point,
}

impl Rect {
    /// The top-left corner.
    pub fn min(self) -> Point {
        self.min
    }

    /// The bottom-right corner.
    pub fn max(self) -> Point {
        self.max
    }

    /// The middle, rounded to the left and upwards.
    pub fn centre(self) -> Point {
        let sum = self.min.ticks() + self.max.ticks();
        Point::from_ticks(Vector::new(sum.x >> 1, sum.y >> 1))
    }

    /// The extent along x.
    pub fn width(self) -> f64 {
        to_units(self.size().x)
    }

    /// The extent along y.
    pub fn height(self) -> f64 {
        to_units(self.size().y)
    }

    /// The smallest rectangle that holds both places.
    pub(crate) fn spanning(a: Vector, b: Vector) -> Self {
        Self {
            min: Point::from_ticks(a.lower(b)),
            max: Point::from_ticks(a.upper(b)),
        }
    }

    /// The smallest rectangle that holds this one and a place.
    pub(crate) fn including(self, place: Vector) -> Self {
        Self::spanning(self.min.ticks().lower(place), self.max.ticks().upper(place))
    }

    /// The smallest rectangle that holds both.
    pub(crate) fn union(self, other: Self) -> Self {
        self.including(other.min.ticks())
            .including(other.max.ticks())
    }

    pub(crate) fn size(self) -> Vector {
        self.max.ticks() - self.min.ticks()
    }

    /// Whether it shares a point with the inside of the rectangle from `low` to `high`.
    #[inline]
    pub(crate) fn enters(self, low: Vector, high: Vector) -> bool {
        let min = self.min.ticks();
        let max = self.max.ticks();
        (min.x < high.x) & (low.x < max.x) & (min.y < high.y) & (low.y < max.y)
    }

    /// The squared distance from a place to the nearest point of the rectangle.
    pub(crate) fn square_to(self, place: Vector) -> i64 {
        (place - place.upper(self.min.ticks()).lower(self.max.ticks())).square()
    }
}

/// A thin wall at any angle.
///
/// ```
/// # use dobado_sim::Level;
/// let top = Level::maze(4, 3, 0)?.segments()[0];
/// assert_eq!(format!("{} to {}", top.from(), top.to()), "(0, 0) to (160, 0)");
/// # Ok::<(), dobado_sim::level::LevelError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Segment {
    from: Point,
    to: Point,
}

impl Segment {
    /// One end.
    pub fn from(self) -> Point {
        self.from
    }

    /// The other end, which may be the same point.
    pub fn to(self) -> Point {
        self.to
    }

    pub(crate) fn new(from: Point, to: Point) -> Self {
        Self { from, to }
    }
}
