//! `parlour pearls period`.

use std::fmt;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use parlour::pearls::{Convention, Game, Period, PeriodOptions, PeriodSearch};
use serde::Serialize;

use super::argument;
use super::budget_args::{BudgetArgs, warn_of_limit};
use super::checkpoint::{Checkpoint, Progress};
use crate::command::driver::Ended;
use crate::command::number;
use crate::console::{Reporter, counted};
use crate::files::Source;

const NIM: &str = "in Nim a heap's value is its size, so no value repeats";

/// Prove that a game's Grundy values repeat, perhaps rising by a saltus
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  parlour pearls period 0.16
  parlour pearls period officers --out officers.period")]
pub(crate) struct Args {
    /// A name such as kayles, a set such as allbut:2,3 or a code such as 0.77 or 0.9C
    game: String,
    /// The last heap to compute; a proof needs about twice the preperiod and the period together
    #[arg(long, value_name = "N", value_parser = number::whole)]
    up_to: Option<u64>,
    /// Keep the values here: go on from those that it holds, and save each minute, at the end and on Ctrl-C
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Go on from the values in another file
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
        let why = "a period of Grundy values describes normal play; \
                   `pearls quotient` finds the period of misère play";
        let game = argument::game_under(&self.game, Convention::Normal, why)?;
        let read = |source: &Source| self.read(source, &game);
        let (mut checkpoint, mut earlier) = Checkpoint::open(
            self.out.as_ref(),
            self.resume.as_ref(),
            "a period search",
            read,
        )?;
        let mut search = earlier
            .pop()
            .unwrap_or_else(|| PeriodSearch::new(&game, self.options()));
        drop(earlier);
        let ended = self.limits.driver().drive_with(
            &mut search,
            |search| checkpoint.save_now_and_then(search, search.work()),
            |search| format!("heap {}", search.heaps()),
        );
        checkpoint.save(&search);
        let heaps = search.heaps();
        warn_of_limit(&ended, &format!("{} computed", counted(heaps, "heap")));
        let period = search.run(0).ok().flatten();
        let stopped = match ended {
            _ if period.is_some() => None,
            Ended::Done if game == Game::default().with_convention(Convention::Normal) => Some(NIM),
            Ended::Done => Some("the last heap was reached"),
            Ended::BudgetSpent => Some("the budget was spent"),
            Ended::Interrupted => Some("the run was interrupted"),
            Ended::Failed(_) => Some("the memory limit was reached"),
        };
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

    fn options(&self) -> PeriodOptions {
        PeriodOptions::new()
            .memory_limit(self.limits.memory)
            .up_to(self.up_to.unwrap_or(u64::MAX))
            .threads(threads(self.threads))
    }

    fn read(&self, source: &Source, game: &Game) -> Result<PeriodSearch> {
        let search = PeriodSearch::resume(&source.text()?, self.options())
            .with_context(|| source.to_string())?;
        let saved = search.game();
        ensure!(
            saved == game,
            "{source} holds the values of {saved}, not of {game}"
        );
        Ok(search)
    }
}

impl Progress for PeriodSearch {
    fn reach(&self) -> u64 {
        self.heaps()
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
        Self {
            preperiod: found.map(Period::preperiod),
            period: found.map(Period::period),
            saltus: found.map(Period::saltus),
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
