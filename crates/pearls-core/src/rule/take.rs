//! One digit of a code: an amount to take, and what that may leave.

use std::ops::Range;

use crate::moves::Move;

/// One non-zero digit of a code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Take {
    pub(crate) count: u64,
    /// Bit `n`, up to 3, allows leaving `n` heaps. The next is [`UNEQUAL`](Self::UNEQUAL).
    pub(crate) digit: u8,
}

impl Take {
    /// The digit of a subtraction game: leave nothing or one heap.
    pub(crate) const PLAIN: u8 = 3;
    /// The digit of Kayles: take from anywhere in a row, leaving up to two heaps.
    pub(crate) const ANYWHERE: u8 = 7;
    /// The bits that allow a split.
    pub(crate) const SPLITS: u8 = 12;
    /// The bit of `!`: the heaps that are left must differ in size.
    pub(crate) const UNEQUAL: u8 = 16;

    /// A take of a subtraction game.
    pub(crate) const fn plain(count: u64) -> Self {
        Self {
            count,
            digit: Self::PLAIN,
        }
    }

    pub(crate) const fn may_leave(self, parts: u8) -> bool {
        self.digit >> parts & 1 == 1
    }

    /// Whether it may leave `rest` pearls without splitting them.
    pub(crate) const fn may_leave_whole(self, rest: u64) -> bool {
        self.may_leave((rest > 0) as u8)
    }

    pub(crate) const fn is_unequal(self) -> bool {
        self.digit & Self::UNEQUAL != 0
    }

    /// The sizes that the smaller of two parts may have when it leaves `rest` pearls; 0 is no split.
    pub(crate) const fn lefts(self, rest: u64) -> Range<u64> {
        let last = if self.may_leave(2) {
            rest.saturating_sub(self.is_unequal() as u64) / 2
        } else {
            0
        };
        let first = if self.may_leave_whole(rest) { 0 } else { 1 };
        first..last + 1
    }

    /// The sizes that the smallest of three parts may have.
    pub(crate) const fn firsts(self, rest: u64) -> Range<u64> {
        if self.may_leave(3) {
            1..(rest / 3).saturating_sub(self.is_unequal() as u64) + 1
        } else {
            1..1
        }
    }

    /// The sizes that the middle part may have, beside one of the [`firsts`](Self::firsts).
    pub(crate) const fn middles(self, rest: u64, first: u64) -> Range<u64> {
        let gap = self.is_unequal() as u64;
        first + gap..(rest - first - gap) / 2 + 1
    }

    /// Its moves in a row: no split, then two parts, then three, each by rising parts.
    pub(crate) fn moves(self, row: usize, size: u64) -> TakeMoves {
        let rest = size - self.count;
        TakeMoves {
            take: self,
            row,
            rest,
            first: 0,
            middles: self.lefts(rest),
            firsts: self.firsts(rest),
        }
    }

    /// Calls `visit` with the non-empty parts that each of its [`moves`](Self::moves) leaves.
    #[inline]
    pub(crate) fn for_each_option(self, size: u64, visit: &mut impl FnMut(&[u64])) {
        let rest = size - self.count;
        if rest == 0 && self.may_leave(0) {
            visit(&[]);
        }
        if rest > 0 && self.may_leave(1) {
            visit(&[rest]);
        }
        for left in 1..self.lefts(rest).end {
            visit(&[left, rest - left]);
        }
        for first in self.firsts(rest) {
            for middle in self.middles(rest, first) {
                visit(&[first, middle, rest - first - middle]);
            }
        }
    }
}

/// The iterator of [`Take::moves`].
pub(crate) struct TakeMoves {
    take: Take,
    row: usize,
    rest: u64,
    /// The smallest of three parts, or 0 while the moves leave fewer; and the sizes that are still to
    /// come for the next part, and for that smallest one.
    first: u64,
    middles: Range<u64>,
    firsts: Range<u64>,
}

impl Iterator for TakeMoves {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        if self.middles.is_empty() {
            self.first = self.firsts.next()?;
            self.middles = self.take.middles(self.rest, self.first);
        }
        Some(Move::split_twice(
            self.row,
            self.take.count,
            self.first,
            self.middles.next()?,
        ))
    }
}
