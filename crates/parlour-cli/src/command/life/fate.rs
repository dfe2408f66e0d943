//! `parlour life fate`.

use std::collections::BTreeMap;
use std::fmt;

use anyhow::Result;
use parlour::life::fate::{Emitter, FateOptions};
use parlour::life::{Count, Fate, FateKind, FateSearch, Pattern};
use serde::Serialize;

use super::engine_args::EngineArgs;
use super::input::Input;
use crate::command::driver::Driver;
use crate::command::number;
use crate::console::Reporter;

/// Tell what becomes of a pattern: whether it dies, repeats, settles or grows
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  parlour life fate r-pentomino")]
pub(crate) struct Args {
    #[command(flatten)]
    search: SearchArgs,
}

/// A pattern, and how to search for its fate.
#[derive(Debug, clap::Args)]
pub(super) struct SearchArgs {
    #[command(flatten)]
    input: Input,
    /// The most work to do, in units of about 4,096 cell updates
    #[arg(long, value_name = "WORK", default_value_t = FateSearch::DEFAULT_BUDGET, value_parser = number::whole)]
    budget: u64,
    /// Give up once the pattern is seen to have more cells
    #[arg(long, value_name = "N", value_parser = number::whole)]
    max_population: Option<u64>,
    /// Give up once the pattern is seen to be wider or higher
    #[arg(long, value_name = "N", value_parser = number::whole)]
    max_size: Option<u64>,
    #[command(flatten)]
    engine: EngineArgs,
}

impl SearchArgs {
    /// Searches until the fate is known or the budget is spent.
    pub(super) fn run(&self) -> Result<(Pattern, FateSearch, Fate)> {
        let pattern = self.input.pattern_for(&self.engine)?;
        let options = FateOptions::new()
            .universe(self.engine.options())
            .max_population(self.max_population.unwrap_or(u64::MAX))
            .max_size(self.max_size.unwrap_or(u64::MAX));
        let mut search = FateSearch::with_options(&pattern, options)?;
        let describe = |search: &FateSearch| format!("generation {}", search.generation());
        let _ = Driver::new(self.budget)
            .drive(&mut search, describe)
            .status()?;
        let fate = search.run(0)?;
        Ok((pattern, search, fate))
    }
}

impl Args {
    pub(super) fn run(self, reporter: Reporter) -> Result<()> {
        let (pattern, search, verdict) = self.search.run()?;
        let emitter = search.emitter();
        let displacement = emitter
            .map(Emitter::displacement)
            .or(verdict.displacement());
        // As for an oscillator, what stays in place has none.
        let displacement = displacement.filter(|&moved| moved != (0, 0));
        reporter.report(&Report {
            emitter,
            verdict: &verdict,
            rule: pattern.rule().to_string(),
            fate: verdict.kind(),
            proved: verdict.is_proved(),
            generation: verdict.generation(),
            population: verdict.population(),
            period: verdict.period(),
            dx: displacement.map(|(dx, _)| dx),
            dy: displacement.map(|(_, dy)| dy),
            apgcode: verdict.apgcode(),
            kind: emitter.map(|emitter| emitter.kind().name()),
            output: emitter.map(output),
            searched_to: search.generation(),
        })
    }
}

/// How many of each apgcode an emitter makes in a period.
pub(super) fn output(emitter: &Emitter) -> BTreeMap<String, usize> {
    let tallies = emitter.output().iter();
    tallies
        .map(|it| (it.apgcode().to_owned(), it.count()))
        .collect()
}

#[derive(Serialize)]
struct Report<'a> {
    #[serde(skip)]
    emitter: Option<&'a Emitter>,
    #[serde(skip)]
    verdict: &'a Fate,
    rule: String,
    fate: FateKind,
    proved: bool,
    generation: Option<&'a Count>,
    population: Option<&'a Count>,
    period: Option<u64>,
    dx: Option<i64>,
    dy: Option<i64>,
    apgcode: Option<&'a str>,
    kind: Option<&'static str>,
    output: Option<BTreeMap<String, usize>>,
    searched_to: &'a Count,
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.fate == FateKind::Unknown {
            let reached = self.searched_to;
            return writeln!(
                f,
                "Its fate is unknown at generation {reached}; --budget looks further."
            );
        }
        writeln!(f, "The pattern {}.", self.verdict)?;
        match self.emitter {
            Some(emitter) => writeln!(f, "It is {emitter}."),
            None => Ok(()),
        }
    }
}
