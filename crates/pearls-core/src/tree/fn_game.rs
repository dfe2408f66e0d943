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
