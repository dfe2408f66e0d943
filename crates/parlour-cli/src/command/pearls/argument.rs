//! Games and quotients from arguments. A bad one is refused input, not wrong usage.

use anyhow::{Context, Result, ensure};
use parlour::pearls::{Convention, Game, Quotient};

use crate::console::warn;
use crate::files::Source;

/// `--game` and `--normal`.
#[derive(Debug, clap::Args)]
pub(crate) struct Rules {
    /// nim (the default), a name such as kayles or grundy, a set such as subtract:1,3,4,
    /// subtract:squares or allbut:2,3, or a code such as 0.77, 0.3F, 4.[3] or 4!.0
    #[arg(long)]
    game: Option<String>,
    /// Whoever makes the last move wins; without this, they lose
    #[arg(long)]
    normal: bool,
}

impl Rules {
    pub(crate) fn game(&self) -> Result<Game> {
        let text = self.game.as_deref().unwrap_or("nim");
        if self.normal {
            game_under(text, Convention::Normal, "--normal asks for normal play")
        } else {
            game(text)
        }
    }

    pub(super) fn is_named(&self) -> bool {
        self.game.is_some()
    }
}

pub(super) fn game(text: &str) -> Result<Game> {
    text.parse().context("cannot read the game")
}

/// A game under `convention`, with a warning that says `why` if its text names the other one.
pub(super) fn game_under(text: &str, convention: Convention, why: &str) -> Result<Game> {
    let written = game(text)?;
    // Text that names a convention takes no second one.
    if written.convention() != convention && format!("{text} normal").parse::<Game>().is_err() {
        let word = match convention {
            Convention::Normal => "misere",
            Convention::Misere => "normal",
        };
        warn(format_args!(
            "the word `{word}` in the game is ignored: {why}"
        ));
    }
    Ok(written.with_convention(convention))
}

/// A saved quotient, which must be that of `game` if one is given.
pub(super) fn quotient(source: &Source, game: Option<&Game>, memory: u64) -> Result<Quotient> {
    let quotient =
        Quotient::parse_within(&source.text()?, memory).with_context(|| source.to_string())?;
    if let Some(game) = game {
        let saved = quotient.game();
        ensure!(
            saved == game,
            "{source} holds the quotient of {saved}, not of {game}"
        );
    }
    Ok(quotient)
}
