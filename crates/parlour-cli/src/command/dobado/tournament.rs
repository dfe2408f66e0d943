//! `parlour dobado tournament`.

use std::fmt;

use anyhow::{Context, Result};
use parlour::dobado::{Standing, Tournament};
use serde::Serialize;

use super::contest_args::{ContestArgs, Entries};
use super::folder::{self, Listing};
use super::table::{Table, optional};
use crate::console::Reporter;
use crate::files;

/// Race programs from every starting point in turn, and rank them
///
/// A program's result from a starting point is compared with every other program's from the same
/// one. It gets a point for each that it beats, and a half for each tie.
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  parlour dobado tournament race-track detour open-field --levels race-track detour"
)]
pub(crate) struct Args {
    #[command(flatten)]
    contest: ContestArgs,
}

impl Args {
    pub(super) fn run(self, reporter: Reporter) -> Result<()> {
        let contest = &self.contest;
        let levels = contest.load_levels()?;
        let mut sources = Vec::new();
        for source in &contest.programs {
            match folder::of(source) {
                Some(path) => {
                    let files = Listing::of(path)?.programs;
                    sources.extend(files.iter().map(|file| folder::source(path, file)));
                }
                None => sources.push(source.clone()),
            }
        }
        let programs = Entries::load(&sources, |source| {
            let program = files::program_text(source)?.parse();
            program.with_context(|| source.to_string())
        });
        let mut tournament =
            Tournament::with_options(&programs.valid, &levels.valid, contest.options())?;
        contest.drive(&mut tournament);

        let valid = programs.all.iter().filter(|(_, index)| index.is_ok());
        let names: Vec<&str> = valid.map(|(name, _)| name.as_str()).collect();
        let ranked = tournament.ranking().map(
            |Standing {
                 place,
                 program,
                 points,
                 races,
                 arrivals,
                 steps,
                 ..
             }| Row {
                place: Some(place),
                program: names[program],
                points,
                races,
                arrivals,
                steps,
                error: None,
            },
        );
        let broken = programs.all.iter().filter_map(|(program, index)| {
            Some(Row {
                program,
                error: Some(index.as_ref().err()?),
                ..Row::default()
            })
        });
        let report = Report {
            ranking: ranked.chain(broken).collect(),
        };
        let is_sound = programs.are_all_valid() && levels.are_all_valid();
        contest.report(reporter, &report, || report.table(), is_sound)
    }
}

#[derive(Serialize)]
struct Report<'a> {
    ranking: Vec<Row<'a>>,
}

#[derive(Default, Serialize)]
struct Row<'a> {
    /// A broken program has an error in place of a place.
    place: Option<usize>,
    program: &'a str,
    points: f64,
    races: u64,
    arrivals: u64,
    /// Over the races in which it arrived.
    steps: u64,
    error: Option<&'a str>,
}

impl Report<'_> {
    fn table(&self) -> Table {
        let cells = |row: &Row<'_>| {
            vec![
                row.place
                    .map_or("invalid".into(), |place| place.to_string()),
                row.program.into(),
                format!("{:.1}", row.points),
                row.races.to_string(),
                row.arrivals.to_string(),
                optional((row.arrivals > 0).then_some(row.steps)),
            ]
        };
        let header = ["place", "program", "points", "races", "arrivals", "steps"];
        Table::new(header, self.ranking.iter().map(cells))
    }
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.table().fmt(f)
    }
}
