//! Applies the fixes that need no second look.

use crate::diagnostic::Diagnostic;
use crate::syntax;

/// A round mends at most [`Diagnostic::MAX_REPORTED`] places, and reads the whole text.
const MAX_ROUNDS: usize = 64;

/// What [`fix()`] made of a text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fixed {
    /// The text with the fixes. It may still have errors.
    pub text: String,
    /// The diagnostics whose fixes were applied, by line. Lines stay as they were; a column or an
    /// offset may count an earlier fix.
    pub applied: Vec<Diagnostic>,
}

/// Applies every fix that is [safe](crate::DiagnosticCode::fix_is_safe), and changes nothing else.
///
/// One fix can bring another fault to light, so the text is checked again, up to 64 times.
///
/// A text that is no attempt at a program, such as notes, a level or an RTF document, is left as it is.
///
/// ```
/// let fixed = dobado_lang::fix("IF (laserDistance >= 2.5) moveFoward OTHERWISE turnLeft");
/// assert_eq!(fixed.text, "IF laserDistance > 2 moveForward ELSE turnLeft");
/// assert_eq!(fixed.applied.len(), 5);
/// ```
pub fn fix(text: &str) -> Fixed {
    let mut text = text.to_owned();
    let mut applied = Vec::new();
    if !syntax::is_attempt(&text) {
        return Fixed { text, applied };
    }
    for _ in 0..MAX_ROUNDS {
        let before = applied.len();
        let mut mended = String::new();
        let mut copied = 0;
        for diagnostic in syntax::parse(&text).1.into_diagnostics(&text) {
            // An edit that touches the last one waits for the next round.
            if let Some(edit) = diagnostic.fix()
                && diagnostic.code().fix_is_safe()
                && (edit.span.start.offset > copied || applied.len() == before)
            {
                mended.extend([&text[copied..edit.span.start.offset], &edit.replacement]);
                copied = edit.span.end.offset;
                applied.push(diagnostic);
            }
        }
        if applied.len() == before {
            break;
        }
        text = mended + &text[copied..];
    }
    applied
        .sort_by_key(|diagnostic| (diagnostic.span().start.line, diagnostic.span().start.column));
    Fixed { text, applied }
}
