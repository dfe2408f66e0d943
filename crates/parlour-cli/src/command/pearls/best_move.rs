//! `parlour pearls move`.

use std::ffi::OsString;
use std::fmt;

use anyhow::{Context, Result, ensure};
use parlour::pearls::{Game, Move, Outcome, Position, Solver};
use serde::Serialize;

use super::argument::{self, Rules};
use super::batch;
use super::budget_args::BudgetArgs;
use crate::console::{Reporter, counted};
use crate::files::Source;

/// The most moves that `--all` lists, and the most rows in all that they leave.
const MAX_MOVES: usize = 100_000;
const MAX_ROWS: usize = 10_000_000;

/// Say who wins a position, and by which move
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  parlour pearls move 3 4 5
  parlour pearls move 11 7 2 --game kayles --normal --shortest
  parlour pearls move --batch --game grundy < positions.txt")]
pub(crate) struct Args {
    /// The pearls in each row, or `-` to read the rows from standard input
    #[arg(
        value_name = "ROW",
        required_unless_present = "batch",
        allow_negative_numbers = true
    )]
    rows: Vec<String>,
    #[command(flatten)]
    rules: Rules,
    /// Win as fast as possible, or lose as slowly, and count the moves to the end
    #[arg(long)]
    shortest: bool,
    /// List every move, marked as winning or losing
    #[arg(long)]
    all: bool,
    /// Answer a position a line, of standard input or of one file, with a numbered JSON object a line
    #[arg(long)]
    batch: bool,
    /// Start from a file that `pearls quotient --out` saved, and play its game
    #[arg(long, value_name = "FILE", conflicts_with = "normal")]
    quotient: Option<Source>,
    #[command(flatten)]
    limits: BudgetArgs,
}

impl Args {
    pub(super) fn run(self, reporter: Reporter) -> Result<()> {
        if self.batch {
            ensure!(
                self.rows.len() <= 1,
                "--batch reads one file, or standard input"
            );
            let source = Source::from(OsString::from(self.rows.first().map_or("-", |name| name)));
            let mut solver = self.solver()?;
            return batch::answer_lines(&source, |position| self.answer(&mut solver, position));
        }
        let position = self.position()?;
        reporter.report(&self.answer(&mut self.solver()?, &position)?)
    }

    fn answer(&self, solver: &mut Solver, position: &Position) -> Result<Report> {
        let game = solver.game().clone();
        let largest = position.rows().iter().copied().max().unwrap_or(0);
        let limits = &self.limits;
        let outcome = limits.ask(solver, largest, |solver| solver.outcome(position))?;
        let winning = outcome == Outcome::Winning;
        let mut moves_to_end = None;
        let chosen = if self.shortest {
            moves_to_end = Some(limits.ask(solver, 0, |solver| solver.moves_to_end(position))?);
            limits.ask(solver, 0, |solver| solver.best_move(position))?
        } else if winning {
            limits.ask(solver, largest, |solver| solver.winning_move(position))?
        } else {
            game.fallback_move(position)
        };
        let next = chosen.map(|mv| game.after(position, mv)).transpose()?;
        let moves = self
            .all
            .then(|| self.marked(solver, position, largest))
            .transpose()?;
        Ok(Report {
            game,
            winning,
            chosen,
            after: next.clone().filter(|_| winning),
            fallback: next.filter(|_| !winning),
            moves_to_end,
            moves,
        })
    }

    fn marked(
        &self,
        solver: &mut Solver,
        position: &Position,
        largest: u64,
    ) -> Result<Vec<Marked>> {
        let most = MAX_MOVES.min(MAX_ROWS / position.rows().len().max(1));
        let is_few = solver.game().moves(position).nth(most).is_none();
        ensure!(
            is_few,
            "--all lists at most {most} moves of such a position, and it has more"
        );
        let ask = |solver: &mut Solver| solver.marked_moves(position).map(Vec::from_iter);
        let marks = self.limits.ask(solver, largest, ask)?;
        let describe = |(chosen, mark)| {
            let after = solver.game().after(position, chosen)?;
            let ask = || {
                self.limits
                    .ask(solver, 0, |solver| solver.moves_to_end(&after))
            };
            let moves_to_end = self.shortest.then(ask).transpose()?.map(|moves| moves + 1);
            Ok(Marked {
                chosen,
                winning: mark == Outcome::Winning,
                after,
                moves_to_end,
            })
        };
        marks.into_iter().map(describe).collect()
    }

    fn position(&self) -> Result<Position> {
        let text = match self.rows.join(" ") {
            dash if dash == "-" => Source::from(OsString::from(dash)).text()?,
            rows => rows,
        };
        text.parse().context("cannot read the rows")
    }

    fn solver(&self) -> Result<Solver> {
        let options = self.limits.solver_options();
        let game = self.rules.game()?;
        let Some(source) = &self.quotient else {
            return Ok(Solver::with_options(game, options));
        };
        let quotient = argument::quotient(
            source,
            self.rules.is_named().then_some(&game),
            self.limits.memory,
        )?;
        Ok(Solver::from_quotient(quotient, options))
    }
}

#[derive(Serialize)]
struct Marked {
    #[serde(rename = "move")]
    chosen: Move,
    winning: bool,
    after: Position,
    /// With this move counted.
    #[serde(skip_serializing_if = "Option::is_none")]
    moves_to_end: Option<u64>,
}

#[derive(Serialize)]
struct Report {
    game: Game,
    winning: bool,
    #[serde(rename = "move")]
    chosen: Option<Move>,
    after: Option<Position>,
    fallback: Option<Position>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves_to_end: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Vec<Marked>>,
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let next = self.after.as_ref().or(self.fallback.as_ref());
        let chosen = self
            .chosen
            .zip(next)
            .map(|(mv, next)| format!("{mv}, which leaves {next}"));
        write_verdict(f, self.winning, chosen, self.moves_to_end)?;
        for Marked {
            chosen,
            winning,
            after,
            moves_to_end,
        } in self.moves.iter().flatten()
        {
            let mark = if *winning { "wins" } else { "loses" };
            let length = moves_to_end.map_or(String::new(), |moves| format!(" in {moves}"));
            writeln!(f, "  {mark}{length}: {chosen}, which leaves {after}")?;
        }
        Ok(())
    }
}

/// Who wins, the move to make unless the game is over, and how long it lasts.
pub(super) fn write_verdict(
    f: &mut fmt::Formatter<'_>,
    winning: bool,
    chosen: Option<String>,
    moves_to_end: Option<u64>,
) -> fmt::Result {
    match (chosen, winning) {
        (Some(chosen), true) => writeln!(f, "Winning: {chosen}.")?,
        (Some(chosen), false) => writeln!(
            f,
            "Losing: there is no winning move.\nTo hold out, {chosen}."
        )?,
        (None, true) => return writeln!(f, "The game is over, and the player to move has won."),
        (None, false) => return writeln!(f, "The game is over, and the player to move has lost."),
    }
    if let Some(moves) = moves_to_end {
        let moves = counted(moves, "move");
        writeln!(
            f,
            "With best play on both sides, the game ends after {moves}."
        )?;
    }
    Ok(())
}
