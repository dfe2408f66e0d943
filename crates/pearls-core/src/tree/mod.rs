#![doc = include_str!("../../guide/tree.md")]

mod batch;
mod catalog;
mod couples;
mod engines;
mod fn_game;
mod goal;
mod impartial;
mod memo;
mod scan;
mod search;
mod sum;
mod table;
mod walk;

pub use self::catalog::Catalog;
pub use self::fn_game::{FnGame, IndexedGame};
pub(crate) use self::goal::{Goal, LOST};
pub use self::impartial::Impartial;
pub(crate) use self::scan::{Engine, Scan, Sought, pick};
pub use self::search::{Search, SearchOptions};
pub use self::sum::Sum;
pub(crate) use self::walk::{KnownGenus, Walk};
