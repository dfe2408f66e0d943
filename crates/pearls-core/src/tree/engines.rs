//! The choice between the two searches, and the memory that they share.

use std::hash::Hash;

use super::couples::Couples;
use super::goal::Goal;
use super::impartial::Impartial;
use super::walk::Walk;
use crate::budget::{Budget, SolveError};
use crate::outcome::Convention;

#[derive(Clone, Debug)]
pub(super) struct Engines<P> {
    pub(super) walk: Walk<P>,
    /// For Grundy values, and for misère nim-values.
    couples: [Couples<P>; 2],
    use_memo: bool,
    pub(super) memory_limit: u64,
}

impl<P: Clone + Eq + Hash> Engines<P> {
    pub(super) fn new(use_memo: bool, memory_limit: u64, price: usize) -> Self {
        let couples = [Convention::Normal, Convention::Misere].map(|c| Couples::new(c, use_memo));
        Self {
            walk: Walk::new(use_memo, price),
            couples,
            use_memo,
            memory_limit,
        }
    }

    pub(super) fn bytes(&self) -> u64 {
        self.walk.bytes() + self.couples[0].bytes() + self.couples[1].bytes()
    }

    /// Frees all memory. A full table would refuse every later question too.
    pub(super) fn forget(&mut self) {
        *self = Self::new(self.use_memo, self.memory_limit, self.walk.price);
    }

    /// A position's value, while the caller holds `elsewhere` of the memory.
    pub(super) fn solve(
        &mut self,
        game: &impl Impartial<Position = P>,
        (goal, position): (Goal, P),
        elsewhere: u64,
        budget: &mut Budget,
    ) -> Result<u32, SolveError> {
        let question = match (goal, game.convention()) {
            _ if game.components(&position).is_none() => None,
            (Goal::Outcome, convention) => Some((convention == Convention::Misere, Some(0))),
            (Goal::Grundy | Goal::Misere, _) => Some((goal == Goal::Misere, None)),
            _ => None,
        };
        let limit = self.memory_limit;
        let held = self.bytes() + elsewhere;
        let solved = if let Some((is_misere, asked)) = question {
            let couples = &mut self.couples[usize::from(is_misere)];
            let room = limit.saturating_sub(held - couples.bytes());
            let value = couples.solve(game, (position, asked), room, budget);
            value.map(|value| {
                value
                    .filter(|&value| asked.is_none() || value == 0)
                    .unwrap_or(1)
            })
        } else {
            let room = limit.saturating_sub(held - self.walk.bytes());
            self.walk.solve(game, (goal, position), room, budget)
        };
        solved.map_err(|error| {
            if error != SolveError::Budget {
                self.forget();
            }
            error.naming(limit)
        })
    }
}
