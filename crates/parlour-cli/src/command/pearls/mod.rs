//! `parlour pearls`.

mod argument;
mod batch;
mod best_move;
mod budget_args;
mod checkpoint;
mod long_report;
mod period;
mod play;
mod quotient;
mod sum;
mod values;

use anyhow::Result;

use crate::console::Reporter;

#[derive(Debug, clap::Subcommand)]
pub(super) enum Command {
    Move(best_move::Args),
    Sum(sum::Args),
    Values(values::Args),
    Period(period::Args),
    Quotient(quotient::Args),
    Play(play::Args),
}

impl Command {
    pub(super) fn run(self, reporter: Reporter) -> Result<()> {
        match self {
            Self::Move(args) => args.run(reporter),
            Self::Sum(args) => args.run(reporter),
            Self::Values(args) => args.run(reporter),
            Self::Period(args) => args.run(reporter),
            Self::Quotient(args) => args.run(reporter),
            Self::Play(args) => args.run(reporter),
        }
    }
}
