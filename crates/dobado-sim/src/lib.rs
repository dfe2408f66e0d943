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
//! | module | is about |
//! | --- | --- |
//! | [`level`] | reading, writing, building and generating levels; the course of ten lessons |
//! | [`run`] | the rules of the arena; runs, races, loops and hints; use in a game or for learning |
//! | [`contest`] | grading a class, and tournaments |
//! | `search` | finding a program for a level (feature `search`) |
//! | [`geometry`] | points, rectangles and headings |
//!
//! | feature | adds |
//! | --- | --- |
//! | `search` | the module `search` |
//! | `parallel` | threads for grading and tournaments |
//! | `serde` | `Serialize` and `Deserialize`, validated on the way in |
//! | `arbitrary` | `Arbitrary`, to fuzz your own code on these types |

#![forbid(unsafe_code)]
#![cfg_attr(docsrs, feature(doc_cfg))]

pub mod contest;
#[cfg(feature = "arbitrary")]
mod fuzzing;
pub mod geometry;
pub mod level;
pub mod run;
#[cfg(feature = "search")]
pub mod search;

#[doc(no_inline)]
pub use contest::{Grade, Grading, Standing, Tournament};
#[doc(no_inline)]
pub use geometry::{Heading, Point};
#[doc(no_inline)]
pub use level::{Builtin, Level, LevelBuilder, LevelErrorKind, LevelFile};
pub use parlour_base::{Status, Task};
#[doc(no_inline)]
pub use run::{
    Cycle, Hint, Outcome, Reachability, Robot, Simulation, SimulationError, SimulationOptions, Step,
};
#[cfg(feature = "search")]
#[doc(no_inline)]
pub use search::{Proof, Search, SearchOptions, SearchOutcome};
