//! The rest of a soup that has outgrown its field, in a universe.
//!
//! Such a soup has sent out a large ship, or else grows. It is looked at ever more rarely, at
//! generations that suit HashLife, which makes short work of puffers and replicators.

use parlour_base::Budget;

use super::options::Settings;
use crate::geometry::Cell;
use crate::pattern::Pattern;
use crate::rule::Rule;
use crate::stepping;
use crate::universe::Universe;

/// The fewest generations between two looks. Later they are up to a quarter of the age apart.
const MIN_LEAP: u64 = 256;
/// From this age on a proof is tried at each power of two, even if no population has come again.
const YOUNG: u64 = 4096;

/// A generation at which the soup may have settled.
pub(super) struct Look {
    pub age: u64,
    /// Whether a limit ends the run here.
    pub is_last: bool,
}

#[derive(Debug)]
pub(super) struct LongRun {
    universe: Universe,
    age: u64,
    /// At each look, from the start.
    populations: Vec<u64>,
    budget: Budget,
}

impl LongRun {
    pub(super) fn new(rule: &Rule, cells: &[Cell], age: u64) -> Option<Self> {
        let pattern = Pattern::from_cells(rule.clone(), cells.iter().copied());
        Some(Self {
            universe: Universe::new(&pattern.with_generation(age.into())).ok()?,
            age,
            populations: vec![cells.len() as u64],
            budget: Budget::new(u64::MAX),
        })
    }

    pub(super) fn work(&self) -> u64 {
        self.budget.spent()
    }

    /// Runs to the next look, and lists the cells. `None` if they are far past the limit.
    pub(super) fn next(&mut self, settings: &Settings, cells: &mut Vec<Cell>) -> Option<Look> {
        loop {
            let leap = MIN_LEAP.max((self.age + 1).next_power_of_two() / 8);
            let age = settings
                .max_generations
                .min((self.age + 1).next_multiple_of(leap));
            self.universe
                .plan_for(settings.max_generations.min(16 * age) - self.age);
            stepping::reach(&mut self.universe, &age.into(), &mut self.budget).ok()?;
            let population = self.universe.population().to_u64()?;
            // A soup that has gained a quarter in one leap is hardly worth the cost of a proof.
            let before = *self.populations.last()?;
            let is_steady = population <= before + before / 4 + 32;
            // Once only ships and oscillators are left, a population soon comes again.
            let repeats = (self.populations.iter().rev().take(8)).any(|&old| old == population);
            self.populations.push(population);
            self.age = age;
            let is_last = age == settings.max_generations || population > settings.max_population;
            if population > settings.max_population * if settings.growth { 2 } else { 1 } {
                return None;
            } else if is_last || repeats || is_steady && age >= YOUNG && age.is_power_of_two() {
                cells.clear();
                cells.extend(self.universe.cells());
                return Some(Look { age, is_last });
            }
        }
    }
}
