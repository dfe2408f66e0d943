//! The search of any box, a cell at a time.
//!
//! A `model` states the problem as variables and constraints, and an `assignment` draws the
//! consequences of each choice. The `tree` picks the cell to branch on by lookahead, or by `growth`
//! where one small object is sought. `learning` lets a SAT solver cut that tree short.

mod assignment;
mod formula;
mod growth;
mod learning;
mod model;
mod tree;

pub(super) use learning::LearningTree;
pub(super) use model::size;
pub(super) use tree::{Branching, CellTree};
