//! Goes through the phases of one period, and adds up what an [`Identity`] reports.

use parlour_base::Budget;

use super::identity::Identity;
use super::{rule_range, symmetry};
use crate::geometry::Cell;
use crate::hash::{self, Map};
use crate::object::apgcode::{self, Namer};
use crate::object::cycle::Cycle;
use crate::object::stepper::{Stepper, for_each_block};
use crate::object::{ObjectError, cells};
use crate::pattern::Pattern;

/// The furthest that a phase may span, so that turning it cannot overflow.
const MAX_SPAN: u64 = 1 << 60;

/// All places are counted from the first cell of the cycle's own pattern.
#[derive(Clone, Debug)]
pub(super) struct Tally {
    stepper: Stepper,
    cycle: Cycle,
    max_cells: u64,
    origin: (i64, i64),
    first: Vec<Cell>,
    phase: Vec<Cell>,
    time: u64,
    modulus: Option<u64>,
    /// `None` once the phases are past the limits of an apgcode.
    namer: Option<Namer>,
    /// In all phases so far.
    cells: u64,
    populations: (u64, u64),
    changes: u64,
    rotor: Map<(i64, i64), ()>,
    /// Which blocks the rule has been asked about.
    used: Box<[bool; 512]>,
}

impl Tally {
    pub(super) fn new(stepper: Stepper, cycle: Cycle, max_cells: u64) -> Result<Self, ObjectError> {
        let placed = cells::list(&cycle.pattern, max_cells)?;
        if cells::span(&placed) > MAX_SPAN {
            return Err(ObjectError::TooLarge { cells: max_cells });
        }
        let first: Vec<Cell> = cells::shape(&placed).collect();
        Ok(Self {
            namer: Some(Namer::new(&stepper)).filter(|_| cycle.period <= apgcode::MAX_CELLS),
            stepper,
            cycle,
            max_cells,
            origin: (placed[0].x, placed[0].y),
            phase: first.clone(),
            first,
            time: 0,
            modulus: None,
            cells: 0,
            populations: (u64::MAX, 0),
            changes: 0,
            rotor: hash::map(),
            used: Box::new([false; 512]),
        })
    }

    /// Takes in one phase, and gives the identity after the last.
    pub(super) fn step(&mut self, budget: &mut Budget) -> Result<Option<Identity>, ObjectError> {
        let population = self.phase.len() as u64;
        let (least, most) = self.populations;
        self.populations = (least.min(population), most.max(population));
        self.cells += population;
        if self.cells > apgcode::MAX_CELLS || cells::span(&self.phase) >= apgcode::MAX_SIDE {
            self.namer = None;
        }
        if let Some(namer) = &mut self.namer {
            namer.add(&self.phase);
            budget.spend(apgcode::CELL_WORK * population);
        }
        self.advance();
        budget.spend(8 + 3 * population);
        if self.rotor.len().max(self.phase.len()) as u64 > self.max_cells {
            let cells = self.max_cells;
            return Err(ObjectError::TooLarge { cells });
        }
        // A symmetry has an order of at most 6, and the period is that many times the mod.
        let period = self.cycle.period;
        let time = self.time;
        if self.modulus.is_none() && period % time == 0 && period / time <= 6 {
            let mut maps = self.stepper.symmetry.maps();
            let is_back = maps.any(|map| symmetry::shift(&self.first, map, &self.phase).is_some());
            self.modulus = is_back.then_some(time);
            budget.spend(apgcode::CELL_WORK * population);
        }
        Ok((time == period).then(|| self.identity()))
    }

    fn advance(&mut self) {
        let mut next = Vec::with_capacity(self.phase.len());
        let moves = self.cycle.displacement != (0, 0);
        for_each_block(&self.phase, |block| {
            let x = block.x;
            let y = block.y;
            let state = self.stepper.next_state(block);
            self.used[usize::from(block.alive)] |= block.state <= 1;
            self.changes += u64::from(state != block.state);
            if block.state != 0 && (state != block.state || moves) {
                self.rotor.insert((x, y), ());
            }
            next.extend((state != 0).then_some(Cell { x, y, state }));
        });
        self.phase = next;
        self.time += 1;
    }

    fn identity(&self) -> Identity {
        let rule = self.cycle.pattern.rule();
        let (dx, dy) = self.origin;
        let still = self.first.iter().map(|cell| (cell.x, cell.y));
        let still = still.filter(|place| !self.rotor.contains_key(place));
        let displacement = self.cycle.displacement;
        Identity {
            apgcode: self.namer.as_ref().map(|namer| namer.apgcode(displacement)),
            period: self.cycle.period,
            modulus: self.modulus.unwrap_or(self.cycle.period),
            displacement,
            changes: self.changes,
            rotor: Pattern::from_cells(rule.clone(), self.rotor.keys().copied()).translate(dx, dy),
            stator: Pattern::from_cells(rule.clone(), still).translate(dx, dy),
            symmetry: symmetry::name(&self.first, self.stepper.symmetry),
            populations: self.populations.0..=self.populations.1,
            rules: rule_range::least_and_greatest(rule, &self.stepper, &self.used),
        }
    }
}
