//! The engine for the rules that the 3 x 3 kernel cannot step: range rules and Margolus rules. It
//! runs on the open plane, a bounded plane or a torus.
//!
//! The grid is cut into large tiles, and a tile stores only a patch round its cells, so time and
//! memory follow the live parts however far apart they are. A pass finds the patches that can reach
//! each tile, on a torus through its joins too, copies their cells into one buffer with a margin,
//! and steps the part of the tile that they reach. A patch has `bytes` for cells under a range
//! rule, and `bits` under a Margolus rule.

mod bits;
#[cfg(feature = "larger-than-life")]
mod bytes;
mod engine;
mod patch;
mod tiles;

use super::backend::Backend;
use crate::rule::{Definition, Rule};
use engine::PatchEngine;

/// An empty engine, if the rule is of a family that runs here.
pub(crate) fn build(rule: &Rule, memory_limit: u64) -> Option<Box<dyn Backend>> {
    match rule.family_definition() {
        Definition::Margolus(blocks) => {
            let stepper = bits::MargolusStepper::new(blocks, rule.grid());
            Some(Box::new(PatchEngine::new(rule, stepper, memory_limit)))
        }
        #[cfg(feature = "larger-than-life")]
        Definition::Range(range) => {
            let stepper = bytes::RangeStepper::new(rule, range);
            Some(Box::new(PatchEngine::new(rule, stepper, memory_limit)))
        }
        _ => None,
    }
}
