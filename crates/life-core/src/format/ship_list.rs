//! The two lists in which ships are collected, with one ship and its rule on each line.
//!
//! ```text
//! .sss        population, rule, dx, dy, period, RLE
//! gliders.db  name:discoverer:least rule:greatest rule:period:dx:dy:width:height:RLE
//! ```
//!
//! Fields are counted from the end of the line, since a rule may hold commas and a name colons.

use super::error::{Fault, ReadErrorKind};
use super::kind::Format;
use super::labels::{AUTHOR, Labels};
use super::lines::Line;
use super::reader::{self, Reader};
use super::runs::{Runs, Stop};
use crate::pattern::{Frame, Pattern};

/// One line of a list.
struct Ship<'a> {
    name: &'a str,
    discoverer: &'a str,
    rule: Line<'a>,
    greatest_rule: Option<&'a str>,
    /// As written: `gliders.db` adds `/2` for a ship that is mirrored half way.
    period: &'a str,
    displacement: (i64, i64),
    /// What the line says of the cells, which shows whether they are all there.
    size: Frame,
    population: Option<u64>,
    runs: Line<'a>,
}

/// Takes the last field off a line.
fn pop<'a>(line: &mut Line<'a>, separator: u8) -> Option<Line<'a>> {
    let at = memchr::memrchr(separator, line.text)?;
    let field = line.tail(&line.text[at + 1..]);
    *line = line.head(at);
    Some(field)
}

fn number<T: std::str::FromStr>(field: Line<'_>) -> Option<T> {
    field.as_str().parse().ok()
}

/// A whole number, perhaps with `/2`.
fn period<'a>(field: Line<'a>) -> Option<&'a str> {
    let text = field.as_str();
    text.split('/')
        .all(|part| part.parse::<u64>().is_ok())
        .then_some(text)
}

fn sss(mut line: Line<'_>) -> Option<Ship<'_>> {
    let runs = pop(&mut line, b',')?;
    let period = period(pop(&mut line, b',')?)?;
    let dy = number(pop(&mut line, b',')?)?;
    let dx = number(pop(&mut line, b',')?)?;
    let comma = memchr::memchr(b',', line.text)?;
    let rule = line.tail(&line.text[comma + 1..]);
    // A row of a table of numbers has the same shape.
    rule.text
        .iter()
        .find(|byte| byte.is_ascii_alphabetic() || **byte == b'/')?;
    Some(Ship {
        name: "",
        discoverer: "",
        rule,
        greatest_rule: None,
        period,
        displacement: (dx, dy),
        size: Frame::default(),
        population: Some(number(line.head(comma))?),
        runs,
    })
}

fn gliders_db(mut line: Line<'_>) -> Option<Ship<'_>> {
    let runs = pop(&mut line, b':')?;
    let height = number(pop(&mut line, b':')?)?;
    let width = number(pop(&mut line, b':')?)?;
    let dy = number(pop(&mut line, b':')?)?;
    let dx = number(pop(&mut line, b':')?)?;
    let period = period(pop(&mut line, b':')?)?;
    let greatest_rule = pop(&mut line, b':')?;
    let rule = pop(&mut line, b':').filter(|rule| !rule.text.is_empty())?;
    let discoverer = pop(&mut line, b':')?;
    Some(Ship {
        name: line.as_str(),
        discoverer: discoverer.as_str(),
        rule,
        greatest_rule: Some(greatest_rule.as_str()),
        period,
        displacement: (dx, dy),
        size: Frame { width, height },
        population: None,
        runs,
    })
}

/// The list that a line is from, if it is from one.
pub(super) fn format_of(line: Line<'_>) -> Option<Format> {
    if sss(line).is_some() {
        Some(Format::Sss)
    } else {
        gliders_db(line).map(|_| Format::GlidersDb)
    }
}

/// Reads each line as a pattern. `body` is the first line that is known to be a ship.
///
/// A line that cannot be read does not keep the others from being read.
pub(super) fn read(
    reader: &mut Reader<'_>,
    format: Format,
    body: usize,
) -> Result<Vec<Pattern>, Fault> {
    let mut patterns = Vec::new();
    let mut labels = Labels::default();
    for line in reader.lines(0) {
        let ship = match format {
            Format::Sss => sss(line),
            _ => gliders_db(line),
        };
        let is_title = line.at < body && !line.text.ends_with(b"!");
        if line.text[0] == b'#' || is_title {
            reader.note(&mut labels, line)?;
            continue;
        }
        let read = match ship {
            Some(ship) => pattern(reader, std::mem::take(&mut labels), &ship, line),
            None if format == Format::Sss => {
                Err(reader.unexpected(line.at, "a line `population, rule, dx, dy, period, RLE`"))
            }
            None => Err(reader.unexpected(
                line.at,
                "a line `name:discoverer:rule:rule:period:dx:dy:width:height:RLE`",
            )),
        };
        match read {
            Ok(pattern) => reader.add(&mut patterns, pattern, line.at),
            Err(fault) => {
                if !reader.pass_over(fault) {
                    break;
                }
            }
        }
    }
    if patterns.is_empty() {
        let first = std::mem::take(&mut reader.faults).into_iter().next();
        return Err(first.unwrap_or(ReadErrorKind::Empty.at(body)));
    }
    Ok(patterns)
}

fn pattern(
    reader: &mut Reader<'_>,
    mut labels: Labels<'_>,
    ship: &Ship<'_>,
    line: Line<'_>,
) -> Result<Pattern, Fault> {
    // The labels repeat parts of the line.
    reader.spend(2 * (ship.runs.at - line.at) as u64, line.at)?;
    let numbering = reader.numbering(Some(ship.rule))?;
    let mut runs = Runs::for_rle(ship.runs.text, &numbering, (0, 0));
    let stop = runs.feed(reader, ship.runs.at..ship.runs.end())?;
    let shortfall = runs.shortfall(ship.size);
    let cells = runs.finish();
    if !matches!(stop, Stop::Finished(_)) {
        let lacks_cells = ship
            .population
            .is_some_and(|stated| cells.population() != stated);
        let too_few = lacks_cells.then_some("it ends with fewer cells than it states");
        if let Some(how) = shortfall.or(too_few) {
            return Err(ReadErrorKind::CutShort(how).at(line.end()));
        }
    }

    if !ship.name.is_empty() {
        labels.name = Some(ship.name.to_owned());
    }
    if !ship.discoverer.is_empty() {
        labels.comments.push(format!("{AUTHOR}{}", ship.discoverer));
    }
    let (dx, dy) = ship.displacement;
    labels.comments.push(format!(
        "Listed with period {} and displacement ({dx}, {dy})",
        ship.period
    ));
    if let Some(greatest) = ship.greatest_rule {
        labels.comments.push(format!(
            "Listed for the rules from {} to {greatest}",
            ship.rule.as_str()
        ));
    }
    let frame = reader::extent(&cells);
    reader.finish_drawn(labels, numbering, cells, frame)
}
