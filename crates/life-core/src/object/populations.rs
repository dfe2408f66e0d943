//! The recent populations of a run, and the laws that they follow.

use std::collections::VecDeque;

use num_bigint::BigInt;
use parlour_base::Budget;

use crate::number::Count;

/// The most generations that are remembered.
const MAX_RECENT: usize = 1 << 20;

/// A law must hold for this many of its periods beyond those that define it.
const REPEATS: usize = 3;

/// So many looks at a remembered population make one unit of work.
const LOOKS_PER_UNIT: u64 = 8;

/// Taken a period apart, populations lie on a polynomial: of degree 0 if they repeat, 1 for a gun
/// or a puffer, and 2 for a breeder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Law {
    pub degree: usize,
    pub period: usize,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Populations {
    recent: VecDeque<u64>,
    forgotten: u64,
}

impl Populations {
    pub(crate) fn push(&mut self, population: &Count) {
        if self.recent.len() == MAX_RECENT {
            self.recent.pop_front();
            self.forgotten += 1;
        }
        self.recent
            .push_back(population.to_u64().unwrap_or(u64::MAX));
    }

    /// The law of that degree with the least period that the last `span` generations follow.
    pub(crate) fn law(&self, degree: usize, span: u64, budget: &mut Budget) -> Option<Law> {
        let len = self.recent.len();
        let span = span.min(len as u64) as usize;
        // What broke one period mostly breaks the next, so looking there first keeps this linear.
        let mut last_break = len - 1;
        let mut looks = span as u64;
        let mut found = None;
        for period in 1..=span / (degree + 1 + REPEATS) {
            let law = Law { degree, period };
            let first = len - span + (degree + 1) * period;
            let mut places = [last_break.max(first)].into_iter().chain(first..len);
            let broken = places.find(|&at| {
                looks += 1;
                !self.follows(law, at)
            });
            match broken {
                Some(at) => last_break = at,
                None => {
                    found = Some(law);
                    break;
                }
            }
        }
        budget.spend(looks / LOOKS_PER_UNIT);
        found
    }

    /// Whether a law that holds gives this population at an age after the last one taken in.
    pub(crate) fn predicts(&self, law: Law, age: u64, population: &Count) -> bool {
        let last = self.recent.len() - 1;
        let period = law.period as u64;
        let ahead = age - (self.forgotten + last as u64);
        let laps = ahead.div_ceil(period);
        let at = last - (laps * period - ahead) as usize;
        // Newton's formula, on differences that reach backward.
        let factors: [BigInt; 3] = [1.into(), laps.into(), BigInt::from(laps) * (laps + 1) / 2];
        let terms = (0..=law.degree).map(|n| &factors[n] * self.difference(n, law.period, at));
        terms.sum::<BigInt>() == population.to_big().into()
    }

    /// Whether a law that holds leads upward in some phase and downward in none.
    pub(crate) fn rises(&self, law: Law) -> bool {
        let last = self.recent.len() - law.period..self.recent.len();
        let mut slopes = last.map(|at| self.difference(law.degree, law.period, at));
        slopes.clone().all(|slope| slope >= 0) && slopes.any(|slope| slope > 0)
    }

    /// The age from which the law has held, as far as is remembered, and the population then.
    pub(crate) fn onset(&self, law: Law) -> (u64, u64) {
        let reach = law.period * (law.degree + 1);
        let broken = (reach..self.recent.len()).rfind(|&at| !self.follows(law, at));
        let at = broken.map_or(0, |at| at - reach + 1);
        (self.forgotten + at as u64, self.recent[at])
    }

    fn follows(&self, law: Law, at: usize) -> bool {
        self.difference(law.degree + 1, law.period, at) == 0
    }

    fn difference(&self, order: usize, lag: usize, at: usize) -> i128 {
        const BINOMIALS: [&[i128]; 4] = [&[1], &[1, -1], &[1, -2, 1], &[1, -3, 3, -1]];
        let terms = BINOMIALS[order].iter().enumerate();
        terms
            .map(|(back, factor)| factor * i128::from(self.recent[at - back * lag]))
            .sum()
    }
}
