//! Makes new candidates from one: where in its run to turn, and which way.

use dobado_lang::{Action, Program};
use parlour_base::Random;

use super::course::Course;
use super::history::History;
use super::pass::Pass;
use super::split_leaf::Patch;
use super::trial::{Trial, steps_in_a_radius};
use crate::geometry::Heading;

/// How many degrees a new heading may be off the map's way. Sliding makes up for much.
const SPREAD: usize = 70;

/// One patch in so many does the unusual thing. Each is seldom right, but some levels need it.
const MID_TURN_ODDS: usize = 4;
const FACING_ODDS: usize = 16;
const LONG_WAY_ODDS: usize = 8;

/// A patch starts up to two radii before the run went astray, doubled fewer times than this.
const WINDOW_SIZES: usize = 4;

/// A turn aims at a place up to this many radii ahead on the map's way.
const MAX_RADII_AHEAD: usize = 8;

/// A turn of more degrees than this reaches few headings in one lap, so it may take up to `LAPS`.
const COARSE_TURN: usize = 45;
const LAPS: usize = 4;

/// A program that gets some of the way.
#[derive(Clone, Debug)]
pub(super) struct Candidate {
    pub(super) program: Program,
    /// The step from which its latest patch acts.
    pub(super) patched_at: usize,
    pub(super) trial: Trial,
}

/// A candidate with the record of its run.
#[derive(Clone, Debug)]
pub(super) struct Parent {
    candidate: Candidate,
    history: History,
}

impl Parent {
    /// A parent whose run is yet to be recorded.
    pub(super) fn new(course: &Course, candidate: Candidate) -> Self {
        let history = History::new(course, candidate.trial.end);
        Self { candidate, history }
    }

    pub(super) fn is_recorded(&self) -> bool {
        self.history.is_complete()
    }

    /// Records a piece of the run, and returns the work: twice its steps, for reading all sensors.
    pub(super) fn record(&mut self, course: &Course) -> u64 {
        2 * self.history.record(course, &self.candidate.program) as u64
    }

    /// The candidate with one random patch, if that fits and has fewer than `limit` conditions.
    /// Its trial is yet to be run.
    pub(super) fn child(
        &self,
        course: &Course,
        pass: Pass,
        limit: usize,
        random: &mut Random,
        work: &mut u64,
    ) -> Option<Candidate> {
        let step = self.pick_step(course, random);
        let (action, times) = self.pick_turn(course, step, random);
        let mut patch = Patch::new(&self.history, step, pass.shape);
        let program = patch
            .plan(course, action, times)
            .and_then(|()| patch.apply(&self.candidate.program, random));
        *work += patch.work;
        Some(Candidate {
            program: program.filter(|program| program.conditions() < limit)?,
            patched_at: step,
            trial: Trial::new(course, pass.scoring, self.history.places[step], step),
        })
    }

    /// A step since the latest patch, most likely a little before the run went astray.
    fn pick_step(&self, course: &Course, random: &mut Random) -> usize {
        let moves = &self.history.moves;
        let trial = &self.candidate.trial;
        let radius = steps_in_a_radius(course.physics(&self.history.places[trial.score_at]));
        let last = (moves.partition_point(|&step| step <= trial.score_at) + radius / 2)
            .min(moves.len() - 1);
        let first = moves
            .partition_point(|&step| step < self.candidate.patched_at)
            .min(last);
        let window = (2 * radius) << random.below(WINDOW_SIZES);
        let index = last - random.below(window.min(last - first + 1));
        let next = moves.get(index + 1).map_or(trial.end + 1, |&step| step);
        let mut step = moves[index];
        if random.one_in(MID_TURN_ODDS) {
            step += random.below(next - step);
        }
        step
    }

    /// A turn to somewhere near the way to go, and how many steps it takes.
    fn pick_turn(&self, course: &Course, step: usize, random: &mut Random) -> (Action, usize) {
        if random.one_in(FACING_ODDS) {
            return (Action::FaceObjective, 1);
        }
        let place = &self.history.places[step];
        let physics = course.physics(place);
        let map = course.map(place);
        let state = &place.state;
        let ahead = physics.radius * (1 + random.below(MAX_RADII_AHEAD) as i64);
        let way = i32::from(Heading::towards(map.way(state, ahead, random)).degrees());
        let aim = way + random.below(2 * SPREAD + 1) as i32 - SPREAD as i32;
        let rightwards = Heading::from_degrees(aim - i32::from(state.heading.degrees())).degrees();
        // A turn of 350 degrees to the left is one of 10 to the right.
        let (turn, [right, left]) = match usize::from(physics.turn) {
            turn @ ..=180 => (turn, [Action::TurnRight, Action::TurnLeft]),
            turn => (360 - turn, [Action::TurnLeft, Action::TurnRight]),
        };
        let the_long_way = random.one_in(LONG_WAY_ODDS);
        let (action, degrees) = if (rightwards < 180) != the_long_way {
            (right, rightwards)
        } else {
            (left, 360 - rightwards)
        };
        let laps = if turn > COARSE_TURN {
            random.below(LAPS)
        } else {
            0
        };
        (
            action,
            (usize::from(degrees) + 360 * laps + turn / 2) / turn,
        )
    }
}
