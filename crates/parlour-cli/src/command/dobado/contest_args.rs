//! What `grade` and `tournament` share: many programs and levels, of which some may be broken.

use std::convert::Infallible;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use parlour::Task;
use parlour::dobado::Level;
use parlour::dobado::contest::ContestOptions;
use serde::Serialize;

use super::extension;
use super::motion_args::MotionArgs;
use super::table::Table;
use crate::command::driver::Driver;
use crate::command::{number, text_file};
use crate::console::{self, Reported, Reporter};
use crate::files::{self, Source};

#[derive(Debug, clap::Args)]
pub(super) struct ContestArgs {
    /// Files, folders of them, or built-in names
    #[arg(value_name = "PROGRAM", required = true)]
    pub(super) programs: Vec<Source>,
    /// Files or built-in names
    #[arg(long, value_name = "LEVEL", required = true, num_args = 1..)]
    pub(super) levels: Vec<Source>,
    /// The most steps in one run
    #[arg(long, value_name = "N", default_value_t = ContestOptions::DEFAULT_STEPS, value_parser = number::whole)]
    steps: u64,
    #[command(flatten)]
    pub(super) motion: MotionArgs,
    /// How many threads to use, which changes no result [default: one for each core]
    #[arg(long, value_name = "N", value_parser = number::threads)]
    threads: Option<usize>,
    /// Also save the results, as .csv or .json
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

/// Programs or levels, in the order of their arguments.
pub(super) struct Entries<T> {
    pub(super) valid: Vec<T>,
    /// Each argument's name, with its index among the valid ones or else what is wrong with it.
    pub(super) all: Vec<(String, Result<usize, String>)>,
}

impl<T> Entries<T> {
    /// Loads each source, and reports the bad ones on standard error.
    pub(super) fn load(sources: &[Source], load: impl Fn(&Source) -> Result<T>) -> Self {
        let mut valid = Vec::new();
        let mut all = Vec::new();
        for source in sources {
            let index = match load(source) {
                Ok(value) => {
                    valid.push(value);
                    Ok(valid.len() - 1)
                }
                Err(error) => {
                    console::error(format_args!("{error:#}"));
                    Err(format!("{error:#}"))
                }
            };
            all.push((source.to_string(), index));
        }
        Self { valid, all }
    }

    pub(super) fn are_all_valid(&self) -> bool {
        self.valid.len() == self.all.len()
    }
}

impl ContestArgs {
    /// Checks that the results can be saved, and loads the levels.
    pub(super) fn load_levels(&self) -> Result<Entries<Level>> {
        if let Some(path) = &self.out {
            text_file::check(path, "a table", self.programs.iter().chain(&self.levels))?;
            extension::check(path, "a table", &["csv", "json"])?;
        }
        Ok(Entries::load(&self.levels, files::level))
    }

    fn threads(&self) -> usize {
        self.threads.unwrap_or_else(number::cores)
    }

    pub(super) fn options(&self) -> ContestOptions {
        let options = ContestOptions::new().simulation(self.motion.options());
        options.steps(self.steps).threads(self.threads())
    }

    /// Drives a contest until all its runs have ended.
    pub(super) fn drive(&self, contest: &mut impl Task<Error = Infallible>) {
        /// Threads idle at the end of each slice, so a slice is several frames for each of them.
        const FRAMES_PER_THREAD: u64 = 8;
        let driver =
            Driver::unlimited().frames(FRAMES_PER_THREAD.saturating_mul(self.threads() as u64));
        let _ = driver.drive(contest, |_| "running".into());
    }

    /// Saves and prints the results. Fails afterwards unless every program and level `is_sound`.
    pub(super) fn report(
        &self,
        reporter: Reporter,
        report: &(impl std::fmt::Display + Serialize),
        csv: impl FnOnce() -> Table,
        is_sound: bool,
    ) -> Result<()> {
        if let Some(path) = &self.out {
            console::go_on_after(files::replace(path, |out| {
                match files::extension(path).as_str() {
                    "json" => Ok(writeln!(out, "{}", serde_json::to_string_pretty(report)?)?),
                    _ => Ok(csv().write_csv(out)?),
                }
            }));
        }
        let printed = reporter.report(report);
        ensure!(is_sound, Reported);
        printed
    }
}
