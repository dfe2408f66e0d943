//! One attempt to prove that a pattern has settled, by running each cluster in a universe.

use std::collections::BTreeMap;

use parlour_base::Budget;

use super::onset::Settled;
use crate::geometry::Cell;
use crate::number::Count;
use crate::object::cells;
use crate::object::cycle::{Cycle, Outline, Snapshot, common_period};
use crate::object::cycle_search::CycleSearch;
use crate::object::hull::{self, Hull};
use crate::object::separation::{Separation, Step};
use crate::pattern::Pattern;
use crate::rule::Rule;
use crate::stepping;
use crate::universe::{Universe, UniverseError, UniverseOptions};

/// The furthest that light may go in the common period, so that a ship's displacement fits `i64`.
const MAX_TRAVEL: u64 = 1 << 60;

/// The work of making a universe, however small.
const NEW_UNIVERSE: u64 = 250;

/// The work of listing a cell and finding its cluster.
const CELL_WORK: u64 = 4;

pub(super) enum Finding {
    /// The budget ended.
    Pending,
    /// Not yet, or not at this gap.
    Failed,
    /// All clusters repeat, and none meets another for so many generations.
    Collision(u64),
    Settled(Settled),
}

/// What is known of a cluster that repeats.
#[derive(Clone, Debug)]
struct Part {
    /// One for each generation of its period.
    populations: Vec<u64>,
    displacement: (i64, i64),
}

/// A cluster that is being run alone.
#[derive(Clone, Debug)]
struct Trial {
    start: Snapshot,
    universe: Universe,
    /// The left, top, right and bottom of all its phases so far.
    swept: [i64; 4],
    populations: Vec<u64>,
    work: u64,
}

#[derive(Clone, Debug)]
pub(super) struct Settling {
    rule: Rule,
    generation: Count,
    age: u64,
    options: UniverseOptions,
    /// The most work for one trial.
    allowance: u64,
    separation: Separation,
    /// The clusters that repeat, by the numbers that the separation has for them.
    parts: Vec<Part>,
    trial: Option<Trial>,
}

impl Settling {
    /// Cuts the search's present cells into clusters more than `gap` apart. `None` if they are too
    /// many to list, or make only one.
    pub(super) fn new(
        search: &CycleSearch,
        gap: u64,
        allowance: u64,
        options: UniverseOptions,
        budget: &mut Budget,
    ) -> Option<Self> {
        let pattern = stepping::snapshot(search.universe(), budget);
        let rule = pattern.rule();
        let cells = cells::list(&pattern, cells::max_cells(options)).ok()?;
        budget.spend(CELL_WORK * cells.len() as u64);
        let gap = gap.max(2 * u64::from(rule.traits().range));
        let separation = Separation::coarse(&cells, gap, rule.grid());
        (separation.len() > 1).then(|| Self {
            rule: rule.clone(),
            generation: pattern.generation().clone(),
            age: search.age(),
            options: options.threads(1),
            allowance,
            separation,
            parts: Vec::new(),
            trial: None,
        })
    }

    pub(super) fn run(&mut self, budget: &mut Budget) -> Result<Finding, UniverseError> {
        while !budget.is_spent() {
            let Some(trial) = &mut self.trial else {
                let cells = match self.separation.step() {
                    Step::Examine(cells) => cells.to_vec(),
                    Step::Aperiodic => return Ok(Finding::Failed),
                    Step::Collision(ahead) => return Ok(Finding::Collision(ahead)),
                    Step::Settled => {
                        return Ok(self.settled().map_or(Finding::Failed, Finding::Settled));
                    }
                };
                let swept = cells::corners(&cells);
                self.trial = Some(Trial::new(
                    self.pattern(cells),
                    swept,
                    self.options,
                    budget,
                )?);
                continue;
            };
            let before = budget.spent();
            if stepping::step(&mut trial.universe, budget)? {
                let outline = Outline::of(&trial.universe, budget);
                if let Some(moved) = (trial.start).displacement(&trial.universe, &outline, budget) {
                    let period = trial.populations.len() as u64;
                    let hull = Hull::of_box(trial.swept, period, moved, &self.rule);
                    let part = Part {
                        populations: std::mem::take(&mut trial.populations),
                        displacement: moved,
                    };
                    self.separation.report(Some((hull, self.parts.len())));
                    self.parts.push(part);
                    self.trial = None;
                    continue;
                } else if trial.record(&outline).is_none() {
                    return Ok(Finding::Failed);
                }
            }
            trial.work += budget.spent() - before;
            if trial.work > self.allowance {
                return Ok(Finding::Failed);
            }
        }
        Ok(Finding::Pending)
    }

    fn pattern(&self, cells: Vec<Cell>) -> Pattern {
        Pattern::from_cells(self.rule.clone(), cells).with_generation(self.generation.clone())
    }

    /// One cycle for each period and displacement, unless their common period is too long to count.
    fn settled(&self) -> Option<Settled> {
        let mut groups = BTreeMap::new();
        for (cluster, part) in self.separation.parts() {
            let part = &self.parts[part];
            let period = part.populations.len();
            let (cells, populations): &mut (Vec<Cell>, _) = groups
                .entry((period, part.displacement))
                .or_insert_with(|| (Vec::new(), vec![0; period]));
            cells.extend(cluster);
            for (sum, population) in populations.iter_mut().zip(&part.populations) {
                *sum += population;
            }
        }
        let groups = groups.into_iter();
        let (cycles, populations): (Vec<_>, _) = groups
            .map(|((period, displacement), (cells, populations))| {
                let cycle = Cycle {
                    pattern: self.pattern(cells),
                    age: self.age,
                    period: period as u64,
                    displacement,
                };
                (cycle, populations)
            })
            .unzip();
        let travel = common_period(&cycles).saturating_mul(self.rule.traits().range.into());
        let overlaps = self.separation.past_overlaps();
        (travel <= MAX_TRAVEL).then(|| Settled::in_parts(cycles, self.age, populations, overlaps))
    }
}

impl Trial {
    fn new(
        pattern: Pattern,
        swept: [i64; 4],
        options: UniverseOptions,
        budget: &mut Budget,
    ) -> Result<Self, UniverseError> {
        let universe = Universe::with_options(&pattern, options)?;
        let outline = Outline::of(&universe, budget);
        let population = outline.population.to_u64().unwrap_or(u64::MAX);
        budget.spend(NEW_UNIVERSE + CELL_WORK * population);
        Ok(Self {
            start: Snapshot { pattern, outline },
            universe,
            swept,
            populations: vec![population],
            work: 0,
        })
    }

    /// Takes in a phase. `None` if it is empty, too far out, or one too many.
    fn record(&mut self, outline: &Outline) -> Option<()> {
        let rect = outline.bounds.as_ref()?.to_rect()?;
        let [left, top, right, bottom] = self.swept;
        self.swept = [
            left.min(rect.x()),
            top.min(rect.y()),
            right.max(rect.x().saturating_add_unsigned(rect.width() - 1)),
            bottom.max(rect.y().saturating_add_unsigned(rect.height() - 1)),
        ];
        self.populations.push(outline.population.to_u64()?);
        (self.populations.len() as u64 <= hull::MAX_PERIOD).then_some(())
    }
}
