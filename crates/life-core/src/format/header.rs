//! The header line of RLE.

use nom::bytes::complete::tag_no_case;
use nom::character::complete::{alpha1, char, digit1, one_of, space0};
use nom::combinator::{opt, recognize, verify};
use nom::multi::many0_count;
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

use super::lines::{self, Line};
use crate::pattern::Frame;

/// The most cells across or down in RLE and the formats like it.
pub(super) const MAX_SIDE: u64 = 1 << 62;

/// The line `x = 3, y = 3, rule = B3/S23`.
pub(super) struct Header<'a> {
    pub frame: Frame,
    pub rule: Option<Line<'a>>,
    /// What follows the rule in brackets, after `#` or as further settings.
    pub remark: Option<Line<'a>>,
    /// Where the runs begin: in this very line, if pasting has lost the line breaks.
    pub end: usize,
}

pub(super) fn equals(text: &[u8]) -> IResult<&[u8], char, ()> {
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

pub(super) fn parse(line: Line<'_>) -> Option<Header<'_>> {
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
            remark: None,
            end: rest.at,
        });
    }
    let before_remark = &rest.text[..remark_start(rest.text)];
    let has_runs = before_remark.iter().any(|byte| b"$!".contains(byte));
    // Runs in the header's own line begin after the last letter that only a word can have.
    let before_end = before_remark
        .split(|&byte| byte == b'!')
        .next()
        .unwrap_or_default();
    let last_word = before_end
        .iter()
        .rposition(|byte| matches!(byte, b'a' | b'c'..=b'n'));
    let ends_rule = |&at: &usize| match before_remark[at] {
        b',' | b';' => (gap, alpha1, equals).parse(&before_remark[at..]).is_ok(),
        byte => has_runs && byte.is_ascii_whitespace() && Some(at) > last_word,
    };
    let length = (0..before_remark.len()).find(ends_rule);
    let length = length.unwrap_or(before_remark.len());
    let mut rule = rest.head(length);
    if let [.., b',' | b';'] = rule.text {
        rule = rule.head(rule.text.len() - 1);
    }
    let remark = rest.tail(&rest.text[length..]);
    Some(Header {
        frame,
        rule: Some(rule),
        remark: Some(remark).filter(|remark| !has_runs && !remark.text.is_empty()),
        end: if has_runs {
            rest.at + length
        } else {
            line.end()
        },
    })
}

/// Where a bracket or a `#` follows a rule; else the text's length.
fn remark_start(text: &[u8]) -> usize {
    // `,N#` is a neighbourhood of Larger than Life.
    let is_shape = |at: usize| matches!(text[..=at], [.., b',', b'N' | b'n', b'#']);
    let mut marks = memchr::memchr3_iter(b'#', b'(', b'[', text);
    marks.find(|&at| !is_shape(at)).unwrap_or(text.len())
}

/// Whether the line begins with `x =`, rightly or not.
pub(super) fn opens_header(line: Line<'_>) -> bool {
    lines::after(line.text, "x").is_some_and(|rest| equals(rest).is_ok())
}

pub(super) fn is_header(line: Line<'_>) -> bool {
    opens_header(line) && parse(line).is_some()
}

/// The offset of a header that follows other text in its line, as in a chat message.
pub(super) fn header_within(line: Line<'_>) -> Option<usize> {
    let mut starts = memchr::memchr_iter(b'x', line.text).map(|at| line.tail(&line.text[at..]));
    starts.find(|&rest| is_header(rest)).map(|rest| rest.at)
}
