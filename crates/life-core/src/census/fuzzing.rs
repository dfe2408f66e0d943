//! `Arbitrary` for shards.

use arbitrary::{Arbitrary, Result, Unstructured};

use super::options::Settings;
use super::shard::{ObjectCount, Shard};
use crate::rule::Rule;

const APGCODES: [&str; 5] = ["xs4_33", "xp2_7", "xs6_696", "xq4_153", "xp15_4r4z4r4"];

/// A valid shard of Life with made-up counts. Seeds are few, so that many pairs can be merged.
impl<'a> Arbitrary<'a> for Shard {
    fn arbitrary(u: &mut Unstructured<'a>) -> Result<Self> {
        let mut shard = Self::empty(u.choose(&["", "demo"])?, Rule::default(), Settings::DEFAULT)
            .map_err(|_| arbitrary::Error::IncorrectFormat)?;
        let mut end = 0;
        for _ in 0..u.int_in_range(0..=3)? {
            let start = end + u.int_in_range(1..=1000)?;
            end = start + u.int_in_range(1..=20)?;
            shard.ranges.push(start..end);
            for soup in start..end {
                match APGCODES.get(u.int_in_range(0..=APGCODES.len())?) {
                    Some(code) => shard.add([&ObjectCount::first(code, soup)].into_iter(), &[]),
                    None => shard.unsettled.push(soup),
                }
            }
        }
        Ok(shard)
    }
}
