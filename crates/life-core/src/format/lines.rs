//! A text as lines that know their place.
//!
//! The text is UTF-8, held as bytes because all syntax is ASCII. Places are byte offsets, which
//! become a line and a column only when they are reported.

/// A part of the text, which may have been cut inside a character.
pub(super) fn to_string(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

pub(super) fn is_line_end(byte: u8) -> bool {
    byte == b'\n' || byte == b'\r'
}

/// Strips a prefix, in any letter case.
pub(super) fn after<'a>(text: &'a [u8], prefix: &str) -> Option<&'a [u8]> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start
        .eq_ignore_ascii_case(prefix.as_bytes())
        .then_some(rest)
}

/// A line that is not blank, or a part of one.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line<'a> {
    /// Without white space at either end.
    pub text: &'a [u8],
    /// Where `text` begins in the file.
    pub at: usize,
    /// The white space between the last line and this.
    pub blank: &'a [u8],
}

impl<'a> Line<'a> {
    pub(super) fn end(&self) -> usize {
        self.at + self.text.len()
    }

    pub(super) fn as_str(&self) -> &'a str {
        str::from_utf8(self.text).unwrap_or_default()
    }

    pub(super) fn indent(&self) -> usize {
        self.blank
            .iter()
            .rev()
            .take_while(|&&byte| !is_line_end(byte))
            .count()
    }

    pub(super) fn blank_lines_above(&self) -> usize {
        breaks(self.blank).saturating_sub(1)
    }

    /// The end of this line that a parser has left.
    pub(super) fn tail(&self, rest: &'a [u8]) -> Self {
        let text = rest.trim_ascii_start();
        Self {
            text,
            at: self.end() - text.len(),
            ..*self
        }
    }

    /// The first `length` bytes of this line, without white space at their end.
    pub(super) fn head(&self, length: usize) -> Self {
        Self {
            text: self.text[..length].trim_ascii_end(),
            ..*self
        }
    }

    /// What follows a word such as `#R`, in any letter case.
    pub(super) fn tagged(&self, tag: &str) -> Option<Self> {
        let rest = after(self.text, tag)?;
        let is_whole_word = tag.ends_with(':') || rest.first().is_none_or(u8::is_ascii_whitespace);
        let is_joined_value = VALUE_TAGS.contains(&tag) && is_value(rest);
        (is_whole_word || is_joined_value).then(|| self.tail(rest))
    }

    /// The rule of a `#R` line, or the notation of a line such as `#Rule: B36/S23`.
    pub(super) fn rule(&self) -> Option<Self> {
        let spelt_out = self.tagged("#Rule").or_else(|| self.tagged("#Rule:"));
        let is_notation = |rest: &Self| {
            is_value(rest.text) && !rest.text.contains(&b' ') && rest.text.contains(&b'/')
        };
        self.tagged("#R").or(spelt_out.filter(is_notation))
    }
}

/// The tags whose value may follow with no space, as in `#P-10 -10` and `#R23/3`.
const VALUE_TAGS: [&str; 4] = ["#P", "#R", "#A", "#G"];

/// Whether a text is numbers or a rule's notation, and so not the rest of a comment's first word.
fn is_value(text: &[u8]) -> bool {
    let is_numbers = text.iter().any(u8::is_ascii_digit)
        && text.iter().all(|byte| b"0123456789+-, \t".contains(byte));
    let is_notation = matches!(
        text,
        [b'0'..=b'9' | b'/', ..] | [b'B' | b'b' | b'S' | b's', b'0'..=b'9' | b'/', ..]
    ) && text.contains(&b'/');
    is_numbers || is_notation
}

/// The lines that are not blank. A line ends with LF, CRLF or CR.
#[derive(Clone, Debug)]
pub(super) struct Lines<'a> {
    text: &'a [u8],
    at: usize,
}

impl<'a> Lines<'a> {
    pub(super) fn new(text: &'a [u8], at: usize) -> Self {
        Self { text, at }
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    #[inline]
    fn next(&mut self) -> Option<Line<'a>> {
        let rest = &self.text[self.at..];
        let (blank, rest) = rest.split_at(rest.len() - rest.trim_ascii_start().len());
        let length = memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
        let at = self.at + blank.len();
        self.at = at + length;
        (length > 0).then(|| Line {
            text: rest[..length].trim_ascii_end(),
            at,
            blank,
        })
    }
}

/// The number of line breaks.
fn breaks(text: &[u8]) -> usize {
    let pairs = text.windows(2).filter(|pair| pair == b"\r\n").count();
    text.iter().filter(|&&byte| is_line_end(byte)).count() - pairs
}

/// Turns offsets into lines and columns. Offsets in rising order take one pass over the text.
pub(super) struct Locator<'a> {
    text: &'a [u8],
    /// The start of the line that was located last, and how many line breaks come before it.
    line_start: usize,
    breaks: usize,
}

impl<'a> Locator<'a> {
    pub(super) fn new(text: &'a [u8]) -> Self {
        Self {
            text,
            line_start: 0,
            breaks: 0,
        }
    }

    /// The line and the column of a byte, from 1.
    pub(super) fn locate(&mut self, at: usize) -> (usize, usize) {
        if at < self.line_start {
            *self = Self::new(self.text);
        }
        let passed = &self.text[self.line_start..at.min(self.text.len())];
        let whole_lines = memchr::memrchr2(b'\n', b'\r', passed).map_or(0, |end| end + 1);
        self.line_start += whole_lines;
        self.breaks += breaks(&passed[..whole_lines]);
        let characters = String::from_utf8_lossy(&passed[whole_lines..])
            .chars()
            .count();
        (self.breaks + 1, characters + 1)
    }
}
