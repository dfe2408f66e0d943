//! Rows of pearls, and the game of Pearls before swine on them.

use std::fmt;
use std::str::FromStr;

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{opt, value};
use smallvec::SmallVec;

use crate::bouton;
use crate::moves::{Move, MoveError};
use crate::outcome::Convention;
use crate::rule::Rule;
use crate::text::{ParseError, Parsed, comma, expect, number, parse_all, word};

/// Rows of pearls. Rows keep their places, empty ones too.
///
/// Its own methods play Pearls before swine, which is misère Nim: take any number from one row,
/// and lose by taking the last pearl. For other rules see [`Game`](crate::Game).
///
/// It prints as `1 2 3`, and also parses from `(1 2 3)`, `1,2,3` and `[1, 2, 3]`. A row may be
/// written as `1e9` or `2^40`, and no rows at all as `()`. With `serde` it is a sequence of numbers. Up to six rows need no allocation.
///
/// ```
/// # use pearls_core::Position;
/// let position: Position = "3 4 5".parse()?;
/// let best = position.winning_move().expect("3 4 5 is a win");
/// assert_eq!(position.after(best)?.rows(), [1, 4, 5]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Position {
    rows: SmallVec<[u64; 6]>,
}

impl Position {
    /// The number of pearls in each row.
    pub fn rows(&self) -> &[u64] {
        &self.rows
    }

    /// Whether no pearl is left.
    ///
    /// ```
    /// # use pearls_core::Position;
    /// assert!(Position::from([0, 0]).is_over());
    /// ```
    pub fn is_over(&self) -> bool {
        self.rows.iter().all(|&size| size == 0)
    }

    /// Lists, lazily, every position one move away: row by row, by rising new size, and without
    /// the position that has no pearls.
    ///
    /// ```
    /// # use pearls_core::Position;
    /// let next: Vec<_> = Position::from([1, 2]).expand().map(|p| p.to_string()).collect();
    /// assert_eq!(next, ["0 2", "1 0", "1 1"]);
    /// ```
    pub fn expand(&self) -> impl Iterator<Item = Self> + '_ {
        let rows = self.rows.iter().enumerate();
        rows.flat_map(move |(row, &size)| (0..size).map(move |rest| self.with(row, &[rest])))
            .filter(|next| !next.is_over())
    }

    /// Whether the player to move can force a win. With no pearls left, that player has won.
    ///
    /// Takes one pass over the rows, whatever their sizes.
    ///
    /// ```
    /// # use pearls_core::Position;
    /// assert!(Position::from([3, 4, 5]).is_winning());
    /// ```
    pub fn is_winning(&self) -> bool {
        !self.is_losing()
    }

    /// Whether the player to move loses against perfect play.
    ///
    /// Takes one pass over the rows, whatever their sizes.
    ///
    /// ```
    /// # use pearls_core::Position;
    /// assert!(Position::from([1, 0, 0, 0]).is_losing());
    /// ```
    pub fn is_losing(&self) -> bool {
        bouton::is_losing(&self.rows, Convention::Misere)
    }

    /// Returns the first move, in the order of [`expand`](Self::expand), that leaves the opponent
    /// lost.
    ///
    /// Takes time linear in the number of rows, whatever their sizes.
    ///
    /// ```
    /// # use pearls_core::{Move, Position};
    /// assert_eq!(Position::from([5, 0]).winning_move(), Some(Move::take(0, 4)));
    /// assert_eq!(Position::from([2, 3, 4, 5]).winning_move(), None);
    /// ```
    pub fn winning_move(&self) -> Option<Move> {
        self.winning_moves().next()
    }

    /// Lists every move that leaves the opponent lost, in time linear in the number of rows.
    ///
    /// ```
    /// # use pearls_core::Position;
    /// assert_eq!(Position::from([3, 5, 7]).winning_moves().count(), 3);
    /// ```
    pub fn winning_moves(&self) -> impl Iterator<Item = Move> + '_ {
        bouton::winning_moves(&self.rows, Convention::Misere)
    }

    /// Returns the position after a move. Taking the last pearl is legal, and loses.
    ///
    /// # Errors
    ///
    /// If the row does not exist, or the move takes nothing, takes too much or splits the row.
    ///
    /// ```
    /// # use pearls_core::{Move, Position};
    /// assert_eq!(Position::from([3, 5]).after(Move::take(1, 2))?.rows(), [3, 3]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn after(&self, mv: Move) -> Result<Self, MoveError> {
        Ok(self.with(mv.row(), &Rule::Nim.check(&self.rows, mv)?))
    }

    pub(crate) fn largest(&self) -> u64 {
        self.rows.iter().copied().max().unwrap_or(0)
    }

    /// The index and the size of the one row that has pearls, if there is just one.
    pub(crate) fn lone_row(&self) -> Option<(usize, u64)> {
        let mut live = self
            .rows
            .iter()
            .copied()
            .enumerate()
            .filter(|&(_, size)| size > 0);
        let first = live.next()?;
        live.next().is_none().then_some(first)
    }

    pub(crate) fn allocated_bytes(&self) -> usize {
        usize::from(self.rows.spilled()) * self.rows.capacity() * size_of::<u64>()
    }

    /// The rows to `keep`, largest first.
    pub(crate) fn sorted(mut self, mut keep: impl FnMut(u64) -> bool) -> Self {
        self.rows.retain(|size| keep(*size));
        self.rows.sort_unstable();
        self.rows.reverse();
        self
    }

    pub(crate) fn push(&mut self, size: u64) {
        self.rows.push(size);
    }

    /// A copy in which one row has become `parts`.
    pub(crate) fn with(&self, row: usize, parts: &[u64]) -> Self {
        let mut copy = Self::from(self.rows());
        copy.replace(row, parts);
        copy
    }

    pub(crate) fn replace(&mut self, row: usize, parts: &[u64]) {
        let (&last, split_off) = parts.split_last().unwrap_or((&0, &[]));
        self.rows[row] = last;
        if !split_off.is_empty() {
            self.rows.insert_from_slice(row, split_off);
        }
    }

    /// Undoes a [`replace`](Self::replace) of a row of `size` by so many parts.
    pub(crate) fn restore(&mut self, row: usize, parts: usize, size: u64) {
        self.rows.drain(row..row + parts.saturating_sub(1));
        self.rows[row] = size;
    }
}

impl FromIterator<u64> for Position {
    fn from_iter<I: IntoIterator<Item = u64>>(rows: I) -> Self {
        let rows = rows.into_iter().collect();
        Self { rows }
    }
}

impl<const N: usize> From<[u64; N]> for Position {
    fn from(rows: [u64; N]) -> Self {
        rows.into_iter().collect()
    }
}

impl From<&[u64]> for Position {
    fn from(rows: &[u64]) -> Self {
        let rows = SmallVec::from_slice(rows);
        Self { rows }
    }
}

impl From<Vec<u64>> for Position {
    fn from(rows: Vec<u64>) -> Self {
        Self { rows: rows.into() }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some((first, rest)) = self.rows.split_first() else {
            return f.write_str("()");
        };
        write!(f, "{first}")?;
        rest.iter().try_for_each(|size| write!(f, " {size}"))
    }
}

impl FromStr for Position {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let expected = ("the size of a row, as in `3 4 5`", "the size of a row");
        parse_all(text, expected, alt((bracketed, rows)))
    }
}

fn rows(input: &str) -> Parsed<'_, Position> {
    let row = (number(0, u64::MAX), opt(alt((comma, word(";")))));
    let push = |mut position: Position, (size, _)| {
        position.rows.push(size);
        position
    };
    nom::multi::fold_many1(row, Position::default, push).parse(input)
}

fn bracketed(input: &str) -> Parsed<'_, Position> {
    let (input, (close, expected)) = alt((
        value((")", "the size of a row or `)`"), word("(")),
        value(("]", "the size of a row or `]`"), word("[")),
        value(("}", "the size of a row or `}`"), word("{")),
    ))
    .parse(input)?;
    (opt(rows), expect(expected, word(close)))
        .map(|(rows, ())| rows.unwrap_or_default())
        .parse(input)
}
