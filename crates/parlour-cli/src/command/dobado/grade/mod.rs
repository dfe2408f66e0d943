//! `parlour dobado grade`.

mod class;
mod feedback;
mod level_name;
mod marks;
mod report;

use std::path::PathBuf;

use anyhow::Result;

use self::class::Class;
use self::marks::Marks;
use self::report::Report;
use super::contest_args::ContestArgs;
use crate::console::{self, Reporter};

/// Run many programs on many levels, each alone, with partial credit
///
/// In a folder of hand-ins each subfolder is one pupil, and a file that is named after a level runs
/// on that level only. A run that does not arrive earns less than half. A broken program or level
/// gets rows with the outcome `invalid`, and makes the status 1.
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  parlour dobado grade detour zigzag --levels lesson-2 lesson-6 detour --out grades.csv"
)]
pub(crate) struct Args {
    #[command(flatten)]
    contest: ContestArgs,
    /// Write a page for each pupil into this folder, with the hints and a picture of each run
    #[arg(long, value_name = "FOLDER")]
    feedback: Option<PathBuf>,
}

impl Args {
    pub(super) fn run(self, reporter: Reporter) -> Result<()> {
        let contest = &self.contest;
        let levels = contest.load_levels()?;
        let class = Class::load(&contest.programs, &contest.levels)?;
        let mut grading = class.grading(&levels, contest.options())?;
        contest.drive(&mut grading);
        let marks = Marks::new(&class, &levels, &grading);
        if let Some(folder) = &self.feedback {
            console::go_on_after(feedback::write(folder, &marks, contest.motion.options()));
        }
        let report = Report::new(&marks);
        let is_sound =
            levels.are_all_valid() && class.entries.iter().all(|entry| entry.error.is_none());
        contest.report(reporter, &report, || report.csv(), is_sound)
    }
}
