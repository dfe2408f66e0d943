//! Checks that the parts of a condition are there and fit together.

use std::ops::Range;

use super::grammar::{Atom, Clause};
use super::lexer::{Lexeme, Operator};
use super::vocabulary::{KINDS, SENSORS, Sensor, Word};
use crate::condition::{Comparison, Condition};
use crate::diagnostic::DiagnosticCode::*;
use crate::diagnostic::findings::{Finding, quote};
use crate::span::range_of;

/// The condition that a clause of `text` spells, or its first fault. `keyword` is its `IF`.
pub(super) fn condition(
    text: &str,
    keyword: Range<usize>,
    clause: Clause<'_>,
) -> Result<Condition, Finding> {
    let at = |atom: Atom<'_>| range_of(text, atom.text);
    let Some(subject) = clause.sensor else {
        let finding = Finding::new(
            IncompleteCondition,
            keyword,
            format!("expected a sensor: {SENSORS}"),
        );
        return Err(match (clause.operator, clause.value) {
            (None, Some(value)) if matches!(value.lexeme, Lexeme::Word(_)) => {
                finding.insert(at(value).start, "laserScan = ")
            }
            _ => finding,
        });
    };
    let Lexeme::Word(word @ Word::Sensor(sensor)) = subject.lexeme else {
        return Err(unknown(text, subject, SENSORS));
    };
    let (operators, values, likely) = match sensor {
        Sensor::LaserScan => ("`=`", KINDS, " ="),
        _ => ("`<`, `>` or `=`", "a number", " >"),
    };
    let Some(operator) = clause.operator else {
        let message = format!("expected {operators} after `{}`", word.name());
        let finding = Finding::new(IncompleteCondition, at(subject), message);
        return Err(match clause.value {
            Some(value) if value.lexeme != Lexeme::Unknown => {
                finding.insert(at(subject).end, likely)
            }
            _ => finding,
        });
    };
    let Some(value) = clause.value else {
        let message = format!("expected {values} after {}", quote(operator.text));
        return Err(Finding::new(IncompleteCondition, at(operator), message));
    };
    let whole = at(subject).start..at(value).end;
    match (sensor, value.lexeme) {
        (_, Lexeme::Unknown) => Err(unknown(text, value, values)),
        (Sensor::LaserScan, Lexeme::Word(Word::Scan(kind))) => {
            match comparison(text, operator, None) {
                Ok(Comparison::Equal) => Ok(Condition::LaserScan(kind)),
                Ok(_) => Err(Finding::new(
                    TypeMismatch,
                    at(operator),
                    "`laserScan` can only be compared with `=`",
                )
                .replace("=")),
                Err(finding) => Err(finding),
            }
        }
        (Sensor::LaserScan, _) => {
            let message =
                format!("`laserScan` is a kind of thing, not a number; expected `=` and {KINDS}");
            Err(Finding::new(TypeMismatch, whole, message).edit(at(subject), "laserDistance"))
        }
        (_, Lexeme::Word(kind)) => {
            let message = format!(
                "`{}` is a distance, not a kind of thing; expected a number",
                word.name()
            );
            Err(Finding::new(TypeMismatch, whole, message)
                .replace(format!("laserScan = {}", kind.name())))
        }
        _ => {
            let number = number(text, value, operator.lexeme)?;
            let is = comparison(text, operator, Some((number, at(value).end)))?;
            Ok(match sensor {
                Sensor::LaserDistance => Condition::LaserDistance(is, number),
                _ => Condition::ObjectiveDistance(is, number),
            })
        }
    }
}

fn unknown(text: &str, atom: Atom<'_>, expected: &str) -> Finding {
    let message = format!("unknown word {}; expected {expected}", quote(atom.text));
    Finding::new(UnknownWord, range_of(text, atom.text), message)
}

/// `number` is the one on the operator's right, with where it ends.
fn comparison(
    text: &str,
    atom: Atom<'_>,
    number: Option<(u32, usize)>,
) -> Result<Comparison, Finding> {
    let range = range_of(text, atom.text);
    let fault = |advice: &str| {
        Finding::new(
            UnknownOperator,
            range.clone(),
            format!("there is no {}; {advice}", quote(atom.text)),
        )
    };
    let strict = |sign: char, bound: u32, end: usize| {
        let same = format!("{sign} {bound}");
        fault(&format!("distances are whole numbers, so write `{same}`"))
            .edit(range.start..end, same)
    };
    Err(match (atom.lexeme, number) {
        (Lexeme::Operator(Operator::Known(comparison)), _) => return Ok(comparison),
        (Lexeme::Operator(Operator::AtLeast), Some((n @ 1.., end))) => strict('>', n - 1, end),
        (Lexeme::Operator(Operator::AtMost), Some((n, end))) if n < u32::MAX => {
            strict('<', n + 1, end)
        }
        (Lexeme::Operator(Operator::Equals), _) => fault("write `=`").replace("="),
        (Lexeme::Operator(Operator::Differs), _) => fault("write `=` and swap the two branches"),
        (_, Some(_)) => fault("expected `<`, `>` or `=`"),
        (_, None) => fault("expected `=`"),
    })
}

fn number(text: &str, atom: Atom<'_>, operator: Lexeme) -> Result<u32, Finding> {
    atom.text.parse().map_err(|_| {
        let fault = |cause: &str| {
            let message = format!("{} {cause}", quote(atom.text));
            Finding::new(BadNumber, range_of(text, atom.text), message)
        };
        let parts = atom.text.split_once(['.', ',']);
        let whole = |digits: &str| {
            if digits.is_empty() {
                Ok(0)
            } else {
                digits.parse::<u32>()
            }
        };
        let Some((Ok(whole), rest)) = parts.map(|(digits, rest)| (whole(digits), rest)) else {
            let most = u32::MAX;
            return fault(&format!(
                "is out of range; expected a whole number from 0 to {most}"
            ));
        };
        // `1,000` is a thousand to some and one to others, so it gets no fix.
        if rest.len() == 3 && whole > 0 {
            return fault(
                "has a comma or a point; write a whole number in digits alone, such as `1000`",
            );
        }
        // The bound that picks the same whole distances. No distance equals 2.5, so `=` has none.
        let bound = match operator {
            _ if rest.bytes().all(|digit| digit == b'0') => Some(whole),
            Lexeme::Operator(Operator::Known(Comparison::Less) | Operator::AtLeast) => {
                whole.checked_add(1)
            }
            Lexeme::Operator(Operator::Known(Comparison::Greater) | Operator::AtMost) => {
                Some(whole)
            }
            _ => None,
        };
        let finding = fault("has a fraction, and distances are whole numbers");
        match bound {
            Some(bound) => finding.replace(bound.to_string()),
            None => finding,
        }
    })
}
