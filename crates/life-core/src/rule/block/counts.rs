//! Lists of neighbour counts, with the letters of Hensel's notation: the `2-a3` of `B2-a3/S`.

use std::fmt;

use nom::bytes::complete::take_while;
use nom::character::complete::{char, satisfy};
use nom::combinator::opt;
use nom::{IResult, Parser};

use super::table::{CENTRE, Table, image};
use crate::rule::error::{Fault, RuleErrorKind};
use crate::rule::{LinearMap, Neighbourhood};

/// For 1 to 4 neighbours, each letter and one block that has it. From 5 up, a letter stands for
/// the complement of its block.
#[rustfmt::skip]
const HENSEL_LETTERS: [&[(char, u16)]; 5] = [
    &[],
    &[('c', 0o001), ('e', 0o002)],
    &[('a', 0o003), ('c', 0o005), ('e', 0o012), ('i', 0o050), ('k', 0o041), ('n', 0o104)],
    &[('a', 0o013), ('c', 0o105), ('e', 0o052), ('i', 0o007), ('j', 0o016), ('k', 0o142),
      ('n', 0o015), ('q', 0o106), ('r', 0o051), ('y', 0o141)],
    &[('a', 0o017), ('c', 0o505), ('e', 0o252), ('i', 0o055), ('j', 0o152), ('k', 0o143),
      ('n', 0o107), ('q', 0o146), ('r', 0o053), ('t', 0o151), ('w', 0o116), ('y', 0o145),
      ('z', 0o154)],
];

/// The same for up to 3 of a hexagon's neighbours: ortho, meta and para, as in chemistry.
const HEXAGONAL_LETTERS: [&[(char, u16)]; 4] = [
    &[],
    &[],
    &[('m', 0o201), ('o', 0o210), ('p', 0o202)],
    &[('m', 0o212), ('o', 0o211), ('p', 0o241)],
];

/// Each letter that `count` neighbours can take, and one block that has it.
fn arrangements(neighbourhood: Neighbourhood, count: u32) -> impl Iterator<Item = (char, u16)> {
    let mask = neighbourhood.mask();
    let dead = mask.count_ones() - count;
    let letters = match neighbourhood {
        Neighbourhood::Moore => HENSEL_LETTERS[count.min(dead) as usize],
        Neighbourhood::Hexagonal => HEXAGONAL_LETTERS[count.min(dead) as usize],
        _ => &[],
    };
    let flip = if count > dead { mask } else { 0 };
    letters
        .iter()
        .map(move |&(letter, block)| (letter, block ^ flip))
}

/// The lowest of the blocks that some neighbours become when they are turned and mirrored.
pub(in crate::rule) fn least_image(neighbours: u16, neighbourhood: Neighbourhood) -> u16 {
    let mask = neighbourhood.mask();
    let maps = LinearMap::all_of(neighbourhood);
    let fitting = maps.iter().filter(|&&map| image(mask, map) == mask);
    fitting
        .map(|&map| image(neighbours, map))
        .fold(neighbours, u16::min)
}

/// The letter of an arrangement of neighbours, if their count has letters.
pub(in crate::rule) fn letter_of(neighbours: u16, neighbourhood: Neighbourhood) -> Option<char> {
    let least = least_image(neighbours, neighbourhood);
    let mut all = arrangements(neighbourhood, neighbours.count_ones());
    all.find(|&(_, block)| least_image(block, neighbourhood) == least)
        .map(|(letter, _)| letter)
}

/// Recognises a list, without judging it.
pub(super) fn list(text: &str) -> IResult<&str, &str, Fault> {
    nom::combinator::recognize(nom::multi::many0_count(term)).parse(text)
}

fn term(text: &str) -> IResult<&str, (char, Option<char>, &str), Fault> {
    let letters = take_while(|c| "aceijkmnopqrtwyz".contains(c));
    (satisfy(|c| c.is_ascii_digit()), opt(char('-')), letters).parse(text)
}

/// For each block that holds only neighbours, whether the list at the start of `text` names it.
pub(super) fn blocks(mut text: &str, neighbourhood: Neighbourhood) -> Result<[bool; 512], Fault> {
    let mask = neighbourhood.mask();
    // For each count that is named, its letters and whether they are the ones left out. As in
    // Golly, a count that comes twice pools them.
    let mut terms: [Option<(String, bool)>; 9] = Default::default();
    while let Ok((rest, (digit, minus, letters))) = term(text) {
        let count = u32::from(digit) - u32::from('0');
        if count > mask.count_ones() {
            let kind = RuleErrorKind::TooManyNeighbours(mask.count_ones() as u8);
            return Err(Fault::at(text, kind));
        }
        if !letters.is_empty() && neighbourhood == Neighbourhood::VonNeumann {
            let family = "non-totalistic von Neumann rules, except as MAP,";
            return Err(Fault::at(text, RuleErrorKind::UnsupportedFamily(family)));
        }
        if let Some(at) =
            letters.find(|c| arrangements(neighbourhood, count).all(|known| known.0 != c))
        {
            let left = rest.len() + letters.len() - at;
            return Err(Fault {
                left,
                kind: RuleErrorKind::Letter,
            });
        }
        let (pooled, negated) = terms[count as usize].get_or_insert_default();
        pooled.push_str(letters);
        *negated |= minus.is_some();
        text = rest;
    }
    let by_default = |block: usize| {
        let term = &terms[(block as u16 & mask).count_ones() as usize];
        term.as_ref()
            .is_some_and(|(letters, negated)| letters.is_empty() || *negated)
    };
    let mut named = std::array::from_fn(by_default);
    for (count, term) in (0..).zip(&terms) {
        let Some((letters, negated)) = term else {
            continue;
        };
        for (_, block) in
            arrangements(neighbourhood, count).filter(|&(letter, _)| letters.contains(letter))
        {
            for &map in LinearMap::all_of(neighbourhood) {
                named[usize::from(image(block, map))] = !negated;
            }
        }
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
        let centre = if self.survival { CENTRE } else { 0 };
        let mut block = self.neighbourhood.mask();
        let mut examples = vec![block];
        while block != 0 {
            block &= block - 1;
            examples.push(block);
        }
        for (count, example) in (0..).zip(examples.into_iter().rev()) {
            let letters = |wanted: bool| -> String {
                let all = arrangements(self.neighbourhood, count);
                let chosen = all.filter(|&(_, block)| self.table.next(block | centre) == wanted);
                chosen.map(|(letter, _)| letter).collect()
            };
            let with = letters(true);
            let without = letters(false);
            if with.is_empty() || without.is_empty() {
                if self.table.next(example | centre) {
                    write!(f, "{count}")?;
                }
            } else if with.len() <= without.len() + 1 {
                write!(f, "{count}{with}")?;
            } else {
                write!(f, "{count}-{without}")?;
            }
        }
        Ok(())
    }
}
