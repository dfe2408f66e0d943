//! Printing a command's answer, as text or as JSON, and what goes wrong on the way.

use std::fmt::{self, Display};
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, ensure};
use clap::builder::styling::{AnsiColor, Style};
use serde::Serialize;

use super::escape::{guarded, plain_json, plain_lines};

static STDOUT_RESERVED: AtomicBool = AtomicBool::new(false);
static FAILED: AtomicBool = AtomicBool::new(false);
/// The warnings that no JSON report has held yet.
static WARNINGS: Mutex<Vec<String>> = Mutex::new(Vec::new());

/// A refusal whose reasons are already on standard error.
#[derive(Debug, thiserror::Error)]
#[error("the input was refused, for the reasons given")]
pub(crate) struct Reported;

/// Prints reports in the form that was asked for.
#[derive(Clone, Copy, Debug, clap::Args)]
pub(crate) struct Reporter {
    /// Print one JSON object, not text for people
    #[arg(long, global = true, display_order = 100)]
    pub(crate) json: bool,
}

impl Reporter {
    /// Prints a report. Its `Display` ends each line; its `Serialize` gives an object.
    pub(crate) fn report(self, report: &(impl Display + Serialize)) -> Result<()> {
        if self.json {
            print_json(report)
        } else {
            print(&plain_lines(&report.to_string()))
        }
    }
}

pub(crate) fn print_json(report: &impl Serialize) -> Result<()> {
    let json = serde_json::to_string(&with_warnings(report))?;
    print(&(plain_json(&json) + "\n"))
}

/// A report's fields, and then `warnings` if any were shown since the last report.
pub(crate) fn with_warnings(report: &impl Serialize) -> impl Serialize {
    #[derive(Serialize)]
    struct Warned<R> {
        #[serde(flatten)]
        report: R,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        warnings: Vec<String>,
    }
    Warned {
        report,
        warnings: take_warnings(),
    }
}

/// The warnings shown since the last report, for one that has a `warnings` field of its own.
pub(crate) fn take_warnings() -> Vec<String> {
    let mut warnings = WARNINGS.lock().unwrap_or_else(PoisonError::into_inner);
    std::mem::take(&mut warnings)
}

/// Prints a file's contents: made safe for a terminal, and otherwise exactly.
pub(crate) fn print_file(text: &str) -> Result<()> {
    write(guarded(io::stdout()), text).context("cannot write to standard output")
}

/// Writes text as it is to standard output or, if a file has that, to standard error.
pub(crate) fn print(text: &str) -> Result<()> {
    if STDOUT_RESERVED.load(Ordering::Relaxed) {
        write(io::stderr(), text).context("cannot write to standard error")
    } else {
        write(io::stdout(), text).context("cannot write to standard output")
    }
}

/// Keeps standard output for one file, so that it can be piped on without the report.
pub(crate) fn reserve_stdout() -> Result<()> {
    let taken = STDOUT_RESERVED.swap(true, Ordering::Relaxed);
    ensure!(!taken, "only one output can be `-`");
    Ok(())
}

fn write(mut out: impl Write, text: &str) -> io::Result<()> {
    out.write_all(text.as_bytes())?;
    out.flush()
}

/// Shows a warning now, and adds it to the next JSON report.
pub(crate) fn warn(message: impl Display) {
    complain(AnsiColor::Yellow.on_default(), "warning", &message);
    let mut warnings = WARNINGS.lock().unwrap_or_else(PoisonError::into_inner);
    warnings.push(plain_lines(&message.to_string()).to_string());
}

/// Tells whether a save worked. If not, shows why and sets the exit status, so that the command can
/// still print the answer that it worked for.
pub(crate) fn go_on_after(saved: Result<()>) -> bool {
    let Err(failure) = saved else {
        return true;
    };
    if !is_closed_pipe(&failure) {
        error(format_args!("{failure:#}"));
        FAILED.store(true, Ordering::Relaxed);
    }
    false
}

/// Whether the command went on after an error.
pub(crate) fn has_failed() -> bool {
    FAILED.load(Ordering::Relaxed)
}

/// A reader that has seen enough, as `head` does, is no failure.
pub(crate) fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let cause = error.downcast_ref::<io::Error>();
    cause.is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

pub(crate) fn error(message: fmt::Arguments<'_>) {
    complain(AnsiColor::Red.on_default(), "error", &message);
}

fn complain(style: Style, title: &str, message: &dyn Display) {
    let style = style.bold();
    let message = plain_lines(&message.to_string());
    // If standard error is closed, there is nobody left to tell.
    let _ = writeln!(anstream::stderr(), "{style}{title}:{style:#} {message}");
}
