//! How near a robot has come to arriving, by the walk round the obstacles.

use std::sync::Arc;

use super::map::{CELL_LENGTH, Map, UNREACHABLE};
use super::physics::{Physics, State};
use crate::level::Level;

/// The memory for a race's map: this much, and some more for each solid. It is built before the
/// first step, outside any budget, so it must be small. This gives about 250,000 cells, and enough
/// more to keep every wall of the largest maze.
const RACE_MAP_BYTES: usize = 4 << 20;
const RACE_MAP_BYTES_PER_SOLID: usize = 512;

/// The map by which the first `robots` of a level are ranked: that of the smallest of them.
pub(crate) fn race_map(level: &Level, robots: usize) -> Arc<Map> {
    let starts = level.starting_points();
    let smallest = (0..robots).min_by_key(|&index| starts[index].disc().radius);
    let physics = Physics::new(level, smallest.unwrap_or(0));
    let solids = level.obstacles().len() + level.segments().len();
    let mut map = Map::of_lengths(&physics, RACE_MAP_BYTES + solids * RACE_MAP_BYTES_PER_SOLID);
    map.build_within(&physics, u64::MAX);
    Arc::new(map)
}

/// A robot's best progress so far. Distances are those of a map of lengths, to the nearest
/// objective that is left.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Progress {
    objectives_left: u32,
    /// The distance when it last collected an objective, or else at the start.
    initial: u32,
    /// The least distance since then.
    pub(super) least: u32,
}

impl Progress {
    pub(crate) fn new(map: &Map, state: &State) -> Self {
        let (objectives_left, distance) = map.remoteness(state);
        Self {
            objectives_left,
            initial: distance,
            least: distance,
        }
    }

    #[inline]
    pub(crate) fn observe(&mut self, map: &Map, state: &State) {
        let now = Self::new(map, state);
        if now.objectives_left == self.objectives_left {
            self.least = self.least.min(now.least);
        } else {
            *self = now;
        }
    }

    /// The share of the whole task that is done, with an equal part for each objective.
    pub(crate) fn share(self, objectives: usize) -> f64 {
        let walked = match self.initial {
            UNREACHABLE => 0.0,
            // The last cell is not yet the objective, so only collecting it earns its whole part.
            initial => f64::from(initial - self.least) / f64::from(initial + CELL_LENGTH),
        };
        (objectives as f64 - f64::from(self.objectives_left) + walked) / objectives as f64
    }
}

/// The progress of each robot of a race.
#[derive(Clone, Debug)]
pub(super) struct Walks {
    pub(super) map: Arc<Map>,
    pub(super) robots: Box<[Progress]>,
}

impl Walks {
    pub(super) fn new<'a>(map: Arc<Map>, states: impl Iterator<Item = &'a State>) -> Self {
        let robots = states.map(|state| Progress::new(&map, state)).collect();
        Self { map, robots }
    }

    #[inline]
    pub(super) fn observe<'a>(&mut self, states: impl Iterator<Item = &'a State>) {
        for (progress, state) in self.robots.iter_mut().zip(states) {
            progress.observe(&self.map, state);
        }
    }
}
