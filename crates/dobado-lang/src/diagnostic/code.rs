//! The stable names of diagnostics.

use std::fmt;

/// Whether a diagnostic stops a program from running.
///
/// ```
/// # use dobado_lang::diagnostic::Severity;
/// # use dobado_lang::DiagnosticCode;
/// assert_eq!(DiagnosticCode::EqualBranches.severity(), Severity::Warning);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Severity {
    /// The text is not a program.
    Error,
    /// The program runs, but may not say what its author meant.
    Warning,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Error => "error",
            Self::Warning => "warning",
        })
    }
}

/// The kind of a diagnostic. Messages may be reworded; a code keeps its name and meaning.
///
/// ```
/// # use dobado_lang::DiagnosticCode;
/// let checked = dobado_lang::check("moveFoward");
/// assert_eq!(checked.diagnostics()[0].code(), DiagnosticCode::UnknownWord);
/// assert_eq!(DiagnosticCode::UnknownWord.to_string(), "unknown-word");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum DiagnosticCode {
    /// A word that the language does not have: `moveFoward`, `END IF`, `REPEAT`.
    UnknownWord,
    /// Punctuation that the language does not have: brackets, quotes, `//`.
    StrayCharacter,
    /// Text where an action, `IF` or `ELSE` should be, such as a title.
    StrayText,
    /// A comparison other than `<`, `>` and `=`, or `AND`, `OR` or `NOT`.
    UnknownOperator,
    /// A condition without its sensor, its operator or its value.
    IncompleteCondition,
    /// A sensor compared with the wrong kind of thing: `laserScan > 1`.
    TypeMismatch,
    /// A number that is negative, has a fraction or is too large.
    BadNumber,
    /// A condition or an `ELSE` without an `IF`.
    MissingIf,
    /// An `IF` without an `ELSE`.
    MissingElse,
    /// An `IF` or an `ELSE` with nothing to do.
    MissingBranch,
    /// More after a finished branch or a finished program.
    TextAfterTree,
    /// No program at all.
    EmptyProgram,
    /// A Word or RTF document or the like, or a NUL character, as in a UTF-16 or a binary file.
    NotText,
    /// More text or more conditions than the limits allow.
    TooLarge,
    /// A warning: `faceObjectives`, read as `faceObjective`.
    OldSpelling,
    /// A warning: a non-breaking or invisible space, read as a plain one.
    UnusualSpace,
    /// A warning: a condition that is always true, or always false, where it stands.
    ConstantCondition,
    /// A warning: a branch that no reading reaches.
    UnreachableBranch,
    /// A warning: an `IF` whose two branches are the same.
    EqualBranches,
}

impl DiagnosticCode {
    /// The code as it is printed and saved.
    ///
    /// ```
    /// assert_eq!(dobado_lang::DiagnosticCode::MissingElse.name(), "missing-else");
    /// ```
    pub const fn name(self) -> &'static str {
        match self {
            Self::UnknownWord => "unknown-word",
            Self::StrayCharacter => "stray-character",
            Self::StrayText => "stray-text",
            Self::UnknownOperator => "unknown-operator",
            Self::IncompleteCondition => "incomplete-condition",
            Self::TypeMismatch => "type-mismatch",
            Self::BadNumber => "bad-number",
            Self::MissingIf => "missing-if",
            Self::MissingElse => "missing-else",
            Self::MissingBranch => "missing-branch",
            Self::TextAfterTree => "text-after-tree",
            Self::EmptyProgram => "empty-program",
            Self::NotText => "not-text",
            Self::TooLarge => "too-large",
            Self::OldSpelling => "old-spelling",
            Self::UnusualSpace => "unusual-space",
            Self::ConstantCondition => "constant-condition",
            Self::UnreachableBranch => "unreachable-branch",
            Self::EqualBranches => "equal-branches",
        }
    }

    /// Whether a fix under this code only respells what was plainly meant, so that
    /// [`fix`](crate::fix()) applies it. The others guess at what is missing, or delete a branch.
    ///
    /// ```
    /// # use dobado_lang::DiagnosticCode;
    /// assert!(DiagnosticCode::UnknownOperator.fix_is_safe());
    /// assert!(!DiagnosticCode::MissingElse.fix_is_safe());
    /// ```
    pub const fn fix_is_safe(self) -> bool {
        matches!(
            self,
            Self::UnknownWord
                | Self::StrayCharacter
                | Self::StrayText
                | Self::UnknownOperator
                | Self::BadNumber
                | Self::MissingIf
                | Self::OldSpelling
                | Self::UnusualSpace
        )
    }

    /// The severity of every diagnostic with this code.
    ///
    /// ```
    /// # use dobado_lang::diagnostic::Severity;
    /// # use dobado_lang::DiagnosticCode;
    /// assert_eq!(DiagnosticCode::BadNumber.severity(), Severity::Error);
    /// ```
    pub const fn severity(self) -> Severity {
        match self {
            Self::OldSpelling
            | Self::UnusualSpace
            | Self::ConstantCondition
            | Self::UnreachableBranch
            | Self::EqualBranches => Severity::Warning,
            _ => Severity::Error,
        }
    }
}

impl fmt::Display for DiagnosticCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
