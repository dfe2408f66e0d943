//! Lists of neighbour counts, with the letters of Hensel's notation: the `2-a3` of `B2-a3/S`.

use std::fmt::{self, Write};

use nom::bytes::complete::take_while;
use nom::character::complete::{char, satisfy};
use nom::combinator::opt;
use nom::{IResult, Parser};

use super::arrangements;
use super::table::Table;
use crate::rule::error::{Fault, RuleErrorKind};
use crate::rule::neighbourhood::Neighbourhood;

/// Recognises a list, without judging it.
pub(super) fn list(text: &str) -> IResult<&str, &str, Fault> {
    nom::combinator::recognize(nom::multi::many0_count(term)).parse(text)
}

fn term(text: &str) -> IResult<&str, (char, Option<char>, &str), Fault> {
    let letters = take_while(|c| "aceijkmnopqrtwyz".contains(c));
    (satisfy(|c| c.is_ascii_digit()), opt(char('-')), letters).parse(text)
}

/// What a list says of one count. As in Golly, a count that comes twice pools its letters.
#[derive(Clone, Copy)]
struct Terms {
    lettered: Table,
    /// Whether the letters are the ones left out.
    negated: bool,
}

/// The blocks round a dead cell that the list at the start of `text` names.
pub(super) fn blocks(mut text: &str, neighbourhood: Neighbourhood) -> Result<Table, Fault> {
    let mut by_count: [Option<Terms>; 9] = [None; 9];
    while let Ok((rest, (digit, minus, letters))) = term(text) {
        let count = u32::from(digit) - u32::from('0');
        if arrangements::with_count(neighbourhood, count).is_empty() {
            let kind = RuleErrorKind::TooManyNeighbours(neighbourhood.mask().count_ones() as u8);
            return Err(Fault::at(text, kind));
        }
        if !letters.is_empty() && neighbourhood == Neighbourhood::VonNeumann {
            let family = "non-totalistic von Neumann rules, except as MAP,";
            return Err(Fault::at(text, RuleErrorKind::UnsupportedFamily(family)));
        }
        let terms = by_count[count as usize].get_or_insert(Terms {
            lettered: Table::EMPTY,
            negated: false,
        });
        terms.negated |= minus.is_some();
        for (at, letter) in letters.char_indices() {
            let known = arrangements::with_letter(neighbourhood, count, letter);
            let known = known.ok_or(Fault {
                left: rest.len() + letters.len() - at,
                kind: RuleErrorKind::Letter,
            })?;
            terms.lettered = terms.lettered.union(known.births);
        }
        text = rest;
    }
    let mut named = Table::EMPTY;
    for (count, terms) in (0..).zip(by_count) {
        let Some(Terms { lettered, negated }) = terms else {
            continue;
        };
        named = named.union(if negated || lettered.is_empty() {
            arrangements::births(arrangements::with_count(neighbourhood, count)).without(lettered)
        } else {
            lettered
        });
    }
    Ok(named)
}

/// The shortest list for the births or the survivals of an isotropic table.
pub(super) struct List<'a> {
    pub table: &'a Table,
    pub neighbourhood: Neighbourhood,
    pub survival: bool,
}

impl fmt::Display for List<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_listed = |births: Table| {
            let blocks = if self.survival {
                births.with_live_centre()
            } else {
                births
            };
            self.table.meets(blocks)
        };
        for arrangements in
            arrangements::all(self.neighbourhood).chunk_by(|a, b| a.count == b.count)
        {
            let count = arrangements[0].count;
            let letters = |listed: bool| {
                let chosen = arrangements
                    .iter()
                    .filter(move |one| is_listed(one.births) == listed);
                chosen.map(|one| one.letter)
            };
            let with = letters(true).count();
            let without = arrangements.len() - with;
            if with == 0 {
                continue;
            }
            write!(f, "{count}")?;
            let is_negated = without == 0 || with > without + 1;
            if is_negated && without > 0 {
                f.write_char('-')?;
            }
            for letter in letters(!is_negated).flatten() {
                f.write_char(letter)?;
            }
        }
        Ok(())
    }
}
