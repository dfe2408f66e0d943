//! A document as the editor holds it, with the byte order mark and the line ends that edits must keep.

use parlour::dobado::Document;

const BOM: char = '\u{feff}';

#[derive(Debug)]
pub(super) struct OpenFile {
    /// To the protocol a byte order mark takes a column, so here a space stands in for it.
    pub(super) document: Document,
    has_bom: bool,
    /// The ending of its first line.
    line_end: &'static str,
}

impl OpenFile {
    pub(super) fn new(text: &str) -> Self {
        let line_end = match text.find(['\r', '\n']).map(|at| &text[at..]) {
            Some(rest) if rest.starts_with("\r\n") => "\r\n",
            Some(rest) if rest.starts_with('\r') => "\r",
            _ => "\n",
        };
        let document = match text.strip_prefix(BOM) {
            Some(rest) => Document::new(format!(" {rest}")),
            None => Document::new(text),
        };
        Self {
            document,
            has_bom: text.starts_with(BOM),
            line_end,
        }
    }

    /// Where the text after the byte order mark starts: a byte offset, and a column from 0 as well.
    pub(super) fn body_start(&self) -> usize {
        usize::from(self.has_bom)
    }

    /// The text after the byte order mark.
    pub(super) fn body(&self) -> &str {
        &self.document.text()[self.body_start()..]
    }

    /// The file with `text` in place of the bytes from `start` up to `end`.
    pub(super) fn edited(&self, start: usize, end: usize, text: &str) -> Self {
        let old = self.document.text();
        let mut new = [&old[..start], text, &old[end.max(start)..]].concat();
        if self.has_bom && start > 0 {
            new.replace_range(..1, BOM.encode_utf8(&mut [0; 4]));
        }
        Self::new(&new)
    }

    /// A text with this file's line ends.
    pub(super) fn with_own_line_ends(&self, text: &str) -> String {
        text.replace("\r\n", "\n").replace('\n', self.line_end)
    }
}
