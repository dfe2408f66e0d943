//! A run that can go back, by replaying from an earlier copy of itself.

use super::simulation::Simulation;
use super::trail::Trail;

/// The fewest steps between two checkpoints: a replay of so many is too short to notice.
const CHECKPOINT_INTERVAL: u64 = 1024;

/// A run at one step, with each robot's way there.
#[derive(Clone, Debug)]
struct Moment {
    simulation: Simulation,
    trails: Vec<Trail>,
}

impl Moment {
    fn step(&self) -> u64 {
        self.simulation.steps()
    }
}

/// A [`Simulation`] that can be rewound, with the [`Trail`] of each robot.
///
/// It keeps copies of the run that lie further apart the older they are. So its memory grows with
/// the logarithm of the steps, and going back by `n` steps costs about `n` steps on average.
///
/// ```
/// # use dobado_sim::{Builtin, Simulation, run::Timeline};
/// let zigzag = Builtin::named("zigzag").unwrap();
/// let mut timeline = Timeline::new(Simulation::new(&zigzag.level(), &zigzag.program()));
/// timeline.seek(100);
/// let place = timeline.simulation().robot().position();
/// timeline.advance(1);
/// timeline.step_back();
/// assert_eq!(timeline.simulation().robot().position(), place);
/// ```
#[derive(Clone, Debug)]
pub struct Timeline {
    now: Moment,
    /// The first moment and some later ones, in order. None is later than `now`.
    checkpoints: Vec<Moment>,
}

impl Timeline {
    /// Starts at the step that the simulation has reached, which is as far as it can go back.
    pub fn new(simulation: Simulation) -> Self {
        let robots = simulation.robots();
        let trails = robots.map(|robot| Trail::new(simulation.level(), robot.position()));
        let now = Moment {
            trails: trails.collect(),
            simulation,
        };
        Self {
            checkpoints: vec![now.clone()],
            now,
        }
    }

    /// The simulation at the present step.
    pub fn simulation(&self) -> &Simulation {
        &self.now.simulation
    }

    /// Each robot's way up to the present step.
    pub fn trails(&self) -> &[Trail] {
        &self.now.trails
    }

    /// Makes at most `budget` more steps, as [`Simulation::run`] does.
    pub fn advance(&mut self, mut budget: u64) {
        while budget > 0 && !self.now.simulation.is_done() {
            // Going half of the way at a time leaves checkpoints that lie closer towards the end.
            let steps = (budget / 2).max(CHECKPOINT_INTERVAL).min(budget);
            for step in self.now.simulation.trace(steps) {
                self.now.trails[step.robot].extend_to(step.position);
            }
            budget -= steps;
            self.keep_checkpoint();
        }
    }

    /// Goes forwards or backwards to a step, or to the end of the run if that comes first.
    pub fn seek(&mut self, step: u64) {
        if step < self.now.step() {
            let earlier = self
                .checkpoints
                .partition_point(|moment| moment.step() <= step);
            self.checkpoints.truncate(earlier.max(1));
            self.now = self.last_checkpoint().clone();
        }
        self.advance(step.saturating_sub(self.now.step()));
    }

    /// Goes back by one step, unless it is at its first.
    pub fn step_back(&mut self) {
        self.seek(self.now.step().saturating_sub(1));
    }

    fn last_checkpoint(&self) -> &Moment {
        &self.checkpoints[self.checkpoints.len() - 1]
    }

    fn keep_checkpoint(&mut self) {
        let now = self.now.step();
        if now - self.last_checkpoint().step() < CHECKPOINT_INTERVAL {
            return;
        }
        self.checkpoints.push(self.now.clone());
        // A gap may be as long as it is old, which leaves a logarithmic number of checkpoints.
        for index in (1..self.checkpoints.len() - 1).rev() {
            let before = self.checkpoints[index - 1].step();
            let after = self.checkpoints[index + 1].step();
            if after - before <= now - after {
                self.checkpoints.remove(index);
            }
        }
    }
}
