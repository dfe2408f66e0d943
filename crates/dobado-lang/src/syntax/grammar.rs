//! The grammar of the items that a tree is written in, forgiving enough to go on after a fault.
//!
//! ```text
//! item   = action | "IF" clause | "ELSE"
//! clause = sensor operator value
//! ```
//!
//! Nesting is left to the parser's own stack, as a recursive grammar would overflow the real one.

use nom::Parser;
use nom::combinator::{opt, verify};

use super::lexer::{Lexeme, Noise, Parsed, lexeme, lexemes};
use super::vocabulary::{Likeness, Sensor, Word};
use crate::action::Action;
use crate::span::is_line_end;

/// A lexeme that means something, with a misspelling read as the word that was meant.
#[derive(Clone, Copy, Debug)]
pub(super) struct Atom<'a> {
    pub(super) text: &'a str,
    pub(super) lexeme: Lexeme,
    /// The lexeme as it is written, which differs from `lexeme` for a misspelling.
    pub(super) written: Lexeme,
    after_noise: bool,
    /// Whether a sign or a `NOT` before it leaves its meaning in doubt.
    after_sign: bool,
}

impl Atom<'_> {
    fn is_misspelt(&self) -> bool {
        self.written != self.lexeme
    }

    fn starts_an_item(&self) -> bool {
        let is_keyword_or_action = |lexeme| {
            matches!(
                lexeme,
                Lexeme::Word(Word::If | Word::Else | Word::Action(_))
                    | Lexeme::ElseIf
                    | Lexeme::OldSpelling
            )
        };
        // In `go left`, the second word belongs to the first.
        is_keyword_or_action(self.lexeme)
            && !matches!(Word::nearest(self.text), Some((_, Likeness::Part)))
    }
}

/// The parts of a condition, before they are checked.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Clause<'a> {
    pub(super) sensor: Option<Atom<'a>>,
    pub(super) operator: Option<Atom<'a>>,
    pub(super) value: Option<Atom<'a>>,
}

impl<'a> Clause<'a> {
    pub(super) fn atoms(&self) -> impl Iterator<Item = Atom<'a>> + use<'a> {
        [self.sensor, self.operator, self.value]
            .into_iter()
            .flatten()
    }

    /// Whether it holds a sign or a `NOT`, which is then its one error.
    pub(super) fn has_sign(&self) -> bool {
        self.atoms().any(|atom| atom.after_sign)
    }

    /// Whether it starts with a known sensor and an operator.
    pub(super) fn is_comparison(&self) -> bool {
        self.operator.is_some() && self.sensor.is_some_and(|it| it.lexeme != Lexeme::Unknown)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Form<'a> {
    Action(Action),
    If(Clause<'a>),
    Else,
    /// `elif` and a condition.
    ElseIf(Clause<'a>),
    /// A condition with no `IF`.
    Bare(Clause<'a>),
    /// `AND` or `OR`, and a further condition.
    Joined,
    /// `REPEAT`, `WHILE` or the like, up to the next item or the end of the line.
    Loop,
    /// Anything else, up to the next item or the end of the line.
    Stray,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Item<'a> {
    pub(super) first: Atom<'a>,
    pub(super) form: Form<'a>,
}

impl<'a> Item<'a> {
    /// The atoms that are taken for words, operators and numbers of the program.
    pub(super) fn atoms(&self) -> impl Iterator<Item = Atom<'a>> + use<'a> {
        let (first, clause) = match self.form {
            Form::If(clause) | Form::ElseIf(clause) => (Some(self.first), clause),
            Form::Bare(clause) => (None, clause),
            Form::Action(_) | Form::Else => (Some(self.first), Clause::default()),
            Form::Joined | Form::Loop | Form::Stray => (None, Clause::default()),
        };
        first.into_iter().chain(clause.atoms())
    }

    /// Whether its text, with the gap before it, is free of misspellings and noise.
    pub(super) fn is_clean(&self) -> bool {
        matches!(self.form, Form::Action(_) | Form::If(_) | Form::Else)
            && self.atoms().all(|it| !it.after_noise && !it.is_misspelt())
    }
}

/// The next atom, past comments and noise. Fails only at the end.
pub(super) fn atom(mut input: &str) -> Parsed<'_, Atom<'_>> {
    let mut after_noise = false;
    let mut after_sign = false;
    loop {
        let (rest, (text, written)) = lexeme(input)?;
        input = rest;
        after_noise |= matches!(written, Lexeme::Noise(_));
        after_sign |= matches!(written, Lexeme::Noise(Noise::Sign | Noise::Not));
        let lexeme = match written {
            Lexeme::Comment | Lexeme::Noise(_) => continue,
            Lexeme::OldSpelling => Lexeme::Word(Word::Action(Action::FaceObjective)),
            Lexeme::Unknown => meant(text, rest).map_or(written, Lexeme::Word),
            _ => written,
        };
        let atom = Atom {
            text,
            lexeme,
            written,
            after_noise,
            after_sign,
        };
        return Ok((rest, atom));
    }
}

/// The word that an unknown one stands for, if what follows it on its line agrees.
fn meant(unknown: &str, rest: &str) -> Option<Word> {
    let (word, likeness) = Word::nearest(unknown)?;
    let is_noise = |lexeme| matches!(lexeme, Lexeme::Noise(_));
    // A few are enough to get past a bracket, and keep the look-ahead constant.
    let next = rest_of_line(rest)
        .take(4)
        .map(|(_, it)| it)
        .find(|&it| !is_noise(it));
    let fits = match (word, likeness, next) {
        // Many short words are one letter away from `IF`.
        (Word::If, ..) => matches!(next, Some(Lexeme::Word(Word::Sensor(_)))),
        // `move back` is not `moveForward`, nor `face wall` `faceObjective`.
        (_, Likeness::Part, Some(Lexeme::Unknown | Lexeme::Number)) => false,
        (_, Likeness::Part, Some(Lexeme::Word(Word::Scan(_)))) => false,
        _ => true,
    };
    fits.then_some(word)
}

/// The lexemes up to the end of the line, each with the text that follows it.
fn rest_of_line(mut rest: &str) -> impl Iterator<Item = (&str, Lexeme)> {
    std::iter::from_fn(move || {
        let next = rest.trim_start_matches([' ', '\t', '\x0c']);
        let (after, (_, found)) = lexeme(next)
            .ok()
            .filter(|_| !next.starts_with(is_line_end))?;
        rest = after;
        Some((after, found))
    })
}

/// The next atom, if no line ends before it.
fn atom_on_this_line(input: &str) -> Option<(&str, Atom<'_>)> {
    let (rest, found) = atom(input).ok()?;
    (!input[..input.len() - rest.len()].contains(is_line_end)).then_some((rest, found))
}

/// As much of a condition as is there.
pub(super) fn clause(input: &str) -> Parsed<'_, Clause<'_>> {
    let part = |fits: fn(Lexeme) -> bool| opt(verify(atom, move |atom| fits(atom.lexeme)));
    let (before_value, (sensor, operator)) = (
        part(|it| matches!(it, Lexeme::Word(Word::Sensor(_)) | Lexeme::Unknown)),
        part(|it| matches!(it, Lexeme::Operator(_))),
    )
        .parse(input)?;
    let (mut rest, mut value) = part(|it| {
        matches!(
            it,
            Lexeme::Number | Lexeme::Word(Word::Scan(_)) | Lexeme::Unknown
        )
    })
    .parse(before_value)?;
    // A word that only resembles one which cannot stand here is simply unknown: `laserScan = left`.
    let scan = Lexeme::Word(Word::Sensor(Sensor::LaserScan));
    let is_scan = sensor.is_some_and(|it| it.lexeme == scan);
    if operator.is_some()
        && value.is_none_or(|it| it.is_misspelt() && !is_scan)
        && let Some((after, found)) = atom_on_this_line(before_value)
        && found.written == Lexeme::Unknown
    {
        let lexeme = Lexeme::Unknown;
        rest = after;
        value = Some(Atom { lexeme, ..found });
    }
    let clause = Clause {
        sensor,
        operator,
        value,
    };
    Ok((rest, clause))
}

/// The next item. Fails only at the end.
pub(super) fn item(input: &str) -> Parsed<'_, Item<'_>> {
    let (rest, first) = atom(input)?;
    let (rest, form) = match first.lexeme {
        Lexeme::Word(Word::Action(action)) => (rest, Form::Action(action)),
        Lexeme::Word(Word::If) => clause.map(Form::If).parse(rest)?,
        Lexeme::Word(Word::Else) => (rest, Form::Else),
        Lexeme::ElseIf => clause.map(Form::ElseIf).parse(rest)?,
        Lexeme::Word(Word::Sensor(_)) => match clause(input)? {
            (rest, clause) if clause.is_comparison() => (rest, Form::Bare(clause)),
            _ => (skip_stray(rest), Form::Stray),
        },
        Lexeme::Connective => (skip_atoms(rest), Form::Joined),
        Lexeme::Loop => (skip_stray(rest), Form::Loop),
        _ => (skip_stray(rest), Form::Stray),
    };
    Ok((rest, Item { first, form }))
}

/// Every item of a text.
pub(super) fn items(mut input: &str) -> impl Iterator<Item = Item<'_>> {
    std::iter::from_fn(move || {
        let (rest, found) = item(input).ok()?;
        input = rest;
        Some(found)
    })
}

/// Skips to the next item or the end of the line, so that one fault is reported once.
pub(super) fn skip_atoms(mut input: &str) -> &str {
    while let Some((rest, _)) = atom_on_this_line(input).filter(|(_, it)| !it.starts_an_item()) {
        input = rest;
    }
    let signs = rest_of_line(input).take_while(|&(_, it)| it == Lexeme::Noise(Noise::Sign));
    signs.last().map_or(input, |(rest, _)| rest)
}

/// As [`skip_atoms`], and on past the marks that end stray text: the bracket of `turnLeft(90)`.
fn skip_stray(input: &str) -> &str {
    let input = skip_atoms(input);
    let marks = rest_of_line(input).take_while(|&(_, lexeme)| {
        !matches!(lexeme, Lexeme::Noise(Noise::ForeignComment | Noise::End))
            && matches!(lexeme, Lexeme::Noise(_))
    });
    marks.last().map_or(input, |(rest, _)| rest)
}

/// Whether a line is a title or a note, and no attempt at code.
pub(super) fn is_prose(line: &str) -> bool {
    let is_code = |lexeme| {
        matches!(
            lexeme,
            Lexeme::Word(Word::If | Word::Else | Word::Action(_) | Word::Sensor(_))
        )
    };
    !lexemes(line).any(|(_, lexeme)| is_code(lexeme))
        && lexemes(line).any(|(text, lexeme)| {
            lexeme == Lexeme::Unknown && Word::nearest(text).is_none_or(|(it, _)| it == Word::If)
        })
}
