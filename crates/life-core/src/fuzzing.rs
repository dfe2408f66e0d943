//! `Arbitrary` for rules, patterns and numbers. Every value is valid, and small enough to run.

use arbitrary::{Arbitrary, Result, Unstructured};

use crate::geometry::{Cell, Rect};
use crate::number::{Coordinate, Count};
use crate::pattern::{Body, Pattern};
use crate::rule::Rule;

const BASE64: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// How many of `LETTERS` each count of neighbours has.
const LETTER_COUNTS: [usize; 9] = [0, 2, 6, 10, 13, 10, 6, 2, 0];
const LETTERS: &str = "ceaiknjqrytwz";

/// Any rule that has a notation and range 1, on any grid; a bounded side has at most 130 cells.
impl<'a> Arbitrary<'a> for Rule {
    fn arbitrary(u: &mut Unstructured<'a>) -> Result<Self> {
        let states = match u.int_in_range(0..=7)? {
            6 => format!("/{}", u.int_in_range(2..=6)?),
            7 => format!("/{}", u.int_in_range(2..=256)?),
            _ => String::new(),
        };
        // Generations has no B0.
        let fewest = usize::from(!states.is_empty());
        let text = match u.int_in_range(0..=9)? {
            0 => "Life".to_owned(),
            1 => (*u.choose(&["Immigration", "QuadLife"])?).to_owned(),
            2 => format!("W{}", 2 * u.int_in_range(0..=127)?),
            3 => {
                let mut table = String::from(char::from(*u.choose(&BASE64[..64 >> fewest])?));
                for _ in 1..*u.choose(&[6, 22, 86])? {
                    table.push(char::from(*u.choose(BASE64)?));
                }
                format!("MAP{table}{states}")
            }
            kind => {
                let (most, suffix) = match kind {
                    4 => (6, "H"),
                    5 => (4, "V"),
                    _ => (8, ""),
                };
                let births = counts(u, fewest, most, kind > 7)?;
                let survivals = counts(u, 0, most, kind > 7)?;
                format!("B{births}/S{survivals}{states}{suffix}")
            }
        };
        (text + &grid(u)?)
            .parse()
            .map_err(|_| arbitrary::Error::IncorrectFormat)
    }
}

fn counts(u: &mut Unstructured<'_>, fewest: usize, most: usize, lettered: bool) -> Result<String> {
    let mut text = String::new();
    let chosen = u16::arbitrary(u)?;
    for count in (fewest..=most).filter(|count| chosen >> count & 1 == 1) {
        text.push(char::from(b'0' + count as u8));
        let picked = if lettered { u16::arbitrary(u)? } else { 0 };
        let letters = LETTERS.char_indices().take(LETTER_COUNTS[count]);
        text.extend(
            letters
                .filter(|(at, _)| picked >> at & 1 == 1)
                .map(|(_, letter)| letter),
        );
    }
    Ok(text)
}

fn grid(u: &mut Unstructured<'_>) -> Result<String> {
    let kind = u.int_in_range(0..=19)?;
    if kind < 8 {
        return Ok(String::new());
    }
    let width = u.int_in_range(1..=130)?;
    let height = u.int_in_range(1..=130)?;
    let shift = i8::arbitrary(u)?;
    let joined = u.choose(&['T', 'P'])?;
    Ok(match kind {
        8 | 9 => format!(":T{width},{height}"),
        10 | 11 => format!(":P{width},{height}"),
        12 => format!(":{joined}{width},0"),
        13 => format!(":{joined}0,{height}"),
        14 => format!(":T{width}{shift:+},{height}"),
        15 => format!(":T{width},{height}{shift:+}"),
        16 => format!(":K{width}*{:+},{height}", shift & 1),
        17 => format!(":K{width},{height}*{:+}", shift & 1),
        18 => format!(":C{width},{height}"),
        _ => format!(":S{width}"),
    })
}

/// Any rule, with a soup of up to 40 x 40 cells or with cells within 128 of (0, 0), some of which
/// may lie off the grid. One in eight has a name, comments and a generation below 2^16.
impl<'a> Arbitrary<'a> for Pattern {
    fn arbitrary(u: &mut Unstructured<'a>) -> Result<Self> {
        let rule = Rule::arbitrary(u)?;
        let form = u8::arbitrary(u)?;
        let mut pattern = if form & 1 == 0 {
            let cells = Vec::<(i8, i8, u8)>::arbitrary(u)?
                .into_iter()
                .map(|(x, y, state)| Cell {
                    x: x.into(),
                    y: y.into(),
                    state: 1 + (u16::from(state) % (rule.states() - 1)) as u8,
                });
            Self::from_cells(rule.clone(), cells)
        } else {
            let width = u.int_in_range(1..=40)?;
            let height = u.int_in_range(1..=40)?;
            Self::soup(rule, width, height, 0.375, u.arbitrary()?)
                .map_err(|_| arbitrary::Error::IncorrectFormat)?
        };
        // A file cannot hold cells outside its grid.
        if !pattern.is_on_grid() {
            let grid = pattern.rule().grid();
            pattern = pattern.with_body(pattern.body().crop(grid.columns(), grid.rows()));
        }
        if form & 0b110 == 0b110 {
            pattern = Self::from_body(
                Body::Tree(pattern.body().to_tree()),
                pattern.rule().clone(),
                None,
            );
        }
        if form >> 5 == 0b111 {
            pattern = pattern
                .with_generation(u64::from(u16::arbitrary(u)?).into())
                .with_name(u.arbitrary()?)
                .with_comments(Vec::<&str>::arbitrary(u)?);
        }
        Ok(pattern)
    }
}

/// Below 2^65.
impl<'a> Arbitrary<'a> for Count {
    fn arbitrary(u: &mut Unstructured<'a>) -> Result<Self> {
        Ok(&Self::from(u64::arbitrary(u)?) + &Self::from(u64::arbitrary(u)?))
    }
}

/// Within 2^64 of zero.
impl<'a> Arbitrary<'a> for Coordinate {
    fn arbitrary(u: &mut Unstructured<'a>) -> Result<Self> {
        let sum = i128::from(i64::arbitrary(u)?) + i128::from(i64::arbitrary(u)?);
        Ok(Self::from_big(sum.into()))
    }
}

impl<'a> Arbitrary<'a> for Cell {
    fn arbitrary(u: &mut Unstructured<'a>) -> Result<Self> {
        Ok(Self {
            x: u.arbitrary()?,
            y: u.arbitrary()?,
            state: u.int_in_range(1..=u8::MAX)?,
        })
    }
}

impl<'a> Arbitrary<'a> for Rect {
    fn arbitrary(u: &mut Unstructured<'a>) -> Result<Self> {
        Ok(Self::new(
            u.arbitrary()?,
            u.arbitrary()?,
            u.arbitrary()?,
            u.arbitrary()?,
        ))
    }
}
