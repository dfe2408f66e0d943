#![doc = include_str!("../../guide/fate.md")]

mod emitter;
mod growth;
mod growth_period;
mod identify;
mod moment;
mod naming;
mod onset;
mod options;
mod search;
pub(crate) mod settler;
mod settling;
mod ships;
#[cfg(feature = "bitboard")]
mod shortcut;
mod verdict;
mod watch;

pub use crate::object::error::ObjectError;
pub use crate::object::placed::Object;
pub use crate::object::tally::Tally;
pub use emitter::found::{Emitter, EmitterKind};
pub use identify::identity::Identity;
pub use identify::search::IdentitySearch;
pub use options::FateOptions;
pub use search::FateSearch;
pub use settler::{Settler, SettlerOptions};
pub use ships::ShipFinder;
pub use verdict::{Fate, FateKind};
