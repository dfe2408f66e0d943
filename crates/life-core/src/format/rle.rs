//! Run-length encoding, with Golly's extensions.

use std::io::Write;

use nom::Parser;
use nom::character::complete::{alpha1, char, space0};
use nom::combinator::recognize;
use nom::multi::many0_count;

use super::error::{Fault, ReadErrorKind, WriteError};
use super::header::{self, Header, MAX_SIDE, equals, is_header, opens_header};
use super::kind::Format;
use super::labels::Labels;
use super::layout::Layout;
use super::lines::{self, Line};
use super::output::Output;
use super::reader::{self, Reader};
use super::runs::{Runs, Stop};
use super::warning::ReadWarningKind;
use crate::pattern::{Frame, Pattern};
use crate::rule::{Grid, Rule};

/// The longest line of runs that is written.
const LINE_WIDTH: usize = 70;

/// Where a pattern begins in the text.
#[derive(Clone, Copy)]
struct Start {
    /// Its first comment.
    comments: usize,
    /// Its header, or else its runs.
    body: usize,
}

/// Reads every pattern. `body` is where the first one's header begins, or else its runs.
pub(super) fn read(reader: &mut Reader<'_>, body: usize) -> Result<Vec<Pattern>, Fault> {
    let (first, mut next) = pattern(reader, Start { comments: 0, body })?;
    let mut patterns = vec![first];
    while let Some(start) = next {
        next = match reader
            .afford(0, start.body)
            .and_then(|()| pattern(reader, start))
        {
            Ok((pattern, after)) => {
                reader.add(&mut patterns, pattern, start.body);
                after
            }
            Err(fault) => {
                let resume = reader.lines(fault.at.max(start.body)).next();
                let has_room = reader.pass_over(fault);
                let resume = resume.filter(|_| has_room);
                resume.and_then(|line| following(reader, line.end(), Next::Header))
            }
        };
    }
    Ok(patterns)
}

/// Reads one pattern, and finds where the next one begins.
fn pattern(reader: &mut Reader<'_>, start: Start) -> Result<(Pattern, Option<Start>), Fault> {
    let mut labels = Labels::default();
    for line in reader
        .lines(start.comments)
        .take_while(|line| line.at < start.body)
    {
        let before_body = line.head(line.text.len().min(start.body - line.at));
        label(reader, &mut labels, before_body)?;
    }
    let (frame, mut at) = headers(reader, &mut labels, start.body)?;
    let numbering = reader.numbering(labels.rule)?;

    // Drawing the cells where they belong saves moving them.
    let near = |at| {
        i64::try_from(at)
            .ok()
            .filter(|at| at.unsigned_abs() <= MAX_SIDE / 2)
    };
    let origin = match &labels.position {
        Some((x, y)) => near(x).zip(near(y)),
        None => frame.map(|frame| frame.corner(&numbering.rule)),
    };
    let mut runs = Runs::for_rle(&reader.text[at..], &numbering, origin.unwrap_or_default());
    let (end, is_finished) = loop {
        match runs.feed(reader, at..reader.text.len())? {
            Stop::Finished(end) => break (end, true),
            Stop::Exhausted => break (reader.text.len(), false),
            Stop::Line(start) => match reader.lines(start).next() {
                Some(line) if line.text[0] == b'#' => {
                    reader.note(&mut labels, line)?;
                    at = line.end();
                }
                _ => break (start, false),
            },
        }
    };
    let shortfall = runs.shortfall(frame.unwrap_or_default());
    let cells = runs.finish();
    if !is_finished {
        let last = reader.text[..end].trim_ascii_end().len();
        if frame.is_none() && cells.is_empty() {
            return Err(ReadErrorKind::UnknownFormat.at(start.body));
        } else if let Some(how) = shortfall {
            return Err(ReadErrorKind::CutShort(how).at(last - 1));
        } else if frame.is_some() {
            reader.warn(last, ReadWarningKind::NoEnd);
        }
    }

    let wanted = match frame {
        Some(_) => Next::Header,
        None => Next::HeaderOrRuns,
    };
    let next = following(reader, end, wanted);
    let is_own = |line: &Line<'_>| next.is_none_or(|next| line.at < next.comments);
    for line in reader.lines(end).take_while(is_own) {
        reader.note(&mut labels, line)?;
    }
    // A saved run has its comments above the header, so a script below is the author's own.
    if let Some(at) = labels.script.filter(|&at| at > start.body) {
        return Err(ReadErrorKind::Script.at(at));
    }
    let pattern = if origin.is_some() {
        let frame = frame.filter(|_| labels.position.is_none());
        reader.finish(labels, numbering, cells, frame)?
    } else {
        let frame = reader::extent(&cells);
        reader.finish_drawn(labels, numbering, cells, frame)?
    };
    Ok((pattern, next))
}

/// Reads the header at `at`, if there is one, and the comments below it. Returns the size that it
/// states, and where the runs begin.
///
/// Pasting a pattern below a header leaves two. As in Golly, the later one counts.
fn headers<'a>(
    reader: &mut Reader<'a>,
    labels: &mut Labels<'a>,
    mut at: usize,
) -> Result<(Option<Frame>, usize), Fault> {
    let mut frame = None;
    let mut rule = None;
    while let Some(line) = reader.lines(at).next() {
        if opens_header(line) {
            let malformed =
                || reader.unexpected(line.at, "a header such as `x = 3, y = 3, rule = B3/S23`");
            let header = header::parse(line).ok_or_else(malformed)?;
            remark(reader, labels, &header)?;
            frame = Some(header.frame);
            rule = header.rule.or(rule);
            at = header.end;
            if at < line.end() {
                break;
            }
        } else if frame.is_some() && line.text[0] == b'#' {
            // Some files put their comments, and even their rule, below the header.
            label(reader, labels, line)?;
            at = line.end();
        } else {
            break;
        }
    }
    labels.rule = rule.or(labels.rule);
    Ok((frame, at))
}

/// Keeps what follows a header's rule as a comment, unless it casts doubt on the rule.
///
/// `B3/S23 (Life)` and `B3/S23 (from the wiki)` are clear. `Life (inverted)` is not.
fn remark(
    reader: &mut Reader<'_>,
    labels: &mut Labels<'_>,
    header: &Header<'_>,
) -> Result<(), Fault> {
    let (Some(rule), Some(remark)) = (header.rule, header.remark) else {
        return Ok(());
    };
    let is_bracket = matches!(remark.text[0], b'(' | b'[') && !remark.text.starts_with(b"[[");
    if is_bracket && !reader.overrides_rule() {
        let parse = |text: &str| Some(text.parse::<Rule>().ok()?.with_grid(Grid::default()));
        let words = remark.as_str().trim_matches(['(', ')', '[', ']']);
        let is_clear = match parse(words) {
            Some(other) => parse(rule.as_str()) == Some(other),
            None => rule.text.contains(&b'/'),
        };
        if !is_clear {
            return Err(ReadErrorKind::WordsAfterRule.at(remark.at));
        }
    }
    let mark = usize::from(b",;#".contains(&remark.text[0]));
    reader.comment(labels, remark, mark)
}

/// What may begin a further pattern.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Next {
    Header,
    /// In a list of patterns without headers, also a line such as `2o$2o!`.
    HeaderOrRuns,
}

/// The next pattern, with the `#` lines right above it.
fn following(reader: &Reader<'_>, from: usize, wanted: Next) -> Option<Start> {
    let mut comments = None;
    for line in reader.lines(from) {
        // A joined file may begin right after the `!`. If it also ends on that line, it is left as
        // a comment: finding many patterns on one line would take quadratic time.
        let is_mid_line = reader.text[..line.at - line.blank.len()].ends_with(b"!")
            && !line.blank.iter().any(|&byte| lines::is_line_end(byte));
        let is_crowded = is_mid_line && line.text.contains(&b'!');
        let is_runs = wanted == Next::HeaderOrRuns && is_whole_pattern(line);
        if (is_header(line) || is_runs) && !is_crowded {
            return Some(Start {
                comments: comments.unwrap_or(line.at),
                body: line.at,
            });
        }
        comments = (line.text[0] == b'#').then(|| comments.unwrap_or(line.at));
    }
    None
}

fn is_whole_pattern(line: Line<'_>) -> bool {
    line.text.strip_suffix(b"!").is_some_and(|runs| {
        runs.contains(&b'o') && runs.iter().all(|byte| b"bo$0123456789".contains(byte))
    })
}

fn label<'a>(
    reader: &mut Reader<'a>,
    labels: &mut Labels<'a>,
    line: Line<'a>,
) -> Result<(), Fault> {
    let corner = line
        .tagged("#P")
        .or(line.tagged("#R"))
        .and_then(reader::position);
    if let Some(fields) = line.tagged("#CXRLE") {
        extension(reader, labels, fields)?;
    } else if let Some(position) = corner {
        labels.position = Some(position?);
    } else if let Some(rule) = line.rule() {
        labels.rule = Some(rule);
    } else {
        reader.note(labels, line)?;
    }
    Ok(())
}

/// Reads `Pos=x,y Gen=n`, and passes over any other key.
fn extension(
    reader: &Reader<'_>,
    labels: &mut Labels<'_>,
    mut fields: Line<'_>,
) -> Result<(), Fault> {
    let word =
        || nom::bytes::complete::take_till(|byte: u8| byte.is_ascii_whitespace() || byte == b',');
    while let Ok((rest, (key, _))) = (alpha1, equals).parse(fields.text) {
        let value = recognize((word(), many0_count((space0, char(','), space0, word()))));
        let Ok::<_, nom::Err<()>>((after, text)) = { value }.parse(rest) else {
            break;
        };
        let value = Line {
            text,
            ..fields.tail(rest)
        };
        if key.eq_ignore_ascii_case(b"Pos") {
            let malformed = || Err(reader.unexpected(value.at, "a position such as `Pos=-3,5`"));
            labels.position = Some(reader::position(value).unwrap_or_else(malformed)?);
        } else if key.eq_ignore_ascii_case(b"Gen") {
            labels.generation = reader::count(value)?;
        }
        fields = fields.tail(after);
    }
    Ok(())
}

pub(super) fn write(
    pattern: &Pattern,
    max_strips: usize,
    out: &mut Output<'_>,
) -> Result<(), WriteError> {
    let layout = Layout::new(pattern, Format::Rle, max_strips)?;
    let mut extension = String::new();
    if let Some((x, y)) = &layout.position {
        extension += &format!(" Pos={x},{y}");
    }
    if !pattern.generation().is_zero() {
        extension += &format!(" Gen={}", pattern.generation());
    }
    if !extension.is_empty() {
        out.line(format_args!("#CXRLE{extension}"));
    }
    out.name_and_comments(pattern, "#C");
    let Frame { width, height } = layout.frame;
    let rule = pattern.rule();
    out.line(format_args!("x = {width}, y = {height}, rule = {rule}"));

    let mut lines = RunLines::new(out);
    let two_states = pattern.rule().states() == 2;
    let dead = [0, if two_states { b'b' } else { b'.' }];
    let mut x = 0;
    let mut y = 0;
    layout.for_each_run(|run| {
        if run.row > y {
            lines.push(run.row - y, [0, b'$']);
            x = 0;
        }
        lines.push(run.column - x, dead);
        let tag = if two_states {
            [0, b'o']
        } else {
            letters(run.state)
        };
        lines.push(run.length, tag);
        x = run.column + run.length;
        y = run.row;
    });
    lines.push(1, [0, b'!']);
    lines.end_line(lines.length);
    Ok(())
}

/// States 1 to 24 are `A` to `X`, with 0 for no prefix. Then come `pA` to `pX`, `qA`, and so on.
fn letters(state: u8) -> [u8; 2] {
    let letter = b'A' + (state - 1) % 24;
    match (state - 1) / 24 {
        0 => [0, letter],
        prefix => [b'o' + prefix, letter],
    }
}

/// The longest run as text: a count of 20 digits, and two letters.
const MAX_RUN_BYTES: usize = 22;

/// Breaks lines between runs.
struct RunLines<'a, 'b> {
    /// ASCII, of which the first `length` bytes count.
    line: [u8; LINE_WIDTH + MAX_RUN_BYTES],
    length: usize,
    out: &'a mut Output<'b>,
}

impl<'a, 'b> RunLines<'a, 'b> {
    fn new(out: &'a mut Output<'b>) -> Self {
        Self {
            line: [0; LINE_WIDTH + MAX_RUN_BYTES],
            length: 0,
            out,
        }
    }

    /// Adds a run, unless `count` is 0. A one-letter tag has 0 as its prefix.
    ///
    /// In a soup no branch on a short count can be predicted. So each byte is stored whether it is
    /// wanted or not, and the end moves past only those that are.
    #[inline]
    fn push(&mut self, count: u64, [prefix, letter]: [u8; 2]) {
        let start = self.length;
        let mut end = start;
        if count < 10 {
            self.line[end] = b'0' + count as u8;
            end += usize::from(count > 1);
        } else {
            // There is room for any count, so this cannot fail.
            _ = write!(&mut self.line[end..], "{count}");
            end += count.ilog10() as usize + 1;
        }
        self.line[end] = prefix;
        end += usize::from(prefix != 0);
        self.line[end] = letter;
        self.length = if count == 0 { start } else { end + 1 };
        if self.length > LINE_WIDTH {
            self.end_line(start);
        }
    }

    /// Writes the first `length` bytes as a line. The others begin the next.
    fn end_line(&mut self, length: usize) {
        self.out
            .push(str::from_utf8(&self.line[..length]).unwrap_or_default());
        self.out.push("\n");
        self.line.copy_within(length..self.length, 0);
        self.length -= length;
    }
}
