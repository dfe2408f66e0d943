//! Mazes of square cells: their walls, and how they are generated.

mod generate;
pub(super) mod walls;

pub use generate::{MazeStyle, UnknownMazeStyle};
