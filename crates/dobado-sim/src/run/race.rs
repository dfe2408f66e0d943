//! The robots in one arena, which take turns.

use dobado_lang::Action;

use super::outcome::Step;
use super::physics::State;
use super::runner::Runner;
use crate::geometry::{DiscTree, OtherDiscs};

/// One or more robots, and the index in which each finds the others.
#[derive(Clone, Debug)]
pub(super) struct Race {
    /// At least one. If there are several, only [`take_turns`](Self::take_turns) may move them.
    pub(super) runners: Box<[Runner]>,
    tree: DiscTree,
}

impl Race {
    pub(super) fn new(runners: Box<[Runner]>) -> Self {
        let discs = runners
            .iter()
            .map(|runner| (runner.body(), runner.physics.speed));
        Self {
            tree: DiscTree::new(discs),
            runners,
        }
    }

    /// The same robots in other states, for a replay. Their records mean nothing.
    pub(super) fn rewound(&self, states: &[State]) -> Self {
        let runners = self.runners.iter().zip(states);
        Self::new(
            runners
                .map(|(runner, &state)| runner.rewound(state))
                .collect(),
        )
    }

    pub(super) fn state(&self, index: usize) -> &State {
        &self.runners[index].state
    }

    pub(super) fn states(&self) -> impl Iterator<Item = &State> {
        self.runners.iter().map(|runner| &runner.state)
    }

    pub(super) fn all_have_arrived(&self) -> bool {
        self.runners.iter().all(|runner| runner.state.has_arrived())
    }

    /// Gives each robot in the arena its turn: `act` gets its index, the robot, and the others.
    ///
    /// Returns whether any call of `act` did, which says that it changed the robot's state.
    #[inline]
    pub(super) fn take_turns(
        &mut self,
        mut act: impl FnMut(usize, &mut Runner, OtherDiscs<'_>) -> bool,
    ) -> bool {
        self.tree.refit();
        let mut changed = false;
        for (index, runner) in self.runners.iter_mut().enumerate() {
            if !runner.state.has_arrived() {
                changed |= act(index, runner, self.tree.without(index));
                self.tree.update(index, runner.body());
            }
        }
        changed
    }

    /// One step of every robot's program. Returns whether anything changed.
    pub(super) fn follow_programs(&mut self) -> bool {
        match &mut *self.runners {
            [alone] => !alone.state.has_arrived() && alone.follow_program(std::iter::empty()),
            _ => self.take_turns(|_, runner, others| runner.follow_program(others)),
        }
    }

    /// As [`follow_programs`](Self::follow_programs), and gives `record` what each robot sensed and
    /// did in this step, of that `number`. The first robot does `driven`, if there is such an action.
    #[inline]
    pub(super) fn record_turns(
        &mut self,
        number: u64,
        driven: Option<Action>,
        mut record: impl FnMut(Step),
    ) -> bool {
        self.take_turns(|robot, runner, others| {
            let choice = match driven {
                Some(action) if robot == 0 => Some((0, action)),
                _ => runner.decide(others),
            };
            let Some((leaf, action)) = choice else {
                return false;
            };
            let reading = runner.physics.reading(&runner.state, others);
            let blocked_steps = runner.blocked_steps;
            let changed = runner.act(action, others);
            record(Step {
                number,
                robot,
                reading,
                leaf,
                action,
                blocked: runner.blocked_steps > blocked_steps,
                position: runner.state.position,
                heading: runner.state.heading,
            });
            changed
        })
    }

    /// A copy that has gone on by some steps.
    pub(super) fn after(&self, steps: u64) -> Self {
        let mut later = self.clone();
        for _ in 0..steps {
            later.follow_programs();
        }
        later
    }
}
