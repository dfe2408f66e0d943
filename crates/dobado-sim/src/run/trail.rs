//! The way that a robot has gone, kept only as finely as it can be seen.

use std::collections::BTreeSet;

use crate::geometry::Point;
use crate::level::Level;

/// How many squares the arena's longer side is cut into.
const SQUARES: f64 = 256.0;

/// Lines along a robot's way, for those who draw an arena themselves.
///
/// A stretch between two small squares is kept once, so that the memory depends on the ground
/// covered and not on the number of steps.
///
/// ```
/// # use dobado_sim::{Builtin, Simulation};
/// # use dobado_sim::run::Trail;
/// let zigzag = Builtin::named("zigzag").unwrap();
/// let mut simulation = Simulation::new(&zigzag.level(), &zigzag.program());
/// let mut trail = Trail::new(simulation.level(), simulation.robot().position());
/// simulation.trace(100).for_each(|step| trail.extend_to(step.position));
/// assert_eq!(trail.lines().len(), 1);
/// ```
#[derive(Clone, Debug)]
pub struct Trail {
    square: f64,
    last: Point,
    seen: BTreeSet<[(i32, i32); 2]>,
    lines: Vec<Vec<Point>>,
}

impl Trail {
    /// A trail with no lines, of a robot that stands at `start`.
    pub fn new(level: &Level, start: Point) -> Self {
        let arena = level.arena();
        Self {
            square: arena.width().max(arena.height()) / SQUARES,
            last: start,
            seen: BTreeSet::new(),
            lines: Vec::new(),
        }
    }

    /// Notes that the robot has gone straight on to `point`.
    pub fn extend_to(&mut self, point: Point) {
        let square = |value: f64| (value / self.square).floor() as i32;
        let stretch = [self.last, point].map(|end| (square(end.x()), square(end.y())));
        if stretch[0] == stretch[1] {
            return;
        }
        if self.seen.insert(stretch) {
            match self.lines.last_mut() {
                Some(line) if line.last() == Some(&self.last) => line.push(point),
                _ => self.lines.push(vec![self.last, point]),
            }
        }
        self.last = point;
    }

    /// The lines, each as its corners.
    pub fn lines(&self) -> &[Vec<Point>] {
        &self.lines
    }
}
