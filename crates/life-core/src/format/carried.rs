//! Rule files that a pattern's text carries, so that it opens with no other file.
//!
//! In RLE the rule file follows the `!` as it is, which is where Golly and LifeViewer look. In the
//! other formats each of its lines is a comment that begins `#@ ` or `!@ `.

use std::cell::OnceCell;

use super::error::ReadErrorKind;
use super::lines::{self, Lines};
use super::output::Output;
use super::reader::Fault;
use super::{Format, rle};
use crate::rule::Rule;

const PREFIXES: [&str; 2] = ["#@ ", "!@ "];

/// A rule file within a text. It is read only if a pattern needs it.
pub(super) struct Carried<'a> {
    /// Its offset in the whole text.
    at: usize,
    text: &'a str,
    prefix: &'static str,
    name: &'a str,
    rule: OnceCell<Rule>,
}

impl<'a> Carried<'a> {
    /// Each runs from `@RULE` to the next one, or to an RLE header below its table or tree.
    pub(super) fn find_all(text: &'a str) -> Vec<Self> {
        let mut found: Vec<Self> = Vec::new();
        if memchr::memmem::find(text.as_bytes(), b"@RULE").is_none() {
            return found;
        }
        let mut is_open = false;
        let mut has_function = false;
        for line in Lines::new(text.as_bytes(), 0) {
            let prefix = PREFIXES
                .into_iter()
                .find(|prefix| line.text.starts_with(prefix.as_bytes()));
            let prefix = prefix.unwrap_or("");
            let content = line.tail(&line.text[prefix.len()..]);
            if let Some(name) = content.tagged("@RULE") {
                is_open = true;
                has_function = false;
                found.push(Self {
                    at: line.at,
                    text: "",
                    prefix,
                    name: name.as_str().split_whitespace().next().unwrap_or(""),
                    rule: OnceCell::new(),
                });
            }
            has_function |= content
                .tagged("@TABLE")
                .or(content.tagged("@TREE"))
                .is_some();
            is_open &= !(has_function && rle::is_header(line));
            if let Some(last) = found.last_mut().filter(|_| is_open) {
                last.text = &text[last.at..line.end()];
            }
        }
        found
    }

    /// The text with spaces in place of the rule files, so that every offset stays as it is.
    pub(super) fn blank_out(all: &[Self], text: &str) -> Vec<u8> {
        let mut bytes = text.as_bytes().to_vec();
        for carried in all {
            let own = bytes[carried.at..][..carried.text.len()].iter_mut();
            own.filter(|byte| !lines::is_line_end(**byte))
                .for_each(|byte| *byte = b' ');
        }
        bytes
    }

    pub(super) fn is_named(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }

    pub(super) fn was_read(&self) -> bool {
        self.rule.get().is_some()
    }

    /// Reads it, under the name that the pattern uses.
    pub(super) fn rule(&self, name: &str) -> Result<Rule, Fault> {
        if let Some(rule) = self.rule.get() {
            return Ok(rule.clone());
        }
        let bare = |line: &'a str| line.strip_prefix(self.prefix).unwrap_or(line);
        let text: String = self.text.split_inclusive(['\n', '\r']).map(bare).collect();
        let rule = Rule::from_file(name, text).map_err(|error| {
            let mut start = 0;
            for _ in 1..error.line {
                let rest = &self.text[start..];
                let end = rest.find(['\n', '\r']).map_or(0, |end| {
                    end + 1 + usize::from(rest[end..].starts_with("\r\n"))
                });
                start += end;
            }
            let column = error.column - 1 + self.prefix.len();
            ReadErrorKind::RuleFile(error.kind).at(self.at + self.text.len().min(start + column))
        })?;
        Ok(self.rule.get_or_init(|| rule).clone())
    }
}

/// Writes the file of a rule that its name alone would not bring back.
pub(super) fn write(rule: &Rule, format: Format, out: &mut Output<'_>) {
    let prefix = match format {
        Format::Rle => "",
        Format::Plaintext => PREFIXES[1],
        _ => PREFIXES[0],
    };
    for line in rule.carried_text().unwrap_or_default().lines() {
        out.line(format_args!("{prefix}{line}"));
    }
}
