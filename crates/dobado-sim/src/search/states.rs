//! Visits every state of a robot that has few, as when it is wedged: the proof of last resort.

use std::collections::BTreeSet;
use std::iter::empty;

use dobado_lang::Action;

use crate::run::{Physics, State};

/// A state in the set, whose nodes may be half empty, and on the stack, which may be too.
const BYTES_PER_STATE: usize = 256;

/// A depth-first walk over all that any sequence of actions leads to in one level.
#[derive(Clone, Debug)]
pub(super) struct States {
    pub(super) level: usize,
    unexpanded: Vec<State>,
    seen: BTreeSet<(i64, i64, u16, u8, u128)>,
    max_states: usize,
}

impl States {
    pub(super) fn new(level: usize, physics: &Physics, bytes: usize) -> Self {
        let mut states = Self {
            level,
            unexpanded: Vec::new(),
            seen: BTreeSet::new(),
            max_states: (bytes / BYTES_PER_STATE).min(1 << 14),
        };
        states.add(physics.start());
        states
    }

    fn add(&mut self, state: State) {
        let at = state.position.ticks();
        let heading = state.heading.degrees();
        if self
            .seen
            .insert((at.x, at.y, heading, state.target, state.remaining))
        {
            self.unexpanded.push(state);
        }
    }

    /// Expands one state. At the end, returns whether it is certain that nothing arrives.
    pub(super) fn advance(&mut self, physics: &Physics, work: &mut u64) -> Option<bool> {
        let Some(state) = self.unexpanded.pop() else {
            return Some(true);
        };
        if state.has_arrived() || self.seen.len() > self.max_states {
            return Some(false);
        }
        *work += 2 * Action::ALL.len() as u64;
        for action in Action::ALL {
            let mut next = state;
            physics.apply(&mut next, action, empty());
            self.add(next);
        }
        None
    }
}
