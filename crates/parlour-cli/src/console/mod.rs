//! Standard output and standard error: reports, warnings, progress and diagnostics.

mod escape;
mod progress;
mod report;
mod usage;
mod words;

pub(crate) use escape::{guarded, plain};
pub(crate) use progress::Progress;
pub(crate) use report::{
    Reported, Reporter, error, go_on_after, has_failed, is_closed_pipe, print, print_file,
    print_json, reserve_stdout, take_warnings, warn, with_warnings,
};
pub(crate) use usage::wrong_usage;
pub(crate) use words::counted;
