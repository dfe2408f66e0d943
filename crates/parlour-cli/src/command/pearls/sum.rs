//! `parlour pearls sum`.

use std::fmt;

use anyhow::{Context, Result, anyhow};
use parlour::pearls::{Convention, Game, Move, Outcome, Position, SolveError, SumSolver};
use serde::Serialize;

use super::argument;
use super::best_move::write_verdict;
use super::budget_args::{BudgetArgs, advise};
use crate::console::Reporter;

/// Say who wins a sum of heaps of different games, and by which move
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  parlour pearls sum kayles=5,3 nim=2 --shortest")]
pub(crate) struct Args {
    /// A game and its rows, as kayles=5,3
    #[arg(value_name = "GAME=ROWS", required = true)]
    terms: Vec<String>,
    /// Whoever makes the last move wins, as with the word `normal` in any game; otherwise they lose
    #[arg(long)]
    normal: bool,
    /// Win as fast as possible, or lose as slowly, and count the moves to the end
    #[arg(long)]
    shortest: bool,
    #[command(flatten)]
    limits: BudgetArgs,
}

impl Args {
    pub(super) fn run(self, reporter: Reporter) -> Result<()> {
        let convention = self.convention()?;
        let mut games = Vec::new();
        let mut rows = Vec::new();
        for term in &self.terms {
            let (game, position) = self
                .read(term, convention)
                .with_context(|| format!("in `{term}`"))?;
            games.push(game);
            rows.push(position);
        }
        let solver =
            &mut SumSolver::with_options(games.clone(), convention, self.limits.solver_options());
        let winning = self.ask(solver, |solver| solver.outcome(&rows))? == Outcome::Winning;
        let mut moves_to_end = None;
        let chosen = if self.shortest {
            moves_to_end = Some(self.ask(solver, |solver| solver.moves_to_end(&rows))?);
            self.ask(solver, |solver| solver.best_move(&rows))?
        } else if winning {
            self.ask(solver, |solver| solver.winning_move(&rows))?
        } else {
            (0..games.len()).find_map(|at| Some((at, games[at].fallback_move(&rows[at])?)))
        };
        if let Some((at, mv)) = chosen {
            rows[at] = games[at].after(&rows[at], mv)?;
        }
        let next = chosen.map(|_| rows);
        reporter.report(&Report {
            games,
            winning,
            term: chosen.map(|(at, _)| at + 1),
            chosen: chosen.map(|(_, mv)| mv),
            after: next.clone().filter(|_| winning),
            fallback: next.filter(|_| !winning),
            moves_to_end,
        })
    }

    /// The convention of the whole sum: that of `--normal`, or else of the first game to name one.
    fn convention(&self) -> Result<Convention> {
        if self.normal {
            return Ok(Convention::Normal);
        }
        for term in &self.terms {
            let stated = split(term).and_then(|(game, _)| argument::convention_in(game));
            if let Some(stated) = stated.with_context(|| format!("in `{term}`"))? {
                return Ok(stated);
            }
        }
        Ok(Convention::Misere)
    }

    fn read(&self, term: &str, convention: Convention) -> Result<(Game, Position)> {
        let (game, rows) = split(term)?;
        let why = if self.normal {
            "--normal asks for normal play".to_owned()
        } else {
            format!("an earlier game says `{convention}`, and a sum has one convention")
        };
        let game = argument::game_under(game, convention, &why)?;
        Ok((game, rows.parse().context("cannot read the rows")?))
    }

    fn ask<T>(
        &self,
        solver: &mut SumSolver,
        question: impl FnMut(&mut SumSolver) -> Result<T, SolveError>,
    ) -> Result<T> {
        let answer = self.limits.answer(solver, question, |_| String::new());
        answer.map_err(|error| match error {
            SolveError::TooLarge => {
                anyhow!("{error}: with --shortest, or under wild misère play, a sum of different games has heaps of at most 4096")
            }
            _ => anyhow!(advise(&error, "the sum is not solved")),
        })
    }
}

/// The texts of a term's game and of its rows.
fn split(term: &str) -> Result<(&str, &str)> {
    term.rsplit_once('=')
        .context("expected a game and its rows, as kayles=5,3")
}

#[derive(Serialize)]
struct Report {
    games: Vec<Game>,
    winning: bool,
    /// The argument in which the move is made, from 1.
    term: Option<usize>,
    #[serde(rename = "move")]
    chosen: Option<Move>,
    after: Option<Vec<Position>>,
    fallback: Option<Vec<Position>>,
    moves_to_end: Option<u64>,
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let next = self.after.iter().chain(&self.fallback).flatten();
        let terms = self.games.iter().zip(next).map(|(game, rows)| {
            let game = game.clone().with_convention(Convention::Misere);
            format!("{game}={}", rows.to_string().replace(' ', ","))
        });
        let terms = Vec::from_iter(terms).join(" ");
        let chosen = self.term.zip(self.chosen);
        let chosen = chosen.map(|(term, mv)| format!("in game {term}, {mv}, which leaves {terms}"));
        write_verdict(f, self.winning, chosen, self.moves_to_end)
    }
}
