//! Which of our files Golly would take for another pattern.

use std::fmt;

use super::kind::Format;
use crate::pattern::Pattern;
use crate::rule::Rule;

/// Golly splits a longer line in two.
const MAX_LINE: f64 = 20_000.0;

/// Why Golly would open a file that [`Pattern::write`] gives as another pattern. This crate reads
/// the file back rightly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GollyMisreading {
    /// It takes plaintext's rule and grid for a comment, and runs Life.
    Rule,
    /// It runs its own rule of this name, and not the different one that the file carries.
    RuleFile,
    /// It starts Life 1.06 at generation 0, and the rule acts differently in this generation.
    Generation,
    /// It reads only 32 bits of a coordinate, except in macrocell.
    Coordinates,
    /// It breaks a row of plaintext after 20,000 cells.
    LongRows,
}

impl fmt::Display for GollyMisreading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Rule => "Golly reads no rule or grid from plaintext, and would run Life: use RLE",
            Self::RuleFile => {
                "Golly would run its own rule of this name, not the one in the file: rename the rule"
            }
            Self::Generation => {
                "Golly reads no generation from Life 1.06, and this rule depends on it: use RLE"
            }
            Self::Coordinates => "Golly would misread coordinates beyond 2^31: use macrocell",
            Self::LongRows => "Golly would break rows of plaintext after 20,000 cells: use RLE",
        })
    }
}

impl Pattern {
    /// Why Golly would misread this pattern if it were written in `format`, if it would.
    ///
    /// ```
    /// # use life_core::{Format, Pattern};
    /// let replicator: Pattern = "x = 5, y = 5, rule = HighLife\n2b3o$bo2bo$o3bo$o2bo$3o!".parse()?;
    /// assert!(replicator.golly_misreading(Format::Plaintext).is_some());
    /// assert!(replicator.golly_misreading(Format::Rle).is_none());
    /// # Ok::<(), life_core::ReadError>(())
    /// ```
    pub fn golly_misreading(&self, format: Format) -> Option<GollyMisreading> {
        if format == Format::Plaintext && *self.rule() != Rule::default() {
            return Some(GollyMisreading::Rule);
        }
        #[cfg(feature = "rule-files")]
        if self.rule().carried_text().is_some() && self.rule().to_string().parse::<Rule>().is_ok() {
            return Some(GollyMisreading::RuleFile);
        }
        let into_cycle = self.generation().to_big() % self.rule().traits().period;
        if format == Format::Life106 && into_cycle.bits() > 0 {
            return Some(GollyMisreading::Generation);
        }
        let bounds = self.bounds()?;
        let fits_32_bits = || {
            bounds
                .corners()
                .iter()
                .all(|edge| i32::try_from(edge).is_ok())
        };
        match format {
            Format::Plaintext if bounds.width().to_f64() > MAX_LINE => {
                Some(GollyMisreading::LongRows)
            }
            Format::Rle | Format::Life106 if !fits_32_bits() => Some(GollyMisreading::Coordinates),
            _ => None,
        }
    }
}
