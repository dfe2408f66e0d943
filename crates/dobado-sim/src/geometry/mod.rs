//! Places, shapes and directions in the arena.
//!
//! Units are pixels, and y points down. A [`Heading`] is in whole degrees, clockwise from east.
//! Every coordinate is a whole multiple of 0.0001 units and is stored as an integer, so a run is
//! the same on every processor. The methods give coordinates as `f64`.
//!
//! ```
//! use dobado_sim::{Heading, Level};
//!
//! let level = Level::maze(2, 1, 0)?;
//! assert_eq!((level.arena().width(), level.arena().height()), (80.0, 40.0));
//! assert_eq!(level.objectives()[0].centre().to_string(), "(60, 20)");
//! assert_eq!(level.starting_points()[0].heading(), Heading::from_degrees(-90));
//! # Ok::<(), dobado_sim::level::LevelError>(())
//! ```

// Inside the crate, lengths are in ticks: `TICKS` to the unit. Coordinates stay within ±10^9 ticks,
// and so do radii and strides. A product of two differences then fits 64 bits, and one of four 128.

mod disc_tree;
mod grid;
mod heading;
mod moving_ray;
mod ray;
mod shapes;
mod solid;
mod sweep;
mod vector;

pub(crate) use disc_tree::{DiscTree, OtherDiscs, Others};
pub(crate) use grid::Grid;
pub use heading::Heading;
pub(crate) use moving_ray::MovingRay;
pub(crate) use ray::Ray;
pub use shapes::{Point, Rect, Segment};
pub(crate) use solid::{Disc, Solid};
pub(crate) use sweep::{Contact, Sweep};
pub(crate) use vector::{MAX_UNITS, TICKS, Vector, square_root, to_ticks, to_units};
