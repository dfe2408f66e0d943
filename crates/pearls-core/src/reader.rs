//! The tokens of a saved file: keys, numbers and a game.

use crate::game::Game;
use crate::text::{ParseError, ParseErrorKind, place};

/// The one version of each format.
pub(crate) const VERSION: usize = 1;

/// A place in the file. Tokens stand apart by any white space, and `#` starts a comment.
#[derive(Clone, Copy)]
pub(crate) struct Reader<'a> {
    text: &'a str,
    rest: &'a str,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        let text = text.trim_start_matches('\u{feff}');
        Self { text, rest: text }
    }

    /// Moves to the next token and returns it, without passing it. It is empty at the end.
    pub(crate) fn token(&mut self) -> &'a str {
        self.rest = self.rest.trim_start();
        while self.rest.starts_with('#') {
            self.line();
            self.rest = self.rest.trim_start();
        }
        let mut tokens = self.rest.split(|c: char| c.is_whitespace() || c == '#');
        tokens.next().unwrap_or_default()
    }

    /// Passes the rest of the line, and returns it.
    fn line(&mut self) -> &'a str {
        let length = self.rest.find(['\n', '\r']).unwrap_or(self.rest.len());
        let (line, rest) = self.rest.split_at(length);
        self.rest = rest;
        line
    }

    /// The line and the column of the next token.
    pub(crate) fn place(mut self) -> (usize, usize) {
        self.token();
        place(self.text, self.rest)
    }

    pub(crate) fn error(self, kind: ParseErrorKind) -> ParseError {
        let (line, column) = self.place();
        ParseError { line, column, kind }
    }

    pub(crate) fn unexpected(mut self, expected: &'static str) -> ParseError {
        let found = self.token().chars().next();
        self.error(ParseErrorKind::Unexpected { expected, found })
    }

    /// Passes the next token.
    pub(crate) fn skip(&mut self) {
        let length = self.token().len();
        self.rest = &self.rest[length..];
    }

    pub(crate) fn key(&mut self, key: &str, expected: &'static str) -> Result<(), ParseError> {
        if !self.token().eq_ignore_ascii_case(key) {
            return Err(self.unexpected(expected));
        }
        self.rest = &self.rest[key.len()..];
        Ok(())
    }

    pub(crate) fn number(&mut self, min: usize, max: usize) -> Result<usize, ParseError> {
        let token = self.token();
        if token.is_empty() || !token.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(self.unexpected("a number"));
        }
        let Some(number) = token
            .parse()
            .ok()
            .filter(|number| (min..=max).contains(number))
        else {
            let min = min as u64;
            let max = max as u64;
            return Err(self.error(ParseErrorKind::OutOfRange { min, max }));
        };
        self.rest = &self.rest[token.len()..];
        Ok(number)
    }

    /// How many numbers stand next.
    pub(crate) fn count_numbers(mut self) -> usize {
        let mut count = 0;
        while let token = self.token()
            && token.starts_with(|c: char| c.is_ascii_digit())
        {
            self.rest = &self.rest[token.len()..];
            count += 1;
        }
        count
    }

    /// Passes any title, and the line that names the format.
    pub(crate) fn header(&mut self, magic: &str, expected: &'static str) -> Result<(), ParseError> {
        let start = *self;
        while !self.token().eq_ignore_ascii_case(magic) {
            if self.line().is_empty() {
                return Err(start.unexpected(expected));
            }
        }
        self.skip();
        let start = *self;
        match self.number(0, u32::MAX as usize)? {
            VERSION => Ok(()),
            other => Err(start.error(ParseErrorKind::Version(other))),
        }
    }

    /// A game, which fills the rest of its line.
    pub(crate) fn game(&mut self) -> Result<Game, ParseError> {
        self.token();
        let start = *self;
        let text = self.line().split('#').next().unwrap_or_default();
        text.parse().map_err(|inner: ParseError| {
            let mut error = start.error(inner.kind);
            error.column += inner.column - 1;
            error
        })
    }
}
