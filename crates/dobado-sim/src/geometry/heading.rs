//! Directions in whole degrees, and the sine table behind them.

use std::fmt;

use super::vector::Vector;

/// Bits after the point in a unit vector.
pub(super) const UNIT_BITS: u32 = 30;
/// Bits after the point in a secant.
pub(super) const SECANT_BITS: u32 = 24;
/// Bits after the point while the tables are computed.
const EXACT_BITS: u32 = 60;

/// A direction in whole degrees, clockwise on the screen from east: 90 is down and 270 is up.
///
/// With `serde` it is its number of degrees.
///
/// ```
/// # use dobado_sim::Heading;
/// assert_eq!(Heading::from_degrees(-90).degrees(), 270);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(from = "i32", into = "i32"))]
pub struct Heading(u16);

impl Heading {
    /// Wraps any number of degrees into one turn.
    pub const fn from_degrees(degrees: i32) -> Self {
        Self(degrees.rem_euclid(360) as u16)
    }

    /// The degrees, from 0 to 359.
    pub const fn degrees(self) -> u16 {
        self.0
    }

    /// The heading nearest to a finite number of degrees.
    pub(crate) fn nearest(degrees: f64) -> Self {
        Self::from_degrees((degrees % 360.0).round() as i32)
    }

    /// Turns clockwise by less than a whole turn.
    pub(crate) fn turned(self, degrees: u16) -> Self {
        let sum = self.0 + degrees;
        Self(if sum < 360 { sum } else { sum - 360 })
    }

    /// The heading nearest to the direction of `offset`.
    pub(crate) fn towards(offset: Vector) -> Self {
        let across = offset.x.abs();
        let down = offset.y.abs();
        let acute = BOUNDARIES.partition_point(|edge| edge.x * down > edge.y * across) as i32;
        let below = if offset.x < 0 { 180 - acute } else { acute };
        Self::from_degrees(if offset.y < 0 { -below } else { below })
    }

    /// The displacement of this direction and of a length, to the nearest tick.
    #[inline]
    pub(crate) fn stride(self, length: i64) -> Vector {
        // Halves go away from zero, so that opposite headings undo each other.
        let part = |unit: i64| {
            let product = unit * length;
            (product + (1 << (UNIT_BITS - 1)) - i64::from(product < 0)) >> UNIT_BITS
        };
        let unit = self.unit();
        Vector::new(part(unit.x), part(unit.y))
    }

    /// The cosine and the sine.
    pub(super) fn unit(self) -> Vector {
        let [x, y, ..] = DIRECTIONS[usize::from(self.0)];
        Vector::new(x.into(), y.into())
    }

    /// One over the cosine and one over the sine, with zero in place of infinity.
    pub(super) fn secants(self) -> Vector {
        let [.., x, y] = DIRECTIONS[usize::from(self.0)];
        Vector::new(x.into(), y.into())
    }
}

impl From<i32> for Heading {
    fn from(degrees: i32) -> Self {
        Self::from_degrees(degrees)
    }
}

impl From<Heading> for i32 {
    fn from(heading: Heading) -> Self {
        heading.0.into()
    }
}

/// Writes the bare number of degrees.
impl fmt::Display for Heading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The sine of a number of half degrees, by its series in integers.
const fn sine(half_degrees: usize) -> i128 {
    const PI: i128 = 0x3243_F6A8_885A_308D;
    let half_turn = half_degrees % 360;
    let acute = if half_turn > 180 {
        360 - half_turn
    } else {
        half_turn
    };
    let angle = PI * acute as i128 / 360;
    let mut sum = 0;
    let mut term = angle;
    let mut power = 1;
    while term != 0 {
        sum += term;
        term =
            -((((term * angle) >> EXACT_BITS) * angle) >> EXACT_BITS) / ((power + 1) * (power + 2));
        power += 2;
    }
    if half_degrees % 720 < 360 { sum } else { -sum }
}

/// The nearest whole number to `above / below`, or zero if `below` is zero.
const fn ratio(above: i128, below: i128) -> i32 {
    if below == 0 {
        return 0;
    }
    let size = (above.abs() + below.abs() / 2) / below.abs();
    (size * above.signum() * below.signum()) as i32
}

/// For each heading: cosine, sine, secant and cosecant.
static DIRECTIONS: [[i32; 4]; 360] = {
    let unit = 1 << (EXACT_BITS - UNIT_BITS);
    let one = 1 << (EXACT_BITS + SECANT_BITS);
    let mut table = [[0; 4]; 360];
    let mut degrees = 0;
    while degrees < 360 {
        let x = sine(2 * degrees + 180);
        let y = sine(2 * degrees);
        table[degrees] = [ratio(x, unit), ratio(y, unit), ratio(one, x), ratio(one, y)];
        degrees += 1;
    }
    table
};

/// The directions halfway between the headings of the first quadrant.
static BOUNDARIES: [Vector; 90] = {
    let unit = 1 << (EXACT_BITS - UNIT_BITS);
    let mut table = [Vector::ZERO; 90];
    let mut degrees = 0;
    while degrees < 90 {
        let x = sine(2 * degrees + 181);
        let y = sine(2 * degrees + 1);
        table[degrees] = Vector::new(ratio(x, unit) as i64, ratio(y, unit) as i64);
        degrees += 1;
    }
    table
};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tables_hold_the_nearest_values() {
        for degrees in 0..360 {
            let heading = Heading::from_degrees(degrees);
            let (sin, cos) = f64::from(degrees).to_radians().sin_cos();
            let unit = |value: f64| (value * f64::from(1 << UNIT_BITS)).round() as i64;
            let secant = |value: f64| match unit(value) {
                0 => 0,
                _ => (f64::from(1 << SECANT_BITS) / value).round() as i64,
            };
            assert_eq!(heading.unit(), Vector::new(unit(cos), unit(sin)));
            assert_eq!(heading.secants(), Vector::new(secant(cos), secant(sin)));
        }
    }

    #[test]
    fn facing_agrees_with_the_arc_tangent() {
        for (x, y) in (-60..=60).flat_map(|x| (-60..=60).map(move |y| (x, y))) {
            let expected = Heading::nearest((y as f64).atan2(x as f64).to_degrees());
            assert_eq!(Heading::towards(Vector::new(x, y)), expected, "{x} {y}");
        }
    }

    #[test]
    fn opposite_strides_cancel() {
        for heading in (0..360).map(Heading::from_degrees) {
            assert_eq!(heading.stride(10_001), -heading.turned(180).stride(10_001));
        }
    }
}
