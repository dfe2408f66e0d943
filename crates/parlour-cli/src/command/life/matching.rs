//! `parlour life match`.

use std::fmt;
use std::path::PathBuf;

use anyhow::{Context, Result};
use parlour::life::{Bounds, Count, Grid, MatchSearch, Matches};
use serde::Serialize;

use super::input::Input;
use super::pattern_out::PatternOut;
use crate::command::drive::{Status, drive};
use crate::command::number;
use crate::console::Reporter;
use crate::files::{self, Source};

/// Count the copies of a part in a pattern, in any orientation and phase, or replace them
#[derive(Debug, clap::Args)]
#[command(after_help = "\
A copy counts only if no other live cell touches it.

Examples:
  parlour life match turing.rle glider
  parlour life match ash.rle block --replace 'bo$obo$bo!' --out tubs.rle")]
pub(crate) struct Args {
    #[command(flatten)]
    input: Input,
    /// What to look for, given in the same ways; it takes the pattern's rule
    part: Source,
    /// Put this at each copy, as it lies beside the part; `!` only erases
    #[arg(long, value_name = "NEW", requires = "out")]
    replace: Option<Source>,
    /// Save the result of --replace as .rle, .cells, .lif or .mc (and .gz), or `-`
    #[arg(long, value_name = "FILE", requires = "replace")]
    out: Option<PathBuf>,
    /// The most copies to list; all are counted and replaced
    #[arg(long, value_name = "N", default_value = "100", value_parser = number::whole)]
    limit: u64,
    /// The most work to do, in units of a few nanoseconds
    #[arg(long, value_name = "WORK", default_value_t = MatchSearch::DEFAULT_BUDGET, value_parser = number::whole)]
    budget: u64,
    /// The most memory for the search, in MiB
    #[arg(long, value_name = "MIB", default_value = "1024", value_parser = number::mebibytes)]
    memory: u64,
}

impl Args {
    pub(super) fn run(self, reporter: Reporter) -> Result<()> {
        let out = self.out.as_deref().map(PatternOut::new).transpose()?;
        let pattern = self.input.pattern()?;
        // On a bounded grid the part and its replacement would each be centred.
        let rule = pattern.rule().clone().with_grid(Grid::default());
        let read = |source| files::pattern(source, Some(&rule), None);
        let part = read(&self.part)?;
        let new = self.replace.as_ref().map(read).transpose()?;

        let matches = self.finish(MatchSearch::new(&pattern, &part)?.memory_limit(self.memory))?;
        if let Some((out, new)) = out.zip(new) {
            out.save(&matches.replace(&new)?)?;
        }
        let listed = (matches.iter().zip(0..self.limit)).map(|(copy, _)| Listed {
            bounds: copy.bounds().clone(),
            phase: copy.phase(),
        });
        reporter.report(&Report {
            count: matches.count(),
            period: matches.period(),
            matches: listed.collect(),
        })
    }

    fn finish(&self, mut search: MatchSearch) -> Result<Matches> {
        let matches = drive(self.budget, MatchSearch::FRAME_BUDGET, |slice| {
            Ok(Status {
                answer: search.run(slice)?,
                is_done: search.is_done(),
                work: search.work(),
                share: None,
                message: "matching".to_owned(),
            })
        })?;
        matches.context("the budget is spent before all copies are found; raise it with --budget")
    }
}

#[derive(Serialize)]
struct Listed {
    #[serde(flatten)]
    bounds: Bounds,
    phase: u64,
}

#[derive(Serialize)]
struct Report<'a> {
    count: &'a Count,
    period: Option<u64>,
    matches: Vec<Listed>,
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let noun = if *self.count == 1 { "copy" } else { "copies" };
        match self.period {
            Some(_) => writeln!(f, "{} {noun}", self.count)?,
            None => writeln!(f, "{} {noun} in the given phase only", self.count)?,
        }
        for Listed { bounds: b, phase } in &self.matches {
            let width = b.width();
            let height = b.height();
            let x = b.x();
            let y = b.y();
            writeln!(f, "  {width} x {height} at ({x}, {y}), phase {phase}")?;
        }
        match self.count.checked_sub(&(self.matches.len() as u64).into()) {
            Some(more) if !more.is_zero() && !self.matches.is_empty() => {
                writeln!(f, "  and {more} more, which --limit would list")
            }
            _ => Ok(()),
        }
    }
}
