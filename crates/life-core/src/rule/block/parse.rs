//! Reads the notations of the 3 x 3 rules.

use nom::character::complete::{char, digit1, one_of};
use nom::combinator::{opt, recognize};
use nom::sequence::preceded;
use nom::{IResult, Parser};

use super::rule::{BlockRule, Notation};
use super::table::{CENTRE, Table};
use super::{counts, map};
use crate::rule::error::{Fault, RuleErrorKind};
use crate::rule::neighbourhood::Neighbourhood;

/// `text` has no spaces and no grid.
pub(in crate::rule) fn parse(text: &str) -> Result<BlockRule, Fault> {
    let lower = text.to_ascii_lowercase();
    let coloured = |notation, states| BlockRule {
        notation,
        states,
        ..BlockRule::conway()
    };
    if lower == "immigration" {
        Ok(coloured(Notation::Immigration, 3))
    } else if lower == "quadlife" {
        Ok(coloured(Notation::QuadLife, 5))
    } else if lower.starts_with("map") {
        by_map(&text[3..])
    } else if let Some(number) = lower.strip_prefix('w').filter(|rest| digit(rest)) {
        wolfram(number)
    } else {
        by_counts(&lower)
    }
}

fn digit(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
}

/// The rule draws the history of a row: live cells stay, and each row gives birth to the next.
fn wolfram(text: &str) -> Result<BlockRule, Fault> {
    let number = text.parse::<u8>().ok().filter(|number| number % 2 == 0);
    let number = number.ok_or(Fault::at(text, RuleErrorKind::Wolfram))?;
    let table = Table::from_fn(|block| block & CENTRE != 0 || number >> (block >> 6) & 1 == 1);
    Ok(BlockRule::new(
        table,
        Neighbourhood::Moore,
        Notation::Wolfram(number),
    ))
}

fn by_map(text: &str) -> Result<BlockRule, Fault> {
    // A slash is a base64 character too, so only the length tells where the table ends.
    let generations = || {
        let (table, states) = text.rsplit_once('/').filter(|(_, states)| digit(states))?;
        Some((map::decode(table, true)?, Some(states)))
    };
    let ((table, neighbourhood), states) = map::decode(text, false)
        .map(|decoded| (decoded, None))
        .or_else(generations)
        .ok_or(Fault::at(text, RuleErrorKind::Map))?;
    with_states(BlockRule::new(table, neighbourhood, Notation::Map), states)
}

/// `text` begins with the number of states, if the rule has one.
fn with_states(rule: BlockRule, text: Option<&str>) -> Result<BlockRule, Fault> {
    let Some(text) = text else { return Ok(rule) };
    let states = nom::character::complete::u16::<_, Fault>(text).ok();
    let states = states.filter(|(rest, _)| rule.notation != Notation::Map || rest.is_empty());
    let Some((_, states @ 2..=256)) = states else {
        return Err(Fault::at(text, RuleErrorKind::States));
    };
    if rule.table.next(0) {
        let kind = RuleErrorKind::UnsupportedFamily("Generations rules with B0");
        return Err(Fault::at(text, kind));
    }
    Ok(BlockRule {
        states,
        generations: true,
        ..rule
    })
}

/// Gives the text from where `parser` begins to the end, so that a later fault knows its place.
fn from_here<'a>(
    mut parser: impl Parser<&'a str, Error = Fault>,
) -> impl FnMut(&'a str) -> IResult<&'a str, &'a str, Fault> {
    move |text| parser.parse(text).map(|(rest, _)| (rest, text))
}

fn by_counts(text: &str) -> Result<BlockRule, Fault> {
    let half = || (opt(one_of("bs")), from_here(counts::list));
    let slash = || one_of("/_");
    let shape = || opt(one_of("hv"));
    let (rest, prefix) = opt(preceded(char('g'), from_here(digit1))).parse(text)?;
    let (rest, (first, divided, second)) = (half(), opt(slash()), half()).parse(rest)?;
    let states = preceded(recognize((slash(), opt(one_of("cg")))), from_here(digit1));
    let (rest, (early, states, late)) = (shape(), opt(states), shape()).parse(rest)?;

    let (births, survivals) = match (first.0, second.0) {
        (None, None) if divided.is_none() => return Err(Fault::at(text, RuleErrorKind::Syntax)),
        (Some(one), Some(other)) if one == other => {
            return Err(Fault {
                left: second.1.len() + 1,
                kind: RuleErrorKind::Syntax,
            });
        }
        (Some('b'), _) | (_, Some('s')) => (first.1, second.1),
        _ => (second.1, first.1),
    };
    if !rest.is_empty() || early.and(late).is_some() || prefix.and(states).is_some() {
        return Err(Fault::at(rest, RuleErrorKind::Syntax));
    }
    let neighbourhood = match early.or(late) {
        None => Neighbourhood::Moore,
        Some('h') => Neighbourhood::Hexagonal,
        Some(_) => Neighbourhood::VonNeumann,
    };
    let births = counts::blocks(births, neighbourhood)?;
    let survivals = counts::blocks(survivals, neighbourhood)?;
    let table = births.union(survivals.with_live_centre());
    with_states(
        BlockRule::new(table, neighbourhood, Notation::Counts),
        prefix.or(states),
    )
}
