//! `parlour dobado`.

mod batch;
mod check;
mod contest_args;
mod diagnostics;
mod extension;
mod fmt;
mod folder;
mod grade;
mod level;
mod lsp;
mod motion_args;
mod programs;
mod race;
mod robot_report;
mod run;
mod run_args;
mod solve;
mod table;
mod tournament;
mod view;

use anyhow::Result;

use crate::console::Reporter;

#[derive(Debug, clap::Subcommand)]
pub(super) enum Command {
    Check(check::Args),
    Fmt(fmt::Args),
    Lsp(lsp::Args),
    Run(run::Args),
    Race(race::Args),
    Grade(grade::Args),
    Tournament(tournament::Args),
    Level(level::Args),
    Solve(solve::Args),
    View(view::Args),
}

impl Command {
    pub(super) fn run(self, reporter: Reporter) -> Result<()> {
        match self {
            Self::Check(args) => args.run(reporter),
            Self::Fmt(args) => args.run(reporter),
            Self::Lsp(args) => args.run(),
            Self::Run(args) => args.run(reporter),
            Self::Race(args) => args.run(reporter),
            Self::Grade(args) => args.run(reporter),
            Self::Tournament(args) => args.run(reporter),
            Self::Level(args) => args.run(reporter),
            Self::Solve(args) => args.run(reporter),
            Self::View(args) => args.run(reporter),
        }
    }
}
