//! Reading a JSON level's text.

use super::document::Document;
use super::keys;
use crate::level::error::LevelError;
use crate::level::format::lines::Parsed;

/// Whether a line opens an object, or has a key that shows that the opening is lost.
pub(crate) fn starts(line: &str) -> bool {
    let line = line.trim_start();
    line.starts_with('{') || (line.starts_with('"') && line.contains("\":"))
}

/// Reads a text that starts on line `first_line` of its file.
pub(crate) fn read(text: &str, first_line: usize) -> Parsed {
    // A level that was pasted from Markdown ends in a fence.
    let text = text.trim_end().trim_end_matches("```");
    let document = document(text, first_line)?;
    let (lesson, warnings) = keys::review(text, first_line)?;
    Ok((document.level(lesson)?, warnings))
}

fn document(text: &str, first_line: usize) -> Result<Document, LevelError> {
    // Outside the lesson the only strings are keys, whose letter case does not matter.
    let mut text = text.replace('\u{a0}', " ");
    text.make_ascii_lowercase();
    serde_json::from_str(&text).map_err(|error| {
        let message = error.to_string();
        let cause = match message
            .rsplit_once(" at line ")
            .map_or(&*message, |parts| parts.0)
        {
            "expected ident" | "expected value" => "expected a finite number, a list or an object",
            cause => &cause.replace("expected f64", "expected a number"),
        };
        let lines_above = error.line().saturating_sub(1);
        let line = text.split('\n').nth(lines_above).unwrap_or_default();
        // serde_json counts columns in bytes.
        let column = line
            .char_indices()
            .take_while(|&(index, _)| index < error.column())
            .count();
        let cause: String = cause.chars().take(200).collect();
        LevelError::syntax(first_line + lines_above, Some(column.max(1)), cause)
    })
}
