//! Why a level is refused.

use std::fmt;

use crate::geometry::{MAX_UNITS, Point};

/// One of the things in a level. The numbers index the level's lists, and print counted from 1.
///
/// ```
/// # use dobado_sim::level::LevelObject;
/// assert_eq!(LevelObject::Obstacle(0).to_string(), "obstacle 1");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LevelObject {
    /// The arena.
    Arena,
    /// A solid rectangle.
    Obstacle(usize),
    /// A thin wall.
    Segment(usize),
    /// An objective.
    Objective(usize),
    /// A starting point.
    StartingPoint(usize),
    /// One of the [other goals](crate::Level::other_goals).
    OtherGoal(usize),
}

impl fmt::Display for LevelObject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, index) = match *self {
            Self::Arena => return f.write_str("the arena"),
            Self::Obstacle(index) => ("obstacle", index),
            Self::Segment(index) => ("segment", index),
            Self::Objective(index) => ("objective", index),
            Self::StartingPoint(index) => ("starting point", index),
            Self::OtherGoal(index) => ("other goal", index),
        };
        write!(f, "{name} {}", index.saturating_add(1))
    }
}

/// A level that cannot be read or built. It names a place in the text, or an object, or both.
///
/// ```
/// # use dobado_sim::Level;
/// let error = "o---o\n| ? |\no---o".parse::<Level>().unwrap_err();
/// assert_eq!((error.line, error.column), (Some(2), Some(3)));
/// assert_eq!(error.to_string(), "line 2, column 3: expected `S`, `G` or a space, found '?'");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct LevelError {
    /// The line, from 1, if the fault is at a place in a text.
    pub line: Option<usize>,
    /// The column in that line, from 1, if it is known.
    pub column: Option<usize>,
    /// What is wrong.
    pub kind: LevelErrorKind,
}

impl fmt::Display for LevelError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.line, self.column) {
            (Some(line), Some(column)) => write!(f, "line {line}, column {column}: ")?,
            (Some(line), None) => write!(f, "line {line}: ")?,
            (None, _) => {}
        }
        self.kind.fmt(f)
    }
}

impl LevelError {
    pub(crate) fn on_line(line: usize, kind: LevelErrorKind) -> Self {
        Self {
            line: Some(line),
            column: None,
            kind,
        }
    }

    pub(crate) fn syntax(line: usize, column: Option<usize>, message: impl Into<String>) -> Self {
        let kind = LevelErrorKind::Syntax(message.into());
        Self {
            line: Some(line),
            column,
            kind,
        }
    }
}

impl From<LevelErrorKind> for LevelError {
    fn from(kind: LevelErrorKind) -> Self {
        Self {
            line: None,
            column: None,
            kind,
        }
    }
}

/// What is wrong with a level.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LevelErrorKind {
    /// The text is in none of the formats.
    #[error(
        "not a level: expected JSON, a micromouse maze (`o---o`, .num or .maz) or a list of walls as Lehman and Stanley's"
    )]
    UnknownFormat,
    /// The text breaks the rules of its format, as the message says.
    #[error("{0}")]
    Syntax(String),
    /// There is more of something than its limit allows.
    #[error("too many {what}: the limit is {limit}")]
    #[non_exhaustive]
    TooMany {
        /// What is counted.
        what: &'static str,
        /// The most that is allowed.
        limit: usize,
    },
    /// There is no objective.
    #[error("the level has no objective")]
    NoObjective,
    /// There is no starting point.
    #[error("the level has no starting point")]
    NoStartingPoint,
    /// An object reaches past [`Level::MAX_COORDINATE`](crate::Level::MAX_COORDINATE), or has a
    /// number that is not finite.
    #[error("{0} is out of range: the limit for coordinates is -{MAX_UNITS} to {MAX_UNITS}")]
    OutOfRange(LevelObject),
    /// An object's width or height is negative.
    #[error("{0} has a negative size")]
    NegativeSize(LevelObject),
    /// The arena or a robot has no area.
    #[error("{0} must have a size above zero")]
    ZeroSize(LevelObject),
    /// A starting point's velocity is no possible speed.
    #[error("the velocity of {0} must be from 0.01 to {MAX_UNITS}")]
    Velocity(LevelObject),
    /// The lesson's speed is out of range.
    #[error("in the lesson, the speed must be from 0.01 to {MAX_UNITS} units")]
    LessonSpeed,
    /// The lesson's turn is out of range.
    #[error("in the lesson, the turn must be from 1 to 359 degrees")]
    LessonTurn,
    /// The level's walls cannot be written in a format, for the reason given.
    #[error("{0}")]
    Unwritable(&'static str),
    /// A robot would start partly or wholly outside the arena.
    #[error("the robot of {start}, at {position}, is not inside the arena")]
    #[non_exhaustive]
    StartOutside {
        /// The starting point.
        start: LevelObject,
        /// The robot's centre.
        position: Point,
    },
    /// A robot would start in something solid.
    #[error("the robot of {start}, at {position}, overlaps {solid}")]
    #[non_exhaustive]
    StartInSolid {
        /// The starting point.
        start: LevelObject,
        /// The robot's centre.
        position: Point,
        /// The first obstacle or segment that it overlaps.
        solid: LevelObject,
    },
}
