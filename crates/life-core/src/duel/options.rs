//! The board and the form of a duel.

use super::board::Board;
use super::error::DuelError;
use crate::rule::{Grid, Rule, Topology};

const SIDES: std::ops::RangeInclusive<u32> = 3..=128;

/// Every position is kept, to tell a repeat and to undo.
const MAX_GENERATIONS: u64 = 100_000;

/// The ways to play a [`Duel`](crate::Duel).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum DuelForm {
    /// Before each generation one player, by turns, adds a cell and removes one of the other's.
    #[default]
    Turns,
    /// Each side sets up a pattern, and then both watch.
    Watch,
}

/// The board and the form of a [`Duel`](crate::Duel). They are checked when it is set up.
///
/// ```
/// # use life_core::{Duel, DuelOptions, rule::Topology};
/// let options = DuelOptions::new().size(30, 10).topology(Topology::Plane).generation_limit(50);
/// assert_eq!(Duel::random(1, options)?.board().width(), 30);
/// # Ok::<(), life_core::DuelError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct DuelOptions {
    pub(super) width: u32,
    pub(super) height: u32,
    topology: Topology,
    pub(super) form: DuelForm,
    pub(super) generation_limit: u64,
}

impl DuelOptions {
    /// Turns on a torus of 20 x 20 cells, for at most 10,000 generations.
    pub fn new() -> Self {
        Self {
            width: 20,
            height: 20,
            topology: Topology::Torus,
            form: DuelForm::Turns,
            generation_limit: 10_000,
        }
    }

    /// The board's columns and rows, each from 3 to 128.
    #[must_use]
    pub fn size(self, width: u32, height: u32) -> Self {
        Self {
            width,
            height,
            ..self
        }
    }

    /// A torus, or a plane with dead cells round it.
    #[must_use]
    pub fn topology(self, topology: Topology) -> Self {
        Self { topology, ..self }
    }

    /// Whether the players move, or only watch.
    #[must_use]
    pub fn form(self, form: DuelForm) -> Self {
        Self { form, ..self }
    }

    /// The generation at which the duel is called a draw: at most 100,000.
    #[must_use]
    pub fn generation_limit(self, generations: u64) -> Self {
        Self {
            generation_limit: generations,
            ..self
        }
    }

    /// Takes the board from a grid, unless that is the open plane.
    pub(super) fn on_grid(self, grid: Grid) -> Result<Self, DuelError> {
        if grid.is_open() {
            return Ok(self);
        }
        if !grid.is_plane() && !grid.is_plain_torus() {
            return Err(DuelError::Board);
        }
        Ok(self
            .size(grid.width(), grid.height())
            .topology(grid.topology()))
    }

    /// The empty board, and the rule with its grid.
    pub(super) fn build(&self) -> Result<(Board, Rule), DuelError> {
        let width = self.width;
        let height = self.height;
        if !SIDES.contains(&width) || !SIDES.contains(&height) {
            return Err(DuelError::Board);
        }
        if self.generation_limit > MAX_GENERATIONS {
            return Err(DuelError::GenerationLimit);
        }
        let letter = match self.topology {
            Topology::Plane => 'P',
            Topology::Torus => 'T',
            _ => return Err(DuelError::Board),
        };
        let rule = format!("Immigration:{letter}{width},{height}").parse();
        let board = Board::new(width as usize, height as usize, letter == 'T');
        Ok((board, rule.map_err(|_| DuelError::Board)?))
    }
}

impl Default for DuelOptions {
    fn default() -> Self {
        Self::new()
    }
}
