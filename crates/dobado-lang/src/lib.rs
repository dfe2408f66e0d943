#![doc = include_str!("../guide/language.md")]
#![forbid(unsafe_code)]
#![cfg_attr(docsrs, feature(doc_cfg))]

mod action;
pub mod analysis;
mod builder;
mod check;
mod condition;
pub mod diagnostic;
pub mod editor;
mod fix;
mod format;
#[cfg(feature = "arbitrary")]
mod fuzzing;
mod layout;
mod program;
mod sensors;
#[cfg(feature = "serde")]
mod serialize;
mod span;
mod subtree;
pub mod syntax;

pub use action::Action;
#[doc(no_inline)]
pub use analysis::Equivalence;
pub use builder::{ProgramBuildError, ProgramBuilder};
pub use check::{Checked, check};
pub use condition::{Comparison, Condition};
#[doc(no_inline)]
pub use diagnostic::{Diagnostic, DiagnosticCode};
#[doc(no_inline)]
pub use editor::Document;
pub use fix::{Fixed, fix};
pub use format::format;
pub use program::{Node, Program};
pub use sensors::{Reading, Scan, Sensors};
#[doc(no_inline)]
pub use syntax::{SyntaxTree, Token, tokens};
