//! The two sides of a duel, their moves, and how it can end.

use std::fmt;
use std::str::FromStr;

use super::error::DuelError;

/// A side in a [`Duel`](crate::Duel).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Player {
    /// Moves first, sets up on the left, and has the cells of state 1.
    First,
    /// Moves second, sets up on the right, and has the cells of state 2.
    Second,
}

impl Player {
    /// The opponent.
    ///
    /// ```
    /// # use life_core::Player;
    /// assert_eq!(Player::First.other().state(), 2);
    /// ```
    #[must_use]
    pub const fn other(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }

    /// The state of this player's cells in the rule Immigration.
    pub const fn state(self) -> u8 {
        self as u8 + 1
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::First => "the first player",
            Self::Second => "the second player",
        })
    }
}

/// A turn in a [`Duel`](crate::Duel): a cell to add, and one of the opponent's to remove.
///
/// It prints as `add 1,2 remove -3,4`, and is read from that or from the four numbers alone.
///
/// ```
/// # use life_core::DuelMove;
/// assert_eq!("1 2 -3 4".parse(), Ok(DuelMove::new((1, 2), (-3, 4))));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct DuelMove {
    add: (i64, i64),
    remove: (i64, i64),
}

impl DuelMove {
    /// Each place is an `(x, y)`.
    pub const fn new(add: (i64, i64), remove: (i64, i64)) -> Self {
        Self { add, remove }
    }

    /// The dead cell that becomes the mover's.
    pub const fn add(&self) -> (i64, i64) {
        self.add
    }

    /// The opponent's cell that dies.
    pub const fn remove(&self) -> (i64, i64) {
        self.remove
    }
}

impl fmt::Display for DuelMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (x, y) = self.add;
        let (u, v) = self.remove;
        write!(f, "add {x},{y} remove {u},{v}")
    }
}

impl FromStr for DuelMove {
    type Err = DuelError;

    fn from_str(text: &str) -> Result<Self, DuelError> {
        let words = text.split(|c: char| c.is_whitespace() || ",()".contains(c));
        let words: Vec<_> = words.filter(|word| !word.is_empty()).take(7).collect();
        let numbers = match words[..] {
            [x, y, u, v] => [x, y, u, v],
            [add, x, y, remove, u, v]
                if add.eq_ignore_ascii_case("add") && remove.eq_ignore_ascii_case("remove") =>
            {
                [x, y, u, v]
            }
            _ => return Err(DuelError::Syntax),
        };
        match numbers.map(str::parse) {
            [Ok(x), Ok(y), Ok(u), Ok(v)] => Ok(Self::new((x, y), (u, v))),
            _ => Err(DuelError::Syntax),
        }
    }
}

/// How a [`Duel`](crate::Duel) ended. All but `Won` are draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum DuelOutcome {
    /// All the live cells are this player's.
    Won(Player),
    /// No cell is alive.
    Extinct,
    /// The board is as it once was, with the same player to move.
    Repeated,
    /// The [limit](crate::DuelOptions::generation_limit) of generations was reached.
    Limit,
}

impl fmt::Display for DuelOutcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Won(player) => write!(f, "{player} wins"),
            Self::Extinct => f.write_str("a draw: no cell is alive"),
            Self::Repeated => f.write_str("a draw: the position repeats"),
            Self::Limit => f.write_str("a draw: the limit of generations is reached"),
        }
    }
}
