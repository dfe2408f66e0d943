//! Finding the candidates for a row, with two more rows of lookahead in every earlier generation.
//!
//! A candidate comes with its supports: the rows that may lie below it one generation earlier, and
//! for each of those the set of rows that may lie below that. Stepping the supports of a chosen row
//! one generation on gives those of the next generation's candidates:
//!
//! ```text
//!             t - 2      t - 1      t
//!                        chosen     chosen
//!                        chosen     chosen
//! this row    chosen     chosen     candidate
//!             first  ->  support
//!             second ->  its set
//!             any
//! ```
//!
//! So each step is small, and still carries what all earlier generations have ruled out.

use std::ops::Range;

use super::row_set::{self, RowSet};
use super::shape::Row;
use super::tables::{self, Tables};

/// A candidate and one of its supports.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub candidate: Row,
    support: Row,
}

/// What is known round the row whose candidates are wanted, in generation t.
#[derive(Clone, Debug)]
pub(super) struct Surroundings {
    /// The two rows above it, upper first.
    pub above: [Row; 2],
    /// The row above it in generation t + 1.
    pub above_next: Row,
    /// The row above it, and itself, in generation t - 1.
    pub earlier: [Row; 2],
    /// Itself in generation t - 2.
    pub earliest: Row,
    /// The entries of itself in generation t - 1.
    pub sources: Range<usize>,
    /// The row itself, its support, and its sources' support, where each is already settled.
    pub given: Option<Row>,
    pub given_support: Option<Row>,
    pub given_source: Option<Row>,
}

/// A stack of entries, with the set of each.
#[derive(Clone, Debug)]
pub(super) struct Lookahead {
    pub entries: Vec<Entry>,
    sets: Vec<u64>,
    words: usize,
    /// Room for the set of each possible support. All are empty between calls.
    unions: Vec<u64>,
}

impl Lookahead {
    /// Starts with entry 0, which serves the empty rows far ahead of the ship.
    pub(super) fn new(tables: &Tables) -> Self {
        let words = tables::words(tables.shape);
        let empty = Entry {
            candidate: 0,
            support: 0,
        };
        Self {
            entries: vec![empty],
            sets: vec![u64::MAX; words],
            words,
            unions: vec![0; words << tables.shape.columns],
        }
    }

    pub(super) fn bytes(&self) -> u64 {
        // A list that grows has its old copy beside it for a moment.
        (2 * 8 * (self.sets.capacity() + self.entries.capacity()) + 8 * self.unions.len()) as u64
    }

    #[inline]
    pub(super) fn truncate(&mut self, entries: usize) {
        self.entries.truncate(entries);
        self.sets.truncate(entries * self.words);
    }

    /// Pushes a row's entries in the order of their candidates, and returns the work.
    #[inline]
    pub(super) fn push_candidates(&mut self, tables: &Tables, round: &Surroundings) -> u64 {
        match self.words {
            1 => self.push::<1>(tables, round),
            2 => self.push::<2>(tables, round),
            4 => self.push::<4>(tables, round),
            8 => self.push::<8>(tables, round),
            16 => self.push::<16>(tables, round),
            32 => self.push::<32>(tables, round),
            _ => self.push::<64>(tables, round),
        }
    }

    fn push<const N: usize>(&mut self, tables: &Tables, round: &Surroundings) -> u64 {
        let above = tables.pair(round.above[0], round.above[1]);
        let earlier = tables.pair(round.earlier[0], round.earlier[1]);
        let mut fitting = [0; N];
        tables.add_below(&mut fitting, above, round.above_next);
        let mut reachable = [0; N];
        tables.add_reachable(&mut reachable, earlier);
        let candidates = narrowed(row_set::common(&fitting, &reachable), round.given);
        if row_set::is_empty(&candidates) {
            return NODE_WORK;
        }
        let mut wanted = [0; N];
        row_set::for_each(&candidates, |row| {
            tables.add_below(&mut wanted, earlier, row)
        });
        let wanted = narrowed(wanted, round.given_support);

        let (supports, steps) = self.step_sources(tables, round, &wanted);
        let unions = self.unions.as_chunks_mut::<N>().0;
        if !row_set::is_empty(&supports) {
            row_set::for_each(&candidates, |candidate| {
                let mut own = [0; N];
                tables.add_below(&mut own, earlier, candidate);
                row_set::for_each(&row_set::common(&own, &supports), |support| {
                    let set = &mut unions[usize::from(support)];
                    self.entries.push(Entry { candidate, support });
                    self.sets.extend_from_slice(set);
                    *set = [0; N];
                });
            });
        }
        NODE_WORK + steps * (4 + N.min(24) as u64) / 8
    }

    /// Steps each pair of rows that the sources allow and that gives a `wanted` support, and gathers
    /// the supports' sets in `unions`. Returns the supports, and how many pairs there were.
    #[inline(always)]
    fn step_sources<const N: usize>(
        &mut self,
        tables: &Tables,
        round: &Surroundings,
        wanted: &RowSet<N>,
    ) -> (RowSet<N>, u64) {
        let unions = self.unions.as_chunks_mut::<N>().0;
        let sets = &self.sets.as_chunks::<N>().0[round.sources.clone()];
        let mut supports = [0; N];
        let mut steps = 0;
        for (source, seconds) in self.entries[round.sources.clone()].iter().zip(sets) {
            let first = source.support;
            if round.given_source.is_some_and(|given| given != first) {
                continue;
            }
            let pair = tables.pair(round.earliest, first);
            let mut reachable = [0; N];
            tables.add_reachable(&mut reachable, pair);
            let mut useful = [0; N];
            row_set::for_each(&row_set::common(&reachable, wanted), |support| {
                tables.add_below(&mut useful, pair, support);
            });
            row_set::for_each(&row_set::common(&useful, seconds), |second| {
                let support = tables.next(pair, second);
                row_set::insert(&mut supports, support);
                let set = &mut unions[usize::from(support)];
                tables.add_reachable(set, tables.pair(first, second));
                steps += 1;
            });
        }
        (supports, steps)
    }
}

/// The work of finding a row's candidates, beside that for each pair that is stepped.
const NODE_WORK: u64 = 3;

#[inline(always)]
fn narrowed<const N: usize>(set: RowSet<N>, given: Option<Row>) -> RowSet<N> {
    match given {
        Some(row) => row_set::common(&set, &row_set::only(row)),
        None => set,
    }
}
