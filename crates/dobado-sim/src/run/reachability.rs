//! Whether a level's robots have a way to its objectives.

use std::convert::Infallible;

use parlour_base::{Budget, Status, Task};

use super::map::Map;
use super::physics::Physics;
use crate::level::{Level, LevelObject, LevelWarning};

/// The map's cells are a tenth of the robot's radius wide, if the arena is not too large for that.
const DETAIL: u32 = 2;

/// A check that each robot of a level fits through to every objective.
///
/// It floods a map of the arena. "No way" is a proof. A way that it finds is real unless it passes
/// a gap that is too narrow by less than one of the map's cells, and a robot's speed and turn may
/// still keep it from taking that way.
///
/// ```
/// # use dobado_sim::{Level, Reachability};
/// let walled: Level = "o---o---o\n| S | G |\no---o---o".parse()?;
/// let mut check = Reachability::new(&walled);
/// assert_eq!(check.run(Reachability::DEFAULT_BUDGET), Some(false));
/// assert_eq!(check.warnings()[0].message(), "the robot of starting point 1 has no way to objective 1");
/// # Ok::<(), dobado_sim::level::LevelError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Reachability {
    level: Level,
    /// The starting points that are yet to be checked. Those of one radius share a map.
    pending: Vec<usize>,
    /// The map for the first of them, while it is being built.
    map: Option<Map>,
    reachable: Option<bool>,
    warnings: Vec<LevelWarning>,
    work: u64,
}

impl Reachability {
    /// About 10 ms of work.
    pub const FRAME_BUDGET: u64 = 100_000;
    /// Enough for the largest maze, many times over.
    pub const DEFAULT_BUDGET: u64 = 200_000_000;

    /// A check that has yet to run.
    pub fn new(level: &Level) -> Self {
        let starts = level.starting_points().len();
        let overlap = level.first_overlap(starts).map(|(later, earlier)| {
            let [first, second] = [earlier, later].map(LevelObject::StartingPoint);
            let message = format!(
                "the robots of {first} and {second} overlap, so a race has room for only {later}"
            );
            LevelWarning::new(None, message)
        });
        Self {
            level: level.clone(),
            pending: (0..starts).collect(),
            map: None,
            reachable: None,
            warnings: Vec::from_iter(overlap),
            work: 0,
        }
    }

    /// Does about `budget` more work, in units of a few of the map's cells.
    ///
    /// Returns whether the first robot has a way to every objective, once that is known.
    ///
    /// ```
    /// # use dobado_sim::{Level, Reachability};
    /// let mut check = Reachability::new(&Level::maze(8, 8, 1)?);
    /// assert_eq!(check.run(10), None);
    /// assert_eq!(check.run(Reachability::DEFAULT_BUDGET), Some(true));
    /// # Ok::<(), dobado_sim::level::LevelError>(())
    /// ```
    pub fn run(&mut self, budget: u64) -> Option<bool> {
        let mut budget = Budget::new(budget);
        while !budget.is_spent()
            && let Some(&first) = self.pending.first()
        {
            let physics = Physics::new(&self.level, first);
            let mut map = self
                .map
                .take()
                .unwrap_or_else(|| Map::within(&physics, DETAIL, usize::MAX));
            budget.spend(map.build_within(&physics, budget.left()));
            if !map.is_built(&physics) {
                self.map = Some(map);
                break;
            }
            for index in std::mem::take(&mut self.pending) {
                let robot = Physics::new(&self.level, index);
                if robot.radius == physics.radius {
                    self.judge(index, map.out_of_reach(&robot.start()));
                } else {
                    self.pending.push(index);
                }
            }
        }
        self.work += budget.spent();
        self.reachable
    }

    /// Notes which objective, if any, the robot of a starting point has no way to.
    fn judge(&mut self, start: usize, out_of_reach: Option<usize>) {
        if start == 0 {
            self.reachable = Some(out_of_reach.is_none());
        }
        if let Some(objective) = out_of_reach {
            let start = LevelObject::StartingPoint(start);
            let objective = LevelObject::Objective(objective);
            let message = format!("the robot of {start} has no way to {objective}");
            self.warnings.push(LevelWarning::new(None, message));
        }
    }

    /// Whether every starting point has been checked.
    pub fn is_done(&self) -> bool {
        self.pending.is_empty()
    }

    /// The work done so far.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// The robots found so far to be cut off from an objective, or to start in each other.
    pub fn warnings(&self) -> &[LevelWarning] {
        &self.warnings
    }
}

impl Task for Reachability {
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
