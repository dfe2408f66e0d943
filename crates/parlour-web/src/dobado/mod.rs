//! DobadoBots.

mod arena;
mod level_editor;
mod levels;
mod script;
