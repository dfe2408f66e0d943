//! The choice between the two searches, and the memory that they share.

use std::hash::Hash;

use super::couples::Couples;
use super::goal::{Goal, LOST, WON};
use super::impartial::Impartial;
use super::scan::Engine;
use super::walk::Walk;
use crate::budget::{Budget, SolveError};
use crate::outcome::Convention;

#[derive(Clone, Debug)]
pub(super) struct Engines<P> {
    pub(super) walk: Walk<P>,
    /// For the Grundy values, and for the misère nim-values, of a game with components.
    normal: Couples<P>,
    misere: Couples<P>,
    use_memo: bool,
}

impl<P: Clone + Eq + Hash> Engines<P> {
    pub(super) fn new(use_memo: bool) -> Self {
        Self {
            walk: Walk::new(use_memo, 1),
            normal: Couples::new(Convention::Normal, use_memo),
            misere: Couples::new(Convention::Misere, use_memo),
            use_memo,
        }
    }

    fn value_with_components(
        &mut self,
        game: &impl Impartial<Position = P>,
        (goal, position): (Goal, P),
        room: u64,
        budget: &mut Budget,
    ) -> Result<u32, SolveError> {
        let convention = match goal {
            Goal::Outcome => game.convention(),
            Goal::Grundy => Convention::Normal,
            Goal::Misere => Convention::Misere,
            Goal::Remoteness | Goal::Genus => {
                let room = room.saturating_sub(self.normal.bytes() + self.misere.bytes());
                return self.walk.value(game, (goal, position), room, budget);
            }
        };
        let (couples, idle) = match convention {
            Convention::Normal => (&mut self.normal, &self.misere),
            Convention::Misere => (&mut self.misere, &self.normal),
        };
        let room = room.saturating_sub(idle.bytes() + self.walk.bytes());
        // A position is lost exactly when its nim-value is 0.
        let asked = (goal == Goal::Outcome).then_some(0);
        Ok(
            match couples.solve(game, (position, asked), room, budget)? {
                Some(value) if asked.is_none() => value,
                Some(0) => LOST,
                _ => WON,
            },
        )
    }
}

impl<P: Clone + Eq + Hash> Engine<P> for Engines<P> {
    #[inline]
    fn value(
        &mut self,
        game: &impl Impartial<Position = P>,
        question: (Goal, P),
        room: u64,
        budget: &mut Budget,
    ) -> Result<u32, SolveError> {
        if game.components(&question.1).is_none() {
            return self.walk.value(game, question, room, budget);
        }
        let value = self.value_with_components(game, question, room, budget);
        if value
            .as_ref()
            .is_err_and(|error| *error != SolveError::Budget)
        {
            // Full tables would refuse every later question too.
            *self = Self::new(self.use_memo);
        }
        value
    }

    fn price(&self) -> u64 {
        1
    }
}
