//! The JSON text of a shard file: how it is laid out, and how it is found in a file's bytes.

use std::io::{self, Write};

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::ser::{CharEscape, Formatter, Serializer};

use super::error::ShardError;
use crate::decode::{self, INVISIBLE, NO_BREAK_SPACE};

/// The largest file that is read, in bytes.
const MAX_BYTES: usize = 128 << 20;

/// The field whose elements get a line each.
const LISTED_FIELD: &str = "objects";

/// Printable ASCII, which no editor or terminal changes, with a line for each field and object.
pub(super) fn write(file: &impl Serialize) -> String {
    let mut json = Vec::new();
    // Strings and numbers into memory: neither step can fail.
    let _ = file.serialize(&mut Serializer::with_formatter(
        &mut json,
        Layout::default(),
    ));
    String::from_utf8(json).unwrap_or_default() + "\n"
}

#[derive(Default)]
struct Layout {
    /// How many objects and arrays are open.
    depth: usize,
    /// Whether the last string of the outermost object was [`LISTED_FIELD`].
    in_list: bool,
}

impl Layout {
    fn has_lines(&self) -> bool {
        self.depth == 1 || (self.depth == 2 && self.in_list)
    }

    fn open(&mut self, out: &mut (impl Write + ?Sized), bracket: &str) -> io::Result<()> {
        self.depth += 1;
        out.write_all(bracket.as_bytes())
    }

    fn item(&self, out: &mut (impl Write + ?Sized), first: bool) -> io::Result<()> {
        let comma = if first { "" } else { "," };
        if self.has_lines() {
            write!(out, "{comma}\n{}", "  ".repeat(self.depth))
        } else if first {
            Ok(())
        } else {
            write!(out, ", ")
        }
    }

    fn close(&mut self, out: &mut (impl Write + ?Sized), bracket: &str) -> io::Result<()> {
        let has_lines = self.has_lines();
        self.depth -= 1;
        if has_lines {
            write!(out, "\n{}", "  ".repeat(self.depth))?;
        }
        write!(out, "{bracket}")
    }
}

impl Formatter for Layout {
    fn begin_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.open(out, "{")
    }

    fn begin_object_key<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.item(out, first)
    }

    fn begin_object_value<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(b": ")
    }

    fn end_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.close(out, "}")
    }

    fn begin_array<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.open(out, "[")
    }

    fn begin_array_value<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.item(out, first)
    }

    fn end_array<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.close(out, "]")
    }

    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        if self.depth == 1 {
            self.in_list = text == LISTED_FIELD;
        }
        text.encode_utf16().try_for_each(|unit| match unit {
            0x20..0x7f => out.write_all(&[unit as u8]),
            _ => write!(out, "\\u{unit:04x}"),
        })
    }

    fn write_char_escape<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        escape: CharEscape,
    ) -> io::Result<()> {
        let control = match escape {
            CharEscape::Quote => return out.write_all(b"\\\""),
            CharEscape::ReverseSolidus => return out.write_all(b"\\\\"),
            CharEscape::Solidus => return out.write_all(b"/"),
            CharEscape::Backspace => 8,
            CharEscape::Tab => b'\t',
            CharEscape::LineFeed => b'\n',
            CharEscape::FormFeed => 12,
            CharEscape::CarriageReturn => b'\r',
            CharEscape::AsciiControl(byte) => byte,
        };
        write!(out, "\\u{control:04x}")
    }
}

/// A file's text, with its title blanked so that each line keeps its number.
pub(super) struct Text(String);

impl Text {
    pub(super) fn new(bytes: &[u8]) -> Result<Self, ShardError> {
        let whole = |cause| ShardError {
            line: 1,
            column: 1,
            cause,
        };
        if bytes.len() > MAX_BYTES {
            let limit = MAX_BYTES >> 20;
            return Err(whole(format!("the file is over the limit of {limit} MiB")));
        }
        let bytes =
            decode::unpack(bytes, MAX_BYTES as u64).map_err(|why| whole(why.to_string()))?;
        let (text, is_malformed) = decode::decode_checked(&bytes);

        let is_space = |c: char| c.is_ascii_whitespace() || is_unseen(c);
        let is_title = |line: &&str| !line.trim_start_matches(is_space).starts_with('{');
        let title = text.split_inclusive('\n').take_while(is_title);
        let (lines, start) = title.fold((0, 0), |(lines, at), line| (lines + 1, at + line.len()));
        if start == text.len() {
            let cause = "this is not a census shard: it has no JSON object";
            return Err(whole(cause.to_owned()));
        }
        // In the title they do no harm, but they would change a seed.
        if is_malformed && text[start..].contains(char::REPLACEMENT_CHARACTER) {
            return Err(whole("the shard has bytes that are not UTF-8".to_owned()));
        }
        let mut json = "\n".repeat(lines);
        json.reserve_exact(text.len() - start);
        json.extend(plain_spaces(&text[start..]));
        Ok(Self(json))
    }

    pub(super) fn parse<T: DeserializeOwned>(&self) -> Result<T, ShardError> {
        serde_json::from_str(&self.0).map_err(|error| {
            let line = error.line().max(1);
            let message = error.to_string();
            // serde_json counts a line's bytes.
            let text = self.0.split('\n').nth(line - 1).unwrap_or_default();
            let before = text
                .char_indices()
                .take_while(|&(at, _)| at < error.column());
            let cause = message
                .rsplit_once(" at line ")
                .map_or(&*message, |parts| parts.0);
            ShardError {
                line,
                column: before.count().max(1),
                cause: cause.to_owned(),
            }
        })
    }

    pub(super) fn error_at_end(&self, cause: String) -> ShardError {
        ShardError {
            line: self.0.trim_ascii_end().split('\n').count(),
            column: 1,
            cause,
        }
    }
}

fn is_unseen(c: char) -> bool {
    c == NO_BREAK_SPACE || INVISIBLE.contains(&c)
}

/// Turns what web pages and editors put between JSON's values into spaces. Strings stay as they are.
fn plain_spaces(json: &str) -> impl Iterator<Item = char> {
    let mut in_string = false;
    let mut escaped = false;
    json.chars().map(move |c| {
        in_string ^= c == '"' && !escaped;
        escaped = c == '\\' && !escaped;
        if !in_string && is_unseen(c) { ' ' } else { c }
    })
}
