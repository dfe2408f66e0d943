//! The puzzles of rising length that a game has.

use std::convert::Infallible;

use parlour_base::{Status, Task};

use crate::budget::{self, SolveError};
use crate::game::Game;
use crate::position::Position;
use crate::solver::{Solver, SolverOptions, StartOptions};

/// The most work for one level: under a second. A level that needs more is left out.
const LEVEL_BUDGET: u64 = 600_000_000;
/// Far more than that work can fill, and little enough for a browser.
const MEMORY_LIMIT: u64 = 256 << 20;

/// Rows that the player to move can win in a given number of moves, and in no fewer.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Level {
    /// From 1 to [`LevelSearch::LAST_LEVEL`].
    pub number: u8,
    /// The moves of their own that the player needs against the longest defence: `number + 1`.
    pub win_in: u64,
    /// The rows.
    pub start: Position,
}

/// Finds the levels that a game has, each with seeded rows.
///
/// Higher levels have more and longer rows, from three of up to 6 pearls to five of up to 12. A
/// level is left out if no such rows have a win of its length, or if none is found within a second.
///
/// ```
/// # use pearls_core::play::LevelSearch;
/// let mut search = LevelSearch::new(&"nim".parse()?, 7);
/// let levels = search.run(u64::MAX);
/// assert!(levels.iter().map(|level| level.win_in).eq(2..=9));
/// # Ok::<(), pearls_core::ParseError>(())
/// ```
#[derive(Clone, Debug)]
pub struct LevelSearch {
    solver: Solver,
    seed: u64,
    found: Vec<Level>,
    /// The level that is being sought, and the solver's work when that began.
    number: u8,
    began_at: u64,
}

impl LevelSearch {
    /// The number of the hardest level.
    pub const LAST_LEVEL: u8 = 8;
    /// The work of about 10 ms.
    pub const FRAME_BUDGET: u64 = budget::FRAME_BUDGET;

    /// Prepares the search. A seed gives the same rows on every platform.
    pub fn new(game: &Game, seed: u64) -> Self {
        let limits = SolverOptions::new().memory_limit(MEMORY_LIMIT);
        Self {
            solver: Solver::with_options(game.clone(), limits),
            seed,
            found: Vec::new(),
            number: 1,
            began_at: 0,
        }
    }

    /// Works for up to `budget` units, and returns the levels found so far, from the easiest.
    pub fn run(&mut self, budget: u64) -> &[Level] {
        let end = self.work().saturating_add(budget);
        while !self.is_done() && self.work() < end {
            let level_end = self.began_at + LEVEL_BUDGET;
            self.solver.set_budget(end.min(level_end) - self.work());
            let number = self.number;
            let win_in = u64::from(number) + 1;
            let options = StartOptions::new()
                .rows(3 + usize::from(number / 4))
                .largest_row(12.min(5 + u64::from(number)))
                .win_in(win_in);
            match self.solver.starting_position(&options, self.seed) {
                Ok(Some(start)) => self.found.push(Level {
                    number,
                    win_in,
                    start,
                }),
                Err(SolveError::Budget) if self.work() < level_end => break,
                Ok(None) | Err(_) => {}
            }
            self.number += 1;
            self.began_at = self.work();
        }
        &self.found
    }

    /// Whether every level has been found or left out.
    pub fn is_done(&self) -> bool {
        self.number > Self::LAST_LEVEL
    }
}

impl Task for LevelSearch {
    type Error = Infallible;
    const FRAME_BUDGET: u64 = budget::FRAME_BUDGET;

    fn proceed(&mut self, budget: u64) -> Result<Status, Infallible> {
        self.run(budget);
        Ok(Status::done_if(self.is_done()))
    }

    fn work(&self) -> u64 {
        self.solver.work()
    }

    fn share_done(&self) -> Option<f64> {
        Some(f64::from(self.number - 1) / f64::from(Self::LAST_LEVEL))
    }
}
