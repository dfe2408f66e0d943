//! Cuts a growing pattern into an engine and what lies about, and runs the engine alone.
//!
//! The *core* is whatever is back after one period, moved as the engine is. So it holds the engine
//! and also the row of its earlier products, each of which has taken the place of the one before it.
//! A period of the core alone must give the core and the *products*, which are then those at the
//! far end of the row. All other cells are *junk*, such as the ash of the engine's first moments.

use parlour_base::Budget;

use crate::geometry::Cell;
use crate::object::catalogue::Catalogue;
use crate::object::cells::{self, counted_from, moved, sort, state_at};
use crate::object::cluster::clusters;
use crate::object::orbit::OrbitLimits;
use crate::object::placed::Object;
use crate::object::stepper::Parity;
use crate::stepping;
use crate::universe::{Universe, UniverseError, UniverseOptions};

/// Junk that is back by chance is found when the core runs without it. The core is then made
/// smaller and run again, at most so many times.
const MAX_RUNS: u32 = 8;

/// For products and junk. Most wrong guesses leave a piece of the engine among the junk, and these
/// limits bound what it costs to find that out.
const LIMITS: OrbitLimits = OrbitLimits {
    period: 1024,
    cells: 1 << 18,
    growth: 4,
};

/// The gaps for a product whose parts lie far apart, such as a Cordership.
const GAPS: [u64; 2] = [8, 32];

/// The work of taking one cell through a comparison and a look for its cluster.
pub(super) const CELL_WORK: u64 = 6;

/// What a search for an engine starts from, and its tools.
#[derive(Clone, Debug)]
pub(super) struct Scene {
    pub cells: Vec<Cell>,
    pub parity: Parity,
    pub catalogue: Catalogue,
    pub options: UniverseOptions,
}

impl Scene {
    /// The objects of cells at the scene's parity, if they have settled.
    pub(super) fn objects(&mut self, cells: &[Cell], budget: &mut Budget) -> Option<Vec<Object>> {
        self.objects_within(cells, LIMITS, budget)
    }

    /// The same for a row of products, which may be one cluster of very many cells.
    pub(super) fn row_of_objects(
        &mut self,
        cells: &[Cell],
        budget: &mut Budget,
    ) -> Option<Vec<Object>> {
        let limits = OrbitLimits {
            cells: LIMITS.cells.max(cells::max_cells(self.options) as usize),
            ..LIMITS
        };
        self.objects_within(cells, limits, budget)
    }

    fn objects_within(
        &mut self,
        cells: &[Cell],
        limits: OrbitLimits,
        budget: &mut Budget,
    ) -> Option<Vec<Object>> {
        let objects = (self.catalogue).settled_objects(cells, self.parity, limits, &GAPS);
        budget.spend(CELL_WORK * cells.len() as u64 + self.catalogue.take_work());
        objects
    }

    /// A universe's cells, unless they are too many.
    pub(super) fn list(&self, universe: &Universe, budget: &mut Budget) -> Option<Vec<Cell>> {
        let pattern = stepping::snapshot(universe, budget);
        let cells = cells::list(&pattern, cells::max_cells(self.options)).ok()?;
        budget.spend(CELL_WORK * cells.len() as u64);
        Some(cells)
    }
}

/// How an engine might repeat.
#[derive(Clone, Copy, Debug)]
pub(super) struct Guess {
    pub period: u64,
    pub displacement: (i64, i64),
    /// Cells this near to each other are both in the core, or neither is.
    pub reach: u64,
}

/// An engine that has been seen to repeat alone. Time is counted from the scene.
#[derive(Clone, Debug)]
pub(super) struct Machine {
    pub period: u64,
    pub displacement: (i64, i64),
    pub core: Vec<Cell>,
    /// As they are after one period.
    pub products: Vec<Object>,
    pub junk: Vec<Object>,
}

impl Machine {
    /// How far the engine moves in so many periods.
    pub(super) fn travel(&self, periods: u64) -> (i64, i64) {
        let (dx, dy) = self.displacement;
        (dx * periods as i64, dy * periods as i64)
    }

    /// The cells of each object outside the core after so many periods, if nothing ever meets.
    pub(super) fn objects_after(&self, periods: u64) -> Vec<Vec<Cell>> {
        let time = periods * self.period;
        let junk = self.junk.iter().map(|it| it.cells_at(time).collect());
        let mut objects: Vec<Vec<Cell>> = junk.collect();
        for earlier in 0..periods {
            let age = (periods - earlier - 1) * self.period;
            for product in &self.products {
                objects.push(product.moved(self.travel(earlier)).cells_at(age).collect());
            }
        }
        objects
    }

    /// All cells after so many periods, if nothing ever meets.
    pub(super) fn cells_after(&self, periods: u64) -> Vec<Cell> {
        let mut cells = self.objects_after(periods).concat();
        cells.extend(moved(&self.core, self.travel(periods)));
        sort(&mut cells);
        cells
    }
}

pub(super) enum Outcome {
    /// The budget ended, or the core has been made smaller.
    Pending,
    Wrong,
    Right(Machine),
}

/// The test of one guess.
#[derive(Clone, Debug)]
pub(super) struct Trial {
    guess: Guess,
    core: Vec<Cell>,
    junk: Vec<Object>,
    /// The core alone.
    universe: Universe,
    runs: u32,
}

impl Trial {
    /// Takes for the core those clusters of `cells` that are all there in `later`, a period on.
    /// `None` if that leaves no core, or junk that has not settled.
    pub(super) fn new(
        scene: &mut Scene,
        guess: Guess,
        cells: &[Cell],
        later: &[Cell],
        budget: &mut Budget,
    ) -> Option<Self> {
        budget.spend(CELL_WORK * cells.len() as u64);
        let moved_back: Vec<Cell> = counted_from(later, guess.displacement).collect();
        let mut core = Vec::new();
        for cluster in clusters(cells, guess.reach) {
            if cluster.iter().all(|cell| has(&moved_back, cell)) {
                core.extend(cluster);
            }
        }
        if core.is_empty() {
            return None;
        }
        sort(&mut core);
        let junk = scene.objects(&without(&scene.cells, &core), budget)?;
        let pattern = scene.catalogue.stepper().pattern(&core, scene.parity);
        Some(Self {
            universe: Universe::with_options(&pattern, scene.options).ok()?,
            guess,
            core,
            junk,
            runs: 0,
        })
    }

    pub(super) fn run(
        &mut self,
        scene: &mut Scene,
        budget: &mut Budget,
    ) -> Result<Outcome, UniverseError> {
        let end = scene.parity.generation() + self.guess.period;
        if !stepping::reach(&mut self.universe, &end.into(), budget)? {
            return Ok(Outcome::Pending);
        }
        Ok(self.judge(scene, budget).unwrap_or(Outcome::Wrong))
    }

    fn judge(&mut self, scene: &mut Scene, budget: &mut Budget) -> Option<Outcome> {
        let later = scene.list(&self.universe, budget)?;
        let core_later: Vec<Cell> = moved(&self.core, self.guess.displacement).collect();
        if !core_later.iter().all(|cell| has(&later, cell)) {
            let runs = self.runs + 1;
            if runs == MAX_RUNS {
                return None;
            }
            *self = Self::new(scene, self.guess, &self.core, &later, budget)?;
            self.runs = runs;
            return Some(Outcome::Pending);
        }
        let products = scene.objects(&without(&later, &core_later), budget)?;
        if products.is_empty() {
            return None;
        }
        Some(Outcome::Right(Machine {
            period: self.guess.period,
            displacement: self.guess.displacement,
            core: std::mem::take(&mut self.core),
            junk: std::mem::take(&mut self.junk),
            products,
        }))
    }
}

fn has(cells: &[Cell], cell: &Cell) -> bool {
    state_at(cells, (cell.x, cell.y)) == cell.state
}

fn without(cells: &[Cell], taken: &[Cell]) -> Vec<Cell> {
    let rest = cells.iter().filter(|cell| !has(taken, cell));
    rest.copied().collect()
}
