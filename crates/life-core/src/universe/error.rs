//! Why a universe refuses.

use crate::engine::Engine;
use crate::number::Count;
use crate::rule::Grid;

/// Why a [`Universe`](crate::Universe) could not be made, edited or advanced.
///
/// An edit that fails changes nothing. An advance that fails leaves the universe whole at the last
/// generation that it reached.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum UniverseError {
    /// The engine's feature is off.
    #[error("the {engine} engine was not built: turn on the feature `{engine}`")]
    #[non_exhaustive]
    EngineNotBuilt {
        /// The engine that was asked for.
        engine: Engine,
    },
    /// The engine runs only on the open plane.
    #[error("the {engine} engine runs only on the open plane, and this rule's grid is bounded")]
    #[non_exhaustive]
    BoundedGrid {
        /// The engine that was asked for.
        engine: Engine,
    },
    /// The engine does not run rules of this family.
    #[error("the {engine} engine does not run {family}")]
    #[non_exhaustive]
    UnsupportedFamily {
        /// The engine that was asked for.
        engine: Engine,
        /// The family, as a plural.
        family: &'static str,
    },
    /// No engine runs the rule on its grid.
    #[error("{why}")]
    #[non_exhaustive]
    UnsupportedGrid {
        /// The reason.
        why: &'static str,
    },
    /// The cells do not fit in the memory that the options allow.
    #[error("the {engine} engine needs more than the memory limit of {limit} bytes")]
    #[non_exhaustive]
    MemoryLimit {
        /// The engine that was running.
        engine: Engine,
        /// The limit, in bytes.
        limit: u64,
    },
    /// Life has gone further from the origin than the engine reaches.
    #[error("the {engine} engine reaches only 2^{bits} cells from the origin")]
    #[non_exhaustive]
    TooFar {
        /// The engine that was running.
        engine: Engine,
        /// The log of its reach.
        bits: u32,
    },
    /// A pattern is wider or higher than the grid, so it can be neither wrapped nor moved in.
    #[error("the pattern is {width} x {height} cells, and does not fit the rule's grid of {} x {}", side(grid.width()), side(grid.height()))]
    #[non_exhaustive]
    DoesNotFit {
        /// The pattern's width.
        width: Count,
        /// The pattern's height.
        height: Count,
        /// The grid.
        grid: Grid,
    },
    /// A cell was to be set beyond an edge that is not joined to another.
    #[error("the cell at ({x}, {y}) is outside the rule's grid")]
    #[non_exhaustive]
    OutsideGrid {
        /// The cell's column.
        x: i64,
        /// The cell's row.
        y: i64,
    },
    /// An edit uses a state that the rule lacks.
    #[error("there is no state {state} in a rule of {states} states")]
    #[non_exhaustive]
    NoSuchState {
        /// The state that was asked for.
        state: u8,
        /// How many the rule has, counting from 0.
        states: u16,
    },
    /// A buffer is not the size of its viewport.
    #[error("the viewport has {pixels} pixels, but the buffer has {bytes} bytes")]
    #[non_exhaustive]
    BufferSize {
        /// The viewport's width times its height.
        pixels: u64,
        /// The buffer's length.
        bytes: usize,
    },
}

fn side(length: u32) -> String {
    match length {
        0 => "any".to_owned(),
        _ => length.to_string(),
    }
}
