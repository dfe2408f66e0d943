//! Starting a simulation again, from any pose.

use super::options::SimulationError;
use super::runner::Runner;
use super::simulation::Simulation;
use crate::geometry::{Disc, Heading, Point};

/// Where a robot's centre is, and which way it faces.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pose {
    /// Units to the right.
    pub x: f64,
    /// Units down.
    pub y: f64,
    /// The way that it faces.
    pub heading: Heading,
}

impl Pose {
    /// A pose, which is checked when it is used. Coordinates are then rounded to 0.0001 units.
    pub const fn new(x: f64, y: f64, heading: Heading) -> Self {
        Self { x, y, heading }
    }
}

impl Simulation {
    /// Goes back to step 0, with each robot at its starting point.
    ///
    /// The programs and the options stay. All objectives are back, and the records are empty.
    pub fn reset(&mut self) {
        let restarted =
            |runner: &Runner| Runner::new(runner.physics.clone(), runner.program.as_ref());
        self.restart(self.race.runners.iter().map(restarted).collect());
    }

    /// As [`reset`](Self::reset), with the first robots at these poses, in their order.
    ///
    /// # Errors
    ///
    /// If there are more poses than robots, or a robot would have no room. Nothing changes then.
    ///
    /// ```
    /// # use dobado_lang::Action;
    /// # use dobado_sim::{Heading, Level, Simulation, run::Pose};
    /// let mut simulation = Simulation::new(&Level::maze(1, 3, 0)?, &Action::MoveForward.into());
    /// let up = Heading::from_degrees(-90);
    /// simulation.reset_to(&[Pose::new(20.0, 40.0, up)])?;
    /// assert_eq!(simulation.run(100).to_string(), "arrives after 5 steps");
    /// assert!(simulation.reset_to(&[Pose::new(0.0, 40.0, up)]).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn reset_to(&mut self, poses: &[Pose]) -> Result<(), SimulationError> {
        let robots = self.race.runners.len();
        if poses.len() > robots {
            return Err(SimulationError::NoSuchRobot(robots));
        }
        let mut runners: Vec<Runner> = Vec::with_capacity(robots);
        for (
            index,
            Runner {
                physics, program, ..
            },
        ) in self.race.runners.iter().enumerate()
        {
            let no_room = SimulationError::NoRoom(index);
            let start = physics.level.starting_points()[index];
            let (position, heading) = match poses.get(index) {
                Some(pose) => (Point::from_units(pose.x, pose.y), pose.heading),
                None => (Some(start.position()), start.heading()),
            };
            let Some(position) = position else {
                return Err(no_room);
            };
            let body = Disc {
                centre: position.ticks(),
                radius: physics.radius,
            };
            let mut earlier = runners.iter().filter_map(Runner::body);
            if !physics.level.has_room_for(body) || earlier.any(|other| other.overlaps(body)) {
                return Err(no_room);
            }
            let state = physics.start_at(position, heading);
            runners.push(Runner::starting_in(
                state,
                physics.clone(),
                program.as_ref(),
            ));
        }
        self.restart(runners.into());
        Ok(())
    }

    fn restart(&mut self, runners: Box<[Runner]>) {
        let mut fresh = Self::of(runners);
        fresh.keep_moving = self.keep_moving;
        if let Some(walks) = self.walks.take() {
            fresh = fresh.ranked_on(walks.map);
        }
        *self = fresh;
    }
}
