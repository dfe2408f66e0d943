//! Reads a rule in any of its spellings: tells the family, and splits off the suffixes.

use std::str::FromStr;

use super::definition::{MARKS_REFUSED, Rule};
use super::error::{Fault, RuleError, RuleErrorKind};
use super::family::Definition;
use super::grid::Grid;
use super::marks::Marks;
use super::tree::Scheme;
use super::{block, margolus, names, unsupported};

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        rule(text, &|_| Found::Absent)
    }
}

/// What the caller's rule files say to a name.
pub(super) enum Found {
    Absent,
    #[cfg(feature = "rule-files")]
    Rule(Rule),
    /// The caller wants to look before the name gets any other meaning.
    #[cfg(feature = "rule-files")]
    Unknown,
}

type Files<'a> = &'a dyn Fn(&str) -> Found;

pub(super) fn rule(written: &str, files: Files) -> Result<Rule, RuleError> {
    let text: String = written.split_whitespace().collect();
    let (head, suffix) = text.split_once(':').unwrap_or((&text, ""));
    let parsed = without_grid(head, files)
        .map_err(|fault| fault.followed_by(&text[head.len()..]))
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
        let before = text
            .char_indices()
            .take_while(|(at, _)| at + left < text.len())
            .count();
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

fn without_grid(text: &str, files: Files) -> Result<Rule, Fault> {
    if let Some((block, marks)) = names::reserved(text) {
        return with_marks(Definition::Block(block), marks);
    }
    match files(text) {
        Found::Absent => {}
        #[cfg(feature = "rule-files")]
        Found::Rule(rule) => return Ok(rule),
        #[cfg(feature = "rule-files")]
        Found::Unknown => return Err(Fault::at(text, RuleErrorKind::UnknownName)),
    }
    let (before, marks) = match Marks::split(text) {
        Some((before, marks)) => (before, Some(marks)),
        None => (text, None),
    };
    if before.is_empty() && marks.is_some() {
        return with_marks(Definition::Block(block::BlockRule::conway()), marks);
    }
    let plain = alternating(before).map_err(|fault| fault.followed_by(&text[before.len()..]))?;
    with_marks(plain, marks)
}

fn with_marks(plain: Definition, marks: Option<Marks>) -> Result<Rule, Fault> {
    let plain = Rule::new(plain);
    let Some(marks) = marks else { return Ok(plain) };
    let marked = plain.with_scheme(Scheme::Full(marks));
    marked.ok_or(Fault::at(marks.suffix(), MARKS_REFUSED))
}

/// One rule, or two with `|` between them.
fn alternating(text: &str) -> Result<Definition, Fault> {
    let Some((first, second)) = text.split_once('|') else {
        return single(text);
    };
    let from_bar = &text[first.len()..];
    if let Some(bar) = second.find('|') {
        let kind = RuleErrorKind::UnsupportedFamily("more than two rules by turns");
        return Err(Fault::at(&second[bar..], kind));
    }
    let even = single(first).map_err(|fault| fault.followed_by(from_bar))?;
    let why = "rules take turns only if they have one family, neighbourhood and number of states, and no B0";
    even.alternating_with(&single(second)?)
        .ok_or(Fault::at(from_bar, RuleErrorKind::Invalid(why)))
}

fn single(text: &str) -> Result<Definition, Fault> {
    #[cfg(feature = "rule-files")]
    if let Some(rule) = super::tree::file::built_in(text) {
        return Ok(Definition::Tree(rule));
    }
    let spelling = names::common(text).unwrap_or(text);
    let read = if margolus::begins(spelling) {
        margolus::parse(spelling).map(Definition::Margolus)
    } else if has_range(spelling) || is_triangular(spelling) {
        with_range(spelling)
    } else {
        block::parse(spelling).map(Definition::Block)
    };
    read.map_err(|fault| match unsupported::family(text) {
        Some(family) => Fault::at(text, RuleErrorKind::UnsupportedFamily(family)),
        None if fault.kind == RuleErrorKind::Syntax && is_name(text) => {
            Fault::at(text, RuleErrorKind::UnknownName)
        }
        None => fault,
    })
}

#[cfg(feature = "larger-than-life")]
fn with_range(text: &str) -> Result<Definition, Fault> {
    let read = if has_range(text) {
        super::range::parse(text)
    } else {
        super::range::parse_triangular(text)
    };
    read.map(Definition::Range)
}

#[cfg(not(feature = "larger-than-life"))]
fn with_range(text: &str) -> Result<Definition, Fault> {
    let family = "Larger than Life and triangular rules, without the feature `larger-than-life`,";
    Err(Fault::at(text, RuleErrorKind::UnsupportedFamily(family)))
}

/// Whether it is lists of counts and then `L`, with at most one more letter: `B2/S34LV`.
fn is_triangular(text: &str) -> bool {
    let lower = text.to_ascii_lowercase();
    lower.split_once('l').is_some_and(|(counts, kind)| {
        let is_list = counts
            .chars()
            .all(|c| c.is_ascii_digit() || "bscgxyz/_".contains(c));
        is_list && kind.len() <= 1 && !is_name(counts) && !counts.is_empty()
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
