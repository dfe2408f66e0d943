//! One line of a rule file, which knows its place.

use super::error::{RuleFileError, RuleFileErrorKind};

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
}

impl<'a> Line<'a> {
    /// The word such as `@TABLE` with which it begins a section.
    pub(super) fn section(self) -> Option<&'a str> {
        let word = self.content().split_whitespace().next();
        word.filter(|word| word.starts_with('@'))
    }

    pub(super) fn begins(self, tag: &str) -> bool {
        self.section()
            .is_some_and(|word| word.eq_ignore_ascii_case(tag))
    }

    /// All before any comment, trimmed.
    pub(super) fn content(self) -> &'a str {
        self.text.split('#').next().unwrap_or("").trim()
    }

    /// The words of its content, between spaces and any of `separators`.
    pub(super) fn fields(self, separators: &'static str) -> impl Iterator<Item = &'a str> {
        let parts = self
            .content()
            .split(move |c: char| c.is_whitespace() || separators.contains(c));
        parts.filter(|field| !field.is_empty())
    }

    /// The value in `key:value` or `key=value`.
    pub(super) fn setting(self, key: &str) -> Option<&'a str> {
        let (written, value) = self.content().split_once([':', '='])?;
        let value = value.split_whitespace().next().unwrap_or(value);
        written.trim().eq_ignore_ascii_case(key).then_some(value)
    }

    /// A number of states.
    pub(super) fn states(self, field: &str) -> Result<u16, RuleFileError> {
        match number(field) {
            Some(states @ 2..=256) => Ok(states as u16),
            _ => Err(self.expected(field, "a number of states from 2 to 256")),
        }
    }

    /// An error at `field` if that is a slice of the line, or else at its end.
    pub(super) fn error(self, field: &str, kind: RuleFileErrorKind) -> RuleFileError {
        let offset = field
            .as_ptr()
            .addr()
            .wrapping_sub(self.text.as_ptr().addr());
        let before = self.text.get(..offset).filter(|_| !field.is_empty());
        RuleFileError {
            line: self.number,
            column: 1 + before.unwrap_or(self.text.trim_end()).chars().count(),
            kind,
        }
    }

    pub(super) fn expected(self, field: &str, what: &'static str) -> RuleFileError {
        self.error(field, RuleFileErrorKind::Expected(what))
    }
}

/// The number that a field begins with. Golly overlooks what follows it, such as a semicolon.
pub(super) fn number(field: &str) -> Option<u32> {
    let digits = field.bytes().take_while(u8::is_ascii_digit).count();
    (digits > 0).then(|| field[..digits].parse().unwrap_or(u32::MAX))
}
