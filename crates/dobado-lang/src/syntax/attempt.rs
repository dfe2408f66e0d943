//! Tells an attempt at a program from a text of another kind, which no fix may touch.

use super::grammar::is_prose;
use super::lexer::{Lexeme, lexemes};
use super::vocabulary::{Likeness, Word};
use crate::action::Action;
use crate::span::{is_line_end, without_bom};

/// The lines of prose that even a program of one line may have: a title, a name and a date.
const HEADING_LINES: usize = 3;

/// How documents of other kinds start, once their bytes have been read as UTF-8.
const SIGNATURES: [(&str, &str); 8] = [
    ("{\\rtf", "an RTF document"),
    ("PK\u{3}\u{4}", "a Word document or another zip archive"),
    (
        "\u{fffd}\u{fffd}\u{11}\u{871}\u{1a}",
        "a Word document or another Office file",
    ),
    ("%PDF-", "a PDF document"),
    ("<!doctype", "a web page"),
    ("<html", "a web page"),
    ("<?xml", "an XML document"),
    ("\u{fffd}PNG", "a picture"),
];

/// What a text is, in words, if it starts as a Word or RTF document or the like does.
///
/// Such a file's bytes may be read as UTF-8 with replacement characters. The first 64 are enough.
///
/// ```
/// # use dobado_lang::syntax::document_kind;
/// assert_eq!(document_kind(r"{\rtf1\ansi moveForward}"), Some("an RTF document"));
/// assert_eq!(document_kind("moveForward"), None);
/// ```
pub fn document_kind(text: &str) -> Option<&'static str> {
    let text = without_bom(text).trim_start();
    let starts_with = |signature: &str| {
        let start = text.get(..signature.len());
        start.is_some_and(|start| start.eq_ignore_ascii_case(signature))
    };
    let found = SIGNATURES
        .iter()
        .find(|(signature, _)| starts_with(signature));
    found.map(|&(_, kind)| kind)
}

/// Whether a text is mostly made of the language's words, however they are spelt.
pub(crate) fn is_attempt(text: &str) -> bool {
    let mut prose_lines = 0;
    let mut code_lines = 0;
    let mut known_words = 0;
    let mut foreign_words = 0;
    let mut names_an_action_or_sensor = false;
    for line in text.split(is_line_end) {
        if is_prose(line) {
            prose_lines += 1;
            continue;
        }
        let known_before = known_words;
        for (written, lexeme) in lexemes(line) {
            let meant = match lexeme {
                Lexeme::Word(word) => Some((word, Likeness::Whole)),
                Lexeme::Unknown => Word::nearest(written),
                Lexeme::OldSpelling => Some((Word::Action(Action::FaceObjective), Likeness::Whole)),
                Lexeme::ElseIf | Lexeme::Operator(_) => {
                    known_words += 1;
                    continue;
                }
                _ => continue,
            };
            match meant {
                Some(_) => known_words += 1,
                None => foreign_words += 1,
            }
            names_an_action_or_sensor |= matches!(
                meant,
                Some((Word::Action(_) | Word::Sensor(_), Likeness::Whole))
            );
        }
        code_lines += usize::from(known_words > known_before);
    }
    // `left` alone may be a program, but beside other words it is more likely plain English.
    let has_only_known_words = known_words > 0 && prose_lines + foreign_words == 0;
    (names_an_action_or_sensor || has_only_known_words)
        && prose_lines <= code_lines.max(HEADING_LINES)
        && 2 * foreign_words <= known_words
}
