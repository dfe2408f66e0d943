//! `--speed` and `--turn`.

use std::fmt;

use anyhow::{Context, Result};
use parlour::dobado::SimulationOptions;

#[derive(Debug, clap::Args)]
pub(crate) struct MotionArgs {
    /// How far moveForward goes [default: the level's own speed or velocity]
    #[arg(long, value_name = "UNITS", allow_negative_numbers = true)]
    speed: Option<f64>,
    /// How far turnLeft and turnRight turn [default: the level's own turn, or else 1]
    #[arg(long, value_name = "DEGREES", allow_negative_numbers = true, value_parser = degrees)]
    turn: Option<u32>,
}

fn degrees(text: &str) -> Result<u32> {
    text.parse()
        .context("a turn is a whole number of degrees, from 1 to 359")
}

impl MotionArgs {
    pub(crate) fn options(&self) -> SimulationOptions {
        let mut options = SimulationOptions::new();
        if let Some(speed) = self.speed {
            options = options.speed(speed);
        }
        if let Some(turn) = self.turn {
            options = options.turn(turn);
        }
        options
    }
}

/// The options that were given, each followed by a space.
impl fmt::Display for MotionArgs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(speed) = self.speed {
            write!(f, "--speed {speed} ")?;
        }
        if let Some(turn) = self.turn {
            write!(f, "--turn {turn} ")?;
        }
        Ok(())
    }
}
