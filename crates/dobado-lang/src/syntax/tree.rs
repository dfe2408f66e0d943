//! The tree of any text, broken or not.

use super::draft::SyntaxKind;
use super::parser::drafts;
use crate::analysis::Readings;
use crate::span::{Locator, Span};

/// One node of a [`SyntaxTree`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct SyntaxNode {
    /// What it is.
    pub kind: SyntaxKind,
    /// Its own text: the action, the `ELSE`, or the `IF` with its condition.
    pub span: Span,
    /// Its text with that of all nodes below it.
    pub extent: Span,
    /// The number of the node above it, which is less than its own.
    pub parent: Option<usize>,
}

/// The tree of a text as the parser understands it, whatever errors it has.
///
/// A missing branch has no node. A surplus one is a further child of its `IF`, or a further root.
///
/// ```
/// # use dobado_lang::syntax::SyntaxKind::*;
/// # use dobado_lang::{Action, SyntaxTree};
/// let tree = SyntaxTree::parse("IF laserScan = food turnLft ELSE");
/// let kinds: Vec<_> = tree.nodes().iter().map(|node| node.kind).collect();
/// assert_eq!(kinds, [If(None), Action(Action::TurnLeft), Else]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SyntaxTree {
    nodes: Vec<SyntaxNode>,
}

impl SyntaxTree {
    /// Reads any text, in linear time. One that is no plain text, or is past the limit, has no nodes.
    ///
    /// ```
    /// assert_eq!(dobado_lang::SyntaxTree::parse("turnLeft turnLeft").nodes().len(), 2);
    /// ```
    pub fn parse(text: &str) -> Self {
        // An `elif` starts two nodes, so neither the starts nor the ends may share a locator.
        let mut starts = Locator::new(text);
        let mut ends = Locator::new(text);
        let located = drafts(text).into_iter().map(|draft| {
            let span = Span {
                start: starts.locate(draft.range.start),
                end: ends.locate(draft.range.end),
            };
            SyntaxNode {
                kind: draft.kind,
                span,
                extent: span,
                parent: draft.parent,
            }
        });
        let mut nodes: Vec<SyntaxNode> = located.collect();
        for index in (0..nodes.len()).rev() {
            if let Some(parent) = nodes[index].parent {
                nodes[parent].extent.end = nodes[parent].extent.end.max(nodes[index].extent.end);
            }
        }
        Self { nodes }
    }

    /// The nodes, in the order of the text.
    pub fn nodes(&self) -> &[SyntaxNode] {
        &self.nodes
    }

    /// The number of the last node that starts at or before a byte offset.
    ///
    /// ```
    /// let tree = dobado_lang::SyntaxTree::parse("IF laserScan = wall turnLeft");
    /// assert_eq!((tree.node_at(5), tree.node_at(22)), (Some(0), Some(1)));
    /// ```
    pub fn node_at(&self, offset: usize) -> Option<usize> {
        let started = self
            .nodes
            .partition_point(|it| it.span.start.offset <= offset);
        started.checked_sub(1)
    }

    /// The readings that reach a node; `None` if none does, or there is no such node.
    ///
    /// A broken condition lets all readings into both branches. Takes time `d log d` in the depth.
    ///
    /// ```
    /// let tree = dobado_lang::SyntaxTree::parse("IF laserDistance < 10 turnLeft ELSE");
    /// assert_eq!(tree.readings(2).unwrap().to_string(), "laserDistance is 10 or more");
    /// ```
    pub fn readings(&self, node: usize) -> Option<Readings> {
        let upwards = std::iter::successors(Some(self.nodes.get(node)?), |child| {
            Some(&self.nodes[child.parent?])
        });
        Readings::with_answers(
            upwards.filter_map(|child| match self.nodes[child.parent?].kind {
                SyntaxKind::If(condition) => Some((condition?, child.kind != SyntaxKind::Else)),
                _ => None,
            }),
        )
    }
}
