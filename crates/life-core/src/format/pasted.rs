//! Removes what editors, forums and mail put round a pattern. Lines keep their numbers.

use std::borrow::Cow;

use super::lines::after;
use crate::decode::{INVISIBLE, NO_BREAK_SPACE};

/// A forum's tags, which no pattern has outside its comments.
const CODE_TAGS: &[&str] = &["[code]", "[/code]"];

/// The markup of Markdown and HTML, which prose below a pattern may have too.
const MARKUP: &[&str] = &[
    "`", "<pre>", "</pre>", "<code>", "</code>", "<br>", "<br/>", "<br />", "&nbsp;",
];

/// What becomes of the `>` with which mail quotes a line.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Quotes {
    Keep,
    Blank,
}

/// Drops invisible characters, and turns no-break spaces and `[code]` tags into spaces.
pub(super) fn clean(text: Cow<'_, str>) -> Cow<'_, str> {
    let bytes = text.as_bytes();
    let has_tag = memchr::memchr_iter(b'[', bytes).any(|at| tag(&bytes[at..], CODE_TAGS).is_some());
    if text.is_ascii() && !has_tag && !text.ends_with('\u{1a}') {
        return text;
    }
    blank_out(text.trim_end_matches('\u{1a}'), CODE_TAGS, Quotes::Keep).into()
}

/// Turns markup and the `>` of quoted lines into spaces; `None` if there are none.
pub(super) fn unquote(text: &str) -> Option<String> {
    memchr::memchr3(b'>', b'`', b'&', text.as_bytes())?;
    Some(blank_out(text, MARKUP, Quotes::Blank)).filter(|bare| bare != text)
}

/// The length of the tag with which `text` begins.
fn tag(text: &[u8], tags: &[&str]) -> Option<usize> {
    let found = tags.iter().find(|tag| after(text, tag).is_some());
    found.map(|tag| tag.len())
}

/// Turns `tags` into spaces and drops invisible characters. Comments are left as they are, so that
/// whatever is written reads back the same.
fn blank_out(text: &str, tags: &[&str], quotes: Quotes) -> String {
    let mut bare = String::with_capacity(text.len());
    for mut rest in text.split_inclusive(['\n', '\r']) {
        let mut in_margin = true;
        while let Some(first) = rest.chars().next() {
            let bytes = rest.as_bytes();
            let is_comment = matches!(
                bytes,
                [b'!', ..] | [b'#', b'N' | b'C' | b'D' | b'O', b' ', ..]
            );
            if in_margin && is_comment {
                bare.push_str(rest);
                break;
            }
            if b"[<`&".contains(&bytes[0])
                && let Some(length) = tag(bytes, tags)
            {
                bare.extend(std::iter::repeat_n(' ', length));
                rest = &rest[length..];
                continue;
            }
            if first == NO_BREAK_SPACE || (first == '>' && quotes == Quotes::Blank && in_margin) {
                bare.push(' ');
            } else if !INVISIBLE.contains(&first) {
                in_margin &= first == ' ' || first == '\t';
                bare.push(first);
            }
            rest = &rest[first.len_utf8()..];
        }
    }
    bare
}
