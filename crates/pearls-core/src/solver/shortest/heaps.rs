//! What can be told of heaps without a search: how short and how long their play can be.
//!
//! A heap is *forced* if all its plays have one length. It then plays as so many single moves, and
//! two single moves add just 2 to the remoteness, since a player who is offered one takes the other.
//! So a position is kept as its *open* heaps, and at most one heap of a single move.

use std::ops::Range;

use super::outcomes::Outcomes;
use crate::budget::{Budget, Metered, SolveError, fits};
use crate::moves::Parts;
use crate::rule::Amounts;

/// The most options in the table: about 10 MB, built in a few milliseconds. Of larger heaps, only
/// the value is known.
const MAX_TABLED: usize = 1 << 17;
/// The most options of one heap. Listing them cannot be paused.
const MAX_OPTIONS: usize = 1 << 22;
/// The work of listing an option.
const OPTION_WORK: usize = 40;

/// What is known of some heaps together.
#[derive(Clone, Copy, Debug)]
pub(super) struct Summary {
    /// The product of a prime for each open heap, which no other set of them has; or 0 if that
    /// does not fit, or a heap has no prime.
    pub(super) key: u64,
    pub(super) value: u64,
    /// Bounds on the number of moves in the open heaps, whoever makes them.
    pub(super) shortest: u64,
    pub(super) longest: u64,
    /// The number of moves in the forced heaps.
    pub(super) forced: u64,
}

impl Summary {
    pub(super) const EMPTY: Self = Self {
        key: 1,
        value: 0,
        shortest: 0,
        longest: 0,
        forced: 0,
    };

    #[inline]
    pub(super) fn plus(&self, other: &Self, outcomes: Outcomes<'_>) -> Self {
        Self {
            key: self.key.checked_mul(other.key).unwrap_or(0),
            value: outcomes.sum(self.value, other.value),
            shortest: self.shortest.saturating_add(other.shortest),
            longest: self.longest.saturating_add(other.longest),
            forced: self.forced + other.forced,
        }
    }
}

#[derive(Clone, Debug)]
struct Heap {
    summary: Summary,
    options: Range<usize>,
    /// The most by which one move can shorten the longest play of this heap or a smaller one.
    greatest_drop: u64,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Heaps {
    /// The heaps from 0 on, as far as their options fit.
    tabled: Vec<Heap>,
    is_full: bool,
    /// What each option of the tabled heaps leaves, and then the options of larger heaps that the
    /// search is looking at.
    pub(super) options: Vec<Summary>,
    pub(super) parts: Vec<Parts>,
    primes: Vec<u32>,
    open_heaps: usize,
    /// A heap that has a single move.
    single: Option<u64>,
}

impl Heaps {
    /// The most bytes held. A vector that grows is held three times over while it moves.
    pub(super) fn bytes(&self) -> u64 {
        let options = size_of_val(&self.options[..]) + size_of_val(&self.parts[..]);
        3 * (size_of_val(&self.tabled[..]) + options + size_of_val(&self.primes[..])) as u64
    }

    pub(super) fn can_grow_to(&self, largest: u64) -> bool {
        !self.is_full && self.tabled.len() as u64 <= largest
    }

    /// Tables the heaps up to `largest`, as far as they fit `memory_limit`.
    pub(super) fn grow_to(
        &mut self,
        largest: u64,
        outcomes: Outcomes<'_>,
        memory_limit: u64,
        budget: &mut Budget,
    ) {
        self.drop_untabled();
        while self.can_grow_to(largest) {
            let heap = self.tabled.len() as u64;
            let room = MAX_TABLED.saturating_sub(self.options.len() + self.tabled.len());
            match self.list(heap, outcomes, (room, memory_limit), budget) {
                Ok(options) if room > 0 => self.table(heap, options, outcomes),
                _ => {
                    self.is_full = true;
                    self.drop_untabled();
                }
            }
        }
    }

    fn table(&mut self, heap: u64, options: Range<usize>, outcomes: Outcomes<'_>) {
        let listed = &self.options[options.clone()];
        let fewest = listed
            .iter()
            .map(|next| next.shortest.saturating_add(next.forced + 1));
        let most = listed
            .iter()
            .map(|next| next.longest.saturating_add(next.forced + 1));
        let shortest = fewest.min().unwrap_or(0);
        let longest = most.clone().max().unwrap_or(0);
        let drop = (longest - most.min().unwrap_or(0)).saturating_add(1);
        let value = outcomes.value(heap);
        // The cap keeps sums of forced moves far from overflow.
        let summary = if shortest == longest && longest <= u16::MAX.into() {
            Summary {
                value,
                forced: longest,
                ..Summary::EMPTY
            }
        } else {
            Summary {
                key: self.next_prime(),
                value,
                shortest,
                longest,
                forced: 0,
            }
        };
        if longest == 1 && self.single.is_none() {
            self.single = Some(heap);
        }
        self.tabled.push(Heap {
            summary,
            options,
            greatest_drop: self
                .tabled
                .last()
                .map_or(1, |last| last.greatest_drop)
                .max(drop),
        });
    }

    fn next_prime(&mut self) -> u64 {
        if self.open_heaps == self.primes.len() {
            // There is always a prime between a number and its double.
            self.primes = Amounts::Primes.up_to(2 * self.primes.last().unwrap_or(&100));
        }
        self.open_heaps += 1;
        self.primes[self.open_heaps - 1].into()
    }

    /// Appends a heap's options, if they are at most `most` and fit the memory.
    fn list(
        &mut self,
        heap: u64,
        outcomes: Outcomes<'_>,
        (most, memory_limit): (usize, u64),
        budget: &mut Budget,
    ) -> Result<Range<usize>, SolveError> {
        let start = self.options.len();
        budget.charge(OPTION_WORK);
        for (_, parts) in outcomes.game.rule.moves(0, heap) {
            if self.options.len() - start == most {
                return Err(SolveError::TooLarge);
            }
            fits(self.bytes(), memory_limit)?;
            self.options.push(self.summarise(&parts, outcomes));
            self.parts.push(parts);
            budget.charge(OPTION_WORK);
        }
        fits(self.bytes(), memory_limit)?;
        Ok(start..self.options.len())
    }

    /// Where a heap's options are. Those of a heap past the table stay until [`Self::truncate`].
    #[inline]
    pub(super) fn options_of(
        &mut self,
        heap: u64,
        outcomes: Outcomes<'_>,
        memory_limit: u64,
        budget: &mut Budget,
    ) -> Result<Range<usize>, SolveError> {
        match self.get(heap) {
            Some(tabled) => Ok(tabled.options.clone()),
            None => self
                .list(heap, outcomes, (MAX_OPTIONS, memory_limit), budget)
                .map_err(|error| {
                    // Do not ask for memory if more would not help.
                    match outcomes.game.rule.moves(0, heap).nth(MAX_OPTIONS) {
                        Some(_) => SolveError::TooLarge,
                        None => error,
                    }
                }),
        }
    }

    pub(super) fn truncate(&mut self, options: usize) {
        self.options.truncate(options);
        self.parts.truncate(options);
    }

    pub(super) fn drop_untabled(&mut self) {
        self.truncate(self.tabled.last().map_or(0, |last| last.options.end));
    }

    #[inline]
    fn get(&self, heap: u64) -> Option<&Heap> {
        self.tabled.get(usize::try_from(heap).ok()?)
    }

    #[inline]
    pub(super) fn summary(&self, heap: u64, outcomes: Outcomes<'_>) -> Summary {
        match self.get(heap) {
            Some(tabled) => tabled.summary,
            None if !outcomes.game.rule.has_move(heap) => Summary::EMPTY,
            None => Summary {
                key: 0,
                value: outcomes.value(heap),
                shortest: 1,
                longest: u64::MAX,
                forced: 0,
            },
        }
    }

    pub(super) fn summarise(&self, heaps: &[u64], outcomes: Outcomes<'_>) -> Summary {
        let summaries = heaps.iter().map(|&heap| self.summary(heap, outcomes));
        summaries.fold(Summary::EMPTY, |sum, next| sum.plus(&next, outcomes))
    }

    /// The most by which one move can shorten the longest play of tabled heaps up to `largest`.
    pub(super) fn greatest_drop(&self, largest: u64) -> u64 {
        let heap = self.get(largest).or(self.tabled.last());
        heap.map_or(1, |heap| heap.greatest_drop)
    }

    /// Replaces the heaps from `start` on, which have `forced` moves in their forced heaps, by
    /// their kept form, in rising order.
    pub(super) fn reduce(
        &self,
        heaps: &mut Vec<u64>,
        start: usize,
        forced: u64,
        outcomes: Outcomes<'_>,
    ) {
        let mut end = start;
        for at in start..heaps.len() {
            if self.summary(heaps[at], outcomes).longest > 0 {
                heaps[end] = heaps[at];
                end += 1;
            }
        }
        heaps.truncate(end);
        if forced % 2 == 1 {
            heaps.push(self.single.expect("a forced heap ends in a single move"));
        }
        heaps[start..].sort_unstable();
    }
}
