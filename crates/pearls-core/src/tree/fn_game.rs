//! A game given as a closure.

use std::fmt;
use std::hash::Hash;
use std::marker::PhantomData;

use super::impartial::Impartial;
use crate::outcome::Convention;

/// An [`Impartial`] game whose options come from a closure.
///
/// ```
/// # use pearls_core::{Convention, FnGame, Search};
/// let squares = FnGame::new(Convention::Normal, |&coins: &u32| {
///     (1..=coins.isqrt()).map(move |root| coins - root * root)
/// });
/// assert_eq!(Search::new(squares).winning_move(&21)?, Some(20));
/// # Ok::<(), pearls_core::SolveError>(())
/// ```
#[derive(Clone)]
pub struct FnGame<P, F> {
    convention: Convention,
    options: F,
    position: PhantomData<fn(&P)>,
}

impl<P, F> FnGame<P, F> {
    /// The game in which `options` lists every position one move away.
    pub fn new<I: IntoIterator<Item = P>>(convention: Convention, options: F) -> Self
    where
        F: Fn(&P) -> I,
    {
        Self {
            convention,
            options,
            position: PhantomData,
        }
    }

    /// The same game with an [`index`](Impartial::index): a small number for each position, which
    /// no other position may share. A search then keeps its values in an array.
    ///
    /// ```
    /// # use pearls_core::{Convention, FnGame, Search};
    /// let rook = FnGame::new(Convention::Normal, |&(x, y): &(usize, usize)| {
    ///     (0..x).map(move |x| (x, y)).chain((0..y).map(move |y| (x, y)))
    /// });
    /// let mut search = Search::new(rook.with_index(|&(x, y)| 100 * x + y));
    /// assert_eq!(search.grundy_value(&(99, 60))?, 99 ^ 60);
    /// # Ok::<(), pearls_core::SolveError>(())
    /// ```
    pub fn with_index<N: Fn(&P) -> usize>(self, index: N) -> IndexedGame<P, F, N> {
        IndexedGame { game: self, index }
    }
}

impl<P: Clone + Eq + Hash, F: Fn(&P) -> I, I: IntoIterator<Item = P>> Impartial for FnGame<P, F> {
    type Position = P;

    fn options(&self, position: &P) -> impl Iterator<Item = P> {
        (self.options)(position).into_iter()
    }

    fn convention(&self) -> Convention {
        self.convention
    }
}

impl<P, F> fmt::Debug for FnGame<P, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FnGame")
            .field("convention", &self.convention)
            .finish_non_exhaustive()
    }
}

/// The game of [`FnGame::with_index`].
#[derive(Clone)]
pub struct IndexedGame<P, F, N> {
    game: FnGame<P, F>,
    index: N,
}

impl<P, F, I, N> Impartial for IndexedGame<P, F, N>
where
    P: Clone + Eq + Hash,
    F: Fn(&P) -> I,
    I: IntoIterator<Item = P>,
    N: Fn(&P) -> usize,
{
    type Position = P;

    fn options(&self, position: &P) -> impl Iterator<Item = P> {
        self.game.options(position)
    }

    fn convention(&self) -> Convention {
        self.game.convention
    }

    fn index(&self, position: &P) -> Option<usize> {
        Some((self.index)(position))
    }
}

impl<P, F, N> fmt::Debug for IndexedGame<P, F, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("IndexedGame")
            .field(&self.game)
            .finish_non_exhaustive()
    }
}
