//! A move, its text form, and why one can be illegal.

use std::fmt;
use std::str::FromStr;

use nom::Parser;
use nom::branch::alt;
use nom::combinator::opt;
use nom::sequence::preceded;
use smallvec::SmallVec;

use crate::text::{ParseError, Parsed, comma, expect, number, parse_all, word};

/// The heaps that a move leaves of its row. None is empty.
pub(crate) type Parts = SmallVec<[u64; 3]>;

/// Taking pearls from one row, which may split it in two or three.
///
/// Rows count from 0 in Rust and from 1 in text. A move prints as `take 2 from row 1`,
/// `take 1 from row 2, splitting off 3 and 4` or, if it takes nothing, `split 3 off row 1`. It also
/// parses from the short `ROW COUNT [LEFT [MIDDLE]]`. With `serde` it is its text.
///
/// An option of [`Game::from_fn`](crate::Game::from_fn) that is no such move goes by its place in
/// the function's list, as `option 5 of row 2`, and its count is 0.
///
/// ```
/// # use pearls_core::Move;
/// assert_eq!(Move::take(0, 2).to_string(), "take 2 from row 1");
/// assert_eq!("2 1 3".parse(), Ok(Move::split(1, 1, 3)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    row: usize,
    count: u64,
    left: u64,
    /// Without a `left`, this is 0 or the number of an option, from 1.
    middle: u64,
}

impl Move {
    /// Takes `count` pearls from the end of a row.
    ///
    /// ```
    /// # use pearls_core::Move;
    /// assert_eq!(Move::take(0, 2).to_string(), "take 2 from row 1");
    /// ```
    pub const fn take(row: usize, count: u64) -> Self {
        Self::split(row, count, 0)
    }

    /// Takes `count` pearls from inside a row, so that `left` pearls stand in one row and the
    /// rest in the next. With a `left` of 0 this is [`take`](Self::take).
    ///
    /// ```
    /// # use pearls_core::Move;
    /// assert_eq!(Move::split(0, 1, 3).to_string(), "take 1 from row 1, splitting off 3");
    /// ```
    pub const fn split(row: usize, count: u64, left: u64) -> Self {
        Self::split_twice(row, count, 0, left)
    }

    /// Takes `count` pearls so that three rows are left: of `left`, of `middle` and of the rest.
    /// With either of the two 0, this is [`split`](Self::split).
    ///
    /// ```
    /// # use pearls_core::Move;
    /// assert_eq!("take 1 from row 1, splitting off 3 and 4".parse(), Ok(Move::split_twice(0, 1, 3, 4)));
    /// ```
    pub const fn split_twice(row: usize, count: u64, left: u64, middle: u64) -> Self {
        let (left, middle) = if left == 0 {
            (middle, 0)
        } else {
            (left, middle)
        };
        Self {
            row,
            count,
            left,
            middle,
        }
    }

    /// The option at `index` in a function's list.
    pub(crate) const fn numbered(row: usize, index: u64) -> Self {
        Self {
            row,
            count: 0,
            left: 0,
            middle: index + 1,
        }
    }

    /// The same move in another row.
    pub(crate) const fn in_row(self, row: usize) -> Self {
        Self { row, ..self }
    }

    pub(crate) const fn is_numbered(self) -> bool {
        self.left == 0 && self.middle > 0
    }

    /// The index of the row, from 0.
    pub const fn row(self) -> usize {
        self.row
    }

    /// How many pearls are taken.
    pub const fn count(self) -> u64 {
        self.count
    }

    /// The size of the first part, if the move splits its row.
    pub const fn left(self) -> Option<u64> {
        if self.left == 0 {
            None
        } else {
            Some(self.left)
        }
    }

    /// The size of the second part, if the move splits its row in three.
    pub const fn middle(self) -> Option<u64> {
        if self.left == 0 || self.middle == 0 {
            None
        } else {
            Some(self.middle)
        }
    }

    /// Whether a row has the pearls that the move takes and splits off.
    pub(crate) fn fits(self, size: u64) -> bool {
        [self.count, self.left, self.middle]
            .into_iter()
            .try_fold(size, u64::checked_sub)
            .is_some()
    }

    /// What a move that [`fits`](Self::fits), and is not numbered, leaves of a row.
    #[inline]
    pub(crate) fn parts(self, size: u64) -> Parts {
        let rest = size - self.count - self.left - self.middle;
        let split_off = usize::from(self.left > 0) + usize::from(self.middle > 0);
        let mut parts = [self.left, self.middle, 0];
        parts[split_off] = rest;
        Parts::from_buf_and_len(parts, split_off + usize::from(rest > 0))
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = ordinal(self.row);
        if self.is_numbered() {
            return write!(f, "option {} of row {row}", self.middle);
        }
        let Some(left) = self.left() else {
            return write!(f, "take {} from row {row}", self.count);
        };
        let parts = match self.middle() {
            Some(middle) => format!("{left} and {middle}"),
            None => left.to_string(),
        };
        match self.count {
            0 => write!(f, "split {parts} off row {row}"),
            count => write!(f, "take {count} from row {row}, splitting off {parts}"),
        }
    }
}

impl FromStr for Move {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let what = "a move, as `take 2 from row 1` or `ROW COUNT`";
        parse_all(
            text,
            (what, "the end of the move"),
            alt((long, split_only, numbered, short)),
        )
    }
}

fn ordinal(row: usize) -> u128 {
    row as u128 + 1
}

fn row(input: &str) -> Parsed<'_, usize> {
    number(1, u32::MAX.into())
        .map(|row| (row - 1) as usize)
        .parse(input)
}

fn count(input: &str) -> Parsed<'_, u64> {
    expect("a number of pearls", number(0, u64::MAX))(input)
}

fn long(input: &str) -> Parsed<'_, Move> {
    let from = (expect("`from`", word("from")), opt(word("row")));
    let splitting = (opt(word(",")), word("splitting"), opt(word("off")));
    (
        preceded(word("take"), count),
        preceded(from, expect("the number of a row", row)),
        opt(preceded(splitting, count)),
        opt(preceded(word("and"), count)),
    )
        .map(|(count, row, left, middle)| {
            Move::split_twice(row, count, left.unwrap_or(0), middle.unwrap_or(0))
        })
        .parse(input)
}

fn split_only(input: &str) -> Parsed<'_, Move> {
    let part = || expect("the size of a part", number(1, u64::MAX));
    let off = (expect("`off`", word("off")), opt(word("row")));
    (
        preceded(word("split"), part()),
        opt(preceded(word("and"), part())),
        preceded(off, expect("the number of a row", row)),
    )
        .map(|(left, middle, row)| Move::split_twice(row, 0, left, middle.unwrap_or(0)))
        .parse(input)
}

fn numbered(input: &str) -> Parsed<'_, Move> {
    let place = expect("the number of an option", number(1, u64::MAX));
    let of = (expect("`of`", word("of")), opt(word("row")));
    (
        preceded(word("option"), place),
        preceded(of, expect("the number of a row", row)),
    )
        .map(|(place, row)| Move::numbered(row, place - 1))
        .parse(input)
}

fn short(input: &str) -> Parsed<'_, Move> {
    let part = || opt(preceded(opt(comma), number(0, u64::MAX))).map(|part| part.unwrap_or(0));
    (row, preceded(opt(comma), count), part(), part())
        .map(|(row, count, left, middle)| Move::split_twice(row, count, left, middle))
        .parse(input)
}

fn taking(count: u64) -> String {
    match count {
        0 => "a move that takes nothing".into(),
        _ => format!("taking {count}"),
    }
}

/// Why a move is illegal. The fields count rows from 0, and the messages from 1.
///
/// ```
/// # use pearls_core::{Move, Position};
/// let error = Position::from([3, 5]).after(Move::take(2, 1)).unwrap_err();
/// assert_eq!(error.to_string(), "there is no row 3: the position has 2");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The position has no such row.
    #[error("there is no row {}: the position has {rows}", ordinal(*row))]
    NoSuchRow {
        /// The row asked for.
        row: usize,
        /// How many rows there are.
        rows: usize,
    },
    /// The row is too short for what the move takes and leaves.
    #[error("row {} has only {size}, too few for this move", ordinal(*row))]
    TooFewPearls {
        /// The row asked for.
        row: usize,
        /// How many pearls it has.
        size: u64,
    },
    /// The game never allows taking this many.
    #[error("this game does not allow {}", taking(*count))]
    WrongCount {
        /// How many the move takes.
        count: u64,
    },
    /// The game allows taking this many, but not what the move leaves.
    #[error(
        "in this game, {} may not {}",
        taking(*count),
        match parts { 0 => "empty a row", 1 => "leave the row in one piece", 2 => "split a row in two", _ => "split a row in three" }
    )]
    WrongParts {
        /// How many the move takes.
        count: u64,
        /// How many non-empty parts it leaves of its row: 0 to 3.
        parts: u8,
    },
    /// The game allows this split only into parts that differ in size.
    #[error("in this game, {} may not leave equal parts", taking(*count))]
    EqualParts {
        /// How many the move takes.
        count: u64,
    },
    /// The game's function does not list this option of the row.
    #[error("row {} has no such option in this game", ordinal(*row))]
    NoSuchOption {
        /// The row asked for.
        row: usize,
    },
}
