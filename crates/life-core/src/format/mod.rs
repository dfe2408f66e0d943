#![doc = include_str!("../../guide/format.md")]

// This module is the only one that knows the syntax of pattern files.
//
// bytes -> crate::decode -> pasted -> detect -> a format's `read`, on a `Reader` -> Pattern
// Pattern -> `Layout` (checks the limits) -> a format's `write` -> `Output`

mod apgcode;
mod builtin;
#[cfg(feature = "rule-files")]
mod carried;
mod detect;
mod drawing;
mod error;
mod file;
mod golly;
mod header;
mod kind;
mod labels;
mod layout;
mod life105;
mod lines;
mod macrocell;
mod mcell;
mod numbering;
mod options;
mod output;
mod pasted;
mod plaintext;
mod reader;
mod rle;
mod runs;
mod script;
mod ship_list;
mod short_runs;
mod warning;
mod write;

pub use error::{ReadError, ReadErrorKind, WriteError};
#[cfg(any(feature = "serde", feature = "census"))]
pub(crate) use file::OLD_MARKS_LINE;
pub use file::PatternFile;
#[cfg(feature = "serde")]
pub(crate) use file::read_serialized;
pub use golly::GollyMisreading;
pub use kind::Format;
pub use options::ReadOptions;
pub use warning::{Omission, ReadWarning, ReadWarningKind};
