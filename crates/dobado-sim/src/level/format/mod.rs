//! Reading and writing levels: `file` tells the format, and each format has a module.

mod cell_list;
mod file;
pub(super) mod json;
mod lines;
mod micromouse;
mod novelty;
mod numbers;

pub use file::{LevelFile, LevelFormat};
