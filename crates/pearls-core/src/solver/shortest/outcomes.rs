//! The theory that tells the search who wins each position.

use crate::game::Game;
use crate::misere::{Quotient, TameValues};
use crate::outcome::Convention;
use crate::valuation::Valuation;

/// In a tame value, the bit that says that it is firm. The others are its Grundy value.
pub(super) const FIRM: u64 = 1 << 63;

#[derive(Clone, Copy)]
enum Theory<'a> {
    Values(TameValues<'a>),
    Quotient(&'a Quotient),
}

/// A game with values or a quotient that cover the heaps at hand. Either kind of value is one word
/// here, so that the search is compiled once.
#[derive(Clone, Copy)]
pub(crate) struct Outcomes<'a> {
    pub(super) game: &'a Game,
    theory: Theory<'a>,
}

impl<'a> Outcomes<'a> {
    pub(crate) fn of_values(game: &'a Game, values: TameValues<'a>) -> Self {
        let theory = Theory::Values(values);
        Self { game, theory }
    }

    pub(crate) fn of_quotient(quotient: &'a Quotient) -> Self {
        Self {
            game: quotient.game(),
            theory: Theory::Quotient(quotient),
        }
    }

    /// Changes whenever the values of the heaps are numbered anew.
    pub(super) fn numbering(self) -> Option<u64> {
        match self.theory {
            Theory::Values(_) => None,
            Theory::Quotient(quotient) => Some(quotient.up_to()),
        }
    }

    /// The value of a heap whose Grundy value is below [`FIRM`].
    pub(super) fn value(self, heap: u64) -> u64 {
        match self.theory {
            Theory::Values(values) => {
                let tame = values.value(heap);
                debug_assert!(tame.value < FIRM);
                if tame.is_firm {
                    tame.value | FIRM
                } else {
                    tame.value
                }
            }
            Theory::Quotient(quotient) => quotient.value(heap).into(),
        }
    }

    #[inline]
    pub(super) fn sum(self, x: u64, y: u64) -> u64 {
        match self.theory {
            Theory::Values(_) => (x ^ y) | (x & FIRM),
            Theory::Quotient(quotient) => quotient.sum(x as _, y as _).into(),
        }
    }

    #[inline]
    pub(super) fn is_losing(self, value: u64) -> bool {
        match (self.theory, self.game.convention()) {
            (Theory::Values(_), Convention::Normal) => value & !FIRM == 0,
            (Theory::Values(_), Convention::Misere) => value == FIRM || value == 1,
            (Theory::Quotient(quotient), _) => quotient.is_losing(value as _),
        }
    }
}
