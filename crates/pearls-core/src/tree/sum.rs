//! The sum of two games of any kinds.

use super::impartial::{Impartial, components};
use crate::outcome::Convention;

/// Two games side by side: a move is a move in either. Sums nest.
///
/// A position has one of each game, or `None` for a game that is left out. For heap games alone,
/// [`SumSolver`](crate::SumSolver) is far faster.
///
/// ```
/// # use pearls_core::{Convention, FnGame, Game, Position, Search, Sum};
/// let halving = FnGame::new(Convention::Normal, |&n: &u32| n.div_ceil(2)..n);
/// let mut search = Search::new(Sum::new(Game::default(), halving, Convention::Normal));
/// let best = search.winning_move(&(Some(Position::from([5])), Some(6)))?;
/// assert_eq!(best, Some((Some(Position::from([3])), Some(6))));
/// # Ok::<(), pearls_core::SolveError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Sum<A, B> {
    left: A,
    right: B,
    convention: Convention,
}

impl<A, B> Sum<A, B> {
    /// The sum under `convention`. The games' own conventions play no part.
    pub fn new(left: A, right: B, convention: Convention) -> Self {
        Self {
            left,
            right,
            convention,
        }
    }
}

impl<A: Impartial, B: Impartial> Impartial for Sum<A, B> {
    type Position = (Option<A::Position>, Option<B::Position>);

    fn options(&self, (a, b): &Self::Position) -> impl Iterator<Item = Self::Position> {
        let left = a.iter().flat_map(|a| self.left.options(a));
        let right = b.iter().flat_map(|b| self.right.options(b));
        left.map(|a| (Some(a), b.clone()))
            .chain(right.map(|b| (a.clone(), Some(b))))
    }

    fn convention(&self) -> Convention {
        self.convention
    }

    fn canonical(&self, (a, b): Self::Position) -> Self::Position {
        (
            a.map(|a| self.left.canonical(a)),
            b.map(|b| self.right.canonical(b)),
        )
    }

    fn components(&self, (a, b): &Self::Position) -> Option<impl Iterator<Item = Self::Position>> {
        let left = a.iter().flat_map(|a| components(&self.left, a.clone()));
        let right = b.iter().flat_map(|b| components(&self.right, b.clone()));
        Some(
            left.map(|a| (Some(a), None))
                .chain(right.map(|b| (None, Some(b)))),
        )
    }

    fn size(&self, (a, b): &Self::Position) -> usize {
        let left = a.as_ref().map_or(0, |a| self.left.size(a));
        left.saturating_add(b.as_ref().map_or(0, |b| self.right.size(b)))
    }

    fn allocated_bytes(&self, (a, b): &Self::Position) -> usize {
        a.as_ref().map_or(0, |a| self.left.allocated_bytes(a))
            + b.as_ref().map_or(0, |b| self.right.allocated_bytes(b))
    }
}
