//! Looks for a law in the populations of consecutive generations, and then for proof of it.
//!
//! If the law is a line and a single engine is behind it, the growth may be proved. Otherwise the
//! law is put to the test far ahead, and is only observed.

use parlour_base::Budget;

use super::emitter::found::Emitter;
use super::emitter::search::{EmitterSearch, Finding};
use super::verdict::{Fate, FateKind};
use crate::geometry::Bounds;
use crate::object::cycle::Outline;
use crate::object::populations::{Law, Populations};
use crate::pattern::Pattern;
use crate::stepping;
use crate::universe::{Universe, UniverseError, UniverseOptions};

/// The first age at which a law is looked for. Each later one is a quarter more.
const FIRST_REVIEW: u64 = 320;

/// A law that is not proved counts only once at least so many generations have been watched.
const MIN_WATCHED: u64 = 1024;

/// It must still hold at this many times the pattern's longer side, when a glider could have
/// crossed that four times.
const SIDES: u64 = 16;

/// Every generation is watched up to there, as a collision may leave the same law behind it; but
/// not once that has taken this much work, which is about a third of a second.
const MAX_WATCHING: u64 = 1 << 24;

/// It must also hold at this many times the age at which it began. A sawtooth's rises follow a law
/// each, but end within its expansion factor of their start, which is up to 47 in the known ones.
const ONSETS: u64 = 64;

/// The verdict on a pattern that grows.
pub(super) struct Growth {
    /// Without an emitter, its period is only the population's.
    pub fate: Fate,
    pub emitter: Option<Emitter>,
}

/// A law that has held for the later half of the run.
#[derive(Clone, Debug)]
struct Candidate {
    law: Law,
    test_age: u64,
    emitter: Option<Emitter>,
}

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
    /// The search for the engine behind a law.
    search: Option<(Law, Box<EmitterSearch>)>,
    candidate: Option<Candidate>,
    /// On a strip, the first and the last place across it that any cell has been seen at.
    swept: Option<(i64, i64)>,
    /// The work of watching so far.
    work: u64,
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
            search: None,
            candidate: None,
            swept: None,
            work: 0,
            credit: 0,
        }
    }

    /// Works until growth is proved, it has a law to test, or its credit or the budget is spent.
    pub(super) fn run(&mut self, budget: &mut Budget) -> Result<Option<Growth>, UniverseError> {
        while self.candidate.is_none() && !budget.is_spent() {
            if let Some((law, search)) = &mut self.search {
                let law = *law;
                let Some(finding) = search.run(budget)? else {
                    break;
                };
                self.search = None;
                match finding {
                    Finding::Proved(emitter) => return Ok(Some(self.proved(law, emitter))),
                    Finding::Observed(emitter) => self.propose(law, Some(emitter)),
                    Finding::Nothing => self.propose(law, None),
                    Finding::Disturbed => self.next_review = 2 * self.taken,
                }
            } else if self.credit > 0 {
                let before = budget.spent();
                self.watch_next(budget)?;
                self.work += budget.spent() - before;
                self.credit = self.credit.saturating_sub(budget.spent() - before);
            } else {
                break;
            }
        }
        Ok(None)
    }

    /// Takes in the next generation, unless the budget ends first.
    fn watch_next(&mut self, budget: &mut Budget) -> Result<(), UniverseError> {
        let universe = match &mut self.universe {
            Some(universe) => universe,
            none => none.insert(Universe::with_options(&self.start, self.options)?),
        };
        let age = self.taken;
        if !stepping::reach(universe, &(self.start.generation() + &age.into()), budget)? {
            return Ok(());
        }
        stepping::scan(universe, budget);
        self.populations.push(&universe.population());
        self.taken += 1;
        if !self.start.rule().grid().is_open() {
            let bounds = universe.bounds();
            self.swept = self.swept_with(bounds.as_ref());
        }
        if age == self.next_review {
            self.next_review = age + age / 4;
            self.review(age, budget);
        }
        Ok(())
    }

    fn review(&mut self, age: u64, budget: &mut Budget) {
        let law = (1..=2).find_map(|degree| self.populations.law(degree, age / 2, budget));
        let Some(law) = law.filter(|&law| self.populations.rises(law)) else {
            return;
        };
        if law.degree == 1
            && let Some(universe) = &self.universe
        {
            let pattern = stepping::snapshot(universe, budget);
            let search = EmitterSearch::new(&pattern, law.period as u64, self.options, budget);
            self.search = search.map(|search| (law, Box::new(search)));
        }
        if self.search.is_none() {
            self.propose(law, None);
        }
    }

    /// Makes a law that is not proved the one to test, if enough has been watched.
    fn propose(&mut self, law: Law, emitter: Option<Emitter>) {
        let age = self.taken - 1;
        let after_crossing = self.side.saturating_mul(SIDES);
        if age < MIN_WATCHED || (age < after_crossing && self.work < MAX_WATCHING) {
            self.next_review = 2 * age;
            return;
        }
        let after_onset = ONSETS * self.populations.onset(law).0;
        self.candidate = Some(Candidate {
            law,
            test_age: (2 * age).max(after_onset).max(after_crossing),
            emitter,
        });
    }

    /// The age from which a population would decide on the law in hand.
    pub(super) fn test_age(&self) -> Option<u64> {
        self.candidate.as_ref().map(|candidate| candidate.test_age)
    }

    /// The verdict, if the law in hand is due for its test and passes it. A law that fails is dropped.
    pub(super) fn test(&mut self, age: u64, outline: &Outline) -> Option<Growth> {
        let mut candidate = self.candidate.take_if(|it| it.test_age <= age)?;
        if !(self.populations).predicts(candidate.law, age, &outline.population) {
            return None;
        }
        let swept = self.swept_with(outline.bounds.as_ref());
        if swept == self.swept {
            return Some(self.observed(candidate.law, candidate.emitter));
        }
        // Something is on its way to an edge of the strip, and the law must outlast its arrival.
        self.swept = swept;
        let width = swept.map_or(0, |(first, last)| last.abs_diff(first));
        candidate.test_age = age.saturating_mul(2).max(SIDES * width);
        self.candidate = Some(candidate);
        None
    }

    /// What is swept across a strip, once it holds these bounds too. `None` on the open plane.
    fn swept_with(&self, bounds: Option<&Bounds>) -> Option<(i64, i64)> {
        let grid = self.start.rule().grid();
        let Some(bounds) = bounds.filter(|_| !grid.is_open()) else {
            return self.swept;
        };
        let (edge, length) = if grid.width() != 0 {
            (bounds.x(), bounds.width())
        } else {
            (bounds.y(), bounds.height())
        };
        let first = edge.to_i64()?;
        let last = first.saturating_add_unsigned(length.to_u64()? - 1);
        let (old_first, old_last) = self.swept.unwrap_or((first, last));
        Some((first.min(old_first), last.max(old_last)))
    }

    fn observed(&self, law: Law, emitter: Option<Emitter>) -> Growth {
        let (onset, population) = self.populations.onset(law);
        let generation = self.start.generation() + &onset.into();
        let fate = Fate {
            period: Some(emitter.as_ref().map_or(law.period as u64, Emitter::period)),
            ..Fate::new(FateKind::Grows, generation, population.into())
        };
        Growth { fate, emitter }
    }

    fn proved(&self, law: Law, emitter: Emitter) -> Growth {
        let displacement = emitter.displacement();
        let mut growth = self.observed(law, Some(emitter));
        growth.fate.displacement = Some(displacement);
        growth
    }
}
