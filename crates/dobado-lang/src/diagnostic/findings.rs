//! Collects faults by byte range, and makes diagnostics of them at the end.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::code::{DiagnosticCode, Severity};
pub(crate) use super::quoting::quote;
use super::quoting::showable;
use super::report::{Diagnostic, Edit, ProgramError, Snippet};
use crate::span::{Locator, Span, is_line_end, without_bom};

/// A fix that has to quote the text which it keeps is offered only for this many bytes.
pub(crate) const LONGEST_FIX: usize = 4096;

/// A diagnostic that does not know its lines and columns yet.
#[derive(Debug)]
pub(crate) struct Finding {
    code: DiagnosticCode,
    range: Range<usize>,
    message: String,
    related: Option<(Range<usize>, &'static str)>,
    fix: Option<(Range<usize>, String)>,
}

impl Finding {
    pub(crate) fn new(
        code: DiagnosticCode,
        range: Range<usize>,
        message: impl Into<String>,
    ) -> Self {
        Self {
            code,
            range,
            message: message.into(),
            related: None,
            fix: None,
        }
    }

    pub(crate) fn related(self, range: Range<usize>, label: &'static str) -> Self {
        Self {
            related: Some((range, label)),
            ..self
        }
    }

    pub(crate) fn edit(self, range: Range<usize>, replacement: impl Into<String>) -> Self {
        Self {
            fix: Some((range, replacement.into())),
            ..self
        }
    }

    /// The fix replaces the finding's own range.
    pub(crate) fn replace(self, replacement: impl Into<String>) -> Self {
        let range = self.range.clone();
        self.edit(range, replacement)
    }

    pub(crate) fn insert(self, at: usize, text: impl Into<String>) -> Self {
        self.edit(at..at, text)
    }

    /// The error of a text with this one fault.
    pub(crate) fn into_error(self, text: &str) -> ProgramError {
        ProgramError::new(locate(vec![self], text))
    }

    fn offsets(&self) -> impl Iterator<Item = usize> {
        let related = self.related.as_ref().map(|(range, _)| range);
        let fix = self.fix.as_ref().map(|(range, _)| range);
        [Some(&self.range), related, fix]
            .into_iter()
            .flatten()
            .flat_map(|range| [range.start, range.end])
    }
}

/// The findings of one text. One more than can be reported is kept, to tell that there are more.
#[derive(Debug, Default)]
pub(crate) struct Findings {
    errors: Vec<Finding>,
    warnings: Vec<Finding>,
}

impl Findings {
    pub(crate) fn add(&mut self, finding: Finding) {
        let list = match finding.code.severity() {
            Severity::Error => &mut self.errors,
            Severity::Warning => &mut self.warnings,
        };
        if list.len() <= Diagnostic::MAX_REPORTED {
            list.push(finding);
        }
    }

    pub(crate) fn has_errors(&self) -> bool {
        !self.errors.is_empty()
    }

    pub(crate) fn wants_errors(&self) -> bool {
        self.errors.len() <= Diagnostic::MAX_REPORTED
    }

    pub(crate) fn is_truncated(&self) -> bool {
        self.errors.len() + self.warnings.len() > Diagnostic::MAX_REPORTED
    }

    /// The diagnostics in the order of the text. Warnings never crowd an error out.
    pub(crate) fn into_diagnostics(self, text: &str) -> Vec<Diagnostic> {
        let mut all = self.errors;
        all.extend(self.warnings);
        all.sort_by_key(|finding| {
            (
                finding.code.severity() != Severity::Error,
                finding.range.start,
            )
        });
        all.truncate(Diagnostic::MAX_REPORTED);
        all.sort_by_key(|finding| finding.range.start);
        locate(all, text)
    }
}

fn locate(findings: Vec<Finding>, text: &str) -> Vec<Diagnostic> {
    let offsets: BTreeSet<usize> = findings.iter().flat_map(Finding::offsets).collect();
    let mut locator = Locator::new(text);
    let places: BTreeMap<_, _> = offsets
        .into_iter()
        .map(|at| (at, locator.locate(at)))
        .collect();
    let span = |range: Range<usize>| Span {
        start: places[&range.start],
        end: places[&range.end],
    };
    let located = findings.into_iter().map(|finding| Diagnostic {
        code: finding.code,
        message: finding.message,
        snippet: snippet(text, finding.range.clone()),
        span: span(finding.range),
        related: finding
            .related
            .map(|(range, label)| (span(range), label.to_owned())),
        fix: finding.fix.map(|(range, replacement)| Edit {
            span: span(range),
            replacement,
        }),
    });
    located.collect()
}

fn snippet(text: &str, range: Range<usize>) -> Snippet {
    const BEFORE: usize = 40;
    const AFTER: usize = 80;
    let before = without_bom(&text[..range.start]).chars().rev();
    let mut before: Vec<char> = before
        .take_while(|&c| !is_line_end(c))
        .take(BEFORE + 1)
        .collect();
    if before.len() > BEFORE {
        before.splice(BEFORE - 1.., ['…']);
    }
    let after = text[range.start..].char_indices();
    let mut after: Vec<_> = after
        .take_while(|&(_, c)| !is_line_end(c))
        .take(AFTER + 1)
        .collect();
    if after.len() > AFTER {
        after.truncate(AFTER);
        after[AFTER - 1].1 = '…';
    }
    let mut text: String = before.into_iter().rev().map(showable).collect();
    let mut highlight = text.len()..text.len();
    for (offset, c) in after {
        text.push(showable(c));
        if offset < range.len() {
            highlight.end = text.len();
        }
    }
    Snippet { text, highlight }
}
