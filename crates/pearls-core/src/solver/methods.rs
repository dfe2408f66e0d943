//! The methods of a [`Solver`](crate::Solver), and the choice among them.
//!
//! Nim has formulas, and normal play Grundy values. In misère play no one can tell beforehand which
//! of the tame values, the quotient and the search will answer first, so they take turns. The
//! quotient has half of the memory, and the values and the search share the rest.

use super::endgame::Endgame;
use super::wild::WildGenus;
use crate::bouton;
use crate::budget::{Budget, Metered, SolveError};
use crate::game::Game;
use crate::misere::{Genus, Quotient, QuotientOptions, QuotientSearch, TameValues, Tameness};
use crate::moves::Move;
use crate::normal::{GrundyTable, candidate_moves};
use crate::outcome::{Convention, Outcome};
use crate::position::Position;
use crate::tame::Tame;
use crate::tree::{Goal, Search, pick};
use crate::valuation::{Moves, Valuation, winning_moves};

/// The work of one turn.
pub(super) const TURN: u64 = 1_000_000;
/// The work that the quotient gets before the search has a turn. Most finite ones need less.
const HEAD_START: u64 = 20 * TURN;
/// Once every heap is known to be tame, the values get so many turns for each of the others'.
const TAME_TURNS: u64 = 16;
/// With a saltus, the most moves of a row that are looked through.
const MAX_SCANNED: u64 = 1 << 26;

/// What has the answer for a position.
enum Method<T> {
    /// Grundy values or, in Nim, the sizes.
    Values,
    Quotient,
    Search(T),
}

#[derive(Clone, Debug)]
pub(super) struct Methods {
    pub(super) game: Game,
    /// Absent for Nim.
    table: Option<GrundyTable>,
    tameness: Tameness,
    /// Absent for Nim and for normal play.
    builder: Option<QuotientSearch>,
    search: Search<Endgame>,
    wild: Option<WildGenus>,
    /// The memory of the table, the search and `wild` together.
    share: u64,
    /// The work that the quotient, the tame values and the search have had.
    built: u64,
    tamed: u64,
    searched: u64,
    /// The limit that the quotient has met, the first heap whose value did not fit, and the last
    /// position on which the search met a limit.
    pub(super) stuck: Option<SolveError>,
    unfit: Option<u64>,
    too_large: Option<Position>,
}

impl Methods {
    pub(super) fn new(game: Game, saved: Option<Quotient>, memory_limit: u64) -> Self {
        let is_misere = game.convention() == Convention::Misere;
        let share = memory_limit / (1 + u64::from(is_misere));
        let table = GrundyTable::of(&game, share);
        let options = QuotientOptions::new().memory_limit(share);
        let builder = (is_misere && table.is_some()).then(|| match saved {
            Some(quotient) => QuotientSearch::resume(quotient, options),
            None => QuotientSearch::new(&game, options),
        });
        Self {
            table,
            tameness: Tameness::new(&game.rule),
            builder,
            search: Endgame::search(&game),
            wild: None,
            share,
            built: 0,
            tamed: 0,
            searched: HEAD_START,
            stuck: None,
            unfit: None,
            too_large: None,
            game,
        }
    }

    pub(super) fn quotient(&self) -> Option<&Quotient> {
        self.builder.as_ref().map(QuotientSearch::quotient)
    }

    pub(super) fn solved_up_to(&self) -> u64 {
        let table = self.table.as_ref().filter(|table| table.period().is_none());
        let valued = table.map_or(u64::MAX, |table| table.len().saturating_sub(1));
        match self.quotient() {
            None => valued,
            Some(quotient) if quotient.is_complete() => u64::MAX,
            Some(quotient) => quotient.up_to().max(valued.min(self.tameness.up_to())),
        }
    }

    pub(super) fn outcome(
        &mut self,
        position: &Position,
        budget: &mut Budget,
    ) -> Result<Outcome, SolveError> {
        let ask = |search: &mut Search<_>, turn: &mut Budget| search.outcome_within(position, turn);
        Ok(
            match (self.solve(position, budget, ask)?, self.quotient()) {
                (Method::Search(outcome), _) => outcome,
                (Method::Quotient, Some(quotient)) => quotient.outcome_beside(position.rows(), 0),
                _ => Outcome::of(self.total(position)?.plus(self.beside()).misere_value() == 0),
            },
        )
    }

    /// The winning moves, of which only the first `wanted` need be there.
    pub(super) fn winning_moves<'a>(
        &'a mut self,
        position: &'a Position,
        wanted: usize,
        budget: &mut Budget,
    ) -> Result<Moves<'a>, SolveError> {
        let method = self.solve(position, budget, |search, turn| {
            search.winners(position, wanted, turn)
        })?;
        self.moves_by(method, position, wanted)
    }

    pub(super) fn marked_moves<'a>(
        &'a mut self,
        position: &'a Position,
        budget: &mut Budget,
    ) -> Result<impl Iterator<Item = (Move, Outcome)> + use<'a>, SolveError> {
        let all = usize::MAX;
        let method = self.solve(position, budget, |search, turn| {
            search.winners(position, all, turn)
        })?;
        let mut winners = self.moves_by(method, position, all)?.peekable();
        let moves = self.game.moves(position);
        Ok(moves.map(move |mv| (mv, Outcome::of(winners.next_if_eq(&mv).is_none()))))
    }

    pub(super) fn moves_to_end(
        &mut self,
        position: &Position,
        budget: &mut Budget,
    ) -> Result<u64, SolveError> {
        if self.table.is_none() {
            let moves = bouton::moves_to_end(position.rows(), self.game.convention());
            return moves.try_into().map_err(|_| SolveError::TooLarge);
        }
        self.check_function(position, budget)?;
        self.search().value(Goal::Remoteness, position, budget)
    }

    pub(super) fn best_move(
        &mut self,
        position: &Position,
        budget: &mut Budget,
    ) -> Result<Option<Move>, SolveError> {
        if self.table.is_none() {
            return Ok(bouton::best_move(position.rows(), self.game.convention()));
        }
        self.check_function(position, budget)?;
        let place = self.search().best_place(position, budget)?;
        Ok(place.and_then(|place| self.game.moves(position).nth(place)))
    }

    pub(super) fn grundy_value(
        &mut self,
        position: &Position,
        budget: &mut Budget,
    ) -> Result<u64, SolveError> {
        self.reach(position.largest(), budget)?;
        Ok(self.total(position)?.value)
    }

    pub(super) fn genus(
        &mut self,
        position: &Position,
        budget: &mut Budget,
    ) -> Result<Genus, SolveError> {
        if let Some(Tame { value, is_firm }) = self.tame_value(position, budget)? {
            return Ok(Genus::of_nim(value, is_firm));
        }
        let value = self.grundy_value(position, budget)?;
        let (game, memory) = (&self.game, self.share / 4);
        let wild = self
            .wild
            .get_or_insert_with(|| WildGenus::new(game, memory));
        self.search.set_memory_limit(self.share / 2);
        wild.solve(&mut self.search, (position, value), budget)
    }

    pub(super) fn first_wild_heap(
        &mut self,
        largest: u64,
        budget: &mut Budget,
    ) -> Result<Option<u64>, SolveError> {
        let Some(table) = &mut self.table else {
            return Ok(None);
        };
        let reached = self.tameness.reach(&self.game.rule, table, largest, budget);
        self.search();
        let last = reached.map(|()| self.tameness.up_to())?;
        Ok((last < largest).then(|| last + 1))
    }

    /// The position's value, unless a heap no larger than its largest is wild.
    pub(super) fn tame_value(
        &mut self,
        position: &Position,
        budget: &mut Budget,
    ) -> Result<Option<Tame>, SolveError> {
        if self.first_wild_heap(position.largest(), budget)?.is_some() {
            return Ok(None);
        }
        self.reach(position.largest(), budget)?;
        self.total(position).map(Some)
    }

    /// The moves that win beside other games whose sum is `outside`, once the values are reached.
    pub(super) fn moves_beside<'a>(
        &'a self,
        position: &'a Position,
        outside: Tame,
        wanted: usize,
    ) -> Result<Moves<'a>, SolveError> {
        let (rule, rows) = (&self.game.rule, position.rows());
        let Some(table) = &self.table else {
            return Ok(Box::new(bouton::moves_beside(rows, outside)));
        };
        table.check_range(position.largest())?;
        let values = TameValues {
            table,
            tameness: &self.tameness,
        };
        let mut rows_to_try = values.rows_to_try(rows, outside);
        let saltus = table.scaled_period().zip(rule.code());
        let is_huge = |heap: u64| {
            saltus.is_some_and(|(_, code)| {
                let degree = code.max_parts() - u64::from(code.cycle().is_none());
                heap >= table.len() && heap.saturating_pow(degree as u32) > MAX_SCANNED
            })
        };
        let Some((period, code)) = saltus.filter(|_| is_huge(position.largest())) else {
            return Ok(Box::new(
                rows_to_try.flat_map(move |row| winning_moves(values, rule, row)),
            ));
        };
        if wanted > 1 && values.outcome_beside(rows, outside) == Outcome::Winning {
            return Err(SolveError::TooLarge);
        }
        let found = rows_to_try.find_map(|(row, heap, others)| match is_huge(heap) {
            false => winning_moves(values, rule, (row, heap, others)).next(),
            true if others.value > values.value(heap).value => None,
            true => candidate_moves(code, period, (row, heap), others.value).find(|&mv| {
                let parts = rule.check(rows, mv);
                parts.is_ok_and(|parts| values.is_losing(values.total(others, &parts)))
            }),
        });
        Ok(Box::new(found.into_iter()))
    }

    fn moves_by<'a>(
        &'a self,
        method: Method<Vec<usize>>,
        position: &'a Position,
        wanted: usize,
    ) -> Result<Moves<'a>, SolveError> {
        match (method, self.quotient()) {
            (Method::Search(places), _) => Ok(Box::new(pick(self.game.moves(position), places))),
            (Method::Quotient, Some(quotient)) => {
                let rows = quotient.rows_to_try(position.rows(), 0);
                Ok(Box::new(rows.flat_map(move |row| {
                    winning_moves(quotient, &self.game.rule, row)
                })))
            }
            _ => self.moves_beside(position, self.beside(), wanted),
        }
    }

    fn beside(&self) -> Tame {
        Tame::beside(self.game.convention())
    }

    /// The sum of the values of rows that have been reached.
    fn total(&self, position: &Position) -> Result<Tame, SolveError> {
        let (rows, tameness) = (position.rows(), &self.tameness);
        let Some(table) = &self.table else {
            return Ok(rows
                .iter()
                .copied()
                .map(Tame::of_nim)
                .fold(Tame::default(), Tame::plus));
        };
        table.check_range(position.largest())?;
        Ok(TameValues { table, tameness }.total(Tame::default(), rows))
    }

    fn reach(&mut self, heap: u64, budget: &mut Budget) -> Result<(), SolveError> {
        let Some(table) = self.table.as_mut().filter(|table| !table.covers(heap)) else {
            return Ok(());
        };
        // The search's table can be found again, and must not stand in the way.
        self.search
            .set_memory_limit((self.share / 8).min(self.share.saturating_sub(table.bytes())));
        table.reach(heap, budget)
    }

    /// Computing a function's values finds any option that is no smaller than its heap.
    pub(super) fn check_function(
        &mut self,
        position: &Position,
        budget: &mut Budget,
    ) -> Result<(), SolveError> {
        match self.game.rule.function() {
            Some(_) => self.reach(position.largest(), budget),
            None => Ok(()),
        }
    }

    /// The search, with what memory the values leave it.
    fn search(&mut self) -> &mut Search<Endgame> {
        let held = self.table.as_ref().map_or(0, GrundyTable::bytes)
            + self.wild.as_ref().map_or(0, |_| self.share / 4);
        self.search
            .set_memory_limit(self.share.saturating_sub(held));
        &mut self.search
    }

    /// Works until `ask` has its answer from the search, or another method covers the position.
    fn solve<T>(
        &mut self,
        position: &Position,
        budget: &mut Budget,
        mut ask: impl FnMut(&mut Search<Endgame>, &mut Budget) -> Result<T, SolveError>,
    ) -> Result<Method<T>, SolveError> {
        let largest = position.largest();
        if self.builder.is_none() {
            return self.reach(largest, budget).map(|()| Method::Values);
        }
        self.check_function(position, budget)?;
        self.too_large.take_if(|last| last != position);
        loop {
            if self
                .quotient()
                .is_some_and(|quotient| quotient.covers(largest))
            {
                return Ok(Method::Quotient);
            } else if largest <= self.solved_up_to() {
                // Heap 0 is the quotient's, so these values are there.
                return Ok(Method::Values);
            }
            let can_tame = !self.tameness.is_wild() && self.unfit.is_none_or(|heap| largest < heap);
            let weight = if can_tame && self.tameness.is_complete() {
                TAME_TURNS
            } else {
                1
            };
            // A small quotient is worth having, to be saved, even in a tame game.
            let built = self.built.saturating_sub(2 * TURN).saturating_mul(weight);
            let claims = [
                self.stuck.is_none().then_some(built),
                can_tame.then_some(self.tamed),
                self.too_large
                    .is_none()
                    .then_some(self.searched.saturating_mul(weight)),
            ];
            let next = claims
                .into_iter()
                .zip(0..)
                .filter_map(|(had, who)| Some((had?, who)))
                .min();
            let (_, next) = next.ok_or(SolveError::Memory { limit: self.share })?;
            budget.check()?;
            match next {
                0 => self.build(largest, budget),
                1 => self.tame(largest, budget),
                _ => {
                    let (mut searched, quotient) = (self.searched, self.builder.as_ref());
                    self.search
                        .game
                        .learn(quotient.map(QuotientSearch::quotient));
                    let answer = budget.lend(TURN, &mut searched, |turn| ask(self.search(), turn));
                    self.searched = searched;
                    match answer {
                        Ok(answer) => return Ok(Method::Search(answer)),
                        Err(SolveError::Budget) => {}
                        Err(_) => self.too_large = Some(position.clone()),
                    }
                }
            }
        }
    }

    fn build(&mut self, largest: u64, budget: &mut Budget) {
        if let Some(builder) = &mut self.builder {
            let done = budget.lend(TURN, &mut self.built, |turn| builder.reach(largest, turn));
            self.stuck = done.err().filter(|error| *error != SolveError::Budget);
        }
        if self.too_large.is_some() {
            // Work that the search could not share is not owed to it.
            self.searched = self.searched.max(self.built);
        }
    }

    fn tame(&mut self, largest: u64, budget: &mut Budget) {
        let Some(table) = &mut self.table else { return };
        let done = budget.lend(TURN, &mut self.tamed, |turn| {
            self.tameness.reach(&self.game.rule, table, largest, turn)?;
            table.reach(largest.min(self.tameness.up_to()), turn)
        });
        if done.is_err_and(|error| error != SolveError::Budget) {
            // The search may still get there, with the memory that the values took.
            (self.unfit, self.too_large) = (Some(table.len()), None);
            self.table = GrundyTable::of(&self.game, self.share);
        }
        self.search();
    }
}
