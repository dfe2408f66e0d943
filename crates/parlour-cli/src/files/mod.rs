//! Reading what an argument names, and replacing files whole.

mod destination;
mod dobado;
mod draft;
mod inputs;
mod output;
mod pattern_format;
mod patterns;
mod rules;
mod saved_work;
mod source;

pub(crate) use destination::is_stream;
pub(crate) use dobado::{level, level_file, program_text};
pub(crate) use output::{cannot_write, check_apart, check_writable, extension, replace};
pub(crate) use pattern_format::PatternFormat;
pub(crate) use patterns::PatternReader;
pub(crate) use rules::{RuleArgs, names_grid, rule};
pub(crate) use saved_work::SavedWork;
pub(crate) use source::Source;
