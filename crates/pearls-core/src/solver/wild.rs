//! The genus of wild heaps: by the quotient of the game together with Nim, or by a search.
//!
//! A position's misère nim-value is the size of the Nim heap beside which it is lost, so a quotient
//! that holds Nim heaps too gives every genus at once. It may be infinite, so the two take turns.

use super::endgame::{Endgame, TURN};
use super::joined::Joined;
use crate::budget::{Budget, Metered, SolveError};
use crate::game::Game;
use crate::misere::{Genus, QuotientOptions, QuotientSearch};
use crate::position::Position;

/// The largest Nim heap in the quotient, which is then the largest misère value that it can give.
const NIM_HEAPS: u64 = 15;

#[derive(Clone, Debug)]
pub(super) struct WildGenus {
    /// The game's heaps are numbered after those of Nim.
    builder: QuotientSearch,
    is_stuck: bool,
    /// The work that each has had, and the last position on which the search met a limit.
    built: u64,
    searched: u64,
    too_large: Option<Position>,
}

impl WildGenus {
    pub(super) fn new(game: &Game, memory_limit: u64) -> Self {
        let both = Joined::new([(Game::default(), NIM_HEAPS), (game.clone(), 0)]).game();
        let builder = QuotientSearch::new(&both, QuotientOptions::new().memory_limit(memory_limit));
        Self {
            builder,
            is_stuck: false,
            built: 0,
            searched: 0,
            too_large: None,
        }
    }

    /// The genus of a position whose Grundy value is known.
    pub(super) fn solve(
        &mut self,
        search: &mut Endgame,
        (position, value): (&Position, u64),
        budget: &mut Budget,
    ) -> Result<Genus, SolveError> {
        let live = position.rows().iter().filter(|&&heap| heap > 0);
        let heaps = Vec::from_iter(live.map(|heap| heap.saturating_add(NIM_HEAPS)));
        let largest = position.largest().saturating_add(NIM_HEAPS);
        self.too_large.take_if(|last| last != position);
        loop {
            let quotient = self.builder.quotient();
            let is_covered = quotient.covers(largest);
            if is_covered && let Some(genus) = quotient.genus(&heaps, value, NIM_HEAPS) {
                return Ok(genus);
            }
            let can_build = !is_covered && !self.is_stuck;
            if !can_build && self.too_large.is_some() {
                return Err(SolveError::Memory { limit: 0 });
            }
            budget.check()?;
            if can_build && (self.built <= self.searched || self.too_large.is_some()) {
                let done = budget.lend(TURN, &mut self.built, |turn| {
                    self.builder.reach(largest, turn)
                });
                self.is_stuck = done.is_err_and(|error| error != SolveError::Budget);
                continue;
            }
            match budget.lend(TURN, &mut self.searched, |turn| {
                search.genus(position, turn)
            }) {
                Ok(genus) => return Ok(genus),
                Err(SolveError::Budget) => {}
                Err(_) => self.too_large = Some(position.clone()),
            }
        }
    }
}
