//! `parlour life census`.

use std::ops::Range;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use parlour::Status;
use parlour::life::{Census, CensusOptions};

use super::census_file::CensusFile;
use super::{census_report, input, soup};
use crate::command::driver::{Driver, Ended};
use crate::command::{number, text_file};
use crate::console::{Reporter, counted, warn};
use crate::files::{self, Source};

/// A slice ends with all threads but one idle, so it is many frames long.
const FRAMES_PER_SLICE: u64 = 32;

/// Run random soups, or your own patterns, until they settle, and count what they leave
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  parlour life census --seed demo --soups 0..1000 --out first.json
  parlour life census --seed demo --soups 0..1000 --symmetry D8_1 --growth")]
pub(crate) struct Args {
    /// The text that the soups are made from, as on Catagolue
    #[arg(long, value_name = "TEXT", required_unless_present = "patterns")]
    seed: Option<String>,
    /// The numbers of the soups or patterns, from A up to but not including B
    #[arg(long, value_name = "A..B", value_parser = range, required_unless_present = "patterns")]
    soups: Option<Range<u64>>,
    /// Catagolue's name for the soups' shape, such as C2_4, D8_1 or 1x256
    #[arg(
        long,
        value_name = "S",
        default_value = "C1",
        conflicts_with = "patterns"
    )]
    symmetry: String,
    /// Run each pattern of this file in place of soups; they are numbered from 0
    #[arg(long, value_name = "FILE")]
    patterns: Option<Source>,
    /// The rule, with its grid if it has one [default: the patterns' own, or B3/S23]
    #[arg(long)]
    rule: Option<String>,
    /// Count a soup that grows linearly under its `yl` code, and not as unsettled
    #[arg(long)]
    growth: bool,
    /// Give a soup up at this generation [default: 60000]
    #[arg(long, value_name = "N", value_parser = number::whole)]
    max_generations: Option<u64>,
    /// Give a soup up when it has more cells [default: 20000]
    #[arg(long, value_name = "N", value_parser = number::whole)]
    max_population: Option<u64>,
    /// The longest period to look for [default: 2048]
    #[arg(long, value_name = "N", value_parser = number::whole)]
    max_period: Option<u64>,
    /// The most threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = number::threads)]
    threads: Option<usize>,
    /// Save the result as a shard, which `life merge` reads; a run that was stopped goes on from it
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

fn range(text: &str) -> Result<Range<u64>> {
    let (start, end) = text
        .split_once("..")
        .context("expected a range such as 0..1000")?;
    Ok(number::whole(start)?..number::whole(end)?)
}

impl Args {
    pub(super) fn run(self, reporter: Reporter) -> Result<()> {
        let threads = self.threads.unwrap_or_else(number::cores);
        let mut census = self.census(threads)?;
        let mut file = None;
        if let Some(path) = &self.out {
            text_file::check_name(path, "a shard")?;
            file = Some(CensusFile::open(path, &mut census)?);
        }
        let frames = FRAMES_PER_SLICE * threads.min(number::cores()) as u64;
        let save_if_due = |census: &mut Census| {
            if let Some(file) = &mut file {
                file.save_if_due(census.shard());
            }
        };
        let describe = |census: &Census| counted(census.shard().soups(), "soup").to_string();
        let driver = Driver::unlimited().frames(frames);
        let ended = driver.drive_with(&mut census, save_if_due, describe);
        if ended == Ended::Interrupted {
            let soups = census.remaining();
            warn(format_args!(
                "stopped with soups {soups:?} left; the same command goes on from there"
            ));
        }
        let _: Status = ended.status()?;
        if let Some(file) = &file {
            file.save(census.shard());
        }
        census_report::report(census.shard(), reporter)
    }

    fn census(&self, threads: usize) -> Result<Census> {
        let mut options = CensusOptions::new()
            .symmetry(soup::symmetry(&self.symmetry)?)
            .growth(self.growth)
            .threads(threads);
        if let Some(generations) = self.max_generations {
            options = options.max_generations(generations);
        }
        if let Some(cells) = self.max_population {
            options = options.max_population(cells);
        }
        if let Some(generations) = self.max_period {
            options = options.max_period(generations);
        }
        let numbers = self.soups.clone().unwrap_or(0..u64::MAX);
        let Some(file) = &self.patterns else {
            let rule = self.rule.as_deref().map(input::rule).transpose()?;
            let seed = self.seed.as_deref().unwrap_or_default();
            return Ok(Census::with_options(
                seed,
                numbers,
                options.rule(rule.unwrap_or_default()),
            )?);
        };
        if self.seed.is_some() {
            warn("--seed is not used with --patterns");
        }
        let patterns =
            files::PatternReader::new(self.rule.as_deref(), Some(file), None)?.all(file)?;
        let rule = patterns
            .first()
            .map(|pattern| pattern.rule().without_marks())
            .unwrap_or_default();
        if let Some(other) = patterns
            .iter()
            .find(|pattern| pattern.rule().without_marks() != rule)
        {
            bail!(
                "{file} has patterns of {rule} and of {}: choose one with --rule",
                other.rule()
            );
        }
        let has = counted(patterns.len(), "pattern");
        ensure!(
            numbers.start < patterns.len() as u64,
            "{file} has only {has}"
        );
        Ok(Census::with_patterns(
            patterns,
            numbers,
            options.rule(rule),
        )?)
    }
}
