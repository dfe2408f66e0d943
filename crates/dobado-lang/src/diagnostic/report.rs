//! Errors and warnings, as data.

use std::fmt;
use std::ops::Range;

use super::code::{DiagnosticCode, Severity};
use super::quoting::excerpt;
use crate::span::Span;

/// One error or warning about a program's text.
///
/// What its message and snippet quote of the text is clipped and free of control characters.
///
/// ```
/// # use dobado_lang::diagnostic::Severity;
/// let checked = dobado_lang::check("IF laserScan = wall turnLeft ELSE moveFoward");
/// let typo = &checked.diagnostics()[0];
/// assert_eq!(typo.severity(), Severity::Error);
/// assert_eq!(typo.span().range(), 34..44);
/// assert_eq!(typo.message(), "unknown word `moveFoward`; did you mean `moveForward`?");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Diagnostic {
    pub(crate) code: DiagnosticCode,
    pub(crate) message: String,
    pub(crate) span: Span,
    pub(crate) snippet: Snippet,
    pub(crate) related: Option<(Span, String)>,
    pub(crate) fix: Option<Edit>,
}

impl Diagnostic {
    /// The most diagnostics that are reported for one text.
    pub const MAX_REPORTED: usize = 100;

    /// Its stable code.
    pub fn code(&self) -> DiagnosticCode {
        self.code
    }

    /// Whether it is an error or a warning.
    ///
    /// ```
    /// let checked = dobado_lang::check("faceObjectives");
    /// assert_eq!(checked.diagnostics()[0].severity(), dobado_lang::diagnostic::Severity::Warning);
    /// ```
    pub fn severity(&self) -> Severity {
        self.code.severity()
    }

    /// The cause and what was expected, in one line for people.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The text that it is about.
    pub fn span(&self) -> Span {
        self.span
    }

    /// The line on which it starts, clipped.
    pub fn snippet(&self) -> &Snippet {
        &self.snippet
    }

    /// A second place that explains it, with a label.
    ///
    /// ```
    /// let checked = dobado_lang::check("turnLeft turnRight");
    /// let (span, label) = checked.diagnostics()[0].related().unwrap();
    /// assert_eq!((span.range(), label), (0..8, "it is already whole here"));
    /// ```
    pub fn related(&self) -> Option<(Span, &str)> {
        self.related
            .as_ref()
            .map(|(span, label)| (*span, label.as_str()))
    }

    /// The edit most likely to mend it. It may cover more than [`span`](Self::span). Unless
    /// [`DiagnosticCode::fix_is_safe`], offer it to the author rather than apply it unseen.
    pub fn fix(&self) -> Option<&Edit> {
        self.fix.as_ref()
    }
}

/// `line 1, column 35: unknown word ...`
impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let at = self.span.start;
        write!(
            f,
            "line {}, column {}: {}",
            at.line, at.column, self.message
        )
    }
}

/// A piece of one line, safe to show: at most 120 characters, and a `…` where it was clipped.
///
/// ```
/// let checked = dobado_lang::check("# Spins.\nturnLft # for ever");
/// let snippet = checked.diagnostics()[0].snippet();
/// assert_eq!(snippet.text, "turnLft # for ever");
/// assert_eq!(&snippet.text[snippet.highlight.clone()], "turnLft");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Snippet {
    /// The piece, with a space for a tab and `�` for any other control character.
    pub text: String,
    /// The bytes of `text` that the diagnostic is about.
    pub highlight: Range<usize>,
}

/// A change to a text: one span is replaced.
///
/// ```
/// let text = "IF laserDistance >= 20 moveForward ELSE turnLeft";
/// let checked = dobado_lang::check(text);
/// let mended = checked.diagnostics()[0].fix().and_then(|fix| fix.apply(text));
/// assert_eq!(mended.unwrap(), "IF laserDistance > 19 moveForward ELSE turnLeft");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Edit {
    /// What goes; empty for an insertion.
    pub span: Span,
    /// What comes in its place; empty for a deletion.
    pub replacement: String,
}

impl Edit {
    /// The text after the change, or `None` if the span does not fit this text.
    ///
    /// ```
    /// let checked = dobado_lang::check("turnLft");
    /// let edit = checked.diagnostics()[0].fix().unwrap();
    /// assert_eq!(edit.apply("turnLft").unwrap(), "turnLeft");
    /// assert_eq!(edit.apply(""), None);
    /// ```
    pub fn apply(&self, text: &str) -> Option<String> {
        let range = self.span.range();
        text.get(range.clone())?;
        Some([&text[..range.start], &self.replacement, &text[range.end..]].concat())
    }

    /// What it does to `text`, in a few words for a button or a menu.
    ///
    /// It quotes all that goes, which can be more than the diagnostic underlines.
    ///
    /// ```
    /// let checked = dobado_lang::check("turnLft");
    /// let edit = checked.diagnostics()[0].fix().unwrap();
    /// assert_eq!(edit.describe("turnLft"), "write `turnLeft` instead of `turnLft`");
    /// ```
    pub fn describe(&self, text: &str) -> String {
        let old = excerpt(text.get(self.span.range()).unwrap_or_default());
        let new = excerpt(&self.replacement);
        match (&*old, &*new) {
            ("", "") => "put a plain space".into(),
            ("", new) => format!("insert `{new}`"),
            (old, "") => format!("delete `{old}`"),
            (old, new) => format!("write `{new}` instead of `{old}`"),
        }
    }
}

/// Why a text is not a program: its first error, with the others behind it.
///
/// ```
/// # use dobado_lang::Program;
/// let error = "IF laserScan > 1\n   turnLft\nELSE moveForward".parse::<Program>().unwrap_err();
/// assert_eq!((error.line, error.column), (1, 4));
/// assert_eq!(error.diagnostics().len(), 2);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", errors[0])]
#[non_exhaustive]
pub struct ProgramError {
    /// The line of the first error, from 1.
    pub line: usize,
    /// Its column in characters, from 1.
    pub column: usize,
    errors: Vec<Diagnostic>,
}

impl ProgramError {
    /// Keeps the errors among `diagnostics`, of which there must be one.
    pub(crate) fn new(mut diagnostics: Vec<Diagnostic>) -> Self {
        diagnostics.retain(|diagnostic| diagnostic.severity() == Severity::Error);
        let first = diagnostics[0].span.start;
        Self {
            line: first.line,
            column: first.column,
            errors: diagnostics,
        }
    }

    /// The errors in the order of the text: at least one, and no warnings.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.errors
    }
}
