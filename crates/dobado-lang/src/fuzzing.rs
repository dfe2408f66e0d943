//! `Arbitrary` for programs and their parts.

use arbitrary::{Arbitrary, Error, Result, Unstructured};

use crate::action::Action;
use crate::builder::ProgramBuilder;
use crate::condition::{Comparison, Condition};
use crate::program::Program;
use crate::sensors::{Reading, Scan};

/// Mostly small, so that conditions and readings meet; sometimes any, or near the largest.
fn distance(u: &mut Unstructured<'_>) -> Result<u32> {
    Ok(match u8::arbitrary(u)? {
        255 => u32::arbitrary(u)?,
        254 => u32::MAX - u.int_in_range(0..=3)?,
        240.. => u.int_in_range(0..=1000)?,
        small => u32::from(small),
    })
}

impl<'a> Arbitrary<'a> for Action {
    fn arbitrary(u: &mut Unstructured<'a>) -> Result<Self> {
        u.choose(&Self::ALL).copied()
    }
}

impl<'a> Arbitrary<'a> for Scan {
    fn arbitrary(u: &mut Unstructured<'a>) -> Result<Self> {
        u.choose(&Self::ALL).copied()
    }
}

impl<'a> Arbitrary<'a> for Comparison {
    fn arbitrary(u: &mut Unstructured<'a>) -> Result<Self> {
        u.choose(&[Self::Less, Self::Equal, Self::Greater]).copied()
    }
}

impl<'a> Arbitrary<'a> for Condition {
    fn arbitrary(u: &mut Unstructured<'a>) -> Result<Self> {
        Ok(match u.int_in_range(0..=2)? {
            0 => Self::LaserDistance(u.arbitrary()?, distance(u)?),
            1 => Self::ObjectiveDistance(u.arbitrary()?, distance(u)?),
            _ => Self::LaserScan(u.arbitrary()?),
        })
    }
}

impl<'a> Arbitrary<'a> for Reading {
    fn arbitrary(u: &mut Unstructured<'a>) -> Result<Self> {
        Ok(Self::new(u.arbitrary()?, distance(u)?, distance(u)?))
    }
}

/// A tree of any shape, with about one condition for every six bytes at most.
impl<'a> Arbitrary<'a> for Program {
    fn arbitrary(u: &mut Unstructured<'a>) -> Result<Self> {
        let mut builder = ProgramBuilder::new();
        let mut missing = 1;
        let mut conditions = 0;
        while missing > 0 {
            if conditions < Self::MAX_CONDITIONS && bool::arbitrary(u)? {
                builder.condition(u.arbitrary()?);
                missing += 1;
                conditions += 1;
            } else {
                builder.action(u.arbitrary()?);
                missing -= 1;
            }
        }
        builder.build().map_err(|_| Error::IncorrectFormat)
    }
}
