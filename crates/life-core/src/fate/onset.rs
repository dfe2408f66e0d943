//! Finds the first generation from which a run is nothing but the cycles that it ends in.
//!
//! It bisects, comparing a replay of the run with the cycles wound back. With one cycle the two
//! stay equal once they are. With several, a ship may yet graze another part and leave a spark that
//! does no harm. So populations are also compared wherever hulls overlap later on, and the
//! bisection starts again after the last difference.

use std::ops::RangeInclusive;

use parlour_base::Budget;

use super::moment::Moment;
use crate::number::Count;
use crate::object::cycle::Cycle;
use crate::pattern::{Body, Pattern, same_cells};
use crate::stepping::{self, parts};
use crate::universe::{Universe, UniverseError};

/// The work of loading a pattern into a universe, and that for each of its parts.
const LOAD_WORK: u64 = 16;
const PART_WORK: u64 = 4;

/// The proof that a run is nothing but some cycles, or nothing at all, from an age on.
#[derive(Clone, Debug)]
pub(super) struct Settled {
    cycles: Vec<Cycle>,
    age: u64,
    /// For each cycle that may graze another, its populations in one period from that age.
    populations: Vec<Vec<u64>>,
    /// The ages at which a spark may show. The next to look at is last.
    grazes: Vec<RangeInclusive<u64>>,
}

impl Settled {
    pub(super) fn whole(cycles: Vec<Cycle>, age: u64) -> Self {
        Self::in_parts(cycles, age, Vec::new(), Vec::new())
    }

    /// `overlaps` count generations back from `age`.
    pub(super) fn in_parts(
        cycles: Vec<Cycle>,
        age: u64,
        populations: Vec<Vec<u64>>,
        mut overlaps: Vec<RangeInclusive<u64>>,
    ) -> Self {
        overlaps.sort_unstable_by_key(|ago| *ago.end());
        // A spark shows a generation after the overlap that causes it.
        let after = |ago: &u64| age.saturating_add(1).saturating_sub(*ago).min(age);
        let grazes = overlaps
            .iter()
            .map(|ago| after(ago.end())..=after(ago.start()));
        Self {
            cycles,
            age,
            populations,
            grazes: grazes.collect(),
        }
    }

    fn population_at(&self, age: u64) -> u64 {
        let ahead = i128::from(age) - i128::from(self.age);
        let of_cycle = |table: &Vec<u64>| table[ahead.rem_euclid(table.len() as i128) as usize];
        self.populations.iter().map(of_cycle).sum()
    }
}

#[derive(Clone, Debug)]
pub(super) struct Onset {
    settled: Settled,
    /// The replay and the cycles to run on from. The replay is at the start or before `from`.
    base: Moment,
    /// The onset is within these ages.
    from: u64,
    to: u64,
    /// The moment at `to`, once that has been probed.
    best: Option<Moment>,
    /// The replay's and then the cycles' patterns, as far as they are known for the age in hand.
    probed: Vec<Pattern>,
    /// The generation that the universe is heading for, if it is loaded.
    due: Option<Count>,
    /// The last age whose population has been compared.
    compared: u64,
}

impl Onset {
    pub(super) fn new(start: &Pattern, settled: Settled) -> Self {
        Self {
            base: Moment {
                pattern: start.clone(),
                cycles: settled.cycles.clone(),
                age: 0,
            },
            from: 0,
            to: settled.age,
            settled,
            best: None,
            probed: Vec::new(),
            due: None,
            compared: 0,
        }
    }

    /// The moment of the onset, unless the budget ends first. It overwrites the universe's cells.
    pub(super) fn run(
        &mut self,
        universe: &mut Universe,
        budget: &mut Budget,
    ) -> Result<Option<Moment>, UniverseError> {
        while !budget.is_spent() {
            match &self.best {
                Some(_) if self.from >= self.to && !self.settled.grazes.is_empty() => {
                    self.compare_populations(universe, budget)?;
                }
                Some(best) if self.from >= self.to => return Ok(Some(best.clone())),
                _ => self.probe(universe, budget)?,
            }
        }
        Ok(None)
    }

    /// Works on one pattern of the age in hand, and narrows the range once all are there.
    fn probe(&mut self, universe: &mut Universe, budget: &mut Budget) -> Result<(), UniverseError> {
        // Most patterns that repeat do so from the start, and HashLife likes powers of two.
        let age = match self.from {
            0 => 0,
            from => from - 1 + (1 << (self.to - from).div_ceil(2).max(1).ilog2()),
        };
        if self.due.is_none() {
            let (pattern, ahead) = match self.probed.len().checked_sub(1) {
                None => (self.base.pattern.clone(), age - self.base.age),
                Some(cycle) => self.base.cycles[cycle].toward(age),
            };
            budget.spend(LOAD_WORK + PART_WORK * parts(&pattern));
            if ahead == 0 {
                self.probed.push(pattern);
            } else {
                universe.load(&pattern)?;
                self.due = Some(pattern.generation() + &ahead.into());
            }
        }
        if let Some(due) = &self.due
            && stepping::reach(universe, due, budget)?
        {
            self.probed.push(stepping::snapshot(universe, budget));
            self.due = None;
        }
        if self.probed.len() > self.base.cycles.len() {
            self.narrow(age, budget);
        }
        Ok(())
    }

    fn narrow(&mut self, age: u64, budget: &mut Budget) {
        let pattern = self.probed.remove(0);
        let agrees = age == self.to || is_sum(&pattern, &self.probed, budget);
        let phases = self.probed.drain(..).zip(&self.base.cycles);
        let cycles = phases.map(|(pattern, cycle)| Cycle {
            pattern,
            age,
            ..*cycle
        });
        let moment = Moment {
            pattern,
            cycles: cycles.collect(),
            age,
        };
        if agrees {
            self.to = age;
            self.best = Some(moment);
        } else {
            self.from = age + 1;
            self.base = moment;
        }
    }

    /// Works on the next age of a graze. After the last, goes back to bisecting if any differed.
    fn compare_populations(
        &mut self,
        universe: &mut Universe,
        budget: &mut Budget,
    ) -> Result<(), UniverseError> {
        let (Some(best), Some(graze)) = (&self.best, self.settled.grazes.last()) else {
            return Ok(());
        };
        let age = (*graze.start()).max(self.compared.max(best.age) + 1);
        if age <= *graze.end() {
            if self.due.is_none() {
                universe.load(&best.pattern)?;
            }
            let generation = best.pattern.generation() + &(age - best.age).into();
            if stepping::reach(universe, self.due.insert(generation), budget)? {
                stepping::scan(universe, budget);
                self.compared = age;
                if universe.population() != self.settled.population_at(age) {
                    self.base.pattern = stepping::snapshot(universe, budget);
                    self.base.age = age;
                }
            }
            return Ok(());
        }
        self.settled.grazes.pop();
        if self.settled.grazes.is_empty() {
            self.due = None;
            if self.base.age > best.age {
                self.from = self.base.age + 1;
                self.to = self.settled.age;
                self.best = None;
            }
        }
        Ok(())
    }
}

/// Whether the parts, which may not overlap, make up the whole.
fn is_sum(whole: &Pattern, parts: &[Pattern], budget: &mut Budget) -> bool {
    let population = (parts.iter()).fold(Count::ZERO, |sum, part| &sum + &part.population());
    if population != whole.population() {
        return false;
    }
    budget.spend(2 * PART_WORK * stepping::parts(whole));
    if let [only] = parts {
        return same_cells(only.body(), whole.body());
    }
    let mut strips = Vec::new();
    for part in parts {
        match part.body().to_strips(usize::MAX) {
            Some(more) => strips.extend_from_slice(&more),
            None => return false,
        }
    }
    same_cells(&Body::from_strips(strips), whole.body())
}
