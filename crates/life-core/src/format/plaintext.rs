//! Pictures below `!` comments: plaintext, and dblife, which adds run counts.

use super::error::{Fault, ReadErrorKind, WriteError};
use super::header::MAX_SIDE;
use super::kind::Format;
use super::labels::Labels;
use super::layout::{Layout, MAX_STRIPS};
use super::lines::Line;
use super::output::Output;
use super::reader::{self, Reader};
use crate::pattern::strips::StripWriter;
use crate::pattern::{Body, Pattern};
use crate::rule::Rule;

/// The most characters in a picture that is written.
const MAX_PICTURE: u64 = 1 << 28;

/// `body` is where the rows or their `!` comments begin; any text above it is a title.
pub(super) fn read(reader: &mut Reader<'_>, body: usize) -> Result<(Format, Pattern), Fault> {
    let is_comment = move |line: &Line<'_>| line.at < body || b"!#".contains(&line.text[0]);
    let rows = || reader.lines(0).filter(|line| !is_comment(line));
    let margin = margin(rows());

    let mut labels = Labels::default();
    let mut format = Format::Plaintext;
    let mut writer = StripWriter::new(1);
    let mut y = 0;
    for line in reader.lines(0) {
        if y > 0 {
            y += line.blank_lines_above() as i64;
        }
        if is_comment(&line) {
            label(reader, &mut labels, line)?;
            continue;
        }
        // Golly takes dblife's cursor movement, as in `5k100h@!`, for an empty row.
        if line.text.ends_with(b"@!") || row(reader, &mut writer, line, y, margin)? {
            format = Format::Dblife;
        }
        y += 1;
    }
    let cells = Body::from(writer);
    let has_title = reader
        .lines(0)
        .take_while(|line| line.at < body)
        .any(|line| line.text[0] != b'#');
    if has_title && cells.is_empty() {
        return Err(ReadErrorKind::UnknownFormat.at(0));
    }
    let numbering = reader.numbering(labels.rule)?;
    let frame = reader::extent(&cells);
    Ok((
        format,
        reader.finish_drawn(labels, numbering, cells, frame)?,
    ))
}

/// For a picture with no dots, whose dead cells are therefore spaces: its rows' least indentation.
pub(super) fn margin<'a>(mut rows: impl Iterator<Item = Line<'a>>) -> Option<usize> {
    rows.try_fold(usize::MAX, |least, row| {
        (!row.text.contains(&b'.')).then(|| least.min(row.indent()))
    })
}

/// Draws a row, and says whether it has run counts. With a margin, spaces past it are dead cells.
fn row(
    reader: &Reader<'_>,
    writer: &mut StripWriter,
    line: Line<'_>,
    y: i64,
    margin: Option<usize>,
) -> Result<bool, Fault> {
    let mut x = margin.map_or(0, |margin| line.indent() - margin) as u64;
    let mut rest = line.text;
    let mut counted = false;
    while let Some(&byte) = rest.first() {
        let at = line.end() - rest.len();
        // Most of a sparse picture is dots.
        if let Some(after) = rest.strip_prefix(&[b'.'; 32]) {
            x += 32;
            rest = after;
            continue;
        }
        let plain = rest
            .iter()
            .take(64)
            .take_while(|&&byte| IS_CELL[usize::from(byte)])
            .count();
        if plain > 0 {
            let bits = rest[..plain]
                .iter()
                .rev()
                .fold(0, |bits, &byte| bits << 1 | u64::from(byte != b'.'));
            writer.put(x as i64, y, &[bits]);
            x += plain as u64;
            rest = &rest[plain..];
        } else if byte.is_ascii_digit() {
            let count = nom::character::complete::u64::<_, ()>(rest);
            let (after, length) = count.map_err(|_| ReadErrorKind::Overflow.at(at))?;
            if x.saturating_add(length) > MAX_SIDE {
                return Err(ReadErrorKind::TooWide.at(at));
            }
            match after.first() {
                Some(b'.') => {}
                Some(b'O' | b'o' | b'*') => {
                    reader.afford(writer.len() as u64 + length / 64, at)?;
                    writer.run(x as i64, y, length, 1);
                }
                _ => {
                    return Err(
                        reader.unexpected(line.end() - after.len(), "`.` or `O` after the count")
                    );
                }
            }
            x += length;
            rest = &after[1..];
            counted = true;
        } else if byte.is_ascii_whitespace() {
            x += u64::from(margin.is_some());
            rest = &rest[1..];
        } else {
            return Err(reader.unexpected(at, "`.` for a dead cell, or `O` or `*` for a live one"));
        }
        reader.afford(writer.len() as u64, at)?;
    }
    Ok(counted)
}

/// A table, since a branch on dead or alive cannot be predicted.
const IS_CELL: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0;
    while byte < 256 {
        table[byte] = matches!(byte as u8, b'.' | b'O' | b'o' | b'*');
        byte += 1;
    }
    table
};

/// Takes a line that is not a row.
pub(super) fn label<'a>(
    reader: &mut Reader<'a>,
    labels: &mut Labels<'a>,
    line: Line<'a>,
) -> Result<(), Fault> {
    let generation = line
        .tagged("!Generation:")
        .and_then(|number| reader::count(number).ok());
    if let Some(name) = line.tagged("!Name:").filter(|_| labels.name.is_none()) {
        reader.name(labels, name)?;
    } else if let Some(rule) = line.tagged("!Rule:").or(line.rule()) {
        labels.rule = Some(rule);
    } else if let Some(position) = line.tagged("!Position:").and_then(reader::position) {
        labels.position = Some(position?);
    } else if let Some(generation) = generation {
        labels.generation = generation;
    } else {
        reader.note(labels, line)?;
    }
    Ok(())
}

pub(super) fn write(pattern: &Pattern, out: &mut Output<'_>) -> Result<(), WriteError> {
    let format = Format::Plaintext;
    let layout = Layout::new(pattern, format, MAX_STRIPS)?;
    if !layout.has_two_states() {
        return Err(WriteError::TooManyStates(format));
    }
    if layout.picture_size() > MAX_PICTURE {
        return Err(WriteError::TooLarge {
            format,
            limit: "2^28 characters; RLE or macrocell can hold it",
        });
    }
    // Golly knows the format by its first `!`, so this line is there even with no name.
    match pattern.name() {
        Some(name) => out.line(format_args!("!Name: {name}")),
        None => out.push("!Name:\n"),
    }
    for comment in pattern.comments() {
        // A space keeps a comment from being read as a label, and keeps its own leading space.
        let lower = comment.to_ascii_lowercase();
        let is_label = ["name:", "rule:", "position:", "generation:"]
            .iter()
            .any(|key| lower.starts_with(key));
        let space = if is_label || comment.starts_with([' ', '\t']) {
            " "
        } else {
            ""
        };
        out.line(format_args!("!{space}{comment}"));
    }
    if *pattern.rule() != Rule::default() {
        out.line(format_args!("!Rule: {}", pattern.rule()));
    }
    if let Some((x, y)) = &layout.position {
        out.line(format_args!("!Position: {x},{y}"));
    }
    if !pattern.generation().is_zero() {
        out.line(format_args!("!Generation: {}", pattern.generation()));
    }

    let dead = ".".repeat(64);
    let alive = "O".repeat(64);
    let mut x = 0;
    let mut y = 0;
    layout.for_each_run(|run| {
        if run.row > y {
            out.push("\n");
            for _ in y + 1..run.row {
                out.push(".\n");
            }
            x = 0;
        }
        out.repeat(&dead, run.column - x);
        out.repeat(&alive, run.length);
        x = run.column + run.length;
        y = run.row;
    });
    if x > 0 {
        out.push("\n");
    }
    Ok(())
}
