//! A program's errors and warnings, shown as rustc shows them, or as JSON.

use std::fmt;
use std::io::Write;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use parlour::dobado::diagnostic::{Edit, Severity, Span};
use parlour::dobado::{self, Checked, Diagnostic, DiagnosticCode};
use serde::Serialize;

use crate::console::warn;
use crate::files::Source;

/// Checks a text, and shows its diagnostics on standard error.
pub(super) fn check(source: &Source, text: &str) -> Checked {
    let checked = dobado::check(text);
    let name = source.to_string();
    for diagnostic in checked.diagnostics() {
        let shown = Renderer::styled().render(&[group(&name, text, diagnostic)]);
        // If standard error is closed, the exit status still tells.
        let _ = writeln!(anstream::stderr(), "{shown}\n");
    }
    if checked.is_truncated() {
        warn(format_args!(
            "only the first {} are shown",
            Diagnostic::MAX_REPORTED
        ));
    }
    checked
}

fn group<'a>(name: &'a str, text: &str, diagnostic: &'a Diagnostic) -> Group<'a> {
    let level = match diagnostic.severity() {
        Severity::Error => Level::ERROR,
        _ => Level::WARNING,
    };
    let start = diagnostic.span().start;
    let line = diagnostic.snippet();
    let note = diagnostic.related().map(|(Span { start, .. }, label)| {
        Level::NOTE.message(format!(
            "line {}, column {}: {label}",
            start.line, start.column
        ))
    });
    let help = diagnostic
        .fix()
        .map(|edit| Level::HELP.message(help(text, edit)));
    let snippet = Snippet::source(&line.text).line_start(start.line);
    let mark = AnnotationKind::Primary.span(line.highlight.clone());
    // The renderer counts columns in what it is given, which is wrong once the start is clipped.
    let snippet = if line.text.starts_with('…') {
        snippet.annotation(mark.label(format!("{name}:{}:{}", start.line, start.column)))
    } else {
        snippet.path(name).annotation(mark)
    };
    level
        .primary_title(diagnostic.message())
        .id(diagnostic.code().name())
        .element(snippet)
        .elements(note)
        .elements(help)
}

/// An edit in words, with its place. Both ends are given for one that spans lines.
fn help(text: &str, edit: &Edit) -> String {
    let Span { start, end, .. } = edit.span;
    let [from, to] = [start, end].map(|at| format!("line {}, column {}", at.line, at.column));
    if start.line == end.line {
        format!("at {from}, {}", edit.describe(text))
    } else {
        format!("from {from} up to {to}, {}", edit.describe(text))
    }
}

/// One diagnostic in a JSON report.
#[derive(Clone, Serialize)]
pub(super) struct Entry {
    severity: Severity,
    line: usize,
    column: usize,
    message: String,
    code: DiagnosticCode,
    span: Span,
    related: Option<Related>,
    fix: Option<Edit>,
    /// Whether `check --fix` applies the fix.
    fix_is_safe: bool,
}

#[derive(Clone, Serialize)]
struct Related {
    span: Span,
    label: String,
}

impl Entry {
    pub(super) fn new(diagnostic: &Diagnostic) -> Self {
        let related = diagnostic.related().map(|(span, label)| Related {
            span,
            label: label.to_owned(),
        });
        Self {
            severity: diagnostic.severity(),
            line: diagnostic.span().start.line,
            column: diagnostic.span().start.column,
            message: diagnostic.message().to_owned(),
            code: diagnostic.code(),
            span: diagnostic.span(),
            related,
            fix: diagnostic.fix().cloned(),
            fix_is_safe: diagnostic.fix().is_some() && diagnostic.code().fix_is_safe(),
        }
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.message)
    }
}

pub(super) fn entries(checked: &Checked) -> Vec<Entry> {
    checked.diagnostics().iter().map(Entry::new).collect()
}
