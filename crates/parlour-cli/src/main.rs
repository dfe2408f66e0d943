//! The `parlour` command: arguments in, a report out, and an exit status.

#![forbid(unsafe_code)]

mod command;
mod console;
mod files;
mod interrupt;
mod seed;
mod view;

use std::process::ExitCode;

use clap::Parser;

use crate::command::Cli;
use crate::console::Reported;

fn main() -> ExitCode {
    let cli = Cli::try_parse().unwrap_or_else(|error| console::wrong_usage(&error));
    let status = match cli.run() {
        Err(error) if !console::is_closed_pipe(&error) => {
            if !error.is::<Reported>() {
                console::error(format_args!("{error:#}"));
            }
            ExitCode::FAILURE
        }
        _ if console::has_failed() => ExitCode::FAILURE,
        _ => ExitCode::SUCCESS,
    };
    interrupt::obey_pending();
    status
}
