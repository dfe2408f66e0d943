//! Life 1.05, which has blocks of pictures, Life 1.06, which has a line for each cell, and the
//! files of Xlife, which have both and no `#Life` line.

use std::cell::LazyCell;

use nom::character::complete::{i64 as signed, one_of};
use nom::{IResult, Parser};

use super::error::{Fault, ReadErrorKind, WriteError};
use super::kind::Format;
use super::labels::Labels;
use super::layout::MAX_STRIPS;
use super::lines::{self, Line};
use super::output::Output;
use super::plaintext;
use super::reader::{self, Reader};
use crate::pattern::{Body, Pattern, Strip, strips};
use crate::rule::Rule;

/// Reads either version, as files mix them. Text above `body` is a title.
pub(super) fn read(reader: &mut Reader<'_>, body: usize) -> Result<Pattern, Fault> {
    let mut labels = Labels::default();
    let mut strips = Vec::new();
    // The next row of the block, which may be one past the last that 64 bits address.
    let mut left = 0;
    let mut row = Some(0_i64);
    // What Xlife's `#R x y` adds to the cells listed below it.
    let mut offset = [0, 0];
    let is_list = |line: &Line<'_>| matches!(line.text[0], b'0'..=b'9' | b'-' | b'+');
    let content = reader.lines(body).filter(|line| line.text[0] != b'#');
    // Found only if there is a picture, which spares a list of cells a second pass.
    let margin = LazyCell::new(|| plaintext::margin(content.filter(|line| !is_list(line))));
    let is_xlife = reader.lines(body).next().and_then(version).is_none();
    for line in reader.lines(0) {
        if line.at >= body && is_list(&line) {
            let [x, y] = coordinates(reader, line)?;
            let place = x.checked_add(offset[0]).zip(y.checked_add(offset[1]));
            let (x, y) = place.ok_or_else(|| ReadErrorKind::Overflow.at(line.at))?;
            add(&mut strips, x, y);
            reader.afford(strips.len() as u64, line.at)?;
            continue;
        }
        let section = line.tagged("#R").or_else(|| line.tagged("#A"));
        let is_one_word = |rest: &Line<'_>| rest.as_str().split_whitespace().count() == 1;
        if line.at < body {
            reader.note(&mut labels, line)?;
        } else if let Some(corner) = line.tagged("#P") {
            let [x, y] = if corner.text.is_empty() {
                [0, 0]
            } else {
                coordinates(reader, corner)?
            };
            left = x;
            row = Some(y);
        } else if section.is_some_and(|rest| rest.text.is_empty()) {
            offset = [0, 0];
        } else if let Some(rest) = section.filter(|rest| reader::pair(rest.text).is_some()) {
            offset = coordinates(reader, rest)?;
        } else if let Some(rule) = line
            .tagged("#U")
            .filter(|rest| is_xlife && is_one_word(rest))
        {
            labels.rule = Some(rule);
        } else if is_xlife && is_include(line) {
            return Err(ReadErrorKind::Include.at(line.at));
        } else if line.text[0] == b'#' {
            if lines::after(line.text, "#Life").is_none() {
                reader.header(&mut labels, line)?;
            }
        } else {
            let indent = (*margin).map_or(0, |margin| line.indent() - margin);
            for (at, &byte) in (line.at..).zip(line.text) {
                let is_dead = byte == b'.' || (byte == b' ' && margin.is_some());
                if !is_dead && !b"*Oo".contains(&byte) {
                    return Err(reader.unexpected(at, "`.` for a dead cell or `*` for a live one"));
                }
                let place = left.checked_add((indent + at - line.at) as i64).zip(row);
                let (x, y) = place.ok_or_else(|| ReadErrorKind::Overflow.at(at))?;
                if !is_dead {
                    add(&mut strips, x, y);
                    reader.afford(strips.len() as u64, at)?;
                }
            }
            row = row.and_then(|y| y.checked_add(1));
        }
    }
    let numbering = reader.numbering(labels.rule)?;
    reader.finish(labels, numbering, Body::from_strips(strips), None)
}

/// The version that a `#Life` line names.
pub(super) fn version(line: Line<'_>) -> Option<Format> {
    match lines::after(line.text, "#Life")?.trim_ascii_start() {
        [b'1', b'.', b'0', b'6', ..] => Some(Format::Life106),
        [b'1', b'.', ..] => Some(Format::Life105),
        _ => None,
    }
}

/// Whether this is Xlife's `#I`: a pattern's name, then numbers that place it.
pub(super) fn is_include(line: Line<'_>) -> bool {
    line.tagged("#I").is_some_and(|rest| {
        let mut words = rest.as_str().split_whitespace();
        words.next().is_some() && words.all(|word| word.parse::<i64>().is_ok())
    })
}

fn coordinates(reader: &Reader<'_>, line: Line<'_>) -> Result<[i64; 2], Fault> {
    let parsed: IResult<_, _, ()> = (signed, one_of(" \t,"), signed).parse(line.text);
    if let Ok(([], (x, _, y))) = parsed {
        return Ok([x, y]);
    }
    match reader::pair(line.text).map(|pair| pair.map(str::parse)) {
        Some([Ok(x), Ok(y)]) => Ok([x, y]),
        Some(_) => Err(ReadErrorKind::Overflow.at(line.at)),
        None => Err(reader.unexpected(line.at, "two whole numbers, as in `-3 5`")),
    }
}

fn add(strips: &mut Vec<Strip>, x: i64, y: i64) {
    let bits = 1 << (x & 63);
    let x = x & !63;
    match strips.last_mut() {
        Some(last) if (last.x, last.y) == (x, y) => last.bits |= bits,
        _ => strips.push(Strip {
            y,
            x,
            plane: 0,
            bits,
        }),
    }
}

/// Writes Life 1.06.
pub(super) fn write(pattern: &Pattern, out: &mut Output<'_>) -> Result<(), WriteError> {
    let format = Format::Life106;
    let too_large = |limit| WriteError::TooLarge { format, limit };
    if pattern.population() > MAX_STRIPS as u64 {
        return Err(too_large("16,000,000 cells; RLE or macrocell can hold it"));
    }
    if !pattern.body().fits_64_bits() {
        return Err(too_large(
            "64-bit coordinates; RLE or macrocell can hold it",
        ));
    }
    if pattern.body().has_state_above(1) {
        return Err(WriteError::TooManyStates(format));
    }
    out.push("#Life 1.06\n");
    // To Golly `#N` means Conway's rule, so the real one comes after it.
    out.name_and_comments(pattern, "#D");
    if *pattern.rule() != Rule::default() {
        out.line(format_args!("#R {}", pattern.rule()));
    }
    out.generation(pattern);
    pattern.body().for_each_chunk(|chunk| {
        for &Strip { x, y, bits, .. } in chunk {
            for bit in strips::ones(bits) {
                out.number(x + i64::from(bit));
                out.push(" ");
                out.number(y);
                out.push("\n");
            }
        }
    });
    Ok(())
}
