//! Conway's Life and its rule families: file formats, SIMD engines, HashLife and analyses.
//!
//! Bytes become a [`Pattern`] with its [`Rule`], through [`PatternFile`] or `parse`. A
//! [`Universe`] runs it on the fastest engine that it finds. On top of that, [`FateSearch`] tells
//! how a pattern ends, [`History`] steps backward, and [`Duel`] is Life for two.
//!
//! ```
//! use life_core::{Format, Pattern, Universe};
//!
//! let glider: Pattern = "bo$2bo$3o!".parse()?;
//! let mut universe = Universe::new(&glider)?;
//! universe.advance(400)?;
//! assert!(universe.cells().eq(glider.translate(100, 100).cells()));
//! assert!(universe.to_pattern().write(Format::Rle)?.contains("Pos=100,100"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | feature | default | adds |
//! | --- | --- | --- |
//! | `bitboard` | on | SIMD engines, dense and tiled |
//! | `hashlife` | on | HashLife |
//! | `rule-files` | off | Golly's rule tables and trees, and WireWorld |
//! | `larger-than-life` | off | Larger than Life, weighted and triangular rules |
//! | `parallel` | off | threads |
//! | `gzip` | off | compressed patterns |
//! | `sat` | off | the search for a pattern's parent |
//! | `periodic` | off | the search for oscillators and spaceships |
//! | `census` | off | the soup census |
//! | `serde`, `arbitrary` | off | saving values; fuzzing your own code on them |

#![forbid(unsafe_code)]
#![cfg_attr(docsrs, feature(doc_cfg))]

mod ash;
#[cfg(feature = "bitboard")]
pub mod board;
#[cfg(feature = "census")]
pub mod census;
mod decode;
pub mod duel;
mod engine;
pub mod fate;
pub mod format;
#[cfg(feature = "arbitrary")]
mod fuzzing;
mod geometry;
mod hash;
pub mod history;
#[cfg(any(feature = "bitboard", feature = "hashlife"))]
mod kernel;
pub mod matching;
mod number;
mod object;
#[cfg(feature = "sat")]
pub mod parent;
pub mod pattern;
#[cfg(feature = "periodic")]
pub mod periodic;
pub mod rule;
#[cfg(any(feature = "serde", feature = "census"))]
mod rule_text;
#[cfg(any(feature = "sat", feature = "periodic"))]
mod sat;
#[cfg(feature = "serde")]
mod serialize;
mod stepping;
mod union_find;
pub mod universe;

#[cfg(feature = "bitboard")]
#[doc(no_inline)]
pub use board::Board;
#[cfg(feature = "census")]
#[doc(no_inline)]
pub use census::{Census, CensusError, CensusOptions, Shard, ShardError, SoupSymmetry};
#[doc(no_inline)]
pub use duel::{
    Duel, DuelError, DuelForm, DuelMove, DuelOpponent, DuelOptions, DuelOutcome, Player,
};
#[doc(no_inline)]
pub use fate::{
    Fate, FateKind, FateSearch, Identity, IdentitySearch, Object, ObjectError, Settler,
};
#[doc(no_inline)]
pub use format::{
    Format, PatternFile, ReadError, ReadErrorKind, ReadOptions, ReadWarning, WriteError,
};
pub use geometry::{Bounds, Cell, Rect};
#[doc(no_inline)]
pub use history::{History, HistoryError};
#[doc(no_inline)]
pub use matching::{Match, MatchError, MatchSearch, Matches};
pub use number::{Coordinate, Count, NumberError};
#[cfg(feature = "sat")]
#[doc(no_inline)]
pub use parent::{ParentError, ParentOutcome, ParentSearch};
pub use parlour_base::{Status, Task};
#[doc(no_inline)]
pub use pattern::{Cells, Combination, Pattern, PatternError, Reflection};
#[cfg(feature = "periodic")]
#[doc(no_inline)]
pub use periodic::{
    BoxSymmetry, KnownCells, PeriodicError, PeriodicOptions, PeriodicOutcome, PeriodicSearch,
};
#[doc(inline)]
pub use rule::Rule;
#[doc(no_inline)]
pub use rule::{Grid, Neighbourhood, RuleError, RuleErrorKind, Transition};
#[cfg(feature = "rule-files")]
#[doc(no_inline)]
pub use rule::{RuleFileError, RuleFileErrorKind, RuleFiles};
#[doc(no_inline)]
pub use universe::{Engine, Progress, Universe, UniverseError, UniverseOptions, Viewport};
