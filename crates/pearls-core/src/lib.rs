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
//! | to | see |
//! | --- | --- |
//! | write a game program: matches, opponents, levels | [`play`] |
//! | study normal play: Grundy values and their periods | [`normal`] |
//! | study misère play: the genus and quotients | [`misere`] |
//! | solve a game of your own, by its tree | [`tree`] |
//!
#![doc = include_str!("../guide/games.md")]
//!
//! # Features
//!
//! - `memo` (default): hashed memo tables for the game-tree search.
//! - `parallel`: threads for a long [`PeriodSearch`].
//! - `serde`: saving and loading, validated on the way in. Each type gives its form.
//! - `arbitrary`: positions, moves, games and matches, to fuzz your own code on.

#![forbid(unsafe_code)]
#![cfg_attr(docsrs, feature(doc_cfg))]

pub mod misere;
pub mod normal;
pub mod play;
pub mod tree;

mod bouton;
mod budget;
mod description;
#[cfg(feature = "arbitrary")]
mod fuzzing;
mod game;
mod hashing;
mod moves;
mod names;
mod notation;
mod outcome;
mod period;
mod position;
mod question;
mod reader;
mod record;
mod rule;
#[cfg(feature = "serde")]
mod serialize;
mod solver;
mod sorting;
mod tame;
mod text;
mod valuation;

pub use budget::SolveError;
pub use game::Game;
#[doc(no_inline)]
pub use misere::{Quotient, QuotientErrorKind, QuotientOptions, QuotientSearch};
pub use moves::{Move, MoveError};
#[doc(no_inline)]
pub use normal::{Period, PeriodOptions, PeriodSearch};
pub use outcome::{Convention, Outcome};
pub use parlour_base::{Status, Task};
#[doc(no_inline)]
pub use play::{Match, Opponent, Player, Strength};
pub use position::Position;
pub use question::{Budgeted, Question};
pub use solver::{Solver, SolverOptions, SumSolver};
pub use text::{ParseError, ParseErrorKind};
#[doc(no_inline)]
pub use tree::{Catalog, FnGame, Impartial, Search, SearchOptions, Sum};
