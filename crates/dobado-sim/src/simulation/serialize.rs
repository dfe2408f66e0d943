//! A running simulation under `serde`, checked on the way in.

use dobado_lang::Program;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::cycle_detection::{CycleDetector, Snapshot};
use super::runner::Runner;
use super::{Race, Simulation};
use crate::geometry::{Disc, Heading, Point, to_units};
use crate::level::Level;
use crate::options::SimulationOptions;
use crate::outcome::Cycle;
use crate::physics::{Physics, State};

const VERSION: u32 = 1;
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
        let saved = SavedSimulation {
            version: VERSION,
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
        SavedSimulation::deserialize(deserializer)?
            .restore()
            .map_err(D::Error::custom)
    }
}

impl SavedSimulation {
    fn restore(self) -> Result<Simulation, String> {
        let seats = self.level.starting_points().len();
        if self.version != VERSION {
            return Err(format!(
                "the simulation was saved as version {}, not {VERSION}",
                self.version
            ));
        }
        if !(1..=seats).contains(&self.robots.len()) {
            return Err(format!("the level has room for 1 to {seats} robots"));
        }
        if ![self.origin, self.checkpoint, self.steps, MAX_STEPS].is_sorted() {
            return Err("the counts of steps are out of order".into());
        }
        let origin = self.snapshot(self.origin, |robot| &robot.origin)?;
        let checkpoint = self.snapshot(self.checkpoint, |robot| &robot.checkpoint)?;
        let now = self.snapshot(self.steps, |robot| &robot.state)?;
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
        })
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
