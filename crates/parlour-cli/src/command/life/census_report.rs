//! The result of `census` and of `merge`: its file and its report.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;

use anyhow::{Context, Result};
use parlour::life::Shard;
use serde::Serialize;

use crate::console::{Reporter, counted, plain};
use crate::files::{SavedWork, Source};

/// The most numbers of soups that are printed in one line of text.
const SHOWN: usize = 10;

pub(super) fn read(source: &Source) -> Result<Shard> {
    Shard::from_json(&source.bytes()?).with_context(|| source.to_string())
}

/// Tells whether that worked. A failure is shown, and sets the exit status.
pub(super) fn save(shard: &Shard, file: &SavedWork) -> bool {
    file.save(|out| Ok(out.write_all(shard.to_json().as_bytes())?))
}

/// The first few ranges, such as `0..5, 9..12`.
pub(super) fn listed(ranges: &[Range<u64>]) -> String {
    let shown = ranges.iter().take(SHOWN).map(|soups| format!("{soups:?}"));
    let more = if ranges.len() > SHOWN {
        " and more"
    } else {
        ""
    };
    Vec::from_iter(shown).join(", ") + more
}

pub(super) fn report(shard: &Shard, reporter: Reporter) -> Result<()> {
    reporter.report(&Report {
        shard,
        rule: shard.rule().to_string(),
        symmetry: shard.symmetry().map(|symmetry| symmetry.to_string()),
        seed: shard.seed(),
        ranges: shard
            .ranges()
            .iter()
            .map(|range| [range.start, range.end])
            .collect(),
        soups: shard.soups(),
        objects: shard
            .objects()
            .map(|object| (object.apgcode(), object.count()))
            .collect(),
        samples: shard
            .objects()
            .map(|object| (object.apgcode(), object.samples()))
            .collect(),
        names: (shard.objects())
            .filter_map(|object| Some((object.apgcode(), object.name()?)))
            .collect(),
        unsettled: shard.unsettled(),
    })
}

#[derive(Serialize)]
struct Report<'a> {
    #[serde(skip)]
    shard: &'a Shard,
    rule: String,
    symmetry: Option<String>,
    seed: &'a str,
    ranges: Vec<[u64; 2]>,
    soups: u64,
    objects: BTreeMap<&'a str, u64>,
    samples: BTreeMap<&'a str, &'a [u64]>,
    names: BTreeMap<&'a str, &'static str>,
    unsettled: &'a [u64],
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let total = self.shard.total();
        let (noun, origin) = match self.symmetry.as_deref() {
            None => ("pattern", String::new()),
            Some("C1") => ("soup", format!(" of seed `{}`", plain(self.seed))),
            Some(symmetry) => (
                "soup",
                format!(" of seed `{}` and symmetry {symmetry}", plain(self.seed)),
            ),
        };
        writeln!(
            f,
            "{}{origin} under {} left {} of {}.",
            counted(self.soups, noun),
            self.rule,
            counted(total, "object"),
            counted(self.objects.len(), "kind"),
        )?;
        if !self.unsettled.is_empty() {
            let first: Vec<_> = self
                .unsettled
                .iter()
                .take(SHOWN)
                .map(u64::to_string)
                .collect();
            let more = if self.unsettled.len() > SHOWN {
                " and more (see --json)"
            } else {
                ""
            };
            let soups = counted(self.unsettled.len(), noun);
            writeln!(f, "{soups} did not settle: {}{more}.", first.join(", "))?;
        }
        writeln!(
            f,
            "\n{:>12} {:>9} {:>13}  object",
            "count",
            "share",
            format!("first {noun}")
        )?;
        for object in self.shard.objects() {
            let count = object.count();
            let apgcode = plain(object.apgcode());
            let share = 100.0 * count as f64 / total as f64;
            let first = object
                .samples()
                .first()
                .map(u64::to_string)
                .unwrap_or_default();
            let name = object
                .name()
                .map(|name| format!(" ({name})"))
                .unwrap_or_default();
            writeln!(f, "{count:>12} {share:>8.4}% {first:>13}  {apgcode}{name}")?;
        }
        Ok(())
    }
}
