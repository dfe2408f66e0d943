//! `parlour life duel`.

use anyhow::{Context, Result};
use parlour::life::duel::Strength;
use parlour::life::{Duel, DuelForm, DuelOpponent, DuelOptions, Player, rule::Topology};

use crate::console::Reporter;
use crate::files::{self, Source};
use crate::seed::any_seed;
use crate::view::duel::{self, Computer, Start};

/// Play Life for two, against the computer or another person
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  parlour life duel
  parlour life duel --watch --against person")]
pub(crate) struct Args {
    /// A position whose states 1 and 2 are the two sides [default: a fair random one]
    file: Option<Source>,
    /// Who the other player is
    #[arg(long, value_name = "WHO", value_enum, default_value_t = Against::Hard)]
    against: Against,
    /// Let the computer be the first player
    #[arg(long)]
    second: bool,
    /// Each side draws a pattern and then watches; without this, they take turns
    #[arg(long)]
    watch: bool,
    /// How many cells each side may draw
    #[arg(long, value_name = "N", default_value_t = 20, requires = "watch", conflicts_with = "file",
        value_parser = clap::value_parser!(u64).range(1..))]
    cells: u64,
    /// The board's columns
    #[arg(long, value_name = "N", default_value_t = 24)]
    width: u32,
    /// The board's rows
    #[arg(long, value_name = "N", default_value_t = 16)]
    height: u32,
    /// Put dead cells round the board; without this, its edges are joined
    #[arg(long)]
    plane: bool,
    /// Fix the random position and the computer's choices
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Against {
    /// Someone at the same keyboard
    Person,
    /// The computer, moving at random
    Random,
    /// The computer, trying a few moves
    Easy,
    /// The computer at its best
    Hard,
}

impl Args {
    pub(super) fn run(self, reporter: Reporter) -> Result<()> {
        let seed = self.seed.unwrap_or_else(any_seed);
        let options = DuelOptions::new()
            .size(self.width, self.height)
            .topology(if self.plane {
                Topology::Plane
            } else {
                Topology::Torus
            })
            .form(if self.watch {
                DuelForm::Watch
            } else {
                DuelForm::Turns
            });
        let start = match &self.file {
            Some(file) => Start::Ready(
                Duel::new(&files::PatternReader::default().first(file)?, options)
                    .with_context(|| file.to_string())?,
            ),
            None if self.watch => Start::Drawn {
                cells: self.cells,
                options,
            },
            None => Start::Ready(Duel::random(seed, options)?),
        };
        let budget = match self.against {
            Against::Person => None,
            Against::Random => Some(Strength::Random.budget()),
            Against::Easy => Some(Strength::Easy.budget()),
            Against::Hard => Some(Strength::Hard.budget()),
        };
        let side = if self.second {
            Player::First
        } else {
            Player::Second
        };
        let computer = budget.map(|budget| Computer {
            side,
            opponent: DuelOpponent::new(seed),
            budget,
        });
        reporter.report(&duel::play(start, computer)?)
    }
}
