//! Runs a pattern, in ever longer strides, until it is clear how it ends.
//!
//! The search for a cycle of the whole pattern leads. Two side jobs get a share of its work each:
//! attempts to prove that the pattern has settled in parts, and, while it spreads, the search for a
//! law of growth. Either may send it far ahead: to the next collision, or to test the law.

use parlour_base::Budget;

use super::growth::GrowthWatch;
use super::onset::Settled;
use super::settling::{Finding, Settling};
use super::verdict::Fate;
use crate::number::Count;
use crate::object::cycle::Outline;
use crate::object::cycle_search::{CycleSearch, Event};
use crate::pattern::Pattern;
use crate::universe::{UniverseError, UniverseOptions};

/// The least work between two attempts at settling, for each cell.
const ATTEMPT_INTERVAL: u64 = 32;

/// The work that any one cluster may take to come back, at the least.
const MIN_ALLOWANCE: u64 = 4000;

pub(super) enum Ending {
    Settles(Settled),
    /// With the period of its population.
    Grows(Fate, u64),
}

#[derive(Clone, Debug)]
pub(super) struct Watch {
    options: UniverseOptions,
    /// On a finite grid nothing grows for ever or falls apart, so there are no side jobs.
    is_finite: bool,
    /// All the work of the cycle search.
    work: u64,
    /// The work and the age at the last skip to a collision. Attempts at settling start anew there.
    restart: (u64, u64),
    settling: Option<Settling>,
    attempts: usize,
    last_attempt: u64,
    growth: GrowthWatch,
    last_review: u64,
    /// The greatest width plus height, and the greatest population, at any review.
    records: (u64, Count),
}

impl Watch {
    pub(super) fn new(start: &Pattern, options: UniverseOptions) -> Self {
        Self {
            options,
            is_finite: start.rule().grid().rect().is_some(),
            work: 0,
            restart: (0, 0),
            settling: None,
            attempts: 0,
            last_attempt: 0,
            growth: GrowthWatch::new(start, options),
            last_review: 0,
            records: (0, Count::ZERO),
        }
    }

    /// `None` if the budget ends first.
    pub(super) fn run(
        &mut self,
        search: &mut CycleSearch,
        budget: &mut Budget,
    ) -> Result<Option<Ending>, UniverseError> {
        loop {
            if let Some(settling) = &mut self.settling {
                match settling.run(budget)? {
                    Finding::Pending => return Ok(None),
                    Finding::Failed => {}
                    Finding::Collision(ahead) => self.skip(search, ahead),
                    Finding::Settled(settled) => return Ok(Some(Ending::Settles(settled))),
                }
                self.settling = None;
            }
            self.growth.run(budget)?;
            if let Some(age) = self.growth.test_age() {
                search.skip_to(age);
            }
            let before = budget.spent();
            let event = search.next(budget)?;
            self.work += budget.spent() - before;
            let (cycles, age) = match event {
                None => return Ok(None),
                Some(Event::Empty) => (Vec::new(), search.age()),
                Some(Event::Cycle(cycle)) => (vec![cycle.clone()], cycle.age),
                Some(Event::Sample(_)) if self.is_finite => continue,
                Some(Event::Sample(outline)) => {
                    if let Some((fate, period)) =
                        self.growth.test(search.age(), &outline.population)
                    {
                        return Ok(Some(Ending::Grows(fate, period)));
                    }
                    self.fund_growth(&outline);
                    self.try_settling(search, &outline, budget);
                    continue;
                }
            };
            return Ok(Some(Ending::Settles(Settled::whole(cycles, age))));
        }
    }

    /// Skips to a collision, unless the strides would soon get there anyway.
    fn skip(&mut self, search: &mut CycleSearch, ahead: u64) {
        let age = search.age();
        let due = search.age().saturating_add(ahead);
        if ahead > 256.max(age - self.restart.1) && search.skip_to(due) {
            self.restart = (self.work, due);
            self.attempts = 0;
        }
    }

    /// Matches the work since the last review if the pattern is wider than ever, and matches it
    /// three times over if it has more cells than ever too.
    fn fund_growth(&mut self, outline: &Outline) {
        let since = self.work - self.last_review;
        if since < self.last_review / 4 {
            return;
        }
        let [width, height] = outline.size();
        let extent = width.saturating_add(height);
        let (widest, largest) = &mut self.records;
        if extent > *widest {
            self.growth.credit += since * if outline.population > *largest { 3 } else { 1 };
        }
        *widest = extent.max(*widest);
        *largest = (&outline.population).max(largest).clone();
        self.last_review = self.work;
    }

    /// Starts an attempt each time that the work since the last skip has grown by half.
    fn try_settling(&mut self, search: &CycleSearch, outline: &Outline, budget: &mut Budget) {
        let population = outline.population.to_u64().unwrap_or(u64::MAX);
        let effort = self.work - self.restart.0;
        let interval = (effort / 3).max(population.saturating_mul(ATTEMPT_INTERVAL));
        if self.work - self.last_attempt < interval {
            return;
        }
        // An object's own parts may lie far apart, but a ship gets ever further from the rest.
        let age = search.age().saturating_sub(self.restart.1);
        let gap = [8, 8 + age / 32, 4, 32 + age / 256][self.attempts % 4];
        let allowance = MIN_ALLOWANCE.max(effort / 8);
        self.settling = Settling::new(search, gap, allowance, self.options, budget);
        self.last_attempt = self.work;
        self.attempts += 1;
    }
}
