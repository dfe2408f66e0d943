#![doc = include_str!("../../guide/normal.md")]

mod dense;
mod file;
mod guess;
mod kernel;
mod period_search;
mod saltus;
mod sieve;
mod simd;
mod sparse;
mod statistics;
mod table;
mod values;

pub use crate::period::Period;
pub use period_search::{PeriodOptions, PeriodSearch};
pub(crate) use saltus::find_proved_move;
pub use statistics::Statistics;
pub(crate) use table::GrundyTable;
pub use values::GrundyValues;
