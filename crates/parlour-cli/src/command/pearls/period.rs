//! `parlour pearls period`.

use std::fmt;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use parlour::pearls::{Convention, Game, Period, PeriodOptions, PeriodSearch, SolveError};
use serde::Serialize;

use super::argument;
use super::budget_args::{BudgetArgs, advise, status};
use crate::command::drive::drive;
use crate::command::{number, text_file};
use crate::console::{Reporter, counted, warn};
use crate::files::{self, Source};

const NIM: &str = "in Nim a heap's value is its size, so no value repeats";
/// The work between two saves: about a minute.
const SAVE_INTERVAL: u64 = 60_000_000_000;

/// Prove that a game's Grundy values repeat, perhaps rising by a saltus
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  parlour pearls period 0.16
  parlour pearls period officers --resume officers.period --out officers.period")]
pub(crate) struct Args {
    /// A name such as kayles, a set such as allbut:2,3 or a code such as 0.77 or 0.9C
    game: String,
    /// The last heap to compute; a proof needs about twice the preperiod and the period together
    #[arg(long, value_name = "N", value_parser = number::whole)]
    up_to: Option<u64>,
    /// Save the values, about once a minute and at the end
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Go on from saved values
    #[arg(long, value_name = "FILE")]
    resume: Option<Source>,
    /// The most threads to use [default: one for each core, up to 4]
    #[arg(long, value_name = "N", value_parser = number::threads)]
    threads: Option<usize>,
    #[command(flatten)]
    limits: BudgetArgs,
}

/// The threads to use. A step of the work has too few jobs to keep many busy.
pub(super) fn threads(asked: Option<usize>) -> usize {
    asked.unwrap_or_else(|| number::cores().min(4))
}

impl Args {
    pub(super) fn run(self, reporter: Reporter) -> Result<()> {
        let mut search = self.search()?;
        if let Some(path) = &self.out {
            text_file::check(path, "a period search", [])?;
        }
        let save =
            |search: &PeriodSearch, path| files::replace(path, |out| Ok(write!(out, "{search}")?));
        let checkpoint = self.out.as_deref().filter(|path| !files::is_stream(path));
        let found = drive(self.limits.budget, PeriodSearch::FRAME_BUDGET, |slice| {
            let before = search.work();
            let found = search.run(slice);
            if let Some(path) =
                checkpoint.filter(|_| before / SAVE_INTERVAL < search.work() / SAVE_INTERVAL)
            {
                save(&search, path)?;
            }
            Ok(status(
                found,
                search.work(),
                format!("heap {}", search.heaps()),
            ))
        })?;
        if let Some(path) = &self.out {
            save(&search, path)?;
        }
        let game = search.game().clone();
        let heaps = search.heaps();
        let stopped = match &found {
            Ok(Some(_)) => None,
            Ok(None) if game == Game::default().with_convention(Convention::Normal) => Some(NIM),
            Ok(None) => Some("the last heap was reached"),
            Err(SolveError::Budget) => Some("the budget was spent"),
            Err(_) => Some("the memory limit was reached"),
        };
        let reached = format!("{} computed", counted(heaps, "heap"));
        let period = found
            .inspect_err(|error| warn(advise(error, &reached)))
            .ok()
            .flatten();
        let apparent = search.apparent().filter(|_| period.is_none());
        reporter.report(&Report {
            game,
            period: period.into(),
            heaps,
            apparent: apparent.map(|seen| Apparent {
                period: Some(seen).into(),
                up_to: heaps - 1,
            }),
            stopped,
        })
    }

    fn search(&self) -> Result<PeriodSearch> {
        let game = argument::game_under(
            &self.game,
            Convention::Normal,
            "this is the period of normal play; `pearls quotient` finds that of misère play",
        )?;
        let options = PeriodOptions::new()
            .memory_limit(self.limits.memory)
            .up_to(self.up_to.unwrap_or(u64::MAX))
            .threads(threads(self.threads));
        let Some(source) = &self.resume else {
            return Ok(PeriodSearch::new(&game, options));
        };
        let search =
            PeriodSearch::resume(&source.text()?, options).with_context(|| source.to_string())?;
        let saved = search.game();
        ensure!(
            *saved == game,
            "{source} holds the values of {saved}, not of {game}"
        );
        Ok(search)
    }
}

#[derive(Serialize)]
struct Fields {
    preperiod: Option<u64>,
    period: Option<u64>,
    saltus: Option<u64>,
}

impl From<Option<Period>> for Fields {
    fn from(found: Option<Period>) -> Self {
        let [preperiod, period, saltus] =
            [Period::preperiod, Period::period, Period::saltus].map(|field| found.map(field));
        Self {
            preperiod,
            period,
            saltus,
        }
    }
}

impl Fields {
    fn in_words(&self) -> Option<String> {
        let saltus = self.saltus.filter(|&saltus| saltus > 0);
        let saltus = saltus.map_or(String::new(), |saltus| format!(" with saltus {saltus}"));
        Some(format!(
            "{}{saltus}, from heap {}",
            self.period?, self.preperiod?
        ))
    }
}

#[derive(Serialize)]
struct Apparent {
    #[serde(flatten)]
    period: Fields,
    /// The last heap to which it was seen.
    up_to: u64,
}

#[derive(Serialize)]
struct Report {
    game: Game,
    #[serde(flatten)]
    period: Fields,
    heaps: u64,
    apparent: Option<Apparent>,
    stopped: Option<&'static str>,
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.period.in_words() {
            Some(period) => writeln!(f, "Period {period} on.")?,
            None if self.stopped == Some(NIM) => writeln!(f, "There is no period: {NIM}.")?,
            None if self.heaps == 0 => writeln!(f, "No period is proved.")?,
            None => writeln!(f, "No period is proved by {}.", counted(self.heaps, "heap"))?,
        }
        match self
            .apparent
            .as_ref()
            .and_then(|seen| Some((seen.period.in_words()?, seen.up_to)))
        {
            Some((period, last)) => writeln!(f, "The apparent period is {period} to heap {last}."),
            None => Ok(()),
        }
    }
}
