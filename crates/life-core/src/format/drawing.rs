//! Pictures as people type them: in any pair of marks, and perhaps amid prose.
//!
//! No header announces such a picture, so this is tried only when no format finds a cell. Each
//! line is a row, a comment, or prose, which ends a picture. A line that is none of these, such
//! as a row with a slip in it, means that the text is no drawing: no cell is ever passed over.

use super::error::Fault;
use super::labels::Labels;
use super::lines::Line;
use super::reader::{self, Reader};
use super::{header, plaintext};
use crate::pattern::strips::StripWriter;
use crate::pattern::{Body, Pattern};

/// The marks of live cells, and of dead ones. `0` is dead, unless the picture has another dead mark.
const LIVE: &str = "O#X@+10■█●◼▪⬛";
const DEAD: &str = ".-_·□░○◻▫⬜0";

/// What may stand between the cells of a row, as in `[0, 1, 0],`.
const SEPARATORS: &str = " \t,;[]\u{fe0f}";

/// The marks of one text.
#[derive(Clone, Copy)]
pub(super) struct Drawing {
    live: char,
    /// `None` if spaces are the dead cells.
    dead: Option<char>,
    /// The least indentation of a row.
    margin: usize,
    /// The offset of a line of `#` that closes a block of comments, and so is no row.
    closing: Option<usize>,
}

/// A line's characters other than separators, with one spelling for marks that files mix.
fn marks(line: Line<'_>) -> impl Iterator<Item = char> {
    let characters = line.as_str().chars();
    characters.filter(|&c| !SEPARATORS.contains(c)).map(unify)
}

fn unify(mark: char) -> char {
    match mark {
        'o' | '*' => 'O',
        'x' => 'X',
        other => other,
    }
}

fn is_mark(c: char) -> bool {
    LIVE.contains(c) || DEAD.contains(c)
}

/// Whether a line is words or an underline such as `-----`, and not a damaged part of a pattern.
fn is_prose(line: Line<'_>) -> bool {
    let first = marks(line).next();
    let all = marks(line).count();
    let drawn = marks(line)
        .filter(|&c| is_mark(c) || c.is_ascii_digit())
        .count();
    let letters = marks(line).filter(|&c| c.is_alphabetic() && !is_mark(c));
    let is_underline = all != 1 && marks(line).all(|c| Some(c) == first);
    let is_words = all > 2 && (2 * drawn < all || letters.count() > 2);
    (is_underline || is_words) && !line.text.contains(&b'$') && !header::opens_header(line)
}

impl Drawing {
    /// `None` unless the text has a picture, and otherwise only comments and prose.
    pub(super) fn find(reader: &Reader<'_>) -> Option<Self> {
        let candidates = || reader.lines(0).filter(|&line| marks(line).all(is_mark));
        let pair = |line| {
            let dead = DEAD.chars().find(|&dead| marks(line).any(|c| c == dead))?;
            let live = marks(line).find(|&c| c != dead && LIVE.contains(c))?;
            Some((live, Some(dead)))
        };
        // If no row has both marks, take the last of each in the text, since a title's underline
        // would come earlier.
        let last = |of: fn(char) -> bool| candidates().flat_map(marks).filter(|&c| of(c)).last();
        let (live, dead) = candidates().find_map(pair).or_else(|| {
            let live = last(|c| !DEAD.contains(c))?;
            Some((live, last(|c| DEAD.contains(c) && c != '-')))
        })?;
        let mut drawing = Self {
            live,
            dead,
            margin: 0,
            closing: None,
        };
        drawing.closing = drawing.closing_line(reader);
        let rows = || reader.lines(0).filter(|&line| drawing.is_row(line));
        let margin = rows().map(|line| line.indent()).min()?;

        // One number, a list of pairs of numbers, or one stray mark is something else.
        let is_pair = |line: Line<'_>| reader::pair(line.text).is_some();
        let is_numbers = live == '1' && (rows().nth(1).is_none() || rows().all(is_pair));
        let is_stray = rows().flat_map(marks).nth(1).is_none();
        let is_known = |line: Line<'_>| {
            let is_block = line.tagged("#P").is_some();
            !is_block && (drawing.is_row(line) || drawing.is_comment(line) || is_prose(line))
        };
        let is_drawing = !is_numbers && !is_stray && reader.lines(0).all(is_known);
        is_drawing.then_some(Self { margin, ..drawing })
    }

    /// A line of `#` right below the comments is one of them if it is not as wide as the rows.
    fn closing_line(&self, reader: &Reader<'_>) -> Option<usize> {
        let is_worded = |line: &Line<'_>| line.text[0] == b'#' && !self.is_row(*line);
        let comment = reader.lines(0).filter(is_worded).last()?;
        let mut below = reader.lines(comment.end());
        let line = below.next().filter(|&line| marks(line).all(|c| c == '#'))?;
        let mut widths = below.map(|row| marks(row).count());
        let width = widths.next();
        let is_odd = width != Some(marks(line).count()) && widths.all(|next| Some(next) == width);
        is_odd.then_some(line.at)
    }

    fn is_row(&self, line: Line<'_>) -> bool {
        Some(line.at) != self.closing
            && marks(line).next().is_some()
            && marks(line).all(|c| c == self.live || Some(c) == self.dead)
    }

    /// Where `#` is the live mark, a comment must have a letter right after its `#`. Any other
    /// line that begins with `#` may be a damaged row.
    fn is_comment(&self, line: Line<'_>) -> bool {
        let may_be_row = self.live == '#' && !line.text.get(1).is_none_or(u8::is_ascii_alphabetic);
        line.text[0] == b'!' || (line.text[0] == b'#' && !may_be_row)
    }

    /// Reads each picture as a pattern, with the prose above it as its comments.
    pub(super) fn read(&self, reader: &mut Reader<'_>) -> Result<Vec<Pattern>, Fault> {
        let mut patterns = Vec::new();
        let mut lines = reader.lines(0);
        let mut next_picture = self.next_picture(reader, 0);
        while let Some((start, end)) = next_picture {
            next_picture = self.next_picture(reader, end);
            let mut labels = Labels::default();
            let mut writer = StripWriter::new(1);
            let mut y = 0;
            for line in lines.by_ref() {
                if line.at > start {
                    y += line.blank_lines_above() as i64;
                }
                if (start..end).contains(&line.at) && self.is_row(line) {
                    self.draw(reader, &mut writer, line, y)?;
                    y += 1;
                } else {
                    plaintext::label(reader, &mut labels, line)?;
                }
                if line.end() == end && next_picture.is_some() {
                    break;
                }
            }
            let cells = Body::from(writer);
            let numbering = reader.numbering(labels.rule)?;
            let frame = reader::extent(&cells);
            let pattern = reader.finish_drawn(labels, numbering, cells, frame)?;
            reader.add(&mut patterns, pattern, start);
        }
        Ok(patterns)
    }

    /// Where the next rows with a live cell among them begin and end.
    fn next_picture(&self, reader: &Reader<'_>, from: usize) -> Option<(usize, usize)> {
        let mut span = None;
        let mut has_life = false;
        for line in reader.lines(from) {
            if self.is_row(line) {
                span = Some((span.map_or(line.at, |(start, _)| start), line.end()));
                has_life |= marks(line).any(|c| c == self.live);
                continue;
            }
            // Rows above a `#` comment are the comment's own border.
            let is_border = self.live == '#' && line.text[0] == b'#';
            let only_hashes = |(start, end): (usize, usize)| {
                let rows = &reader.text[start..end];
                rows.iter().all(|&c| c == b'#' || c.is_ascii_whitespace())
            };
            if is_border && from == 0 && span.is_some_and(only_hashes) {
                span = None;
                has_life = false;
            } else if has_life && !self.is_comment(line) {
                break;
            } else if !has_life {
                span = None;
            }
        }
        span.filter(|_| has_life)
    }

    fn draw(
        &self,
        reader: &Reader<'_>,
        writer: &mut StripWriter,
        line: Line<'_>,
        y: i64,
    ) -> Result<(), Fault> {
        let spaced = self.dead.is_none();
        let left = if spaced {
            line.indent() - self.margin
        } else {
            0
        };
        let is_cell = |&c: &char| !SEPARATORS.contains(c) || (spaced && c == ' ');
        for (x, mark) in (left as i64..).zip(line.as_str().chars().filter(is_cell)) {
            if unify(mark) == self.live {
                writer.run(x, y, 1, 1);
                reader.afford(writer.len() as u64, line.at)?;
            }
        }
        Ok(())
    }
}
