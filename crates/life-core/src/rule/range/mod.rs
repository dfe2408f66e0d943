//! Larger than Life and its kin: births and survivals by a weighted count of the cells in range.

mod counts;
mod mask;
mod parse;
mod rule;
mod triangular;

pub(crate) use counts::{Counts, Outcomes};
pub(crate) use mask::Mask;
pub(super) use parse::{parse, parse_triangular};
pub(crate) use rule::RangeRule;
