//! Lines of numbers, which two formats are made of.

use super::lines::Line;
use crate::level::error::LevelError;

pub(super) fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|symbol: char| symbol.is_whitespace() || symbol == ',')
        .filter(|word| !word.is_empty())
}

fn number(word: &str) -> Option<f64> {
    word.parse().ok().filter(|number: &f64| number.is_finite())
}

/// Reads a line of exactly `N` numbers.
pub(super) fn numbers<const N: usize>(
    (line, text): Line<'_>,
    what: &str,
) -> Result<[f64; N], LevelError> {
    let fault =
        |found: String| LevelError::syntax(line, None, format!("expected {what}, found {found}"));
    let count = words(text).count();
    let mut values = [0.0; N];
    for (value, word) in values.iter_mut().zip(words(text)) {
        let clipped = || word.chars().take(40).collect::<String>();
        *value = number(word).ok_or_else(|| fault(format!("{:?}", clipped())))?;
    }
    match count {
        _ if count == N => Ok(values),
        1 => Err(fault("1 value".to_owned())),
        _ => Err(fault(format!("{count} values"))),
    }
}

/// The lines from the first that holds only numbers, without comments and Markdown fences.
pub(super) fn after_title<'a>(
    lines: impl Iterator<Item = Line<'a>> + Clone,
) -> impl Iterator<Item = Line<'a>> + Clone {
    lines
        .map(|(line, text)| (line, text.split('#').next().unwrap_or_default()))
        .filter(|(_, text)| words(text).next().is_some_and(|word| word != "```"))
        .skip_while(|(_, text)| words(text).any(|word| number(word).is_none()))
}
