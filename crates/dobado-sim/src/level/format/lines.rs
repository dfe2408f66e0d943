//! What the readers of all formats take and give.

use crate::level::checked::Level;
use crate::level::error::LevelError;
use crate::level::warning::LevelWarning;

/// A line without its ending, and its number from 1.
pub(super) type Line<'a> = (usize, &'a str);

/// What reading one format gives.
pub(crate) type Parsed = Result<(Level, Vec<LevelWarning>), LevelError>;

/// The lines that are not blank, whether they end in LF, CRLF or CR.
pub(super) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let lines = text.lines().flat_map(|line| line.split('\r'));
    (1..).zip(lines).filter(|(_, line)| !line.trim().is_empty())
}
