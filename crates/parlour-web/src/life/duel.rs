//! Life for two, with the computer as the second player.
//!
//! A duel is quick to replay, so each call takes its whole record and nothing is kept.

use parlour::life::duel::Strength;
use parlour::life::{Duel, DuelMove, DuelOpponent, DuelOptions, DuelOutcome, Player};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::Result;

/// Stored duels do not name their size, so it must stay as it is.
const SIDE: u32 = 12;

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
enum DuelStrength {
    Random,
    Easy,
    Hard,
}

/// All that a duel is made from.
#[derive(Deserialize, Tsify)]
struct DuelRecord {
    seed: u32,
    moves: Vec<String>,
    strength: DuelStrength,
}

impl DuelRecord {
    fn replay(&self) -> Result<Duel> {
        let mut duel = Duel::random(self.seed.into(), DuelOptions::new().size(SIDE, SIDE))?;
        for mv in &self.moves {
            duel.play(mv.parse()?)?;
        }
        Ok(duel)
    }
}

/// A move, by the indices of its cells.
#[derive(Serialize, Tsify)]
struct MoveCells {
    add: u32,
    remove: u32,
}

#[derive(Serialize, Tsify)]
struct DuelBoard {
    side: u32,
    /// Row by row.
    #[tsify(type = "('empty' | 'blue' | 'red')[]")]
    cells: Vec<&'static str>,
    populations: (u32, u32),
    /// The last move, if it was the computer's.
    reply: Option<MoveCells>,
    #[tsify(type = "'you' | 'computer' | 'won' | 'lost' | 'extinct' | 'repeated' | 'limit'")]
    state: &'static str,
}

#[wasm_bindgen(js_name = duelBoard)]
pub fn duel_board(record: Ts<DuelRecord>) -> Result<Ts<DuelBoard>> {
    let duel = record.to_rust()?.replay()?;
    let owner = |index| {
        let (x, y) = place(&duel, index);
        match duel.get(x, y) {
            None => "empty",
            Some(Player::First) => "blue",
            Some(Player::Second) => "red",
        }
    };
    let population = |player| duel.population(player) as u32;
    let has_replied = duel.moves().len() % 2 == 0;
    let reply = duel.moves().last().filter(|_| has_replied);
    let board = DuelBoard {
        side: SIDE,
        cells: (0..SIDE * SIDE).map(owner).collect(),
        populations: (population(Player::First), population(Player::Second)),
        reply: reply.map(|mv| MoveCells {
            add: index(&duel, mv.add()),
            remove: index(&duel, mv.remove()),
        }),
        state: match duel.outcome() {
            None if duel.turn() == Some(Player::First) => "you",
            None => "computer",
            Some(DuelOutcome::Won(Player::First)) => "won",
            Some(DuelOutcome::Won(Player::Second)) => "lost",
            Some(DuelOutcome::Extinct) => "extinct",
            Some(DuelOutcome::Repeated) => "repeated",
            Some(_) => "limit",
        },
    };
    Ok(board.into_ts()?)
}

/// The move that adds one cell and removes another, each by its index, if that is legal.
#[wasm_bindgen(js_name = duelMove)]
pub fn duel_move(record: Ts<DuelRecord>, add: u32, remove: u32) -> Result<String> {
    let mut duel = record.to_rust()?.replay()?;
    let mv = DuelMove::new(place(&duel, add), place(&duel, remove));
    duel.play(mv)?;
    Ok(mv.to_string())
}

/// The computer's move. It follows from the record alone, so every tab finds the same.
#[wasm_bindgen(js_name = duelReply)]
pub fn duel_reply(record: Ts<DuelRecord>) -> Result<String> {
    let record = record.to_rust()?;
    let duel = record.replay()?;
    let strength = match record.strength {
        DuelStrength::Random => Strength::Random,
        DuelStrength::Easy => Strength::Easy,
        DuelStrength::Hard => Strength::Hard,
    };
    let mut opponent = DuelOpponent::new(u64::from(record.seed) + duel.generation());
    match opponent.choose(&duel, strength.budget()) {
        Some(mv) => Ok(mv.to_string()),
        None => Err(JsError::new("the duel is over")),
    }
}

fn place(duel: &Duel, index: u32) -> (i64, i64) {
    let x = duel.board().x() + i64::from(index % SIDE);
    let y = duel.board().y() + i64::from(index / SIDE);
    (x, y)
}

fn index(duel: &Duel, (x, y): (i64, i64)) -> u32 {
    let column = (x - duel.board().x()) as u32;
    let row = (y - duel.board().y()) as u32;
    row * SIDE + column
}
