//! Games and quotients from arguments. A bad one is refused input, not wrong usage.

use anyhow::{Context, Result, bail, ensure};
use parlour::pearls::{Convention, Game, ParseErrorKind, Quotient};

use crate::files::Source;

const UNREADABLE: &str = "cannot read the game";

/// `--game` and `--normal`.
#[derive(Debug, clap::Args)]
pub(crate) struct Rules {
    /// nim (the default), a name such as kayles or grundy, a set such as subtract:1,3,4,
    /// subtract:squares or allbut:2,3, or a code such as 0.77, 0.3F, 4.[3] or 4!.0
    #[arg(long)]
    game: Option<String>,
    /// Whoever makes the last move wins, as with the word `normal` in the game; otherwise they lose
    #[arg(long)]
    normal: bool,
}

impl Rules {
    pub(crate) fn game(&self) -> Result<Game> {
        let text = self.game.as_deref().unwrap_or("nim");
        if self.normal {
            game_under(text, Convention::Normal, "--normal asks for normal play")
        } else {
            text.parse().context(UNREADABLE)
        }
    }

    pub(super) fn is_named(&self) -> bool {
        self.game.is_some()
    }
}

/// The convention that a game's text names, if it names one.
pub(super) fn convention_in(text: &str) -> Result<Option<Convention>> {
    Game::convention_in(text).context(UNREADABLE)
}

/// A game under `convention`. Text that names the other one is refused, and `why` says why.
pub(super) fn game_under(text: &str, convention: Convention, why: &str) -> Result<Game> {
    let game = Game::parse_under(text, convention);
    if let Err(error) = &game
        && let ParseErrorKind::Contradiction { stated } = error.kind
    {
        bail!("the game says `{stated}`, but {why}");
    }
    game.context(UNREADABLE)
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
