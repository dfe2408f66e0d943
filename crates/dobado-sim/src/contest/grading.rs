//! Every program on every level, each run alone.

use std::collections::VecDeque;
use std::sync::Arc;

use dobado_lang::Program;

use super::ContestOptions;
use super::credit::Credit;
use super::scheduler::{Job, MAX_BYTES, Scheduler};
use crate::level::Level;
use crate::map::Map;
use crate::options::SimulationError;
use crate::outcome::Outcome;
use crate::physics::Physics;
use crate::simulation::Simulation;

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
    /// From 0 to 1, which only arriving earns.
    ///
    /// Each objective is worth an equal share. Of the next one's share, the robot gets the part of
    /// the way to it that it had made at its nearest. That way is walked round the obstacles, along
    /// the rows and columns of a grid whose cells are two fifths of the robot's radius wide.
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
/// # Ok::<(), dobado_sim::LevelError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Grading {
    programs: Vec<Program>,
    levels: Vec<Level>,
    options: ContestOptions,
    scheduler: Scheduler<Task>,
    /// The first level whose map has not been begun.
    next_level: usize,
    /// The levels whose maps are built, each with the first program that has not been started.
    mapped: VecDeque<(usize, Arc<Map>, usize)>,
    /// The memory of the maps that are still needed.
    map_bytes: usize,
    /// For each level, how many runs have ended.
    ended: Vec<usize>,
    /// By program, then by level.
    grades: Vec<Option<Grade>>,
    finished: usize,
}

#[derive(Clone, Debug)]
enum Task {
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
        credit: Credit,
    },
}

impl Job for Task {
    fn run(&mut self, budget: u64) -> u64 {
        match self {
            Self::Map { physics, map, .. } => map.build_within(physics, budget),
            Self::Run {
                simulation,
                max_steps,
                map,
                credit,
                ..
            } => {
                let before = simulation.steps();
                simulation.run_observed(budget.min(*max_steps - before), |state| {
                    credit.observe(map, state)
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

    fn start(programs: &[Program], levels: &[Level], options: ContestOptions) -> Self {
        Self {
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
        let end = self.work().saturating_add(budget);
        while self.work() < end && !self.is_done() {
            while self.scheduler.has_room()
                && let Some(task) = self.next_task()
            {
                self.scheduler.open(task);
            }
            for task in self.scheduler.round(end - self.work()) {
                self.finish(task);
            }
        }
        self.finished
    }

    /// Whether every program has been graded on every level.
    pub fn is_done(&self) -> bool {
        self.finished == self.grades.len()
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
    fn next_task(&mut self) -> Option<Task> {
        if let Some((level, map, program)) = self.mapped.pop_front() {
            if program + 1 < self.programs.len() {
                self.mapped.push_front((level, map.clone(), program + 1));
            }
            let simulation = Simulation::with_options(
                &self.levels[level],
                &self.programs[program],
                self.options.simulation,
            )
            .expect("the options have been checked");
            let credit = Credit::new(&map, simulation.first_state());
            let simulation = Box::new(simulation);
            let max_steps = self.options.steps;
            return Some(Task::Run {
                program,
                level,
                simulation,
                max_steps,
                map,
                credit,
            });
        }
        let level = self.next_level;
        let physics = Physics::new(
            self.levels
                .get(level)
                .filter(|_| self.map_bytes < MAX_BYTES)?,
            0,
        );
        let map = Box::new(Map::within(&physics, 0, usize::MAX));
        self.map_bytes += map.bytes(physics.level.objectives().len());
        self.next_level += 1;
        Some(Task::Map {
            level,
            physics,
            map,
        })
    }

    fn finish(&mut self, task: Task) {
        match task {
            Task::Map { level, map, .. } => self.mapped.push_back((level, map.into(), 0)),
            Task::Run {
                program,
                level,
                simulation,
                map,
                credit,
                ..
            } => {
                let objectives = self.levels[level].objectives().len();
                self.grades[program * self.levels.len() + level] = Some(Grade {
                    program,
                    level,
                    outcome: simulation.outcome(),
                    steps: simulation.steps(),
                    credit: credit.value(objectives),
                });
                self.finished += 1;
                self.ended[level] += 1;
                if self.ended[level] == self.programs.len() {
                    self.map_bytes -= map.bytes(objectives);
                }
            }
        }
    }
}
