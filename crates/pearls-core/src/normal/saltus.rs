//! Proving a period with a saltus, and finding moves by it.
//!
//! The guess H, which repeats the known values for ever, is right if it obeys the mex rule at every
//! heap. That is a finite check where options are single heaps (all-but games, as in Angela
//! Siegel's theorem) or the saltus is a power of two (hexadecimal games, as in Austin's).
//!
//! Take so many periods at once that the saltus S passes every early value, and write a value as
//! `height * S + low`. Finitely many heaps are *small*, of height 0. The *large* ones fall into one
//! class for each place in the period, with one `low` and one heap of every height from 1. An
//! option's `low` is the XOR of its parts', and its height the XOR of theirs, whose sum is that of
//! the heap, N, plus a `shift` that depends only on the take, the classes and the small parts:
//!
//! | large parts | heights that it surely reaches | can it reach N? |
//! | --- | --- | --- |
//! | 1 | N + shift | if shift = 0 |
//! | 2 | 0, as y ^ y, if N + shift is even | only if shift is even and not negative |
//! | 3 | every x from 1 to N + shift - 2, of that parity, as x ^ y ^ y | the same |
//!
//! A take from the cycle may grow by whole periods, and so lower the shift at will. H is proved if,
//! for each class, no option can reach its own value, and the options surely reach every lesser one.

use bitvec::bitvec;

use crate::budget::{Budget, Metered};
use crate::moves::Move;
use crate::period::Period;
use crate::rule::Code;

/// The most work of one attempt, which is not cut short.
const MAX_WORK: u64 = 1_000_000_000;
/// How often the period is doubled after an attempt fails.
const RETRIES: u32 = 2;

/// Some parts, with each large one at height 1.
#[derive(Clone, Copy)]
struct Term {
    size: u32,
    low: u32,
    large: u8,
}

/// The heights at which the options of one class surely reach one `low`.
#[derive(Clone, Copy)]
struct Reached {
    /// By the parity of N, the least N from which height 0 is reached.
    zero_from: [i64; 2],
    /// By the parity of d, the least d from which every height N - d above 0 is reached.
    below: [i64; 2],
    /// A bit for each other d.
    single: u64,
}

/// The attempts on one apparent period.
#[derive(Clone, Debug, Default)]
pub(super) struct Prover {
    period: Option<Period>,
    failures: u32,
}

impl Prover {
    /// Returns the multiple of `period` by which it is proved, if `values` are enough for that.
    pub(super) fn prove(
        &mut self,
        code: &Code,
        (values, period): (&[u32], Period),
        memory: u64,
        budget: &mut Budget,
    ) -> Option<Period> {
        if self.period.replace(period) != Some(period) {
            self.failures = 0;
        }
        let mut times = period.times_to_hold(code.cycle().map_or(1, |(_, length)| length));
        let parts = code.max_parts();
        if code.is_unequal() || (parts > 1 && !(times * period.saltus()).is_power_of_two()) {
            return None;
        }
        let early = &values[..(period.preperiod().max(1) + period.period()) as usize];
        let highest = u64::from(*early.iter().max()?);
        while times * period.saltus() <= highest {
            times *= 2;
        }
        while self.failures <= RETRIES {
            let scaled = period.scaled(times << self.failures, 1);
            let span = scaled.preperiod() + 2 * scaled.period();
            let terms = if parts > 1 {
                12 * span * scaled.saltus()
            } else {
                span
            };
            let takes = code.listed.len() as u64 + code.cycle().map_or(0, |_| scaled.period());
            let work = terms.saturating_mul(takes + if parts > 2 { span / 2 } else { 4 });
            let known = values.len() as u64;
            if 4 * span + code.reach() > known || work > MAX_WORK || 48 * terms > memory {
                return None;
            }
            budget.charge(work as usize);
            match least_proved_height(code, values, scaled) {
                Some(height) => {
                    return (span + height * scaled.period() <= known).then_some(scaled);
                }
                None => self.failures += 1,
            }
        }
        None
    }
}

/// The height from which every heap is shown to obey the mex rule.
fn least_proved_height(code: &Code, values: &[u32], period: Period) -> Option<u64> {
    let start = period.preperiod() as u32;
    let length = period.period() as u32;
    let saltus = period.saltus() as u32;
    let value = |heap: u32| values[heap as usize];
    let small = (1..start + length).filter(|&heap| value(heap) < saltus);
    let classes = Vec::from_iter((start..start + length).map(|heap| Term {
        size: if value(heap) < saltus {
            heap + length
        } else {
            heap
        },
        low: value(heap) % saltus,
        large: 1,
    }));
    let singles = small.map(|size| Term {
        size,
        low: value(size),
        large: 0,
    });
    let singles = Vec::from_iter(singles.chain(classes.iter().copied()));
    let terms = terms_by_residue(&singles, code.max_parts(), period);

    let from = code.cycle().map_or(u64::MAX, |(from, _)| from);
    let last = code
        .cycle()
        .map_or(code.reach(), |_| from + period.period() - 1);
    let takes = Vec::from_iter((0..=last).filter_map(|count| code.take(count)));
    let none = Reached {
        zero_from: [i64::MAX; 2],
        below: [i64::MAX; 2],
        single: 0,
    };
    let mut reached = Vec::new();
    let mut height = 1;
    for class in classes {
        reached.clear();
        reached.resize(saltus as usize, none);
        for take in &takes {
            let rest = i64::from(class.size) - take.count as i64;
            let allowed = (0..)
                .zip(&terms)
                .filter(|&(parts, _)| take.may_leave(parts));
            let residue = rest.rem_euclid(length.into()) as usize;
            for term in allowed.flat_map(|(_, terms)| &terms[residue]) {
                let periods = (rest - i64::from(term.size)) / i64::from(length);
                let shift = i64::from(term.large) - 1 + periods;
                let repeats = take.count >= from;
                let reaches_own = match term.large {
                    0 => false,
                    _ if repeats => shift >= 0,
                    1 => shift == 0,
                    _ => shift >= 0 && shift % 2 == 0,
                };
                if reaches_own && term.low == class.low {
                    return None;
                }
                reached[term.low as usize].add(term.large, shift);
                if repeats {
                    reached[term.low as usize].add_all_below(term.large, shift);
                }
            }
        }
        for (low, reached) in (0..).zip(&reached) {
            let is_reached =
                |d: i64| d >= reached.below[d as usize % 2] || reached.single >> d & 1 == 1;
            let far = reached.below[0].max(reached.below[1]);
            height = height.max(reached.zero_from[0]).max(reached.zero_from[1]);
            if far > 63 || height == i64::MAX || !(i64::from(low >= class.low)..far).all(is_reached)
            {
                return None;
            }
        }
    }
    Some(height as u64)
}

impl Reached {
    /// Records the heights that an option surely reaches, as the table above gives them.
    fn add(&mut self, large: u8, shift: i64) {
        let parity = (shift & 1) as usize;
        match large {
            1 if (-63..=0).contains(&shift) => self.single |= 1 << -shift,
            2 => self.zero_from[parity] = self.zero_from[parity].min(2 - shift),
            3 => self.below[parity] = self.below[parity].min(2 - shift),
            _ => {}
        }
    }

    /// Records the same for every lesser shift.
    fn add_all_below(&mut self, large: u8, shift: i64) {
        match large {
            0 => self.zero_from = self.zero_from.map(|least| least.min(-shift)),
            1 => self.below = self.below.map(|least| least.min(-shift)),
            _ => self.add(large, shift - 1),
        }
    }
}

/// The distinct terms of each number of parts, from 0, by their sizes modulo the period.
fn terms_by_residue(singles: &[Term], parts: u64, period: Period) -> Vec<Vec<Vec<Term>>> {
    let length = period.period() as usize;
    let saltus = period.saltus() as usize;
    let mut levels = vec![
        vec![Term {
            size: 0,
            low: 0,
            large: 0,
        }],
        singles.to_vec(),
    ];
    for parts in 2..=parts as usize {
        let sizes = parts * (period.preperiod() as usize + 2 * length);
        let mut is_known = bitvec![0; sizes * saltus * 4];
        let mut level = Vec::new();
        for a in &levels[parts - 1] {
            for b in singles {
                let size = a.size + b.size;
                let low = a.low ^ b.low;
                let large = a.large + b.large;
                let index = (size as usize * saltus + low as usize) * 4 + usize::from(large);
                if !is_known.replace(index, true) {
                    level.push(Term { size, low, large });
                }
            }
        }
        levels.push(level);
    }
    let by_residue = |level: Vec<Term>| {
        let mut groups = vec![Vec::new(); length];
        for term in level {
            groups[term.size as usize % length].push(term);
        }
        groups
    };
    levels.into_iter().map(by_residue).collect()
}

/// The first move that `wins`, among those by which the proof with this `period` reaches the value
/// `target` from a heap. Most of the moves that are tried are illegal or have another value.
pub(crate) fn find_proved_move(
    code: &Code,
    period: Period,
    (row, heap): (usize, u64),
    target: u64,
    wins: &dyn Fn(Move) -> bool,
) -> Option<Move> {
    let length = period.period();
    let early = period.preperiod() + length;
    // One part is early, or lies within two periods of the first heap of the target's height.
    let height = (target / period.saltus()).saturating_sub(1);
    let level = height
        .saturating_mul(length)
        .saturating_add(period.preperiod());
    let mut anchors = Vec::from_iter(0..early);
    anchors.extend(level..=level.saturating_add(2 * length));
    // The sizes of the second and the third part: early, or 0 if no move has such a part.
    let small = |part: u64| 0..if part <= code.max_parts() { early } else { 1 };
    let leaving = |mut sizes: [u64; 3]| {
        sizes.sort_unstable();
        let count = sizes.into_iter().try_fold(heap, u64::checked_sub)?;
        Some(Move::split_twice(row, count, sizes[0], sizes[1])).filter(|&mv| wins(mv))
    };
    if code.cycle().is_some() {
        // A take from the cycle is whatever the parts leave over.
        for third in small(3) {
            for second in small(2) {
                if let Some(mv) = anchors
                    .iter()
                    .find_map(|&anchor| leaving([third, second, anchor]))
                {
                    return Some(mv);
                }
            }
        }
    }
    let last = code
        .cycle()
        .map_or(code.reach(), |(from, _)| from + 2 * length);
    for take in (0..=last.min(heap)).filter_map(|count| code.take(count)) {
        for &anchor in &anchors {
            let Some(rest) = (heap - take.count).checked_sub(anchor) else {
                continue;
            };
            let nearly_even = (rest / 2).saturating_sub(length)..rest / 2 + 1;
            for seconds in [small(2), nearly_even] {
                let mut fitting = seconds.start..seconds.end.min(rest.saturating_add(1));
                if let Some(mv) =
                    fitting.find_map(|second| leaving([second, rest - second, anchor]))
                {
                    return Some(mv);
                }
            }
        }
    }
    None
}
