//! `parlour life objects`.

use std::collections::BTreeMap;
use std::fmt;

use anyhow::{Result, bail};
use parlour::life::fate::Tally;
use parlour::life::{Count, FateKind, Object};
use serde::Serialize;

use super::fate::SearchArgs;
use crate::console::{Reporter, counted};

/// The most places that are printed in one line of text.
const SHOWN: usize = 4;

/// List the still lifes, oscillators and spaceships that a pattern is made of
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  parlour life objects r-pentomino --settle")]
pub(crate) struct Args {
    #[command(flatten)]
    search: SearchArgs,
    /// Run the pattern until it has settled; without this, it must have settled already
    #[arg(long)]
    settle: bool,
}

impl Args {
    pub(super) fn run(self, reporter: Reporter) -> Result<()> {
        let (pattern, search, fate) = self.search.run()?;
        let generation = match fate.generation() {
            _ if fate.kind() == FateKind::Grows => bail!("the pattern never settles: it {fate}"),
            _ if fate.kind() == FateKind::TooLarge => bail!("the pattern {fate}"),
            Some(generation) => generation,
            None => bail!(
                "the pattern is not known to settle by generation {}; --budget looks further",
                search.generation()
            ),
        };
        let objects = search.objects()?;
        if !self.settle && generation != pattern.generation() {
            bail!(
                "the pattern does not settle until generation {generation}; --settle runs it to there"
            );
        }
        let tallies = Tally::of(&objects);
        reporter.report(&Report {
            rule: pattern.rule().to_string(),
            generation,
            objects: objects.iter().map(Row::new).collect(),
            counts: tallies
                .iter()
                .map(|it| (it.apgcode(), it.count()))
                .collect(),
            tallies: &tallies,
        })
    }
}

#[derive(Serialize)]
struct Report<'a> {
    rule: String,
    generation: &'a Count,
    objects: Vec<Row<'a>>,
    counts: BTreeMap<&'a str, usize>,
    #[serde(skip)]
    tallies: &'a [Tally],
}

#[derive(Serialize)]
struct Row<'a> {
    apgcode: Option<&'a str>,
    name: Option<&'static str>,
    x: i64,
    y: i64,
    phase: Option<u64>,
    period: u64,
    dx: i64,
    dy: i64,
    speed: Option<String>,
}

impl<'a> Row<'a> {
    fn new(object: &'a Object) -> Self {
        let (x, y) = object.position();
        let (dx, dy) = object.displacement();
        Self {
            apgcode: object.apgcode(),
            name: object.name(),
            x,
            y,
            phase: object.phase(),
            period: object.period(),
            dx,
            dy,
            speed: object.speed(),
        }
    }
}

/// A line for each kind of object, the most common first.
impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let objects = counted(self.objects.len(), "object");
        writeln!(
            f,
            "At generation {} the pattern is {objects}.",
            self.generation
        )?;
        for tally in self.tallies {
            write!(f, "{:>6}  {}", tally.count(), tally.label())?;
            if tally.name().is_some() {
                write!(f, " ({})", tally.apgcode())?;
            }
            let shown = tally.objects().iter().take(SHOWN);
            let places: Vec<_> = shown.map(|it| format!("{:?}", it.position())).collect();
            let more = if tally.count() > SHOWN {
                " and more"
            } else {
                ""
            };
            writeln!(f, " at {}{more}", places.join(", "))?;
        }
        Ok(())
    }
}
