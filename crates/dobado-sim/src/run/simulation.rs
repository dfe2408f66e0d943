//! Robots in a level, step by step.

use std::convert::Infallible;
use std::sync::Arc;

use dobado_lang::Program;
use parlour_base::{Status, Task};
use smallvec::SmallVec;

use super::cycle_detection::CycleDetector;
use super::map::Map;
use super::options::{SimulationError, SimulationOptions};
use super::outcome::{CycleKind, Outcome, Step};
use super::physics::{Physics, State};
use super::progress::{Walks, race_map};
use super::race::Race;
use super::robot::Robot;
use super::runner::Runner;
use crate::level::{Level, LevelObject};

/// One or more robots running their programs in a level.
///
/// In a step each robot, in order, reads its sensors and does one action. The arithmetic is exact,
/// so a run is the same on every processor, however it is cut into calls. A clone shares the level
/// and the programs, and copies only each robot's state and counters.
///
/// With `serde` a running simulation can be saved whole, and a restored one goes on exactly as
/// the saved one would. It is refused if a robot could not be where it is said to be. Its count
/// of steps is trusted, and bounds the replay that [`run`](Self::run) makes to date a loop.
///
/// ```
/// # use dobado_lang::Program;
/// # use dobado_sim::{Builtin, Outcome, Simulation};
/// let level = Builtin::named("open-field").unwrap().level();
/// let program: Program = "IF laserScan = objective moveForward ELSE faceObjective".parse()?;
/// let outcome = Simulation::new(&level, &program).run(10_000);
/// assert!(matches!(outcome, Outcome::Arrived { .. }));
/// # Ok::<(), dobado_lang::diagnostic::ProgramError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Simulation {
    pub(super) race: Race,
    pub(super) steps: u64,
    pub(super) detector: CycleDetector,
    /// Whether steps are still made once a loop is proved.
    pub(super) keep_moving: bool,
    /// What the robots are ranked by. A robot that runs alone needs none.
    pub(super) walks: Option<Walks>,
}

impl Simulation {
    /// About 10 ms of steps for one robot. A step of a race costs that much for each robot.
    pub const FRAME_BUDGET: u64 = 100_000;
    /// Enough steps to decide all but a few runs.
    pub const DEFAULT_BUDGET: u64 = 10_000_000;

    /// One robot at the level's first starting point, with default options.
    pub fn new(level: &Level, program: &Program) -> Self {
        Self::of([Runner::new(Physics::new(level, 0), Some(program))].into())
    }

    /// One robot at the level's first starting point.
    ///
    /// # Errors
    ///
    /// If an option is out of range. See [`SimulationOptions`] for an example.
    pub fn with_options(
        level: &Level,
        program: &Program,
        options: SimulationOptions,
    ) -> Result<Self, SimulationError> {
        Self::race(level, std::slice::from_ref(program), options)
    }

    /// One robot that only [`drive`](Self::drive) moves.
    ///
    /// # Errors
    ///
    /// If an option is out of range. See [`drive`](Self::drive) for an example.
    pub fn without_program(
        level: &Level,
        options: SimulationOptions,
    ) -> Result<Self, SimulationError> {
        let physics = Physics::new(level, 0).with_options(options)?;
        Ok(Self::of([Runner::new(physics, None)].into()))
    }

    /// A robot for each program, at the level's starting points in their order.
    ///
    /// The robots see and block each other. Each collects the objectives for itself, and leaves
    /// the arena when it has them all. A step of `n` robots costs about `n log n`. To rank them
    /// by the walk that they have left, this call builds a small map of the level.
    ///
    /// # Errors
    ///
    /// If an option is out of range, there is no program or more than there are starting points,
    /// or two of the robots would overlap.
    ///
    /// ```
    /// # use dobado_lang::Action;
    /// # use dobado_sim::{Builtin, Simulation, SimulationOptions};
    /// let track = Builtin::named("race-track").unwrap();
    /// let programs = [Action::TurnLeft.into(), track.program()];
    /// let mut race = Simulation::race(&track.level(), &programs, SimulationOptions::new())?;
    /// race.run(100_000);
    /// assert!(race.ranking().map(|robot| robot.index()).eq([1, 0]));
    /// # Ok::<(), dobado_sim::SimulationError>(())
    /// ```
    pub fn race(
        level: &Level,
        programs: &[Program],
        options: SimulationOptions,
    ) -> Result<Self, SimulationError> {
        let race = Self::unranked(level, programs, options)?;
        if programs.len() == 1 {
            return Ok(race);
        }
        Ok(race.ranked_on(race_map(level, programs.len())))
    }

    /// Starts to keep each robot's closest walk on a map of its level.
    pub(crate) fn ranked_on(mut self, map: Arc<Map>) -> Self {
        self.walks = Some(Walks::new(map, self.race.states()));
        self
    }

    /// As [`race`](Self::race), without a map.
    pub(crate) fn unranked(
        level: &Level,
        programs: &[Program],
        options: SimulationOptions,
    ) -> Result<Self, SimulationError> {
        let starts = level.starting_points();
        if programs.is_empty() {
            return Err(SimulationError::NoPrograms);
        }
        if programs.len() > starts.len() {
            return Err(SimulationError::TooManyPrograms {
                programs: programs.len(),
                starting_points: starts.len(),
            });
        }
        let runner = |(index, program)| {
            let physics = Physics::new(level, index).with_options(options)?;
            Ok(Runner::new(physics, Some(program)))
        };
        let runners = programs
            .iter()
            .enumerate()
            .map(runner)
            .collect::<Result<_, _>>()?;
        if let Some((later, earlier)) = level.first_overlap(programs.len()) {
            let [first, second] = [earlier, later].map(LevelObject::StartingPoint);
            return Err(SimulationError::Overlap(first, second));
        }
        Ok(Self::of(runners))
    }

    pub(super) fn of(runners: Box<[Runner]>) -> Self {
        Self {
            detector: CycleDetector::new(&runners, 0),
            race: Race::new(runners),
            steps: 0,
            keep_moving: false,
            walks: None,
        }
    }

    /// Makes at most `budget` more steps, and stops early when it [is done](Self::is_done).
    ///
    /// A step allocates nothing, and its cost depends on the solids near the robot and its laser.
    /// A loop is noticed within three times the steps that its first round ends after, and at once
    /// if nothing moves. The call that notices it replays the run to find where the loop starts,
    /// which is not taken from the budget. That costs at most twice the steps made so far, and in
    /// a race up to four times those more for each different length that the robots' loops have.
    ///
    /// ```
    /// # use dobado_lang::Action;
    /// # use dobado_sim::{Level, Simulation};
    /// let mut simulation = Simulation::new(&Level::maze(1, 3, 0)?, &Action::MoveForward.into());
    /// while !simulation.is_done() {
    ///     simulation.run(Simulation::FRAME_BUDGET);
    /// }
    /// assert_eq!(simulation.work(), 65);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn run(&mut self, budget: u64) -> Outcome {
        self.run_observed(budget, |_| {})
    }

    /// As [`run`](Self::run). A lone robot's new states go to `observe`, until its loop is proved.
    #[inline]
    pub(crate) fn run_observed(&mut self, budget: u64, mut observe: impl FnMut(&State)) -> Outcome {
        let end = self.steps.saturating_add(budget);
        // The loop below, with all that concerns other robots compiled out.
        if !self.is_decided()
            && self.walks.is_none()
            && let [alone] = &mut *self.race.runners
        {
            let mut repeat = None;
            while self.steps < end && repeat.is_none() && !alone.state.has_arrived() {
                let changed = alone.follow_program(std::iter::empty());
                self.steps += 1;
                observe(&alone.state);
                repeat = self
                    .detector
                    .check(std::slice::from_ref(alone), self.steps, changed);
            }
            if let Some(repeat) = repeat {
                self.detector
                    .assign_cycles(&mut self.race, self.steps, repeat);
            }
        }
        while self.steps < end && !self.is_done() {
            let changed = self.race.follow_programs();
            self.end_step(changed);
        }
        self.outcome()
    }

    /// Makes one step, and tells what each robot in the arena sensed and did.
    ///
    /// Once the run is done, it does nothing and yields nothing. See [`Step`] for an example.
    pub fn step(&mut self) -> impl ExactSizeIterator<Item = Step> + use<> {
        let mut steps = SmallVec::<[Step; 4]>::new();
        if !self.is_done() {
            let changed = self
                .race
                .record_turns(self.steps + 1, None, |step| steps.push(step));
            self.end_step(changed);
        }
        steps.into_iter()
    }

    /// Makes at most `budget` more steps as they are asked for, and yields what each robot did.
    ///
    /// ```
    /// # use dobado_lang::Action;
    /// # use dobado_sim::{Level, Simulation};
    /// let mut simulation = Simulation::new(&Level::maze(1, 3, 0)?, &Action::MoveForward.into());
    /// assert!(simulation.trace(3).map(|step| step.position.y()).eq([99.0, 98.0, 97.0]));
    /// # Ok::<(), dobado_sim::level::LevelError>(())
    /// ```
    pub fn trace(&mut self, budget: u64) -> impl Iterator<Item = Step> {
        (0..budget)
            .map_while(|_| (!self.is_done()).then(|| self.step()))
            .flatten()
    }

    /// Counts a step that the robots have made.
    #[inline]
    pub(super) fn count_step(&mut self) {
        self.steps += 1;
        if let Some(walks) = &mut self.walks {
            walks.observe(self.race.states());
        }
    }

    /// Counts a step that the programs have made, and looks for a loop.
    #[inline]
    fn end_step(&mut self, changed: bool) {
        self.count_step();
        if !self.is_decided()
            && let Some(repeat) = self.detector.check(&self.race.runners, self.steps, changed)
        {
            self.detector
                .assign_cycles(&mut self.race, self.steps, repeat);
        }
    }

    fn is_decided(&self) -> bool {
        let mut runners = self.race.runners.iter();
        runners.all(|runner| runner.state.has_arrived() || runner.cycle.is_some())
    }

    /// Whether [`run`](Self::run) will make no more steps: all robots have arrived, or a loop is
    /// proved and they are not [to keep moving](Self::set_keep_moving).
    pub fn is_done(&self) -> bool {
        if self.keep_moving {
            self.race.all_have_arrived()
        } else {
            self.is_decided()
        }
    }

    /// Whether more steps could show nothing new: each robot has arrived, or is proved to stand still.
    pub fn is_at_rest(&self) -> bool {
        self.robots().all(|robot| match robot.outcome() {
            Outcome::Arrived { .. } => true,
            Outcome::Never { cycle } => {
                matches!(cycle.kind, CycleKind::Standing | CycleKind::Stuck)
            }
            Outcome::Undecided { .. } => false,
        })
    }

    /// The work done, in the budget's units: the same as [`steps`](Self::steps).
    pub fn work(&self) -> u64 {
        self.steps
    }

    /// What is known so far: `Arrived` when every robot has, or else the outcome of the first
    /// robot that has not.
    ///
    /// ```
    /// # use dobado_lang::Action;
    /// # use dobado_sim::{Level, Simulation};
    /// let mut simulation = Simulation::new(&Level::maze(1, 3, 0)?, &Action::MoveForward.into());
    /// simulation.run(10);
    /// assert_eq!(simulation.outcome().to_string(), "is undecided after 10 steps");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn outcome(&self) -> Outcome {
        let mut outcomes = self.robots().map(|robot| robot.outcome());
        let open = outcomes.find(|outcome| !matches!(outcome, Outcome::Arrived { .. }));
        open.unwrap_or(Outcome::Arrived { steps: self.steps })
    }

    pub(crate) fn first_state(&self) -> &State {
        self.race.state(0)
    }

    /// About the memory that its robots take, which share the level and the programs.
    pub(crate) fn bytes(&self) -> usize {
        let runners = self.race.runners.iter();
        runners
            .map(|runner| 2 * size_of::<Runner>() + size_of_val(&*runner.uses))
            .sum()
    }

    /// The number of steps made.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// The level.
    pub fn level(&self) -> &Level {
        &self.race.runners[0].physics.level
    }

    /// The first robot: the only one, unless this is a race.
    pub fn robot(&self) -> Robot<'_> {
        self.robot_at(0)
    }

    pub(super) fn robot_at(&self, index: usize) -> Robot<'_> {
        Robot::new(&self.race.runners, self.walks.as_ref(), index, self.steps)
    }

    /// All robots in the order of their programs, those that have arrived too.
    pub fn robots(&self) -> impl ExactSizeIterator<Item = Robot<'_>> + Clone {
        (0..self.race.runners.len()).map(|index| self.robot_at(index))
    }

    /// All robots by their [`place`](Robot::place), the best first. See [`race`](Self::race)
    /// for an example.
    pub fn ranking(&self) -> impl ExactSizeIterator<Item = Robot<'_>> {
        let mut robots: Vec<Robot<'_>> = self.robots().collect();
        robots.sort_by_key(Robot::rank);
        robots.into_iter()
    }
}

impl Task for Simulation {
    type Error = Infallible;

    const FRAME_BUDGET: u64 = Self::FRAME_BUDGET;

    fn proceed(&mut self, budget: u64) -> Result<Status, Infallible> {
        self.run(budget);
        Ok(Status::done_if(self.is_done()))
    }

    fn work(&self) -> u64 {
        self.work()
    }
}
