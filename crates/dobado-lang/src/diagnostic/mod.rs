#![doc = include_str!("../../guide/diagnostic.md")]

mod code;
pub(crate) mod findings;
mod quoting;
mod report;

pub use code::{DiagnosticCode, Severity};
pub use report::{Diagnostic, Edit, ProgramError, Snippet};

pub use crate::span::{Location, Span};
