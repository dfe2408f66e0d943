//! Reads apgcodes such as `xq4_153`: a prefix, then the cells in extended Wechsler form.
//!
//! The form cuts a pattern into bands of five rows, parted by `z`, and gives each column of a band
//! as one base-32 digit. `w`, `x` and `y` with a digit stand for 2, 3 and 4 to 39 empty columns.

use nom::Parser;
use nom::character::complete::{char, digit1, one_of};
use nom::sequence::delimited;

use super::error::{Fault, ReadErrorKind};
use super::labels::Labels;
use super::lines::{self, Line};
use super::reader::{self, Reader};
use crate::pattern::strips::StripWriter;
use crate::pattern::{Body, Cells, Pattern};
use crate::rule::Rule;

/// Splits a code into its kind, its number and its form.
fn parts(line: Line<'_>) -> Option<(char, Line<'_>, Line<'_>)> {
    let prefix = delimited(
        one_of::<_, _, ()>("xX"),
        (one_of("spqSPQ"), digit1),
        char('_'),
    )
    .parse(line.text);
    let (form, (kind, text)) = prefix.ok()?;
    Some((
        kind.to_ascii_lowercase(),
        Line {
            text,
            at: line.at + 2,
            ..line
        },
        line.tail(form),
    ))
}

pub(super) fn is_code(line: Line<'_>) -> bool {
    parts(line).is_some()
}

/// The prefix of a code for growth or for an oversized object, if the line is one.
pub(super) fn without_cells(line: Line<'_>) -> Option<&'static str> {
    let is_word = !line.text.iter().any(u8::is_ascii_whitespace);
    ["yl", "zz", "ov"].into_iter().find(|prefix| {
        let rest = lines::after(line.text, prefix).unwrap_or_default();
        is_word && rest.contains(&b'_') && matches!(rest[0], b'_' | b'0'..=b'9')
    })
}

/// Reads each line that is a code. The others must be `#` comments.
pub(super) fn read(reader: &mut Reader<'_>) -> Result<Vec<Pattern>, Fault> {
    let mut patterns = Vec::new();
    let mut labels = Labels::default();
    for line in reader.lines(0) {
        let Some((kind, number, form)) = parts(line) else {
            if let Some(prefix) = without_cells(line) {
                return Err(ReadErrorKind::CodeWithoutCells(prefix).at(line.at));
            } else if line.text[0] != b'#' {
                return Err(reader.unexpected(line.at, "an apgcode such as `xq4_153`"));
            }
            reader.header(&mut labels, line)?;
            continue;
        };
        let numbering = reader.numbering(labels.rule)?;
        let cells = planes(reader, form, &numbering.rule)?;
        // `xs0_` is written before cells that are no object, to show them on Catagolue.
        if kind == 's' && number.text != b"0" && reader::count(number)? != cells.population() {
            return Err(ReadErrorKind::WrongPopulation.at(number.at));
        }
        let next = Labels {
            rule: labels.rule,
            ..Labels::default()
        };
        let mut labels = std::mem::replace(&mut labels, next);
        reader.spend(line.text.len() as u64, line.at)?;
        labels
            .name
            .get_or_insert_with(|| lines::to_string(line.text));
        let frame = reader::extent(&cells);
        let pattern = reader.finish_drawn(labels, numbering, cells, frame)?;
        reader.add(&mut patterns, pattern, line.at);
    }
    Ok(patterns)
}

/// Reads the forms of a code, which `_` parts. Under a Generations rule the first has the live cells
/// and the second the dying ones, and the others are the bits of each one's distance from the last
/// state.
fn planes(reader: &mut Reader<'_>, forms: Line<'_>, rule: &Rule) -> Result<Body, Fault> {
    let mut planes = Vec::new();
    let mut at = forms.at;
    for text in forms.text.split(|&byte| byte == b'_') {
        let is_generations = rule.states() > 2 && rule.colours() == 1;
        if !planes.is_empty() && (!is_generations || planes.len() == 10) {
            let expected = "the end of the apgcode, or a Generations rule to read the rest with";
            return Err(reader.unexpected(at - 1, expected));
        }
        let plane = decode(reader, Line { text, at, ..forms })?;
        if text.len() == forms.text.len() {
            return Ok(plane);
        }
        // The cells are listed one by one below.
        let cells = plane.population().to_u64().unwrap_or(u64::MAX);
        reader.spend(cells.saturating_mul(64), at)?;
        planes.push(plane);
        at += text.len() + 1;
    }
    let mut cells: Vec<_> = Cells::new(planes[0].clone()).collect();
    for mut cell in Cells::new(planes[1].clone()) {
        let bits = planes[2..]
            .iter()
            .rev()
            .map(|plane| plane.get(cell.x, cell.y));
        let distance = bits.fold(0, |high, bit| 2 * high + u16::from(bit));
        let Some(state @ 2..) = (rule.states() - 1).checked_sub(distance) else {
            let state = u64::from(distance) + 2;
            let states = rule.states();
            return Err(ReadErrorKind::State { state, states }.at(forms.at));
        };
        cell.state = state as u8;
        cells.push(cell);
    }
    Ok(Body::from_cells(cells))
}

/// Reads one form, with its top-left corner at (0, 0).
fn decode(reader: &Reader<'_>, form: Line<'_>) -> Result<Body, Fault> {
    let digit = |at: usize| {
        let value = form
            .text
            .get(at - form.at)
            .and_then(|&byte| char::from(byte).to_digit(36));
        value.ok_or_else(|| reader.unexpected(at, "a digit or a letter of an apgcode"))
    };
    // The five rows of the band in hand, 64 columns to an element.
    let mut band: Vec<[u64; 5]> = Vec::new();
    let mut writer = StripWriter::new(1);
    let mut x = 0_u64;
    let mut y = 0;
    let mut at = form.at;
    while at == form.at || at < form.end() {
        match digit(at)? {
            32 => x += 2,
            33 => x += 3,
            34 => {
                at += 1;
                x += 4 + u64::from(digit(at)?);
            }
            35 => {
                write_band(&mut band, y, &mut writer);
                x = 0;
                y += 5;
            }
            column => {
                reader.afford(writer.len() as u64 + 5 * (x / 64), at)?;
                let word = (x / 64) as usize;
                band.resize(word + 1, [0; 5]);
                for (row, bits) in band[word].iter_mut().enumerate() {
                    *bits |= u64::from(column >> row & 1) << (x % 64);
                }
                x += 1;
            }
        }
        at += 1;
    }
    write_band(&mut band, y, &mut writer);
    Ok(writer.into())
}

/// Leaves the band empty.
fn write_band(band: &mut Vec<[u64; 5]>, y: i64, writer: &mut StripWriter) {
    for row in 0..5 {
        for (word, rows) in (0..).zip(&*band) {
            writer.put(64 * word, y + row as i64, &[rows[row]]);
        }
    }
    band.clear();
}
