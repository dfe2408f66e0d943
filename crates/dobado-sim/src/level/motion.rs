//! The speeds and the turns that a robot can have.

use crate::geometry::{MAX_UNITS, to_ticks};

/// A speed in ticks, if it is from 0.01 to 100,000 units.
pub(crate) fn speed_in_ticks(units: f64) -> Option<i64> {
    to_ticks(units, MAX_UNITS).filter(|_| units >= 0.01)
}

/// A turn in degrees, if it is from 1 to 359.
pub(crate) fn checked_turn(degrees: u32) -> Option<u16> {
    (1..360).contains(&degrees).then_some(degrees as u16)
}
