//! The levels of a search, joined into one run: on arriving in one, the robot starts the next.
//!
//! A program arrives in every level just when it finishes that run, so no other part of the search
//! needs to know that there are several.

use std::iter::empty;

use dobado_lang::{Action, Program, Reading, Scan, Sensors};

use crate::level::Level;
use crate::run::{Map, Remoteness};
use crate::run::{Physics, State};

/// A lone robot's state in one of the levels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Place {
    pub(super) level: usize,
    pub(super) state: State,
}

impl Place {
    /// Whether the whole course is done. No other place has a state that has arrived.
    pub(super) fn is_finish(&self) -> bool {
        self.state.has_arrived()
    }
}

#[derive(Clone, Debug)]
pub(super) struct Course {
    /// At least one.
    pub(super) levels: Vec<Physics>,
    /// Whether `changeObjective` can do anything in some level.
    pub(super) has_a_choice_of_objectives: bool,
    maps: Vec<Map>,
    /// How many of the maps are built.
    built: usize,
    bytes_per_map: usize,
}

impl Course {
    /// A course whose maps, once built, take about `bytes` together.
    pub(super) fn new(levels: Vec<Physics>, bytes: usize) -> Self {
        let bytes_per_map = bytes / levels.len();
        let map = |physics| Map::within(physics, 0, bytes_per_map);
        Self {
            maps: levels.iter().map(map).collect(),
            has_a_choice_of_objectives: levels.iter().any(|it| it.level.objectives().len() > 1),
            levels,
            built: 0,
            bytes_per_map,
        }
    }

    pub(super) fn is_mapped(&self) -> bool {
        self.built == self.maps.len()
    }

    /// Builds a piece of a map. Returns a level and its objective, if that proves out of reach.
    pub(super) fn build_map(&mut self, work: &mut u64) -> Option<(usize, usize)> {
        let level = self.built;
        let map = &mut self.maps[level];
        let physics = &self.levels[level];
        if !map.is_built(physics) {
            *work += map.build(physics);
        }
        if !map.is_built(physics) {
            return None;
        }
        self.built += 1;
        Some((level, map.out_of_reach(&physics.start())?))
    }

    /// Starts each map again with this degree of `detail`, if that makes its cells smaller.
    pub(super) fn refine_maps(&mut self, detail: u32) {
        for (map, physics) in self.maps.iter_mut().zip(&self.levels) {
            let finer = Map::within(physics, detail, self.bytes_per_map);
            if finer.is_finer_than(map) {
                *map = finer;
                self.built = 0;
            }
        }
    }

    pub(super) fn physics(&self, place: &Place) -> &Physics {
        &self.levels[place.level]
    }

    pub(super) fn map(&self, place: &Place) -> &Map {
        &self.maps[place.level]
    }

    pub(super) fn start(&self) -> Place {
        let state = self.levels[0].start();
        self.past_arrivals(Place { level: 0, state })
    }

    #[inline]
    pub(super) fn after(&self, mut place: Place, action: Action) -> Place {
        self.levels[place.level].apply(&mut place.state, action, empty());
        self.past_arrivals(place)
    }

    #[inline]
    fn past_arrivals(&self, mut place: Place) -> Place {
        while place.state.has_arrived()
            && let Some(next) = self.levels.get(place.level + 1)
        {
            place.level += 1;
            place.state = next.start();
        }
        place
    }

    pub(super) fn read(&self, place: &Place) -> Reading {
        self.physics(place).reading(&place.state, empty())
    }

    /// A program's action, for which only the sensors that it asks for are measured.
    #[inline]
    pub(super) fn decide(&self, place: &Place, program: &Program) -> Action {
        program.decide(LazySensors {
            physics: self.physics(place),
            state: &place.state,
            laser: None,
            objective: None,
        })
    }

    /// As the map's, but a level yet to come counts as more objectives than any level has.
    #[inline]
    pub(super) fn remoteness(&self, place: &Place) -> Remoteness {
        const PER_LEVEL: u32 = 2 * Level::MAX_OBJECTIVES as u32;
        let (objectives, cells) = self.map(place).remoteness(&place.state);
        let later = (self.levels.len() - 1 - place.level) as u32;
        (
            later.saturating_mul(PER_LEVEL).saturating_add(objectives),
            cells,
        )
    }
}

struct LazySensors<'a> {
    physics: &'a Physics,
    state: &'a State,
    laser: Option<(Scan, u32)>,
    objective: Option<u32>,
}

impl LazySensors<'_> {
    #[inline]
    fn laser(&mut self) -> (Scan, u32) {
        *self.laser.get_or_insert_with(|| {
            let hit = self.physics.laser(self.state, empty());
            (hit.scan, self.physics.beyond_rim(hit.ticks()))
        })
    }
}

impl Sensors for LazySensors<'_> {
    fn laser_scan(&mut self) -> Scan {
        self.laser().0
    }

    #[inline]
    fn laser_distance(&mut self) -> u32 {
        self.laser().1
    }

    #[inline]
    fn objective_distance(&mut self) -> u32 {
        *self
            .objective
            .get_or_insert_with(|| self.physics.objective_distance(self.state))
    }
}
