//! Guns, puffers and rakes: an engine that repeats, and makes the same objects in each period.
//!
//! `witnesses` guesses how far the engine has moved after some time. `machine` cuts the engine out
//! and runs it alone, to see what it makes. `proof` shows that it goes on for ever, and `search`
//! takes one period after another through those three.

pub(super) mod found;
mod machine;
mod proof;
pub(super) mod search;
mod witnesses;
