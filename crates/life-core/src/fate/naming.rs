//! Walks through the phases of a whole pattern to find its apgcode.

use parlour_base::Budget;

use crate::geometry::Cell;
use crate::object::apgcode::{self, Namer};
use crate::object::cells;
use crate::object::stepper::Stepper;
use crate::pattern::Pattern;

/// It goes round the cycle twice. The first lap is cheap, and only checks the limits.
#[derive(Clone, Debug)]
pub(super) struct Naming {
    stepper: Stepper,
    namer: Namer,
    phase: Vec<Cell>,
    period: u64,
    steps: u64,
    /// How many more cells the phases of the first lap may have in all, and each alone.
    cells_left: u64,
    max_cells: u64,
}

impl Naming {
    /// `None` if the rule has no apgcodes, or the pattern has more than `max_cells`.
    pub(super) fn new(pattern: &Pattern, period: u64, max_cells: u64) -> Option<Self> {
        let stepper = Stepper::new(pattern.rule()).ok()?;
        let bounds = pattern.bounds()?;
        let x = -bounds.x().to_big();
        let y = -bounds.y().to_big();
        let body = pattern.body().translate(&x, &y);
        let at_origin = Pattern::from_body(body, pattern.rule().clone(), None);
        Some(Self {
            namer: Namer::new(&stepper),
            stepper,
            phase: cells::list(&at_origin, max_cells.min(apgcode::MAX_CELLS)).ok()?,
            period,
            steps: 0,
            cells_left: apgcode::MAX_CELLS,
            max_cells,
        })
    }

    /// `None` if the budget ends first, and `Some(None)` if the pattern is past a limit.
    pub(super) fn run(&mut self, moved: (i64, i64), budget: &mut Budget) -> Option<Option<String>> {
        while self.steps / 2 < self.period {
            let population = self.phase.len() as u64;
            if budget.is_spent() {
                return None;
            } else if self.steps >= self.period {
                self.namer.add(&self.phase);
                budget.spend(apgcode::CELL_WORK * population);
            } else if population <= self.cells_left.min(self.max_cells)
                && cells::span(&self.phase) < apgcode::MAX_SIDE
            {
                self.cells_left -= population;
            } else {
                return Some(None);
            }
            budget.spend(8 + 2 * population);
            self.phase = self.stepper.step(&self.phase);
            self.steps += 1;
        }
        Some(Some(self.namer.apgcode(moved)))
    }
}
