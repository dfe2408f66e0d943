//! Printing a report that is too long to hold. It must quote no text of the user's.

use std::fmt::{self, Display, Write};
use std::io;

use anyhow::Result;
use serde::{Serialize, Serializer};

use crate::console::{self, Reporter};

const CHUNK: usize = 1 << 16;

/// Prints a report as [`Reporter::report`] does, a chunk at a time.
pub(super) fn print(reporter: Reporter, report: &(impl Display + Serialize)) -> Result<()> {
    let mut out = Chunks::default();
    let written = if reporter.json {
        serde_json::to_writer(&mut out, &console::with_warnings(report))
            .map_err(anyhow::Error::from)
    } else {
        write!(out, "{report}").map_err(anyhow::Error::from)
    };
    if let Some(failure) = out.failure {
        return Err(failure);
    }
    written?;
    console::print(&(out.text + if reporter.json { "\n" } else { "" }))
}

/// A list in a report, whose items are made as they are written.
pub(super) struct Lazy<F>(pub(super) F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Lazy<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

#[derive(Default)]
struct Chunks {
    text: String,
    failure: Option<anyhow::Error>,
}

impl Write for Chunks {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.text.push_str(text);
        if self.text.len() >= CHUNK {
            self.failure = console::print(&self.text).err();
            self.text.clear();
        }
        match self.failure {
            Some(_) => Err(fmt::Error),
            None => Ok(()),
        }
    }
}

impl io::Write for Chunks {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let text = str::from_utf8(bytes).map_err(io::Error::other)?;
        self.write_str(text).map_err(io::Error::other)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
