//! Valid values from fuzzers' bytes.

use arbitrary::{Arbitrary, Error, Result, Unstructured};

use crate::geometry::Heading;
use crate::level::{Level, LevelBuilder};
use crate::run::SimulationOptions;

/// A number from 0 to `limit`. Round ones are common, so that things touch and line up exactly.
fn number(bytes: &mut Unstructured<'_>, limit: u32) -> Result<f64> {
    Ok(match bytes.int_in_range(0..=2)? {
        0 => f64::from(bytes.int_in_range(0..=limit / 10)?) * 10.0,
        1 => f64::from(bytes.int_in_range(0..=limit)?),
        _ => f64::from(bytes.int_in_range(0..=limit * 10_000)?) / 10_000.0,
    })
}

impl<'a> Arbitrary<'a> for Heading {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> Result<Self> {
        Ok(Self::from_degrees(bytes.int_in_range(0..=359)?))
    }
}

/// Options that are in range.
impl<'a> Arbitrary<'a> for SimulationOptions {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> Result<Self> {
        let options = Self::new().turn(bytes.int_in_range(1..=359)?);
        Ok(match *bytes.choose(&[0, 10, 300, 100_000])? {
            0 => options,
            limit => options.speed(number(bytes, limit)?.max(0.01)),
        })
    }
}

/// A level of up to 32 solids, 4 objectives, 2 other goals and 4 starting points, whose robots do not overlap.
impl<'a> Arbitrary<'a> for Level {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> Result<Self> {
        // The larger scale reaches the limit of the coordinates.
        let scale = *bytes.choose(&[1.0, 1.0, 1.0, 1000.0])?;
        let place = |units: f64| (units - 100.0) * scale;
        let rect = |bytes: &mut Unstructured<'a>| {
            let x = number(bytes, 200)?;
            let y = number(bytes, 200)?;
            let width = number(bytes, 60)?.min(200.0 - x);
            let height = number(bytes, 60)?.min(200.0 - y);
            Ok([place(x), place(y), width * scale, height * scale])
        };
        let mut builder =
            LevelBuilder::new().arena(place(0.0), place(0.0), 200.0 * scale, 200.0 * scale);
        for lane in 0..bytes.int_in_range(1..=4)? {
            let x = 20.0 + number(bytes, 160)?;
            let y = 40.0 + 40.0 * f64::from(lane);
            let radius = number(bytes, 20)?.max(0.0001) * scale;
            builder = builder.starting_point(place(x), place(y), radius, bytes.arbitrary()?);
        }
        for _ in 0..bytes.int_in_range(1..=4)? {
            let [x, y, width, height] = rect(bytes)?;
            builder = builder.objective(x, y, width, height);
        }
        for _ in 0..bytes.int_in_range(0..=32)? {
            let fuller = if bytes.arbitrary()? {
                let [x, y, width, height] = rect(bytes)?;
                builder.clone().obstacle(x, y, width, height)
            } else {
                let mut end = || number(bytes, 200).map(place);
                builder.clone().segment(end()?, end()?, end()?, end()?)
            };
            // A solid on top of a robot is left out.
            if fuller.build().is_ok() {
                builder = fuller;
            }
        }
        for _ in 0..bytes.int_in_range(0..=2)? {
            let [x, y, width, height] = rect(bytes)?;
            builder = builder.other_goal(x, y, width, height);
        }
        builder.build().map_err(|_| Error::IncorrectFormat)
    }
}
