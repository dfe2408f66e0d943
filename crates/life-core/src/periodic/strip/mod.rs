//! The search for an orthogonal ship of any length, in a strip of some width.
//!
//! The rows of all generations are put into one `sequence`, by their distance from the ship's front.
//! Each row then obeys one constraint, among rows that come before it:
//!
//! ```text
//! r[i - 2P], r[i - P] and r[i]   give   r[i - P + k]      for k rows in P generations
//! ```
//!
//! So what can follow depends only on the last 2P rows, and a ship is a way from 2P empty rows back
//! to 2P empty rows. There are finitely many such states, which is why "none" can be proved.
//!
//! The `walk` is depth first, with a `lookahead` of two rows in every generation, and keeps a `memo`
//! of states. The `plan` orders the work: narrower strips first, and in each shorter ships first.

mod front;
mod lookahead;
mod memo;
mod plan;
mod row_set;
mod sequence;
mod shape;
mod tables;
mod walk;
mod walker;

pub(super) use plan::Strip;
pub(super) use walker::StripWalker;
