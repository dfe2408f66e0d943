//! The text form of known cells.
//!
//! A row that is misread gives a false "none". So a line is passed over only if it is plainly words,
//! and whatever could be read in two ways is refused.

use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;

use super::error::PeriodicError;
use super::known::KnownCells;
use crate::decode::INVISIBLE;

const MARKS: &str = "o (alive), . (dead), ? (free) or s (stable)";

/// The letters that people draw cells with, here or in other formats.
const CELL_LETTERS: &str = "oOsSxXbB";

/// What a picture is of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Heading {
    Generation(u32),
    /// Its `s` are cells of this period.
    Period(u32),
}

/// A row of a picture, without its comment and the blanks at its end.
struct Row<'a> {
    line: usize,
    text: &'a str,
    heading: Heading,
    is_first: bool,
    blank_lines_above: usize,
}

impl Row<'_> {
    fn indent(&self) -> usize {
        self.text.chars().take_while(|c| c.is_whitespace()).count()
    }

    fn error(&self, column: usize, cause: &str) -> PeriodicError {
        PeriodicError::at(self.line, column, cause)
    }
}

/// What the blanks in a text's rows mean.
#[derive(Clone, Copy, Debug)]
enum Blanks {
    /// They only set the marks apart.
    Separators,
    /// They are dead cells, as in a pattern that is drawn without dots.
    Dead,
}

fn is_mark(c: char) -> bool {
    matches!(c, 'o' | 'O' | '*' | '.' | '?' | 's' | 'S')
}

fn is_visible(c: char) -> bool {
    !c.is_whitespace() && !INVISIBLE.contains(&c)
}

/// Whether a text is words, and not a row in some other marks.
fn is_words(text: &str) -> bool {
    let is_no_cell = |c: &char| c.is_alphabetic() && !CELL_LETTERS.contains(*c);
    let letters = BTreeSet::from_iter(text.chars().filter(is_no_cell));
    let visible = text.chars().filter(|&c| is_visible(c)).count();
    let marks = text.chars().filter(|&c| is_mark(c)).count();
    letters.len() >= 2 && 2 * marks < visible
}

/// A line without its comment. A `#` that only cells follow is a cell itself, and stays.
fn uncommented(line: &str) -> &str {
    let line = line.split('!').next().unwrap_or_default();
    let is_no_cell = |c: char| c.is_alphanumeric() && !"oOsSxX".contains(c);
    match line.split_once('#') {
        Some((row, comment)) if comment.contains(is_no_cell) => row,
        _ => line,
    }
}

/// The heading that a line such as `generation 2` or `period 3` is.
fn heading(line: &str) -> Option<Heading> {
    let number = |word: &str| {
        let (start, rest) = line.trim().split_at_checked(word.len())?;
        let number = rest.trim_end_matches(':').trim().parse().ok();
        number.filter(|_| start.eq_ignore_ascii_case(word))
    };
    let generation = number("generation").map(Heading::Generation);
    generation.or(number("period").map(Heading::Period))
}

fn rows(text: &str) -> Vec<Row<'_>> {
    let lines = text.lines().map(|line| line.trim_end_matches('\r'));
    let lines = lines.flat_map(|line| line.split('\r'));
    let mut rows = Vec::new();
    let mut current = Heading::Generation(0);
    let mut is_first = true;
    let mut blank_lines = 0;
    let mut follows_comment = false;
    for (line, whole) in (1..).zip(lines) {
        let whole = whole.trim_start_matches(INVISIBLE);
        let text = uncommented(whole).trim_end_matches(|c| !is_visible(c));
        // A lone `#` among the comments on top is an empty comment.
        let is_comment = text.is_empty() || (follows_comment && is_first && text == "#");
        if !whole.contains(is_visible) {
            blank_lines += 1;
        } else if is_comment {
            follows_comment = whole.starts_with('#');
        } else if let Some(heading) = heading(text) {
            current = heading;
            is_first = true;
            blank_lines = 0;
        } else if !(rows.is_empty() && is_words(text)) {
            rows.push(Row {
                line,
                text,
                heading: current,
                is_first,
                blank_lines_above: blank_lines,
            });
            is_first = false;
            blank_lines = 0;
        }
    }
    rows
}

fn blanks(rows: &[Row<'_>]) -> Result<Blanks, PeriodicError> {
    let has = |marks: &[char]| rows.iter().any(|row| row.text.contains(marks));
    let margin = rows.iter().map(Row::indent).min().unwrap_or(0);
    if has(&['.']) {
        return Ok(Blanks::Separators);
    } else if !has(&['?', 's', 'S']) {
        // A margin may place the cells in the box, or only set the picture off in the file.
        let has_margin = |row: &&Row<'_>| margin > 0 || row.is_first && row.blank_lines_above > 0;
        let cause = "blanks before the picture could be cells: delete them, or write . for each";
        return match rows.iter().find(has_margin) {
            Some(row) => Err(row.error(1, cause)),
            None => Ok(Blanks::Dead),
        };
    }
    // Without dots, blanks could be dead cells, unless they stand between all marks alike.
    let has_gaps = rows.iter().any(|row| row.text.trim().contains([' ', '\t']));
    let is_regular = |row: &Row<'_>| {
        let mut words = row.text.split_whitespace();
        row.indent() == margin && (!has_gaps || words.all(|word| word.chars().count() == 1))
    };
    match rows.iter().find(|row| !is_regular(row)) {
        Some(row) => Err(row.error(1, "blanks could be cells here: write . (dead) or ? (free)")),
        None => Ok(Blanks::Separators),
    }
}

fn add_row(
    mut known: KnownCells,
    row: &Row<'_>,
    y: usize,
    blanks: Blanks,
) -> Result<KnownCells, PeriodicError> {
    let is_cell = |&(_, c): &(usize, char)| match blanks {
        Blanks::Separators => is_visible(c),
        Blanks::Dead => !INVISIBLE.contains(&c),
    };
    for (x, (column, mark)) in (1..).zip(row.text.chars()).filter(is_cell).enumerate() {
        if x.max(y) >= KnownCells::MAX_SIDE {
            return Err(row.error(column, "the picture is past the limit of 1024 x 1024"));
        }
        let (x, y) = (x as u16, y as u16);
        known = match (row.heading, mark) {
            (_, '?') => known,
            (Heading::Generation(_), 's' | 'S') => known.stable(x, y),
            (Heading::Generation(t), 'o' | 'O' | '*') => known.alive(x, y, t),
            (Heading::Generation(t), _) if mark == '.' || mark.is_whitespace() => {
                known.dead(x, y, t)
            }
            (Heading::Generation(_), _) => {
                return Err(row.error(column, &format!("expected {MARKS}")));
            }
            (Heading::Period(period), 's' | 'S') => known.repeating(x, y, period),
            (Heading::Period(_), _) => {
                let cause = "below `period N`, expected s (of that period) or ? (free)";
                return Err(row.error(column, cause));
            }
        };
    }
    Ok(known)
}

impl FromStr for KnownCells {
    type Err = PeriodicError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let rows = rows(text);
        if rows.is_empty() {
            let cause = format!("expected rows of {MARKS}");
            return Err(PeriodicError::at(1, 1, &cause));
        }
        let blanks = blanks(&rows)?;
        let mut known = Self::new();
        let mut y = 0;
        for row in &rows {
            let is_parted = !row.is_first && row.blank_lines_above > 0;
            if is_parted && matches!(blanks, Blanks::Separators) {
                let cause = "the blank line above could be a row: delete it, or write . or ? on it";
                return Err(row.error(1, cause));
            }
            y = if row.is_first {
                0
            } else {
                y + 1 + row.blank_lines_above
            };
            known = add_row(known, row, y, blanks)?;
        }
        Ok(known)
    }
}

impl fmt::Display for KnownCells {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_empty() {
            return f.write_str("?");
        }
        let fixed = self.fixed.iter().map(|cell| {
            let mark = if cell.alive { 'o' } else { '.' };
            (Heading::Generation(cell.generation), cell.x, cell.y, mark)
        });
        let repeating = self.repeating.iter();
        let repeating = repeating.map(|cell| (Heading::Period(cell.period), cell.x, cell.y, 's'));
        let mut current = Heading::Generation(0);
        // Where the next mark would go.
        let mut row = 0;
        let mut column = 0;
        for (heading, x, y, mark) in fixed.chain(repeating) {
            let (x, y) = (usize::from(x), usize::from(y));
            if heading != current || (y, x) < (row, column) {
                match heading {
                    Heading::Generation(t) => writeln!(f, "\ngeneration {t}")?,
                    Heading::Period(period) => writeln!(f, "\nperiod {period}")?,
                }
                current = heading;
                row = 0;
                column = 0;
            }
            while row < y {
                f.write_str(if column == 0 { "?\n" } else { "\n" })?;
                row += 1;
                column = 0;
            }
            write!(f, "{}{mark}", "?".repeat(x - column))?;
            column = x + 1;
        }
        Ok(())
    }
}
