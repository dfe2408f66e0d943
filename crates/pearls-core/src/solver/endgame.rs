//! A heap game as a solver searches it.

use crate::game::Game;
use crate::misere::Quotient;
use crate::outcome::{Convention, Outcome};
use crate::position::Position;
use crate::tree::{Impartial, Search};

/// The work of listing one position.
const PRICE: usize = 100;

/// A game whose positions with small heaps are read off a quotient.
#[derive(Clone, Debug)]
pub(super) struct Endgame {
    game: Game,
    quotient: Option<Quotient>,
}

impl Endgame {
    /// A search that counts its work in the solver's units.
    pub(super) fn search(game: &Game) -> Search<Self> {
        Search::new(Self {
            game: game.clone(),
            quotient: None,
        })
        .priced(PRICE)
    }

    /// Takes a copy of a quotient that reaches further than its own.
    pub(super) fn learn(&mut self, quotient: Option<&Quotient>) {
        if self.quotient.as_ref().map(Quotient::up_to) < quotient.map(Quotient::up_to) {
            self.quotient = quotient.cloned();
        }
    }
}

impl Impartial for Endgame {
    type Position = Position;

    fn options(&self, position: &Position) -> impl Iterator<Item = Position> {
        self.game.options(position)
    }

    fn convention(&self) -> Convention {
        self.game.convention()
    }

    fn canonical(&self, position: Position) -> Position {
        self.game.canonical(position)
    }

    fn known_outcome(&self, position: &Position) -> Option<Outcome> {
        self.quotient.as_ref()?.outcome(position)
    }

    fn allocated_bytes(&self, position: &Position) -> usize {
        position.allocated_bytes()
    }
}
