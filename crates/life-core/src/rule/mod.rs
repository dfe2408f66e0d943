#![doc = include_str!("../../guide/rule.md")]

pub(crate) mod block;
mod definition;
mod error;
mod family;
#[cfg(feature = "rule-files")]
mod file_name;
#[cfg(feature = "rule-files")]
mod file_text;
#[cfg(feature = "rule-files")]
mod files;
mod grid;
pub(crate) mod margolus;
mod marks;
mod motion;
mod names;
pub(crate) mod neighbourhood;
mod parse;
mod random;
#[cfg(feature = "larger-than-life")]
pub(crate) mod range;
mod rule_range;
mod symmetry;
mod traits;
mod transition;
mod transitions;
pub(crate) mod tree;
mod unsupported;

pub use definition::Rule;
pub use error::{RuleError, RuleErrorKind};
pub(crate) use family::Definition;
#[cfg(feature = "rule-files")]
pub use files::RuleFiles;
pub use grid::{Grid, Topology};
pub(crate) use marks::Marks;
pub(crate) use motion::{Motion, Motions};
pub use neighbourhood::{Neighbourhood, Tiling};
pub use rule_range::RuleRange;
pub(crate) use symmetry::LinearMap;
pub use symmetry::RuleSymmetry;
pub(crate) use traits::{Lattice, Traits};
pub use transition::{RuleSpace, Transition};
#[cfg(feature = "rule-files")]
pub use tree::file::{RuleFileError, RuleFileErrorKind};
