//! What the parsers share: the error, and the tokens that people type.

use nom::Parser;
use nom::bytes::complete::{tag_no_case, take_while};
use nom::character::complete::{char, digit1, one_of};
use nom::combinator::{opt, success};
use nom::sequence::preceded;

use crate::names::NAMED;
use crate::outcome::Convention;

/// Text that is not a position, a move, a game, a strength, a genus or a saved run.
///
/// ```
/// # use pearls_core::Game;
/// let error = "0.7G".parse::<Game>().unwrap_err();
/// assert_eq!(error.to_string(), "line 1, column 4: 'G' is not a digit of a code (0 to 9, A to F)");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {kind}")]
#[non_exhaustive]
pub struct ParseError {
    /// The line of the fault, from 1.
    pub line: usize,
    /// Its column in characters, from 1.
    pub column: usize,
    /// What is wrong there.
    pub kind: ParseErrorKind,
}

impl ParseError {
    /// The fault that stands `offset` bytes into `text`.
    pub(crate) fn at(text: &str, offset: usize, kind: ParseErrorKind) -> Self {
        let (line, column) = place(text, &text[offset..]);
        Self { line, column, kind }
    }
}

/// The cause of a [`ParseError`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseErrorKind {
    /// Something else should stand here.
    #[error("expected {expected}, found {}", describe(*found))]
    Unexpected {
        /// What would be right, in words.
        expected: &'static str,
        /// The character that stands there, or `None` at the end.
        found: Option<char>,
    },
    /// A number is outside the range that its place allows.
    #[error("the number must be from {min} to {max}")]
    OutOfRange {
        /// The least number allowed.
        min: u64,
        /// The greatest number allowed.
        max: u64,
    },
    /// A number is written like `1,000`.
    #[error("a comma separates two numbers; write a large one without it, as 1000")]
    GroupedDigits,
    /// A spreadsheet's cell holds a comma between digits.
    #[error(
        "a comma inside a cell could be part of a number; give each row a cell, in plain digits"
    )]
    CommaInCell,
    /// A code holds a letter past F.
    #[error("{0:?} is not a digit of a code (0 to 9, A to F)")]
    NotADigit(char),
    /// The digit before a code's point would allow a move that changes nothing.
    #[error(
        "expected 0, 4, 8 or C before the point, found {0:?}: taking nothing must split a heap"
    )]
    BeforePoint(char),
    /// A file is of a version that this release cannot read.
    #[error("this is version {0} of the format, and only version 1 is known")]
    Version(usize),
    /// A saved run is not what was written, or is not its game's.
    #[error("the file is damaged: {0}")]
    Damaged(&'static str),
    /// A saved run would pass the memory limit, which is this many bytes.
    #[error("the values need more than the memory limit of {0} bytes")]
    Memory(u64),
    /// A `!` stands after a digit that allows no split, where it would have no effect.
    #[error(
        "`!` marks only the digit before it, and that digit allows no split; \
         put it after each digit whose parts must differ, as in 0.4!2"
    )]
    MisplacedMark,
    /// The text names one convention, and the other is asked for.
    #[error("the game says `{stated}`, but {} play is asked for", stated.other())]
    Contradiction {
        /// The convention that the text names.
        stated: Convention,
    },
    /// A word is not the name of a game.
    #[error(
        "unknown game {0:?}; expected a game: a code such as 0.77, a set such as subtract:1,3,4, \
         or one of {names}",
        names = Vec::from_iter(NAMED.map(|game| game.name)).join(", ")
    )]
    UnknownGame(String),
    /// A list is longer than its limit.
    #[error("more than {limit} {items}")]
    TooMany {
        /// What is counted.
        items: &'static str,
        /// How many there may be.
        limit: usize,
    },
}

fn describe(found: Option<char>) -> String {
    // `Debug` escapes control characters, so that they reach no terminal.
    found.map_or("the end".into(), |found| format!("{found:?}"))
}

/// A fault, with the text from its place on.
#[derive(Debug)]
pub(crate) struct Fault<'a> {
    rest: &'a str,
    kind: ParseErrorKind,
}

impl<'a> nom::error::ParseError<&'a str> for Fault<'a> {
    fn from_error_kind(rest: &'a str, _: nom::error::ErrorKind) -> Self {
        let expected = "something else";
        let found = rest.chars().next();
        let kind = ParseErrorKind::Unexpected { expected, found };
        Self { rest, kind }
    }

    fn append(_: &'a str, _: nom::error::ErrorKind, other: Self) -> Self {
        other
    }
}

pub(crate) type Parsed<'a, T> = nom::IResult<&'a str, T, Fault<'a>>;

/// Fails for good at the start of `rest`.
pub(crate) fn refuse<T>(rest: &str, kind: ParseErrorKind) -> Parsed<'_, T> {
    Err(nom::Err::Failure(Fault { rest, kind }))
}

/// Turns a mismatch of `parser` into a failure that says what was expected.
pub(crate) fn expect<'a, T>(
    expected: &'static str,
    mut parser: impl Parser<&'a str, Output = T, Error = Fault<'a>>,
) -> impl FnMut(&'a str) -> Parsed<'a, T> {
    move |input| match parser.parse(input) {
        Err(nom::Err::Error(_)) => {
            let (rest, ()) = blank(input)?;
            let found = rest.chars().next();
            refuse(rest, ParseErrorKind::Unexpected { expected, found })
        }
        other => other,
    }
}

/// Skips white space and byte order marks.
pub(crate) fn blank(input: &str) -> Parsed<'_, ()> {
    take_while(|c: char| c.is_whitespace() || c == '\u{feff}')
        .map(drop)
        .parse(input)
}

/// A word or a sign in any letter case, after any white space.
pub(crate) fn word<'a>(word: &'static str) -> impl FnMut(&'a str) -> Parsed<'a, ()> {
    move |input| (blank, tag_no_case(word)).map(drop).parse(input)
}

/// The comma between two numbers. In `1,000` it is none, and reading two numbers would be wrong.
pub(crate) fn comma(input: &str) -> Parsed<'_, ()> {
    let (rest, ()) = word(",")(input)?;
    match rest.as_bytes() {
        [b'0', b'0'..=b'9', ..] => refuse(rest, ParseErrorKind::GroupedDigits),
        _ => Ok((rest, ())),
    }
}

/// A whole number from `min` to `max`, after any white space: `1500`, `1.5e3` or `2^40`.
pub(crate) fn number<'a>(min: u64, max: u64) -> impl FnMut(&'a str) -> Parsed<'a, u64> {
    move |input| {
        let (start, ()) = blank(input)?;
        let (rest, digits) = digit1(start)?;
        let power = preceded(char('^'), digit1).map(|exponent: &str| {
            let base: u64 = digits.parse().ok()?;
            base.checked_pow(exponent.parse().ok()?)
        });
        let fraction = opt(preceded(char('.'), digit1)).map(Option::unwrap_or_default);
        let exponent = preceded((one_of("eE"), opt(char('+'))), digit1);
        let scaled = (fraction, exponent)
            .map_opt(|(fraction, exponent)| whole_scale(fraction, exponent))
            .map(|(fraction, zeros)| {
                let digits: u64 = [digits, fraction].concat().parse().ok()?;
                digits.checked_mul(10u64.checked_pow(zeros)?)
            });
        let plain = success(digits.parse().ok());
        // Each form gives `None` for a number past 64 bits.
        match power.or(scaled).or(plain).parse(rest)? {
            (rest, Some(number)) if (min..=max).contains(&number) => Ok((rest, number)),
            _ => refuse(start, ParseErrorKind::OutOfRange { min, max }),
        }
    }
}

/// The digits of a fraction that count, and the zeros that an exponent of ten adds after them;
/// `None` if the number is not whole.
fn whole_scale<'a>(fraction: &'a str, exponent: &str) -> Option<(&'a str, u32)> {
    let fraction = fraction.trim_end_matches('0');
    let exponent: u32 = exponent.parse().unwrap_or(u32::MAX);
    let zeros = exponent.checked_sub(fraction.len().try_into().ok()?)?;
    Some((fraction, zeros))
}

/// Reads all of `text` with `parser`. `what` names the thing read, and `next` what may follow it.
pub(crate) fn parse_all<'a, T>(
    text: &'a str,
    (what, next): (&'static str, &'static str),
    parser: impl Parser<&'a str, Output = T, Error = Fault<'a>>,
) -> Result<T, ParseError> {
    let end = expect(next, (blank, nom::combinator::eof));
    let Fault { rest, kind } = match (expect(what, parser), end).parse(text) {
        Ok((_, (value, _))) => return Ok(value),
        Err(nom::Err::Error(fault) | nom::Err::Failure(fault)) => fault,
        Err(nom::Err::Incomplete(_)) => unreachable!("no parser here is streaming"),
    };
    Err(ParseError::at(text, text.len() - rest.len(), kind))
}

/// The line and the column, from 1, at which `rest` starts in `text`.
pub(crate) fn place(text: &str, rest: &str) -> (usize, usize) {
    let before = text[..text.len() - rest.len()].trim_start_matches('\u{feff}');
    let last_line = before.rsplit(['\n', '\r']).next().unwrap_or_default();
    let line_ends = before.matches(['\n', '\r']).count() - before.matches("\r\n").count();
    (line_ends + 1, last_line.chars().count() + 1)
}
