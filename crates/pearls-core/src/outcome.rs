//! Who wins: the two conventions, and the two outcomes.

use std::fmt;

/// What the last move means. Its text, also with `serde`, is `"misere"` or `"normal"`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
pub enum Convention {
    /// Whoever makes the last move loses.
    #[default]
    Misere,
    /// Whoever makes the last move wins.
    Normal,
}

impl Convention {
    pub(crate) const fn other(self) -> Self {
        match self {
            Self::Misere => Self::Normal,
            Self::Normal => Self::Misere,
        }
    }
}

impl fmt::Display for Convention {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Misere => "misere",
            Self::Normal => "normal",
        })
    }
}

/// How a position ends for the player to move, with perfect play on both sides.
///
/// An impartial game has no draw, so there will be no third case. With `serde` it is
/// `"winning"` or `"losing"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
pub enum Outcome {
    /// The player to move wins: an N-position.
    Winning,
    /// The player to move loses: a P-position.
    Losing,
}

impl Outcome {
    pub(crate) const fn of(is_losing: bool) -> Self {
        if is_losing {
            Self::Losing
        } else {
            Self::Winning
        }
    }
}
