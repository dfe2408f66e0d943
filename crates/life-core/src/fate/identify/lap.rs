//! Goes through the phases of one period, and adds up what an [`Identity`] reports.

use parlour_base::Budget;

use super::identity::Identity;
use super::rule_range::UsedTransitions;
use super::symmetry;
use crate::fate::verdict::Fate;
use crate::geometry::Cell;
use crate::hash::{self, Map};
use crate::number::Count;
use crate::object::cells::{self, for_each_difference};
use crate::object::error::ObjectError;
use crate::object::stepper::{Run, Stepper};
use crate::pattern::Pattern;

/// The work of one phase, and that for each of its cells.
const STEP_WORK: u64 = 8;
const CELL_WORK: u64 = 4;

/// The work, for each cell, of comparing a phase with the first in all orientations.
const COMPARISON_WORK: u64 = 12;

/// On the open plane the period is at most this many times the mod, as no turn has a higher order.
const MOST_TURNS: u64 = 6;

#[derive(Clone, Debug)]
pub(super) struct Lap {
    stepper: Stepper,
    run: Run,
    generation: Count,
    apgcode: Option<String>,
    period: u64,
    displacement: (i64, i64),
    max_cells: u64,
    /// All places are counted from here.
    origin: (i64, i64),
    first: Vec<Cell>,
    phase: Vec<Cell>,
    time: u64,
    modulus: Option<u64>,
    least_population: u64,
    most_population: u64,
    changes: u64,
    rotor: Map<(i64, i64), ()>,
    /// `None` if the rule has no least and greatest one.
    used: Option<UsedTransitions>,
}

impl Lap {
    /// The pattern has cells, and repeats as the fate says.
    pub(super) fn new(pattern: &Pattern, fate: &Fate, max_cells: u64) -> Result<Self, ObjectError> {
        let rule = pattern.rule();
        let placed = cells::list(pattern, max_cells)?;
        if cells::span(&placed) > cells::MAX_SPAN {
            return Err(ObjectError::TooLarge { cells: max_cells });
        }
        let stepper = Stepper::new(rule);
        let (x, y) = stepper.anchor(placed[0]);
        // Only along an endless side is the rule the same everywhere.
        let origin = match (rule.grid().width(), rule.grid().height()) {
            (0, 0) => (x, y),
            (0, _) => (x & !1, 0),
            (_, 0) => (0, y & !1),
            _ => (0, 0),
        };
        let first: Vec<Cell> = cells::counted_from(&placed, origin).collect();
        Ok(Self {
            run: stepper.run(&first, stepper.parity(pattern.generation()))?,
            stepper,
            generation: pattern.generation().clone(),
            apgcode: fate.apgcode.clone(),
            period: fate.period.unwrap_or(1),
            displacement: fate.displacement.unwrap_or_default(),
            max_cells,
            origin,
            phase: first.clone(),
            first,
            time: 0,
            modulus: None,
            least_population: u64::MAX,
            most_population: 0,
            changes: 0,
            rotor: hash::map(),
            used: UsedTransitions::new(rule),
        })
    }

    /// Takes in one phase, and gives the identity after the last.
    pub(super) fn step(&mut self, budget: &mut Budget) -> Result<Option<Identity>, ObjectError> {
        let population = self.phase.len() as u64;
        self.least_population = self.least_population.min(population);
        self.most_population = self.most_population.max(population);
        if let Some(used) = &mut self.used {
            let parity = self.stepper.parity(&(&self.generation + &self.time.into()));
            used.add(&self.phase, parity, budget);
        }
        let before = self.run.work();
        let next = self.run.next(&self.phase)?;
        budget.spend(STEP_WORK + CELL_WORK * population + self.run.work() - before);
        self.count_changes(&next);
        self.phase = next;
        self.time += 1;
        if self.rotor.len().max(self.phase.len()) as u64 > self.max_cells {
            let cells = self.max_cells;
            return Err(ObjectError::TooLarge { cells });
        }
        if self.modulus.is_none() && self.may_be_modulus(self.time) {
            budget.spend(COMPARISON_WORK * population);
            if symmetry::is_image(&self.first, &self.phase, self.time, self.stepper.rule()) {
                self.modulus = Some(self.time);
            }
        }
        Ok((self.time == self.period).then(|| self.identity()))
    }

    fn count_changes(&mut self, next: &[Cell]) {
        for_each_difference(&self.phase, next, |place, [before, _]| {
            self.changes += 1;
            if before != 0 {
                self.rotor.insert(place, ());
            }
        });
        if self.displacement != (0, 0) {
            (self.rotor).extend(self.phase.iter().map(|cell| ((cell.x, cell.y), ())));
        }
    }

    fn may_be_modulus(&self, time: u64) -> bool {
        let is_open = self.stepper.rule().grid().is_open();
        self.period.is_multiple_of(time) && (!is_open || self.period / time <= MOST_TURNS)
    }

    fn identity(&self) -> Identity {
        let rule = self.stepper.rule();
        let (dx, dy) = self.origin;
        let still = self.first.iter().map(|cell| (cell.x, cell.y));
        let still = still.filter(|place| !self.rotor.contains_key(place));
        Identity {
            generation: self.generation.clone(),
            apgcode: self.apgcode.clone(),
            period: self.period,
            modulus: self.modulus.unwrap_or(self.period),
            displacement: self.displacement,
            changes: self.changes,
            rotor: Pattern::from_cells(rule.clone(), self.rotor.keys().copied()).translate(dx, dy),
            stator: Pattern::from_cells(rule.clone(), still).translate(dx, dy),
            symmetry: symmetry::name(&self.first, rule),
            populations: self.least_population..=self.most_population,
            rules: self
                .used
                .as_ref()
                .and_then(UsedTransitions::least_and_greatest),
        }
    }
}
