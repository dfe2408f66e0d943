//! The search of a heap game's tree, which stops at positions that a quotient covers.

use super::nim_quotient::NimQuotient;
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
/// The moves left in a heap are looked up below this size, as every option asks it of every row.
const TABLED_HEAPS: u64 = 1 << 10;

/// The longest play of a heap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum MovesLeft {
    None,
    One,
    More,
}

/// A game whose positions with small heaps are read off a quotient.
#[derive(Clone, Debug)]
struct Tree {
    game: Game,
    quotient: Option<Quotient>,
    moves_left: Vec<MovesLeft>,
    /// Whether heaps of a single move cancel in pairs.
    drops_pairs: bool,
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
        let mut singles = 0;
        let mut position =
            position.sorted(
                |size| match self.moves_left.get(size.min(TABLED_HEAPS) as usize) {
                    Some(MovesLeft::None) => false,
                    Some(MovesLeft::One) if self.drops_pairs => {
                        singles += 1;
                        false
                    }
                    Some(_) => true,
                    None => self.game.rule.has_move(size),
                },
            );
        if singles % 2 == 1 {
            let least = self
                .moves_left
                .iter()
                .position(|&left| left == MovesLeft::One);
            position.push(least.expect("a heap has a single move") as u64);
        }
        position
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
    walk: Walk<Position, NimQuotient>,
    scan: Scan<Position>,
    memory_limit: u64,
}

impl Endgame {
    pub(super) fn new(game: &Game) -> Self {
        Self {
            tree: Tree {
                game: game.clone(),
                quotient: None,
                moves_left: Vec::new(),
                drops_pairs: false,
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

    pub(super) fn known_genus(&mut self) -> &mut NimQuotient {
        &mut self.walk.known_genus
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
        self.prepare(goal, position);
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
        self.prepare(sought.goal(), position);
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

    fn prepare(&mut self, goal: Goal, position: &Position) {
        self.walk.price = PRICE + PRICE_PER_ROW * position.rows().len() as u64;
        // Two single moves change no outcome and no genus, but they make the game longer.
        self.tree.drops_pairs = goal != Goal::Remoteness;
        let Tree {
            game, moves_left, ..
        } = &mut self.tree;
        for size in moves_left.len() as u64..position.largest().min(TABLED_HEAPS - 1) + 1 {
            let mut left = MovesLeft::None;
            for (_, parts) in game.rule.moves(0, size) {
                if parts
                    .iter()
                    .any(|&part| part >= size || moves_left[part as usize] != MovesLeft::None)
                {
                    left = MovesLeft::More;
                    break;
                }
                left = MovesLeft::One;
            }
            moves_left.push(left);
        }
    }
}
