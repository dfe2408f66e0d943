//! `parlour life match`.

use std::fmt;
use std::path::PathBuf;

use anyhow::{Context, Result};
use parlour::life::pattern::Orientation;
use parlour::life::{Bounds, Count, Grid, MatchSearch, Matches, Pattern};
use serde::Serialize;

use super::input::Input;
use super::pattern_out::PatternOut;
use crate::command::driver::Driver;
use crate::command::number;
use crate::console::Reporter;
use crate::files::{PatternReader, Source};

/// Count the copies of a part in a pattern, in any orientation and phase, or replace them
#[derive(Debug, clap::Args)]
#[command(after_help = "\
A copy counts only if no other live cell touches it. Every pattern of the file is searched.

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
        let patterns = self.input.patterns()?;
        self.input.may_be_replaced_by(self.out.as_deref());
        // On a bounded grid the part and its replacement would each be centred.
        let rule = patterns[0]
            .rule()
            .without_marks()
            .with_grid(Grid::default());
        let reader = PatternReader::under(rule);
        let part = reader.only(&self.part)?;
        let new = self
            .replace
            .as_ref()
            .map(|new| reader.only(new))
            .transpose()?;
        let has_many = patterns.len() > 1;
        let out = match self.out.as_deref() {
            Some(path) if has_many => Some(PatternOut::for_many(path)?),
            Some(path) => Some(PatternOut::new(path)?),
            None => None,
        };

        let mut report = Report::default();
        let mut replaced = Vec::new();
        let mut budget = self.budget;
        for (number, pattern) in (1..).zip(&patterns) {
            let matches = self.search(pattern, &part, &mut budget)?;
            if let Some(new) = &new {
                replaced.push(matches.replace(new)?);
            }
            report.count = &report.count + matches.count();
            if number == 1 {
                report.period = matches.period();
            }
            let room = self.limit - report.matches.len() as u64;
            let listed = (0..room).zip(matches.iter()).map(|(_, copy)| Listed {
                pattern: has_many.then_some(number),
                bounds: copy.bounds().clone(),
                phase: copy.phase(),
                mirrored: copy.orientation().is_mirrored(),
                degrees: copy.orientation().degrees(),
                orientation: copy.orientation(),
            });
            report.matches.extend(listed);
        }
        if let Some(out) = out {
            out.save_all(replaced)?;
        }
        reporter.report(&report)
    }

    /// Searches one pattern, and takes the work out of `budget`.
    fn search(&self, pattern: &Pattern, part: &Pattern, budget: &mut u64) -> Result<Matches> {
        let mut search = MatchSearch::new(pattern, part)?.memory_limit(self.memory);
        let ended = Driver::new(*budget).drive(&mut search, |_| "matching".to_owned());
        *budget = budget.saturating_sub(search.work());
        let matches = if ended.status()?.is_done() {
            search.run(0)?
        } else {
            None
        };
        matches.context("the budget is spent before all copies are found; raise it with --budget")
    }
}

#[derive(Serialize)]
struct Listed {
    /// Which of a file's many patterns it is in, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pattern: Option<usize>,
    #[serde(flatten)]
    bounds: Bounds,
    phase: u64,
    mirrored: bool,
    degrees: u16,
    #[serde(skip)]
    orientation: Orientation,
}

impl fmt::Display for Listed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(number) = self.pattern {
            write!(f, "pattern {number}: ")?;
        }
        let bounds = &self.bounds;
        write!(
            f,
            "{} x {} at ({}, {})",
            bounds.width(),
            bounds.height(),
            bounds.x(),
            bounds.y()
        )?;
        write!(f, ", phase {}, {}", self.phase, self.orientation)
    }
}

#[derive(Default, Serialize)]
struct Report {
    count: Count,
    period: Option<u64>,
    matches: Vec<Listed>,
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let noun = if self.count == 1 { "copy" } else { "copies" };
        match self.period {
            Some(_) => writeln!(f, "{} {noun}", self.count)?,
            None => writeln!(f, "{} {noun} in the given phase only", self.count)?,
        }
        for copy in &self.matches {
            writeln!(f, "  {copy}")?;
        }
        match self.count.checked_sub(&(self.matches.len() as u64).into()) {
            Some(more) if !more.is_zero() && !self.matches.is_empty() => {
                writeln!(f, "  and {more} more, which --limit would list")
            }
            _ => Ok(()),
        }
    }
}
