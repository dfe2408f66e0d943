//! Cuts any text into lexemes. Nothing is refused here: what is wrong gets a lexeme of its own.

use nom::branch::alt;
use nom::bytes::complete::{tag, take_till, take_while, take_while1};
use nom::character::complete::{anychar, char, digit1, none_of, one_of, satisfy};
use nom::combinator::{consumed, not, opt, peek, recognize, value};
use nom::multi::many0_count;
use nom::{IResult, Parser};

use super::vocabulary::Word;
use crate::action::Action;
use crate::condition::Comparison;
use crate::span::is_line_end;

/// Faults become diagnostics later, so a parser that does not match need not say why.
pub(super) type Parsed<'a, T> = IResult<&'a str, T, ()>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Operator {
    Known(Comparison),
    AtLeast,
    AtMost,
    /// `==` or `is`.
    Equals,
    Differs,
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Lexeme {
    Word(Word),
    /// `faceObjectives`.
    OldSpelling,
    Unknown,
    Operator(Operator),
    /// Digits, perhaps with a sign or a fraction.
    Number,
    /// `AND` or `OR`.
    Connective,
    /// `elif`.
    ElseIf,
    /// `REPEAT`, `WHILE` and the like.
    Loop,
    Comment,
    Noise(Noise),
}

/// What the grammar steps over, though it is reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Noise {
    /// A non-breaking or an invisible space.
    Space,
    /// `// note` or `/* note */`.
    ForeignComment,
    Quote,
    OpeningBracket,
    ClosingBracket,
    /// A mark that means nothing here, such as `:` or `;`.
    Punctuation,
    /// A mark that may well mean something, such as `-` or `~`, so that no fix deletes it.
    Sign,
    Not,
    /// A word that other languages need in an `IF`: `THEN`, `END IF`.
    Filler,
    /// A word that could also close a loop: `END`, `END WHILE`, `DONE`.
    End,
}

/// The next lexeme and its text. Fails only at the end.
pub(super) fn lexeme(input: &str) -> Parsed<'_, (&str, Lexeme)> {
    let fraction = || recognize((one_of(".,"), digit1));
    let digits = alt((recognize((digit1, opt(fraction()))), fraction()));
    let operator_text = recognize((
        opt(one_of("~/^\\¬")),
        take_while1(is_operator),
        opt(tag("/=")),
    ));
    consumed(alt((
        word,
        value(Lexeme::Number, (opt(one_of("-+−–")), digits)),
        operator_text.map(|text| Lexeme::Operator(operator(text))),
        value(Lexeme::Comment, (char('#'), take_till(is_line_end))),
        unknown_word,
        value(Lexeme::Connective, take_while1(|c| c == '&' || c == '|')),
        noise.map(Lexeme::Noise),
    )))
    .parse(input.trim_ascii_start())
}

fn noise(input: &str) -> Parsed<'_, Noise> {
    let in_block_comment = (not(tag("*/")), none_of("\r\n"));
    let run = |first: char| take_while(move |c| c == first);
    let is_punctuation = |c: char| matches!(c, ':' | ';' | ',' | '.' | '?' | '…') || c.is_control();
    alt((
        value(Noise::ForeignComment, (tag("//"), take_till(is_line_end))),
        value(
            Noise::ForeignComment,
            (tag("/*"), many0_count(in_block_comment), opt(tag("*/"))),
        ),
        value(Noise::Space, take_while1(is_unusual_space)),
        value(Noise::Quote, take_while1(is_quote)),
        value(Noise::OpeningBracket, one_of("([{")),
        value(Noise::ClosingBracket, one_of(")]}")),
        value(Noise::Punctuation, satisfy(is_punctuation).flat_map(run)),
        value(Noise::Sign, anychar.flat_map(run)),
    ))
    .parse(input)
}

/// Every lexeme of a text.
pub(super) fn lexemes(mut rest: &str) -> impl Iterator<Item = (&str, Lexeme)> + Clone {
    std::iter::from_fn(move || {
        let (after, found) = lexeme(rest).ok()?;
        rest = after;
        Some(found)
    })
}

/// A word of the language. Words need no space between them, but `moveForwards` is one unknown
/// word and not a known one and an `s`.
fn word(input: &str) -> Parsed<'_, Lexeme> {
    let (rest, found) = spelling(input)?;
    let stands_alone = match found {
        Lexeme::Word(Word::Scan(_)) if split_word(input).is_ok() => false,
        _ if !rest.starts_with(is_letter) || spelling(rest).is_ok() => true,
        // `IFlaserScn` is a keyword and a misspelling, but `iffy` is one word.
        Lexeme::Word(Word::If | Word::Else) => {
            rest.chars().take(4).filter(|&c| is_letter(c)).count() == 4
        }
        _ => false,
    };
    if stands_alone {
        Ok((rest, found))
    } else {
        Err(nom::Err::Error(()))
    }
}

fn spelling(input: &str) -> Parsed<'_, Lexeme> {
    let found = Word::ALL
        .iter()
        .find_map(|&word| Some((after(input, word.name())?, word)));
    let (rest, word) = found.ok_or(nom::Err::Error(()))?;
    Ok(match after(rest, "s") {
        Some(rest) if word == Word::Action(Action::FaceObjective) => (rest, Lexeme::OldSpelling),
        _ => (rest, Lexeme::Word(word)),
    })
}

/// What follows `word`, in any letter case, at the start of `input`.
fn after<'a>(input: &'a str, word: &str) -> Option<&'a str> {
    let start = input.as_bytes().get(..word.len())?;
    start
        .eq_ignore_ascii_case(word.as_bytes())
        .then(|| &input[word.len()..])
}

/// A word written in two: `turn left`, `laser-scan`.
fn split_word(input: &str) -> Parsed<'_, ()> {
    let rest = Word::ALL.iter().find_map(|word| {
        let capital = word
            .name()
            .find(|c: char| c.is_ascii_uppercase())
            .filter(|&capital| capital > 0)?;
        let (head, tail) = word.name().split_at(capital);
        after(after(input, head)?.strip_prefix([' ', '-'])?, tail)
    });
    rest.map(|rest| (rest, ())).ok_or(nom::Err::Error(()))
}

/// A word that the language does not have, with what it means in other languages.
fn unknown_word(input: &str) -> Parsed<'_, Lexeme> {
    #[rustfmt::skip]
    const FOREIGN: [(&[&str], Lexeme); 7] = [
        (&["and", "or"], Lexeme::Connective),
        (&["not"], Lexeme::Noise(Noise::Not)),
        (&["is", "equals"], Lexeme::Operator(Operator::Equals)),
        (&["elif", "elsif", "else_if"], Lexeme::ElseIf),
        (&["repeat", "while", "until", "loop", "for", "forever", "goto"], Lexeme::Loop),
        (&["then", "do", "begin", "endif", "end_if", "fi"], Lexeme::Noise(Noise::Filler)),
        (&["end", "done", "wend", "endwhile", "endrepeat", "endloop", "endfor"], Lexeme::Noise(Noise::End)),
    ];
    let meaning = |text: &str| {
        let found = FOREIGN
            .iter()
            .find(|(words, _)| words.iter().any(|word| word.eq_ignore_ascii_case(text)));
        found.map_or(Lexeme::Unknown, |&(_, lexeme)| lexeme)
    };
    peek(satisfy(is_letter)).parse(input)?;
    if let Ok((rest, ())) = split_word(input) {
        return Ok((rest, Lexeme::Unknown));
    }
    let (rest, text) = take_while1(is_letter).parse(input)?;
    if text.eq_ignore_ascii_case("fi") && starts_with_sensor(rest) {
        return Ok((rest, Lexeme::Unknown)); // A misspelt `IF`.
    }
    if text.eq_ignore_ascii_case("end")
        && let Ok((rest, (_, second))) = (
            take_while1::<_, _, ()>(|c| " \t-".contains(c)),
            take_while1(is_letter),
        )
            .parse(rest)
    {
        if second.eq_ignore_ascii_case("if") && !starts_with_sensor(rest) {
            return Ok((rest, Lexeme::Noise(Noise::Filler)));
        } else if meaning(second) == Lexeme::Loop {
            return Ok((rest, Lexeme::Noise(Noise::End)));
        }
    }
    Ok((rest, meaning(text)))
}

fn starts_with_sensor(input: &str) -> bool {
    let input = input.trim_start_matches([' ', '\t', '(']);
    matches!(spelling(input), Ok((_, Lexeme::Word(Word::Sensor(_)))))
}

fn operator(text: &str) -> Operator {
    match text {
        "<" => Operator::Known(Comparison::Less),
        "=" => Operator::Known(Comparison::Equal),
        ">" => Operator::Known(Comparison::Greater),
        ">=" | "=>" | "≥" => Operator::AtLeast,
        "<=" | "=<" | "≤" => Operator::AtMost,
        "==" | "===" => Operator::Equals,
        "!=" | "!==" | "=!" | "<>" | "><" | "≠" | "~=" | "/=" | "=/=" | "^=" | "\\=" | "¬=" => {
            Operator::Differs
        }
        _ => Operator::Other,
    }
}

fn is_letter(c: char) -> bool {
    c.is_alphabetic() || c == '_'
}

fn is_operator(c: char) -> bool {
    matches!(c, '<' | '=' | '>' | '!' | '≤' | '≥' | '≠')
}

fn is_quote(c: char) -> bool {
    matches!(c, '"' | '\'' | '`' | '«' | '»' | '‘'..='‟')
}

fn is_unusual_space(c: char) -> bool {
    let invisible = matches!(
        c,
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}'
    );
    invisible || (c.is_whitespace() && !c.is_ascii_whitespace())
}
