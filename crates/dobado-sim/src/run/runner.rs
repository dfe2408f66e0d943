//! A robot under way: its program, its state and the record of its run.

use dobado_lang::{Action, Program, Scan, Sensors};

use super::lookahead::Lookahead;
use super::outcome::Cycle;
use super::physics::{Hit, Physics, State};
use crate::geometry::{Disc, Others};

/// Looking ahead costs as much as a few steps, so it waits until the robot has gone straight this
/// often. A robot that turns at every other step never pays for it.
const MOVES_BEFORE_LOOKAHEAD: u8 = 3;

/// What has been measured since the robot last moved.
#[derive(Clone, Copy, Debug, Default)]
struct Measured {
    laser: Option<Hit>,
    objective_distance: Option<u32>,
}

/// Sensors that measure only when they are asked, and only once.
struct LazySensors<'a, O> {
    physics: &'a Physics,
    state: &'a State,
    measured: &'a mut Measured,
    others: O,
}

impl<O: Others> LazySensors<'_, O> {
    #[inline(always)]
    fn laser(&mut self) -> Hit {
        let measure = || self.physics.laser(self.state, self.others.clone());
        *self.measured.laser.get_or_insert_with(measure)
    }
}

impl<O: Others> Sensors for LazySensors<'_, O> {
    #[inline]
    fn laser_scan(&mut self) -> Scan {
        self.laser().scan
    }

    #[inline]
    fn laser_distance(&mut self) -> u32 {
        self.physics.beyond_rim(self.laser().ticks())
    }

    #[inline]
    fn objective_distance(&mut self) -> u32 {
        *self
            .measured
            .objective_distance
            .get_or_insert_with(|| self.physics.objective_distance(self.state))
    }
}

/// A robot with its program, and with caches that change no result.
#[derive(Clone, Debug)]
pub(super) struct Runner {
    pub(super) physics: Physics,
    pub(super) program: Option<Program>,
    pub(super) state: State,
    measured: Measured,
    /// Moves ahead that need no geometry.
    lookahead: Option<Lookahead>,
    moves_in_a_row: u8,
    /// For each node, how often it gave the action.
    pub(super) uses: Box<[u64]>,
    /// The number of turns that it has had.
    pub(super) steps: u64,
    pub(super) blocked_steps: u64,
    /// The least squared distance between its centre and that of an objective still to collect,
    /// since it last collected one.
    pub(super) closest: i64,
    /// The loop that it has been proved to be in.
    pub(super) cycle: Option<Cycle>,
}

impl Runner {
    pub(super) fn new(physics: Physics, program: Option<&Program>) -> Self {
        Self::starting_in(physics.start(), physics, program)
    }

    pub(super) fn starting_in(state: State, physics: Physics, program: Option<&Program>) -> Self {
        let mut runner = Self {
            state,
            physics,
            program: None,
            measured: Measured::default(),
            lookahead: None,
            moves_in_a_row: 0,
            uses: Box::default(),
            steps: 0,
            blocked_steps: 0,
            closest: i64::MAX,
            cycle: None,
        };
        runner.set_program(program);
        runner.note_approach();
        runner
    }

    pub(super) fn set_program(&mut self, program: Option<&Program>) {
        self.program = program.cloned();
        self.uses = vec![0; program.map_or(0, |program| program.nodes().len())].into();
    }

    /// A copy of this robot in an earlier state, whose record means nothing.
    pub(super) fn rewound(&self, state: State) -> Self {
        Self {
            state,
            measured: Measured::default(),
            lookahead: None,
            ..self.clone()
        }
    }

    /// The robot's body, unless it has arrived and so left the arena.
    pub(super) fn body(&self) -> Option<Disc> {
        (!self.state.has_arrived()).then(|| self.physics.disc(&self.state))
    }

    /// The leaf of its program that the sensors lead to, which is counted as used. Without a
    /// program, the robot's turn passes.
    #[inline(always)]
    pub(super) fn decide(&mut self, others: impl Others) -> Option<(usize, Action)> {
        let sensors = LazySensors {
            physics: &self.physics,
            state: &self.state,
            measured: &mut self.measured,
            others: others.clone(),
        };
        let Some(program) = &self.program else {
            self.steps += 1;
            return None;
        };
        let (leaf, action) = program.leaf(sensors);
        self.uses[leaf] += 1;
        // What was seen among other robots is stale by the next step.
        if !others.is_empty() {
            self.measured.laser = None;
        }
        Some((leaf, action))
    }

    /// Does an action, and returns whether that changed the robot's state.
    #[inline(always)]
    pub(super) fn act(&mut self, action: Action, others: impl Others) -> bool {
        self.steps += 1;
        if action == Action::MoveForward
            && let Some(lookahead) = &mut self.lookahead
            && let Some(position) = lookahead.advance(self.state.position)
        {
            self.state.position = position;
            self.blocked_steps += u64::from(lookahead.slides);
            self.measured = Measured {
                laser: lookahead.laser(),
                objective_distance: None,
            };
            self.note_approach();
            return true;
        }
        self.act_in_full(action, others)
    }

    #[inline(never)] // Keeps the loop of a robot within its lookahead small.
    fn act_in_full(&mut self, action: Action, others: impl Others) -> bool {
        let before = self.state;
        let blocked = self.physics.apply(&mut self.state, action, others.clone());
        self.blocked_steps += u64::from(blocked);
        let straight = action == Action::MoveForward;
        self.moves_in_a_row = if straight {
            self.moves_in_a_row.saturating_add(1)
        } else {
            0
        };
        // What is seen ahead holds only if no other robot can move into the way.
        self.lookahead = None;
        if self.moves_in_a_row >= MOVES_BEFORE_LOOKAHEAD && others.is_empty() {
            let stride = self.state.position.ticks() - before.position.ticks();
            self.lookahead = Lookahead::new(
                &self.physics,
                &self.state,
                stride,
                self.measured.laser.is_some(),
            );
        }
        if self.state.remaining != before.remaining {
            self.closest = i64::MAX;
        } else if self.state.position == before.position {
            if self.state.heading != before.heading {
                self.measured.laser = None;
            }
            if self.state.target != before.target {
                self.measured.objective_distance = None;
            }
            return self.state != before;
        }
        self.measured = Measured {
            laser: self.lookahead.as_ref().and_then(Lookahead::laser),
            objective_distance: None,
        };
        self.note_approach();
        true
    }

    #[inline(always)]
    fn note_approach(&mut self) {
        for index in self.state.remaining() {
            self.closest = self
                .closest
                .min(self.physics.to_objective(&self.state, index).square());
        }
    }

    /// Does what its program says, and returns whether that changed the robot's state.
    #[inline(always)]
    pub(super) fn follow_program(&mut self, others: impl Others) -> bool {
        self.decide(others.clone())
            .is_some_and(|(_, action)| self.act(action, others))
    }
}

#[cfg(test)]
mod tests {
    use std::iter::empty;

    use quickcheck::{Gen, QuickCheck};

    use super::*;
    use crate::geometry::Heading;
    use crate::level::LevelBuilder;
    use crate::run::options::SimulationOptions;

    /// Each shape has a corner within a hair of the robot's first ray or of its rim's way.
    fn agree(shapes: Vec<(u8, i8, i8, i8, u8)>, degrees: u16, speed: u8) -> bool {
        // Half of the rays are at a slight angle to the faces, where rounding tells most.
        let degrees = if speed < 128 {
            degrees
        } else {
            degrees % 4 * 90 + [0, 1, 2, 359][usize::from(degrees / 4 % 4)]
        };
        let (sin, cos) = f64::from(degrees % 360).to_radians().sin_cos();
        let heading = Heading::from_degrees(degrees.into());
        let mut builder = LevelBuilder::new()
            .starting_point(320.0, 240.0, 5.0, heading)
            .objective(400.0, 200.0, 30.0, 30.0);
        for (far, hair, dx, dy, kind) in shapes {
            let far = 20.0 + f64::from(far);
            let dx = f64::from(dx);
            let dy = f64::from(dy);
            let aside = f64::from(hair % 40) / 10_000.0 + f64::from(kind / 2 % 2) * 5.0;
            let x = 320.0 + far * cos - aside * sin;
            let y = 240.0 + far * sin + aside * cos;
            let fuller = match kind % 2 {
                0 => builder
                    .clone()
                    .obstacle(x + dx.min(0.0), y + dy.min(0.0), dx.abs(), dy.abs()),
                _ if kind > 200 => builder
                    .clone()
                    .objective(x, y, 1.0 + dx.abs(), 1.0 + dy.abs()),
                _ if kind > 150 => builder.clone().other_goal(x, y, dx.abs(), dy.abs()),
                _ => builder.clone().segment(x, y, x + dx, y + dy),
            };
            if fuller.build().is_ok() {
                builder = fuller;
            }
        }
        let options = SimulationOptions::new()
            .speed([0.7, 1.0, 13.0][usize::from(speed % 3)])
            .turn(41);
        let physics = Physics::new(&builder.build().unwrap(), 0)
            .with_options(options)
            .unwrap();
        let program = "IF laserDistance > 3 moveForward ELSE turnLeft"
            .parse()
            .unwrap();
        let mut runner = Runner::new(physics.clone(), Some(&program));
        let mut plain = physics.start();
        let mut blocked = 0;
        (0..600).all(|_| {
            let (_, action) = runner.decide(empty()).unwrap();
            let hit = runner.measured.laser.unwrap();
            let expected = physics.laser(&plain, empty());
            runner.act(action, empty());
            blocked += u64::from(physics.apply(&mut plain, action, empty()));
            (hit.scan, hit.time, runner.state, runner.blocked_steps)
                == (expected.scan, expected.time, plain, blocked)
        })
    }

    #[test]
    fn looking_ahead_agrees_with_measuring_every_step() {
        let mut check = QuickCheck::new()
            .rng(Gen::from_size_and_seed(6, 2))
            .tests(2000);
        check.quickcheck(agree as fn(_, _, _) -> _);
    }
}
