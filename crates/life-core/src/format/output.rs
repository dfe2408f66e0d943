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

    /// Writes a number in decimal, in a fraction of the time that `write!` takes.
    #[inline]
    pub(super) fn number(&mut self, number: i64) {
        let mut digits = [0; 20];
        let mut start = digits.len();
        let mut rest = number.unsigned_abs();
        while rest > 0 || start == digits.len() {
            start -= 1;
            digits[start] = b'0' + (rest % 10) as u8;
            rest /= 10;
        }
        if number < 0 {
            self.text.push('-');
        }
        self.text
            .extend(digits[start..].iter().map(|&digit| char::from(digit)));
    }

    /// Writes `length` characters of `many`, which is one character repeated, however long.
    #[inline]
    pub(super) fn repeat(&mut self, many: &str, mut length: u64) {
        while length > 0 {
            let taken = length.min(many.len() as u64);
            self.push(&many[..taken as usize]);
            length -= taken;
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
