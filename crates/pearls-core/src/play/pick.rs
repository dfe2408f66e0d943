//! From the pearls that a player points at to a move, and back.

use std::ops::Range;

use super::error::PlayError;
use crate::game::Game;
use crate::moves::{Move, MoveError};
use crate::position::Position;
use crate::rule::{Rule, Take};

/// Pearls of one row that a player has chosen to take, and gaps at which to cut the row.
///
/// Pearls count from 0, and the gap `n` has `n` pearls before it. In a game where taking never
/// splits a row, such as Nim, only the number of pearls counts. In the others the pearls that stay
/// keep their places, so the parts stand in the order that the player sees.
///
/// ```
/// # use pearls_core::{Game, Move, Position, play::{Pick, PlayError}};
/// let kayles: Game = "kayles".parse()?;
/// let row = Position::from([7]);
/// assert_eq!(Pick::new(0).take(4..6).to_move(&kayles, &row), Ok(Move::split(0, 2, 4)));
/// let apart = Pick::new(0).take(1..2).take(4..5);
/// assert_eq!(apart.to_move(&kayles, &row), Err(PlayError::NotAdjacent));
/// # Ok::<(), pearls_core::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pick {
    row: usize,
    /// Rising runs of pearls, none empty, with pearls between any two.
    taken: Vec<Range<u64>>,
    /// Rising and distinct.
    cuts: Vec<u64>,
}

impl Pick {
    /// Nothing of a row, which counts from 0.
    pub const fn new(row: usize) -> Self {
        Self {
            row,
            taken: Vec::new(),
            cuts: Vec::new(),
        }
    }

    /// The pearls and cuts that show a move: a take without a split is from the end of its row.
    /// A move that does not fit the position shows nothing.
    ///
    /// ```
    /// # use pearls_core::{Move, Position, play::Pick};
    /// assert_eq!(Pick::of_move(Move::take(0, 2), &Position::from([7])), Pick::new(0).take(5..7));
    /// ```
    pub fn of_move(mv: Move, position: &Position) -> Self {
        let pick = Self::new(mv.row());
        let size = position.rows().get(mv.row()).copied().unwrap_or(0);
        if mv.is_numbered() || !mv.fits(size) {
            return pick;
        }
        let start = mv.left().unwrap_or(size - mv.count());
        let end = start + mv.count();
        let pick = match mv.count() {
            0 => pick.cut(start),
            _ => pick.take(start..end),
        };
        match mv.middle() {
            Some(middle) => pick.cut(end + middle),
            None => pick,
        }
    }

    /// Adds pearls to those that are taken.
    #[must_use]
    pub fn take(mut self, pearls: Range<u64>) -> Self {
        if pearls.is_empty() {
            return self;
        }
        // The runs that overlap or touch the new one become one with it.
        let first = self.taken.partition_point(|run| run.end < pearls.start);
        let after = self.taken.partition_point(|run| run.start <= pearls.end);
        let mut joined = pearls;
        for run in self.taken.drain(first..after) {
            joined = joined.start.min(run.start)..joined.end.max(run.end);
        }
        self.taken.insert(first, joined);
        self
    }

    /// Adds a cut at the gap that has `gap` pearls before it.
    #[must_use]
    pub fn cut(mut self, gap: u64) -> Self {
        if let Err(at) = self.cuts.binary_search(&gap) {
            self.cuts.insert(at, gap);
        }
        self
    }

    /// The index of the row, from 0.
    pub const fn row(&self) -> usize {
        self.row
    }

    /// Whether a pearl is taken.
    pub fn is_taken(&self, pearl: u64) -> bool {
        self.taken.iter().any(|run| run.contains(&pearl))
    }

    /// The gaps that are cut, rising.
    pub fn cuts(&self) -> &[u64] {
        &self.cuts
    }

    /// The legal move that this pick shows.
    ///
    /// # Errors
    ///
    /// If it shows none. No other move is made in its place.
    pub fn to_move(&self, game: &Game, position: &Position) -> Result<Move, PlayError> {
        let row = self.row;
        let rows = position.rows().len();
        let size = *position
            .rows()
            .get(row)
            .ok_or(MoveError::NoSuchRow { row, rows })?;
        let last_pearl = self.taken.last().map(|run| run.end);
        let furthest = last_pearl.max(self.cuts.last().copied());
        if furthest.ok_or(PlayError::NothingPicked)? > size {
            return Err(MoveError::TooFewPearls { row, size }.into());
        }
        let count = self.taken.iter().map(|run| run.end - run.start).sum();
        let mv = if self.cuts.is_empty() && !taking_may_split(&game.rule) {
            Move::take(row, count)
        } else {
            let parts = self.parts(size);
            // Two runs are one move only as the two gaps of a split in three.
            let is_three_way = parts.len() == 3 && self.cuts.is_empty() && game.needs_cuts();
            if self.taken.len() > 1 + usize::from(is_three_way) {
                return Err(PlayError::NotAdjacent);
            }
            match parts[..] {
                [] | [_] => Move::take(row, count),
                [left, _] => Move::split(row, count, left),
                [left, middle, _] => Move::split_twice(row, count, left, middle),
                _ => return Err(PlayError::TooManyParts),
            }
        };
        game.after(position, mv)?;
        Ok(mv)
    }

    /// The sizes of the pieces that stay, in their order.
    fn parts(&self, size: u64) -> Vec<u64> {
        let mut runs = self.taken.iter().cloned().peekable();
        let mut breaks = Vec::new();
        for &gap in self.cuts.iter().chain([&size]) {
            while let Some(run) = runs.next_if(|run| run.start < gap) {
                breaks.push(run);
            }
            breaks.push(gap..gap);
        }
        let mut parts = Vec::new();
        let mut start = 0;
        for gone in breaks {
            if gone.start > start {
                parts.push(gone.start - start);
            }
            start = start.max(gone.end);
        }
        parts
    }
}

fn taking_may_split(rule: &Rule) -> bool {
    let Some(code) = rule.code() else {
        return rule.function().is_some();
    };
    let mut digits = code.digits().skip(usize::from(code.take(0).is_some()));
    digits.any(|digit| digit & Take::SPLITS != 0)
}

impl Game {
    /// Whether some moves need a [`Pick::cut`]: splits that take nothing, or leave three rows.
    ///
    /// ```
    /// # use pearls_core::Game;
    /// assert!("lasker".parse::<Game>()?.needs_cuts());
    /// assert!(!"kayles".parse::<Game>()?.needs_cuts());
    /// # Ok::<(), pearls_core::ParseError>(())
    /// ```
    pub fn needs_cuts(&self) -> bool {
        match &self.rule {
            Rule::Nim => false,
            Rule::Code(code) => code.take(0).is_some() || code.max_parts() > 2,
            Rule::Function(_) => true,
        }
    }
}
