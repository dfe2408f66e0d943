//! Every program on every level, each run alone.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::sync::Arc;

use dobado_lang::Program;
use parlour_base::{Budget, Status, Task};

use super::options::ContestOptions;

use super::scheduler::{Job, MAX_BYTES, Scheduler};
use crate::level::Level;
use crate::run::{Map, Outcome, Physics, Progress, Simulation, SimulationError};

/// The most credit for a run that does not arrive, so that wandering never passes for solving.
const MAX_PARTIAL_CREDIT: f64 = 0.5;

/// How one program did on one level. With `serde` it is written as an object of these fields.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Grade {
    /// The program's index.
    pub program: usize,
    /// The level's index.
    pub level: usize,
    /// How the run ended.
    pub outcome: Outcome,
    /// The steps that were made.
    pub steps: u64,
    /// 1 for a run that arrives, and less than a half for any other.
    ///
    /// That half is divided equally among the objectives. Of the next one's part, the robot earns
    /// the share of the walk to it that it had made at its nearest, as a
    /// [`WalkMap`](crate::run::WalkMap) measures it.
    pub credit: f64,
}

/// Runs many programs on many levels, and gives each pair a [`Grade`].
///
/// It costs the runs' steps, and a map of each level. Its memory grows only with the grades.
///
/// ```
/// # use dobado_lang::Action;
/// # use dobado_sim::{Grading, Level};
/// let programs = [Action::MoveForward.into(), Action::TurnLeft.into()];
/// let mut grading = Grading::new(&programs, &[Level::maze(1, 3, 0)?]);
/// while !grading.is_done() {
///     grading.run(Grading::FRAME_BUDGET);
/// }
/// assert!(grading.grades().map(|grade| grade.credit).eq([1.0, 0.0]));
/// assert_eq!(grading.grade(0, 0).unwrap().steps, 65);
/// # Ok::<(), dobado_sim::level::LevelError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Grading {
    programs: Vec<Program>,
    levels: Vec<Level>,
    options: ContestOptions,
    scheduler: Scheduler<Piece>,
    /// The first level whose map has not been begun.
    next_level: usize,
    /// For each level, the programs to run on it.
    entrants: Vec<Arc<[usize]>>,
    /// The levels whose maps are built, each with how many of its runs have been started.
    mapped: VecDeque<(usize, Arc<Map>, usize)>,
    /// The memory of the maps that are still needed.
    map_bytes: usize,
    /// For each level, how many runs have ended.
    ended: Vec<usize>,
    /// By program, then by level.
    grades: Vec<Option<Grade>>,
    finished: usize,
    runs: usize,
}

/// A job for the scheduler: building a level's map, or one run on that level.
#[derive(Clone, Debug)]
enum Piece {
    Map {
        level: usize,
        physics: Physics,
        map: Box<Map>,
    },
    Run {
        program: usize,
        level: usize,
        simulation: Box<Simulation>,
        max_steps: u64,
        map: Arc<Map>,
        progress: Progress,
    },
}

impl Job for Piece {
    fn run(&mut self, budget: u64) -> u64 {
        match self {
            Self::Map { physics, map, .. } => map.build_within(physics, budget),
            Self::Run {
                simulation,
                max_steps,
                map,
                progress,
                ..
            } => {
                let before = simulation.steps();
                simulation.run_observed(budget.min(*max_steps - before), |state| {
                    progress.observe(map, state)
                });
                (simulation.steps() - before).max(1)
            }
        }
    }

    fn is_done(&self) -> bool {
        match self {
            Self::Map { physics, map, .. } => map.is_built(physics),
            Self::Run {
                simulation,
                max_steps,
                ..
            } => simulation.is_done() || simulation.steps() == *max_steps,
        }
    }

    fn bytes(&self) -> usize {
        match self {
            // Maps outlive their jobs, so they are counted apart.
            Self::Map { .. } => 0,
            Self::Run { simulation, .. } => simulation.bytes(),
        }
    }
}

impl Grading {
    /// About 10 ms of work for one thread.
    pub const FRAME_BUDGET: u64 = Simulation::FRAME_BUDGET;
    /// Enough for 10,000 runs that all go on for the default number of steps.
    pub const DEFAULT_BUDGET: u64 = 10_000 * ContestOptions::DEFAULT_STEPS;

    /// A grading that has yet to run, with default options.
    pub fn new(programs: &[Program], levels: &[Level]) -> Self {
        Self::start(programs, levels, ContestOptions::new())
    }

    /// A grading that has yet to run. See [`ContestOptions`] for an example.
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

    /// A grading of only some pairs: those for which `is_wanted(program, level)` says so, by their
    /// indices. It serves a class in which each program is meant for one level.
    ///
    /// # Errors
    ///
    /// If the speed or the turn is out of range.
    ///
    /// ```
    /// # use dobado_sim::{Builtin, Grading, contest::ContestOptions};
    /// let programs: Vec<_> = Builtin::COURSE.iter().map(Builtin::program).collect();
    /// let levels: Vec<_> = Builtin::COURSE.iter().map(Builtin::level).collect();
    /// let mut grading = Grading::of_pairs(&programs, &levels, ContestOptions::new(), |a, b| a == b)?;
    /// assert_eq!(grading.run(Grading::DEFAULT_BUDGET), 10);
    /// assert!(grading.grades().all(|grade| grade.credit == 1.0));
    /// # Ok::<(), dobado_sim::SimulationError>(())
    /// ```
    pub fn of_pairs(
        programs: &[Program],
        levels: &[Level],
        options: ContestOptions,
        is_wanted: impl Fn(usize, usize) -> bool,
    ) -> Result<Self, SimulationError> {
        let mut grading = Self::with_options(programs, levels, options)?;
        for (level, entrants) in grading.entrants.iter_mut().enumerate() {
            *entrants = (0..programs.len())
                .filter(|&program| is_wanted(program, level))
                .collect();
        }
        grading.runs = grading.entrants.iter().map(|entrants| entrants.len()).sum();
        Ok(grading)
    }

    fn start(programs: &[Program], levels: &[Level], options: ContestOptions) -> Self {
        Self {
            entrants: vec![(0..programs.len()).collect(); levels.len()],
            runs: programs.len() * levels.len(),
            programs: programs.to_vec(),
            levels: levels.to_vec(),
            scheduler: Scheduler::new(options.threads),
            options,
            next_level: 0,
            mapped: VecDeque::new(),
            map_bytes: 0,
            ended: vec![0; levels.len()],
            grades: vec![None; programs.len() * levels.len()],
            finished: 0,
        }
    }

    /// Does about `budget` more work, in steps, and returns how many runs have ended so far.
    ///
    /// ```
    /// # use dobado_sim::{Builtin, Grading};
    /// let detour = Builtin::named("detour").unwrap();
    /// let mut grading = Grading::new(&[detour.program()], &[detour.level()]);
    /// assert_eq!(grading.run(10), 0);
    /// assert_eq!(grading.run(Grading::DEFAULT_BUDGET), 1);
    /// ```
    pub fn run(&mut self, budget: u64) -> usize {
        let mut budget = Budget::new(budget);
        while !budget.is_spent() && !self.is_done() {
            while self.scheduler.has_room()
                && let Some(piece) = self.next_piece()
            {
                self.scheduler.open(piece);
            }
            for piece in self.scheduler.round(&mut budget) {
                self.finish(piece);
            }
        }
        self.finished
    }

    /// Whether every run has ended.
    pub fn is_done(&self) -> bool {
        self.finished == self.runs
    }

    /// The work done so far.
    pub fn work(&self) -> u64 {
        self.scheduler.work
    }

    /// The grade of a program on a level, by their indices, once that run has ended.
    pub fn grade(&self, program: usize, level: usize) -> Option<&Grade> {
        let exists = program < self.programs.len() && level < self.levels.len();
        exists.then(|| self.grades[program * self.levels.len() + level].as_ref())?
    }

    /// The grades so far, by program and then by level.
    pub fn grades(&self) -> impl Iterator<Item = &Grade> {
        self.grades.iter().flatten()
    }

    /// A run on a level that has its map, or else the next map, if there is memory for one.
    fn next_piece(&mut self) -> Option<Piece> {
        if let Some((level, map, started)) = self.mapped.pop_front() {
            let program = self.entrants[level][started];
            if started + 1 < self.entrants[level].len() {
                self.mapped.push_front((level, map.clone(), started + 1));
            }
            let simulation = Simulation::with_options(
                &self.levels[level],
                &self.programs[program],
                self.options.simulation,
            )
            .expect("the options have been checked");
            let progress = Progress::new(&map, simulation.first_state());
            let simulation = Box::new(simulation);
            let max_steps = self.options.steps;
            return Some(Piece::Run {
                program,
                level,
                simulation,
                max_steps,
                map,
                progress,
            });
        }
        if self.map_bytes >= MAX_BYTES {
            return None;
        }
        let level =
            (self.next_level..self.levels.len()).find(|&level| !self.entrants[level].is_empty())?;
        let physics = Physics::new(&self.levels[level], 0);
        let map = Box::new(Map::of_lengths(&physics, usize::MAX));
        self.map_bytes += map.bytes(physics.level.objectives().len());
        self.next_level = level + 1;
        Some(Piece::Map {
            level,
            physics,
            map,
        })
    }

    fn finish(&mut self, piece: Piece) {
        match piece {
            Piece::Map { level, map, .. } => self.mapped.push_back((level, map.into(), 0)),
            Piece::Run {
                program,
                level,
                simulation,
                map,
                progress,
                ..
            } => {
                let objectives = self.levels[level].objectives().len();
                let credit = match simulation.outcome() {
                    Outcome::Arrived { .. } => 1.0,
                    _ => MAX_PARTIAL_CREDIT * progress.share(objectives),
                };
                self.grades[program * self.levels.len() + level] = Some(Grade {
                    program,
                    level,
                    outcome: simulation.outcome(),
                    steps: simulation.steps(),
                    credit,
                });
                self.finished += 1;
                self.ended[level] += 1;
                if self.ended[level] == self.entrants[level].len() {
                    self.map_bytes -= map.bytes(objectives);
                }
            }
        }
    }
}

impl Task for Grading {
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
        Some(self.finished as f64 / self.runs.max(1) as f64)
    }
}
