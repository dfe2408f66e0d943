//! The public API, held against an oracle that shares no code with it.

mod budgets;
mod computer;
mod games;
mod general;
mod grundy;
mod nim;
mod oracle;
mod play;
mod quotient_file;
mod quotients;
mod search;
#[cfg(feature = "serde")]
mod serialize;
mod shortcuts;
#[cfg(feature = "memo")]
mod shortest;
mod solver;
mod theory;
