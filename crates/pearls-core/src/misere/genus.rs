//! Conway's genus of a game.

use std::fmt;
use std::str::FromStr;

use nom::Parser;
use nom::character::complete::{digit1, satisfy};
use nom::combinator::opt;
use nom::multi::{many1, separated_list1};
use nom::sequence::{delimited, preceded};
use smallvec::{SmallVec, smallvec};

use crate::text::{ParseError, blank, expect, parse_all, word};

/// A game's Grundy value, and the misère nim-values of the game plus 0, 1, 2, ... Nim heaps of 2.
///
/// Those end by alternating, each the last XOR 2. It prints up to the first such step, as `3^1431`
/// or `6^(1,9,10,8)`, and `2^20` as `2^2`. A bare number parses as the genus of that Nim heap. With
/// `serde` it is its text.
///
/// ```
/// # use pearls_core::{Position, Solver};
/// let genus = Solver::new("kayles".parse()?).genus(&Position::from([5]))?;
/// assert_eq!(genus.to_string(), "4^146");
/// assert_eq!([0, 1, 2, 3].map(|twos| genus.misere_value(twos)), [1, 4, 6, 4]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Genus {
    value: u64,
    /// The misère values up to the one from which they alternate.
    misere: SmallVec<[u64; 4]>,
}

impl Genus {
    pub(super) fn new(value: u64, mut misere: SmallVec<[u64; 4]>) -> Self {
        while matches!(misere[..], [.., before, last] if last == before ^ 2) {
            misere.pop();
        }
        Self { value, misere }
    }

    /// The genus of a Nim position with this value. It is firm if a heap is larger than 1.
    pub(crate) fn of_nim(value: u64, is_firm: bool) -> Self {
        let misere = if is_firm {
            smallvec![value]
        } else {
            smallvec![value ^ 1, value ^ 2]
        };
        Self::new(value, misere)
    }

    /// The genus of a game whose options have these.
    pub(crate) fn of_options(options: &[&Self]) -> Self {
        let mex = |mut values: Vec<u64>| {
            values.sort_unstable();
            values
                .into_iter()
                .fold(0, |least, value| least + u64::from(value == least))
        };
        let at = |twos| Vec::from_iter(options.iter().map(|option| option.misere_value(twos)));
        let settled = options.iter().map(|option| option.misere.len()).max();
        let mut misere: SmallVec<[u64; 4]> = smallvec![settled.map_or(1, |_| mex(at(0)))];
        // Once the options alternate, a value that returns after two steps returns for ever.
        while misere.len() < settled.unwrap_or(0) + 3
            || misere[misere.len() - 1] != misere[misere.len() - 3]
        {
            // A move in a heap of 2 leaves nothing, or a heap of 1.
            let mut values = at(misere.len());
            let last = misere[misere.len() - 1];
            values.extend([last, last ^ 1]);
            misere.push(mex(values));
        }
        Self::new(
            mex(options.iter().map(|option| option.value).collect()),
            misere,
        )
    }

    /// The Grundy value, which describes normal play.
    pub fn grundy_value(&self) -> u64 {
        self.value
    }

    /// The misère nim-value of the game plus so many Nim heaps of 2.
    ///
    /// ```
    /// # use pearls_core::misere::Genus;
    /// assert_eq!("0^120".parse::<Genus>()?.misere_value(101), 2);
    /// # Ok::<(), pearls_core::ParseError>(())
    /// ```
    pub fn misere_value(&self, twos: usize) -> u64 {
        let at = twos.min(self.misere.len() - 1);
        self.misere[at] ^ if (twos - at) % 2 == 1 { 2 } else { 0 }
    }

    /// Whether some Nim position has this genus.
    pub(crate) fn is_of_nim(&self) -> bool {
        [true, self.value > 1]
            .iter()
            .any(|&is_firm| *self == Self::of_nim(self.value, is_firm))
    }
}

impl fmt::Display for Genus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_short = self.misere[..] == [self.value] && self.value < 10;
        let shown = (0..self.misere.len() + usize::from(!is_short)).map(|at| self.misere_value(at));
        let shown = Vec::from_iter(shown.map(|value| value.to_string()));
        f.pad(&if shown.iter().all(|value| value.len() == 1) {
            format!("{}^{}", self.value, shown.concat())
        } else {
            format!("{}^({})", self.value, shown.join(","))
        })
    }
}

impl FromStr for Genus {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let number = || preceded(blank, digit1).map_opt(|digits: &str| digits.parse::<u64>().ok());
        let digit = satisfy(|c| c.is_ascii_digit()).map(|c| u64::from(c) - u64::from('0'));
        let list = delimited(word("("), separated_list1(word(","), number()), word(")"));
        let misere = expect("digits, or numbers in brackets", many1(digit).or(list));
        let genus = (number(), opt(preceded(word("^"), misere))).map(|parsed| match parsed {
            (value, Some(misere)) => Self::new(value, misere.into()),
            (value, None) => Self::of_nim(value, value > 1),
        });
        parse_all(text, ("a genus, as `3^1431`", "the end"), genus)
    }
}
