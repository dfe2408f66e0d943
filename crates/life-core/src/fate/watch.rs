//! Runs a pattern, in ever longer strides, until it is clear how it ends.
//!
//! The search for a cycle of the whole pattern leads. Two side jobs get a share of its work each:
//! attempts to prove that the pattern has settled in parts, and, while it spreads, the search for a
//! law of growth. Either may send it far ahead: to the next collision, or to test the law.

use parlour_base::Budget;

use super::growth::{Growth, GrowthWatch};
use super::onset::Settled;
use super::options::FateOptions;
use super::settling::{Finding, Settling};
use super::verdict::{Fate, FateKind};
use crate::number::Count;
use crate::object::cycle::Outline;
use crate::object::cycle_search::{CycleSearch, Event};
use crate::pattern::Pattern;
use crate::universe::{Universe, UniverseError};

/// The least work between two attempts at settling, for each cell.
const ATTEMPT_INTERVAL: u64 = 32;

/// The work that any one cluster may take to come back, at the least.
const MIN_ALLOWANCE: u64 = 4000;

/// A collision that is nearer than this is reached by the strides soon enough.
const MIN_SKIP: u64 = 256;

/// The search for a law of growth gets this many times the cycle search's work, while the pattern
/// gains both in size and in cells.
const GROWTH_SHARE: u64 = 3;

pub(super) enum Ending {
    Settles(Settled),
    Grows(Growth),
    /// A cap of the options was passed.
    Capped(Fate),
}

#[derive(Clone, Debug)]
pub(super) struct Watch {
    options: FateOptions,
    search: CycleSearch,
    /// On a finite grid nothing grows for ever or falls apart, so there are no side jobs.
    is_finite: bool,
    /// All the work of the cycle search.
    work: u64,
    /// The work and the age at the last skip to a collision. Attempts at settling start anew there.
    restart_work: u64,
    restart_age: u64,
    settling: Option<Settling>,
    attempts: usize,
    last_attempt: u64,
    growth: GrowthWatch,
    last_review: u64,
    /// The greatest width plus height, and the greatest population, at any review.
    widest: u64,
    largest: Count,
}

impl Watch {
    pub(super) fn new(start: &Pattern, universe: Universe, options: &FateOptions) -> Self {
        Self {
            options: options.clone(),
            search: CycleSearch::new(universe),
            is_finite: start.rule().grid().rect().is_some(),
            work: 0,
            restart_work: 0,
            restart_age: 0,
            settling: None,
            attempts: 0,
            last_attempt: 0,
            growth: GrowthWatch::new(start, options.universe),
            last_review: 0,
            widest: 0,
            largest: Count::ZERO,
        }
    }

    /// The furthest generation that it has looked at.
    pub(super) fn generation(&self) -> &Count {
        self.search.universe().generation()
    }

    /// For other work once it has ended, with all that the engine has learnt.
    pub(super) fn take_universe(&mut self) -> Universe {
        self.search.take_universe()
    }

    /// `None` if the budget ends first.
    pub(super) fn run(&mut self, budget: &mut Budget) -> Result<Option<Ending>, UniverseError> {
        loop {
            if let Some(settling) = &mut self.settling {
                match settling.run(budget)? {
                    Finding::Pending => return Ok(None),
                    Finding::Failed => {}
                    Finding::Collision(ahead) => self.skip(ahead),
                    Finding::Settled(settled) => return Ok(Some(Ending::Settles(settled))),
                }
                self.settling = None;
            }
            if let Some(growth) = self.growth.run(budget)? {
                return Ok(Some(Ending::Grows(growth)));
            }
            if let Some(age) = self.growth.test_age() {
                self.search.skip_to(age);
            }
            let before = budget.spent();
            let event = self.search.next(budget)?;
            self.work += budget.spent() - before;
            let settled = match event {
                None => return Ok(None),
                Some(Event::Sample(outline)) => match self.take_sample(&outline, budget) {
                    Some(ending) => return Ok(Some(ending)),
                    None => continue,
                },
                Some(Event::Empty) => Settled::whole(Vec::new(), self.search.age()),
                Some(Event::Cycle(cycle)) => {
                    let age = cycle.age;
                    Settled::whole(vec![cycle], age)
                }
            };
            return Ok(Some(Ending::Settles(settled)));
        }
    }

    fn take_sample(&mut self, outline: &Outline, budget: &mut Budget) -> Option<Ending> {
        let population = outline.population.to_u64().unwrap_or(u64::MAX);
        let [width, height] = outline.size();
        if population > self.options.max_population || width.max(height) > self.options.max_size {
            let generation = self.generation().clone();
            let fate = Fate::new(FateKind::TooLarge, generation, outline.population.clone());
            return Some(Ending::Capped(fate));
        }
        if self.is_finite {
            return None;
        }
        if let Some(growth) = self.growth.test(self.search.age(), outline) {
            return Some(Ending::Grows(growth));
        }
        self.fund_growth(outline);
        self.try_settling(population, budget);
        None
    }

    /// Skips to a collision, unless the strides would soon get there anyway.
    fn skip(&mut self, ahead: u64) {
        let age = self.search.age();
        let due = age.saturating_add(ahead);
        if ahead > MIN_SKIP.max(age - self.restart_age) && self.search.skip_to(due) {
            self.restart_work = self.work;
            self.restart_age = due;
            self.attempts = 0;
        }
    }

    /// Each time that the work has grown by a quarter, gives the search for a law of growth as much
    /// again if the pattern is wider than ever, and more if it has more cells than ever too.
    fn fund_growth(&mut self, outline: &Outline) {
        let since = self.work - self.last_review;
        if since < self.last_review / 4 {
            return;
        }
        self.last_review = self.work;
        let [width, height] = outline.size();
        let extent = width.saturating_add(height);
        let is_largest = outline.population > self.largest;
        if is_largest {
            self.largest = outline.population.clone();
        }
        if extent > self.widest {
            self.widest = extent;
            self.growth.credit += since * if is_largest { GROWTH_SHARE } else { 1 };
        }
    }

    /// Starts an attempt each time that the work since the last skip has grown by half.
    fn try_settling(&mut self, population: u64, budget: &mut Budget) {
        let effort = self.work - self.restart_work;
        let interval = (effort / 3).max(population.saturating_mul(ATTEMPT_INTERVAL));
        if self.work - self.last_attempt < interval {
            return;
        }
        // The attempts take turns at narrow gaps, and at gaps that widen with the age. An object's
        // own parts may lie far apart, but a ship gets ever further from the rest.
        let age = self.search.age().saturating_sub(self.restart_age);
        let gaps = [8, 8 + age / 32, 4, 32 + age / 256];
        let gap = gaps[self.attempts % gaps.len()];
        let allowance = MIN_ALLOWANCE.max(effort / 8);
        self.settling = Settling::new(&self.search, gap, allowance, self.options.universe, budget);
        self.last_attempt = self.work;
        self.attempts += 1;
    }
}
