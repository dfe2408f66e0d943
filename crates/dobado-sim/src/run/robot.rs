//! A look at one robot of a simulation.

use std::fmt;

use dobado_lang::diagnostic::Span;
use dobado_lang::{Action, Node, Program, Reading};

use super::hint::{self, Hint};
use super::outcome::Outcome;
use super::progress::Walks;
use super::runner::Runner;
use crate::geometry::{Heading, Others, Point, square_root, to_units};

/// How well a robot has done. The fields are in the order of a race's ranking, and less is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rank {
    objectives_left: u32,
    /// On the race's map.
    closest_walk: u32,
    /// In ticks. It decides where the map shows no difference, or no way.
    closest_approach: i64,
    steps_to_arrive: u64,
}

/// One robot of a [`Simulation`](crate::Simulation): where it is, what it senses, how it has done.
///
/// The record is kept as the run goes, without a trace. It covers the steps that were made, which
/// for a robot that never arrives include at least one round of its loop.
///
/// ```
/// # use dobado_lang::Program;
/// # use dobado_sim::{Level, Simulation};
/// let program: Program = "IF laserDistance > 50 moveForward ELSE changeObjective".parse()?;
/// let mut simulation = Simulation::new(&Level::maze(1, 3, 0)?, &program);
/// simulation.run(1000);
///
/// let robot = simulation.robot();
/// assert_eq!(robot.outcome().to_string(), "never arrives: stands still at (20, 85) from step 15");
/// assert_eq!((robot.objective(), robot.blocked_steps()), (Some(0), 0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct Robot<'a> {
    runners: &'a [Runner],
    walks: Option<&'a Walks>,
    index: usize,
    steps: u64,
}

impl<'a> Robot<'a> {
    pub(super) fn new(
        runners: &'a [Runner],
        walks: Option<&'a Walks>,
        index: usize,
        steps: u64,
    ) -> Self {
        Self {
            runners,
            walks,
            index,
            steps,
        }
    }

    pub(super) fn runner(&self) -> &'a Runner {
        &self.runners[self.index]
    }

    fn others(&self) -> impl Others + 'a {
        let before = &self.runners[..self.index];
        let after = &self.runners[self.index + 1..];
        before.iter().chain(after).filter_map(Runner::body)
    }

    /// Its index, from 0: that of its program and of its starting point.
    pub fn index(&self) -> usize {
        self.index
    }

    /// Its program, if it has one.
    pub fn program(&self) -> Option<&'a Program> {
        self.runner().program.as_ref()
    }

    /// Its centre.
    pub fn position(&self) -> Point {
        self.runner().state.position
    }

    /// Its heading.
    pub fn heading(&self) -> Heading {
        self.runner().state.heading
    }

    /// Its radius.
    pub fn radius(&self) -> f64 {
        to_units(self.runner().physics.radius)
    }

    /// What its sensors read now. In a race, the robots before it move before it next acts.
    ///
    /// ```
    /// # use dobado_lang::Action;
    /// # use dobado_sim::{Level, Simulation};
    /// let mut simulation = Simulation::new(&Level::maze(1, 3, 0)?, &Action::MoveForward.into());
    /// simulation.run(5);
    /// assert_eq!(simulation.robot().reading().laser_distance, 60);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn reading(&self) -> Reading {
        self.runner()
            .physics
            .reading(&self.runner().state, self.others())
    }

    /// What its program says on the present reading. `None` once it has arrived, or with no program.
    pub fn next_action(&self) -> Option<Action> {
        Some(self.running_program()?.decide(self.reading()))
    }

    /// Where the conditions and the action of [`next_action`](Self::next_action) stand in the
    /// program's text, in its order. There are none if the program was not parsed from a text.
    ///
    /// ```
    /// # use dobado_sim::{Level, Simulation};
    /// let program = "IF laserDistance < 5\n turnLeft\nELSE\n moveForward".parse()?;
    /// let simulation = Simulation::new(&Level::maze(1, 3, 0)?, &program);
    /// assert!(simulation.robot().next_spans().iter().map(|span| span.start.line).eq([1, 4]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn next_spans(&self) -> Vec<Span> {
        let Some(program) = self.running_program() else {
            return Vec::new();
        };
        let path = program.path(self.reading());
        path.filter_map(|node| program.span(node)).collect()
    }

    fn running_program(&self) -> Option<&'a Program> {
        self.program()
            .filter(|_| !self.runner().state.has_arrived())
    }

    /// Where its laser meets something now.
    ///
    /// ```
    /// # use dobado_lang::Action;
    /// # use dobado_sim::{Level, Simulation};
    /// let simulation = Simulation::new(&Level::maze(1, 3, 0)?, &Action::MoveForward.into());
    /// assert_eq!(simulation.robot().laser_end().to_string(), "(20, 25)");
    /// # Ok::<(), dobado_sim::level::LevelError>(())
    /// ```
    pub fn laser_end(&self) -> Point {
        let Runner { physics, state, .. } = self.runner();
        let end = state.position.ticks()
            + state
                .heading
                .stride(physics.laser(state, self.others()).ticks());
        let arena = physics.level.arena();
        Point::from_ticks(end.upper(arena.min().ticks()).lower(arena.max().ticks()))
    }

    /// The index of the objective that it aims at, until it has arrived.
    pub fn objective(&self) -> Option<usize> {
        let state = &self.runner().state;
        (!state.has_arrived()).then_some(state.target.into())
    }

    /// The indices of the objectives that it has collected, in rising order.
    ///
    /// ```
    /// # use dobado_lang::Action;
    /// # use dobado_sim::{Level, Simulation};
    /// let mut simulation = Simulation::new(&Level::maze(1, 3, 0)?, &Action::MoveForward.into());
    /// simulation.run(1000);
    /// assert!(simulation.robot().collected().eq([0]));
    /// # Ok::<(), dobado_sim::level::LevelError>(())
    /// ```
    pub fn collected(&self) -> impl Iterator<Item = usize> + use<> {
        let Runner { physics, state, .. } = self.runner();
        let remaining = state.remaining;
        (0..physics.level.objectives().len()).filter(move |index| remaining >> index & 1 == 0)
    }

    /// The least distance, after any step since it last collected an objective, from its rim to
    /// the centre of one that is left, in a straight line through any walls. Zero once it has arrived.
    ///
    /// ```
    /// # use dobado_lang::Action;
    /// # use dobado_sim::{Level, Simulation};
    /// let mut simulation = Simulation::new(&Level::maze(1, 3, 0)?, &Action::MoveForward.into());
    /// simulation.run(20);
    /// assert_eq!(simulation.robot().closest_approach(), 50.0);
    /// # Ok::<(), dobado_sim::level::LevelError>(())
    /// ```
    pub fn closest_approach(&self) -> f64 {
        to_units(self.closest_ticks())
    }

    /// In a race, the shortest walk that it has had left to an objective since it last collected one,
    /// in units. `None` if it has no way to any, or runs alone; see [`WalkMap`](crate::run::WalkMap).
    pub fn closest_walk(&self) -> Option<f64> {
        let walks = self.walks?;
        walks.map.units(walks.robots[self.index].least)
    }

    fn closest_ticks(&self) -> i64 {
        let runner = self.runner();
        if runner.state.has_arrived() {
            0
        } else {
            (square_root(runner.closest) - runner.physics.radius).max(0)
        }
    }

    /// In how many steps it moved into something, and so slid or stopped.
    pub fn blocked_steps(&self) -> u64 {
        self.runner().blocked_steps
    }

    /// Each leaf of its program, as its node's number and how often it gave the action.
    ///
    /// ```
    /// # use dobado_sim::{Level, Simulation};
    /// let program = "IF laserDistance > 60 moveForward ELSE turnLeft".parse()?;
    /// let mut simulation = Simulation::new(&Level::maze(1, 3, 0)?, &program);
    /// simulation.run(6);
    /// assert!(simulation.robot().leaf_counts().eq([(1, 5), (2, 1)]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn leaf_counts(&self) -> impl Iterator<Item = (usize, u64)> + use<'a> {
        let uses = &self.runner().uses;
        let nodes = self
            .program()
            .into_iter()
            .flat_map(Program::nodes)
            .enumerate();
        nodes
            .filter(|(_, node)| matches!(node, Node::Action(_)))
            .map(|(index, _)| (index, uses[index]))
    }

    /// What is known of its run.
    pub fn outcome(&self) -> Outcome {
        let runner = self.runner();
        match runner.cycle {
            _ if runner.state.has_arrived() => Outcome::Arrived {
                steps: runner.steps,
            },
            Some(cycle) => Outcome::Never { cycle },
            None => Outcome::Undecided { steps: self.steps },
        }
    }

    /// Facts about where it is now that may explain why it never arrives. None until that is proved.
    ///
    /// Most loops have none. [`Simulation::explain_loops`](crate::Simulation::explain_loops) explains
    /// every loop, and includes these.
    ///
    /// ```
    /// # use dobado_sim::{Hint, Level, Simulation};
    /// let maze: Level = "o---o\n| G |\no---o\n| S |\no---o".parse()?;
    /// let program = "IF laserScan = wall turnLeft ELSE moveForward".parse()?;
    /// let mut simulation = Simulation::new(&maze, &program);
    /// simulation.run(1000);
    /// assert_eq!(simulation.robot().hints().next(), Some(Hint::WallReadsAsObstacle));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn hints(&self) -> impl Iterator<Item = Hint> + use<> {
        hint::hints(self.runner(), self.others()).into_iter()
    }

    /// Its place in the race so far, from 1. Robots that have done equally well share a place.
    ///
    /// Those that have arrived come first, by their steps. The rest follow by the number of
    /// objectives collected, then by their [`closest_walk`](Self::closest_walk), and last by their
    /// [`closest_approach`](Self::closest_approach).
    ///
    /// ```
    /// # use dobado_lang::Action;
    /// # use dobado_sim::{Builtin, Simulation, SimulationOptions};
    /// let track = Builtin::named("race-track").unwrap();
    /// let programs = [Action::TurnLeft.into(), track.program()];
    /// let mut race = Simulation::race(&track.level(), &programs, SimulationOptions::new())?;
    /// race.run(100);
    /// assert!(race.robots().map(|robot| robot.place()).eq([2, 1]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn place(&self) -> usize {
        let own = self.rank();
        let all = (0..self.runners.len()).map(|index| Self { index, ..*self });
        1 + all.filter(|other| other.rank() < own).count()
    }

    pub(crate) fn rank(&self) -> Rank {
        let runner = self.runner();
        let steps_to_arrive = if runner.state.has_arrived() {
            runner.steps
        } else {
            0
        };
        Rank {
            objectives_left: runner.state.remaining.count_ones(),
            closest_walk: self.walks.map_or(0, |walks| walks.robots[self.index].least),
            closest_approach: self.closest_ticks(),
            steps_to_arrive,
        }
    }
}

impl fmt::Debug for Robot<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Robot")
            .field("index", &self.index)
            .field("position", &self.position())
            .field("heading", &self.heading())
            .field("outcome", &self.outcome())
            .finish_non_exhaustive()
    }
}
