//! A position as one line of a list, which a spreadsheet may have written.

use crate::position::Position;
use crate::text::{ParseError, ParseErrorKind};

const SEPARATORS: [char; 3] = [',', ';', '\t'];

impl Position {
    /// Reads one line of a list of positions; `None` if it is blank or only a comment.
    ///
    /// Besides what `FromStr` reads, the line may be a spreadsheet's row: cells may be quoted or
    /// end in `.0`, and the last ones may be empty. `#` starts a comment, unless it starts a cell
    /// such as `#N/A`.
    ///
    /// # Errors
    ///
    /// If a cell is no number, or could be either one number or two, as `"1,500"` could.
    ///
    /// ```
    /// # use pearls_core::Position;
    /// assert_eq!(Position::from_record(r#""3","4",, # two rows"#), Ok(Some([3, 4].into())));
    /// assert_eq!(Position::from_record(",,"), Ok(None));
    /// assert!(Position::from_record("#N/A,2,3").is_err());
    /// ```
    pub fn from_record(line: &str) -> Result<Option<Self>, ParseError> {
        let is_filler = |c: char| c.is_whitespace() || ",;\"\u{feff}".contains(c);
        let line = without_comment(line).trim_end_matches(is_filler);
        if line.is_empty() {
            return Ok(None);
        }
        if let Some(at) = comma_in_number(line) {
            return Err(ParseError::at(line, at, ParseErrorKind::CommaInCell));
        }
        // Spaces stand for what is dropped, so that an error has its true column.
        let mut cleaned = String::with_capacity(line.len());
        for cell in line
            .replace('"', " ")
            .split_inclusive([',', ';', '\t', ' '])
        {
            let number = cell.trim_end_matches(is_filler);
            let whole = number.strip_suffix(".0").or(number.strip_suffix(".00"));
            let whole = whole.unwrap_or(number);
            cleaned.push_str(whole);
            cleaned.push_str(&" ".repeat(number.len() - whole.len()));
            cleaned.push_str(&cell[number.len()..]);
        }
        cleaned.parse().map(Some)
    }
}

fn without_comment(line: &str) -> &str {
    let Some((before, after)) = line.split_once('#') else {
        return line;
    };
    let length = after
        .find([',', ';', '\t', ' ', '"'])
        .unwrap_or(after.len());
    let (word, rest) = after.split_at(length);
    let is_capitals = word.starts_with(char::is_uppercase) && !word.contains(char::is_lowercase);
    let is_error_value = word.contains(['/', '!', '?']) || rest.starts_with(SEPARATORS);
    if before.ends_with([',', ';', '"']) && !word.is_empty() || is_capitals && is_error_value {
        line
    } else {
        before
    }
}

/// Where a comma stands between digits inside a cell, as a decimal or a thousands mark would.
fn comma_in_number(line: &str) -> Option<usize> {
    let has_other_separators = line.trim_start().contains([';', '\t']);
    let is_one_cell = line.matches('"').count() == 1 && line.starts_with('"');
    let mut is_quoted = false;
    for (at, sign) in line.char_indices() {
        is_quoted ^= sign == '"';
        if sign != ',' || !line[..at].ends_with(|c: char| c.is_ascii_digit()) {
            continue;
        }
        let digits_after = line[at + 1..]
            .bytes()
            .take_while(u8::is_ascii_digit)
            .count();
        // A cell that is the whole line may hold a list, unless it looks like thousands.
        let is_doubtful = if is_one_cell {
            digits_after == 3
        } else {
            digits_after > 0 && (is_quoted || has_other_separators)
        };
        if is_doubtful {
            return Some(at);
        }
    }
    None
}
