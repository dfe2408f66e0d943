//! Whether a level's robots have a way to its objectives.

use crate::level::{Level, LevelObject, LevelWarning};
use crate::map::Map;
use crate::physics::Physics;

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
/// # Ok::<(), dobado_sim::LevelError>(())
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
    /// # Ok::<(), dobado_sim::LevelError>(())
    /// ```
    pub fn run(&mut self, budget: u64) -> Option<bool> {
        let end = self.work.saturating_add(budget);
        while self.work < end
            && let Some(&first) = self.pending.first()
        {
            let physics = Physics::new(&self.level, first);
            let mut map = self
                .map
                .take()
                .unwrap_or_else(|| Map::within(&physics, DETAIL, usize::MAX));
            self.work += map.build_within(&physics, end - self.work);
            if !map.is_built(&physics) {
                self.map = Some(map);
                break;
            }
            self.pending.retain(|&index| {
                let robot = Physics::new(&self.level, index);
                if robot.radius != physics.radius {
                    return true;
                }
                let lost = map.out_of_reach(&robot.start());
                self.reachable.get_or_insert(lost.is_none());
                self.warnings.extend(lost.map(|objective| {
                    let start = LevelObject::StartingPoint(index);
                    let objective = LevelObject::Objective(objective);
                    LevelWarning::new(
                        None,
                        format!("the robot of {start} has no way to {objective}"),
                    )
                }));
                false
            });
        }
        self.reachable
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
