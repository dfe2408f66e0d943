//! Which moves a heap has: the one place that knows the families of games.

mod amounts;
mod code;
mod function;
mod moves;
mod take;

use std::sync::Arc;

pub(crate) use self::amounts::Amounts;
pub(crate) use self::code::{Code, Tail, Takes};
pub(crate) use self::function::Function;
use self::function::Options;
use self::moves::{RowMoves, Source};
pub(crate) use self::take::Take;
use self::take::TakeMoves;
use crate::budget::SolveError;
use crate::moves::{Move, MoveError, Parts};

/// The most amounts in a subtraction set, and the greatest amount that an all-but game excludes.
pub(crate) const MAX_AMOUNTS: usize = 10_000;

/// Where a row's moves can only be counted by listing them, this many are.
pub(crate) const MAX_LISTED: usize = 4096;

/// The moves of a heap game, apart from who wins at its end.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Rule {
    #[default]
    Nim,
    Code(Arc<Code>),
    Function(Function),
}

impl From<Code> for Rule {
    fn from(code: Code) -> Self {
        if code.cycle() == Some((1, 1)) && code.is_subtraction() {
            Self::Nim
        } else {
            Self::Code(Arc::new(code))
        }
    }
}

impl Rule {
    pub(crate) fn code(&self) -> Option<&Code> {
        match self {
            Self::Code(code) => Some(code),
            _ => None,
        }
    }

    pub(crate) fn function(&self) -> Option<&Function> {
        match self {
            Self::Function(function) => Some(function),
            _ => None,
        }
    }

    /// The takes that fit in a heap, by rising count. A function has none.
    pub(crate) fn takes(&self, size: u64) -> Takes<'_> {
        match self {
            Self::Nim => Takes::any_up_to(size),
            Self::Code(code) => code.takes(size),
            Self::Function(_) => Takes::any_up_to(0),
        }
    }

    /// The moves of one row and what they leave, by rising remainder, or in a function's order.
    pub(crate) fn moves(&self, row: usize, size: u64) -> RowMoves<'_> {
        let source = match self {
            Self::Function(function) => Source::Function(function.options(size), 0),
            _ => Source::Code(self.takes(size), None),
        };
        RowMoves { row, size, source }
    }

    /// What each of the [`moves`](Self::moves) leaves, as an iterator that borrows nothing.
    pub(crate) fn owned_options(&self, size: u64) -> Options {
        if let Self::Function(function) = self {
            return function.options(size);
        }
        let mut takes = Vec::from_iter(self.takes(size));
        let mut moves: Option<TakeMoves> = None;
        Box::new(std::iter::from_fn(move || {
            loop {
                if let Some(mv) = moves.as_mut().and_then(TakeMoves::next) {
                    return Some(mv.parts(size));
                }
                moves = Some(takes.pop()?.moves(0, size));
            }
        }))
    }

    /// Calls `visit` with what each move leaves of a heap, far faster than they can be listed.
    #[inline]
    pub(crate) fn for_each_option(&self, size: u64, mut visit: impl FnMut(&[u64])) {
        if let Self::Function(function) = self {
            for parts in function.options(size) {
                visit(&parts);
            }
        }
        for take in self.takes(size) {
            take.for_each_option(size, &mut visit);
        }
    }

    /// Refuses a heap from which a function gives an option that is no smaller.
    pub(crate) fn check_heap(&self, heap: u64) -> Result<(), SolveError> {
        let grows = |parts: Parts| heap == 0 || parts.iter().any(|&part| part >= heap);
        if self.function().is_some_and(|f| f.options(heap).any(grows)) {
            Err(SolveError::NotSmaller { heap })
        } else {
            Ok(())
        }
    }

    /// Whether each take's moves are its [`Take::lefts`], and the takes are few.
    fn is_countable(&self) -> bool {
        self.code()
            .is_some_and(|code| code.tail == Tail::None && code.max_parts() <= 2)
    }

    /// How many [`moves`](Self::moves) a row has, or [`MAX_LISTED`] if that takes a list of more.
    pub(crate) fn count_moves(&self, size: u64) -> u128 {
        if matches!(self, Self::Nim) {
            size.into()
        } else if self.is_countable() {
            let lefts = self.takes(size).map(|take| take.lefts(size - take.count));
            lefts.map(|lefts| u128::from(lefts.end - lefts.start)).sum()
        } else {
            self.moves(0, size).take(MAX_LISTED).count() as u128
        }
    }

    /// The one of a row's [`moves`](Self::moves) at `place`, which is below their count.
    pub(crate) fn nth_move(&self, row: usize, size: u64, mut place: u128) -> Option<Move> {
        if matches!(self, Self::Nim) {
            return Some(Move::take(row, size - place as u64));
        }
        if !self.is_countable() {
            return Some(self.moves(row, size).nth(place as usize)?.0);
        }
        for take in self.takes(size).rev() {
            let lefts = take.lefts(size - take.count);
            let Some(later) = place.checked_sub((lefts.end - lefts.start).into()) else {
                return Some(Move::split(row, take.count, lefts.start + place as u64));
            };
            place = later;
        }
        None
    }

    pub(crate) fn has_move(&self, size: u64) -> bool {
        match self {
            Self::Nim => size > 0,
            Self::Code(_) => self
                .takes(size)
                .any(|take| take.moves(0, size).next().is_some()),
            Self::Function(function) => function.options(size).next().is_some(),
        }
    }

    /// Checks a move, and returns the parts that it leaves of its row.
    pub(crate) fn check(&self, rows: &[u64], mv: Move) -> Result<Parts, MoveError> {
        let row = mv.row();
        let count = mv.count();
        let no_row = MoveError::NoSuchRow {
            row,
            rows: rows.len(),
        };
        let size = *rows.get(row).ok_or(no_row)?;
        let take = match self {
            Self::Function(_) => return self.check_option(size, mv),
            _ if mv.is_numbered() => return Err(MoveError::NoSuchOption { row }),
            Self::Nim => (count > 0).then_some(Take::plain(count)),
            Self::Code(code) => code.take(count),
        };
        let take = take.ok_or(MoveError::WrongCount { count })?;
        if !mv.fits(size) {
            return Err(MoveError::TooFewPearls { row, size });
        }
        let left = mv.parts(size);
        match left.len() as u8 {
            parts if !take.may_leave(parts) => Err(MoveError::WrongParts { count, parts }),
            _ if take.is_unequal() && sorted(left.clone()).windows(2).any(|w| w[0] == w[1]) => {
                Err(MoveError::EqualParts { count })
            }
            _ => Ok(left),
        }
    }

    /// Finds a move among a function's options. Its parts may stand in any order.
    fn check_option(&self, size: u64, mv: Move) -> Result<Parts, MoveError> {
        let row = mv.row();
        if !mv.is_numbered() && !mv.fits(size) {
            return Err(MoveError::TooFewPearls { row, size });
        }
        for (listed, parts) in self.moves(row, size) {
            if mv.is_numbered() {
                if listed == mv {
                    return Ok(parts);
                }
            } else if sorted(parts) == sorted(mv.parts(size)) {
                return Ok(mv.parts(size));
            }
        }
        Err(MoveError::NoSuchOption { row })
    }
}

fn sorted(mut parts: Parts) -> Parts {
    parts.sort_unstable();
    parts
}
