//! Why text is not a quotient file.

use crate::position::Position;
use crate::reader::VERSION;
use crate::text::{ParseError, ParseErrorKind};

/// Text that is not a true misère quotient.
///
/// ```
/// # use pearls_core::Quotient;
/// let error = "parlour-quotient 2".parse::<Quotient>().unwrap_err();
/// assert_eq!((error.line, error.column), (1, 18));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {kind}")]
#[non_exhaustive]
pub struct QuotientError {
    /// The line of the fault, from 1.
    pub line: usize,
    /// Its column in characters, from 1.
    pub column: usize,
    /// What is wrong there.
    pub kind: QuotientErrorKind,
}

impl From<ParseError> for QuotientError {
    fn from(ParseError { line, column, kind }: ParseError) -> Self {
        let kind = match kind {
            ParseErrorKind::Version(version) => QuotientErrorKind::Version(version),
            kind => QuotientErrorKind::Syntax(kind),
        };
        Self { line, column, kind }
    }
}

/// The cause of a [`QuotientError`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum QuotientErrorKind {
    /// The text does not follow the format.
    #[error(transparent)]
    Syntax(ParseErrorKind),
    /// The file is of a version that this release cannot read.
    #[error("this is version {0} of the quotient format, and only version {VERSION} is known")]
    Version(usize),
    /// The tables are not those of a reduced commutative monoid, numbered as the format says.
    #[error("this is no misère quotient: {0}")]
    Malformed(&'static str),
    /// The tables give this position of the game the wrong outcome.
    #[error("the quotient gives the wrong outcome for the position {0}")]
    Wrong(Position),
    /// The tables and their proof would pass the memory limit, which is this many bytes.
    #[error("proving this quotient needs more than the memory limit of {0} bytes")]
    Memory(u64),
}
