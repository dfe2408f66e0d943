//! Objects: how cells fall into still lifes, oscillators and ships, and what each is called.
//!
//! ```text
//! a whole pattern, in a universe    cycle_search -> cycle       populations
//! the proof that it has settled     cluster -> separation <- hull
//! one cluster, as a list            stepper -> orbit -> split -> apgcode      kept in a catalogue
//! ```
//!
//! Here every list of cells is in reading order: row by row, from the top left.

pub(crate) mod apgcode;
pub(crate) mod block;
pub(crate) mod catalogue;
pub(crate) mod cells;
pub(crate) mod cluster;
pub(crate) mod cycle;
pub(crate) mod cycle_search;
pub(crate) mod error;
mod fingerprint;
pub(crate) mod hull;
mod islands;
pub(crate) mod names;
pub(crate) mod of_cycles;
pub(crate) mod on_grid;
pub(crate) mod orbit;
pub(crate) mod placed;
pub(crate) mod populations;
pub(crate) mod separation;
mod split;
mod split_by_trial;
pub(crate) mod stepper;
pub(crate) mod tally;
