//! The games that the page offers, and their levels.

use parlour::pearls::play::LevelSearch;
use parlour::pearls::{Convention, Game, Position};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::progress::{Progress, drive};

/// The seed is fixed, so that a level has the same rows at each visit.
const LEVEL_SEED: u64 = 1;

/// Offered after the games that have names.
const UNNAMED_GAMES: [&str; 1] = ["subtract:1,2,3"];

/// A game's title, and its text under each convention.
#[derive(Serialize, Tsify)]
struct GameChoice {
    title: String,
    misere: String,
    normal: String,
}

/// A game and its first rows, as the library writes them.
#[derive(Serialize, Tsify)]
struct Start {
    game: String,
    title: String,
    rows: String,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct PearlsLevel {
    number: u8,
    win_in: u32,
    rows: String,
}

#[derive(Serialize, Tsify)]
struct FoundLevels {
    progress: Progress,
    game: String,
    levels: Vec<PearlsLevel>,
}

#[wasm_bindgen(js_name = gameChoices)]
pub fn game_choices() -> Result<Vec<Ts<GameChoice>>> {
    let describe = |name: &str| {
        let game: Game = name.parse()?;
        let choice = GameChoice {
            title: game.title(),
            misere: game.to_string(),
            normal: game.with_convention(Convention::Normal).to_string(),
        };
        Ok(choice.into_ts()?)
    };
    Game::names().chain(UNNAMED_GAMES).map(describe).collect()
}

#[wasm_bindgen(js_name = describeStart)]
pub fn describe_start(game: &str, rows: &str) -> Result<Ts<Start>> {
    let game: Game = game.parse()?;
    let rows: Position = rows.parse()?;
    let start = Start {
        game: game.to_string(),
        title: game.title(),
        rows: rows.to_string(),
    };
    Ok(start.into_ts()?)
}

#[wasm_bindgen]
struct LevelFinder {
    game: Game,
    search: LevelSearch,
}

#[wasm_bindgen]
impl LevelFinder {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::for_game(Game::default())
    }

    /// Does a frame's work, and gives the game's levels that are found so far.
    pub fn find(&mut self, game: &str) -> Result<Ts<FoundLevels>> {
        let game: Game = game.parse()?;
        if game != self.game {
            *self = Self::for_game(game);
        }
        let progress = drive(&mut self.search, None)?;
        let levels = self.search.run(0).iter().map(|level| PearlsLevel {
            number: level.number,
            win_in: level.win_in as u32,
            rows: level.start.to_string(),
        });
        let found = FoundLevels {
            progress,
            game: self.game.to_string(),
            levels: levels.collect(),
        };
        Ok(found.into_ts()?)
    }
}

impl LevelFinder {
    fn for_game(game: Game) -> Self {
        Self {
            search: LevelSearch::new(&game, LEVEL_SEED),
            game,
        }
    }
}
