//! Runs a program for as long as its score improves.

use dobado_lang::{Action, Program};

use super::budget::PIECE;
use super::course::{Course, Place};
use crate::run::Physics;

/// A run is given up when it has had time to turn right round and go this many radii, in vain.
const RADII_WITHOUT_PROGRESS: usize = 6;

/// How far a run is from its goal: the objectives left, then a cost. Less is better.
pub(super) type Score = (u32, u64);

/// How the runs of one pass are scored and cut short.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scoring {
    /// If steps count: how many sixteenths of a step the pass expects to take over the distance
    /// of one. Otherwise the cost is the distance left alone.
    pub(super) pace: Option<u64>,
    pub(super) max_steps: usize,
}

impl Scoring {
    #[inline]
    fn score(self, course: &Course, place: &Place, step: usize) -> Score {
        let (objectives, cells) = course.remoteness(place);
        let Some(pace) = self.pace else {
            return (objectives, cells.into());
        };
        let ticks = u64::from(cells) * course.map(place).cell_side() as u64;
        let estimate = ticks.saturating_mul(pace) / (16 * course.physics(place).speed as u64);
        (objectives, step as u64 + estimate)
    }
}

/// How many steps take the robot as far as its radius: the scale of all its manoeuvres.
pub(super) fn steps_in_a_radius(physics: &Physics) -> usize {
    (physics.radius / physics.speed).clamp(1, 1 << 14) as usize
}

/// A run that is being scored. Steps count from the start of the course.
#[derive(Clone, Copy, Debug)]
pub(super) struct Trial {
    /// The best score so far, and the first step that had it.
    pub(super) score: Score,
    pub(super) score_at: usize,
    /// The steps made, and where they led.
    pub(super) end: usize,
    place: Place,
}

impl Trial {
    /// A run that goes on from `place`, where the robot is after `step` steps.
    pub(super) fn new(course: &Course, scoring: Scoring, place: Place, step: usize) -> Self {
        Self {
            score: scoring.score(course, &place, step),
            score_at: step,
            end: step,
            place,
        }
    }

    /// Runs on for one piece of work, and returns whether the run is over.
    pub(super) fn advance(&mut self, course: &Course, scoring: Scoring, program: &Program) -> bool {
        let physics = course.physics(&self.place);

        let max_steps_without_progress = usize::from(360 / physics.turn.min(360 - physics.turn))
            + RADII_WITHOUT_PROGRESS * steps_in_a_radius(physics);
        for _ in 0..PIECE {
            let deadline = (self.score_at + max_steps_without_progress).min(scoring.max_steps);
            if self.has_arrived() || self.end >= deadline {
                return true;
            }
            let action = course.decide(&self.place, program);
            let next = course.after(self.place, action);
            self.end += 1;
            if next == self.place {
                return true;
            }
            self.place = next;
            if action == Action::MoveForward {
                let score = scoring.score(course, &next, self.end);
                if score < self.score {
                    self.score = score;
                    self.score_at = self.end;
                }
            }
        }
        false
    }

    pub(super) fn has_arrived(&self) -> bool {
        self.place.is_finish()
    }
}
