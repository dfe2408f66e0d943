//! Where a format's text goes, and the labels that several formats write alike.

use std::fmt::{self, Write};
use std::io;

use super::error::WriteError;
use super::labels::AUTHOR;
use crate::pattern::Pattern;

/// How much text is gathered before it is handed on.
const PIECE: usize = 1 << 16;

/// Text that is either kept whole or handed on in pieces.
pub(super) struct Output<'a> {
    /// What has not been handed on yet.
    pub text: String,
    sink: Option<&'a mut dyn io::Write>,
    /// The sink's first failure, after which text is dropped.
    result: io::Result<()>,
}

impl<'a> Output<'a> {
    fn new(sink: Option<&'a mut dyn io::Write>) -> Self {
        Self {
            text: String::new(),
            sink,
            result: Ok(()),
        }
    }

    pub(super) fn collect(
        write: impl FnOnce(&mut Self) -> Result<(), WriteError>,
    ) -> Result<String, WriteError> {
        let mut out = Self::new(None);
        write(&mut out).map(|()| out.text)
    }

    /// The inner result is the sink's.
    pub(super) fn stream(
        sink: &'a mut dyn io::Write,
        write: impl FnOnce(&mut Self) -> Result<(), WriteError>,
    ) -> Result<io::Result<()>, WriteError> {
        let mut out = Self::new(Some(sink));
        write(&mut out)?;
        out.flush();
        Ok(out.result)
    }

    fn flush(&mut self) {
        if let Some(sink) = &mut self.sink {
            if self.result.is_ok() {
                self.result = sink.write_all(self.text.as_bytes());
            }
            self.text.clear();
        }
    }

    #[inline]
    pub(super) fn push(&mut self, text: &str) {
        self.text.push_str(text);
        if self.text.len() >= PIECE {
            self.flush();
        }
    }

    pub(super) fn line(&mut self, line: fmt::Arguments<'_>) {
        // Writing to a string cannot fail.
        let _ = self.text.write_fmt(line);
        self.push("\n");
    }

    /// Writes the `#N` line, then the comments after `mark`.
    pub(super) fn name_and_comments(&mut self, pattern: &Pattern, mark: &str) {
        if let Some(name) = pattern.name() {
            self.line(format_args!("#N {name}"));
        }
        for comment in pattern.comments() {
            match comment.strip_prefix(AUTHOR) {
                Some(author) => self.line(format_args!("#O {author}")),
                None if comment.is_empty() => self.line(format_args!("{mark}")),
                None => self.line(format_args!("{mark} {comment}")),
            }
        }
    }

    /// Writes the `#G` line, unless the generation is 0.
    pub(super) fn generation(&mut self, pattern: &Pattern) {
        if !pattern.generation().is_zero() {
            self.line(format_args!("#G {}", pattern.generation()));
        }
    }
}
