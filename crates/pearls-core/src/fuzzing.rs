//! `Arbitrary` values, most of them small enough to be played and solved.

use arbitrary::{Arbitrary, Result, Unstructured};

use crate::game::Game;
use crate::moves::Move;
use crate::outcome::{Convention, Outcome};
use crate::play::{Match, Player, Strength};
use crate::position::Position;
use crate::rule::{Amounts, Code, Rule, Take};

/// One byte for a number below 32, but now and then any number.
fn size(u: &mut Unstructured<'_>) -> Result<u64> {
    match u.arbitrary::<u8>()? {
        248.. => u.arbitrary(),
        small => Ok((small % 32).into()),
    }
}

macro_rules! one_of {
    ($($name:ty: $values:expr;)*) => {$(
        impl<'a> Arbitrary<'a> for $name {
            fn arbitrary(u: &mut Unstructured<'a>) -> Result<Self> {
                u.choose($values).copied()
            }
        }
    )*};
}

one_of! {
    Convention: &[Self::Misere, Self::Normal];
    Outcome: &[Self::Winning, Self::Losing];
    Player: &[Self::First, Self::Second];
    Strength: Self::ALL;
}

/// Up to eight rows, mostly below 32.
impl<'a> Arbitrary<'a> for Position {
    fn arbitrary(u: &mut Unstructured<'a>) -> Result<Self> {
        (0..u.int_in_range(0..=8u8)?).map(|_| size(u)).collect()
    }
}

/// A move in one of the first eight rows, which need not be legal.
impl<'a> Arbitrary<'a> for Move {
    fn arbitrary(u: &mut Unstructured<'a>) -> Result<Self> {
        let row = u.int_in_range(0..=7u8)?;
        let count = size(u)?;
        let left = if u.arbitrary()? { size(u)? } else { 0 };
        Ok(Self::split(row.into(), count, left))
    }
}

/// Nim, a subtraction set that is named or within 1 to 16, or a code of up to six digits, mostly octal.
impl<'a> Arbitrary<'a> for Game {
    fn arbitrary(u: &mut Unstructured<'a>) -> Result<Self> {
        let digits = |u: &mut Unstructured<'a>, length: u8, mask: u8| {
            let digits = (0..length).map(|_| Ok(u.arbitrary::<u8>()? & mask));
            digits.collect::<Result<Vec<_>>>()
        };
        let rule = match u.int_in_range(0..=11u8)? {
            0 => Rule::Nim,
            1 => {
                let amounts = u32::from(u.arbitrary::<u16>()?) << 1;
                let digits = (0..=16).map(|count| (amounts >> count & 1) as u8 * Take::PLAIN);
                Code::new(digits.collect(), Vec::new()).into()
            }
            8 => Code::of_set(*u.choose(&Amounts::ALL)?).into(),
            kind => {
                // Up to 7 it is an octal code. Above, a digit may be any, with its mark, and repeat.
                let is_octal = kind < 8;
                let length = if is_octal { kind } else { 3 };
                let cycle = kind.saturating_sub(9);
                let mask = if is_octal { 7 } else { 31 };
                let mut listed = digits(u, length, mask)?;
                listed[0] &= !Take::PLAIN;
                Code::new(listed, digits(u, cycle, mask)?).into()
            }
        };
        Ok(Self::new(rule, u.arbitrary()?))
    }
}

/// A match after up to fifteen legal moves.
impl<'a> Arbitrary<'a> for Match {
    fn arbitrary(u: &mut Unstructured<'a>) -> Result<Self> {
        let mut table = Self::new(u.arbitrary()?, u.arbitrary()?);
        for _ in 0..u.int_in_range(0..=15u8)? {
            let among = usize::from(u.arbitrary::<u8>()?) + 1;
            let Some(mv) = table.game().moves(table.position()).take(among).last() else {
                break;
            };
            table.play(mv).expect("a listed move is legal");
        }
        Ok(table)
    }
}
