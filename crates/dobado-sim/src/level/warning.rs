//! What a level's file holds, or cannot hold, that its author should know about.

use std::fmt;

/// Something that was ignored, guessed or lost when a level was read or written.
///
/// ```
/// # use dobado_sim::LevelFile;
/// let file: LevelFile = "o---o---o\n| S . G |\no---o---o".parse()?;
/// let warning = &file.warnings()[0];
/// assert_eq!(warning.location(), Some((2, 5)));
/// assert_eq!(warning.message(), "a dot is an unknown wall, which is left open (1 in all)");
/// # Ok::<(), dobado_sim::level::LevelError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LevelWarning {
    location: Option<(usize, usize)>,
    message: String,
}

impl LevelWarning {
    pub(crate) fn new(location: Option<(usize, usize)>, message: impl Into<String>) -> Self {
        let message = message.into();
        Self { location, message }
    }

    /// The line and the column, from 1, if it is about a place in a text.
    pub fn location(&self) -> Option<(usize, usize)> {
        self.location
    }

    /// The warning in words, without its place.
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl fmt::Display for LevelWarning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((line, column)) = self.location {
            write!(f, "line {line}, column {column}: ")?;
        }
        f.write_str(&self.message)
    }
}
