#![doc = include_str!("../../guide/syntax.md")]

// From text to a tree: `lexer` finds words, `grammar` finds items, and `parser` nests them.

mod attempt;
mod clause;
mod draft;
mod fragment;
mod grammar;
mod lexer;
mod noise;
mod parser;
mod token;
mod tree;
mod vocabulary;

pub use attempt::document_kind;
pub(crate) use attempt::is_attempt;
pub use draft::SyntaxKind;
pub(crate) use parser::parse;
pub use token::{Token, TokenKind, tokens};
pub use tree::{SyntaxNode, SyntaxTree};
pub(crate) use vocabulary::{Sensor, Word};
