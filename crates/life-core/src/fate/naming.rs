//! Walks through the phases of a whole pattern to find its apgcode.

use num_bigint::BigInt;
use parlour_base::{Budget, Status};

use crate::geometry::Cell;
use crate::number::Coordinate;
use crate::object::apgcode::{self, Namer};
use crate::object::cells;
use crate::object::stepper::{Run, Stepper};
use crate::pattern::Pattern;
use crate::universe::UniverseError;

/// The work of stepping a list, and that for each of its cells.
const STEP_WORK: u64 = 8;
const CELL_WORK: u64 = 2;

#[derive(Clone, Debug)]
pub(super) struct Naming {
    run: Run,
    /// `None` once the phases have had too many cells.
    namer: Option<Namer>,
    phase: Vec<Cell>,
    phases_left: u64,
    /// How many more cells the phases may have in all.
    cells_left: u64,
}

impl Naming {
    /// `None` if the pattern is on a bounded grid, has walls, or is sure to have too many cells.
    pub(super) fn new(pattern: &Pattern, period: u64, max_cells: u64) -> Option<Self> {
        let rule = pattern.rule();
        if !rule.grid().is_open() || rule.has_marks() || period > apgcode::MAX_CELLS {
            return None;
        }
        // A move by even numbers leaves every rule as it is.
        let to_origin = |edge: &Coordinate| -(edge.to_big() & BigInt::from(-2));
        let bounds = pattern.bounds()?;
        let body = (pattern.body()).translate(&to_origin(bounds.x()), &to_origin(bounds.y()));
        let at_origin = Pattern::from_body(body, rule.clone(), None);
        let phase = cells::list(&at_origin, max_cells.min(apgcode::MAX_CELLS)).ok()?;
        if cells::span(&phase) > cells::MAX_SPAN {
            return None;
        }
        let stepper = Stepper::new(rule);
        let parity = stepper.parity(pattern.generation());
        Some(Self {
            run: stepper.run(&phase, parity).ok()?,
            namer: Some(Namer::new(&stepper, parity)),
            phase,
            phases_left: period,
            cells_left: apgcode::MAX_CELLS,
        })
    }

    pub(super) fn run(&mut self, budget: &mut Budget) -> Result<Status, UniverseError> {
        while self.phases_left > 0
            && let Some(namer) = &mut self.namer
        {
            if budget.is_spent() {
                return Ok(Status::Pending);
            }
            let population = self.phase.len() as u64;
            if population > self.cells_left {
                self.namer = None;
                break;
            }
            namer.add(&self.phase);
            self.cells_left -= population;
            self.phases_left -= 1;
            budget.spend(STEP_WORK + (CELL_WORK + apgcode::CELL_WORK) * population);
            if self.phases_left > 0 {
                let before = self.run.work();
                self.phase = self.run.next(&self.phase)?;
                budget.spend(self.run.work() - before);
            }
        }
        Ok(Status::Done)
    }

    /// Once it is done.
    pub(super) fn apgcode(&self, displacement: (i64, i64)) -> Option<String> {
        Some(self.namer.as_ref()?.apgcode(displacement))
    }
}
