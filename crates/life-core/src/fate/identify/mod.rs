//! Identifies a still life, an oscillator or a spaceship: finds its fate, then goes round its cycle.

pub(super) mod identity;
mod lap;
mod rule_range;
pub(super) mod search;
mod symmetry;
mod used_blocks;
#[cfg(feature = "larger-than-life")]
mod used_counts;
