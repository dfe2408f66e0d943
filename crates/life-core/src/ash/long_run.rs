//! Runs a pattern in a universe until it has settled: one whose rule no field can run, or the rest
//! of one that has outgrown its field.
//!
//! It is looked at ever more rarely, at generations that suit HashLife, which makes short work of
//! puffers and replicators.

use parlour_base::Budget;

use super::prover::{Effort, End, OLD, Prover};
use crate::object::stepper::Parity;
use crate::stepping;
use crate::universe::{Universe, UniverseError};

/// The fewest generations between two looks. Later they are up to a quarter of the age apart.
const MIN_LEAP: u64 = 256;
/// From this age on a proof is tried at each power of two, even if no population has come again.
const YOUNG: u64 = 4096;
/// Once only ships and oscillators are left, a population comes again within about so many looks.
const LOOKS_REMEMBERED: usize = 8;
/// The engines are told to expect a run of this many times the present age.
const LIKELY_LENGTH: u64 = 16;
/// A leap that gains more than a quarter and this many cells is not worth the cost of a proof.
const STEADY_GAIN: u64 = 32;

/// Goes on from the prover's cells, which are at `age`. Returns how it ended, and
/// at what age. With more than `most_listed` cells the run is abandoned.
pub(crate) fn finish(prover: &mut Prover, age: u64, most_listed: u64) -> (End, u64) {
    let mut run = LongRun {
        first_age: age,
        age,
        parity: prover.parity,
        most_listed,
        populations: vec![prover.cells.len() as u64],
        budget: Budget::new(u64::MAX),
    };
    let end = run.finish(prover).unwrap_or(End::Abandoned);
    prover.work += run.budget.spent();
    (end, run.age)
}

struct LongRun {
    first_age: u64,
    age: u64,
    /// That of the first age.
    parity: Parity,
    most_listed: u64,
    /// At each look, from the start.
    populations: Vec<u64>,
    budget: Budget,
}

impl LongRun {
    fn finish(&mut self, prover: &mut Prover) -> Result<End, UniverseError> {
        let limits = prover.limits;
        let stepper = prover.catalogue.stepper().clone();
        let mut universe = Universe::new(&stepper.pattern(&prover.cells, self.parity))?;
        loop {
            let leap = MIN_LEAP.max((self.age + 1).next_power_of_two() / 8);
            let age = limits
                .generations
                .min((self.age + 1).next_multiple_of(leap));
            universe.plan_for(limits.generations.min(LIKELY_LENGTH * age) - self.age);
            let generation = (self.parity.generation() + age - self.first_age).into();
            stepping::reach(&mut universe, &generation, &mut self.budget)?;
            self.age = age;
            let population = universe.population().to_u64().unwrap_or(u64::MAX);
            if population > self.most_listed {
                return Ok(End::Abandoned);
            }
            let is_last = age == limits.generations || population > limits.population;
            let may_have_settled = self.may_have_settled(population);
            self.populations.push(population);
            if !is_last && !may_have_settled {
                continue;
            }
            prover.cells.clear();
            prover.cells.extend(universe.cells());
            let effort = if is_last || age >= OLD {
                Effort::Full
            } else {
                Effort::Growing
            };
            prover.parity = stepper.parity(&generation);
            match prover.prove(effort) {
                Some(end) => return Ok(end),
                None if is_last => return Ok(End::Limit),
                None => {}
            }
        }
    }

    fn may_have_settled(&self, population: u64) -> bool {
        let mut recent = self.populations.iter().rev().take(LOOKS_REMEMBERED);
        let before = self.populations[self.populations.len() - 1];
        let is_steady = population <= before + before / 4 + STEADY_GAIN;
        recent.any(|&old| old == population)
            || is_steady && self.age >= YOUNG && self.age.is_power_of_two()
    }
}
