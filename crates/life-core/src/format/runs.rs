//! Decodes run-length encoded cells, for RLE and MCell.

use std::ops::Range;

use super::error::{Fault, ReadErrorKind};
use super::header::MAX_SIDE;
use super::lines::is_line_end;
use super::numbering::Numbering;
use super::reader::Reader;
use super::short_runs;
use super::warning::ReadWarningKind;
use crate::pattern::strips::StripWriter;
use crate::pattern::{Body, Frame};

/// The fast loop looks at the limits after this many bytes.
const CHECK_INTERVAL: usize = 1 << 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Dialect {
    /// `b` and `o`, and states from 25 up as `pA` to `yO`.
    Rle,
    /// RLE that was put in capitals: `B` and `O`.
    Capitals,
    /// States from 25 up are `aA` to `jO`.
    MCell,
    /// MCell under a Margolus rule, where a state above 1 is a wall, which no rule of ours has.
    MCellBlocks,
}

impl Dialect {
    fn is_mcell(self) -> bool {
        matches!(self, Self::MCell | Self::MCellBlocks)
    }
}

/// Why the decoder has stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stop {
    /// The cells end before this offset, with a `!` or where a LifeViewer script begins.
    Finished(usize),
    /// At this offset a line begins with `#`, or with `x =`.
    Line(usize),
    /// The given part of the text is used up.
    Exhausted,
}

/// The state of the decoder, which can stop and go on between any two bytes.
pub(super) struct Runs {
    writer: StripWriter,
    dialect: Dialect,
    states: u16,
    /// Whether the file or the caller has named a rule.
    has_rule: bool,
    /// The top-left cell, within 2^61 of (0, 0).
    origin: (i64, i64),
    column: u64,
    row: u64,
    /// The length of the longest row that has ended.
    widest: u64,
    /// The last byte that was read, white space apart.
    last_byte: u8,
    /// The digits of the next run's length that have been read; 0 for none.
    count: u64,
    /// The value of the first letter of a state, while the second is awaited.
    prefix: u16,
    /// The text up to this offset is known not to be prose.
    checked_for_prose: usize,
    /// Whether `short_runs` is used, which knows only the usual dialect.
    fast: bool,
}

impl Runs {
    pub(super) fn new(dialect: Dialect, states: u16, origin: (i64, i64)) -> Self {
        Self {
            writer: StripWriter::new((states - 1).ilog2() as usize + 1),
            dialect,
            states,
            has_rule: true,
            origin,
            column: 0,
            row: 0,
            widest: 0,
            last_byte: 0,
            count: 0,
            prefix: 0,
            checked_for_prose: 0,
            fast: dialect == Dialect::Rle,
        }
    }

    /// A decoder for the RLE with which `text` begins, in the dialect that its letters show.
    pub(super) fn for_rle(text: &[u8], numbering: &Numbering, origin: (i64, i64)) -> Self {
        let runs = text.iter().take_while(|byte| !b"!#=[".contains(byte));
        let mut letters = runs.filter(|&&byte| byte.is_ascii_alphabetic() || byte == b'.');
        let states = numbering.written.count();
        let is_capitals = states == 2
            && letters.clone().all(|byte| b"BO".contains(byte))
            && letters.clone().any(|&byte| byte == b'O');
        let runs = if is_capitals {
            Self::new(Dialect::Capitals, 2, origin)
        } else if numbering.written.has_marks() && !letters.any(u8::is_ascii_uppercase) {
            // With no capital there are no marks, and `x` or `y` is a live cell, not half a state.
            Self::new(Dialect::Rle, 2, origin)
        } else {
            Self::new(Dialect::Rle, states, origin)
        };
        Self {
            has_rule: numbering.is_named,
            ..runs
        }
    }

    /// For runs that have no `!`: how they show that more is missing than that, if they do.
    /// `stated` is the size that the file gives, with 0 for a side that it does not.
    pub(super) fn shortfall(&self, stated: Frame) -> Option<&'static str> {
        let rows = self.row + u64::from(self.column > 0);
        let dead = if self.dialect == Dialect::Capitals {
            b'B'
        } else {
            b'b'
        };
        // Writers leave out the dead cells that end a row, or else fill the row with them.
        let ends_in_gap = [dead, b'.'].contains(&self.last_byte) && self.column < stated.width;
        if self.count > 0 || self.prefix > 0 || ends_in_gap {
            Some("it ends in the middle of a row")
        } else if rows < stated.height {
            Some("it ends with fewer rows than it states")
        } else if self.widest.max(self.column) < stated.width {
            Some("it ends before any row is as wide as it states")
        } else {
            None
        }
    }

    pub(super) fn finish(self) -> Body {
        self.writer.into()
    }

    /// Decodes a part of the text, and can go on with another.
    pub(super) fn feed(
        &mut self,
        reader: &mut Reader<'_>,
        range: Range<usize>,
    ) -> Result<Stop, Fault> {
        let stop = self.decode(reader, range.clone())?;
        let end = match stop {
            Stop::Finished(end) | Stop::Line(end) => end,
            Stop::Exhausted => range.end,
        };
        if let Some(&byte) = reader.text[range.start..end].trim_ascii_end().last() {
            self.last_byte = byte;
        }
        Ok(stop)
    }

    fn decode(&mut self, reader: &mut Reader<'_>, range: Range<usize>) -> Result<Stop, Fault> {
        let text = &reader.text[..range.end];
        let mut at = range.start;
        while at < text.len() {
            if self.fast && self.count < 64 && self.prefix == 0 {
                let bytes = &text[at..text.len().min(at + CHECK_INTERVAL)];
                let place = self.place();
                let (used, cells) =
                    short_runs::draw(bytes, self.states, &mut self.writer, place, &mut self.count);
                at += used;
                self.column += cells;
                self.check(reader, 0, at)?;
            }
            let Some(&byte) = text.get(at) else { break };
            match byte {
                b'A'..=b'X' if self.prefix > 0 => self.letter(reader, byte, at)?,
                _ if byte.is_ascii_whitespace() => {}
                _ if self.prefix > 0 => return Err(reader.unexpected(at, "a letter from A to X")),
                b'0'..=b'9' => {
                    let count = self
                        .count
                        .checked_mul(10)
                        .and_then(|tens| tens.checked_add((byte - b'0').into()));
                    self.count = count.ok_or_else(|| ReadErrorKind::Overflow.at(at))?;
                }
                b'$' => {
                    self.widest = self.widest.max(self.column);
                    self.column = 0;
                    self.row = self.row.saturating_add(self.take_length());
                    self.check(reader, 0, at)?;
                }
                b'!' => return Ok(Stop::Finished(at + 1)),
                b'[' if text[at..].starts_with(b"[[") => return Ok(Stop::Finished(at)),
                b'#' | b'x' | b'X' if !self.dialect.is_mcell() && begins_other_line(text, at) => {
                    return Ok(Stop::Line(at));
                }
                b'.' => self.run(reader, 0, at)?,
                b'*' => self.run(reader, 1, at)?,
                b'a'..=b'z' | b'A'..=b'Z' => self.letter(reader, byte, at)?,
                _ => return Err(reader.unexpected(at, "a run such as `3o`, `$` or `!`")),
            }
            at += 1;
        }
        Ok(Stop::Exhausted)
    }

    fn letter(&mut self, reader: &mut Reader<'_>, byte: u8, at: usize) -> Result<(), Fault> {
        let first_prefix = if self.dialect.is_mcell() { b'a' } else { b'p' };
        let is_prefix = (first_prefix..first_prefix + 10).contains(&byte);
        let state = match (self.dialect, byte) {
            (Dialect::Rle, b'b') | (Dialect::Capitals, b'B') => 0,
            (Dialect::Rle, b'o') | (Dialect::Capitals, b'O') => 1,
            (_, b'A'..=b'X') => std::mem::take(&mut self.prefix) + u16::from(byte - b'@'),
            _ if is_prefix && (self.states > 2 || self.dialect.is_mcell()) => {
                self.prefix = 24 * u16::from(byte - first_prefix + 1);
                return Ok(());
            }
            _ => return self.stray(reader, at),
        };
        if state < self.states {
            self.run(reader, state as u8, at)
        } else if self.states == 2 && self.dialect == Dialect::MCell {
            // MCell colours the cells of a two-state rule by their age.
            self.run(reader, 1, at)
        } else if self.states == 2 && byte == b'O' {
            // A live cell, typed as a capital.
            self.stray(reader, at)
        } else {
            self.check_for_prose(reader, at)?;
            Err(Numbering::lacks(state.into(), self.states, self.has_rule).at(at))
        }
    }

    /// Takes a letter that is no state for a live cell, as Golly does.
    fn stray(&mut self, reader: &mut Reader<'_>, at: usize) -> Result<(), Fault> {
        self.check_for_prose(reader, at)?;
        if let [prefix @ b'p'..=b'y', letter @ b'A'..=b'X', ..] = reader.text[at..] {
            let state = 24 * u64::from(prefix - b'o') + u64::from(letter - b'@');
            return Err(Numbering::lacks(state, self.states, self.has_rule).at(at));
        }
        reader.warn(at, ReadWarningKind::TakenAsAlive);
        self.run(reader, 1, at)
    }

    /// Fails if the rest of the line has words, and so is prose after a lost `!`.
    fn check_for_prose(&mut self, reader: &Reader<'_>, at: usize) -> Result<(), Fault> {
        if at < self.checked_for_prose {
            return Ok(());
        }
        let rest = &reader.text[at..];
        let length = memchr::memchr3(b'\n', b'\r', b'!', rest).unwrap_or(rest.len());
        let is_word_gap = |three: &[u8]| {
            three[0].is_ascii_alphabetic() && three[1] == b' ' && three[2].is_ascii_alphabetic()
        };
        if rest[..length].windows(3).any(is_word_gap) {
            return Err(reader.unexpected(at, "a run such as `3o`, or `!` before any prose"));
        }
        self.checked_for_prose = at + length;
        Ok(())
    }

    #[inline]
    fn run(&mut self, reader: &Reader<'_>, state: u8, at: usize) -> Result<(), Fault> {
        let (x, y) = self.place();
        let length = self.take_length();
        self.column = self.column.saturating_add(length);
        self.check(reader, (length / 64) * u64::from(state.count_ones()), at)?;
        if state != 0 {
            self.writer.run(x, y, length, state);
        }
        Ok(())
    }

    fn take_length(&mut self) -> u64 {
        std::mem::take(&mut self.count).max(1)
    }

    fn place(&self) -> (i64, i64) {
        (
            self.origin.0 + self.column as i64,
            self.origin.1 + self.row as i64,
        )
    }

    #[inline]
    fn check(&self, reader: &Reader<'_>, more_strips: u64, at: usize) -> Result<(), Fault> {
        if self.column.max(self.row) > MAX_SIDE {
            return Err(ReadErrorKind::TooWide.at(at));
        }
        reader.afford(self.writer.len() as u64 + more_strips, at)
    }
}

/// Whether a comment or a header begins here.
fn begins_other_line(text: &[u8], at: usize) -> bool {
    let before = text[..at]
        .iter()
        .rfind(|&&byte| byte != b' ' && byte != b'\t');
    let is_header = || {
        text[at + 1..]
            .iter()
            .find(|&&byte| byte != b' ' && byte != b'\t')
            == Some(&b'=')
    };
    text[at] == b'#' || (before.is_none_or(|&byte| is_line_end(byte)) && is_header())
}

#[cfg(test)]
mod tests {
    use quickcheck::{Gen, QuickCheck};

    use super::*;
    use crate::format::options::ReadOptions;

    #[test]
    fn the_fast_loop_agrees_with_the_plain_one() {
        fn agree(tokens: Vec<u8>, left: i16, states: u8) -> bool {
            let (states, last) = [
                (2, "A"),
                (2, "x"),
                (4, "3C"),
                (7, "F"),
                (12, "K"),
                (256, "pX2X"),
            ][usize::from(states % 6)];
            const TOKENS: [&str; 23] = [
                "o", "o", "o", "b", "b", "b", "2o", "2b", "3o", "4b", "9o", "9o", "8.", "\n",
                "\r\n", "0o", "1", "5 ", "1\n2o", "63o", "64b", "70o", "$",
            ];
            let text: String = tokens
                .iter()
                .map(|&token| *TOKENS.get(usize::from(token % 24)).unwrap_or(&last))
                .collect();
            let options = ReadOptions::new().memory_limit(1 << 20);
            let [fast, plain] = [true, false].map(|fast| {
                let mut runs = Runs {
                    fast,
                    ..Runs::new(Dialect::Rle, states, (left.into(), 0))
                };
                runs.feed(&mut Reader::new(text.as_bytes(), &options), 0..text.len())
                    .ok()?;
                runs.finish().to_strips(usize::MAX)
            });
            fast == plain
        }
        QuickCheck::new()
            .rng(Gen::from_size_and_seed(200, 1))
            .tests(1000)
            .quickcheck(agree as fn(_, _, _) -> _);
    }
}
