//! Reports what the grammar reads past: noise, misspellings and loops.

use std::ops::Range;

use super::grammar::Atom;
use super::lexer::{Lexeme, Noise, lexemes};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::DiagnosticCode::*;
use crate::diagnostic::findings::{Finding, Findings, LONGEST_FIX, quote};
use crate::span::{is_line_end, range_of};

/// Reports the noise of a text, piece by piece and in order. What comes in pairs, as brackets,
/// quotes, or a loop and its end, is one slip and gets one error.
pub(super) struct NoiseReporter<'a> {
    text: &'a str,
    /// The brackets and quotes that wait for their partners, and are not reported yet.
    unclosed: Vec<(&'a str, Noise)>,
    unclosed_loops: usize,
}

impl<'a> NoiseReporter<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self {
            text,
            unclosed: Vec::new(),
            unclosed_loops: 0,
        }
    }

    /// Reports the noise in `part`, a slice of the text.
    pub(super) fn report(&mut self, part: &'a str, findings: &mut Findings) {
        for (found, lexeme) in lexemes(part) {
            if !findings.wants_errors() {
                return;
            }
            let Lexeme::Noise(noise) = lexeme else {
                continue;
            };
            match (noise, self.unclosed.last().copied()) {
                (Noise::Quote, Some((opening, Noise::Quote)))
                | (Noise::ClosingBracket, Some((opening, Noise::OpeningBracket))) => {
                    self.unclosed.pop();
                    findings.add(self.pair(opening, found, noise));
                }
                (Noise::Quote | Noise::OpeningBracket, _)
                    if self.unclosed.len() <= Diagnostic::MAX_REPORTED =>
                {
                    self.unclosed.push((found, noise));
                }
                (Noise::End | Noise::ClosingBracket, _) if self.close_loop() => {}
                _ => findings.add(self.single(found, noise)),
            }
        }
    }

    /// Reports the noise in the last part of the text, and all that found no partner.
    pub(super) fn finish(&mut self, part: &'a str, findings: &mut Findings) {
        self.report(part, findings);
        for (found, noise) in std::mem::take(&mut self.unclosed) {
            findings.add(self.single(found, noise));
        }
    }

    /// Reports a loop's keyword, unless it only ends a loop that has been reported.
    pub(super) fn report_loop(&mut self, keyword: &str, findings: &mut Findings) {
        if keyword.eq_ignore_ascii_case("until") && self.close_loop() {
            return;
        }
        self.unclosed_loops += 1;
        let message = format!(
            "there is no {}: the language has no loops, because the whole tree runs again at each step; \
             to act only while a condition holds, write `IF`, with an `ELSE` for when it does not",
            quote(keyword)
        );
        findings.add(Finding::new(
            UnknownWord,
            range_of(self.text, keyword),
            message,
        ));
    }

    /// Ends the innermost loop, and returns whether there was one.
    pub(super) fn close_loop(&mut self) -> bool {
        let any = self.unclosed_loops > 0;
        if any {
            self.unclosed_loops -= 1;
        }
        any
    }

    /// What replaces deleted text: a space, if its neighbours would join into one word or number.
    fn gap(&self, range: &Range<usize>) -> &'static str {
        let joins = self.text[..range.start].ends_with(char::is_alphanumeric)
            && self.text[range.end..].starts_with(char::is_alphanumeric);
        if joins { " " } else { "" }
    }

    fn pair(&self, opening: &str, closing: &str, noise: Noise) -> Finding {
        let [first, last] = [opening, closing].map(|part| range_of(self.text, part));
        let finding = Finding::new(StrayCharacter, first.clone(), stray_message(opening, noise))
            .related(last.clone(), "its partner is here");
        let inner = &self.text[first.end..last.start];
        // Round `AND` and `OR`, brackets say what belongs together.
        if inner.len() > LONGEST_FIX || lexemes(inner).any(|(_, it)| it == Lexeme::Connective) {
            return finding;
        }
        let kept = [self.gap(&first), inner, self.gap(&last)].concat();
        finding.edit(first.start..last.end, kept)
    }

    fn single(&self, found: &str, noise: Noise) -> Finding {
        let range = range_of(self.text, found);
        let new = |code, message: String| Finding::new(code, range.clone(), message);
        match noise {
            Noise::Space => {
                let first = found.chars().next().unwrap_or_default();
                let name = match first {
                    '\u{a0}' | '\u{2007}' | '\u{202f}' => "a non-breaking space",
                    _ if first.is_whitespace() => "an unusual space",
                    _ => "an invisible character",
                };
                let code = u32::from(first);
                let finding = new(
                    UnusualSpace,
                    format!("{name} (U+{code:04X}) is read as a plain space"),
                );
                match found.chars().filter(|c| c.is_whitespace()).count() {
                    0 => finding.replace(self.gap(&range)),
                    spaces => finding.replace(" ".repeat(spaces)),
                }
            }
            Noise::ForeignComment => {
                let message = format!("a comment starts with `#`, not `{}`", &found[..2]);
                let finding = Finding::new(StrayCharacter, range.start..range.start + 2, message);
                // A `#` would also take in any code after `*/`.
                let after = self.text[range.end..].trim_start_matches([' ', '\t']);
                if after.is_empty() || after.starts_with(is_line_end) {
                    finding.replace("#")
                } else {
                    finding
                }
            }
            Noise::Not => new(
                UnknownOperator,
                "there is no `NOT`; leave it out and swap the two branches".to_owned(),
            ),
            Noise::Filler | Noise::End => {
                let message = format!("the language has no {}; leave it out", quote(found));
                new(UnknownWord, message).replace(self.gap(&range))
            }
            Noise::Sign => new(StrayCharacter, stray_message(found, noise)),
            Noise::Quote | Noise::OpeningBracket | Noise::ClosingBracket | Noise::Punctuation => {
                new(StrayCharacter, stray_message(found, noise)).replace(self.gap(&range))
            }
        }
    }
}

fn stray_message(found: &str, noise: Noise) -> String {
    let shown = quote(found);
    let first = found.chars().next().unwrap_or_default();
    match noise {
        Noise::Quote => {
            let kind = if found.is_ascii() { "" } else { "curly " };
            format!("stray {kind}quote {shown}; words are written without quotes")
        }
        Noise::OpeningBracket | Noise::ClosingBracket => {
            format!("stray {shown}; the language has no brackets")
        }
        _ if first.is_ascii_graphic() => {
            format!("stray {shown}; the only signs are `<`, `>`, `=` and `#`")
        }
        _ => format!(
            "stray {shown} (U+{:04X}); the only signs are `<`, `>`, `=` and `#`",
            u32::from(first)
        ),
    }
}

/// Reports each of `atoms` that is not written as the word which it is read as.
pub(super) fn report_misspellings<'a>(
    text: &str,
    atoms: impl Iterator<Item = Atom<'a>>,
    findings: &mut Findings,
) {
    for atom in atoms {
        let range = range_of(text, atom.text);
        let meant = match (atom.written, atom.lexeme) {
            (Lexeme::Unknown, Lexeme::Word(word)) => word.name(),
            (Lexeme::ElseIf, _) => "ELSE IF",
            (Lexeme::OldSpelling, _) => {
                let message = "`faceObjectives` is read as `faceObjective`";
                findings.add(Finding::new(OldSpelling, range, message).replace("faceObjective"));
                continue;
            }
            _ => continue,
        };
        let message = format!("unknown word {}; did you mean `{meant}`?", quote(atom.text));
        findings.add(Finding::new(UnknownWord, range, message).replace(meant));
    }
}
