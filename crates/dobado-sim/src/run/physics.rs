//! One robot's state, what it senses, and what an action does to it.

use dobado_lang::{Action, Reading, Scan};

use super::options::{SimulationError, SimulationOptions};
use super::slide::slide;
use crate::geometry::{
    Contact, Disc, Heading, Others, Point, Ray, Rect, Sweep, TICKS, Vector, square_root,
};
use crate::level::{Level, StartingPoint};
use crate::level::{checked_turn, speed_in_ticks};

/// All about a robot that changes and that its future depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct State {
    pub(crate) position: Point,
    pub(crate) heading: Heading,
    /// The index of the current objective; after arriving, of the last one.
    pub(crate) target: u8,
    /// A bit for each objective not yet collected.
    pub(crate) remaining: u128,
}

impl State {
    pub(crate) fn has_arrived(&self) -> bool {
        self.remaining == 0
    }

    /// The indices of the objectives not yet collected.
    #[inline]
    pub(crate) fn remaining(&self) -> impl Iterator<Item = usize> + use<> {
        let mut bits = self.remaining;
        std::iter::from_fn(move || {
            let index = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
            bits &= bits - 1;
            Some(index)
        })
    }

    /// Aims at the next objective not yet collected, going round after the last.
    fn change_target(&mut self) {
        if !self.has_arrived() {
            let next = u32::from(self.target) + 1;
            let skipped = self.remaining.rotate_right(next).trailing_zeros();
            self.target = ((next + skipped) % u128::BITS) as u8;
            debug_assert!(self.remaining >> self.target & 1 == 1);
        }
    }
}

/// What the laser meets, and at what time of its ray.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hit {
    pub(crate) scan: Scan,
    pub(crate) time: i64,
}

impl Hit {
    /// From the robot's centre.
    #[inline]
    pub(crate) fn ticks(self) -> i64 {
        Ray::distance(self.time)
    }
}

/// The rules for one robot in one level: pure functions of a [`State`].
///
/// In a step, the centre follows straight legs on which it is never nearer than the radius to a
/// solid, another robot's rim or the arena's edge, exactly. An objective is collected when the
/// centre, on a leg, comes nearer to it than the radius and one tick.
#[derive(Clone, Debug)]
pub(crate) struct Physics {
    pub(crate) level: Level,
    start: StartingPoint,
    /// In ticks.
    pub(crate) radius: i64,
    /// In ticks.
    pub(crate) speed: i64,
    /// In degrees.
    pub(crate) turn: u16,
}

impl Physics {
    /// The rules, under default options, for the robot of the starting point of this index.
    pub(crate) fn new(level: &Level, index: usize) -> Self {
        let start = level.starting_points()[index];
        let speed = level.lesson().and_then(|lesson| lesson.speed);
        let turn = level.lesson().and_then(|lesson| lesson.turn);
        Self {
            level: level.clone(),
            start,
            radius: start.disc().radius,
            speed: speed.unwrap_or(start.velocity),
            turn: turn.unwrap_or(1) as u16,
        }
    }

    pub(crate) fn with_options(
        mut self,
        options: SimulationOptions,
    ) -> Result<Self, SimulationError> {
        if let Some(speed) = options.speed {
            self.speed = speed_in_ticks(speed).ok_or(SimulationError::Speed)?;
        }
        if let Some(turn) = options.turn {
            self.turn = checked_turn(turn).ok_or(SimulationError::Turn)?;
        }
        Ok(self)
    }

    /// The state before the first step, with the objectives under the robot collected.
    pub(crate) fn start(&self) -> State {
        self.start_at(self.start.position(), self.start.heading())
    }

    /// As [`start`](Self::start), at another place where the robot has room.
    pub(crate) fn start_at(&self, position: Point, heading: Heading) -> State {
        let mut state = State {
            position,
            heading,
            target: 0,
            remaining: u128::MAX >> (Level::MAX_OBJECTIVES - self.level.objectives().len()),
        };
        debug_assert!(self.level.has_room_for(self.disc(&state)));
        self.travel(&mut state, position.ticks());
        state
    }

    pub(crate) fn disc(&self, state: &State) -> Disc {
        Disc {
            centre: state.position.ticks(),
            radius: self.radius,
        }
    }

    /// What the laser meets. In a tie the edge hides an obstacle, that a robot, and that an objective.
    #[inline(never)] // Keeps the loop of a robot within its lookahead small.
    pub(crate) fn laser(&self, state: &State, others: impl Others) -> Hit {
        let ray = Ray::new(state.position.ticks(), state.heading);
        let edge = ray.leaves(self.level.arena());
        let obstacle = self.level.grid().cast(&ray, edge);
        let mut time = edge;
        let mut scan = Scan::Wall;
        let mut consider = |met: i64, kind: Scan| {
            if met < time {
                time = met;
                scan = kind;
            }
        };
        consider(obstacle, Scan::Obstacle);
        consider(others.cast(&ray, edge.min(obstacle)), Scan::Robot);
        for index in state.remaining() {
            consider(
                ray.meets_rect(self.level.objectives()[index]),
                Scan::Objective,
            );
        }
        Hit { scan, time }
    }

    /// The whole units from the rim to something that is `ticks` from the centre.
    #[inline]
    pub(crate) fn beyond_rim(&self, ticks: i64) -> u32 {
        (ticks - self.radius).max(0) as u32 / TICKS as u32
    }

    /// From the robot's centre to that of the objective of this index.
    #[inline]
    pub(crate) fn to_objective(&self, state: &State, index: usize) -> Vector {
        self.level.objectives()[index].centre().ticks() - state.position.ticks()
    }

    #[inline]
    pub(crate) fn objective_distance(&self, state: &State) -> u32 {
        self.beyond_rim(square_root(
            self.to_objective(state, state.target.into()).square(),
        ))
    }

    pub(crate) fn reading(&self, state: &State, others: impl Others) -> Reading {
        let hit = self.laser(state, others);
        Reading::new(
            hit.scan,
            self.beyond_rim(hit.ticks()),
            self.objective_distance(state),
        )
    }

    /// Does one action, and returns whether something was in the robot's way.
    #[inline]
    pub(crate) fn apply(&self, state: &mut State, action: Action, others: impl Others) -> bool {
        match action {
            Action::MoveForward => return self.move_forward(state, others),
            Action::TurnLeft => state.heading = state.heading.turned(360 - self.turn),
            Action::TurnRight => state.heading = state.heading.turned(self.turn),
            Action::FaceObjective => {
                state.heading = Heading::towards(self.to_objective(state, state.target.into()));
            }
            Action::ChangeObjective => state.change_target(),
        }
        false
    }

    #[inline]
    fn move_forward(&self, state: &mut State, others: impl Others) -> bool {
        let first_contact = |sweep: &Sweep| {
            let fixed = Contact::first(
                sweep.within(self.level.arena()),
                self.level.grid().sweep(sweep),
            );
            Contact::first(fixed, others.sweep(sweep))
        };
        let sweep = Sweep {
            from: state.position.ticks(),
            by: state.heading.stride(self.speed),
            radius: self.radius,
        };
        let Some(contact) = first_contact(&sweep) else {
            self.travel(state, sweep.from + sweep.by);
            return false;
        };
        for end in slide(sweep, contact, first_contact) {
            self.travel(state, end);
        }
        debug_assert!(
            self.level.has_room_for(self.disc(state)),
            "a slide ends clear of all solids"
        );
        true
    }

    /// Moves in a straight line, and collects the objectives touched on the way.
    #[inline]
    fn travel(&self, state: &mut State, to: Vector) {
        let from = state.position.ticks();
        // One tick more turns touching into overlapping.
        let sweep = Sweep {
            from,
            by: to - from,
            radius: self.radius + 1,
        };
        let (low, high) = sweep.bounds();
        let touches = |objective: Rect| {
            objective.enters(low, high)
                && (objective.square_to(to) < sweep.radius.pow(2)
                    || sweep.against_rect(objective).is_some())
        };
        state.position = Point::from_ticks(to);
        let before = state.remaining;
        for index in state.remaining() {
            if touches(self.level.objectives()[index]) {
                state.remaining &= !(1 << index);
            }
        }
        if self
            .level
            .fold_other_goals((low, high), false, |any, goal| any || touches(goal))
        {
            state.remaining &= !1;
        }
        if state.remaining != before && state.remaining >> state.target & 1 == 0 {
            state.change_target();
        }
    }
}
