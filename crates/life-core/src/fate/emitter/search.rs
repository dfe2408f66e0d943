//! Looks for the engine of a pattern whose population grows along a line.

use parlour_base::Budget;

use super::found::Emitter;
use super::machine::{CELL_WORK, Guess, Machine, Outcome, Scene, Trial};
use super::proof::{Proof, Verdict};
use super::witnesses::Witnesses;
use crate::geometry::Cell;
use crate::number::Count;
use crate::object::catalogue::Catalogue;
use crate::object::cells::{self, corners};
use crate::object::cycle::{divisors, lcm};
use crate::object::hull::{self, Hull};
use crate::object::stepper::Stepper;
use crate::pattern::Pattern;
use crate::stepping;
use crate::universe::{Universe, UniverseError, UniverseOptions};

/// An engine may turn or mirror itself, unseen by any count, 2, 3, 4 or 6 times in its period. And
/// the phases of its products may make the population's period a multiple of its own. So its
/// period divides the population's times the first of these, and is at most the second times that.
const TURNS_MULTIPLE: u64 = 12;
const MOST_TURNS: u64 = 6;

/// For the sake of junk that stays with the engine, a proof may take a period this many times as long.
const MAX_MULTIPLE: u64 = 256;

pub(in crate::fate) enum Finding {
    /// No single engine was found.
    Nothing,
    /// An engine repeats, but might yet be disturbed.
    Observed(Emitter),
    Proved(Emitter),
    /// An engine repeats for now, but something that it makes is going to meet something else.
    Disturbed,
}

#[derive(Clone, Debug)]
pub(in crate::fate) struct EmitterSearch {
    /// The whole pattern, and the generation of the scene.
    universe: Universe,
    start: Count,
    scene: Scene,
    witnesses: Witnesses,
    /// The periods to try, the next one last.
    periods: Vec<u64>,
    /// The guesses for the period in hand, the next one last, and the cells after that period.
    guesses: Vec<Guess>,
    later: Vec<Cell>,
    trial: Option<Trial>,
    emitter: Option<Emitter>,
    proof: Option<Proof>,
}

impl EmitterSearch {
    /// `None` if the pattern is not on the open plane, or cannot be listed.
    pub(in crate::fate) fn new(
        pattern: &Pattern,
        population_period: u64,
        options: UniverseOptions,
        budget: &mut Budget,
    ) -> Option<Self> {
        if !pattern.rule().grid().is_open() {
            return None;
        }
        let cells = cells::list(pattern, cells::max_cells(options)).ok()?;
        let is_near = |edge: &i64| edge.unsigned_abs() <= cells::MAX_SPAN;
        if !corners(&cells).iter().all(is_near) {
            return None;
        }
        let stepper = Stepper::new(pattern.rule());
        let parity = stepper.parity(pattern.generation());
        let mut catalogue = Catalogue::new(stepper);
        let witnesses = Witnesses::choose(&cells, parity, &mut catalogue);
        budget.spend(2 * CELL_WORK * cells.len() as u64 + catalogue.take_work());

        let longest = hull::MAX_PERIOD.min(MOST_TURNS * population_period);
        let mut periods: Vec<u64> = divisors(TURNS_MULTIPLE * population_period).collect();
        periods.retain(|&period| period <= longest);
        periods.sort_unstable();
        periods.dedup();
        periods.reverse();
        Some(Self {
            universe: Universe::with_options(pattern, options).ok()?,
            start: pattern.generation().clone(),
            scene: Scene {
                cells,
                parity,
                catalogue,
                options,
            },
            witnesses,
            periods,
            guesses: Vec::new(),
            later: Vec::new(),
            trial: None,
            emitter: None,
            proof: None,
        })
    }

    /// `None` if the budget ends first.
    pub(in crate::fate) fn run(
        &mut self,
        budget: &mut Budget,
    ) -> Result<Option<Finding>, UniverseError> {
        while !budget.is_spent() {
            if let Some(proof) = &mut self.proof {
                let verdict =
                    proof.run(&mut self.universe, &self.start, &mut self.scene, budget)?;
                return Ok(verdict.map(|verdict| self.finding(verdict)));
            } else if let Some(trial) = &mut self.trial {
                match trial.run(&mut self.scene, budget)? {
                    Outcome::Pending => {}
                    Outcome::Wrong => self.trial = None,
                    Outcome::Right(machine) => {
                        self.trial = None;
                        self.adopt(machine);
                    }
                }
            } else if let Some(guess) = self.guesses.pop() {
                let cells = self.scene.cells.clone();
                self.trial = Trial::new(&mut self.scene, guess, &cells, &self.later, budget);
            } else if let Some(&period) = self.periods.last() {
                let generation = &self.start + &period.into();
                if stepping::reach(&mut self.universe, &generation, budget)? {
                    self.periods.pop();
                    self.guess(period, budget);
                }
            } else {
                return Ok(Some(self.finding(Verdict::Unproved)));
            }
        }
        Ok(None)
    }

    fn finding(&mut self, verdict: Verdict) -> Finding {
        match (verdict, self.emitter.take()) {
            (Verdict::Disturbed, _) => Finding::Disturbed,
            (Verdict::Proved, Some(emitter)) => Finding::Proved(emitter),
            (Verdict::Unproved, Some(emitter)) => Finding::Observed(emitter),
            (_, None) => Finding::Nothing,
        }
    }

    /// Makes the guesses for a period, which the universe has just run.
    fn guess(&mut self, period: u64, budget: &mut Budget) {
        let stepper = self.scene.catalogue.stepper();
        let range = stepper.range();
        let pattern = stepping::snapshot(&self.universe, budget);
        let near = pattern.crop(self.witnesses.area(period * range));
        let Ok(near) = cells::list(&near, cells::max_cells(self.scene.options)) else {
            return;
        };
        budget.spend(CELL_WORK * near.len() as u64);
        let displacements = self.witnesses.displacements(&near, period, stepper);
        if displacements.is_empty() {
            return;
        }
        let Some(later) = self.scene.list(&self.universe, budget) else {
            return;
        };
        self.later = later;
        for displacement in displacements.into_iter().rev() {
            // Whole clusters are tried first. But a dense trail is one cluster with its engine.
            self.guesses.extend([range, 2 * range].map(|reach| Guess {
                period,
                displacement,
                reach,
            }));
        }
    }

    /// Takes a machine as the answer, if the whole pattern did what it foresees.
    fn adopt(&mut self, machine: Machine) {
        if machine.cells_after(1) != self.later {
            return;
        }
        self.guesses.clear();
        self.periods.clear();
        // Junk that keeps pace with the engine is in the core of a period that its own divides.
        let pace = Hull::of_cells(&machine.core, 0, machine.period, machine.displacement);
        let stays = machine
            .junk
            .iter()
            .filter(|it| it.hull().keeps_pace_with(&pace));
        let common = stays.map(|it| it.period()).fold(machine.period, lcm);
        if self.emitter.is_none() {
            let emitter = Emitter::new(machine.period, machine.displacement, &machine.products);
            self.emitter = Some(emitter);
            let longest = hull::MAX_PERIOD.min(MAX_MULTIPLE * machine.period);
            if common > machine.period && common <= longest {
                self.periods.push(common);
                return;
            }
        }
        self.proof = Proof::new(machine, &self.scene);
    }
}
