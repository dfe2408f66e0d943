//! Why a text is not a rule.

/// A rule that could not be read.
///
/// ```
/// # use life_core::{Rule, RuleErrorKind};
/// let error = "Langtons-Loops".parse::<Rule>().unwrap_err();
/// assert_eq!(error.kind, RuleErrorKind::UnknownName);
/// assert!(error.to_string().contains("Langtons-Loops"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("rule {rule:?}{}: {kind}{}", place(*.column), hint(.rule))]
#[non_exhaustive]
pub struct RuleError {
    /// The rule as it was written, cut to 200 characters.
    pub rule: String,
    /// The character at which the fault lies, from 1.
    pub column: usize,
    /// What is wrong.
    pub kind: RuleErrorKind,
}

impl RuleError {
    /// A fault of the whole text.
    pub(crate) fn about(rule: &str, kind: RuleErrorKind) -> Self {
        Self {
            rule: rule.chars().take(200).collect(),
            column: 1,
            kind,
        }
    }

    /// The name, without an extension, of the rule file that would give this text a meaning.
    ///
    /// It holds no path separator. A misspelt notation gives a name too, as rule files have names
    /// such as `B3_S23-fast`. See [`RuleFiles`](crate::RuleFiles) for an example.
    #[cfg(feature = "rule-files")]
    pub fn missing_rule(&self) -> Option<String> {
        let text: String = self.rule.split_whitespace().collect();
        let name = super::file_name::file_name(text.split(':').next()?);
        name.filter(|_| !matches!(self.kind, RuleErrorKind::Grid(_)))
    }
}

fn place(column: usize) -> String {
    match column {
        1 => String::new(),
        _ => format!(", character {column}"),
    }
}

/// Golly runs these rules with code of its own, and so ships no file for them.
fn hint(rule: &str) -> &'static str {
    let name = rule.split(':').next().unwrap_or(rule);
    if ["JvN29", "Nobili32", "Hutton32"]
        .iter()
        .any(|known| known.eq_ignore_ascii_case(name))
    {
        " (Golly ships none, but the Rule Table Repository has its table)"
    } else {
        ""
    }
}

/// What is wrong with a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RuleErrorKind {
    /// The text follows no notation.
    #[error("expected a rule such as B3/S23")]
    Syntax,
    /// A name that is not built in, and whose rule file was not given.
    #[error("no rule of this name is built in, and there is no rule file for it")]
    UnknownName,
    /// A family that this crate does not run.
    #[error("{0} are not supported")]
    UnsupportedFamily(&'static str),
    /// More neighbours than the neighbourhood has.
    #[error("a cell has only {0} neighbours")]
    TooManyNeighbours(u8),
    /// A letter of Hensel's notation that its digit does not have.
    #[error("no arrangement of this many neighbours has this letter")]
    Letter,
    /// A Generations rule with too few or too many states.
    #[error("the number of states must be from 2 to 256")]
    States,
    /// A Wolfram rule that is odd or above 254.
    #[error("a Wolfram rule must be an even number from 0 to 254")]
    Wolfram,
    /// A `MAP` rule of the wrong length.
    #[error("MAP must be followed by 86, 22 or 6 base64 characters")]
    Map,
    /// A grid that cannot exist, and why.
    #[error("{0}")]
    Grid(&'static str),
    /// Any other fault of a rule, and what it is.
    #[error("{0}")]
    Invalid(&'static str),
}

/// A fault, with how many bytes of the text lie at and after it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fault {
    pub left: usize,
    pub kind: RuleErrorKind,
}

impl Fault {
    pub(super) fn at(rest: &str, kind: RuleErrorKind) -> Self {
        Self {
            left: rest.len(),
            kind,
        }
    }

    /// The same fault in a text that goes on with `more`.
    pub(super) fn followed_by(self, more: &str) -> Self {
        Self {
            left: self.left + more.len(),
            ..self
        }
    }
}

impl nom::error::ParseError<&str> for Fault {
    fn from_error_kind(rest: &str, _: nom::error::ErrorKind) -> Self {
        Self::at(rest, RuleErrorKind::Syntax)
    }

    fn append(_: &str, _: nom::error::ErrorKind, other: Self) -> Self {
        other
    }
}

impl From<nom::Err<Fault>> for Fault {
    fn from(error: nom::Err<Fault>) -> Self {
        match error {
            nom::Err::Error(fault) | nom::Err::Failure(fault) => fault,
            nom::Err::Incomplete(_) => Self::at("", RuleErrorKind::Syntax),
        }
    }
}
