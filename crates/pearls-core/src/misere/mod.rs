#![doc = include_str!("../../guide/misere.md")]

mod builder;
mod element;
mod error;
mod file;
mod genus;
mod model;
mod monoid;
mod product;
mod quotient;
mod reduce;
mod refine;
mod tameness;
mod verify;

pub use builder::{QuotientOptions, QuotientSearch};
pub use element::Element;
pub use error::{QuotientError, QuotientErrorKind};
pub use genus::Genus;
pub use quotient::{Growth, Quotient};
pub(crate) use tameness::{TameValues, Tameness};
