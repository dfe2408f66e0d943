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
        !self.may_leave_whole(rest) as u64..last + 1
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
    pub(crate) fn moves(self, row: usize, size: u64) -> impl Iterator<Item = Move> {
        let rest = size - self.count;
        let mut first = 0;
        let mut last = self.lefts(rest);
        let mut firsts = self.firsts(rest);
        std::iter::from_fn(move || {
            if last.is_empty() {
                first = firsts.next()?;
                last = self.middles(rest, first);
            }
            Some(Move::split_twice(row, self.count, first, last.next()?))
        })
    }

    /// Calls `visit` with the non-empty parts that each of its [`moves`](Self::moves) leaves.
    #[inline]
    pub(crate) fn for_each_option(self, size: u64, visit: &mut impl FnMut(&[u64])) {
        let rest = size - self.count;
        if self.may_leave_whole(rest) {
            visit(&[rest][..usize::from(rest > 0)]);
        }
        (1..self.lefts(rest).end).for_each(|left| visit(&[left, rest - left]));
        for first in self.firsts(rest) {
            let middles = self.middles(rest, first);
            middles.for_each(|middle| visit(&[first, middle, rest - first - middle]));
        }
    }
}
