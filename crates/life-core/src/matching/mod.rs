#![doc = include_str!("../../guide/matching.md")]

// The part is listed as `shapes`: each phase in each orientation, with a ring of dead cells. The
// `search` walks the pattern's quadtree, and `scan`s each distinct window of it once. What it finds
// is a tree too, with equal squares shared (`found`), so copies are counted without being listed,
// and `replace` draws them into a quadtree in the same way. That walk sees the open plane, and
// `seams` corrects it along a grid's joined edges.

mod error;
mod found;
mod group;
mod matches;
mod replace;
mod scan;
mod seams;
mod search;
mod shapes;

pub use error::MatchError;
pub use matches::{Match, Matches};
pub use search::MatchSearch;
