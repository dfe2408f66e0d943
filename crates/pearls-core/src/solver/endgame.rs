//! The search of a heap game's tree, which stops at positions that a quotient covers.

use crate::budget::{Budget, SolveError};
use crate::game::Game;
use crate::misere::{Genus, Quotient};
use crate::outcome::{Convention, Outcome};
use crate::position::Position;
use crate::tree::{Engine, Goal, Impartial, Scan, Sought, Walk};

/// The work that one method does before another may have its turn: about a millisecond.
pub(super) const TURN: u64 = 1_000_000;
/// The work of listing one option, and what each row of the first position adds to that. Measured
/// on misère Kayles and 0.07, where the table is far larger than the cache.
const PRICE: u64 = 250;
const PRICE_PER_ROW: u64 = 10;
/// Whether a heap has a move is looked up below this size, as every option asks it of every row.
const TABLED_HEAPS: u64 = 1 << 10;

/// A game whose positions with small heaps are read off a quotient.
#[derive(Clone, Debug)]
struct Tree {
    game: Game,
    quotient: Option<Quotient>,
    has_move: Vec<bool>,
}

impl Impartial for Tree {
    type Position = Position;

    fn options(&self, position: &Position) -> impl Iterator<Item = Position> {
        self.game.options(position)
    }

    fn convention(&self) -> Convention {
        self.game.convention()
    }

    fn canonical(&self, position: Position) -> Position {
        position.sorted(
            |size| match self.has_move.get(size.min(TABLED_HEAPS) as usize) {
                Some(&has_move) => has_move,
                None => self.game.rule.has_move(size),
            },
        )
    }

    fn known_outcome(&self, position: &Position) -> Option<Outcome> {
        self.quotient.as_ref()?.outcome(position)
    }

    fn allocated_bytes(&self, position: &Position) -> usize {
        position.allocated_bytes()
    }
}

#[derive(Clone, Debug)]
pub(super) struct Endgame {
    tree: Tree,
    walk: Walk<Position>,
    scan: Scan<Position>,
    memory_limit: u64,
}

impl Endgame {
    pub(super) fn new(game: &Game) -> Self {
        Self {
            tree: Tree {
                game: game.clone(),
                quotient: None,
                has_move: Vec::new(),
            },
            walk: Walk::new(true, PRICE),
            scan: Scan::new(),
            memory_limit: 0,
        }
    }

    /// Takes a copy of a quotient that reaches further than its own.
    pub(super) fn learn(&mut self, quotient: Option<&Quotient>) {
        if self.tree.quotient.as_ref().map(Quotient::up_to) < quotient.map(Quotient::up_to) {
            self.tree.quotient = quotient.cloned();
        }
    }

    /// Sets the memory limit, and forgets all if more than that is held.
    pub(super) fn set_memory_limit(&mut self, bytes: u64) {
        self.memory_limit = bytes;
        if self.walk.bytes() > bytes {
            self.walk.forget();
        }
    }

    pub(super) fn value(
        &mut self,
        goal: Goal,
        position: &Position,
        budget: &mut Budget,
    ) -> Result<u32, SolveError> {
        self.prepare(position);
        self.walk.value(
            &self.tree,
            (goal, position.clone()),
            self.memory_limit,
            budget,
        )
    }

    pub(super) fn genus(
        &mut self,
        position: &Position,
        budget: &mut Budget,
    ) -> Result<Genus, SolveError> {
        let value = self.value(Goal::Genus, position, budget)?;
        let (genus, _) = self.walk.genus(value);
        Ok(genus.clone())
    }

    /// The places of the sought moves among all of them.
    pub(super) fn places(
        &mut self,
        sought: Sought,
        position: &Position,
        budget: &mut Budget,
    ) -> Result<Vec<usize>, SolveError> {
        self.prepare(position);
        let question = (sought, position);
        let places = self.scan.places(
            &mut self.walk,
            &self.tree,
            question,
            self.memory_limit,
            budget,
        )?;
        Ok(places.to_vec())
    }

    fn prepare(&mut self, position: &Position) {
        self.walk.price = PRICE + PRICE_PER_ROW * position.rows().len() as u64;
        let Tree { game, has_move, .. } = &mut self.tree;
        for size in has_move.len() as u64..=position.largest().min(TABLED_HEAPS - 1) {
            has_move.push(game.rule.has_move(size));
        }
    }
}
