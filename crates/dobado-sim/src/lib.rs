//! An exact, deterministic arena in which DobadoBots robots solve mazes.
//!
//! A robot is a disc with a laser, and its mind is one decision tree: a
//! [`Program`](dobado_lang::Program). Read a [`Level`], put the two into a [`Simulation`], and run
//! it to an [`Outcome`]. All arithmetic is on integers, so a run is the same on every processor,
//! and a repeated state proves that a robot never arrives.
//!
//! ```
//! use dobado_lang::Program;
//! use dobado_sim::{Level, Simulation};
//!
//! let level: Level = "
//! o---o---o---o
//! | S       G |
//! o---o---o---o"
//!     .parse()?;
//!
//! let good: Program = "IF laserScan = objective moveForward ELSE turnRight".parse()?;
//! assert_eq!(Simulation::new(&level, &good).run(1000).name(), "arrived");
//!
//! let bad: Program = "moveForward".parse()?;
//! assert_eq!(
//!     Simulation::new(&level, &bad).run(1000).to_string(),
//!     "never arrives: is stuck against something at (20, 10) from step 10",
//! );
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Units are pixels, y points down, and a [`Heading`] is in whole degrees clockwise from east.

#![forbid(unsafe_code)]
#![cfg_attr(docsrs, feature(doc_cfg))]

mod builtin;
mod contest;
mod format;
#[cfg(feature = "arbitrary")]
mod fuzzing;
mod geometry;
mod level;
mod map;
mod maze;
mod options;
mod outcome;
mod physics;
mod reachability;
#[cfg(feature = "search")]
mod search;
#[cfg(feature = "serde")]
mod serialize;
mod simulation;
mod slide;

pub use builtin::Builtin;
pub use contest::{ContestOptions, Grade, Grading, Standing, Tournament};
pub use format::{LevelFile, LevelFormat};
pub use geometry::{Heading, Point, Rect, Segment};
pub use level::{
    Lesson, Level, LevelBuilder, LevelError, LevelErrorKind, LevelObject, LevelWarning,
    StartingPoint,
};
pub use maze::{MazeStyle, UnknownMazeStyle};
pub use options::{SimulationError, SimulationOptions};
pub use outcome::{Cycle, CycleKind, Outcome, Step};
pub use parlour_base::{Status, Task};
pub use reachability::Reachability;
#[cfg(feature = "search")]
pub use search::{Proof, Search, SearchOptions, SearchOutcome};
pub use simulation::{Hint, Robot, Simulation};
