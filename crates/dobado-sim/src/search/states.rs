//! Visits every state of a robot that has few, as when it is wedged: the proof of last resort.

use std::collections::BTreeSet;
use std::iter::empty;

use dobado_lang::Action;

use super::verdict::Verdict;
use crate::run::{Physics, State};

/// A state in the set, whose nodes may be half empty, and on the stack, which may be too.
const BYTES_PER_STATE: usize = 256;

/// A robot that can move freely has far more states than any limit, so a low one loses few proofs.
const MAX_STATES: usize = 1 << 14;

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
            max_states: (bytes / BYTES_PER_STATE).min(MAX_STATES),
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

    /// Expands one state. The claim is that no sequence of actions arrives.
    pub(super) fn advance(&mut self, physics: &Physics, work: &mut u64) -> Verdict {
        let Some(state) = self.unexpanded.pop() else {
            return Verdict::Confirmed;
        };
        if state.has_arrived() || self.seen.len() > self.max_states {
            return Verdict::Unconfirmed;
        }
        *work += 2 * Action::ALL.len() as u64;
        for action in Action::ALL {
            let mut next = state;
            physics.apply(&mut next, action, empty());
            self.add(next);
        }
        Verdict::Open
    }
}
