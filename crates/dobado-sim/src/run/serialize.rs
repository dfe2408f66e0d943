//! A running simulation under `serde`, checked on the way in.

use std::fmt;

use dobado_lang::Program;
use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::cycle_detection::{CycleDetector, Snapshot};
use super::options::SimulationOptions;
use super::outcome::Cycle;
use super::physics::{Physics, State};
use super::progress::{Walks, race_map};
use super::race::Race;
use super::runner::Runner;
use super::simulation::Simulation;
use crate::geometry::{Disc, Heading, Point, to_units};
use crate::level::Level;

/// A lone robot is saved as version 1. Version 2 adds the `closest_walks` of a race.
const WITHOUT_WALKS: u32 = 1;
const WITH_WALKS: u32 = 2;
/// Far more steps than a run can make, and far from overflowing a counter.
const MAX_STEPS: u64 = 1 << 53;

#[derive(Serialize, Deserialize)]
struct SavedSimulation {
    version: u32,
    level: Level,
    steps: u64,
    keep_moving: bool,
    /// The steps after which each robot was in its `origin` and its `checkpoint`.
    origin: u64,
    checkpoint: u64,
    robots: Vec<SavedRobot>,
    /// For each robot, as the race's map measures it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    closest_walks: Vec<u32>,
}

/// Reads either version, also from a format that stores neither keys nor a count of fields.
struct VersionVisitor;

impl<'de> Visitor<'de> for VersionVisitor {
    type Value = SavedSimulation;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a saved simulation")
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<SavedSimulation, A::Error> {
        SavedSimulation::deserialize(MapAccessDeserializer::new(map))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<SavedSimulation, A::Error> {
        let cut_short = || A::Error::custom("the saved simulation is cut short");
        let mut saved = SavedSimulation {
            version: fields.next_element()?.ok_or_else(cut_short)?,
            level: fields.next_element()?.ok_or_else(cut_short)?,
            steps: fields.next_element()?.ok_or_else(cut_short)?,
            keep_moving: fields.next_element()?.ok_or_else(cut_short)?,
            origin: fields.next_element()?.ok_or_else(cut_short)?,
            checkpoint: fields.next_element()?.ok_or_else(cut_short)?,
            robots: fields.next_element()?.ok_or_else(cut_short)?,
            closest_walks: Vec::new(),
        };
        if saved.version == WITH_WALKS {
            saved.closest_walks = fields.next_element()?.ok_or_else(cut_short)?;
        }
        Ok(saved)
    }
}

#[derive(Serialize, Deserialize)]
struct SavedRobot {
    program: Option<Program>,
    speed: f64,
    turn: u32,
    state: SavedState,
    origin: SavedState,
    checkpoint: SavedState,
    steps: u64,
    blocked_steps: u64,
    /// Its closest approach, between centres, squared, in 0.0001 units.
    closest: i64,
    uses: Box<[u64]>,
    cycle: Option<Cycle>,
}

#[derive(Serialize, Deserialize)]
struct SavedState {
    position: Point,
    heading: Heading,
    objective: u8,
    remaining: Vec<usize>,
}

impl From<&State> for SavedState {
    fn from(state: &State) -> Self {
        Self {
            position: state.position,
            heading: state.heading,
            objective: state.target,
            remaining: state.remaining().collect(),
        }
    }
}

impl Serialize for Simulation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let CycleDetector { origin, checkpoint } = &self.detector;
        let robot = |(index, runner): (usize, &Runner)| SavedRobot {
            program: runner.program.clone(),
            speed: to_units(runner.physics.speed),
            turn: runner.physics.turn.into(),
            state: (&runner.state).into(),
            origin: (&origin.states[index]).into(),
            checkpoint: (&checkpoint.states[index]).into(),
            steps: runner.steps,
            blocked_steps: runner.blocked_steps,
            closest: runner.closest,
            uses: runner.uses.clone(),
            cycle: runner.cycle,
        };
        let walks = self.walks.iter().flat_map(|walks| &walks.robots);
        let saved = SavedSimulation {
            version: if self.walks.is_some() {
                WITH_WALKS
            } else {
                WITHOUT_WALKS
            },
            closest_walks: walks.map(|progress| progress.least).collect(),
            level: self.level().clone(),
            steps: self.steps,
            keep_moving: self.keep_moving,
            origin: origin.step,
            checkpoint: checkpoint.step,
            robots: self.race.runners.iter().enumerate().map(robot).collect(),
        };
        saved.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Simulation {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        const FIELDS: [&str; 8] = [
            "version",
            "level",
            "steps",
            "keep_moving",
            "origin",
            "checkpoint",
            "robots",
            "closest_walks",
        ];
        deserializer
            .deserialize_struct("SavedSimulation", &FIELDS, VersionVisitor)?
            .restore()
            .map_err(D::Error::custom)
    }
}

impl SavedSimulation {
    fn restore(self) -> Result<Simulation, String> {
        let seats = self.level.starting_points().len();
        let walks = match self.version {
            WITHOUT_WALKS => 0,
            WITH_WALKS => self.robots.len(),
            other => {
                return Err(format!(
                    "the simulation was saved as version {other}, not 1 or 2"
                ));
            }
        };
        if !(1..=seats).contains(&self.robots.len()) {
            return Err(format!("the level has room for 1 to {seats} robots"));
        }
        if self.closest_walks.len() != walks {
            return Err("the closest walks do not fit the version and the robots".into());
        }
        if ![self.origin, self.checkpoint, self.steps, MAX_STEPS].is_sorted() {
            return Err("the counts of steps are out of order".into());
        }
        let origin = self.snapshot(self.origin, |robot| &robot.origin)?;
        let checkpoint = self.snapshot(self.checkpoint, |robot| &robot.checkpoint)?;
        let now = self.snapshot(self.steps, |robot| &robot.state)?;
        let walks = (self.robots.len() > 1).then(|| self.walks([&origin, &checkpoint, &now]));
        let runner = |(index, robot): (usize, SavedRobot)| {
            let fault = |cause: &dyn std::fmt::Display| format!("robot {index}: {cause}");
            let options = SimulationOptions::new().speed(robot.speed).turn(robot.turn);
            let physics = Physics::new(&self.level, index)
                .with_options(options)
                .map_err(|error| fault(&error))?;
            let mut runner =
                Runner::new(physics, robot.program.as_ref()).rewound(now.states[index]);
            let highest = robot
                .uses
                .iter()
                .copied()
                .fold(robot.steps.max(robot.blocked_steps), u64::max);
            if robot.uses.len() != runner.uses.len() || robot.closest < 0 || highest > self.steps {
                return Err(fault(&"its record does not fit its program and its steps"));
            }
            runner.steps = robot.steps;
            runner.blocked_steps = robot.blocked_steps;
            runner.closest = robot.closest;
            runner.uses = robot.uses;
            runner.cycle = robot.cycle;
            Ok(runner)
        };
        let runners = self.robots.into_iter().enumerate().map(runner);
        Ok(Simulation {
            race: Race::new(runners.collect::<Result<_, _>>()?),
            steps: self.steps,
            detector: CycleDetector { origin, checkpoint },
            keep_moving: self.keep_moving,
            walks,
        })
    }

    /// A race's walks. Version 1 has none, so they come from the three moments that it does hold.
    fn walks(&self, [origin, checkpoint, now]: [&Snapshot; 3]) -> Walks {
        let map = race_map(&self.level, self.robots.len());
        let mut walks = Walks::new(map, origin.states.iter());
        walks.observe(checkpoint.states.iter());
        walks.observe(now.states.iter());
        for (progress, &saved) in walks.robots.iter_mut().zip(&self.closest_walks) {
            progress.least = progress.least.min(saved);
        }
        walks
    }

    /// One of the saved states of each robot, if the robots can be in those together.
    fn snapshot(
        &self,
        step: u64,
        pick: fn(&SavedRobot) -> &SavedState,
    ) -> Result<Snapshot, String> {
        let level = &self.level;
        let mut bodies = Vec::<Disc>::new();
        let state = |(index, saved): (usize, &SavedState)| {
            let objective = usize::from(saved.objective);
            let exist = saved
                .remaining
                .iter()
                .chain([&objective])
                .all(|&index| index < level.objectives().len());
            if !exist || !(saved.remaining.is_empty() || saved.remaining.contains(&objective)) {
                return Err(format!(
                    "robot {index}: its objectives do not fit the level"
                ));
            }
            let body = Disc {
                centre: saved.position.ticks(),
                ..level.starting_points()[index].disc()
            };
            let in_arena = !saved.remaining.is_empty();
            if !level.has_room_for(body)
                || (in_arena && bodies.iter().any(|other| other.overlaps(body)))
            {
                return Err(format!(
                    "robot {index}: there is no room for it at {}",
                    saved.position
                ));
            }
            bodies.extend(in_arena.then_some(body));
            Ok(State {
                position: saved.position,
                heading: saved.heading,
                target: saved.objective,
                remaining: saved
                    .remaining
                    .iter()
                    .fold(0, |bits, index| bits | 1 << index),
            })
        };
        let states = self.robots.iter().map(pick).enumerate().map(state);
        Ok(Snapshot {
            step,
            states: states.collect::<Result<_, _>>()?,
        })
    }
}
