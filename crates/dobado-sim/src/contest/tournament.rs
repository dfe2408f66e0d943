//! Races in which every program takes every seat.

use std::cmp::Reverse;
use std::convert::Infallible;
use std::sync::Arc;

use dobado_lang::Program;
use parlour_base::{Budget, Status, Task};

use super::options::ContestOptions;
use super::scheduler::{Job, MAX_BYTES, Scheduler};
use crate::level::Level;
use crate::run::{Map, Outcome, Rank, Simulation, SimulationError, race_map};

/// How one program stands in a [`Tournament`]. With `serde` it is written as an object of these fields.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Standing {
    /// Its place by points, from 1. Equals share a place.
    pub place: usize,
    /// The program's index.
    pub program: usize,
    /// One for each time that it did better than another program, and a half for each tie.
    pub points: f64,
    /// The races that it was in.
    pub races: u64,
    /// The races in which it arrived.
    pub arrivals: u64,
    /// The steps that it took in those, together.
    pub steps: u64,
}

/// Races programs on many levels, with the seats rotated, and ranks them.
///
/// A seat is a starting point, and can decide a race by itself. So a level has as many races as
/// there are programs, and in each the programs move up one seat; those beyond the last seat sit
/// that race out. Each program thus has one result from each seat. That is compared with every
/// other program's result from the same seat, as [`Robot::place`](crate::Robot::place) compares.
///
/// The programs are seated in the order of their texts, and equal programs share their races and
/// their results. So no result depends on the order in which they are given.
///
/// ```
/// # use dobado_lang::Action;
/// # use dobado_sim::{Builtin, Tournament};
/// let track = Builtin::named("race-track").unwrap();
/// let mut tournament = Tournament::new(&[Action::TurnLeft.into(), track.program()], &[track.level()]);
/// tournament.run(Tournament::DEFAULT_BUDGET);
/// assert!(tournament.is_done());
/// let best = tournament.ranking().next().unwrap();
/// assert_eq!((best.program, best.points, best.races), (1, 2.0, 2));
/// ```
#[derive(Clone, Debug)]
pub struct Tournament {
    /// In the order of their texts.
    entries: Vec<Entry>,
    levels: Vec<LevelResults>,
    options: ContestOptions,
    scheduler: Scheduler<Heat>,
    /// How many heats have been started.
    started: usize,
    /// How many races have ended. A heat counts once for each copy of its first program.
    finished: usize,
    /// The memory of the maps that are still needed.
    map_bytes: usize,
    /// By program. They count the levels whose races have all ended, and have no places.
    standings: Vec<Standing>,
}

/// A program, with the index of each copy of it among those that were given.
#[derive(Clone, Debug)]
struct Entry {
    program: Program,
    copies: Vec<usize>,
}

impl Entry {
    fn all(programs: &[Program]) -> Vec<Self> {
        let mut order: Vec<usize> = (0..programs.len()).collect();
        order.sort_by_cached_key(|&index| programs[index].to_string());
        let equals = order.chunk_by(|&a, &b| programs[a] == programs[b]);
        let entry = |copies: &[usize]| Self {
            program: programs[copies[0]].clone(),
            copies: copies.to_vec(),
        };
        equals.map(entry).collect()
    }
}

/// What one program did from one seat. Sorting puts each seat's results together, the best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct SeatResult {
    seat: usize,
    rank: Rank,
    program: usize,
    steps_to_arrive: Option<u64>,
}

#[derive(Clone, Debug)]
struct LevelResults {
    level: Level,
    seats: usize,
    /// These two are kept only from the level's first race until its last has ended.
    map: Option<Arc<Map>>,
    results: Vec<SeatResult>,
}

/// One race, whose first seat has the entry of index `first`.
#[derive(Clone, Debug)]
struct Heat {
    level: usize,
    first: usize,
    simulation: Simulation,
    max_steps: u64,
}

impl Job for Heat {
    fn run(&mut self, budget: u64) -> u64 {
        let before = self.simulation.steps();
        let robots = self.simulation.robots().len() as u64;
        self.simulation
            .run(budget.div_ceil(robots).min(self.max_steps - before));
        ((self.simulation.steps() - before) * robots).max(1)
    }

    fn is_done(&self) -> bool {
        self.simulation.is_done() || self.simulation.steps() == self.max_steps
    }

    fn bytes(&self) -> usize {
        self.simulation.bytes()
    }
}

impl Tournament {
    /// About 10 ms of work for one thread.
    pub const FRAME_BUDGET: u64 = Simulation::FRAME_BUDGET / 2;
    /// Enough for 10,000 robots that all go on for the default number of steps.
    pub const DEFAULT_BUDGET: u64 = 10_000 * ContestOptions::DEFAULT_STEPS;

    /// A tournament that has yet to run, with default options.
    ///
    /// A level has a seat for each program, as far as it has starting points whose robots do not
    /// overlap. With one seat, its races are time trials.
    pub fn new(programs: &[Program], levels: &[Level]) -> Self {
        Self::start(programs, levels, ContestOptions::new())
    }

    /// As [`new`](Self::new). See [`ContestOptions`] for an example of the options.
    ///
    /// # Errors
    ///
    /// If the speed or the turn is out of range.
    pub fn with_options(
        programs: &[Program],
        levels: &[Level],
        options: ContestOptions,
    ) -> Result<Self, SimulationError> {
        options.check(levels)?;
        Ok(Self::start(programs, levels, options))
    }

    fn start(programs: &[Program], levels: &[Level], options: ContestOptions) -> Self {
        let with_seats = |level: &Level| {
            let wanted = programs.len().min(level.starting_points().len());
            LevelResults {
                level: level.clone(),
                seats: level
                    .first_overlap(wanted)
                    .map_or(wanted, |(later, _)| later),
                map: None,
                results: Vec::new(),
            }
        };
        Self {
            entries: Entry::all(programs),
            map_bytes: 0,
            levels: levels.iter().map(with_seats).collect(),
            scheduler: Scheduler::new(options.threads),
            options,
            started: 0,
            finished: 0,
            standings: (0..programs.len())
                .map(|program| Standing {
                    program,
                    ..Standing::default()
                })
                .collect(),
        }
    }

    /// Does about `budget` more work, in steps of one robot, and returns how many races have ended.
    ///
    /// There is one race for each program on each level.
    ///
    /// ```
    /// # use dobado_sim::{Builtin, Tournament};
    /// let track = Builtin::named("race-track").unwrap();
    /// let mut tournament = Tournament::new(&vec![track.program(); 3], &[track.level()]);
    /// assert_eq!(tournament.run(10), 0);
    /// assert_eq!(tournament.run(Tournament::DEFAULT_BUDGET), 3);
    /// ```
    pub fn run(&mut self, budget: u64) -> usize {
        let mut budget = Budget::new(budget);
        while !budget.is_spent() && !self.is_done() {
            while self.scheduler.has_room()
                && let Some(heat) = self.next_heat()
            {
                self.scheduler.open(heat);
            }
            for heat in self.scheduler.round(&mut budget) {
                self.finish(&heat);
            }
        }
        self.finished
    }

    /// Whether every race has ended.
    pub fn is_done(&self) -> bool {
        self.finished == self.races()
    }

    /// The work done so far.
    pub fn work(&self) -> u64 {
        self.scheduler.work
    }

    /// All programs, the best first, by the levels whose races have all ended.
    pub fn ranking(&self) -> impl ExactSizeIterator<Item = Standing> + use<> {
        let mut ranking = self.standings.clone();
        // Points are never negative, so their bits sort as they do.
        ranking.sort_by_key(|standing| Reverse(standing.points.to_bits()));
        let mut place = 1;
        for equals in ranking.chunk_by_mut(|a, b| a.points == b.points) {
            for standing in &mut *equals {
                standing.place = place;
            }
            place += equals.len();
        }
        ranking.into_iter()
    }

    fn races(&self) -> usize {
        self.standings.len() * self.levels.len()
    }

    /// The next race, unless there is none or it needs a map for which there is no memory yet.
    fn next_heat(&mut self) -> Option<Heat> {
        let index = self.started / self.entries.len();
        let first = self.started % self.entries.len();
        let level = self.levels.get_mut(index)?;
        if level.map.is_none() {
            if self.map_bytes >= MAX_BYTES {
                return None;
            }
            let map = race_map(&level.level, level.seats);
            self.map_bytes += map.bytes(level.level.objectives().len());
            level.map = Some(map);
        }
        let rotated = self.entries.iter().cycle().skip(first).take(level.seats);
        let seated: Vec<Program> = rotated.map(|entry| entry.program.clone()).collect();
        let simulation = Simulation::unranked(&level.level, &seated, self.options.simulation)
            .expect("the options and the seats have been checked");
        self.started += 1;
        Some(Heat {
            level: index,
            first,
            simulation: simulation.ranked_on(level.map.clone()?),
            max_steps: self.options.steps,
        })
    }

    fn finish(&mut self, heat: &Heat) {
        self.finished += self.entries[heat.first].copies.len();
        let level = &mut self.levels[heat.level];
        for robot in heat.simulation.robots() {
            let entry = &self.entries[(heat.first + robot.index()) % self.entries.len()];
            let steps_to_arrive = match robot.outcome() {
                Outcome::Arrived { steps } => Some(steps),
                _ => None,
            };
            level
                .results
                .extend(entry.copies.iter().map(|&program| SeatResult {
                    seat: robot.index(),
                    rank: robot.rank(),
                    program,
                    steps_to_arrive,
                }));
        }
        let programs = self.standings.len();
        if level.results.len() < programs * level.seats {
            return;
        }
        if let Some(map) = level.map.take() {
            self.map_bytes -= map.bytes(level.level.objectives().len());
        }
        let mut results = std::mem::take(&mut level.results);
        results.sort_unstable();
        for seat in results.chunks(programs) {
            self.score(seat);
        }
    }

    /// Gives the points for all results from one seat, which come best first.
    fn score(&mut self, results: &[SeatResult]) {
        let mut worse = results.len();
        for equals in results.chunk_by(|a, b| a.rank == b.rank) {
            worse -= equals.len();
            for result in equals {
                let standing = &mut self.standings[result.program];
                standing.points += worse as f64 + (equals.len() - 1) as f64 / 2.0;
                standing.races += 1;
                standing.arrivals += u64::from(result.steps_to_arrive.is_some());
                standing.steps += result.steps_to_arrive.unwrap_or(0);
            }
        }
    }
}

impl Task for Tournament {
    type Error = Infallible;

    const FRAME_BUDGET: u64 = Self::FRAME_BUDGET;

    fn proceed(&mut self, budget: u64) -> Result<Status, Infallible> {
        self.run(budget);
        Ok(Status::done_if(self.is_done()))
    }

    fn work(&self) -> u64 {
        self.work()
    }

    fn share_done(&self) -> Option<f64> {
        Some(self.finished as f64 / self.races().max(1) as f64)
    }
}
