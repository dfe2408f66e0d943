//! StreamLife: leaping over streams of gliders or other small spaceships, which may run both ways.
//!
//! Two streams that pass each other show HashLife every pair of their parts, so its work grows as
//! the square of their length. But if all of a node's cells only slide along one axis, and those
//! of opposite senses keep to `lanes` that are apart, its result needs no recursion:
//!
//! ```text
//!  \ \   \        split       \ \                slide each,      \   \
//!   \ \   \     --------->     \ \   and   \     then overlay    \ \   \
//!    v \   ^    between lanes   v v         ^    ----------->     v v   ^
//! ```
//!
//! Goucher's StreamLife keeps every node as such a pair of trees. Here a pair lasts for one result
//! only, so the store, its results and its collection stay HashLife's. In other patterns `credit`
//! soon ends the looking, so there is nothing to switch on.
//!
//! Invariant: it gives the very result that the recursion would; no motion is assumed.

mod axis;
mod bands;
mod credit;
mod finder;
mod lanes;
mod slide;
mod split;
mod window;

pub(super) use finder::{Finder, LEVELS, Streams};
pub(super) use slide::Found;
