//! Tells a text's format from its content.

use super::error::{Fault, ReadErrorKind};
use super::kind::Format;
use super::lines::{self, Line, Lines, after};
use super::reader::{self, Reader};
use super::{apgcode, header, life105, ship_list};

/// How many lines of title and column names may stand above a list of ships.
const MAX_LIST_TITLE: usize = 20;

/// What a text without a header may be made of: a picture, RLE, or RLE of many states.
const PICTURE: &[u8] = b".Oo* \t";
const RUNS: &[u8] = b"bo0123456789$ \t";
const RUNS_OF_STATES: &[u8] = b".ABbo0123456789$ \tCDEFGHIJKLMNOPQRSTUVWXpqrstuvwxy";

/// The offset of the first byte that is not allowed in `start`, with which `line` begins.
fn outside(line: Line<'_>, start: &[u8], allowed: &[u8]) -> Option<usize> {
    Some(line.at + start.iter().position(|byte| !allowed.contains(byte))?)
}

/// Whether a line has a `$` and only the characters of RLE, as no picture, title or comment does.
fn is_surely_runs(line: Line<'_>) -> bool {
    let runs = before_end(line);
    runs.contains(&b'$') && outside(line, runs, RUNS).is_none()
}

/// Whether so few of a line's characters are those of RLE that it cannot be a damaged line of runs.
fn is_title(line: Line<'_>) -> bool {
    let is_run = |byte: &&u8| RUNS.contains(byte) && **byte != b' ';
    !line.text.contains(&b'$') && 2 * line.text.iter().filter(is_run).count() < line.text.len()
}

/// The part of a line before a `!` or a script.
fn before_end(line: Line<'_>) -> &[u8] {
    let ends = |&at: &usize| line.text[at] == b'!' || line.text[at..].starts_with(b"[[");
    let end = memchr::memchr2_iter(b'!', b'[', line.text).find(ends);
    &line.text[..end.unwrap_or(line.text.len())]
}

/// The format that a header line names, and that line's offset.
pub(super) fn by_header(reader: &Reader<'_>) -> Option<(Format, usize)> {
    let mut life = None;
    for line in reader.lines(0) {
        if header::is_header(line) {
            return Some((Format::Rle, line.at));
        } else if let Some(format) = life105::version(line) {
            // Some RLE files begin so too, which the first line of cells will show.
            life = Some((format, line.at));
        } else if after(line.text, "[M2]").is_some() {
            return Some((Format::Macrocell, line.at));
        } else if after(line.text, "#MCell").is_some() {
            return Some((Format::MCell, line.at));
        } else if line.text[0] != b'#' && (life.is_some() || is_surely_runs(line)) {
            break;
        }
    }
    life
}

/// Where a second file of the same format begins, below the cells of the one at `body`.
pub(super) fn next_file(text: &[u8], format: Format, body: usize) -> Option<usize> {
    let first_line: &[u8] = match format {
        Format::Life105 | Format::Life106 => b"#Life 1.",
        Format::Macrocell => b"[M2]",
        Format::MCell => b"#MCell",
        _ => b"!Name:",
    };
    let has_cells =
        |line: &Line<'_>| !b"#![".contains(&line.text[0]) || line.tagged("#L").is_some();
    let cells = Lines::new(text, body).find(has_cells)?.end();
    let begins_line = |&at: &usize| {
        let before = text[..at].iter().rfind(|byte| !b" \t".contains(byte));
        before.is_some_and(|&byte| lines::is_line_end(byte))
    };
    let found = memchr::memmem::find_iter(&text[cells..], first_line);
    found.map(|at| cells + at).find(begins_line)
}

/// The lines that are not `#` comments.
fn content<'a>(reader: &Reader<'a>) -> impl Iterator<Item = Line<'a>> {
    reader.lines(0).filter(|line| line.text[0] != b'#')
}

/// The format of a text with no header, and the offset from which the text is in it.
pub(super) fn by_cells(reader: &Reader<'_>) -> Result<(Format, usize), Fault> {
    let Some(first) = content(reader).next() else {
        return Err(
            match reader.lines(0).find(|&line| life105::is_include(line)) {
                Some(line) => ReadErrorKind::Include.at(line.at),
                None => ReadErrorKind::Empty.at(0),
            },
        );
    };
    let as_list = |line: Line<'_>| Some((ship_list::format_of(line)?, line.at));
    if let Some(list) = content(reader).take(MAX_LIST_TITLE).find_map(as_list) {
        return Ok(list);
    }
    let mut cells = content(reader).filter(|line| line.text[0] != b'!');
    if first.text[0] == b'!' {
        let runs = cells.next().filter(|&line| is_surely_runs(line));
        return Ok(runs.map_or((Format::Plaintext, first.at), |line| (Format::Rle, line.at)));
    }
    if let Some(prefix) = apgcode::without_cells(first) {
        return Err(ReadErrorKind::CodeWithoutCells(prefix).at(first.at));
    }
    if apgcode::is_code(first) {
        return Ok((Format::Apgcode, first.at));
    }
    let Some(not_picture) = cells.find_map(|line| outside(line, line.text, PICTURE)) else {
        let has_blocks = reader.lines(0).any(|line| line.tagged("#P").is_some());
        return Ok(if has_blocks {
            (Format::Life105, 0)
        } else {
            (Format::Plaintext, first.at)
        });
    };
    let Some(not_runs) = outside_runs(reader, first) else {
        return Ok((Format::Rle, first.at));
    };

    // A header that is malformed gets its own error.
    if let Some(line) = content(reader).find(|&line| header::opens_header(line)) {
        return Ok((Format::Rle, line.at));
    }
    if let Some(start) = content(reader).find_map(header::header_within) {
        return Ok((Format::Rle, start));
    }
    let has_section = |line: Line<'_>| {
        ["#A", "#R", "#P"]
            .iter()
            .any(|tag| line.tagged(tag).is_some())
    };
    let has_list = content(reader).any(|line| reader::pair(line.text).is_some());
    if has_list && reader.lines(0).any(has_section) {
        return Ok((Format::Life106, 0));
    }
    let has_title = not_picture < first.end();
    let below_title = content(reader).find(|&line| !is_title(line));
    if let Some(runs) = below_title.filter(|&line| line.at > first.at && is_surely_runs(line)) {
        return Ok((Format::Rle, runs.at));
    }
    match content(reader).find(|line| has_title && line.text[0] == b'!') {
        Some(comment) => Ok((Format::Plaintext, comment.at)),
        // The text was tried as a picture and as runs. The reading that got further has the fault.
        None => Err(ReadErrorKind::UnknownFormat.at(not_picture.max(not_runs))),
    }
}

/// The offset of the first byte that keeps a text without a header from being RLE.
fn outside_runs(reader: &Reader<'_>, first: Line<'_>) -> Option<usize> {
    if before_end(first)
        .trim_ascii()
        .iter()
        .all(|byte| byte.is_ascii_digit() || *byte == b' ')
    {
        return Some(first.at);
    }
    let mut above = reader.lines(0).take_while(|line| line.at < first.at);
    let names_rule = reader.expects_states() || above.any(|line| line.rule().is_some());
    let allowed = if names_rule { RUNS_OF_STATES } else { RUNS };
    for line in content(reader) {
        let foreign = outside(line, before_end(line), allowed);
        if foreign.is_some() || before_end(line).len() < line.text.len() {
            return foreign;
        }
    }
    None
}
