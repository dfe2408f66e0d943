//! One thread's way through the parts of a strip.

use std::sync::Arc;

use super::plan::{ROUNDS, Strip};
use super::walk::{Pause, Walk};
use crate::periodic::error::PeriodicError;
use crate::periodic::results::{Event, Partial};

/// The most rows in a ship or a partial, so that a cell's place fits 16 bits.
const MAX_LENGTH: usize = 60_000;

#[derive(Clone, Debug)]
pub(in crate::periodic) struct StripWalker {
    pub strip: Arc<Strip>,
    /// The bytes for the memo, and as many for the rest of the walk.
    memory: u64,
    part: usize,
    /// The walk of the last stage that it has worked on, with that stage's number.
    walk: Option<(usize, Walk)>,
    /// How many of the lane's paths have been begun.
    begun: usize,
    is_visiting: bool,
    partial: Option<Partial>,
    work: u64,
}

impl StripWalker {
    pub(in crate::periodic) fn new(strip: Arc<Strip>, memory: u64) -> Self {
        Self {
            strip,
            memory,
            part: 0,
            walk: None,
            begun: 0,
            is_visiting: false,
            partial: None,
            work: 0,
        }
    }

    pub(in crate::periodic) fn work(&self) -> u64 {
        self.work
    }

    pub(in crate::periodic) fn enter(&mut self, part: usize) {
        self.part = part;
        self.begun = 0;
        self.is_visiting = false;
        if let Some((_, walk)) = &mut self.walk {
            walk.has_met_limit = false;
        }
    }

    /// The longest partial that has beaten the record since this was last called.
    pub(in crate::periodic) fn take_partial(&mut self) -> Option<Partial> {
        self.partial.take()
    }

    /// Goes on with the part in hand for about `budget` units. A partial must be longer than `record`
    /// to be of interest.
    pub(in crate::periodic) fn resume(&mut self, budget: u64, record: usize) -> Event {
        self.try_resume(budget, record)
            .unwrap_or_else(Event::Failed)
    }

    fn try_resume(&mut self, budget: u64, record: usize) -> Result<Event, PeriodicError> {
        let strip = Arc::clone(&self.strip);
        let number = self.part / strip.lanes / ROUNDS.len();
        let (stage, setup) = strip.stage(number)?;
        let round = self.part / strip.lanes % ROUNDS.len();
        let period = stage.ground.sequence.period;
        self.work += setup;
        if self.walk.as_ref().is_some_and(|(last, _)| *last != number) {
            self.walk = None;
        }
        let new_walk = || (number, Walk::new(Arc::clone(&stage.ground), self.memory));
        let (_, walk) = self.walk.get_or_insert_with(new_walk);
        let before = walk.work;
        if !self.is_visiting {
            let lane = stage.lane(self.part % strip.lanes, strip.lanes);
            let Some(path) = lane.get(self.begun) else {
                // If nothing was cut off, the later rounds have nothing new to walk.
                let later_rounds = ROUNDS.len() - 1 - round;
                let implied = if walk.has_met_limit { 0 } else { later_rounds };
                return Ok(Event::Finished { implied });
            };
            let limit = ROUNDS[round].map(|rows| stage.ground.given.len() + rows * period);
            walk.begin_visit(path, limit);
            self.begun += 1;
        }
        walk.record = record;
        let pause = walk.resume(walk.work + budget);
        self.work += walk.work - before;
        self.is_visiting = pause == Pause::Spent;
        let shape = stage.ground.tables.shape;
        self.partial = walk.longest.take().map(|rows| Partial {
            length: walk.record,
            part: self.part,
            cells: strip.cells(shape, &rows[..rows.len().min(MAX_LENGTH * period)]),
        });
        if walk.bytes() > self.memory {
            return Err(PeriodicError::MemoryLimit(strip.memory_limit));
        } else if pause != Pause::Ship {
            return Ok(Event::Spent);
        } else if walk.rows.len() > MAX_LENGTH * period {
            let cause = "there is a ship, but the first one is past the limit of 60,000 rows";
            return Err(PeriodicError::Request(cause));
        }
        let ship = strip.check(&strip.cells(shape, &walk.rows));
        debug_assert!(ship.is_some(), "a walk ends only in a ship");
        // If it were none after all, the visit would go on.
        self.is_visiting = true;
        Ok(ship.map_or(Event::Spent, Event::Found))
    }
}
