//! Reads a rule in any of its spellings: tells the family, and splits off the suffixes.

use super::error::{Fault, RuleError, RuleErrorKind};
use super::{Definition, Grid, Marks, Rule, Scheme, block, marks, names};

/// What the caller's rule files say to a name.
pub(super) enum Found {
    Absent,
    #[cfg(feature = "rule-files")]
    Rule(Rule),
    /// The caller wants to look before the name gets any other meaning.
    #[cfg(feature = "rule-files")]
    Unknown,
}

pub(super) const MARKS_REFUSED: RuleErrorKind = RuleErrorKind::Invalid(
    "History and Super follow only a two-state rule of range 1 that steps every generation alike",
);

type Files<'a> = &'a dyn Fn(&str) -> Found;

pub(super) fn rule(written: &str, files: Files) -> Result<Rule, RuleError> {
    let text: String = written.split_whitespace().collect();
    let (head, suffix) = text.split_once(':').unwrap_or((&text, ""));
    let parsed = without_grid(head, files)
        .map_err(|fault| Fault {
            left: fault.left + text.len() - head.len(),
            ..fault
        })
        .and_then(|rule| {
            let rule = rule.with_grid(Grid::parse(&suffix.to_ascii_lowercase())?);
            match rule.grid_fault() {
                // A table that needs a finite grid is still a rule, and may be given one later.
                Some(why) if rule.traits().quiescent => {
                    Err(Fault::at(suffix, RuleErrorKind::Grid(why)))
                }
                _ => Ok(rule),
            }
        });
    parsed.map_err(|Fault { left, kind }| {
        let written = written.trim();
        let before = text[..text.len() - left].chars().count();
        let mut visible = (1..)
            .zip(written.chars())
            .filter(|(_, c)| !c.is_whitespace());
        RuleError {
            column: visible
                .nth(before)
                .map_or(written.chars().count() + 1, |(column, _)| column),
            ..RuleError::about(written, kind)
        }
    })
}

/// Whether a text with no spaces and no grid keeps its meaning whatever rule files there are.
#[cfg(feature = "rule-files")]
pub(super) fn is_reserved(text: &str) -> bool {
    reserved(text).is_some()
}

fn reserved(text: &str) -> Option<Rule> {
    let plain = |text: &str| by_table(names::reserved(text).unwrap_or(text));
    match Marks::split(text) {
        // Golly once ran LifeSuper from a file, and patterns still come with one.
        Some((before, marks @ Marks::History)) => {
            plain(before).ok()?.with_scheme(Scheme::Full(marks))
        }
        _ => plain(text).ok(),
    }
}

fn without_grid(text: &str, files: Files) -> Result<Rule, Fault> {
    if let Some(rule) = reserved(text) {
        return Ok(rule);
    }
    match files(text) {
        Found::Absent => {}
        #[cfg(feature = "rule-files")]
        Found::Rule(rule) => return Ok(rule),
        #[cfg(feature = "rule-files")]
        Found::Unknown => return Err(Fault::at(text, RuleErrorKind::UnknownName)),
    }
    if marks::strip_suffix(text, "Investigator").is_some() {
        let kind = RuleErrorKind::UnsupportedFamily("Investigator rules");
        return Err(Fault::at(text, kind));
    }
    let Some((before, marks)) = Marks::split(text) else {
        return without_suffixes(text);
    };
    // A bare `History` is LifeHistory.
    let plain = if before.is_empty() { "Life" } else { before };
    match without_suffixes(plain) {
        Ok(rule) => rule
            .with_scheme(Scheme::Full(marks))
            .ok_or(Fault::at(&text[before.len()..], MARKS_REFUSED)),
        Err(fault) => Err(Fault {
            left: fault.left.min(before.len()) + marks.suffix().len(),
            ..fault
        }),
    }
}

fn by_table(text: &str) -> Result<Rule, Fault> {
    block::parse(text).map(|block| Rule::new(Definition::Block(block)))
}

fn without_suffixes(text: &str) -> Result<Rule, Fault> {
    #[cfg(feature = "rule-files")]
    if let Some(rule) = super::tree::file::built_in(text) {
        return Ok(rule);
    }
    let spelling = names::common(text).unwrap_or(text);
    if has_range(spelling) {
        #[cfg(feature = "larger-than-life")]
        return super::range::parse(spelling).map(|range| Rule::new(Definition::Range(range)));
        #[cfg(not(feature = "larger-than-life"))]
        return Err(Fault::at(
            text,
            RuleErrorKind::UnsupportedFamily(
                "Larger than Life rules, without the feature `larger-than-life`,",
            ),
        ));
    }
    by_table(spelling).map_err(|fault| match fault.kind {
        RuleErrorKind::Syntax if is_name(text) => Fault::at(text, RuleErrorKind::UnknownName),
        _ => fault,
    })
}

/// Whether it begins as Larger than Life does: `R5,`, `5,`, `r5b` or `g3r5b`.
fn has_range(text: &str) -> bool {
    let after_number = |text: &'_ str, letter: char| {
        let rest = text.strip_prefix(letter).unwrap_or(text);
        let end = rest.trim_start_matches(|c: char| c.is_ascii_digit());
        (end.len() < rest.len()).then(|| end.to_owned())
    };
    let lower = text.to_ascii_lowercase();
    let ranged = after_number(&lower, 'g')
        .filter(|_| lower.starts_with('g'))
        .unwrap_or(lower);
    after_number(&ranged, 'r').is_some_and(|rest| {
        rest.starts_with(',') || (ranged.starts_with('r') && rest.starts_with('b'))
    })
}

fn is_name(text: &str) -> bool {
    let counts = text.strip_prefix(['b', 's', 'B', 'S']);
    let counts = counts.is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    text.contains(char::is_alphabetic) && !text.contains('/') && !counts
}
