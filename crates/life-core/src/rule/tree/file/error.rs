//! Why a text is not a rule file.

use crate::rule::file_name::BAD_NAME;

/// A rule file that could not be read.
///
/// ```
/// # use life_core::Rule;
/// let table = "n_states:2\nneighborhood:vonNeumann\nsymmetries:none\n0,1,0,x,0,1";
/// let error = Rule::from_file("Typo", table).unwrap_err();
/// assert_eq!((error.line, error.column), (4, 7));
/// assert_eq!(error.to_string(), "line 4, column 7: no variable is named \"x\"");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {kind}")]
#[non_exhaustive]
pub struct RuleFileError {
    /// From 1.
    pub line: usize,
    /// From 1, in characters.
    pub column: usize,
    /// What is wrong.
    pub kind: RuleFileErrorKind,
}

/// What is wrong with a rule file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RuleFileErrorKind {
    /// Something else should stand here.
    #[error("expected {0}")]
    Expected(&'static str),
    /// A name that no rule can have.
    #[error("{}", BAD_NAME)]
    Name,
    /// A state beyond the rule's last, which is given.
    #[error("the rule's states go from 0 to {0}")]
    State(u8),
    /// A word that is neither a state nor a variable that is defined above it.
    #[error("no variable is named {0:?}")]
    Variable(String),
    /// A transition with too few states; the number that it needs is given.
    #[error("a transition in this neighbourhood has {0} states, the new one included")]
    ShortTransition(usize),
    /// A variable of several states as the new state, which no input gives a value.
    #[error("a variable can be the new state only if it is an input too")]
    UnboundOutput,
    /// A table that expands to more transitions than the limit for its states, which is given.
    #[error("with its variables and symmetries, the table passes the limit of {0} transitions")]
    TooManyTransitions(usize),
    /// The file has colours, icons or names, but no rule. Golly then looks for the rule elsewhere.
    #[error("expected a @TABLE or a @TREE")]
    NoTransitions,
    /// The rule needs more bytes than the limit, which is given.
    #[error("the rule needs more than the limit of {0} bytes")]
    MemoryLimit(u64),
    /// Another limit is passed.
    #[error("the rule passes the limit of {0}")]
    TooLarge(&'static str),
}
