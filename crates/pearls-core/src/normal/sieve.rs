//! The Grundy value of the next heap from those of all smaller ones, by the sparse-space method.
//!
//! A heap's value is the least that none of its options has, and most options are splits of what a
//! take leaves: a *sum*. The [`Space`] makes most heaps common and a few rare, in such a way that
//! a split has a common value only if one of its parts is rare. So a common value is ruled out by
//! a look at the few splits with a rare part, and a rare value, which many splits have, by finding
//! any one of them.
//!
//! ```text
//!  first part of a split:  1 ... 64 | 65 ...     p     p   p     ...     sum / 2
//!                          compared | probes (p) are marked for 64 sums at once; the rest are
//!                          directly | scanned, for rare values only, up to the first match
//! ```
//!
//! A *probe* is a heap whose splits are marked. Every rare heap is one, and where scans grow long,
//! the part that ended one becomes a probe too. Once rare heaps seem to have ended, [`Guesses`] take
//! over, until they fail.
//!
//! Invariants:
//! - A set in the ring holds only values that some split of its sum has.
//! - It holds every such value whose split has a rare part and no part within a block of 0.
//! - The choice of space and of learned probes changes the time, and never a value.

use fearless_simd::Simd;

use parlour_base::Threads;

use super::guess::{FIRST_HEAP, Guesses, STEP};
use super::kernel::{BLOCK, Value, has_option, has_split};
use super::simd::with_simd;
use super::sparse::Space;
use crate::budget::{Budget, Metered, SolveError, reserve};
use crate::rule::Take;
use crate::sorting;

/// How many splits a scan looks at between two branches.
const STRIDE: usize = 256;
/// The work of the mispredicted branch that ends a scan.
const BRANCH: usize = 8;
/// The work of building the tables for guessing, apart from one pass over the values.
const GUESS_START_WORK: usize = 500_000;
/// One in so many of the probes that would pay is learned for each block, so that the scans of later
/// blocks can show whether the rest are still needed.
const LEARNING_BLOCKS: usize = 32;

/// A scan that found its value among the splits of `sum`, in the stride from `first` on.
#[derive(Clone, Copy, Debug)]
struct Scan {
    first: usize,
    sum: usize,
    value: usize,
}

#[derive(Clone, Debug)]
pub(super) struct Sieve<V> {
    values: Vec<V>,
    takes: Vec<Take>,
    is_unequal: bool,
    /// The takes that may leave no split, and the counts of those that may split.
    whole: Vec<Take>,
    splits: Vec<usize>,
    /// How many heaps have each value, by the parity of their size.
    counts: Vec<[u64; 2]>,
    space: Option<Space>,
    retune_at: usize,
    /// The rare heaps, then those that were learned from scans.
    probes: Vec<usize>,
    rare: usize,
    /// With more rare heaps than this, the space is given up.
    max_probes: usize,
    /// The words in a set of values.
    words: usize,
    /// A ring of sets: the values that the splits of each recent sum are known to have.
    sets: Vec<u64>,
    ring: usize,
    marked_to: usize,
    /// The values that the heap at hand is known to have among its options.
    seen: Vec<u64>,
    /// The scans since the last block was marked, and the work that marks could have saved them.
    scans: Vec<Scan>,
    scan_work: usize,
    guesses: Option<Box<Guesses>>,
    /// The heap at which to try guessing next.
    guess_at: usize,
    /// How many of the last values came from guesses, and are not yet asked for or not yet proved.
    ahead: usize,
}

impl<V: Value> Sieve<V> {
    pub(super) fn new(takes: &[Take], max_probes: usize) -> Self {
        let splits = takes.iter().filter(|take| take.may_leave(2));
        let splits: Vec<_> = splits.map(|take| take.count as usize).collect();
        let whole = takes.iter().filter(|take| take.digit & Take::PLAIN != 0);
        Self {
            values: Vec::new(),
            takes: takes.to_vec(),
            is_unequal: takes.iter().any(|take| take.is_unequal()),
            whole: whole.copied().collect(),
            ring: (splits.last().unwrap_or(&0) + 2 * BLOCK).next_power_of_two(),
            splits,
            counts: vec![[0; 2]; 64],
            space: None,
            retune_at: 0,
            probes: Vec::new(),
            rare: 0,
            max_probes,
            words: 1,
            sets: Vec::new(),
            marked_to: 0,
            seen: Vec::new(),
            scan_work: 0,
            scans: Vec::new(),
            guesses: None,
            guess_at: FIRST_HEAP,
            ahead: 0,
        }
    }

    /// The same values in a wider type.
    pub(super) fn widen<W: Value + From<V>>(&mut self) -> Sieve<W> {
        let mut wide = Sieve::<W>::new(&self.takes, self.max_probes);
        let mut values = std::mem::replace(self, Self::new(&[], 0)).values;
        values.shrink_to_fit();
        wide.values.reserve_exact(values.len());
        for value in values {
            wide.push(W::from(value));
        }
        wide
    }

    /// Makes room for `length` values, which are nearly all of the memory.
    pub(super) fn reserve(&mut self, length: usize, limit: u64) -> Result<(), SolveError> {
        let most = (limit.min(isize::MAX as u64) / size_of::<V>() as u64) as usize;
        reserve(&mut self.values, most.min(length + 2 * STEP), limit)
    }

    /// The bytes that the values have allocated.
    pub(super) fn bytes(&self) -> u64 {
        (self.values.capacity() * size_of::<V>()) as u64
    }

    pub(super) fn values(&self) -> &[V] {
        &self.values[..self.values.len() - self.ahead]
    }

    /// Computes values until there are `length` or the budget ends. Returns `false` if the next
    /// one does not fit `V`.
    pub(super) fn extend(&mut self, length: usize, threads: &Threads, budget: &mut Budget) -> bool {
        while self.values().len() < length && !budget.is_spent() {
            let fits = if V::IS_WIDEST {
                with_simd!(baseline simd => self.sieve(simd, length, budget))
            } else if self.guesses.is_some() || self.ahead > 0 {
                threads.enter(|| self.follow_guesses(length, threads, budget));
                true
            } else if self.values.len() >= self.guess_at {
                self.start_guessing(budget);
                true
            } else {
                let length = length.min(self.guess_at);
                with_simd!(simd => self.sieve(simd, length, budget))
            };
            if !fits {
                return false;
            }
        }
        true
    }

    fn start_guessing(&mut self, budget: &mut Budget) {
        let last_rare = *self.probes[..self.rare].last().unwrap_or(&BLOCK);
        let start = |space| {
            Guesses::new(
                &self.takes,
                (space, last_rare),
                &self.values,
                24 * self.max_probes,
            )
        };
        self.guesses = self.space.and_then(start).map(Box::new);
        self.guess_at = self.values.len() + self.values.len() / 32;
        if self.guesses.is_some() {
            budget.charge(GUESS_START_WORK + self.values.len());
        }
    }

    /// Takes in proved guesses until there are `length` values, the budget ends or a guess fails.
    fn follow_guesses(&mut self, length: usize, threads: &Threads, budget: &mut Budget) {
        loop {
            let known = self.values().len();
            let proved = self.values.len() - self.guesses.as_ref().map_or(0, |g| g.pending());
            let end = proved.min(length);
            for heap in known..end {
                self.count(heap);
            }
            self.ahead = self.values.len() - end;
            let Some(guesses) = self
                .guesses
                .as_mut()
                .filter(|_| end < length && !budget.is_spent())
            else {
                return;
            };
            if !guesses.step(&mut self.values, threads, budget) {
                self.guesses = None;
                self.retune_at = 0;
                self.guess_at = self.values.len() + 2 * STEP;
            }
            self.ahead = self.values.len() - end;
        }
    }

    #[inline(always)] // This and all below it must inline into the dispatch.
    fn sieve<S: Simd>(&mut self, simd: S, length: usize, budget: &mut Budget) -> bool {
        while self.values.len() < length && !budget.is_spent() {
            let heap = self.values.len();
            if heap >= self.retune_at {
                self.retune();
            }
            while self
                .splits
                .first()
                .is_some_and(|count| self.marked_to + count <= heap)
            {
                self.mark_block(simd, budget);
            }
            let Ok(value) = V::try_from(self.mex(simd, heap, budget)) else {
                return false;
            };
            self.push(value);
        }
        true
    }

    #[inline(always)]
    pub(super) fn push(&mut self, value: V) {
        self.values.push(value);
        self.count(self.values.len() - 1);
    }

    #[inline(always)]
    fn count(&mut self, heap: usize) {
        let index = self.values[heap].index();
        if index / 64 >= self.words {
            self.words = index / 64 + 1;
            self.counts
                .resize((64 * self.words).next_power_of_two(), [0; 2]);
            self.retune_at = 0;
        }
        self.counts[index][heap % 2] += 1;
        if heap >= BLOCK && self.space.is_some_and(|space| space.is_rare(heap, index)) {
            self.probes.insert(self.rare, heap);
            self.rare += 1;
            if self.rare > self.max_probes {
                self.retune_at = 0;
            }
        }
    }

    /// Picks the sparse space anew, or none if scanning every split is cheaper.
    fn retune(&mut self) {
        let heap = self.values.len();
        let full_scans = (self.splits.len() * size_of::<V>()) as u64 * heap as u64 / 2;
        let space = Space::best(&self.counts, &self.splits)
            .filter(|_| !self.splits.is_empty())
            .filter(|&(_, rare)| rare * V::mark_cost(self.words) as u64 <= full_scans)
            .filter(|&(_, rare)| rare <= self.max_probes as u64)
            .map(|(space, _)| space);
        if space != self.space {
            let is_rare = |&n: &usize| space.is_some_and(|s| s.is_rare(n, self.values[n].index()));
            self.probes = (BLOCK..heap).filter(is_rare).collect();
            self.space = space;
            self.rare = self.probes.len();
        }
        // The values drift, so drop the older half of the learned probes. Useful ones are learned again.
        self.probes
            .drain(self.rare..self.rare.midpoint(self.probes.len()));
        self.retune_at = heap + heap / 4 + BLOCK;
        self.seen.resize(self.words, 0);
        self.sets.resize(self.ring * self.words, 0);
        self.marked_to = heap.saturating_sub(*self.splits.last().unwrap_or(&0)) / BLOCK * BLOCK;
    }

    #[inline(always)]
    fn mark_block<S: Simd>(&mut self, simd: S, budget: &mut Budget) {
        self.learn();
        let first = self.marked_to;
        let sets = &mut self.sets[(first & (self.ring - 1)) * self.words..][..BLOCK * self.words];
        V::mark(simd, &self.values, &self.probes, first, sets);
        budget.charge((16 + self.probes.len()) * V::mark_cost(self.words));
        self.marked_to += BLOCK;
    }

    /// While scans cost more than the learned probes do, the longest ones each give a new probe.
    fn learn(&mut self) {
        let affordable = std::mem::take(&mut self.scan_work) / V::mark_cost(self.words);
        let lacking = affordable.saturating_sub(self.probes.len() - self.rare);
        let room = self.max_probes.saturating_sub(self.probes.len());
        let wanted = lacking
            .div_ceil(LEARNING_BLOCKS)
            .min(self.scans.len())
            .min(room);
        // The scans that went furthest come last.
        let mut order = Vec::new();
        if wanted > 0 {
            order.extend(
                (0..)
                    .zip(&self.scans)
                    .map(|(at, scan)| sorting::pack((scan.first / STRIDE) as u32, at)),
            );
            order.sort_unstable();
        }
        let at = |heap: usize| self.values[heap].index();
        for &packed in &order[order.len() - wanted..] {
            let Scan { first, sum, value } = self.scans[sorting::unpack(packed).1 as usize];
            let Some(part) = (first..sum).find(|&part| at(part) ^ at(sum - part) == value) else {
                continue;
            };
            // The part with the scarcer value finds a partner more often.
            let frequency = |&heap: &usize| self.counts[at(heap)].iter().sum::<u64>();
            let parts = [part, sum - part].into_iter().filter(|&heap| heap >= BLOCK);
            if let Some(probe) = parts.min_by_key(frequency) {
                self.probes.push(probe);
            }
        }
        self.scans.clear();
    }

    #[inline(always)]
    fn mex<S: Simd>(&mut self, simd: S, heap: usize, budget: &mut Budget) -> usize {
        self.seen.fill(0);
        for take in self
            .whole
            .iter()
            .take_while(|take| take.count <= heap as u64)
        {
            let rest = heap - take.count as usize;
            if take.may_leave_whole(rest as u64) {
                let value = self.values[rest].index();
                self.seen[value / 64] |= 1 << (value % 64);
            }
        }
        budget.charge(16 + self.whole.len() + self.splits.len() * self.words);
        // Only the value 0 can come from two equal parts, and the marks do not tell those apart.
        if self.is_unequal {
            let (found, work) = has_option(simd, &self.values, &self.takes, (heap, V::default()));
            budget.charge(work);
            if !found {
                return 0;
            }
            self.seen[0] |= 1;
        }
        for word in 0.. {
            let mut seen = 0;
            if word < self.words {
                seen = self.seen[word];
                for count in self.splits.iter().take_while(|&&count| count <= heap) {
                    seen |= self.sets[((heap - count) & (self.ring - 1)) * self.words + word];
                }
            }
            while seen != u64::MAX {
                let value = 64 * word + seen.trailing_ones() as usize;
                if !self.is_split(simd, heap, value, budget) {
                    return value;
                }
                seen |= seen + 1;
            }
        }
        unreachable!("a heap has finitely many options")
    }

    /// Whether a split of the heap has a value that is not marked.
    #[inline(always)]
    fn is_split<S: Simd>(
        &mut self,
        simd: S,
        heap: usize,
        index: usize,
        budget: &mut Budget,
    ) -> bool {
        let Ok(value) = V::try_from(index) else {
            return false;
        };
        let splits = &self.splits[..self.splits.partition_point(|&count| count <= heap)];
        for count in splits {
            budget.charge(3);
            if has_split::<BLOCK, S, V>(simd, &self.values, heap - count, 1, value) {
                return true;
            }
        }
        let has_set = index / 64 < self.words;
        if has_set && self.space.is_some_and(|space| !space.is_rare(heap, index)) {
            return false;
        }
        let middle = splits.first().map_or(0, |count| (heap - count) / 2);
        let mut work = 0;
        for first in (BLOCK + 1..middle + 1).step_by(STRIDE) {
            for sum in splits.iter().map(|count| heap - count) {
                work += STRIDE / 64 * size_of::<V>();
                if has_split::<STRIDE, S, V>(simd, &self.values, sum, first, value) {
                    if has_set {
                        let set = (sum & (self.ring - 1)) * self.words;
                        self.sets[set + index / 64] |= 1 << (index % 64);
                    }
                    let value = index;
                    self.scans.push(Scan { first, sum, value });
                    self.scan_work += BRANCH + work;
                    budget.charge(BRANCH + work);
                    return true;
                }
            }
        }
        budget.charge(work);
        false
    }
}
