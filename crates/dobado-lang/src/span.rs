//! Places in a program's text.

use std::ops::Range;

/// A place between two characters of a text.
///
/// A line ends at LF, CRLF or a lone CR. A byte order mark at the start takes no column.
/// The Language Server Protocol's position is `line - 1` and `utf16_column - 1`.
///
/// ```
/// let token = dobado_lang::tokens("\n🤖 IF").last().unwrap();
/// let at = token.span.start;
/// assert_eq!((at.offset, at.line, at.column, at.utf16_column), (6, 2, 3, 4));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Location {
    /// The number of bytes before it.
    pub offset: usize,
    /// The line, from 1.
    pub line: usize,
    /// The column in characters, from 1.
    pub column: usize,
    /// The column in UTF-16 code units, from 1.
    pub utf16_column: usize,
}

/// A stretch of a text, from `start` up to but not including `end`.
///
/// ```
/// let text = "IF laserScan = wall";
/// let token = dobado_lang::tokens(text).nth(1).unwrap();
/// assert_eq!(&text[token.span.range()], "laserScan");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Span {
    /// Where it starts.
    pub start: Location,
    /// Where it ends.
    pub end: Location,
}

impl Span {
    /// The bytes that it covers.
    ///
    /// ```
    /// assert_eq!(dobado_lang::tokens(" IF").next().unwrap().span.range(), 1..3);
    /// ```
    pub const fn range(&self) -> Range<usize> {
        self.start.offset..self.end.offset
    }
}

/// A [`Span`] in half the room, for a text within the size limit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PackedSpan([[u32; 4]; 2]);

impl From<Span> for PackedSpan {
    fn from(span: Span) -> Self {
        Self(
            [span.start, span.end]
                .map(|at| [at.offset, at.line, at.column, at.utf16_column].map(|n| n as u32)),
        )
    }
}

impl From<PackedSpan> for Span {
    fn from(packed: PackedSpan) -> Self {
        let [start, end] = packed.0.map(|numbers| {
            let [offset, line, column, utf16_column] = numbers.map(|n| n as usize);
            Location {
                offset,
                line,
                column,
                utf16_column,
            }
        });
        Self { start, end }
    }
}

/// Turns rising offsets into locations, reading the text once.
#[derive(Clone, Debug)]
pub(crate) struct Locator<'a> {
    text: &'a str,
    at: Location,
}

impl<'a> Locator<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        let offset = text.len() - without_bom(text).len();
        Self {
            text,
            at: Location {
                offset,
                line: 1,
                column: 1,
                utf16_column: 1,
            },
        }
    }

    pub(crate) fn locate(&mut self, offset: usize) -> Location {
        let bytes = self.text.as_bytes();
        let at = &mut self.at;
        for index in at.offset..offset {
            match bytes[index] {
                b'\r' if bytes.get(index + 1) == Some(&b'\n') => {}
                b'\r' | b'\n' => {
                    at.line += 1;
                    at.column = 1;
                    at.utf16_column = 1;
                }
                0x80..0xc0 => {} // The tail of a character.
                first => {
                    at.column += 1;
                    at.utf16_column += 1 + usize::from(first >= 0xf0);
                }
            }
        }
        at.offset = at.offset.max(offset);
        Location { offset, ..*at }
    }

    pub(crate) fn span(&mut self, range: Range<usize>) -> Span {
        Span {
            start: self.locate(range.start),
            end: self.locate(range.end),
        }
    }
}

pub(crate) fn without_bom(text: &str) -> &str {
    text.strip_prefix('\u{feff}').unwrap_or(text)
}

pub(crate) fn is_line_end(c: char) -> bool {
    matches!(c, '\n' | '\r')
}

/// Where `part`, a slice of `text`, lies in it.
pub(crate) fn range_of(text: &str, part: &str) -> Range<usize> {
    let start = nom::Offset::offset(text, part);
    start..start + part.len()
}
