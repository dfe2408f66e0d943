//! `parlour life merge`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use parlour::life::Shard;

use super::census_report;
use crate::command::text_file;
use crate::console::{Reporter, warn};
use crate::files::{SavedWork, Source};

/// Add up the shards of a census
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  parlour life merge first.json second.json --out total.json")]
pub(crate) struct Args {
    /// Files from `life census --out` or from an earlier merge, in any order
    #[arg(value_name = "FILE", required = true)]
    shards: Vec<Source>,
    /// Save the sum as a shard; it replaces only a shard whose soups are all in the sum
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

impl Args {
    pub(super) fn run(self, reporter: Reporter) -> Result<()> {
        if let Some(path) = &self.out {
            text_file::check_name(path, "a shard")?;
        }
        let (first, rest) = self.shards.split_first().context("no shard is named")?;
        let mut sum = census_report::read(first)?;
        for source in rest {
            sum.merge(&census_report::read(source)?)
                .with_context(|| format!("cannot merge {source}"))?;
        }
        let gaps = sum.ranges().windows(2);
        let gaps: Vec<_> = gaps.map(|pair| pair[0].end..pair[1].start).collect();
        if !gaps.is_empty() {
            let soups = census_report::listed(&gaps);
            warn(format_args!("soups {soups} are in no shard"));
        }
        let _saved = match &self.out {
            Some(path) => Some(self.save(&sum, path)?),
            None => None,
        };
        census_report::report(&sum, reporter)
    }

    fn save(&self, sum: &Shard, path: &Path) -> Result<SavedWork> {
        for source in &self.shards {
            source.may_be_replaced_by(path);
        }
        let saved = SavedWork::open(path)?;
        saved.earlier(|source| {
            let earlier = Shard::from_json(&source.bytes()?)?;
            ensure!(
                sum.covers(&earlier)?,
                "it has soups that the sum lacks: name it among the shards, or save to another file"
            );
            Ok(())
        })?;
        census_report::save(sum, &saved);
        Ok(saved)
    }
}
