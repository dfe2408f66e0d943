//! Taking control of a running simulation: drivers, new programs, and moving on in a loop.

use dobado_lang::{Action, Program, Reading};

use super::simulation::Simulation;

use super::options::SimulationError;
use super::outcome::{Outcome, Step};
use super::race::Race;

impl Simulation {
    /// Makes one step in which the first robot does `action`, and tells what it sensed and did.
    ///
    /// Any other robots follow their programs. Once the first robot has arrived, no step is made and
    /// the answer is `None`. As with [`drive`](Self::drive), an earlier `Never` is withdrawn.
    ///
    /// ```
    /// # use dobado_lang::Action;
    /// # use dobado_sim::{Level, Simulation, SimulationOptions};
    /// let mut simulation = Simulation::without_program(&Level::maze(1, 3, 0)?, SimulationOptions::new())?;
    /// let step = simulation.act(Action::MoveForward).unwrap();
    /// assert_eq!((step.number, step.position.y(), step.blocked), (1, 99.0, false));
    /// assert_eq!(simulation.robot().reading().laser_distance, step.reading.laser_distance - 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn act(&mut self, action: Action) -> Option<Step> {
        if self.race.state(0).has_arrived() {
            return None;
        }
        let mut own = None;
        self.race
            .record_turns(self.steps + 1, Some(action), |step| {
                if step.robot == 0 {
                    own = Some(step);
                }
            });
        self.count_step();
        self.forget_loops();
        own
    }
    /// Makes at most `budget` more steps, with `driver` in place of the first robot's program.
    ///
    /// It stops early when that robot arrives. A closure can remember, so a repeated state proves
    /// nothing about it: the outcome is not `Never`, and an earlier `Never` is withdrawn.
    ///
    /// ```
    /// # use dobado_lang::Action;
    /// # use dobado_sim::{Level, Outcome, Simulation, SimulationOptions};
    /// let level = Level::maze(3, 1, 0)?;
    /// let mut simulation = Simulation::without_program(&level, SimulationOptions::new())?;
    /// let mut turns = 0..90;
    /// let outcome = simulation.drive(1000, |_reading| match turns.next() {
    ///     Some(_) => Action::TurnRight,
    ///     None => Action::MoveForward,
    /// });
    /// assert!(matches!(outcome, Outcome::Arrived { steps: 155, .. }));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn drive(&mut self, budget: u64, mut driver: impl FnMut(Reading) -> Action) -> Outcome {
        self.drive_while(
            budget,
            |race| !race.state(0).has_arrived(),
            |index, sense| (index == 0).then(|| driver(sense())),
        )
    }

    /// As [`drive`](Self::drive), for any of the robots, until all have arrived.
    ///
    /// At each robot's turn `driver` gets its index and its reading, and gives its action, or
    /// `None` to leave it to its program.
    ///
    /// ```
    /// # use dobado_lang::Action;
    /// # use dobado_sim::{Builtin, Simulation, SimulationOptions};
    /// let track = Builtin::named("race-track").unwrap();
    /// let programs = [track.program(), track.program()];
    /// let mut race = Simulation::race(&track.level(), &programs, SimulationOptions::new())?;
    /// race.drive_robots(5, |robot, _reading| (robot == 1).then_some(Action::TurnLeft));
    /// assert_eq!(race.robots().nth(1).map(|robot| robot.heading().degrees()), Some(355));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn drive_robots(
        &mut self,
        budget: u64,
        mut driver: impl FnMut(usize, Reading) -> Option<Action>,
    ) -> Outcome {
        self.drive_while(
            budget,
            |race| !race.all_have_arrived(),
            |index, sense| driver(index, sense()),
        )
    }

    fn drive_while(
        &mut self,
        budget: u64,
        goes_on: fn(&Race) -> bool,
        mut driver: impl FnMut(usize, &dyn Fn() -> Reading) -> Option<Action>,
    ) -> Outcome {
        let first = self.steps;
        while self.steps - first < budget && goes_on(&self.race) {
            self.race.take_turns(|index, runner, others| {
                match driver(index, &|| runner.physics.reading(&runner.state, others)) {
                    Some(action) => runner.act(action, others),
                    None => runner.follow_program(others),
                }
            });
            self.count_step();
        }
        if self.steps > first {
            self.forget_loops();
        }
        self.outcome()
    }

    /// Gives a robot another program where it stands, or none, so that only a driver moves it.
    ///
    /// Its [`leaf_counts`](crate::Robot::leaf_counts) start from zero, and any `Never` is withdrawn.
    ///
    /// # Errors
    ///
    /// If there is no robot of that index.
    ///
    /// ```
    /// # use dobado_lang::Action;
    /// # use dobado_sim::{Level, Simulation};
    /// let mut simulation = Simulation::new(&Level::maze(1, 3, 0)?, &Action::FaceObjective.into());
    /// assert_eq!(simulation.run(1000).name(), "never");
    /// simulation.set_program(0, Some(&Action::MoveForward.into()))?;
    /// assert_eq!(simulation.run(1000).name(), "arrived");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_program(
        &mut self,
        robot: usize,
        program: Option<&Program>,
    ) -> Result<(), SimulationError> {
        let runner = self.race.runners.get_mut(robot);
        runner
            .ok_or(SimulationError::NoSuchRobot(robot))?
            .set_program(program);
        self.forget_loops();
        Ok(())
    }

    /// Sets whether robots go on round their loops once those are proved, as a patrol in a game
    /// must. By default they stop there. The outcome stays `Never`, and their records go on.
    ///
    /// ```
    /// # use dobado_lang::Action;
    /// # use dobado_sim::{Level, Simulation};
    /// let mut simulation = Simulation::new(&Level::maze(1, 3, 0)?, &Action::TurnLeft.into());
    /// simulation.set_keep_moving(true);
    /// assert_eq!(simulation.run(5000).name(), "never");
    /// assert_eq!((simulation.steps(), simulation.is_done()), (5000, false));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_keep_moving(&mut self, keep_moving: bool) {
        self.keep_moving = keep_moving;
    }

    /// Starts the search for a loop anew, as the steps so far no longer foretell the next ones.
    fn forget_loops(&mut self) {
        for runner in &mut self.race.runners {
            runner.cycle = None;
        }
        self.detector.restart(&self.race.runners, self.steps);
    }
}
