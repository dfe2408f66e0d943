//! The nodes that the parser finds.

use std::ops::Range;

use crate::action::Action;
use crate::condition::Condition;

/// What a [`SyntaxNode`](crate::syntax::SyntaxNode) is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SyntaxKind {
    /// An action, perhaps misspelt.
    Action(Action),
    /// An `IF` with its condition, unless that is broken. Its children are its first branch and
    /// its `ELSE`.
    If(Option<Condition>),
    /// An `ELSE`, whose child is the second branch. Its span is empty if the word was left out.
    Else,
    /// Other text that stands where a branch has to be.
    Unknown,
}

/// A node as the parser leaves it, without lines and columns.
#[derive(Clone, Debug)]
pub(super) struct Draft {
    pub(super) kind: SyntaxKind,
    pub(super) range: Range<usize>,
    pub(super) parent: Option<usize>,
}
