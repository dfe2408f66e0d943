//! Rule files that a pattern's text carries, so that it opens with no other file.
//!
//! In RLE the rule file follows the `!` as it is, which is where Golly and LifeViewer look. In the
//! other formats each of its lines is a comment that begins `#@ ` or `!@ `.

use std::cell::OnceCell;

use super::error::{Fault, ReadErrorKind};
use super::header;
use super::kind::Format;
use super::lines::{self, Line, Lines};
use super::output::Output;
use crate::rule::{Grid, Rule, RuleFiles};

const HASH_PREFIX: &str = "#@ ";
const PLAINTEXT_PREFIX: &str = "!@ ";

/// A rule file within a text. It is read only if a pattern needs it.
pub(super) struct Carried<'a> {
    /// Its offset in the whole text.
    at: usize,
    text: &'a str,
    prefix: &'static str,
    name: &'a str,
    /// Whether it has a table or a tree. A file of colours alone defines no rule.
    has_transitions: bool,
    rule: OnceCell<Rule>,
}

impl<'a> Carried<'a> {
    /// The rule files of a text, in order.
    pub(super) fn find_all(text: &'a str) -> Vec<Self> {
        let mut found = Vec::new();
        if memchr::memmem::find(text.as_bytes(), b"@RULE").is_none() {
            return found;
        }
        let mut lines = Lines::new(text.as_bytes(), 0);
        while let Some(line) = lines.next() {
            if let Some(carried) = Self::starting_at(line, text) {
                lines = Lines::new(text.as_bytes(), carried.at + carried.text.len());
                found.push(carried);
            }
        }
        found
    }

    /// The rule file that begins at `first`, if one does. It ends at the next `@RULE`, at a line
    /// without its prefix, or at an RLE pattern. One right below `@RULE` is only an example.
    fn starting_at(first: Line<'a>, text: &'a str) -> Option<Self> {
        let prefix = [HASH_PREFIX, PLAINTEXT_PREFIX, ""]
            .into_iter()
            .find(|prefix| first.text.starts_with(prefix.as_bytes()))?;
        let content = |line: Line<'a>| {
            let rest = line.text.strip_prefix(prefix.trim_end().as_bytes())?;
            Some(line.tail(rest))
        };
        let name = content(first)?.tagged("@RULE")?;
        let mut end = first.end();
        // The `#` lines right above a header belong to its pattern.
        let mut end_above_comments = end;
        let mut has_sections = false;
        let mut has_transitions = false;
        for line in Lines::new(text.as_bytes(), end) {
            let Some(content) = content(line).filter(|line| line.tagged("@RULE").is_none()) else {
                break;
            };
            if has_sections && header::is_header(line) {
                end = end_above_comments;
                break;
            }
            has_sections |= content.text.starts_with(b"@");
            has_transitions |= content
                .tagged("@TABLE")
                .or(content.tagged("@TREE"))
                .is_some();
            end = line.end();
            if line.text[0] != b'#' {
                end_above_comments = end;
            }
        }
        Some(Self {
            at: first.at,
            text: &text[first.at..end],
            prefix,
            name: name.as_str().split_whitespace().next().unwrap_or(""),
            has_transitions,
            rule: OnceCell::new(),
        })
    }

    /// The file for a rule as a pattern writes it, and the name that the pattern gives it.
    pub(super) fn find<'b>(all: &'b [Self], written: &str) -> Option<(&'b Self, String)> {
        let mut files = all.iter().filter(|file| file.has_transitions);
        let first = files.clone().next()?;
        let name = RuleFiles::on_demand().rule(written).err()?.missing_rule()?;
        // A rule file's own name is often unlike the one that patterns use.
        let is_the_only_meaning = || all.len() == 1 && written.parse::<Rule>().is_err();
        let named = files.find(|file| file.name.eq_ignore_ascii_case(&name));
        let file = named.or_else(|| is_the_only_meaning().then_some(first))?;
        Some((file, name))
    }

    /// The text with spaces in place of the rule files, so that every offset stays as it is.
    pub(super) fn blank_out(all: &[Self], text: &str) -> Vec<u8> {
        let mut bytes = text.as_bytes().to_vec();
        for carried in all {
            for byte in &mut bytes[carried.at..][..carried.text.len()] {
                if !lines::is_line_end(*byte) {
                    *byte = b' ';
                }
            }
        }
        bytes
    }

    /// Whether this is the file of `rule`, so that a pattern that is saved under it carries it on.
    pub(super) fn defines(&self, rule: &Rule) -> bool {
        self.rule.get() == Some(&rule.clone().with_grid(Grid::default()))
    }

    pub(super) fn was_read(&self) -> bool {
        self.rule.get().is_some()
    }

    /// Reads it, under the name that the pattern uses.
    pub(super) fn rule(&self, name: &str, memory_limit: u64) -> Result<Rule, Fault> {
        if let Some(rule) = self.rule.get() {
            return Ok(rule.clone());
        }
        // An editor may have taken the space off a prefix that stands alone.
        let bare = |line: &'a str| {
            let rest = line.strip_prefix(self.prefix);
            rest.or(line.strip_prefix(self.prefix.trim_end()))
                .unwrap_or(line)
        };
        let text: String = self.text.split_inclusive(['\n', '\r']).map(bare).collect();
        let rule = Rule::from_file_within(name, text, memory_limit).map_err(|error| {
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
        Format::Plaintext => PLAINTEXT_PREFIX,
        _ => HASH_PREFIX,
    };
    for line in rule.carried_text().unwrap_or_default().lines() {
        out.line(format_args!("{prefix}{line}"));
    }
}
