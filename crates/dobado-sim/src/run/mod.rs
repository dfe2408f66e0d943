#![doc = include_str!("../../guide/run.md")]

mod control;
mod cycle_detection;
mod explanation;
mod hint;
mod lookahead;
mod map;
mod options;
mod outcome;
mod physics;
mod progress;
mod race;
mod reachability;
mod reset;
mod robot;
mod round;
mod runner;
#[cfg(feature = "serde")]
mod serialize;
mod simulation;
mod slide;
mod timeline;
mod trail;
mod walk_map;

pub use explanation::{Explanation, LoopCause};
pub use hint::Hint;
pub(crate) use map::Map;
#[cfg(feature = "search")]
pub(crate) use map::Remoteness;
pub use options::{SimulationError, SimulationOptions};
pub use outcome::{Cycle, CycleKind, Outcome, Step};
pub(crate) use physics::Physics;
#[cfg(feature = "search")]
pub(crate) use physics::State;
pub(crate) use progress::{Progress, race_map};
pub use reachability::Reachability;
pub use reset::Pose;
pub(crate) use robot::Rank;
pub use robot::Robot;
pub use simulation::Simulation;
pub use timeline::Timeline;
pub use trail::Trail;
pub use walk_map::WalkMap;
