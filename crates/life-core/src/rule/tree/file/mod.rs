//! Golly's rule files: `.rule` with its sections, and the bare `.table` and `.tree`.

mod error;
mod function;
mod legend;
mod line;
mod nodes;
mod room;
mod sections;
mod transitions;

pub use error::{RuleFileError, RuleFileErrorKind};
pub(in crate::rule) use sections::{DEFAULT_MEMORY_LIMIT, built_in, read, write};
