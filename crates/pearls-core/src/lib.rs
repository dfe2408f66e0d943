//! Perfect play of Nim, octal and other impartial games, misère and normal.
//!
//! A [`Position`] is rows of pearls. By itself it plays *Pearls before swine*: take any number of
//! pearls from one row, and lose by taking the last.
//!
//! ```
//! use pearls_core::Position;
//!
//! let position = Position::from([3, 4, 5]);
//! let best = position.winning_move().expect("3 4 5 is a win");
//! assert_eq!(best.to_string(), "take 2 from row 1");
//! assert!(position.after(best)?.is_losing());
//! # Ok::<(), pearls_core::MoveError>(())
//! ```
//!
//! A [`Game`] is any subtraction, octal or other heap game, and a [`Solver`] plays it.
//!
//! ```
//! use pearls_core::{Outcome, Position, Solver};
//!
//! let mut kayles = Solver::new("kayles".parse()?);
//! assert_eq!(kayles.outcome(&Position::from([20]))?, Outcome::Losing);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | to | use |
//! | --- | --- |
//! | write a game program | [`Match`], [`Opponent`], [`Solver`], [`StartOptions`] |
//! | add games of different kinds | [`SumSolver`], [`Sum`] |
//! | study normal play | [`Game::grundy_values`], [`PeriodSearch`] |
//! | study misère play | [`QuotientSearch`], [`Quotient`], [`Genus`] |
//! | solve a game of your own | [`Impartial`], [`FnGame`], [`Search`], [`Catalog`], [`Game::from_fn`] |
//!
//! Long work takes a budget, fails with [`SolveError::Budget`] when it ends, and goes on at the
//! next call. Nothing here reads a file, a clock or the system's randomness.
//!
//! # Features
//!
//! - `memo` (default): hashed memo tables for the game-tree search.
//! - `parallel`: threads for a long [`PeriodSearch`].
//! - `serde`: saving and loading, validated on the way in. Each type gives its form.
//! - `arbitrary`: positions, moves, games and matches, to fuzz your own code on.

#![forbid(unsafe_code)]
#![cfg_attr(docsrs, feature(doc_cfg))]

mod bouton;
mod budget;
#[cfg(feature = "arbitrary")]
mod fuzzing;
mod game;
mod misere;
mod moves;
mod normal;
mod notation;
mod outcome;
mod period;
mod play;
mod position;
mod reader;
mod rule;
mod search;
#[cfg(feature = "serde")]
mod serialize;
mod solver;
mod text;
mod valuation;

pub use budget::SolveError;
pub use game::Game;
pub use misere::{
    Catalog, Element, Genus, Growth, Quotient, QuotientError, QuotientErrorKind, QuotientOptions,
    QuotientSearch,
};
pub use moves::{Move, MoveError};
pub use normal::{GrundyValues, PeriodOptions, PeriodSearch, Statistics};
pub use outcome::{Convention, Outcome};
pub use parlour_base::{Status, Task};
pub use period::Period;
pub use play::{Match, Player};
pub use position::Position;
pub use search::{FnGame, Impartial, Search, SearchOptions, Sum};
pub use solver::{Opponent, Solver, SolverOptions, StartOptions, Strength, SumSolver};
pub use text::{ParseError, ParseErrorKind};
