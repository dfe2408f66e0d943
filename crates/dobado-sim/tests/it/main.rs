//! The arena, through its public API.

mod contests;
#[cfg(feature = "search")]
mod course;
mod environment;
mod explanations;
mod formats;
mod frozen;
mod games;
mod levels;
mod motion;
mod oracle;
mod properties;
mod races;
mod runs;
#[cfg(feature = "serde")]
mod saving;
#[cfg(feature = "search")]
mod search;
mod sensors;

use dobado_lang::Program;
use dobado_sim as sim;
use sim::{Heading, LevelBuilder, Simulation, SimulationOptions};

/// The default arena with a robot of radius 10, and an objective that it cannot reach or see.
fn robot_at(x: f64, y: f64, degrees: i32) -> LevelBuilder {
    bare_robot_at(x, y, degrees).objective(-50.0, -50.0, 10.0, 10.0)
}

/// The default arena with a robot of radius 10, and no objective yet.
fn bare_robot_at(x: f64, y: f64, degrees: i32) -> LevelBuilder {
    LevelBuilder::new().starting_point(x, y, 10.0, Heading::from_degrees(degrees))
}

fn program(text: &str) -> Program {
    text.parse().unwrap()
}

fn simulation(level: &LevelBuilder, text: &str, speed: f64) -> Simulation {
    let options = SimulationOptions::new().speed(speed);
    Simulation::with_options(&level.build().unwrap(), &program(text), options).unwrap()
}
