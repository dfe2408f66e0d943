//! A take-and-break code: finitely many digits, and perhaps an endless tail of them.

use super::amounts::Amounts;
use super::take::Take;
use crate::period::Period;

/// The takes past the listed ones.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Tail {
    None,
    /// These digits stand from the amount `from` on, again and again. Both are the least possible.
    Cycle {
        from: u64,
        digits: Vec<u8>,
    },
    /// The amounts of a subtraction game.
    Set(Amounts),
}

/// Equal rules have equal codes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Code {
    /// By rising count.
    pub(crate) listed: Vec<Take>,
    pub(crate) tail: Tail,
}

impl Code {
    /// The code with these digits, from the one before the point on, and then `cycle` for ever.
    pub(crate) fn new(mut digits: Vec<u8>, mut cycle: Vec<u8>) -> Self {
        for digit in digits.iter_mut().chain(&mut cycle) {
            if *digit & Take::SPLITS == 0 {
                *digit &= !Take::UNEQUAL;
            }
        }
        let tail = if cycle.iter().all(|&digit| digit == 0) {
            Tail::None
        } else {
            let repeats = |&length: &usize| cycle.chunks(length).all(|c| *c == cycle[..length]);
            cycle.truncate((1..cycle.len()).find(repeats).unwrap_or(cycle.len()));
            while digits.len() > 1 && digits.last() == cycle.last() {
                digits.pop();
                cycle.rotate_right(1);
            }
            let from = digits.len() as u64;
            Tail::Cycle {
                from,
                digits: cycle,
            }
        };
        let takes = (0..).zip(digits).filter(|&(_, digit)| digit != 0);
        let listed = takes.map(|(count, digit)| Take { count, digit }).collect();
        Self { listed, tail }
    }

    /// The subtraction game of a named set.
    pub(crate) fn of_set(amounts: Amounts) -> Self {
        Self {
            listed: Vec::new(),
            tail: Tail::Set(amounts),
        }
    }

    /// The first amount of the repeating digits, and their number.
    pub(crate) fn cycle(&self) -> Option<(u64, u64)> {
        match &self.tail {
            Tail::Cycle { from, digits } => Some((*from, digits.len() as u64)),
            _ => None,
        }
    }

    /// Each digit that occurs, at least once.
    pub(crate) fn digits(&self) -> impl Iterator<Item = u8> {
        let tail = match &self.tail {
            Tail::None => &[][..],
            Tail::Cycle { digits, .. } => digits,
            Tail::Set(_) => &[Take::PLAIN],
        };
        let listed = self.listed.iter().map(|take| take.digit);
        listed.chain(tail.iter().copied())
    }

    /// The most heaps that a move leaves, but at least 1.
    pub(crate) fn max_parts(&self) -> u64 {
        let digits = self.digits().fold(2, |all, digit| all | digit);
        (digits & !Take::UNEQUAL).ilog2().into()
    }

    pub(crate) fn is_unequal(&self) -> bool {
        self.digits().any(|digit| digit & Take::UNEQUAL != 0)
    }

    pub(crate) fn is_subtraction(&self) -> bool {
        self.digits().all(|digit| matches!(digit, 0 | Take::PLAIN))
    }

    /// The amounts up to `last` of a subtraction game that has no cycle, rising.
    pub(crate) fn amounts(&self, last: u32) -> Vec<u32> {
        match self.tail {
            Tail::Set(amounts) => amounts.up_to(last),
            _ => self
                .listed_takes(last.into())
                .iter()
                .map(|take| take.count as u32)
                .collect(),
        }
    }

    /// The most bytes that listing those [`amounts`](Self::amounts) takes.
    pub(crate) fn amounts_bytes(&self, last: u32) -> u64 {
        match self.tail {
            Tail::Set(Amounts::Primes) => 2 * u64::from(last) + 1024,
            Tail::Set(amounts) => 12 * amounts.count_places(last.into()),
            _ => 4 * self.listed.len() as u64,
        }
    }

    /// The greatest listed take.
    pub(crate) fn reach(&self) -> u64 {
        self.listed.last().map_or(0, |take| take.count)
    }

    pub(crate) fn take(&self, count: u64) -> Option<Take> {
        let digit = match &self.tail {
            Tail::Cycle { from, digits } if count >= *from => {
                digits[((count - from) % digits.len() as u64) as usize]
            }
            Tail::Set(amounts) => u8::from(amounts.contains(count)) * Take::PLAIN,
            _ => {
                let at = self.listed.binary_search_by_key(&count, |take| take.count);
                self.listed[at.ok()?].digit
            }
        };
        (digit != 0).then_some(Take { count, digit })
    }

    /// The listed takes that fit in a heap.
    pub(crate) fn listed_takes(&self, size: u64) -> &[Take] {
        &self.listed[..self.listed.partition_point(|take| take.count <= size)]
    }

    /// The takes that fit in a heap.
    pub(crate) fn takes(&self, size: u64) -> Takes<'_> {
        let (passed, last) = match &self.tail {
            Tail::None => (0, 0),
            // These digits allow only taking a whole heap, so no smaller take is worth a look.
            Tail::Cycle { from, digits } if digits.iter().all(|&digit| digit <= 1) => {
                (size.max(*from) - 1, size)
            }
            Tail::Cycle { from, .. } => (from - 1, size),
            Tail::Set(amounts) => (0, amounts.count_places(size)),
        };
        Takes {
            listed: self.listed_takes(size),
            code: Some(self),
            passed,
            last,
        }
    }

    /// How many values prove a period without a saltus; `None` if no number does.
    ///
    /// This is the argument of Guy and Smith. Past so many heaps, every option has a part (or a
    /// take from the cycle) that is still past the preperiod when it is made one period smaller. So
    /// a heap's options have the same values as those of the heap one period before. Where parts
    /// must differ, shrinking one could make it equal to another. That other is then shrunk instead,
    /// which needs one period more for each part.
    pub(crate) fn proof_length(&self, period: Period) -> Option<u64> {
        let parts = self.max_parts();
        let start = period.preperiod().max(1);
        let (terms, start, length) = match &self.tail {
            Tail::None => (parts.max(2), start, period.period()),
            Tail::Cycle { from, digits } => {
                let times = period.times_to_hold(digits.len() as u64);
                (parts + 1, start.max(*from), times * period.period())
            }
            Tail::Set(_) => return None,
        };
        let periods = if self.is_unequal() { parts } else { 1 };
        Some(terms * (start + periods * length) + self.reach())
    }
}

/// The takes that fit in a heap, by rising count.
pub(crate) struct Takes<'a> {
    listed: &'a [Take],
    /// The code whose tail follows those; `None` for Nim.
    code: Option<&'a Code>,
    /// The places of the tail that are to come are those after `passed`, up to `last`.
    passed: u64,
    last: u64,
}

impl Takes<'_> {
    /// Those of Nim.
    pub(super) fn any_up_to(size: u64) -> Self {
        Self {
            listed: &[],
            code: None,
            passed: 0,
            last: size,
        }
    }

    /// Whether all takes from the tail have been given.
    fn is_tail_done(&self) -> bool {
        self.passed >= self.last
    }

    /// Drops the takes from the tail that are still to come.
    pub(crate) fn skip_tail(&mut self) {
        self.last = self.passed;
    }

    fn at(&self, place: u64) -> Option<Take> {
        let count = match self.code {
            None => place,
            Some(Code {
                tail: Tail::Set(amounts),
                ..
            }) => amounts.at(place)?,
            Some(code) => return code.take(place),
        };
        Some(Take::plain(count))
    }
}

impl Iterator for Takes<'_> {
    type Item = Take;

    fn next(&mut self) -> Option<Take> {
        if let Some(&take) = self.listed.split_off_first() {
            return Some(take);
        }
        while !self.is_tail_done() {
            self.passed += 1;
            if let Some(take) = self.at(self.passed) {
                return Some(take);
            }
        }
        None
    }
}

impl DoubleEndedIterator for Takes<'_> {
    fn next_back(&mut self) -> Option<Take> {
        while !self.is_tail_done() {
            self.last -= 1;
            if let Some(take) = self.at(self.last + 1) {
                return Some(take);
            }
        }
        self.listed.split_off_last().copied()
    }
}
