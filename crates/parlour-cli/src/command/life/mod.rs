//! `parlour life`.

mod census;
mod census_file;
mod census_report;
mod duel;
mod engine_args;
mod fate;
mod identify;
mod input;
mod matching;
mod merge;
mod objects;
mod parent;
mod pattern_out;
mod run;
mod search;
mod soup;
mod trace;
mod view;

use anyhow::Result;

use crate::console::Reporter;

#[derive(Debug, clap::Subcommand)]
pub(super) enum Command {
    Run(run::Args),
    Fate(fate::Args),
    Match(matching::Args),
    Objects(objects::Args),
    Identify(identify::Args),
    Parent(parent::Args),
    Search(search::Args),
    Census(census::Args),
    Soup(soup::Args),
    Merge(merge::Args),
    View(view::Args),
    Duel(duel::Args),
}

impl Command {
    pub(super) fn run(self, reporter: Reporter) -> Result<()> {
        match self {
            Self::Run(args) => args.run(reporter),
            Self::Fate(args) => args.run(reporter),
            Self::Match(args) => args.run(reporter),
            Self::Objects(args) => args.run(reporter),
            Self::Identify(args) => args.run(reporter),
            Self::Parent(args) => args.run(reporter),
            Self::Search(args) => args.run(reporter),
            Self::Census(args) => args.run(reporter),
            Self::Soup(args) => args.run(reporter),
            Self::Merge(args) => args.run(reporter),
            Self::View(args) => args.run(reporter),
            Self::Duel(args) => args.run(reporter),
        }
    }
}
