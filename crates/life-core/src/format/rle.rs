//! Run-length encoding, with Golly's extensions.

use std::fmt::Write;

use nom::bytes::complete::tag_no_case;
use nom::character::complete::{alpha1, char, digit1, one_of, space0};
use nom::combinator::{opt, recognize, verify};
use nom::multi::many0_count;
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

use super::Format;
use super::error::{ReadErrorKind, ReadWarningKind, WriteError};
use super::layout::Layout;
use super::lines::{self, Line};
use super::output::Output;
use super::reader::{self, Fault, Labels, Numbering, Reader};
use super::runs::{Dialect, MAX_SIDE, Runs, Stop};
use crate::pattern::{Frame, Pattern};

/// The longest line of runs that is written.
const LINE_WIDTH: usize = 70;

/// The line `x = 3, y = 3, rule = B3/S23`.
struct Header<'a> {
    frame: Frame,
    rule: Option<Line<'a>>,
    /// Where the runs begin: in this very line, if pasting has lost the line breaks.
    end: usize,
}

fn equals(text: &[u8]) -> IResult<&[u8], char, ()> {
    delimited(space0, char('='), space0).parse(text)
}

fn gap(text: &[u8]) -> IResult<&[u8], (), ()> {
    (space0, opt(one_of(",;")), space0).map(drop).parse(text)
}

/// The size only places the pattern, so one that makes no sense counts as unknown.
fn size(text: &[u8]) -> IResult<&[u8], u64, ()> {
    let value = |digits| {
        str::from_utf8(digits)
            .ok()?
            .parse()
            .ok()
            .filter(|&size| size <= MAX_SIDE)
    };
    recognize((opt(one_of("+-")), digit1))
        .map(|digits| value(digits).unwrap_or(0))
        .parse(text)
}

fn header(line: Line<'_>) -> Option<Header<'_>> {
    let field = |key| preceded((gap, tag_no_case(key), equals), size);
    // Some programs add an offset, as `h = 0, v = 0`.
    let others = many0_count((
        gap,
        verify(alpha1, |key: &[u8]| key.len() == 1),
        equals,
        size,
    ));
    let (rest, (width, height, _, (), key)) = (
        field("x"),
        field("y"),
        others,
        gap,
        opt((tag_no_case("rule"), equals)),
    )
        .parse(line.text)
        .ok()?;
    let frame = Frame { width, height };
    let rest = line.tail(rest);
    if key.is_none() {
        return Some(Header {
            frame,
            rule: None,
            end: rest.at,
        });
    }
    // `,N#` is a neighbourhood of Larger than Life.
    let is_shape =
        |at: usize| rest.text[..=at].ends_with(b",N#") || rest.text[..=at].ends_with(b",n#");
    let comment = (0..rest.text.len()).find(|&at| b"#([".contains(&rest.text[at]) && !is_shape(at));
    let uncommented = &rest.text[..comment.unwrap_or(rest.text.len())];
    let has_runs = uncommented.iter().any(|byte| b"$!".contains(byte));
    let ends = |&at: &usize| match uncommented[at] {
        b',' | b';' => (gap, alpha1, equals).parse(&uncommented[at..]).is_ok(),
        byte => has_runs && byte.is_ascii_whitespace(),
    };
    let text = &uncommented[..(0..uncommented.len())
        .find(ends)
        .unwrap_or(uncommented.len())];
    let end = if has_runs {
        rest.at + text.len()
    } else {
        line.end()
    };
    let text = text.trim_ascii_end();
    let text = text
        .strip_suffix(b",")
        .or(text.strip_suffix(b";"))
        .unwrap_or(text);
    Some(Header {
        frame,
        rule: Some(Line { text, ..rest }),
        end,
    })
}

/// Whether the line begins with `x =`, rightly or not.
pub(super) fn opens_header(line: Line<'_>) -> bool {
    lines::after(line.text, "x").is_some_and(|rest| equals(rest).is_ok())
}

pub(super) fn is_header(line: Line<'_>) -> bool {
    opens_header(line) && header(line).is_some()
}

/// The offset of a header that follows other text in its line, as in a chat message.
pub(super) fn header_within(line: Line<'_>) -> Option<usize> {
    let mut starts = memchr::memchr_iter(b'x', line.text).map(|at| line.tail(&line.text[at..]));
    starts.find(|&rest| is_header(rest)).map(|rest| rest.at)
}

/// Reads every pattern. `body` is where the first one's header begins, or else its runs.
pub(super) fn read(reader: &mut Reader<'_>, body: usize) -> Result<Vec<Pattern>, Fault> {
    let (first, mut next) = pattern(reader, 0, body)?;
    let mut patterns = vec![first];
    while let Some((start, body)) = next {
        match reader
            .afford(0, body)
            .and_then(|()| pattern(reader, start, body))
        {
            Ok((pattern, after)) => {
                reader.warn(body, ReadWarningKind::MorePatterns);
                patterns.push(pattern);
                next = after;
            }
            Err(fault) => {
                reader.warn(fault.at, ReadWarningKind::UnreadablePattern(fault.kind));
                break;
            }
        }
    }
    Ok(patterns)
}

/// Reads one pattern, and finds where the next one's comments and header begin.
fn pattern(
    reader: &mut Reader<'_>,
    start: usize,
    body: usize,
) -> Result<(Pattern, Option<(usize, usize)>), Fault> {
    let mut labels = Labels::default();
    for line in reader.lines(start).take_while(|line| line.at < body) {
        let text = line.text[..line.text.len().min(body - line.at)].trim_ascii_end();
        label(reader, &mut labels, Line { text, ..line })?;
    }
    let first = reader.lines(body).next().filter(|&line| opens_header(line));
    let malformed = || reader.unexpected(body, "a header such as `x = 3, y = 3, rule = B3/S23`");
    let header = first
        .map(|line| header(line).ok_or_else(malformed))
        .transpose()?;
    let mut at = header.as_ref().map_or(body, |header| header.end);
    if header.is_some() {
        // Some files put their comments, and even their rule, below the header.
        for line in reader.lines(at).take_while(|line| line.text[0] == b'#') {
            label(reader, &mut labels, line)?;
            at = line.end();
        }
    }
    let numbering = reader.numbering(
        header
            .as_ref()
            .and_then(|header| header.rule)
            .or(labels.rule),
    )?;

    // Drawing the cells where they belong saves moving them.
    let frame = header.as_ref().map(|header| header.frame);
    let near = |at| {
        i64::try_from(at)
            .ok()
            .filter(|at| at.unsigned_abs() <= MAX_SIDE / 2)
    };
    let origin = match &labels.position {
        Some((x, y)) => near(x).zip(near(y)),
        None => frame.map(|frame| frame.corner(numbering.rule.grid())),
    };
    let (dialect, states) = dialect(&reader.text[at..], &numbering);
    let mut runs = Runs::new(dialect, states, origin.unwrap_or_default());
    let (end, finished) = loop {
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
    let cells = runs.finish();
    if !finished && header.is_some() {
        reader.warn(end, ReadWarningKind::CutShort);
    } else if !finished && cells.is_empty() {
        return Err(ReadErrorKind::UnknownFormat.at(body));
    }

    let next = following(reader, end, finished);
    for line in reader
        .lines(end)
        .take_while(|line| next.is_none_or(|(start, _)| line.at < start))
    {
        reader.note(&mut labels, line)?;
    }
    let pattern = if origin.is_some() {
        let frame = frame.filter(|_| labels.position.is_none());
        reader.finish(labels, numbering, cells, frame)
    } else {
        let frame = reader::extent(&cells);
        reader.finish_drawn(labels, numbering, cells, frame)
    };
    Ok((pattern, next))
}

/// How the runs that begin `text` spell their states, and how many they may use.
fn dialect(text: &[u8], numbering: &Numbering) -> (Dialect, u16) {
    let runs = text.iter().take_while(|byte| !b"!#=[".contains(byte));
    let mut letters = runs.filter(|&&byte| byte.is_ascii_alphabetic() || byte == b'.');
    match numbering.states {
        2 if letters.all(|byte| b"BO".contains(byte)) => (Dialect::Capitals, 2),
        // With no capital there are no marks, and `x` or `y` is a live cell, not half of a state.
        _ if numbering.history && !letters.any(u8::is_ascii_uppercase) => (Dialect::Rle, 2),
        states => (Dialect::Rle, states),
    }
}

/// The next header, and the start of the `#` lines right above it.
fn following(reader: &Reader<'_>, from: usize, mid_line: bool) -> Option<(usize, usize)> {
    let mut comments = None;
    for line in reader.lines(from) {
        // Joined files may share a line, but many patterns on one would each cost all its length.
        let crowded = mid_line
            && !line.blank.iter().any(|&byte| lines::is_line_end(byte))
            && line.text.contains(&b'!');
        if is_header(line) && !crowded {
            return Some((comments.unwrap_or(line.at), line.at));
        }
        comments = (line.text[0] == b'#').then(|| comments.unwrap_or(line.at));
    }
    None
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
    } else if let Some(rule) = line.tagged("#R") {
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
    let position = layout.position.as_ref();
    let position = position.map_or(String::new(), |(x, y)| format!(" Pos={x},{y}"));
    match pattern.generation() {
        later if !later.is_zero() => out.line(format_args!("#CXRLE{position} Gen={later}")),
        _ if !position.is_empty() => out.line(format_args!("#CXRLE{position}")),
        _ => {}
    }
    out.name_and_comments(pattern, "#C");
    let Frame { width, height } = layout.frame;
    let rule = pattern.rule();
    out.line(format_args!("x = {width}, y = {height}, rule = {rule}"));

    let mut lines = RunLines {
        line: String::new(),
        out,
    };
    let two_states = pattern.rule().states() == 2;
    let mut x = 0;
    let mut y = 0;
    layout.for_each_run(|run| {
        if run.row > y {
            lines.push(run.row - y, [0, b'$']);
            x = 0;
        }
        if run.column > x {
            lines.push(run.column - x, [0, if two_states { b'b' } else { b'.' }]);
        }
        let prefix = (run.state - 1) / 24;
        let letter = b'A' + (run.state - 1) % 24;
        lines.push(
            run.length,
            match prefix {
                _ if two_states => [0, b'o'],
                0 => [0, letter],
                _ => [b'o' + prefix, letter],
            },
        );
        x = run.column + run.length;
        y = run.row;
    });
    lines.push(1, [0, b'!']);
    lines.out.line(format_args!("{}", lines.line));
    Ok(())
}

/// Breaks lines between runs.
struct RunLines<'a, 'b> {
    line: String,
    out: &'a mut Output<'b>,
}

impl RunLines<'_, '_> {
    /// A one-letter tag has 0 as its prefix.
    #[inline]
    fn push(&mut self, count: u64, [prefix, letter]: [u8; 2]) {
        let start = self.line.len();
        match count {
            1 => {}
            2..10 => self.line.push(char::from(b'0' + count as u8)),
            _ => drop(write!(self.line, "{count}")),
        }
        if prefix != 0 {
            self.line.push(char::from(prefix));
        }
        self.line.push(char::from(letter));
        if self.line.len() > LINE_WIDTH {
            self.out.push(&self.line[..start]);
            self.out.push("\n");
            self.line.drain(..start);
        }
    }
}
