//! A heap game, with the computer as the second player.

use parlour::pearls::play::StartOptions;
use parlour::pearls::{
    Convention, Game, Match, Move, Opponent, Player, Position, SolveError, Solver, SolverOptions,
    Strength,
};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::{Result, strings};

/// The most legal moves that are listed.
const LISTED_MOVES: usize = 200;
/// The shortest win takes a search of the whole tree, so it is sought among this many pearls at most.
const MOST_SEARCHED: u64 = 40;

/// All that a match is made from.
#[derive(Deserialize, Serialize, Tsify)]
struct MatchRecord {
    game: String,
    rows: String,
    moves: Vec<String>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct Table {
    record: MatchRecord,
    last_move_loses: bool,
    /// As text, since a row may have more pearls than a JavaScript number counts.
    rows: Vec<String>,
    legal_moves: Vec<String>,
    #[tsify(type = "'you' | 'computer' | 'won' | 'lost'")]
    state: &'static str,
}

#[wasm_bindgen(js_name = gameNames)]
pub fn game_names() -> Vec<String> {
    strings(Game::names())
}

fn solver(game: Game) -> Solver {
    let options = SolverOptions::new().budget(4 * Solver::FRAME_BUDGET);
    Solver::with_options(game, options.memory_limit(256 << 20))
}

/// A spent slice of the budget is no error: the next call goes on from there.
fn unless_spent<T>(answer: std::result::Result<T, SolveError>) -> Result<Option<T>> {
    match answer {
        Err(SolveError::Budget) => Ok(None),
        answer => Ok(Some(answer?)),
    }
}

#[wasm_bindgen]
struct Pearls {
    table: Match,
    start: Position,
    solver: Solver,
}

#[wasm_bindgen]
impl Pearls {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        let game = Game::default();
        let start = Position::default();
        Self {
            table: Match::new(game.clone(), start.clone()),
            start,
            solver: solver(game),
        }
    }

    pub fn start(&mut self, record: Ts<MatchRecord>) -> Result<()> {
        let record = record.to_rust()?;
        let start: Position = record.rows.parse()?;
        let mut table = Match::new(record.game.parse()?, start.clone());
        for mv in &record.moves {
            table.play(mv.parse()?)?;
        }
        self.table = table;
        self.start = start;
        Ok(())
    }

    /// Rows that the first player can win in `level + 1` moves and no fewer, once they are found.
    #[wasm_bindgen(js_name = levelRows)]
    pub fn level_rows(&mut self, game: &str, level: u8, seed: u32) -> Result<Option<String>> {
        let options = StartOptions::new()
            .rows(3 + usize::from(level / 4))
            .largest_row(12.min(5 + u64::from(level)))
            .win_in(u64::from(level) + 1);
        let found = self
            .solver_for(game.parse()?)
            .starting_position(&options, seed.into());
        let none = || JsError::new("this game has no such level; choose another, or your own rows");
        unless_spent(found)?
            .map(|rows| Ok(rows.ok_or_else(none)?.to_string()))
            .transpose()
    }

    pub fn play(&mut self, mv: &str) -> Result<()> {
        Ok(self.table.play(mv.parse()?)?)
    }

    /// Takes the pearls of a row that are marked with 1. The gaps split it if the game allows that.
    pub fn take(&mut self, row: usize, marks: &[u8]) -> Result<()> {
        let count = marks.iter().filter(|&&mark| mark == 1).count() as u64;
        let parts = marks.split(|&mark| mark == 1).map(|part| part.len() as u64);
        let mut parts = Vec::from_iter(parts.filter(|&size| size > 0));
        parts.sort_unstable();
        let leaves_parts = |mv: &Move| {
            let mut given = Vec::from_iter(mv.left().into_iter().chain(mv.middle()));
            given.push(marks.len() as u64 - count - given.iter().sum::<u64>());
            given.sort_unstable();
            given == parts
        };
        // The other rows are left empty, as a long one could have no end of moves.
        let alone =
            Position::from_iter((0..=row).map(|at| if at == row { marks.len() as u64 } else { 0 }));
        let split = self
            .table
            .game()
            .moves(&alone)
            .filter(|mv| mv.count() == count)
            .find(leaves_parts);
        Ok(self.table.play(split.unwrap_or(Move::take(row, count)))?)
    }

    /// Makes the computer's move, and returns it once it is found.
    pub fn reply(&mut self, strength: &str, seed: u32) -> Result<Option<String>> {
        let strength = strength.parse()?;
        let position = self.table.position().clone();
        let solver = self.solver_for(self.table.game().clone());
        let chosen = match strength {
            Strength::Perfect if is_small(&position) => solver.best_move(&position),
            _ => Opponent::new(strength, seed.into()).choose(solver, &position),
        };
        let Some(chosen) = unless_spent(chosen)? else {
            return Ok(None);
        };
        let mv = chosen.ok_or_else(|| JsError::new("the game is over"))?;
        self.table.play(mv)?;
        Ok(Some(mv.to_string()))
    }

    /// Advice for the player to move, once it is found.
    pub fn hint(&mut self) -> Result<Option<String>> {
        let position = self.table.position().clone();
        unless_spent(advise(
            self.solver_for(self.table.game().clone()),
            &position,
        ))
    }

    /// Goes back to the first player's last turn.
    pub fn undo(&mut self) {
        while self.table.undo().is_some() && self.table.turn() != Player::First {}
    }

    pub fn table(&self) -> Result<Ts<Table>> {
        let game = self.table.game();
        let position = self.table.position();
        let table = Table {
            record: MatchRecord {
                game: game.to_string(),
                rows: self.start.to_string(),
                moves: strings(self.table.moves()),
            },
            last_move_loses: game.convention() == Convention::Misere,
            rows: strings(position.rows()),
            legal_moves: strings(game.moves(position).take(LISTED_MOVES)),
            state: match (self.table.winner(), self.table.turn()) {
                (Some(Player::First), _) => "won",
                (Some(Player::Second), _) => "lost",
                (None, Player::First) => "you",
                (None, Player::Second) => "computer",
            },
        };
        Ok(table.into_ts()?)
    }
}

impl Pearls {
    /// The solver keeps what it has learnt for as long as the game is the same.
    fn solver_for(&mut self, game: Game) -> &mut Solver {
        if *self.solver.game() != game {
            self.solver = solver(game);
        }
        &mut self.solver
    }
}

fn is_small(position: &Position) -> bool {
    position
        .rows()
        .iter()
        .fold(0, |sum, &row| row.saturating_add(sum))
        <= MOST_SEARCHED
}

fn advise(solver: &mut Solver, position: &Position) -> std::result::Result<String, SolveError> {
    Ok(match solver.winning_move(position)? {
        None => "Every move loses against perfect play. Undo, or hope for a slip.".to_owned(),
        Some(mv) if is_small(position) => {
            let turns = solver.moves_to_end(position)?.div_ceil(2);
            format!(
                "You can win in {turns}: {}.",
                solver.best_move(position)?.unwrap_or(mv)
            )
        }
        Some(mv) => format!("You can win: {mv}."),
    })
}
