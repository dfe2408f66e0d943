//! The formatter: the standard layout, with the text's comments put back.

use crate::diagnostic::DiagnosticCode::TooLarge;
use crate::diagnostic::ProgramError;
use crate::diagnostic::findings::Finding;
use crate::layout::lines;
use crate::program::Program;
use crate::syntax::{Token, TokenKind, tokens};

/// Lays a program out in the standard way, keeping its comments. A second pass changes nothing.
///
/// A branch is indented by 3 spaces (up to a depth of 32), and a chain of `ELSE IF` stays flat.
/// Words get their standard spelling and lines end in LF. A comment stays at the end of its line or
/// on a line of its own, and keeps one blank line on either side if it had any.
///
/// Takes time linear in the text.
///
/// ```
/// let text = dobado_lang::format("if laserscan=wall turnleft # Away!\nelse moveforward")?;
/// assert_eq!(text, "IF laserScan = wall\n   turnLeft # Away!\nELSE\n   moveForward\n");
/// # Ok::<(), dobado_lang::diagnostic::ProgramError>(())
/// ```
///
/// # Errors
///
/// If the text is not a program, or would grow past [`Program::MAX_BYTES`].
pub fn format(text: &str) -> Result<String, ProgramError> {
    let program: Program = text.parse()?;
    let mut output = Output {
        source: text,
        text: String::new(),
        last: None,
        blank: false,
    };
    let mut tokens = tokens(text).peekable();
    for line in lines(&program) {
        let mut left = line.tokens();
        while left > 0
            && let Some(token) = tokens.next()
        {
            output.advance_to(token);
            match token.kind {
                TokenKind::Comment => {
                    output.push(format_args!("{}{}", line.indent(), output.comment(token)))?
                }
                _ => left -= 1,
            }
        }
        match tokens
            .next_if(|token| token.kind == TokenKind::Comment && output.lines_to(token) == 0)
        {
            Some(token) => {
                output.advance_to(token);
                output.push(format_args!("{line} {}", output.comment(token)))?;
            }
            None => output.push(format_args!("{line}"))?,
        }
    }
    for token in tokens {
        output.advance_to(token);
        output.push(format_args!("{}", output.comment(token)))?;
    }
    Ok(output.text)
}

/// The formatted text so far.
struct Output<'a> {
    source: &'a str,
    text: String,
    last: Option<Token>,
    /// Whether a blank line comes before the next line.
    blank: bool,
}

impl<'a> Output<'a> {
    fn comment(&self, token: Token) -> &'a str {
        self.source[token.span.range()].trim_end()
    }

    /// How many lines below the last token this one is.
    fn lines_to(&self, token: &Token) -> usize {
        self.last
            .map_or(0, |last| token.span.start.line - last.span.start.line)
    }

    fn advance_to(&mut self, token: Token) {
        let by_a_comment = [self.last, Some(token)]
            .iter()
            .flatten()
            .any(|token| token.kind == TokenKind::Comment);
        self.blank |= by_a_comment && self.lines_to(&token) > 1;
        self.last = Some(token);
    }

    fn push(&mut self, line: std::fmt::Arguments<'_>) -> Result<(), ProgramError> {
        if std::mem::take(&mut self.blank) && !self.text.is_empty() {
            self.text.push('\n');
        }
        let written = std::fmt::write(&mut self.text, format_args!("{line}\n"));
        if written.is_ok() && self.text.len() <= Program::MAX_BYTES {
            return Ok(());
        }
        let message = format!(
            "formatted, the text is longer than the limit of {} bytes",
            Program::MAX_BYTES
        );
        Err(Finding::new(TooLarge, 0..0, message).into_error(self.source))
    }
}
