//! The genus of wild heaps: by the quotient of the game together with Nim, or by a search.
//!
//! The quotient may be infinite, so the two take turns, and the search stops at the positions that
//! the quotient covers so far.

use super::endgame::{Endgame, TURN};
use super::joined::Joined;
use super::nim_quotient::{self, NIM_HEAPS};
use crate::budget::{Budget, Metered, SolveError};
use crate::game::Game;
use crate::misere::{Genus, QuotientOptions, QuotientSearch};
use crate::normal::GrundyTable;
use crate::position::Position;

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
        table: &GrundyTable,
        (position, value): (&Position, u64),
        budget: &mut Budget,
    ) -> Result<Genus, SolveError> {
        let largest = position.largest().saturating_add(NIM_HEAPS);
        if self.too_large.as_ref() != Some(position) {
            self.too_large = None;
        }
        loop {
            let quotient = self.builder.quotient();
            if let Some(genus) = nim_quotient::genus(quotient, position, value) {
                return Ok(genus);
            }
            search.known_genus().learn(quotient, table);
            let can_build = !quotient.covers(largest) && !self.is_stuck;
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
