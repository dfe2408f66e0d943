//! Tokens for highlighting.

use super::lexer::{Lexeme, Noise, Operator, lexemes};
use super::vocabulary::Word;
use crate::span::{Locator, Span, range_of, without_bom};

/// What a [`Token`] is, for choosing its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum TokenKind {
    /// `IF` or `ELSE`.
    Keyword,
    /// `laserDistance`, `objectiveDistance` or `laserScan`.
    Sensor,
    /// `<`, `>` or `=`.
    Comparison,
    /// A number, whether in range or not.
    Number,
    /// `obstacle`, `wall`, `robot` or `objective`.
    Scan,
    /// One of the five actions.
    Action,
    /// From `#` to the end of the line.
    Comment,
    /// Anything that the language does not have.
    Unknown,
}

impl Word {
    pub(crate) const fn kind(self) -> TokenKind {
        match self {
            Self::If | Self::Else => TokenKind::Keyword,
            Self::Sensor(_) => TokenKind::Sensor,
            Self::Scan(_) => TokenKind::Scan,
            Self::Action(_) => TokenKind::Action,
        }
    }
}

/// A word, number, operator or comment of a text; see [`tokens`]. It lies on one line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Token {
    /// What it is.
    pub kind: TokenKind,
    /// Where it is.
    pub span: Span,
}

/// The tokens of any text, be it a program or not, in order. Only white space lies between them.
///
/// Takes time linear in the text, and allocates nothing.
///
/// ```
/// # use dobado_lang::syntax::TokenKind::*;
/// let kinds: Vec<_> = dobado_lang::tokens("IFlaserScan=food # Hungry").map(|token| token.kind).collect();
/// assert_eq!(kinds, [Keyword, Sensor, Comparison, Unknown, Comment]);
/// ```
pub fn tokens(text: &str) -> impl Iterator<Item = Token> + Clone {
    let mut locator = Locator::new(text);
    lexemes(without_bom(text)).filter_map(move |(part, lexeme)| {
        let kind = match lexeme {
            Lexeme::Noise(Noise::Space) => return None,
            Lexeme::Word(word) => word.kind(),
            Lexeme::OldSpelling => TokenKind::Action,
            Lexeme::Operator(Operator::Known(_)) => TokenKind::Comparison,
            Lexeme::Number => TokenKind::Number,
            Lexeme::Comment => TokenKind::Comment,
            _ => TokenKind::Unknown,
        };
        Some(Token {
            kind,
            span: locator.span(range_of(text, part)),
        })
    })
}
