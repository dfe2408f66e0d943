//! A text in an editor: its places and its folds.

use std::ops::RangeInclusive;

use crate::check::{Checked, check};
use crate::span::{Location, Locator, is_line_end};
use crate::syntax::{SyntaxKind, SyntaxTree};

/// A text in an editor, with its tree and its diagnostics. The text may be broken.
///
/// ```
/// # use dobado_lang::Document;
/// let document = Document::new("IF laserDistance < 10\n   turnLeft\nELSE\n   ");
/// let cursor = document.offset(2, 5);
/// assert!(document.hover(cursor).unwrap().text.contains("laserDistance is 0 to 9"));
/// assert_eq!(document.completions(document.end().offset)[0].word, "IF");
/// ```
#[derive(Clone, Debug)]
pub struct Document {
    pub(super) text: String,
    pub(super) tree: SyntaxTree,
    checked: Checked,
}

impl Document {
    /// Reads and checks a text, at the cost of [`check()`].
    ///
    /// ```
    /// assert!(dobado_lang::Document::new("turnLft").checked().program().is_none());
    /// ```
    pub fn new(text: impl Into<String>) -> Self {
        let text = text.into();
        Self {
            tree: SyntaxTree::parse(&text),
            checked: check(&text),
            text,
        }
    }

    /// The text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Its tree.
    pub fn tree(&self) -> &SyntaxTree {
        &self.tree
    }

    /// Its diagnostics, and its program if it is one.
    pub fn checked(&self) -> &Checked {
        &self.checked
    }

    /// The place after the last character.
    ///
    /// ```
    /// assert_eq!(dobado_lang::Document::new("turnLeft\n").end().line, 2);
    /// ```
    pub fn end(&self) -> Location {
        Locator::new(&self.text).locate(self.text.len())
    }

    /// The byte offset of a line and a column in UTF-16 code units, both from 1, as in a
    /// [`Location`]. A place past the end of its line or of the text is moved back to that end.
    ///
    /// ```
    /// let document = dobado_lang::Document::new("# 🤖\r\nturnLeft");
    /// assert_eq!((document.offset(1, 99), document.offset(2, 2)), (6, 9));
    /// ```
    pub fn offset(&self, line: usize, utf16_column: usize) -> usize {
        let mut locator = Locator::new(&self.text);
        let found = self.text.char_indices().find(|&(offset, c)| {
            let at = locator.locate(offset);
            let is_bom = offset == 0 && c == '\u{feff}';
            !is_bom && at.line >= line && (at.utf16_column >= utf16_column || is_line_end(c))
        });
        found.map_or(self.text.len(), |(offset, _)| offset)
    }

    /// The lines that can be folded, in order: each `IF` and `ELSE` down to the end of its branch.
    /// A chain of `ELSE IF` folds link by link.
    ///
    /// ```
    /// let document = dobado_lang::Document::new("IF laserScan = wall\n turnLeft\nELSE\n turnRight");
    /// assert!(document.folds().eq([1..=2, 3..=4]));
    /// ```
    pub fn folds(&self) -> impl Iterator<Item = RangeInclusive<usize>> + use<> {
        let nodes = self.tree.nodes();
        let mut folds: Vec<_> = nodes
            .iter()
            .map(|node| (node.span.start.line, node.span.start.line))
            .collect();
        for child in nodes.iter().filter(|node| node.kind != SyntaxKind::Else) {
            let Some(parent) = child.parent else {
                continue;
            };
            let is_link = nodes[parent].kind == SyntaxKind::Else
                && matches!(child.kind, SyntaxKind::If(_))
                && child.span.start.line == folds[parent].0;
            if !is_link {
                folds[parent].1 = child.extent.end.line;
            }
        }
        folds.retain(|(first, last)| first < last);
        // An editor keeps one fold a line, and the outermost comes first.
        folds.dedup_by_key(|&mut (first, _)| first);
        folds.into_iter().map(|(first, last)| first..=last)
    }
}
