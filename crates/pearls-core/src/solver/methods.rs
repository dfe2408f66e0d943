//! The methods of a [`Solver`](crate::Solver) for any game but Nim, and the choice among them.
//!
//! A [shortcut](super::shortcuts) goes first, where one fits. Otherwise normal play has Grundy
//! values. In misère play no one can tell beforehand which of the tame values, the quotient and the
//! search will answer first, so they take turns. The quotient has half of the memory, and the values
//! and the searches share the rest.

use super::endgame::{Endgame, TURN};
use super::losing_heaps;
use super::shortcuts::Shortcuts;
use super::shortest::{Outcomes, Shortest};
use super::wild::WildGenus;
use crate::budget::{Budget, Metered, SolveError};
use crate::game::Game;
use crate::misere::{Genus, Quotient, QuotientOptions, QuotientSearch, TameValues, Tameness};
use crate::moves::Move;
use crate::normal::{GrundyTable, find_proved_move};
use crate::outcome::{Convention, Outcome};
use crate::position::Position;
use crate::rule::Tail;
use crate::tame::Tame;
use crate::tree::{Goal, LOST, Sought, pick};
use crate::valuation::{Moves, Valuation, winning_moves};

/// The work that the other methods get before the search has a turn. Most finite quotients need less.
const HEAD_START: u64 = 20 * TURN;
/// Once the values are sure to answer in the end, they get so many turns for each of the others'.
const VALUE_TURNS: u64 = 16;
/// With a saltus, the most moves of a row that are looked through.
const MAX_SCANNED: u64 = 1 << 26;
/// The bytes that a function's table needs for each heap, while it grows.
const FUNCTION_HEAP_BYTES: u64 = 12;
/// The least work that a finite subtraction game gets to prove a period, before it is sieved.
const PERIOD_TRIAL: u64 = 20_000;

/// What has the answer for a position.
enum Method<T> {
    Values,
    Quotient,
    Search(T),
}

/// The methods that take turns.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Contender {
    Quotient,
    Values,
    Search,
}

#[derive(Clone, Debug)]
pub(super) struct Methods {
    game: Game,
    table: GrundyTable,
    tameness: Tameness,
    /// Absent for normal play.
    builder: Option<QuotientSearch>,
    shortcuts: Shortcuts,
    search: Endgame,
    shortest: Shortest,
    wild: Option<WildGenus>,
    /// The memory of the table, the searches and `wild` together.
    share: u64,
    /// The work that the quotient, the values and the search have had in their turns.
    built: u64,
    valued: u64,
    searched: u64,
    /// The limit that the quotient has met.
    pub(super) stuck: Option<SolveError>,
    /// The largest heap of the last position that was not sparse enough for its shortcut.
    tabling: Option<u64>,
    /// The first heap whose value did not fit the memory.
    unfit: Option<u64>,
    /// The last position on which the search met a limit.
    too_large: Option<Position>,
}

impl Methods {
    /// The methods for a game; `None` for Nim.
    pub(super) fn new(game: &Game, saved: Option<Quotient>, memory_limit: u64) -> Option<Self> {
        let is_misere = game.convention() == Convention::Misere;
        let share = if is_misere {
            memory_limit / 2
        } else {
            memory_limit
        };
        let table = GrundyTable::of(game, share)?;
        let options = QuotientOptions::new().memory_limit(share);
        let builder = is_misere.then(|| match saved {
            Some(quotient) => QuotientSearch::resume(quotient, options),
            None => QuotientSearch::new(game, options),
        });
        Some(Self {
            game: game.clone(),
            table,
            tameness: Tameness::new(&game.rule),
            builder,
            // The shortcuts fit in the third by which a solver may pass its limit.
            shortcuts: Shortcuts::new(game, memory_limit / 3),
            search: Endgame::new(game),
            shortest: Shortest::default(),
            wild: None,
            share,
            built: 0,
            valued: 0,
            searched: HEAD_START,
            stuck: None,
            tabling: None,
            unfit: None,
            too_large: None,
        })
    }

    pub(super) fn quotient(&self) -> Option<&Quotient> {
        self.builder.as_ref().map(QuotientSearch::quotient)
    }

    pub(super) fn solved_up_to(&self) -> u64 {
        let valued = match self.table.period() {
            Some(_) => u64::MAX,
            None => self.table.len().saturating_sub(1),
        };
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
        if self.needs_shortcut(position, budget)?
            && let Some(outcome) = self.shortcuts.lone_outcome(position, budget)?
        {
            return Ok(outcome);
        }
        if self.builder.is_none() {
            return Ok(Outcome::of(self.grundy_value(position, budget)? == 0));
        }
        let ask =
            |search: &mut Endgame, turn: &mut Budget| search.value(Goal::Outcome, position, turn);
        Ok(
            match (self.take_turns(position, budget, ask)?, self.quotient()) {
                (Method::Search(value), _) => Outcome::of(value == LOST),
                (Method::Quotient, Some(quotient)) => quotient.outcome_beside(position.rows(), 0),
                _ => Outcome::of(self.total(position)?.misere_value() == 0),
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
        if self.needs_shortcut(position, budget)?
            && let Some(moves) = self.shortcuts.lone_winners(position, wanted, budget)?
        {
            return Ok(Box::new(moves.into_iter()));
        }
        let method = if self.builder.is_none() {
            self.reach_values(position, budget)?;
            Method::Values
        } else {
            let sought = Sought::Winners(wanted);
            self.take_turns(position, budget, |search, turn| {
                search.places(sought, position, turn)
            })?
        };
        let rule = &self.game.rule;
        match (method, self.quotient()) {
            (Method::Search(places), _) => Ok(Box::new(pick(self.game.moves(position), places))),
            (Method::Quotient, Some(quotient)) => {
                let rows = quotient.rows_to_try(position.rows(), 0);
                Ok(Box::new(
                    rows.flat_map(move |row| winning_moves(quotient, rule, row)),
                ))
            }
            _ => self.moves_beside(position, Tame::beside(self.game.convention()), wanted),
        }
    }

    pub(super) fn moves_to_end(
        &mut self,
        position: &Position,
        budget: &mut Budget,
    ) -> Result<u64, SolveError> {
        self.length_near(position, None, budget)
    }

    /// Whether the remoteness is `length`, which is often far easier to refute than to find.
    pub(super) fn lasts(
        &mut self,
        position: &Position,
        length: u64,
        budget: &mut Budget,
    ) -> Result<bool, SolveError> {
        Ok(self.length_near(position, Some(length), budget)? == length)
    }

    /// The remoteness; or, if that is not `expected`, perhaps only another number than that.
    fn length_near(
        &mut self,
        position: &Position,
        expected: Option<u64>,
        budget: &mut Budget,
    ) -> Result<u64, SolveError> {
        if let Some((length, _)) = self.shortcuts.lone_length(position, budget)? {
            return Ok(length);
        }
        let ask = |search: &mut Endgame, turn: &mut Budget| {
            search.value(Goal::Remoteness, position, turn)
        };
        match self.take_turns(position, budget, ask)? {
            Method::Search(length) => Ok(length.into()),
            method => {
                let ready = self.shortest(&method, position, budget);
                match ready.and_then(|(shortest, outcomes)| {
                    shortest.length(outcomes, position, expected, budget)
                }) {
                    Err(SolveError::TooLarge) => {
                        self.final_move(position, budget).map(|(length, _)| length)
                    }
                    found => found,
                }
            }
        }
    }

    pub(super) fn best_move(
        &mut self,
        position: &Position,
        budget: &mut Budget,
    ) -> Result<Option<Move>, SolveError> {
        if let Some((_, best)) = self.shortcuts.lone_length(position, budget)? {
            return Ok(best);
        }
        let ask =
            |search: &mut Endgame, turn: &mut Budget| search.places(Sought::Best, position, turn);
        match self.take_turns(position, budget, ask)? {
            Method::Search(places) => Ok(pick(self.game.moves(position), places).next()),
            method => {
                let ready = self.shortest(&method, position, budget);
                match ready
                    .and_then(|(shortest, outcomes)| shortest.best_move(outcomes, position, budget))
                {
                    Err(SolveError::TooLarge) => {
                        self.final_move(position, budget).map(|(_, mv)| Some(mv))
                    }
                    found => found,
                }
            }
        }
    }

    /// For rows with too many moves to search: the first winning move and the length of the game,
    /// if the winner needs no further move. No win can be shorter than that.
    fn final_move(
        &mut self,
        position: &Position,
        budget: &mut Budget,
    ) -> Result<(u64, Move), SolveError> {
        let winning = self.winning_moves(position, 1, budget)?.next();
        let mv = winning.ok_or(SolveError::TooLarge)?;
        let game = &self.game;
        let next = game.after(position, mv).expect("a winning move is legal");
        if game.is_over(&next) {
            return Ok((1, mv));
        }
        if game.options(&next).all(|last| game.is_over(&last)) {
            return Ok((2, mv));
        }
        Err(SolveError::TooLarge)
    }

    /// The search for the shortest win, ready for a position whose outcomes `method` gives.
    fn shortest<T>(
        &mut self,
        method: &Method<T>,
        position: &Position,
        budget: &mut Budget,
    ) -> Result<(&mut Shortest, Outcomes<'_>), SolveError> {
        // The other search's table can be found again, and must not stand in the way.
        let free = self.free_memory();
        self.search.set_memory_limit(free / 8);
        let outcomes = match (method, &self.builder) {
            (Method::Quotient, Some(builder)) => Outcomes::of_quotient(builder.quotient()),
            _ => {
                self.table.check_range(position.largest())?;
                let values = TameValues {
                    table: &self.table,
                    tameness: &self.tameness,
                };
                Outcomes::of_values(&self.game, values)
            }
        };
        self.shortest
            .prepare(outcomes, position.largest(), free - free / 8, budget)?;
        Ok((&mut self.shortest, outcomes))
    }

    pub(super) fn grundy_value(
        &mut self,
        position: &Position,
        budget: &mut Budget,
    ) -> Result<u64, SolveError> {
        match self.reach_values(position, budget)? {
            Some(value) => Ok(value),
            None => Ok(self.total(position)?.value),
        }
    }

    pub(super) fn genus(
        &mut self,
        position: &Position,
        budget: &mut Budget,
    ) -> Result<Genus, SolveError> {
        if let Some(Tame { value, is_firm }) = self.tame_value(position, budget)? {
            return Ok(Genus::of_nim(value, is_firm));
        }
        self.reach(position.largest(), budget)?;
        let value = self.total(position)?.value;
        let wild = self
            .wild
            .get_or_insert_with(|| WildGenus::new(&self.game, self.share / 4));
        self.shortest.shrink_to(self.share / 8);
        self.search.set_memory_limit(self.share / 2);
        wild.solve(&mut self.search, &self.table, (position, value), budget)
    }

    pub(super) fn first_wild_heap(
        &mut self,
        largest: u64,
        budget: &mut Budget,
    ) -> Result<Option<u64>, SolveError> {
        let reached = self
            .tameness
            .reach(&self.game.rule, &mut self.table, largest, budget);
        self.fit_search();
        reached?;
        let last = self.tameness.up_to();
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
        let rule = &self.game.rule;
        let rows = position.rows();
        let table = &self.table;
        if !table.covers(position.largest()) {
            return Ok(self.shortcuts.sparse_moves(position, outside.value));
        }
        table.check_range(position.largest())?;
        let values = self.values();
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
        let found = rows_to_try.find_map(|(row, heap, others)| {
            if !is_huge(heap) {
                return winning_moves(values, rule, (row, heap, others)).next();
            }
            if others.value > values.value(heap).value {
                return None;
            }
            find_proved_move(code, period, (row, heap), others.value, &|mv| {
                let parts = rule.check(rows, mv);
                parts.is_ok_and(|parts| values.is_losing(values.total(others, &parts)))
            })
        });
        Ok(Box::new(found.into_iter()))
    }

    fn values(&self) -> TameValues<'_> {
        TameValues {
            table: &self.table,
            tameness: &self.tameness,
        }
    }

    /// The sum of the values of rows that the table has reached.
    fn total(&self, position: &Position) -> Result<Tame, SolveError> {
        self.table.check_range(position.largest())?;
        Ok(self.values().total(Tame::default(), position.rows()))
    }

    /// Whether a position is not solved already. One heap of a finite subtraction game first gets
    /// as much work as its sieve would take at least, since a period answers for every heap.
    #[inline]
    fn needs_shortcut(
        &mut self,
        position: &Position,
        budget: &mut Budget,
    ) -> Result<bool, SolveError> {
        let Some((_, heap)) = position
            .lone_row()
            .filter(|&(_, heap)| heap > self.solved_up_to())
        else {
            return Ok(false);
        };
        let code = self.game.rule.code();
        let trial = heap.max(PERIOD_TRIAL);
        if code.is_some_and(|code| code.is_subtraction() && code.tail == Tail::None)
            && heap <= losing_heaps::MAX_HEAP
        {
            while self.valued < trial && self.unfit.is_none() && !self.table.covers(heap) {
                budget.check()?;
                self.value_heaps(heap, trial - self.valued, budget)?;
            }
        }
        Ok(heap > self.solved_up_to())
    }

    /// Whether the table or the quotient could ever cover a heap. A function has no period.
    fn may_table(&self, heap: u64) -> bool {
        self.game.rule.function().is_none() || heap < self.share / FUNCTION_HEAP_BYTES
    }

    /// Makes the Grundy values of a position's options known. Returns its own value if they are
    /// sparse values, and `None` if they are in the table.
    fn reach_values(
        &mut self,
        position: &Position,
        budget: &mut Budget,
    ) -> Result<Option<u64>, SolveError> {
        let largest = position.largest();
        if self.table.covers(largest) {
            return Ok(None);
        }
        // A table that is under way, or is half done, is the faster.
        if self.table.len() < largest / 2 && self.tabling != Some(largest) {
            let value = self
                .shortcuts
                .sparse_value(position, self.may_table(largest), budget)?;
            if value.is_some() {
                return Ok(value);
            }
            self.tabling = Some(largest);
        }
        self.reach(largest, budget).map(|()| None)
    }

    fn reach(&mut self, heap: u64, budget: &mut Budget) -> Result<(), SolveError> {
        if self.table.covers(heap) {
            return Ok(());
        }
        // The searches' tables can be found again, and must not stand in the way.
        let kept = (self.share / 16).min(self.share.saturating_sub(self.table.bytes()));
        self.search.set_memory_limit(kept);
        self.shortest.shrink_to(kept);
        self.table.reach(heap, budget)
    }

    /// The memory that the values leave to the searches.
    fn free_memory(&self) -> u64 {
        let wild = if self.wild.is_some() {
            self.share / 4
        } else {
            0
        };
        self.share.saturating_sub(self.table.bytes() + wild)
    }

    /// Gives the search of the whole tree nearly all of the free memory.
    fn fit_search(&mut self) {
        let free = self.free_memory();
        self.shortest.shrink_to(free / 8);
        self.search.set_memory_limit(free - self.shortest.bytes());
    }

    /// Works until `ask` has its answer from the search, or another method covers the position.
    fn take_turns<T>(
        &mut self,
        position: &Position,
        budget: &mut Budget,
        mut ask: impl FnMut(&mut Endgame, &mut Budget) -> Result<T, SolveError>,
    ) -> Result<Method<T>, SolveError> {
        let largest = position.largest();
        if self.too_large.as_ref() != Some(position) {
            self.too_large = None;
        }
        loop {
            if self
                .quotient()
                .is_some_and(|quotient| quotient.covers(largest))
            {
                return Ok(Method::Quotient);
            }
            if largest <= self.solved_up_to() && self.table.covers(largest) {
                return Ok(Method::Values);
            }
            let next = self.next_contender(largest);
            let next = next.ok_or(SolveError::Memory { limit: self.share })?;
            budget.check()?;
            match next {
                Contender::Quotient => self.build(largest, budget)?,
                Contender::Values => self.value_heaps(largest, TURN, budget)?,
                Contender::Search => {
                    self.search
                        .learn(self.builder.as_ref().map(QuotientSearch::quotient));
                    self.fit_search();
                    match budget.lend(TURN, &mut self.searched, |turn| ask(&mut self.search, turn))
                    {
                        Ok(answer) => return Ok(Method::Search(answer)),
                        Err(SolveError::Budget) => {}
                        Err(SolveError::Cycle) => return Err(SolveError::Cycle),
                        Err(_) => self.too_large = Some(position.clone()),
                    }
                }
            }
        }
    }

    /// The method that has had least work for its weight, of those that may still answer.
    fn next_contender(&self, largest: u64) -> Option<Contender> {
        let is_normal = self.builder.is_none();
        let may_table = self.may_table(largest);
        let may_build = may_table && !is_normal && self.stuck.is_none();
        let may_value = may_table
            && (is_normal || !self.tameness.is_wild())
            && self.unfit.is_none_or(|heap| largest < heap);
        let is_sure = may_value && (is_normal || self.tameness.is_complete());
        let weight = if is_sure { VALUE_TURNS } else { 1 };
        // A small quotient is worth having, to be saved, even in a tame game.
        let built = self.built.saturating_sub(2 * TURN);
        let claims = [
            may_build.then_some((built.saturating_mul(weight), Contender::Quotient)),
            may_value.then_some((self.valued, Contender::Values)),
            self.too_large
                .is_none()
                .then_some((self.searched.saturating_mul(weight), Contender::Search)),
        ];
        claims
            .into_iter()
            .flatten()
            .min()
            .map(|(_, contender)| contender)
    }

    /// Gives the quotient a turn.
    fn build(&mut self, largest: u64, budget: &mut Budget) -> Result<(), SolveError> {
        let Some(builder) = &mut self.builder else {
            return Ok(());
        };
        match budget.lend(TURN, &mut self.built, |turn| builder.reach(largest, turn)) {
            Ok(()) | Err(SolveError::Budget) => {}
            Err(bad_game @ SolveError::NotSmaller { .. }) => return Err(bad_game),
            Err(limit) => self.stuck = Some(limit),
        }
        if self.too_large.is_some() {
            // Work that the search could not share is not owed to it.
            self.searched = self.searched.max(self.built);
        }
        Ok(())
    }

    /// Gives the values a turn. In misère play they are of use only as far as the heaps are tame.
    fn value_heaps(
        &mut self,
        largest: u64,
        turn: u64,
        budget: &mut Budget,
    ) -> Result<(), SolveError> {
        let done = budget.lend(turn, &mut self.valued, |turn| {
            if self.builder.is_none() {
                return self.table.reach(largest, turn);
            }
            self.tameness
                .reach(&self.game.rule, &mut self.table, largest, turn)?;
            self.table.reach(largest.min(self.tameness.up_to()), turn)
        });
        match done {
            Ok(()) | Err(SolveError::Budget) => {}
            Err(bad_game @ SolveError::NotSmaller { .. }) => return Err(bad_game),
            Err(_) => {
                // The search may still get there, with the memory that the values took.
                self.unfit = Some(self.table.len());
                self.too_large = None;
                self.table = GrundyTable::of(&self.game, self.share).expect("the game is not Nim");
            }
        }
        self.fit_search();
        Ok(())
    }
}
