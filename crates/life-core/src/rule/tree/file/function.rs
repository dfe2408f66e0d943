//! What a `@TABLE` or a `@TREE` says.

use crate::rule::neighbourhood::Neighbourhood;
use crate::rule::symmetry::RuleSymmetry;
use crate::rule::tree::rule::Lookup;

pub(super) struct Function {
    pub states: u16,
    pub neighbourhood: Neighbourhood,
    pub lookup: Lookup,
    /// The symmetry that the section states. The function may have more.
    pub declared: RuleSymmetry,
}
