//! The rules that come down to a table of 512 bits, one for each 3 x 3 block of live and dead
//! cells: Life-like, isotropic, `MAP` and Wolfram rules, Generations and coloured Life.

pub(super) mod arrangements;
mod counts;
mod map;
mod parse;
mod rule;
mod table;
#[cfg(test)]
mod tests;

pub(super) use parse::parse;
pub(crate) use rule::BlockRule;
pub(super) use table::image;
pub(crate) use table::{CENTRE, Table};
