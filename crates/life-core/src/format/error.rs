//! What can go wrong in reading and writing a pattern.

use super::kind::Format;
use crate::number::NumberError;
use crate::pattern::MAX_LEVEL;
use crate::rule::RuleError;

/// A pattern that could not be read, with the place of the fault.
///
/// ```
/// # use life_core::Pattern;
/// let error = "x = 3, y = 1\n2o?o!".parse::<Pattern>().unwrap_err();
/// assert_eq!((error.line, error.column), (2, 3));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {kind}")]
#[non_exhaustive]
pub struct ReadError {
    /// The line, from 1.
    pub line: usize,
    /// The character within the line, from 1.
    pub column: usize,
    /// What is wrong.
    pub kind: ReadErrorKind,
}

#[cfg(feature = "rule-files")]
impl ReadError {
    /// The name of the rule file that the pattern needs; see [`RuleFiles`](crate::RuleFiles).
    pub fn missing_rule(&self) -> Option<String> {
        match &self.kind {
            ReadErrorKind::Rule(error) => error.missing_rule(),
            _ => None,
        }
    }
}

/// What is wrong with a pattern file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReadErrorKind {
    /// There is nothing but comments or white space.
    #[error("there is no pattern here: neither a header nor any cells")]
    Empty,
    /// The text is in no format that is known.
    #[error(
        "not a pattern: with no header, expected a picture of `.` and `O`, \
         RLE of `b`, `o` and `$`, or an apgcode"
    )]
    UnknownFormat,
    /// The file is a zip archive.
    #[error("this is a zip archive: unpack it, and open a pattern from it")]
    Archive,
    /// The gzip stream cannot be unpacked, and why.
    #[error("cannot unpack the gzip file: {0}")]
    Gzip(&'static str),
    /// Something else stands where this should.
    #[error("expected {expected}, found {}", describe(*.found))]
    Unexpected {
        /// What may stand here.
        expected: &'static str,
        /// What does; `None` at the end of a line.
        found: Option<char>,
    },
    /// The rule is malformed or not supported.
    #[error("{0}")]
    Rule(RuleError),
    /// The rule file that the pattern carries is malformed.
    #[cfg(feature = "rule-files")]
    #[error("in the rule file below the pattern: {0}")]
    RuleFile(crate::RuleFileErrorKind),
    /// A generation or a position is malformed or too large.
    #[error("{0}")]
    Number(NumberError),
    /// A cell has a state that the rule lacks.
    #[error("state {state} is past the rule's {states} states")]
    State {
        /// The cell's state.
        state: u64,
        /// How many states the rule has.
        states: u16,
    },
    /// A run count or a coordinate does not fit in 64 bits.
    #[error("the number is past the limit of 64 bits")]
    Overflow,
    /// Runs reach more than 2^62 cells across or down.
    #[error("the runs are past the limit of 2^62 cells a side")]
    TooWide,
    /// A macrocell node is more than 2^512 cells wide.
    #[error("the node is past the limit of 2^{MAX_LEVEL} cells a side")]
    TooDeep,
    /// A macrocell node names this child, which no earlier line defines.
    #[error("node {0} is used before it is defined")]
    ForwardReference(u64),
    /// A macrocell node names this child, which is not half its width.
    #[error("node {0} is of the wrong size for this parent")]
    ChildLevel(u64),
    /// Reading would take more than this many bytes; see [`ReadOptions`](crate::ReadOptions).
    #[error("the pattern is past the memory limit for reading, {0} bytes")]
    MemoryLimit(u64),
    /// The text is a code of Catagolue's that names a kind of pattern, such as `yl144_1_16_…`.
    #[error(
        "this `{0}` code names a kind of pattern and holds no cells: only `xs`, `xp` and `xq` codes do"
    )]
    CodeWithoutCells(&'static str),
    /// An Xlife file is put together from other patterns.
    #[error("Xlife's `#I` lines are not read: open the file in Xlife and save it as one picture")]
    Include,
    /// The file shows that its end is missing, and how.
    #[error("the file is cut short: {0}")]
    CutShort(&'static str),
    /// A LifeViewer script makes the cells, or some of them.
    #[error(
        "a LifeViewer script adds cells here, and scripts are not run: \
         copy the pattern out of LifeViewer, or delete the script"
    )]
    Script,
    /// A cell has this state, above 1, and the file names no rule that would give it a meaning.
    #[error("a cell has state {0}, but the file names no rule: give one that has this state")]
    StateWithoutRule(u64),
    /// An MCell file names a family of rules other than Life, and no rule of it.
    #[error("this game needs a `#RULE` line: add one, or give the rule")]
    GameWithoutRule,
    /// Words follow the rule, and may mean that it is another one.
    #[error("these words after the rule may change its meaning: write the rule alone")]
    WordsAfterRule,
    /// A still life's apgcode has another population than its prefix says.
    #[error("the apgcode is damaged or cut short: its prefix gives another number of cells")]
    WrongPopulation,
    /// The text holds a rule file and no pattern.
    #[error("this is a rule file, and holds no pattern")]
    OnlyRuleFile,
    /// No pattern could be read, and some bytes are not text.
    #[error("{NOT_TEXT}")]
    Encoding,
}

/// The cause and the cure, for an error or a warning.
pub(super) const NOT_TEXT: &str = "this is not UTF-8 text; if the file has another encoding, \
    convert it, as with `iconv -f WINDOWS-1252 -t UTF-8` or `iconv -f UTF-16LE -t UTF-8`";

impl ReadErrorKind {
    pub(super) fn at(self, at: usize) -> Fault {
        Fault { at, kind: self }
    }

    /// Whether the text did not fit the format tried, so that another reading may succeed.
    pub(super) fn is_syntax(&self) -> bool {
        matches!(
            self,
            Self::Empty | Self::UnknownFormat | Self::Unexpected { .. }
        )
    }
}

fn describe(found: Option<char>) -> String {
    found.map_or("the end of the line".to_owned(), |c| format!("{c:?}"))
}

/// An error, placed by its offset in the text.
#[derive(Debug)]
pub(super) struct Fault {
    pub at: usize,
    pub kind: ReadErrorKind,
}

/// Why a format cannot hold a pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The format is only read.
    #[error("{0} is read but not written: use RLE, plaintext, Life 1.06 or macrocell")]
    ReadOnly(Format),
    /// The format has only live and dead cells, and the pattern has others.
    #[error("{0} holds only two states: use RLE or macrocell")]
    TooManyStates(Format),
    /// The pattern is wider or higher than its rule's grid, so that a reader would cut it.
    #[error("the pattern is wider or higher than its rule's grid")]
    DoesNotFit,
    /// The pattern is too large for the format.
    #[error("the pattern is past {format}'s limit of {limit}")]
    TooLarge {
        /// The format asked for.
        format: Format,
        /// The limit, in words.
        limit: &'static str,
    },
}
