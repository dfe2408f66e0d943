//! `FromStr` for the parts of a program.

use std::str::FromStr;

use super::lexer::{Lexeme, Noise, Operator, lexemes};
use super::noise::{self, NoiseReporter};
use super::vocabulary::{ACTIONS, KINDS, Word};
use super::{clause, grammar};
use crate::action::Action;
use crate::condition::{Comparison, Condition};
use crate::diagnostic::DiagnosticCode::{TextAfterTree, UnknownWord};
use crate::diagnostic::ProgramError;
use crate::diagnostic::findings::{Finding, Findings, quote};
use crate::sensors::Scan;
use crate::span::range_of;

/// Reads a text of one lexeme.
fn single<T>(text: &str, expected: &str, pick: fn(Lexeme) -> Option<T>) -> Result<T, ProgramError> {
    let mut all = lexemes(text).filter(|&(_, lexeme)| lexeme != Lexeme::Noise(Noise::Space));
    all.next()
        .and_then(|(_, lexeme)| pick(lexeme))
        .filter(|_| all.next().is_none())
        .ok_or_else(|| {
            let message = format!("expected {expected}, found {}", quote(text));
            Finding::new(UnknownWord, 0..text.len(), message).into_error(text)
        })
}

impl FromStr for Action {
    type Err = ProgramError;

    fn from_str(text: &str) -> Result<Self, ProgramError> {
        single(text, ACTIONS, |lexeme| match lexeme {
            Lexeme::Word(Word::Action(action)) => Some(action),
            Lexeme::OldSpelling => Some(Self::FaceObjective),
            _ => None,
        })
    }
}

impl FromStr for Scan {
    type Err = ProgramError;

    fn from_str(text: &str) -> Result<Self, ProgramError> {
        single(text, KINDS, |lexeme| match lexeme {
            Lexeme::Word(Word::Scan(kind)) => Some(kind),
            _ => None,
        })
    }
}

impl FromStr for Comparison {
    type Err = ProgramError;

    fn from_str(text: &str) -> Result<Self, ProgramError> {
        single(text, "`<`, `>` or `=`", |lexeme| match lexeme {
            Lexeme::Operator(Operator::Known(comparison)) => Some(comparison),
            _ => None,
        })
    }
}

impl FromStr for Condition {
    type Err = ProgramError;

    fn from_str(text: &str) -> Result<Self, ProgramError> {
        let (rest, parts) = grammar::clause(text).unwrap_or_default();
        let mut findings = Findings::default();
        NoiseReporter::new(text).finish(text, &mut findings);
        noise::report_misspellings(text, parts.atoms(), &mut findings);
        match (clause::condition(text, 0..0, parts), grammar::atom(rest)) {
            _ if parts.has_sign() => {}
            (Err(finding), _) => findings.add(finding),
            (_, Ok((_, extra))) => findings.add(Finding::new(
                TextAfterTree,
                range_of(text, extra.text),
                "expected the end of the condition",
            )),
            (Ok(condition), _) if !findings.has_errors() => return Ok(condition),
            _ => {}
        }
        Err(ProgramError::new(findings.into_diagnostics(text)))
    }
}
