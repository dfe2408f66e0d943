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
use crate::geometry::Cell;
use crate::pattern::strips::{MAX_PLANES, StripWriter};
use crate::pattern::{Body, Cells, Pattern};
use crate::rule::Rule;

/// What a cell of a code with several forms is charged, while it is listed and sorted.
const CELL_BYTES: u64 = 96;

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
        let states_population = kind == 's' && number.text != b"0" && !form.text.contains(&b'_');
        if states_population && reader::count(number)? != cells.population() {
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

/// Reads the forms of a code, which `_` parts. Each is a bit of the cells' states, the lowest first,
/// except under a Generations rule.
fn planes(reader: &mut Reader<'_>, forms: Line<'_>, rule: &Rule) -> Result<Body, Fault> {
    let is_generations = rule.states() > 2 && rule.colours() == 1;
    let most = if is_generations {
        2 + MAX_PLANES
    } else {
        rule.planes()
    };
    let mut planes = Vec::new();
    let mut at = forms.at;
    for text in forms.text.split(|&byte| byte == b'_') {
        if planes.len() == most {
            let expected = "the end of the apgcode, or a rule of more states to read the rest with";
            return Err(reader.unexpected(at - 1, expected));
        }
        let plane = decode(reader, Line { text, at, ..forms })?;
        if text.len() == forms.text.len() {
            return Ok(plane);
        }
        // The cells are listed one by one below.
        let cells = plane.population().to_u64().unwrap_or(u64::MAX);
        reader.spend(cells.saturating_mul(CELL_BYTES), at)?;
        planes.push(plane);
        at += text.len() + 1;
    }
    let cells = if is_generations {
        aged_cells(&planes, rule.states())
    } else {
        numbered_cells(&planes, rule.states())
    };
    cells.map(Body::from_cells).map_err(|state| {
        let states = rule.states();
        ReadErrorKind::State { state, states }.at(forms.at)
    })
}

/// The number whose bits a cell has in these planes, the lowest first.
fn number_at(planes: &[Body], cell: Cell) -> u16 {
    let bits = planes.iter().rev().map(|plane| plane.get(cell.x, cell.y));
    bits.fold(0, |high, bit| 2 * high + u16::from(bit))
}

/// The cells of planes that are the bits of their states. The error is a state that is too high.
fn numbered_cells(planes: &[Body], states: u16) -> Result<Vec<Cell>, u64> {
    let mut cells = Vec::new();
    for cell in planes.iter().cloned().flat_map(Cells::new) {
        let state = number_at(planes, cell);
        if state >= states {
            return Err(state.into());
        }
        cells.push(Cell {
            state: state as u8,
            ..cell
        });
    }
    Ok(cells)
}

/// As [`numbered_cells`], under a Generations rule. The first plane has the live cells and the
/// second the dying ones. The others are the bits of each one's distance from the last state.
fn aged_cells(planes: &[Body], states: u16) -> Result<Vec<Cell>, u64> {
    let mut cells: Vec<_> = Cells::new(planes[0].clone()).collect();
    for cell in Cells::new(planes[1].clone()) {
        let distance = number_at(&planes[2..], cell);
        let Some(state @ 2..) = (states - 1).checked_sub(distance) else {
            return Err(u64::from(distance) + 2);
        };
        cells.push(Cell {
            state: state as u8,
            ..cell
        });
    }
    Ok(cells)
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
