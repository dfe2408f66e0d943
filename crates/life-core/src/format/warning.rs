//! What is worth saying about a file that could be read.

use std::fmt;

use super::error::{NOT_TEXT, ReadErrorKind};
use crate::number::Count;

/// Something in a file that was read, but perhaps not as its author meant.
///
/// ```
/// # use life_core::format::{PatternFile, ReadWarningKind};
/// let file = PatternFile::read(b"x = 3, y = 1\n3o")?;
/// assert_eq!(file.warnings()[0].kind, ReadWarningKind::NoEnd);
/// # Ok::<(), life_core::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadWarning {
    /// The line, from 1.
    pub line: usize,
    /// The character within the line, from 1.
    pub column: usize,
    /// What was noticed.
    pub kind: ReadWarningKind,
}

/// What a [`ReadWarning`] is about. A file gets at most one of each kind, at its first place.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReadWarningKind {
    /// Some bytes are not text. They stood where no cell does, as in a comment.
    Encoding,
    /// Under a rule of two states, a letter such as `x` was taken as a live cell, as in Golly.
    TakenAsAlive,
    /// RLE fills the size that its header states, but lacks its `!`.
    NoEnd,
    /// Another pattern begins here.
    MorePatterns,
    /// A pattern could not be read; [`PatternFile::errors`](crate::PatternFile::errors) has all.
    UnreadablePattern(ReadErrorKind),
    /// The caller's rule lacks a state that the file uses, so some cells died or changed.
    StatesChanged,
    /// The file puts this many cells outside the grid that it names. They were cut, as in Golly.
    OutsideGrid(Count),
    /// A saved run has a LifeViewer script in its comments that would add cells. It was not run.
    ScriptNotRun,
}

impl fmt::Display for ReadWarning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "line {}, column {}: {}",
            self.line, self.column, self.kind
        )
    }
}

impl fmt::Display for ReadWarningKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Encoding => f.write_str(NOT_TEXT),
            Self::TakenAsAlive => f.write_str("this letter is taken as a live cell, as in Golly"),
            Self::NoEnd => f.write_str("the pattern has no `!`, so its last row may be cut short"),
            Self::MorePatterns => {
                f.write_str("the file holds more than one pattern; the second begins here")
            }
            Self::UnreadablePattern(why) => write!(f, "a pattern could not be read: {why}"),
            Self::StatesChanged => f.write_str(
                "the chosen rule lacks states that the file uses: \
                 dying cells are left out, and others take the nearest state",
            ),
            Self::OutsideGrid(cells) => {
                let noun = if *cells == 1 { "cell" } else { "cells" };
                write!(
                    f,
                    "left out {cells} {noun} outside the grid that the file names, as Golly does"
                )
            }
            Self::ScriptNotRun => {
                f.write_str("a LifeViewer script would add cells here, and scripts are not run")
            }
        }
    }
}

/// What a file holds beside its first pattern, and would lose if that were saved over it.
///
/// It prints as a noun, such as "its timeline".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Omission {
    /// More patterns, whether or not they could be read.
    FurtherPatterns,
    /// The frames of Golly's timeline.
    Timeline,
    /// Bytes that are not text.
    UndecodedBytes,
    /// Cells outside the grid that the file names.
    CellsOutsideGrid,
    /// Marks, colours or dying cells that the caller's rule lacks.
    States,
    /// A rule file that is not the pattern's rule.
    RuleFile,
}

impl fmt::Display for Omission {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::FurtherPatterns => "its further patterns",
            Self::Timeline => "its timeline",
            Self::UndecodedBytes => "its bytes that are not UTF-8 text",
            Self::CellsOutsideGrid => "its cells outside the grid",
            Self::States => "its states that the chosen rule lacks",
            Self::RuleFile => "the rule file that it carries",
        })
    }
}
