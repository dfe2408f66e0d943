//! Changes a program so that, at one step of its run, the robot turns to a new heading and goes on.
//!
//! Readings are points in the plane of the two distances, and a leaf is a box in it. A patch cuts
//! smaller boxes out of leaves, round the turn's readings and clear of all earlier ones that had
//! another action. So the run is the same up to that step.
//!
//! ```text
//! laser ^   f f f f         f  an earlier reading, on which the robot went forward
//!       |        +---+      t  a reading of the new turn; turning on the spot
//!       |      f | t |         leaves the objective's distance as it is
//!       |        | t |
//!       |        +---+ f
//!       +----------------> objective
//! ```

use std::cell::Cell;
use std::cmp::Ordering;

use dobado_lang::{Action, Comparison, Condition, Node, Program, ProgramBuilder, Reading, Scan};
use parlour_base::Random;
use smallvec::SmallVec;

use super::course::Course;
use super::history::{Decision, History};

/// The most conditions that one patch adds.
pub(super) const MAX_ADDED: usize = 8;

/// Looking at this many earlier decisions costs about as much as one simulated step.
const DECISIONS_PER_STEP: u64 = 16;

/// A box costs this much for each condition, and a random part of [`COST_NOISE`] more. So a box with
/// one condition more is sometimes chosen, which varies the patches.
const COST_PER_CONDITION: usize = 16;
const COST_NOISE: usize = 2 * COST_PER_CONDITION;

/// The conditions that lead into a new box.
type Bounds = SmallVec<[Condition; 3]>;

/// The least and the greatest value of a distance.
type Extent = (u32, u32);

/// How far a box may stretch along the objective's distance.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum BoxShape {
    /// One value. The robot seldom reads it again later, so even a long maze is solved.
    Narrow,
    /// As far as no earlier reading forbids. One box may then serve many turns, or turn the robot
    /// later where it should not.
    Wide,
}

pub(super) struct Patch<'a> {
    shape: BoxShape,
    history: &'a History,
    step: usize,
    /// The turn's readings, all at one objective distance, and then the one to go forward on.
    wanted: Vec<Decision>,
    /// In simulated steps, or their equal in decisions looked at.
    pub(super) work: u64,
}

impl<'a> Patch<'a> {
    pub(super) fn new(history: &'a History, step: usize, shape: BoxShape) -> Self {
        Self {
            shape,
            history,
            step,
            wanted: Vec::new(),
            work: 1,
        }
    }

    /// Plans to do `action` about `times` times: fewer or more where an earlier step has already
    /// fixed the action for a reading.
    pub(super) fn plan(&mut self, course: &Course, action: Action, times: usize) -> Option<()> {
        let mut place = self.history.places[self.step];
        for done in 0..360 {
            let mut decision = Decision::new(course.read(&place), self.step, action);
            self.work += 1;
            if self
                .wanted
                .iter()
                .rev()
                .all(|seen| seen.laser != decision.laser)
            {
                let free = if done < times {
                    action
                } else {
                    Action::MoveForward
                };
                decision.action = self
                    .history
                    .action_before(self.step, decision.key())
                    .unwrap_or(free);
                self.wanted.push(decision);
            }
            if decision.action != action || action == Action::MoveForward {
                return Some(());
            }
            place = course.after(place, action);
        }
        None
    }

    /// The program that follows the plan, if that takes from 1 to [`MAX_ADDED`] more conditions.
    pub(super) fn apply(&mut self, original: &Program, random: &mut Random) -> Option<Program> {
        let mut program = original.clone();
        for index in 0..self.wanted.len() {
            let decision = self.wanted[index];
            let reading = Reading::new(Scan::Wall, decision.laser, decision.objective);
            let (leaf, action) = program.leaf(reading);
            self.work += 1;
            if action != decision.action {
                let bounds = self.enclosing_box(decision, leaf_box(&program, reading), random)?;
                if program.conditions() + bounds.len() > original.conditions() + MAX_ADDED {
                    return None;
                }
                self.work += program.conditions() as u64 / 4;
                program = split_leaf(&program, leaf, &bounds, decision.action)?;
            }
        }
        (program.conditions() > original.conditions()).then_some(program)
    }

    /// A box round `decision` within a leaf's, in one of the shapes that take the fewest conditions.
    fn enclosing_box(
        &mut self,
        decision: Decision,
        [objectives, lasers]: [Extent; 2],
        random: &mut Random,
    ) -> Option<Bounds> {
        let decisions = &self.history.decisions[..];
        let d = decision.objective;
        let (below, rest) =
            decisions.split_at(decisions.partition_point(|other| other.objective < d));
        let (same, above) = rest.split_at(rest.partition_point(|other| other.objective == d));
        let here = clear(lasers, decision, self.wanted.iter())?;
        let here = clear(
            here,
            decision,
            same.iter().filter(|other| other.step < self.step),
        )?;
        let mut boxes = [((d, d), Some(here)); 4];
        if self.shape == BoxShape::Wide {
            let looked_at = Cell::new(0);
            let earlier = |other: &&Decision| {
                looked_at.set(looked_at.get() + 1);
                other.step < self.step
            };
            let below = below
                .iter()
                .rev()
                .take_while(|other| other.objective >= objectives.0);
            let above = above
                .iter()
                .take_while(|other| other.objective <= objectives.1);
            let down = clear(here, decision, below.filter(earlier));
            let up = clear(here, decision, above.filter(earlier));
            let both = down
                .zip(up)
                .map(|(down, up)| (down.0.max(up.0), down.1.min(up.1)));
            boxes[1..].copy_from_slice(&[
                ((objectives.0, d), down),
                ((d, objectives.1), up),
                (objectives, both),
            ]);
            self.work += looked_at.get() / DECISIONS_PER_STEP;
        }

        let alike = self
            .wanted
            .iter()
            .filter(|other| other.action == decision.action);
        let within = |(low, high): Extent| {
            alike
                .clone()
                .map(|other| other.laser)
                .filter(move |laser| (low..=high).contains(laser))
        };
        let shapes = if self.shape == BoxShape::Wide {
            &boxes[..]
        } else {
            &boxes[..1]
        };
        let costed = shapes.iter().filter_map(|&(objective, laser)| {
            let (low, high) = laser?;
            // A side that costs a condition anyway is drawn tight, to leave later readings alone.
            let laser = (
                if low == lasers.0 {
                    low
                } else {
                    within((low, high)).min()?
                },
                if high == lasers.1 {
                    high
                } else {
                    within((low, high)).max()?
                },
            );
            let mut bounds = Bounds::new();
            enclose(
                &mut bounds,
                Condition::ObjectiveDistance,
                objective,
                objectives,
            );
            enclose(&mut bounds, Condition::LaserDistance, laser, lasers);
            // What is left of the turn will need a box of its own.
            let rest = if within(laser).count() < within(lasers).count() {
                2
            } else {
                0
            };
            Some((
                COST_PER_CONDITION * (bounds.len() + rest) + random.below(COST_NOISE),
                bounds,
            ))
        });
        costed
            .min_by_key(|&(cost, _)| cost)
            .map(|(_, bounds)| bounds)
    }
}

/// Narrows an extent of the laser round `decision` until it holds none of `others` with another action.
fn clear<'a>(
    (mut low, mut high): Extent,
    decision: Decision,
    others: impl Iterator<Item = &'a Decision>,
) -> Option<Extent> {
    for other in others.filter(|other| other.action != decision.action) {
        match other.laser.cmp(&decision.laser) {
            Ordering::Less => low = low.max(other.laser + 1),
            Ordering::Equal => return None,
            Ordering::Greater => high = high.min(other.laser - 1),
        }
    }
    Some((low, high))
}

/// Adds the conditions that narrow a distance from `outer` to `inner`.
fn enclose(
    bounds: &mut Bounds,
    sensor: fn(Comparison, u32) -> Condition,
    inner: Extent,
    outer: Extent,
) {
    match (inner.0 > outer.0, inner.1 < outer.1) {
        (true, true) if inner.0 == inner.1 => bounds.push(sensor(Comparison::Equal, inner.0)),
        (floor, ceiling) => {
            if floor {
                bounds.push(sensor(Comparison::Greater, inner.0 - 1));
            }
            if ceiling {
                bounds.push(sensor(Comparison::Less, inner.1 + 1));
            }
        }
    }
}

/// The extents of the objective's and the laser's distance in the leaf that a reading leads to.
fn leaf_box(program: &Program, reading: Reading) -> [Extent; 2] {
    let mut extents = [(0, u32::MAX); 2];
    for node in program
        .path(reading)
        .filter_map(|index| program.node(index))
    {
        let Node::If { condition, .. } = node else {
            break;
        };
        let ((low, high), comparison, n) = match condition {
            Condition::ObjectiveDistance(comparison, n) => (&mut extents[0], comparison, n),
            Condition::LaserDistance(comparison, n) => (&mut extents[1], comparison, n),
            _ => continue,
        };
        match (comparison, condition.holds(reading)) {
            (Comparison::Less, true) => *high = (n - 1).min(*high),
            (Comparison::Less, false) => *low = n.max(*low),
            (Comparison::Greater, true) => *low = (n + 1).max(*low),
            (Comparison::Greater, false) => *high = n.min(*high),
            (Comparison::Equal, true) => {
                *low = n;
                *high = n;
            }
            (Comparison::Equal, false) => {}
        }
    }
    extents
}

/// The program in which `leaf` does `action` within the bounds, and what it did before outside them.
fn split_leaf(program: &Program, leaf: usize, bounds: &Bounds, action: Action) -> Option<Program> {
    let mut builder = ProgramBuilder::new();
    let Node::Action(old) = program.node(leaf)? else {
        return None;
    };
    for &bound in bounds {
        builder.condition(bound);
    }
    builder.action(action);
    for _ in bounds {
        builder.action(old);
    }
    program.with_subtree(leaf, &builder.build().ok()?).ok()
}
