//! A run at the generation from which it is nothing but some cycles, and the verdict on it.

use super::verdict::{Fate, FateKind};
use crate::object::cycle::{Cycle, common_period};
use crate::pattern::Pattern;

/// A run and its cycles at one age.
#[derive(Clone, Debug)]
pub(super) struct Moment {
    pub pattern: Pattern,
    pub cycles: Vec<Cycle>,
    pub age: u64,
}

impl Moment {
    /// The verdict, but for the apgcode, if the run is nothing but its cycles from here on.
    pub(super) fn fate(&self) -> Fate {
        let Some(first) = self.cycles.first() else {
            return self.uniform(false);
        };
        let period = common_period(&self.cycles);
        let periodic = |kind| Fate {
            period: Some(period),
            ..self.verdict(kind)
        };
        if !self.cycles.iter().all(|cycle| cycle.keeps_pace_with(first)) {
            return periodic(FateKind::Settles);
        }
        let laps = (period / first.period) as i64;
        match (period, first.displacement) {
            (1, (0, 0)) if self.is_full() => self.uniform(true),
            (1, (0, 0)) => periodic(FateKind::StillLife),
            (_, (0, 0)) => periodic(FateKind::Oscillator),
            (_, (dx, dy)) => Fate {
                displacement: Some((dx * laps, dy * laps)),
                ..periodic(FateKind::Spaceship)
            },
        }
    }

    fn verdict(&self, kind: FateKind) -> Fate {
        let generation = self.pattern.generation().clone();
        Fate::new(kind, generation, self.pattern.population())
    }

    /// The verdict on cells that are all stored as alive, or all as dead.
    fn uniform(&self, stored_alive: bool) -> Fate {
        // While B0 has the background alive, the cells are stored inverted.
        let is_odd = self.pattern.generation().to_big().bit(0);
        if stored_alive == self.pattern.rule().background_alive(is_odd) {
            self.verdict(FateKind::Dies)
        } else {
            self.verdict(FateKind::Fills)
        }
    }

    fn is_full(&self) -> bool {
        let rule = self.pattern.rule();
        let area = rule.grid().rect().map(|rect| rect.width() * rect.height());
        // In a rule file's terms a grid without state 0 is no more alive than any other.
        let can_fill = rule.block().is_some() || rule.states() == 2;
        can_fill && area.is_some_and(|area| self.pattern.population() == area)
    }
}
