//! `parlour pearls play`.

use std::io::{self, Write};

use anyhow::{Context, Result};
use parlour::pearls::play::{ComputerMatch, MatchOptions};
use parlour::pearls::{Match, Player, Position, Strength};

use super::argument::Rules;
use crate::console::{self, Reporter};
use crate::view::pearls::{self, Table};

/// Play against the computer, on the terminal or over pipes
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  parlour pearls play 3 4 5 6 --strength hard")]
pub(crate) struct Args {
    /// The number of pearls in each row
    #[arg(value_name = "ROW", default_values = ["3", "4", "5"], allow_negative_numbers = true)]
    rows: Vec<String>,
    #[command(flatten)]
    rules: Rules,
    /// How well the computer plays: random, easy, medium, hard or perfect
    #[arg(long, default_value_t)]
    strength: Strength,
    /// Let the computer move first
    #[arg(long)]
    second: bool,
    /// Fix the computer's random choices
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Play line by line on a terminal too
    #[arg(long)]
    plain: bool,
}

impl Args {
    pub(super) fn run(self, reporter: Reporter) -> Result<()> {
        let rows: Position = self
            .rows
            .join(" ")
            .parse()
            .context("cannot read the rows")?;
        let seed = self.seed.unwrap_or_else(crate::seed::any_seed);
        let user = if self.second {
            Player::Second
        } else {
            Player::First
        };
        let options = MatchOptions::new()
            .user(user)
            .strength(self.strength)
            .seed(seed);
        let played = Match::new(self.rules.game()?, rows);
        let table = Table::new(ComputerMatch::with_options(played, options));
        // With --json, standard output is kept for the one object.
        let print = |text: &str| {
            if reporter.json {
                Ok(io::stderr().write_all(text.as_bytes())?)
            } else {
                console::print(text)
            }
        };
        reporter.report(&if self.plain {
            pearls::play_by_lines(table, print)?
        } else {
            pearls::play(table, print)?
        })
    }
}
