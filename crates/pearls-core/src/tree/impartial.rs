//! The trait by which a caller defines a game.

use std::hash::Hash;

use crate::game::Game;
use crate::outcome::{Convention, Outcome};
use crate::position::Position;

/// An impartial game: both players have the same moves, and play always ends.
///
/// A [`Search`](crate::Search) needs only the options and the convention. The other methods make
/// it faster, or its count of memory exact.
///
/// ```
/// use pearls_core::{Convention, Impartial, Outcome, Search};
///
/// /// Take a square number of coins.
/// struct Squares;
///
/// impl Impartial for Squares {
///     type Position = u32;
///
///     fn options(&self, &coins: &u32) -> impl Iterator<Item = u32> {
///         (1..=coins.isqrt()).map(move |root| coins - root * root)
///     }
///
///     fn convention(&self) -> Convention {
///         Convention::Normal
///     }
/// }
///
/// let mut search = Search::new(Squares);
/// assert_eq!(search.outcome(&20)?, Outcome::Losing);
/// assert_eq!(search.winning_move(&21)?, Some(20));
/// # Ok::<(), pearls_core::SolveError>(())
/// ```
pub trait Impartial {
    /// All that decides how play can go on.
    type Position: Clone + Eq + Hash;

    /// Every position one move away, in the same order at each call. Listing the likely winning
    /// moves first speeds the search up.
    fn options(&self, position: &Self::Position) -> impl Iterator<Item = Self::Position>;

    /// Whether the last move loses or wins.
    fn convention(&self) -> Convention;

    /// One position for all those that play alike, such as mirror images, so that they share an
    /// entry of the memo table.
    fn canonical(&self, position: Self::Position) -> Self::Position {
        position
    }

    /// A number that no other canonical position has, if the positions can be numbered. Their values
    /// are then kept in an array of two bytes for each number, which is several times faster than
    /// the hash table. So the numbers should be small and leave few gaps; those too large for the
    /// memory limit are hashed. The search by [`components`](Self::components) does not use it.
    fn index(&self, _position: &Self::Position) -> Option<usize> {
        None
    }

    /// The independent parts whose sum the position is: a move is a move in one of them. Parts
    /// with no move may be left out. Return `Some` for every position, or for none.
    ///
    /// With this, a search for an outcome or a value solves each part alone, and prunes by nimbers.
    /// Under misère play it prunes too, but keeps positions whole.
    fn components(
        &self,
        _position: &Self::Position,
    ) -> Option<impl Iterator<Item = Self::Position>> {
        None::<std::iter::Empty<_>>
    }

    /// A rough measure of the work that a position needs, such as its free cells. Where there are
    /// [`components`](Self::components), smaller ones are tried first.
    fn size(&self, _position: &Self::Position) -> usize {
        0
    }

    /// The outcome of a canonical position, if theory gives it without a search.
    fn known_outcome(&self, _position: &Self::Position) -> Option<Outcome> {
        None
    }

    /// The bytes that a position has allocated, which count towards the memory limit.
    fn allocated_bytes(&self, _position: &Self::Position) -> usize {
        0
    }
}

/// A position's canonical components; itself, in a game that has none.
pub(super) fn components<G: Impartial>(game: &G, position: G::Position) -> Vec<G::Position> {
    let parts = game.components(&position).map(Vec::from_iter);
    let parts = parts.unwrap_or_else(|| vec![position]);
    parts.into_iter().map(|part| game.canonical(part)).collect()
}

/// The recursive definition of a heap game. [`Solver`](crate::Solver) is far faster.
impl Impartial for Game {
    type Position = Position;

    fn options(&self, position: &Position) -> impl Iterator<Item = Position> {
        Game::options(self, position)
    }

    fn convention(&self) -> Convention {
        Game::convention(self)
    }

    /// The rows that have a move, sorted.
    fn canonical(&self, position: Position) -> Position {
        position.sorted(|size| self.rule.has_move(size))
    }

    fn allocated_bytes(&self, position: &Position) -> usize {
        position.allocated_bytes()
    }
}
