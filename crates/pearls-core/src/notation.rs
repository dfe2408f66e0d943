//! The text form of a game: names, subtraction sets and codes.

use std::fmt;
use std::str::FromStr;

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::take_while1;
use nom::character::complete::{char, satisfy};
use nom::combinator::{map_opt, opt, value};
use nom::multi::{many0, many1};
use nom::sequence::preceded;

use crate::game::Game;
use crate::names::{NAMED, Named};
use crate::outcome::Convention;
use crate::rule::{Amounts, Code, MAX_AMOUNTS, Rule, Tail, Take};
use crate::sorting;
use crate::text::{
    ParseError, ParseErrorKind, Parsed, blank, comma, expect, number, parse_all, refuse, word,
};

/// The most digits after a code's point.
const MAX_DIGITS: usize = 256;
/// The greatest amount in a subtraction set.
const MAX_AMOUNT: u64 = 100_000_000;

impl Game {
    /// The names that parse as games: `nim`, `kayles` (0.77), `dawsons-chess` (0.137),
    /// `dawsons-kayles` (0.07), `guiles` (0.15), `officers` (0.6), `grundy` (`4!.0`), `lasker`
    /// (`4.[3]`) and `treblecross` (0.007).
    ///
    /// Letter case and punctuation are free, so `Dawson's Chess` parses too.
    ///
    /// ```
    /// # use pearls_core::Game;
    /// assert!(Game::names().any(|name| name == "kayles"));
    /// ```
    pub fn names() -> impl Iterator<Item = &'static str> {
        NAMED.iter().map(|game| game.name)
    }

    /// Reads a game that is to be played under `convention`, whether its text says so or not.
    ///
    /// # Errors
    ///
    /// If the text is no game, or names the other convention.
    ///
    /// ```
    /// # use pearls_core::{Convention, Game};
    /// assert_eq!(Game::parse_under("kayles", Convention::Normal), "kayles normal".parse());
    /// assert!(Game::parse_under("kayles misere", Convention::Normal).is_err());
    /// ```
    pub fn parse_under(text: &str, convention: Convention) -> Result<Self, ParseError> {
        let (rule, _) = read(text, Some(convention))?;
        Ok(Self::new(rule, convention))
    }

    /// The convention that a game's text names, if it names one.
    ///
    /// # Errors
    ///
    /// If the text is no game.
    ///
    /// ```
    /// # use pearls_core::{Convention, Game};
    /// assert_eq!(Game::convention_in("misère kayles"), Ok(Some(Convention::Misere)));
    /// assert_eq!(Game::convention_in("kayles"), Ok(None));
    /// ```
    pub fn convention_in(text: &str) -> Result<Option<Convention>, ParseError> {
        Ok(read(text, None)?.1)
    }

    /// The named game that has these moves.
    pub(crate) fn named(&self) -> Option<&'static Named> {
        NAMED.iter().find(|game| rule_of(game) == self.rule)
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.rule {
            Rule::Nim => f.write_str("nim")?,
            Rule::Code(code) => write_code(code, f)?,
            Rule::Function(_) => f.write_str("function")?,
        }
        match self.convention() {
            Convention::Misere => Ok(()),
            Convention::Normal => f.write_str(" normal"),
        }
    }
}

fn write_code(code: &Code, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    fn list(amounts: impl Iterator<Item = u64>) -> String {
        Vec::from_iter(amounts.map(|amount| amount.to_string())).join(",")
    }
    let digit = |count| match code.take(count) {
        Some(take) if take.is_unequal() => format!("{:X}!", take.digit & !Take::UNEQUAL),
        take => format!("{:X}", take.map_or(0, |take| take.digit)),
    };
    let digits = |counts: std::ops::Range<u64>| String::from_iter(counts.map(digit));
    match (&code.tail, code.cycle()) {
        (Tail::Set(amounts), _) => write!(f, "subtract:{}", amounts.name()),
        (_, None) if code.is_subtraction() && !code.listed.is_empty() => {
            write!(
                f,
                "subtract:{}",
                list(code.listed.iter().map(|take| take.count))
            )
        }
        (_, None) => write!(f, "{}.{}", digit(0), digits(1..code.reach().max(1) + 1)),
        (_, Some((from, 1))) if code.is_subtraction() => {
            write!(
                f,
                "allbut:{}",
                list((1..from).filter(|&n| code.take(n).is_none()))
            )
        }
        (_, Some((from, length))) => {
            write!(
                f,
                "{}.{}[{}]",
                digit(0),
                digits(1..from),
                digits(from..from + length)
            )
        }
    }
}

impl FromStr for Game {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (rule, convention) = read(text, None)?;
        Ok(Self::new(rule, convention.unwrap_or_default()))
    }
}

/// A game's rule, and the convention that its text names, which must be `required` if that is given.
fn read(
    text: &str,
    required: Option<Convention>,
) -> Result<(Rule, Option<Convention>), ParseError> {
    let what = "a game: a name such as `nim` or `kayles`, a set such as `subtract:1,3,4`, \
                or a code such as `0.77`";
    let agreeing = |input| {
        let (start, ()) = blank(input)?;
        let (rest, stated) = convention(start)?;
        if required == Some(stated.other()) {
            return refuse(start, ParseErrorKind::Contradiction { stated });
        }
        Ok((rest, stated))
    };
    let game = |input| {
        let (input, before) = opt(agreeing).parse(input)?;
        let (input, rule) = expect(what, alt((subtraction, all_but, code, named)))(input)?;
        if before.is_some() {
            return Ok((input, (rule, before)));
        }
        let (input, after) = opt(agreeing).parse(input)?;
        Ok((input, (rule, after)))
    };
    parse_all(
        text,
        (what, "the end, or one of `normal` and `misere`"),
        game,
    )
}

fn convention(input: &str) -> Parsed<'_, Convention> {
    let misere = value(Convention::Misere, alt((word("misere"), word("misère"))));
    alt((misere, value(Convention::Normal, word("normal")))).parse(input)
}

fn subtraction(input: &str) -> Parsed<'_, Rule> {
    let (list, _) = (word("subtract"), opt(word("ion")), opt(word(":"))).parse(input)?;
    for set in Amounts::ALL {
        if let Ok((rest, ())) = word(set.name())(list) {
            return Ok((rest, Code::of_set(set).into()));
        }
    }
    let what = "at least one amount, as in `subtract:1,3,4` or `subtract:1..5`, or one of \
                `squares`, `cubes`, `primes`, `fibonacci` and `powers-of-2`";
    let (rest, amounts) = amounts(list, MAX_AMOUNT, what)?;
    let listed = amounts.into_iter().map(Take::plain).collect();
    Ok((
        rest,
        Code {
            listed,
            tail: Tail::None,
        }
        .into(),
    ))
}

fn all_but(input: &str) -> Parsed<'_, Rule> {
    let (list, _) = (word("all"), opt(word("-")), word("but"), opt(word(":"))).parse(input)?;
    let what = "at least one amount, as in `allbut:2,3,7`";
    let (rest, amounts) = amounts(list, MAX_AMOUNTS as u64, what)?;
    let mut digits = vec![Take::PLAIN; amounts.last().map_or(1, |&last| last as usize + 1)];
    for amount in amounts.into_iter().chain([0]) {
        digits[amount as usize] = 0;
    }
    Ok((rest, Code::new(digits, vec![Take::PLAIN]).into()))
}

/// Amounts and ranges of them, up to `max`, as a rising list.
fn amounts<'a>(list: &'a str, max: u64, what: &'static str) -> Parsed<'a, Vec<u64>> {
    let range = |input| {
        let (input, first) = number(1, max)(input)?;
        let last = expect("the last amount of the range", number(first, max));
        let (input, last) = opt(preceded((word(".."), opt(word("="))), last)).parse(input)?;
        Ok((
            input,
            sorting::pack(first as u32, last.unwrap_or(first) as u32),
        ))
    };
    let after_comma = preceded(comma, expect("an amount", range));
    let (rest, (first, mut ranges)) =
        (expect(what, range), many0(alt((after_comma, range)))).parse(list)?;
    ranges.push(first);
    ranges.sort_unstable();
    let mut amounts: Vec<u64> = Vec::new();
    for (first, last) in ranges.into_iter().map(sorting::unpack) {
        let unlisted = amounts.last().map_or(0, |known| known + 1);
        amounts.extend((unlisted.max(first.into())..u64::from(last) + 1).take(MAX_AMOUNTS + 1));
        if amounts.len() > MAX_AMOUNTS {
            return refuse(
                list,
                ParseErrorKind::TooMany {
                    items: "amounts",
                    limit: MAX_AMOUNTS,
                },
            );
        }
    }
    Ok((rest, amounts))
}

fn digit(input: &str) -> Parsed<'_, u8> {
    let (rest, (sign, unequal)) = (satisfy(char::is_alphanumeric), opt(char('!'))).parse(input)?;
    match sign.to_digit(16) {
        Some(digit) if unequal.is_none() => Ok((rest, digit as u8)),
        Some(digit) => Ok((rest, digit as u8 | Take::UNEQUAL)),
        None if convention(input).is_ok() => nom::combinator::fail().parse(input),
        None => refuse(input, ParseErrorKind::NotADigit(sign)),
    }
}

fn code(input: &str) -> Parsed<'_, Rule> {
    let (start, ()) = blank(input)?;
    let whole = nom::bytes::complete::take_while(|c: char| c.is_ascii_hexdigit() || c == '!');
    let (fraction, (whole, _)) = (whole, char('.')).parse(start)?;
    let whole = match opt(digit).parse(whole)? {
        ("", whole) if whole.unwrap_or(0) & Take::PLAIN == 0 => whole.unwrap_or(0),
        _ => {
            let found = whole.chars().next().unwrap_or('.');
            return refuse(start, ParseErrorKind::BeforePoint(found));
        }
    };
    let cycle = (
        char('['),
        expect("a digit", many1(digit)),
        expect("a digit or `]`", char(']')),
    );
    let (rest, (mut digits, cycle)) = (many0(digit), opt(cycle)).parse(fraction)?;
    let cycle = cycle.map_or(Vec::new(), |(_, digits, _)| digits);
    match digits.len() + cycle.len() {
        0 => {
            let found = fraction.chars().next();
            refuse(
                fraction,
                ParseErrorKind::Unexpected {
                    expected: "a digit",
                    found,
                },
            )
        }
        1..=MAX_DIGITS => {
            digits.insert(0, whole);
            if let Some(index) = misplaced_mark(&digits, &cycle) {
                let mark = start.match_indices('!').nth(index).map_or(0, |(at, _)| at);
                return refuse(&start[mark..], ParseErrorKind::MisplacedMark);
            }
            Ok((rest, Code::new(digits, cycle).into()))
        }
        _ => refuse(
            fraction,
            ParseErrorKind::TooMany {
                items: "digits",
                limit: MAX_DIGITS,
            },
        ),
    }
}

/// Which of a code's marks `!` could be taken to cover a later digit, if one could: it has no effect
/// on its own digit, and a later digit splits without a mark.
fn misplaced_mark(digits: &[u8], cycle: &[u8]) -> Option<usize> {
    let all = [digits, cycle].concat();
    let is_marked = |digit: u8| digit & Take::UNEQUAL != 0;
    let splits = |digit: u8| digit & Take::SPLITS != 0;
    let last_split = all
        .iter()
        .rposition(|&digit| splits(digit) && !is_marked(digit))?;
    let mut marked = all[..last_split].iter().filter(|&&digit| is_marked(digit));
    marked.position(|&digit| !splits(digit))
}

fn named(input: &str) -> Parsed<'_, Rule> {
    let part = || {
        preceded(
            blank,
            take_while1(|c: char| c.is_alphabetic() || "-_'’".contains(c)),
        )
    };
    let two_words = (part(), part()).map(|(first, second)| [first, second].concat());
    let unknown = |input| {
        let (start, ()) = blank(input)?;
        let (_, name) = part().parse(start)?;
        let name = name.chars().take(40).collect();
        refuse(start, ParseErrorKind::UnknownGame(name))
    };
    alt((
        map_opt(two_words, |name| look_up(&name)),
        map_opt(part(), look_up),
        unknown,
    ))
    .parse(input)
}

fn look_up(name: &str) -> Option<Rule> {
    let letters = |name: &str| {
        name.to_lowercase()
            .replace(|c: char| !c.is_alphabetic(), "")
    };
    let name = letters(name);
    let name = name
        .strip_suffix("sgame")
        .or(name.strip_suffix("snim"))
        .unwrap_or(&name);
    let game = NAMED.iter().find(|game| letters(game.name) == name)?;
    Some(rule_of(game))
}

fn rule_of(game: &Named) -> Rule {
    let (_, rule) = code(game.code).expect("every named game has a valid code");
    rule
}
