//! Looks for a law in the populations of consecutive generations, to be put to the test far ahead.

use parlour_base::Budget;

use super::verdict::{Fate, FateKind};
use crate::number::Count;
use crate::object::growth::{Law, Populations};
use crate::pattern::Pattern;
use crate::stepping;
use crate::universe::{Universe, UniverseError, UniverseOptions};

/// The first age at which a law is looked for. Each later one is a quarter more.
const FIRST_REVIEW: u64 = 1024;

/// A law must still hold at this many times the pattern's longer side, when a glider could have
/// crossed it four times.
const SIDES: u64 = 16;

/// And at this many times the age at which it began. A sawtooth's rises follow a law each, but end
/// within its expansion factor of their start, which is up to 47 in the known ones.
const ONSETS: u64 = 64;

#[derive(Clone, Debug)]
pub(super) struct GrowthWatch {
    start: Pattern,
    options: UniverseOptions,
    /// The longer side of the start.
    side: u64,
    /// Made when first needed.
    universe: Option<Universe>,
    populations: Populations,
    /// How many populations have been taken in.
    taken: u64,
    next_review: u64,
    /// A law that has held for the later half of the run, and the age at which to test it.
    candidate: Option<(Law, u64)>,
    /// The work that it may do before it gives way.
    pub credit: u64,
}

impl GrowthWatch {
    pub(super) fn new(start: &Pattern, options: UniverseOptions) -> Self {
        let side = start.bounds().map(|at| at.width().max(at.height()).clone());
        Self {
            start: start.clone(),
            options,
            side: side.and_then(|side| side.to_u64()).unwrap_or(u64::MAX),
            universe: None,
            populations: Populations::default(),
            taken: 0,
            next_review: FIRST_REVIEW,
            candidate: None,
            credit: 0,
        }
    }

    /// Steps until it has a law to test, or its credit or the budget is spent.
    pub(super) fn run(&mut self, budget: &mut Budget) -> Result<(), UniverseError> {
        while self.candidate.is_none() && self.credit > 0 && !budget.is_spent() {
            let universe = match &mut self.universe {
                Some(universe) => universe,
                none => none.insert(Universe::with_options(&self.start, self.options)?),
            };
            let before = budget.spent();
            let age = self.taken;
            if stepping::reach(universe, &(self.start.generation() + &age.into()), budget)? {
                stepping::scan(universe, budget);
                self.populations.push(&universe.population());
                self.taken += 1;
                if age == self.next_review {
                    self.review(age, budget);
                }
            }
            self.credit = self.credit.saturating_sub(budget.spent() - before);
        }
        Ok(())
    }

    fn review(&mut self, age: u64, budget: &mut Budget) {
        self.next_review = age + age / 4;
        let law = (1..=2).find_map(|degree| self.populations.law(degree, age / 2, budget));
        self.candidate = law.filter(|&law| self.populations.rises(law)).map(|law| {
            let after_onset = ONSETS * self.populations.onset(law).0;
            let after_crossing = self.side.saturating_mul(SIDES);
            (law, (2 * age).max(after_onset).max(after_crossing))
        });
    }

    /// The age from which a population would decide on the law in hand.
    pub(super) fn test_age(&self) -> Option<u64> {
        self.candidate.map(|(_, age)| age)
    }

    /// The verdict, with the population's period, if the law in hand is due for its test and
    /// passes it. A law that fails is dropped.
    pub(super) fn test(&mut self, age: u64, population: &Count) -> Option<(Fate, u64)> {
        let (law, _) = self.candidate.take_if(|candidate| candidate.1 <= age)?;
        self.populations.predicts(law, age, population).then(|| {
            let (onset, population) = self.populations.onset(law);
            let generation = self.start.generation() + &onset.into();
            let fate = Fate::new(FateKind::Grows, generation, population.into());
            (fate, law.period as u64)
        })
    }
}
