//! The walking distance to a level's objectives, for any robot that runs in it.

use std::sync::Arc;

use super::map::Map;
use super::physics::Physics;
use super::robot::Robot;
use crate::level::Level;

/// How far a robot has to walk, round the obstacles, to touch the nearest objective that it lacks.
///
/// Unlike `objectiveDistance` it falls all along the right way, so it serves as a reward. It is
/// measured on a grid whose cells are two fifths of the robot's radius wide, and is right to within
/// a few cells and a few percent. Other robots are not counted as obstacles. Clones share the grid.
///
/// ```
/// # use dobado_lang::Action;
/// # use dobado_sim::{Level, Simulation, run::WalkMap};
/// let level = Level::maze(1, 3, 0)?;
/// let map = WalkMap::new(&level);
/// let mut simulation = Simulation::new(&level, &Action::MoveForward.into());
/// let before = map.distance(&simulation.robot()).unwrap();
/// simulation.run(20);
/// assert_eq!(before - map.distance(&simulation.robot()).unwrap(), 20.0);
/// # Ok::<(), dobado_sim::level::LevelError>(())
/// ```
#[derive(Clone, Debug)]
pub struct WalkMap {
    level: Level,
    map: Arc<Map>,
}

impl WalkMap {
    /// The map for robots of the size of the level's first.
    ///
    /// It takes time in proportion to the cells and the objectives: about a step's for each pair.
    pub fn new(level: &Level) -> Self {
        Self::of(&Physics::new(level, 0))
    }

    /// The map for robots of this one's size, in its level.
    pub fn for_robot(robot: &Robot<'_>) -> Self {
        Self::of(&robot.runner().physics)
    }

    fn of(physics: &Physics) -> Self {
        let mut map = Map::of_lengths(physics, usize::MAX);
        map.build_within(physics, u64::MAX);
        Self {
            level: physics.level.clone(),
            map: Arc::new(map),
        }
    }

    /// The distance in units, which is 0 once the robot has arrived. It takes constant time for each
    /// objective.
    ///
    /// `None` if the robot has no way to any objective that it lacks, or runs in another level.
    pub fn distance(&self, robot: &Robot<'_>) -> Option<f64> {
        let runner = robot.runner();
        if runner.physics.level != self.level {
            return None;
        }
        let (_, distance) = self.map.remoteness(&runner.state);
        self.map.units(distance)
    }
}
