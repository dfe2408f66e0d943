//! `parlour life soup`.

use std::fmt;
use std::path::PathBuf;

use anyhow::{Context, Result};
use parlour::life::{Bounds, Count, SoupSymmetry, Universe};
use serde::Serialize;

use super::input;
use super::pattern_out::PatternOut;
use crate::command::number;
use crate::console::Reporter;

/// Print one soup of a census, such as the sample of a rare object
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  parlour life soup --seed demo --number 12 --out soup.rle")]
pub(crate) struct Args {
    /// The text that the soups are made from, as on Catagolue
    #[arg(long, value_name = "TEXT")]
    seed: String,
    /// The soup's number
    #[arg(long, value_name = "N", value_parser = number::whole)]
    number: u64,
    /// Catagolue's name for the soup's shape, such as C2_4, D8_1 or 1x256
    #[arg(long, value_name = "S", default_value = "C1")]
    symmetry: String,
    /// The rule to write with it
    #[arg(long, default_value = "B3/S23")]
    rule: String,
    /// Save the soup as .rle, .cells, .lif or .mc, and do not print it
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

impl Args {
    pub(super) fn run(self, reporter: Reporter) -> Result<()> {
        let rule = input::rule(&self.rule)?;
        let symmetry = symmetry(&self.symmetry)?;
        let universe = Universe::new(&symmetry.soup(rule, &self.seed, self.number))?;
        let soup = universe.to_pattern();
        if let Some(path) = &self.out {
            PatternOut::new(path)?.save(&soup)?;
        }
        reporter.report(&Report {
            rule: soup.rule().to_string(),
            generation: soup.generation(),
            population: soup.population(),
            bounds: soup.bounds(),
            background_alive: universe.background_alive(),
            engine: universe.engine().to_string(),
            symmetry: symmetry.to_string(),
            soup: soup.to_string(),
            saved: self.out.is_some(),
        })
    }
}

/// A wrong name is refused input, not wrong usage, as it is in a shard.
pub(super) fn symmetry(name: &str) -> Result<SoupSymmetry> {
    name.parse().context("cannot read the symmetry")
}

#[derive(Serialize)]
struct Report<'a> {
    rule: String,
    generation: &'a Count,
    population: Count,
    bounds: Option<Bounds>,
    background_alive: bool,
    engine: String,
    symmetry: String,
    /// As RLE.
    soup: String,
    #[serde(skip)]
    saved: bool,
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.saved {
            writeln!(
                f,
                "Saved a {} soup of {} cells.",
                self.symmetry, self.population
            )
        } else {
            writeln!(f, "{}", self.soup.trim_end())
        }
    }
}
