//! `Arbitrary` for duels. Boards are small, and moves land on or just beside them.

use arbitrary::{Arbitrary, Result, Unstructured};

use super::{Duel, DuelForm, DuelMove, DuelOptions, Player};
use crate::rule::Topology;

impl<'a> Arbitrary<'a> for Player {
    fn arbitrary(u: &mut Unstructured<'a>) -> Result<Self> {
        u.choose(&[Self::First, Self::Second]).copied()
    }
}

/// Each coordinate is from -9 to 9. The move may well be illegal.
impl<'a> Arbitrary<'a> for DuelMove {
    fn arbitrary(u: &mut Unstructured<'a>) -> Result<Self> {
        let mut place = || Ok((u.int_in_range(-9..=9)?, u.int_in_range(-9..=9)?));
        Ok(Self::new(place()?, place()?))
    }
}

/// A random start in either form, on a plane or a torus of at most 16 x 16 cells.
impl<'a> Arbitrary<'a> for Duel {
    fn arbitrary(u: &mut Unstructured<'a>) -> Result<Self> {
        let options = DuelOptions::new()
            .size(u.int_in_range(3..=16)?, u.int_in_range(3..=16)?)
            .topology(*u.choose(&[Topology::Plane, Topology::Torus])?)
            .form(*u.choose(&[DuelForm::Turns, DuelForm::Watch])?);
        Self::random(u.arbitrary()?, options).map_err(|_| arbitrary::Error::IncorrectFormat)
    }
}
