//! Boards from and to patterns and text.

use std::fmt;
use std::str::FromStr;

use super::cells::{Board, SIDE};
use super::error::BoardError;
use crate::geometry::Cell;
use crate::pattern::Pattern;
use crate::rule::{Grid, Rule};

fn torus() -> Grid {
    Grid::torus(SIDE as u32, SIDE as u32).expect("a board is within the limits of a grid")
}

impl Board {
    /// The live cells of a pattern, where they would lie on the grid `:T64,64`: a pattern without a
    /// position is centred. A History pattern's marks are left out.
    ///
    /// # Errors
    ///
    /// If a cell lies outside -32 to 31, or is dying, coloured or a wall.
    ///
    /// ```
    /// # use life_core::{Board, Pattern};
    /// let blinker: Pattern = "3o!".parse()?;
    /// assert!(Board::from_pattern(&blinker)?.cells().eq([(-1, 0), (0, 0), (1, 0)]));
    /// assert!(Board::from_pattern(&blinker.translate(30, 0)).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_pattern(pattern: &Pattern) -> Result<Self, BoardError> {
        let live = pattern.live_cells();
        let rule = live.rule().clone().with_grid(torus());
        let placed = live.with_rule(rule);
        if !placed.is_on_grid() {
            return Err(BoardError::Outside);
        }
        let mut board = Self::EMPTY;
        for Cell { x, y, state } in placed.cells() {
            if state != 1 {
                return Err(BoardError::State { x, y, state });
            }
            board.set(x, y, true);
        }
        Ok(board)
    }

    /// The live cells in their places, under `B3/S23:T64,64`. To go on on the open plane, or under
    /// another rule, call [`Pattern::with_rule`] on it.
    pub fn to_pattern(&self) -> Pattern {
        Pattern::from_cells(Rule::default().with_grid(torus()), self.cells())
    }
}

/// Reads any text that a [`Pattern`] can be read from.
impl FromStr for Board {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        Self::from_pattern(&text.parse()?)
    }
}

/// As RLE, with the position.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_pattern().fmt(f)
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Board ")?;
        f.debug_set().entries(self.cells()).finish()
    }
}
