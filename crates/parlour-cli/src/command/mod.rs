//! The command line. Each subcommand has a module with its `Args`, whose `run` makes a report.

mod completions;
mod dobado;
mod driver;
mod life;
mod number;
mod pearls;
mod picture_args;
mod picture_file;
mod text_file;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

use crate::console::Reporter;
use crate::files::RuleArgs;

/// Play, solve and draw Pearls, DobadoBots and Conway's Life
#[derive(Debug, Parser)]
#[command(
    name = "parlour",
    version,
    after_help = "\
Examples:
  parlour pearls move 3 4 5
  parlour dobado run zigzag zigzag
  parlour life run gosper-gun --generations 2^40"
)]
pub(crate) struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    reporter: Reporter,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Pearls before swine, and other heap games
    #[command(subcommand, after_help = "Example:\n  parlour pearls move 3 4 5")]
    Pearls(pearls::Command),
    /// DobadoBots: robots that find their way by a decision tree
    #[command(
        subcommand,
        after_help = "Example:\n  parlour dobado run zigzag zigzag"
    )]
    Dobado(dobado::Command),
    /// Conway's Life, and other cellular automata
    #[command(
        arg_required_else_help = true,
        after_help = "Example:\n  parlour life run acorn --generations 5206"
    )]
    Life {
        #[command(subcommand)]
        command: life::Command,
        #[command(flatten)]
        rules: RuleArgs,
    },
    Completions(completions::Args),
}

impl Cli {
    pub(crate) fn run(self) -> Result<()> {
        match self.command {
            Command::Pearls(command) => command.run(self.reporter),
            Command::Dobado(command) => command.run(self.reporter),
            Command::Life { command, rules } => {
                rules.apply().and_then(|()| command.run(self.reporter))
            }
            Command::Completions(args) => args.run(Self::command()),
        }
    }
}
