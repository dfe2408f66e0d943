//! Which moves a heap has: the one place that knows the families of games.

mod amounts;
mod code;
mod function;
mod take;

use std::sync::Arc;

pub(crate) use self::amounts::Amounts;
pub(crate) use self::code::{Code, Tail};
pub(crate) use self::function::Function;
use self::function::Options;
pub(crate) use self::take::Take;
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
    pub(crate) fn takes(&self, size: u64) -> impl DoubleEndedIterator<Item = Take> + '_ {
        let any = if matches!(self, Self::Nim) { size } else { 0 };
        let digit = Take::PLAIN;
        let any = (1..=any).map(move |count| Take { count, digit });
        let listed = self.code().map_or(&[][..], |code| code.listed_takes(size));
        let tail = self.code().map(|code| code.tail_takes(size));
        any.chain(listed.iter().copied())
            .chain(tail.into_iter().flatten())
    }

    /// The moves of one row and what they leave, by rising remainder, or in a function's order.
    pub(crate) fn moves(&self, row: usize, size: u64) -> impl Iterator<Item = (Move, Parts)> + '_ {
        let mut given = self.function().map(|function| function.moves(row, size));
        let mut coded = self
            .takes(size)
            .rev()
            .flat_map(move |take| take.moves(row, size));
        std::iter::from_fn(move || match &mut given {
            Some(given) => given.next(),
            None => coded.next().map(|mv| (mv, mv.parts(size))),
        })
    }

    /// What each of the [`moves`](Self::moves) leaves, as an iterator that borrows nothing.
    pub(crate) fn owned_options(&self, size: u64) -> Options {
        if let Self::Function(function) = self {
            return function.options(size);
        }
        let takes = Vec::from_iter(self.takes(size).rev());
        let moves = takes.into_iter().flat_map(move |take| take.moves(0, size));
        Box::new(moves.map(move |mv| mv.parts(size)))
    }

    /// Calls `visit` with what each move leaves of a heap, far faster than they can be listed.
    #[inline]
    pub(crate) fn for_each_option(&self, size: u64, mut visit: impl FnMut(&[u64])) {
        match self {
            Self::Function(function) => function.options(size).for_each(|parts| visit(&parts)),
            _ => (self.takes(size)).for_each(|take| take.for_each_option(size, &mut visit)),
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
        } else if !self.is_countable() {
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
        let digit = Take::PLAIN;
        let take = match self {
            Self::Function(function) => return check_option(function, size, mv),
            _ if mv.is_numbered() => return Err(MoveError::NoSuchOption { row }),
            Self::Nim => (count > 0).then_some(Take { count, digit }),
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
}

/// Finds a move among a function's options. Its parts may stand in any order.
fn check_option(function: &Function, size: u64, mv: Move) -> Result<Parts, MoveError> {
    let row = mv.row();
    let mut moves = function.moves(mv.row(), size);
    let found = if mv.is_numbered() {
        moves
            .find(|(listed, _)| *listed == mv)
            .map(|(_, parts)| parts)
    } else if mv.fits(size) {
        let wanted = sorted(mv.parts(size));
        moves
            .any(|(_, parts)| sorted(parts) == wanted)
            .then(|| mv.parts(size))
    } else {
        return Err(MoveError::TooFewPearls { row, size });
    };
    found.ok_or(MoveError::NoSuchOption { row })
}

fn sorted(mut parts: Parts) -> Parts {
    parts.sort_unstable();
    parts
}
