//! Runs one soup after another to its end, and counts what they leave.

use std::sync::Arc;

use super::field::Field;
use super::long_run::LongRun;
use super::options::Settings;
use super::shard::{ObjectCount, Shard};
use super::source::Source;
use crate::engine::soup::STRIDE;
use crate::geometry::Cell;
use crate::hash::{self, Map};
use crate::object::catalogue::Catalogue;
use crate::object::orbit::OrbitLimits;
use crate::object::separation::{Separation, Step};
use crate::object::stepper::Stepper;
use crate::object::{cells, growth_code};
use crate::pattern::Pattern;
use crate::rule::Rule;

/// The generations between two counts of a field's cells, which most periods divide.
const COUNT_INTERVAL: u64 = 120;
/// From this age on, a proof is tried at each power of two with the longest period allowed.
const OLD: u64 = 16_384;
/// The longest period in the first attempt at a proof. Each failure doubles it.
const FIRST_PERIOD: u64 = 32;
/// A pattern that spans more is given up, which leaves room for any run within 64 bits.
const MAX_SPAN: u64 = 1 << 60;

/// How a soup's run ended.
enum End {
    Settled(Separation<usize>),
    /// A limit was reached, with the cells listed.
    Limit,
    /// A limit was passed by far.
    Abandoned,
}

/// One thread's tools, and what it has found since it was last drained.
#[derive(Clone, Debug)]
pub(super) struct Worker {
    rule: Rule,
    settings: Settings,
    field: Field,
    catalogue: Catalogue,
    /// The soup's population at each count.
    populations: Vec<u64>,
    cells: Vec<Cell>,
    /// The longest period in the next attempt at a proof.
    max_period: u64,
    objects: Map<Arc<str>, ObjectCount>,
    unsettled: Vec<u64>,
    work: u64,
}

impl Worker {
    pub(super) fn new(shard: &Shard, stepper: &Stepper) -> Self {
        Self {
            rule: shard.rule.clone(),
            settings: shard.settings,
            field: Field::new(&shard.rule, stepper),
            catalogue: Catalogue::new(stepper.clone()),
            populations: Vec::new(),
            cells: Vec::new(),
            max_period: FIRST_PERIOD,
            objects: hash::map(),
            unsettled: Vec::new(),
            work: 0,
        }
    }

    /// Runs a soup and counts its objects. The numbers must rise from call to call.
    pub(super) fn run(&mut self, source: &Source, seed: &str, number: u64) {
        self.max_period = FIRST_PERIOD;
        let end = match source {
            Source::Soups(symmetry) => {
                let rows = symmetry.rows(seed, number);
                let centre = (symmetry.width() / 32 * 16, 0);
                self.field.start(centre, rows.into_iter());
                self.run_field()
            }
            Source::Patterns(patterns) => self.run_pattern(&patterns[number as usize]),
        };
        let mut record = |apgcode: &Arc<str>| match self.objects.get_mut(apgcode) {
            Some(object) => object.record(number),
            None => {
                drop((self.objects).insert(apgcode.clone(), ObjectCount::first(apgcode, number)))
            }
        };
        match end {
            End::Settled(separation) => {
                let pieces = (separation.parts()).flat_map(|(_, &at)| self.catalogue.pieces(at));
                pieces.for_each(|piece| record(&piece.apgcode));
            }
            End::Limit if self.settings.growth => {
                let limits = OrbitLimits::for_guess(self.settings.max_period);
                let catalogue = &mut self.catalogue;
                let work = &mut self.work;
                match growth_code::codes(&self.rule, &self.cells, catalogue, limits, work) {
                    Some(codes) => codes.into_iter().for_each(|code| record(&code.into())),
                    None => self.unsettled.push(number),
                }
            }
            End::Limit | End::Abandoned => self.unsettled.push(number),
        }
    }

    /// Moves what it has found into a shard, and returns the work that it took.
    pub(super) fn drain_into(&mut self, shard: &mut Shard) -> u64 {
        shard.add(self.objects.values(), &self.unsettled);
        self.objects.clear();
        self.unsettled.clear();
        std::mem::take(&mut self.work)
    }

    fn run_pattern(&mut self, pattern: &Pattern) -> End {
        self.work += 16;
        let listed = cells::list(pattern, self.settings.max_population).ok();
        let Some(listed) = listed.filter(|cells| cells::span(cells) <= MAX_SPAN) else {
            return End::Abandoned;
        };
        self.cells.clear();
        self.cells
            .extend(cells::shape(&listed).map(|cell| Cell { state: 1, ..cell }));
        if self.field.start_from(&self.cells) {
            self.run_field()
        } else {
            self.run_long(0)
        }
    }

    /// Steps the field, and tries to prove that it has settled whenever it looks so.
    fn run_field(&mut self) -> End {
        self.populations.clear();
        let mut age = 0;
        let mut next_try = 0;
        let mut pause = 32;
        while age + STRIDE <= self.settings.max_generations && self.field.make_room() {
            self.work += self.field.advance();
            age += STRIDE;
            let mut looks_settled = self.field.is_asleep();
            if age % COUNT_INTERVAL == 0 {
                let population = self.field.population();
                if population > self.settings.max_population {
                    self.field.cells(&mut self.cells);
                    return End::Limit;
                }
                self.populations.push(population);
                looks_settled |= repeats(&self.populations);
            }
            let is_due = age >= OLD && age.is_power_of_two();
            if is_due || looks_settled && age >= next_try {
                self.field.cells(&mut self.cells);
                if let Some(end) = self.prove(is_due) {
                    return end;
                }
                next_try = age + pause;
                pause = pause + pause / 2;
            }
        }
        self.field.cells(&mut self.cells);
        if age == self.settings.max_generations {
            self.prove(true).unwrap_or(End::Limit)
        } else {
            self.run_long(age)
        }
    }

    /// Goes on from the listed cells in a universe.
    fn run_long(&mut self, age: u64) -> End {
        let Some(mut run) = LongRun::new(&self.rule, &self.cells, age) else {
            return End::Abandoned;
        };
        let end = loop {
            let Some(look) = run.next(&self.settings, &mut self.cells) else {
                break End::Abandoned;
            };
            match self.prove(look.is_last || look.age >= OLD) {
                Some(end) => break end,
                None if look.is_last => break End::Limit,
                None => {}
            }
        };
        self.work += run.work();
        end
    }

    /// Tries to prove that the listed cells have settled, with any period allowed if `thorough`.
    fn prove(&mut self, thorough: bool) -> Option<End> {
        if self.cells.len() as u64 > self.settings.max_population {
            return Some(End::Limit);
        }
        self.catalogue.trim();
        self.work += 1 + 3 * self.cells.len() as u64;
        let period = if thorough { u64::MAX } else { self.max_period };
        let limits = OrbitLimits::for_guess(period.min(self.settings.max_period));
        let mut separation = Separation::new(&self.cells, 2, self.rule.grid());
        match self.catalogue.separate(&mut separation, limits) {
            Step::Settled => return Some(End::Settled(separation)),
            Step::Aperiodic => self.max_period = self.max_period.saturating_mul(2),
            _ => {}
        }
        None
    }
}

/// Whether the last counts repeat: three equal ones, or now and then a longer run of any lag.
fn repeats(counts: &[u64]) -> bool {
    let len = counts.len();
    let hold = |lag: usize, times: usize| {
        len >= lag + times && (len - times..len).all(|at| counts[at] == counts[at - lag])
    };
    hold(1, 2) || len.is_multiple_of(4) && (2..=(len / 3).min(64)).any(|lag| hold(lag, lag + 1))
}
