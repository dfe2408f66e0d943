//! The words that can stand at the cursor.

use super::document::Document;
use super::hover::explain;
use crate::syntax::{Sensor, SyntaxKind, TokenKind, Word, tokens};

/// One offer of [`Document::completions`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Completion {
    /// What to write.
    pub word: &'static str,
    /// What it is.
    pub kind: TokenKind,
    /// What it means.
    pub explanation: &'static str,
}

impl Completion {
    fn new(word: Word) -> Self {
        Self {
            word: word.name(),
            kind: word.kind(),
            explanation: explain(word),
        }
    }
}

const COMPARISONS: [(&str, &str); 3] = [
    ("=", "is exactly."),
    ("<", "is less than."),
    (">", "is more than."),
];

impl Document {
    /// All that the grammar allows at a byte offset, in place of the word being typed there.
    /// The editor narrows them down by that word.
    ///
    /// ```
    /// let document = dobado_lang::Document::new("IF laserScan = ro");
    /// let words: Vec<_> = document.completions(17).iter().map(|it| it.word).collect();
    /// assert_eq!(words, ["obstacle", "wall", "robot", "objective"]);
    /// ```
    pub fn completions(&self, offset: usize) -> Vec<Completion> {
        let mut before = [None; 2];
        for token in tokens(&self.text).take_while(|token| token.span.start.offset < offset) {
            match token.kind {
                TokenKind::Comment | TokenKind::Number if offset <= token.span.end.offset => {
                    return Vec::new();
                }
                TokenKind::Comment => {}
                kind if kind != TokenKind::Comparison && offset <= token.span.end.offset => {}
                _ => before = [before[1], Some(token)],
            }
        }
        let [second_last, last] = before.map(|token| token.map(|it| &self.text[it.span.range()]));
        let is = |text: Option<&str>, word: Word| {
            text.is_some_and(|text| text.eq_ignore_ascii_case(word.name()))
        };
        let scan = Word::Sensor(Sensor::LaserScan);
        let words = |fits: fn(&Word) -> bool| {
            Word::ALL
                .into_iter()
                .filter(fits)
                .map(Completion::new)
                .collect()
        };
        match before[1].map(|token| token.kind) {
            _ if is(last, Word::If) => words(|it| matches!(it, Word::Sensor(_))),
            Some(TokenKind::Sensor) => {
                let count = if is(last, scan) { 1 } else { 3 };
                let offer = |&(word, explanation)| Completion {
                    word,
                    kind: TokenKind::Comparison,
                    explanation,
                };
                COMPARISONS[..count].iter().map(offer).collect()
            }
            Some(TokenKind::Comparison) if is(second_last, scan) => {
                words(|it| matches!(it, Word::Scan(_)))
            }
            Some(TokenKind::Comparison) => Vec::new(),
            _ => match before[1].and_then(|token| self.tree.node_at(token.span.start.offset)) {
                Some(node) if self.is_leaf(node) && self.is_in_a_first_branch(node) => {
                    vec![Completion::new(Word::Else)]
                }
                Some(node) if self.is_leaf(node) => Vec::new(),
                _ => words(|it| matches!(it, Word::If | Word::Action(_))),
            },
        }
    }

    fn is_leaf(&self, node: usize) -> bool {
        !matches!(
            self.tree.nodes()[node].kind,
            SyntaxKind::If(_) | SyntaxKind::Else
        )
    }

    /// Whether some `IF` above the node has its `ELSE` still to come.
    fn is_in_a_first_branch(&self, mut node: usize) -> bool {
        let nodes = self.tree.nodes();
        while let Some(parent) = nodes[node].parent {
            if nodes[node].kind != SyntaxKind::Else && nodes[parent].kind != SyntaxKind::Else {
                return true;
            }
            node = parent;
        }
        false
    }
}
