//! `parlour life objects`.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

use anyhow::{Result, bail};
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
        let mut counts = BTreeMap::new();
        for apgcode in objects.iter().filter_map(Object::apgcode) {
            *counts.entry(apgcode).or_default() += 1;
        }
        reporter.report(&Report {
            rule: pattern.rule().to_string(),
            generation,
            objects: objects.iter().map(Row::new).collect(),
            counts,
        })
    }
}

#[derive(Serialize)]
struct Report<'a> {
    rule: String,
    generation: &'a Count,
    objects: Vec<Row<'a>>,
    counts: BTreeMap<&'a str, u64>,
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

    fn label(&self) -> String {
        match (self.name, self.apgcode) {
            (Some(name), Some(apgcode)) => format!("{name} ({apgcode})"),
            (_, Some(apgcode)) => apgcode.to_owned(),
            _ => format!("a large object of period {}", self.period),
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
        let mut kinds = BTreeMap::<_, Vec<_>>::new();
        for row in &self.objects {
            kinds.entry(row.label()).or_default().push((row.x, row.y));
        }
        let mut kinds = Vec::from_iter(kinds);
        kinds.sort_by_key(|(_, places)| Reverse(places.len()));
        for (label, places) in kinds {
            let shown: Vec<_> = places
                .iter()
                .take(SHOWN)
                .map(|at| format!("{at:?}"))
                .collect();
            let more = if places.len() > SHOWN {
                " and more"
            } else {
                ""
            };
            writeln!(
                f,
                "{:>6}  {label} at {}{more}",
                places.len(),
                shown.join(", ")
            )?;
        }
        Ok(())
    }
}
