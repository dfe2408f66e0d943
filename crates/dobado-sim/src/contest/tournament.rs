//! Races in which every program takes every seat.

use std::cmp::Reverse;

use dobado_lang::Program;

use super::ContestOptions;
use super::scheduler::{Job, Scheduler};
use crate::level::Level;
use crate::options::SimulationError;
use crate::outcome::Outcome;
use crate::simulation::{Rank, Simulation};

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
    programs: Vec<Program>,
    levels: Vec<LevelResults>,
    options: ContestOptions,
    scheduler: Scheduler<Heat>,
    /// How many races have been started, and how many have ended.
    started: usize,
    finished: usize,
    /// By program. They count the levels whose races have all ended, and have no places.
    standings: Vec<Standing>,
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
    /// Kept only until the level's last race has ended.
    results: Vec<SeatResult>,
}

/// One race, whose first seat has the program of index `first`.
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
                results: Vec::new(),
            }
        };
        Self {
            programs: programs.to_vec(),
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
        let end = self.work().saturating_add(budget);
        while self.work() < end && !self.is_done() {
            while self.scheduler.has_room() && self.started < self.races() {
                self.scheduler.open(self.heat(self.started));
                self.started += 1;
            }
            for heat in self.scheduler.round(end - self.work()) {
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
            equals
                .iter_mut()
                .for_each(|standing| standing.place = place);
            place += equals.len();
        }
        ranking.into_iter()
    }

    fn races(&self) -> usize {
        self.programs.len() * self.levels.len()
    }

    fn heat(&self, number: usize) -> Heat {
        let level = number / self.programs.len();
        let first = number % self.programs.len();
        let rotated = self.programs[first..].iter().chain(&self.programs);
        let seated: Vec<Program> = rotated.take(self.levels[level].seats).cloned().collect();
        let simulation =
            Simulation::race(&self.levels[level].level, &seated, self.options.simulation)
                .expect("the options and the seats have been checked");
        Heat {
            level,
            first,
            simulation,
            max_steps: self.options.steps,
        }
    }

    fn finish(&mut self, heat: &Heat) {
        self.finished += 1;
        let level = &mut self.levels[heat.level];
        let programs = self.programs.len();
        level
            .results
            .extend(heat.simulation.robots().map(|robot| SeatResult {
                seat: robot.index(),
                rank: robot.rank(),
                program: (heat.first + robot.index()) % programs,
                steps_to_arrive: match robot.outcome() {
                    Outcome::Arrived { steps } => Some(steps),
                    _ => None,
                },
            }));
        if level.results.len() == programs * level.seats {
            let mut results = std::mem::take(&mut level.results);
            results.sort_unstable();
            results.chunks(programs).for_each(|seat| self.score(seat));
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
