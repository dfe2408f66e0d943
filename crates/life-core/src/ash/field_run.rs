//! Steps a field, and has it proved settled whenever it looks so.

use super::field::Field;
use super::prover::{Effort, End, OLD, Prover};
use crate::engine::soup::STRIDE;
use crate::object::stepper::Stepper;

/// The generations between two counts of the cells, which most periods divide.
const COUNT_INTERVAL: u64 = 120;

/// The generations after a failed proof in which no other is tried. Each failure adds a half.
const FIRST_PAUSE: u64 = 32;

/// The most counts after which the population is looked for again.
const MAX_LAG: usize = 64;

/// What one stride has come to.
pub(crate) enum Stride {
    Running,
    Ended(End),
    /// The field cannot go on. The prover has the cells.
    Outgrown,
}

#[derive(Clone, Debug)]
pub(crate) struct FieldRun {
    pub field: Field,
    age: u64,
    /// The first age at which a proof may be tried.
    next_try: u64,
    pause: u64,
    /// The population at each count.
    populations: Vec<u64>,
}

impl FieldRun {
    /// `None` if a field cannot run the rule.
    pub(crate) fn new(stepper: &Stepper) -> Option<Self> {
        Some(Self {
            field: Field::new(stepper)?,
            age: 0,
            next_try: 0,
            pause: FIRST_PAUSE,
            populations: Vec::new(),
        })
    }

    /// Must be called when the field has got new cells.
    pub(crate) fn restart(&mut self) {
        self.age = 0;
        self.next_try = 0;
        self.pause = FIRST_PAUSE;
        self.populations.clear();
    }

    pub(crate) fn age(&self) -> u64 {
        self.age
    }

    /// Goes on by [`STRIDE`] generations, if it can.
    #[inline]
    pub(crate) fn stride(&mut self, prover: &mut Prover) -> Stride {
        if self.age + STRIDE > prover.limits.generations || !self.field.make_room() {
            self.field.cells(&mut prover.cells);
            if self.age < prover.limits.generations {
                return Stride::Outgrown;
            }
            let end = prover.prove(Effort::Full);
            return Stride::Ended(end.unwrap_or(End::Limit));
        }
        prover.work += self.field.advance();
        self.age += STRIDE;
        let mut looks_settled = self.field.is_asleep();
        if self.age.is_multiple_of(COUNT_INTERVAL) {
            let population = self.field.population();
            if population > prover.limits.population {
                self.field.cells(&mut prover.cells);
                return Stride::Ended(End::Limit);
            }
            self.populations.push(population);
            looks_settled |= repeats(&self.populations);
        }
        let effort = if self.age >= OLD && self.age.is_power_of_two() {
            Effort::Full
        } else if looks_settled && self.age >= self.next_try {
            Effort::Growing
        } else {
            return Stride::Running;
        };
        self.field.cells(&mut prover.cells);
        self.next_try = self.age + self.pause;
        self.pause += self.pause / 2;
        let end = prover.prove(effort);
        end.map_or(Stride::Running, Stride::Ended)
    }
}

/// Whether the last three counts are equal. At every fourth count, it is also enough that a whole
/// run of counts has come again.
fn repeats(counts: &[u64]) -> bool {
    let len = counts.len();
    let hold = |lag: usize, times: usize| {
        len >= lag + times && (len - times..len).all(|at| counts[at] == counts[at - lag])
    };
    let mut lags = 2..=(len / 3).min(MAX_LAG);
    hold(1, 2) || len.is_multiple_of(4) && lags.any(|lag| hold(lag, lag + 1))
}
