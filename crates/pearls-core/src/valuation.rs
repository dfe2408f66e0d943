//! Playing from a table of heap values: Grundy values, tame values and misère quotients alike.

use std::ops::Range;

use crate::moves::Move;
use crate::outcome::Outcome;
use crate::period::Period;
use crate::rule::{Rule, Take, Takes};

pub(crate) type Moves<'a> = Box<dyn Iterator<Item = Move> + Send + Sync + 'a>;

/// A map from heaps to a commutative monoid, in which the sum of a position's values tells its
/// outcome. It is only asked about heaps that it covers.
pub(crate) trait Valuation: Copy + Send + Sync {
    /// The default is the identity.
    type Value: Copy + Default + Send + Sync;

    fn value(self, heap: u64) -> Self::Value;
    fn sum(self, x: Self::Value, y: Self::Value) -> Self::Value;
    fn is_losing(self, value: Self::Value) -> bool;
    /// The period, if it has one without a saltus.
    fn repeats(self) -> Option<Period>;

    /// The sum of `start` and the values of some heaps.
    #[inline]
    fn total(self, start: Self::Value, heaps: &[u64]) -> Self::Value {
        heaps
            .iter()
            .fold(start, |sum, &heap| self.sum(sum, self.value(heap)))
    }

    fn outcome_beside(self, rows: &[u64], outside: Self::Value) -> Outcome {
        Outcome::of(self.is_losing(self.total(outside, rows)))
    }

    /// Each row's index and size, with the sum of `outside` and all other rows; none if the whole
    /// is lost.
    fn rows_to_try(
        self,
        rows: &[u64],
        outside: Self::Value,
    ) -> impl Iterator<Item = (usize, u64, Self::Value)> + Send + Sync {
        // A monoid cannot subtract, so the sum of all other rows is that before times that after.
        let mut after = vec![outside; rows.len() + 1];
        for (row, &heap) in rows.iter().enumerate().rev() {
            after[row] = self.sum(after[row + 1], self.value(heap));
        }
        let live = if self.is_losing(after[0]) { &[] } else { rows };
        let mut before = Self::Value::default();
        live.iter().enumerate().map(move |(row, &heap)| {
            let others = self.sum(before, after[row + 1]);
            before = self.sum(before, self.value(heap));
            (row, heap, others)
        })
    }
}

/// Lists a row's winning moves, beside rows whose sum is `others`, in the order of [`Rule::moves`].
pub(crate) fn winning_moves<'a, V: Valuation + 'a>(
    table: V,
    rule: &'a Rule,
    (row, heap, others): (usize, u64, V::Value),
) -> Moves<'a> {
    let wins = move |parts: &[u64]| table.is_losing(table.total(others, parts));
    let Some(code) = rule.code() else {
        let moves = rule.moves(row, heap);
        return Box::new(moves.filter_map(move |(mv, parts)| wins(&parts).then_some(mv)));
    };
    let period = table.repeats();
    let proof_length = code
        .cycle()
        .and(period)
        .and_then(|period| code.proof_length(period));
    Box::new(Winners {
        wins,
        row,
        heap,
        reach: code.reach(),
        max_gap: period.map_or(u64::MAX, |period| period.preperiod() + period.period() + 2),
        max_tail_gap: proof_length.unwrap_or(u64::MAX),
        takes: code.takes(heap),
        last_rest: 0,
        splits: None,
    })
}

/// The winning moves of one row under a code.
///
/// With a period, a winning move that has a large part still wins with that part one period smaller.
/// So as a part grows, the gaps between winning moves are short, and a long gap means that no more
/// come. The same holds for what the takes of a cycle leave.
struct Winners<'a, W> {
    wins: W,
    row: usize,
    heap: u64,
    /// The greatest take that is not from the code's tail.
    reach: u64,
    max_gap: u64,
    max_tail_gap: u64,
    takes: Takes<'a>,
    /// What the last winning move left in all.
    last_rest: u64,
    splits: Option<Splits>,
}

/// The ways to make one take that are still to be tried. A `first` part of 0 is no part.
struct Splits {
    take: Take,
    first: u64,
    firsts: Range<u64>,
    middles: Range<u64>,
    /// The parts of the last winning move, or else the least that they can be.
    last_first: u64,
    last_middle: u64,
}

impl Splits {
    fn new(take: Take, rest: u64) -> Self {
        Self {
            take,
            first: 0,
            firsts: take.firsts(rest),
            middles: take.lefts(rest),
            last_first: 0,
            last_middle: 0,
        }
    }

    /// The first two parts of the next split of `rest` that wins.
    fn next_win(
        &mut self,
        rest: u64,
        max_gap: u64,
        wins: impl Fn(&[u64]) -> bool,
    ) -> Option<(u64, u64)> {
        loop {
            while let Some(middle) = self.middles.next()
                && middle - self.last_middle <= max_gap
            {
                if wins(&[self.first, middle, rest - self.first - middle]) {
                    self.last_first = self.first;
                    self.last_middle = middle;
                    return Some((self.first, middle));
                }
            }
            self.first = self
                .firsts
                .next()
                .filter(|first| first - self.last_first <= max_gap)?;
            self.middles = self.take.middles(rest, self.first);
            self.last_middle = self.first;
        }
    }
}

impl<W: Fn(&[u64]) -> bool> Iterator for Winners<'_, W> {
    type Item = Move;

    fn next(&mut self) -> Option<Move> {
        loop {
            if let Some(splits) = &mut self.splits {
                let count = splits.take.count;
                if let Some((first, middle)) =
                    splits.next_win(self.heap - count, self.max_gap, &self.wins)
                {
                    self.last_rest = self.heap - count;
                    return Some(Move::split_twice(self.row, count, first, middle));
                }
                self.splits = None;
            }
            let take = self.takes.next_back()?;
            let rest = self.heap - take.count;
            if take.count > self.reach && rest - self.last_rest > self.max_tail_gap {
                self.takes.skip_tail();
            } else {
                self.splits = Some(Splits::new(take, rest));
            }
        }
    }
}
