//! `parlour life parent`.

use std::fmt;
use std::path::PathBuf;

use anyhow::Result;
use parlour::life::parent::ParentOptions;
use parlour::life::{Count, ParentOutcome, ParentSearch, Pattern};
use serde::Serialize;

use super::input::Input;
use super::pattern_out::PatternOut;
use crate::command::driver::Driver;
use crate::command::number;
use crate::console::{self, Reporter};

/// Find a pattern whose next generation is this one, or prove it a Garden of Eden
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  parlour life parent pulsar --out parent.rle")]
pub(crate) struct Args {
    #[command(flatten)]
    input: Input,
    /// Save the parent as .rle, .cells, .lif or .mc, and do not print it
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// How far a parent's cells may lie from the pattern's [default: 8]
    #[arg(long, value_name = "CELLS")]
    margin: Option<u32>,
    /// The most work to do, in units of about 20 nanoseconds
    #[arg(long, value_name = "WORK", default_value_t = ParentSearch::DEFAULT_BUDGET, value_parser = number::whole)]
    budget: u64,
    /// The most memory for the solver, in MiB
    #[arg(long, value_name = "MIB", default_value = "2048", value_parser = number::mebibytes)]
    memory: u64,
}

impl Args {
    pub(super) fn run(self, reporter: Reporter) -> Result<()> {
        let pattern = self.input.pattern()?;
        self.input.may_be_replaced_by(self.out.as_deref());
        let out = self.out.as_deref().map(PatternOut::new).transpose()?;
        let mut options = ParentOptions::new().memory_limit(self.memory);
        if let Some(margin) = self.margin {
            options = options.max_margin(margin);
        }
        let mut search = ParentSearch::with_options(&pattern, options)?;
        let describe = |search: &ParentSearch| format!("margin {}", search.margin());
        Driver::new(self.budget)
            .drive(&mut search, describe)
            .status()?;
        let outcome = search.run(0);
        let (found, parent) = match &outcome {
            ParentOutcome::Found(parent) => (Some(true), Some(parent)),
            ParentOutcome::GardenOfEden => (Some(false), None),
            _ => (None, None),
        };
        let saved = match out.zip(parent) {
            Some((out, parent)) => console::go_on_after(out.save(parent)),
            None => false,
        };
        reporter.report(&Report {
            found,
            description: outcome.to_string(),
            population: parent.map(Pattern::population),
            parent: parent.map(Pattern::to_string),
            saved,
        })
    }
}

#[derive(Serialize)]
struct Report {
    found: Option<bool>,
    description: String,
    population: Option<Count>,
    /// As RLE.
    parent: Option<String>,
    #[serde(skip)]
    saved: bool,
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.parent {
            Some(parent) if !self.saved => writeln!(f, "{parent}"),
            _ => writeln!(f, "Result: {}.", self.description),
        }
    }
}
