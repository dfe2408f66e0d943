//! The result of `census` and of `merge`: its file and its report.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

use anyhow::Result;
use parlour::life::Shard;
use serde::Serialize;

use crate::console::{Reporter, counted, plain};
use crate::files;

/// The most numbers of soups that are printed in one line of text.
const SHOWN: usize = 10;

pub(super) fn save_and_report(shard: &Shard, out: Option<&Path>, reporter: Reporter) -> Result<()> {
    if let Some(path) = out {
        files::replace(path, |out| Ok(out.write_all(shard.to_json().as_bytes())?))?;
    }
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
