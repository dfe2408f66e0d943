//! Rows of results, in aligned columns or as CSV.

use std::fmt;
use std::io::{self, Write};

use ratatui::text::Span;

/// A header and rows of the same length.
pub(super) struct Table {
    rows: Vec<Vec<String>>,
}

/// A value that may be missing, as the text of a cell.
pub(super) fn optional(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

impl Table {
    pub(super) fn new(
        header: impl IntoIterator<Item: ToString>,
        rows: impl IntoIterator<Item = Vec<String>>,
    ) -> Self {
        let header = header.into_iter().map(|name| name.to_string()).collect();
        Self {
            rows: std::iter::once(header).chain(rows).collect(),
        }
    }

    pub(super) fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        for row in &self.rows {
            let fields: Vec<String> = row.iter().map(|cell| csv_field(cell)).collect();
            writeln!(out, "{}", fields.join(","))?;
        }
        Ok(())
    }
}

/// A field that no spreadsheet takes for a formula: an apostrophe goes before any sign that could
/// start one. That includes signs after a separator, as some locales split at `;` despite quotes.
fn csv_field(text: &str) -> String {
    let mut field = String::new();
    let mut at_start = true;
    for symbol in text.chars() {
        if at_start && "=+-@＝＋－＠".contains(symbol) {
            field.push('\'');
        }
        at_start =
            ",;\t\r\n".contains(symbol) || (at_start && (symbol.is_whitespace() || symbol == '"'));
        field.push(symbol);
    }
    if field.contains([',', ';', '"', '\t', '\r', '\n']) {
        format!("\"{}\"", field.replace('"', "\"\""))
    } else {
        field
    }
}

/// A column of names is set to the left, and the others to the right.
impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let header = &self.rows[0];
        let width = |cell: &str| Span::raw(cell).width();
        let widest = |column: usize| self.rows.iter().map(|row| width(&row[column])).max();
        let widths: Vec<usize> = (0..header.len()).filter_map(widest).collect();
        for row in &self.rows {
            let cells = row
                .iter()
                .zip(&widths)
                .zip(header)
                .map(|((cell, widest), name)| {
                    let padding = " ".repeat(widest - width(cell));
                    if ["program", "pupil"].contains(&name.as_str()) {
                        format!("{cell}{padding}")
                    } else {
                        padding + cell
                    }
                });
            writeln!(f, "{}", Vec::from_iter(cells).join("  ").trim_end())?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_field_can_become_a_formula() {
        for (text, field) in [
            ("lesson-1", "lesson-1"),
            ("=1+1", "'=1+1"),
            (" @x", " '@x"),
            ("a;-1", "\"a;'-1\""),
            ("\"=a\",b", "\"\"\"'=a\"\",b\""),
        ] {
            assert_eq!(csv_field(text), field);
        }
    }
}
