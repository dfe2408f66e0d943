//! A heap game, with the computer as the second player.

use parlour::pearls::play::{ComputerMatch, Hint, MatchOptions, Pick, State};
use parlour::pearls::{Game, Match, Move, Position};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::progress::Progress;
use crate::{Result, strings};

/// The most legal moves that are listed.
const LISTED_MOVES: usize = 200;
/// The page draws no longer row, so a hint marks no pearls beyond this.
const MOST_MARKED: u32 = 200;
/// The work for one reply or hint: less than the library's default, as a phone is slower.
const THINKING_BUDGET: u64 = 800_000_000;
/// WebAssembly never gives memory back, and a phone has little.
const MEMORY_LIMIT: u64 = 256 << 20;

/// All that a match is made from.
#[derive(Default, PartialEq, Deserialize, Tsify)]
struct MatchRecord {
    game: String,
    rows: String,
    moves: Vec<String>,
    strength: String,
    seed: u32,
}

/// The places in a row of the pearls to take, and of the gaps at which to split it.
#[derive(Deserialize, Serialize, Tsify)]
struct Picked {
    row: usize,
    pearls: Vec<u32>,
    cuts: Vec<u32>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct Table {
    title: String,
    rules: String,
    /// Whether some moves split a row where no pearl is taken.
    needs_cuts: bool,
    /// As text, since a row may have more pearls than a JavaScript number counts.
    rows: Vec<String>,
    legal_moves: Vec<String>,
    #[tsify(type = "'you' | 'computer' | 'won' | 'lost'")]
    state: &'static str,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct Reply {
    chosen: String,
    is_proved: bool,
}

#[derive(Serialize, Tsify)]
struct ReplySlice {
    progress: Progress,
    reply: Option<Reply>,
}

#[derive(Serialize, Tsify)]
struct Advice {
    words: String,
    picked: Option<Picked>,
}

#[derive(Serialize, Tsify)]
struct HintSlice {
    progress: Progress,
    hint: Option<Advice>,
}

#[wasm_bindgen]
struct Pearls {
    table: ComputerMatch,
    /// What `table` stands at.
    record: MatchRecord,
}

#[wasm_bindgen]
impl Pearls {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self {
            table: ComputerMatch::new(Game::default(), Position::default()),
            record: MatchRecord::default(),
        }
    }

    /// Sets up a match. If it is the present one, the computer keeps what it has worked out.
    pub fn open(&mut self, record: Ts<MatchRecord>) -> Result<Ts<Table>> {
        let record = record.to_rust()?;
        if record != self.record {
            self.table = replay(&record)?;
            self.record = record;
        }
        let game = self.table.played().game();
        let position = self.table.played().position();
        let table = Table {
            title: game.title(),
            rules: game.rules_in_words(),
            needs_cuts: game.needs_cuts(),
            rows: strings(position.rows()),
            legal_moves: strings(game.moves(position).take(LISTED_MOVES)),
            state: match self.table.state() {
                State::UserToMove => "you",
                State::ComputerToMove => "computer",
                State::UserWon => "won",
                State::ComputerWon => "lost",
            },
        };
        Ok(table.into_ts()?)
    }

    /// Makes a move that the user typed, and returns it as the library writes it.
    pub fn play(&mut self, text: &str) -> Result<String> {
        let mv = self.table.play(text.parse()?)?;
        Ok(self.note(mv))
    }

    /// Makes the move that the user picked on the pearls, and returns it.
    #[wasm_bindgen(js_name = playPicked)]
    pub fn play_picked(&mut self, picked: Ts<Picked>) -> Result<String> {
        let picked = picked.to_rust()?;
        let mut pick = Pick::new(picked.row);
        for pearl in picked.pearls.into_iter().map(u64::from) {
            pick = pick.take(pearl..pearl + 1);
        }
        for cut in picked.cuts {
            pick = pick.cut(cut.into());
        }
        let mv = self.table.play_pick(&pick)?;
        Ok(self.note(mv))
    }

    /// Does a frame's work on the computer's move, and makes it once it is found.
    pub fn reply(&mut self) -> Result<Ts<ReplySlice>> {
        let found = self.table.reply(ComputerMatch::FRAME_BUDGET);
        let reply = found.map(|reply| Reply {
            chosen: self.note(reply.chosen),
            is_proved: reply.is_proved,
        });
        let progress = self.progress(self.table.state() != State::ComputerToMove);
        Ok(ReplySlice { progress, reply }.into_ts()?)
    }

    /// Does a frame's work on advice for the user.
    pub fn hint(&mut self) -> Result<Ts<HintSlice>> {
        let found = self.table.hint(ComputerMatch::FRAME_BUDGET);
        let hint = found.map(|hint| Advice {
            words: hint.to_string(),
            picked: match hint {
                Hint::Win { chosen, .. } => Some(self.picked(chosen)),
                _ => None,
            },
        });
        let progress = self.progress(hint.is_some());
        Ok(HintSlice { progress, hint }.into_ts()?)
    }
}

impl Pearls {
    fn note(&mut self, mv: Move) -> String {
        self.record.moves.push(mv.to_string());
        mv.to_string()
    }

    fn progress(&self, is_done: bool) -> Progress {
        let share = parlour::Task::share_done(&self.table);
        Progress { is_done, share }
    }

    fn picked(&self, mv: Move) -> Picked {
        let pick = Pick::of_move(mv, self.table.played().position());
        let is_taken = |&pearl: &u32| pick.is_taken(pearl.into());
        let cuts = pick.cuts().iter().filter_map(|&cut| cut.try_into().ok());
        Picked {
            row: pick.row(),
            pearls: (0..MOST_MARKED).filter(is_taken).collect(),
            cuts: cuts.collect(),
        }
    }
}

fn replay(record: &MatchRecord) -> Result<ComputerMatch> {
    let mut played = Match::new(record.game.parse()?, record.rows.parse()?);
    for mv in &record.moves {
        played.play(mv.parse()?)?;
    }
    let options = MatchOptions::new()
        .strength(record.strength.parse()?)
        .seed(record.seed.into())
        .budget(THINKING_BUDGET)
        .memory_limit(MEMORY_LIMIT);
    Ok(ComputerMatch::with_options(played, options))
}
