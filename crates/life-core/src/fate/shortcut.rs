//! The fate of a small pattern, found on the census's field in place of a universe.
//!
//! The field runs until the pattern is proved to have settled, which gives the orbit of each part.
//! Wound back, those give the cells at any earlier age, had it always been settled. The onset is
//! where the run last differs from them: populations tell the stride, and cells the generation.

use std::ops::RangeInclusive;

use parlour_base::Budget;

use super::moment::Moment;
use super::options::FateOptions;
use super::verdict::{Fate, FateKind};
use crate::ash::field::Field;
use crate::ash::field_run::{FieldRun, Stride};
use crate::ash::prover::{End, Limits, Prover};
use crate::engine::Engine;
use crate::engine::soup::STRIDE;
use crate::geometry::Cell;
use crate::object::block::BlockStepper;
use crate::object::cells::{self, corners, moved, sort};
use crate::object::cycle::Cycle;
use crate::object::orbit::Orbit;
use crate::object::separation::Separation;
use crate::object::stepper::Stepper;
use crate::pattern::{Body, Pattern};

/// A larger start is mostly a machine, whose long periods the search in a universe finds sooner.
const MAX_START: u64 = 256;

/// Enough for the acorn and for most soups, at a cost of a few milliseconds if it is all in vain.
const LIMITS: Limits = Limits {
    generations: 8192,
    population: 2000,
    period: 64,
};

/// What has sent out more ships than this, and one for each so many generations, is most likely a gun.
const MAX_SHIPS: u64 = 12;
const GENERATIONS_PER_SHIP: u64 = 128;

/// The strides between two copies of the field, from which the replay starts. A copy costs about as
/// much as four strides.
const COPY_INTERVAL: u64 = 48;

/// The field and its lists take less, so a lower memory limit is left to a universe to keep.
const MIN_MEMORY: u64 = 1 << 22;

/// Patterns further out are left to a universe too, which refuses what it cannot reach.
const MAX_DISTANCE: u64 = 1 << 40;

pub(super) enum Outcome {
    /// The budget ended.
    Pending,
    Settled(Moment),
    /// A cap of the options was passed.
    Capped(Fate),
    /// The search must start again in a universe.
    GaveUp,
}

#[derive(Clone, Debug)]
pub(super) struct Shortcut {
    start: Pattern,
    first_cells: Vec<Cell>,
    options: FateOptions,
    blocks: BlockStepper,
    run: FieldRun,
    prover: Prover,
    /// Where the field's (0, 0) lies.
    origin: (i64, i64),
    /// At the start, and after each stride.
    populations: Vec<u64>,
    /// The last two copies of the field, each with the strides before it.
    copies: Vec<(u64, Field)>,
}

impl Shortcut {
    /// `None` if it does not suit the pattern, its rule or the options.
    pub(super) fn new(start: &Pattern, options: &FateOptions) -> Option<Self> {
        if options.universe.engine != Engine::Auto || options.universe.memory_limit < MIN_MEMORY {
            return None;
        }
        let stepper = Stepper::new(start.rule());
        let blocks = *stepper.blocks()?;
        let first_cells = cells::list(start, MAX_START).ok()?;
        let is_near = |edge: &i64| edge.unsigned_abs() <= MAX_DISTANCE;
        if !corners(&first_cells).iter().all(is_near) {
            return None;
        }
        let mut run = FieldRun::new(&stepper)?;
        Some(Self {
            origin: run.field.start_from(&first_cells)?,
            start: start.clone(),
            options: options.clone(),
            populations: vec![first_cells.len() as u64],
            copies: Vec::new(),
            first_cells,
            blocks,
            run,
            prover: Prover::new(stepper, LIMITS),
        })
    }

    /// The generations that it has run.
    pub(super) fn age(&self) -> u64 {
        self.run.age()
    }

    pub(super) fn run(&mut self, budget: &mut Budget) -> Outcome {
        while !budget.is_spent() {
            let outcome = self.stride();
            let work = std::mem::take(&mut self.prover.work) + self.prover.catalogue.take_work();
            budget.spend(work);
            if !matches!(outcome, Outcome::Pending) {
                return outcome;
            }
        }
        Outcome::Pending
    }

    fn stride(&mut self) -> Outcome {
        if let Some(fate) = self.check_caps() {
            return Outcome::Capped(fate);
        }
        let strides = self.age() / STRIDE;
        if strides > 0 && strides.is_multiple_of(COPY_INTERVAL) {
            if self.copies.len() == 2 {
                self.copies.remove(0);
            }
            self.copies.push((strides, self.run.field.clone()));
        }
        let stride = self.run.stride(&mut self.prover);
        self.populations.push(self.run.field.population());
        match stride {
            Stride::Ended(End::Settled(separation)) => Outcome::Settled(self.onset(&separation)),
            Stride::Ended(_) | Stride::Outgrown => Outcome::GaveUp,
            Stride::Running if self.is_likely_a_gun() => Outcome::GaveUp,
            Stride::Running if self.prover.has_tried_all_periods() => Outcome::GaveUp,
            Stride::Running => Outcome::Pending,
        }
    }

    fn is_likely_a_gun(&self) -> bool {
        self.run.field.ships() as u64 > MAX_SHIPS + self.age() / GENERATIONS_PER_SHIP
    }

    fn check_caps(&mut self) -> Option<Fate> {
        let population = *self.populations.last()?;
        let mut is_too_large = population > self.options.max_population;
        if self.options.max_size < u64::MAX {
            self.run.field.cells(&mut self.prover.cells);
            is_too_large |= cells::span(&self.prover.cells) >= self.options.max_size;
        }
        is_too_large.then(|| {
            let generation = self.start.generation() + &self.age().into();
            Fate::new(FateKind::TooLarge, generation, population.into())
        })
    }

    fn onset(&mut self, separation: &Separation) -> Moment {
        let ash = Ash {
            age: self.age(),
            parts: (separation.parts())
                .map(|(cells, entry)| (self.prover.catalogue.orbit(entry), cells[0]))
                .collect(),
        };
        let field = &mut self.run.field;
        let differs =
            |&stride: &u64| self.populations[stride as usize] != ash.population(stride * STRIDE);
        let mut stride = (0..=ash.age / STRIDE).rfind(differs).unwrap_or(0);

        // Replay up to the last stride at which the cells differ.
        let mut work = 0;
        let mut advance = |field: &mut Field| {
            let has_room = field.make_room();
            debug_assert!(has_room, "the first run had room");
            work += field.advance();
        };
        self.copies.retain(|&(strides, _)| strides <= stride);
        let mut replayed = 0;
        match self.copies.pop() {
            Some((strides, copy)) => {
                replayed = strides;
                *field = copy;
            }
            None => {
                field.start_from(&self.first_cells);
            }
        }
        for _ in replayed..stride {
            advance(field);
        }
        let mut cells = Vec::new();
        let mut next = Vec::new();
        field.cells(&mut cells);
        while !ash.is(&cells, stride * STRIDE) {
            advance(field);
            field.cells(&mut next);
            if ash.is(&next, (stride + 1) * STRIDE) {
                break;
            }
            std::mem::swap(&mut cells, &mut next);
            stride += 1;
        }
        let rejoined = ash.catch_up(cells, stride * STRIDE, &self.blocks);

        let onset = ash.after_sparks(rejoined, separation.past_overlaps(), &self.blocks);
        let moment = ash.moment(onset, &self.start, self.origin);
        self.prover.work += work;
        moment
    }
}

/// The clusters of a run that has settled by some age, each with its orbit and its first cell.
struct Ash<'a> {
    age: u64,
    parts: Vec<(&'a Orbit, Cell)>,
}

impl Ash<'_> {
    fn time(&self, age: u64) -> i64 {
        age as i64 - self.age as i64
    }

    fn population(&self, age: u64) -> u64 {
        let phases = self
            .parts
            .iter()
            .map(|part| part.0.phase_at(self.time(age)));
        phases.map(|phase| phase.len() as u64).sum()
    }

    /// The cells at an age, had the parts always run alone.
    fn cells(&self, age: u64) -> Vec<Cell> {
        let mut cells = Vec::new();
        for (orbit, first) in &self.parts {
            cells.extend(orbit.cells_at(self.time(age), (first.x, first.y)));
        }
        sort(&mut cells);
        cells
    }

    fn is(&self, cells: &[Cell], age: u64) -> bool {
        cells.len() as u64 == self.population(age) && cells == self.cells(age)
    }

    /// Steps the run's cells on from `age`, and returns the first age at which they are the ash's.
    fn catch_up(&self, mut cells: Vec<Cell>, mut age: u64, blocks: &BlockStepper) -> u64 {
        while age < self.age && !self.is(&cells, age) {
            cells = blocks.step(&cells);
            age += 1;
        }
        age
    }

    /// Once the run is the ash, a ship may yet graze another part and leave a spark that does no
    /// harm. Returns the age after the last spark, or `onset` if there is none. `grazes` count
    /// generations back from the ash's age.
    fn after_sparks(
        &self,
        mut onset: u64,
        mut grazes: Vec<RangeInclusive<u64>>,
        blocks: &BlockStepper,
    ) -> u64 {
        grazes.sort_unstable_by_key(|ago| *ago.end());
        let mut age = onset;
        for ago in grazes.iter().rev() {
            age = age.max(self.age.saturating_sub(*ago.end()));
            while age < self.age && self.age - age >= *ago.start() {
                let rejoined = self.catch_up(blocks.step(&self.cells(age)), age + 1, blocks);
                if rejoined > age + 1 {
                    onset = rejoined;
                }
                age = rejoined;
            }
        }
        onset
    }

    /// With a cycle for each period and displacement, and the field's (0, 0) moved to `origin`.
    fn moment(&self, age: u64, start: &Pattern, origin: (i64, i64)) -> Moment {
        let generation = start.generation() + &age.into();
        let pattern = |cells: &[Cell]| {
            let body = Body::from_cells(moved(cells, origin));
            start.evolved(body, start.rule().clone(), generation.clone())
        };
        let mut cycles: Vec<Cycle> = Vec::new();
        for (orbit, _) in &self.parts {
            let motion = (orbit.period(), orbit.displacement);
            if cycles
                .iter()
                .any(|it| (it.period, it.displacement) == motion)
            {
                continue;
            }
            let mut alike = self.parts.clone();
            alike.retain(|(it, _)| (it.period(), it.displacement) == motion);
            let group = Ash {
                age: self.age,
                parts: alike,
            };
            cycles.push(Cycle {
                pattern: pattern(&group.cells(age)),
                age,
                period: orbit.period(),
                displacement: orbit.displacement,
            });
        }
        Moment {
            pattern: pattern(&self.cells(age)),
            cycles,
            age,
        }
    }
}
