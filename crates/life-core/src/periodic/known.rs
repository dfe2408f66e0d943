//! The cells that a search must keep alive or dead, and their text form.

use std::fmt;
use std::str::FromStr;

use super::PeriodicError;
use crate::decode::INVISIBLE;

/// The widest and tallest picture that is read: that of the largest box.
const MAX_SIDE: usize = super::problem::MAX_SIDE as usize;

/// Cells that must be alive or dead. (0, 0) is the top left corner of the box.
///
/// The text form is a picture, in which `o` or `*` is alive, `.` is dead and `?` is free. A line
/// `generation N` starts the picture of that generation; the first is of generation 0. Blank lines,
/// comments after `#` or `!`, and a title on top are passed over.
///
/// ```
/// # use life_core::KnownCells;
/// let known: KnownCells = "?o\ngeneration 2\n?\n.".parse()?;
/// assert_eq!(known, KnownCells::new().alive(1, 0, 0).dead(0, 1, 2));
/// # Ok::<(), life_core::PeriodicError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct KnownCells(pub(super) Vec<KnownCell>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct KnownCell {
    pub generation: u32,
    pub y: u16,
    pub x: u16,
    pub alive: bool,
}

impl KnownCells {
    /// None yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a cell that must be in state 1.
    #[must_use]
    pub fn alive(self, x: u16, y: u16, generation: u32) -> Self {
        self.with(x, y, generation, true)
    }

    /// Adds a cell that must be in state 0.
    #[must_use]
    pub fn dead(self, x: u16, y: u16, generation: u32) -> Self {
        self.with(x, y, generation, false)
    }

    fn with(mut self, x: u16, y: u16, generation: u32, alive: bool) -> Self {
        self.0.push(KnownCell {
            generation,
            y,
            x,
            alive,
        });
        self
    }
}

fn is_mark(c: char) -> bool {
    matches!(c, 'o' | 'O' | '*' | '.' | '?')
}

/// The number of a line `generation N`, if it starts with that word.
fn heading(line: &str) -> Option<&str> {
    let (word, number) = line.trim().split_at_checked("generation".len())?;
    (word.eq_ignore_ascii_case("generation")).then(|| number.trim().trim_end_matches(':'))
}

impl FromStr for KnownCells {
    type Err = PeriodicError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut known = Self::new();
        let mut generation = 0;
        let mut y = 0;
        let mut has_rows = false;
        let lines = text.lines().flat_map(|line| line.split('\r'));
        for (line, text) in (1..).zip(lines) {
            let error = |column, cause: &str| PeriodicError::at(line, column, cause);
            let text = text.split(['#', '!']).next().unwrap_or_default();
            let text = text.trim_start_matches(INVISIBLE);
            let marks = || {
                let chars = (1..).zip(text.chars());
                chars.filter(|(_, c)| !c.is_whitespace() && !INVISIBLE.contains(c))
            };
            match heading(text).map(str::parse) {
                Some(Ok(number)) => {
                    generation = number;
                    y = 0;
                    continue;
                }
                Some(Err(_)) if has_rows => return Err(error(1, "expected `generation N`")),
                _ => {}
            }
            // A title is mostly other characters; a first row with a slip in it is not.
            let strangers = marks().filter(|&(_, c)| !is_mark(c)).count();
            if marks().next().is_none() || (!has_rows && 2 * strangers > marks().count()) {
                continue;
            }
            for (x, (column, mark)) in marks().enumerate() {
                if !is_mark(mark) {
                    return Err(error(column, "expected o (alive), . (dead) or ? (free)"));
                } else if x.max(y) >= MAX_SIDE {
                    return Err(error(
                        column,
                        "the picture is past the limit of 1024 x 1024",
                    ));
                } else if mark != '?' {
                    known = known.with(x as u16, y as u16, generation, mark != '.');
                }
            }
            y += 1;
            has_rows = true;
        }
        let cause = "expected rows of o (alive), . (dead) and ? (free)";
        (has_rows.then_some(known)).ok_or_else(|| PeriodicError::at(1, 1, cause))
    }
}

impl fmt::Display for KnownCells {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.is_empty() {
            return f.write_str("?");
        }
        // The generation in hand, and the place of the next mark.
        let mut pen = (0, 0, 0);
        for cell in &self.0 {
            let y = u32::from(cell.y);
            let x = u32::from(cell.x);
            if cell.generation != pen.0 || (y, x) < (pen.1, pen.2) {
                writeln!(f, "\ngeneration {}", cell.generation)?;
                pen = (cell.generation, 0, 0);
            }
            for _ in pen.1..y {
                f.write_str(if pen.2 == 0 { "?\n" } else { "\n" })?;
                pen.2 = 0;
            }
            let mark = if cell.alive { 'o' } else { '.' };
            write!(f, "{}{mark}", "?".repeat((x - pen.2) as usize))?;
            pen = (pen.0, y, x + 1);
        }
        Ok(())
    }
}
