//! Seeded starting positions of a chosen difficulty.

use parlour_base::Random;

use super::Solver;
use crate::budget::{Budget, Metered, SolveError};
use crate::outcome::{Convention, Outcome};
use crate::position::Position;

/// The most rows of a starting position.
const MAX_ROWS: usize = 64;

/// What [`Solver::starting_position`] looks for. The player to move always has a win.
///
/// ```
/// # use pearls_core::{Game, Solver, play::StartOptions};
/// let mut solver = Solver::new(Game::default());
/// let level = StartOptions::new().rows(3).largest_row(9).win_in(4);
/// let start = solver.starting_position(&level, 7)?.expect("there is such a position");
/// assert_eq!(solver.moves_to_end(&start)?.div_ceil(2), 4);
/// # Ok::<(), pearls_core::SolveError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct StartOptions {
    rows: usize,
    largest_row: u64,
    win_in: Option<u64>,
}

impl StartOptions {
    /// Three rows of 1 to 9 pearls, and a win of any length.
    pub const fn new() -> Self {
        Self {
            rows: 3,
            largest_row: 9,
            win_in: None,
        }
    }

    /// The number of rows.
    #[must_use]
    pub const fn rows(mut self, rows: usize) -> Self {
        self.rows = rows;
        self
    }

    /// The most pearls in a row.
    #[must_use]
    pub const fn largest_row(mut self, pearls: u64) -> Self {
        self.largest_row = pearls;
        self
    }

    /// How many moves of their own the winner needs against the longest defence.
    #[must_use]
    pub const fn win_in(mut self, moves: u64) -> Self {
        self.win_in = Some(moves);
        self
    }
}

impl Default for StartOptions {
    fn default() -> Self {
        Self::new()
    }
}

/// A walk through all lists of rows, each once, by a seeded step that is prime to their number.
#[derive(Clone, Debug)]
pub(super) struct Draws {
    asked: (StartOptions, u64),
    total: u128,
    step: u128,
    at: u128,
    left: u128,
}

impl Draws {
    fn new(options: &StartOptions, seed: u64) -> Option<Self> {
        let total = u128::from(options.largest_row).checked_pow(options.rows as u32);
        let total = total.filter(|&total| total < 1 << 120 && options.rows <= MAX_ROWS)?;
        let mut random = Random::new(seed);
        let mut draw = || random.below_wide(total.max(1));
        let at = draw();
        let mut step = draw();
        while total > 1 && gcd(step, total) != 1 {
            step = draw();
        }
        Some(Self {
            asked: (options.clone(), seed),
            total,
            step,
            at,
            left: total,
        })
    }

    fn position(&self) -> Position {
        let options = &self.asked.0;
        let base = u128::from(self.asked.0.largest_row);
        let rests = std::iter::successors(Some(self.at), |rest| Some(rest / base));
        let mut rows = Vec::from_iter(
            rests
                .take(options.rows)
                .map(|rest| (rest % base) as u64 + 1),
        );
        rows.sort_unstable();
        rows.into()
    }
}

fn gcd(a: u128, b: u128) -> u128 {
    if b == 0 { a } else { gcd(b, a % b) }
}

impl Solver {
    /// A position as the options describe it, with rising rows; `None` if there is none. A seed
    /// gives the same one on every platform and budget.
    ///
    /// It tries positions until one fits, so a rare or impossible wish costs all of them.
    ///
    /// # Errors
    ///
    /// Those of [`moves_to_end`](Self::moves_to_end), and [`SolveError::TooLarge`] past 64 rows or
    /// 2^120 lists of rows.
    ///
    /// ```
    /// # use pearls_core::{Game, Solver, play::StartOptions};
    /// let too_long = StartOptions::new().rows(2).largest_row(3).win_in(9);
    /// assert_eq!(Solver::new(Game::default()).starting_position(&too_long, 0), Ok(None));
    /// ```
    pub fn starting_position(
        &mut self,
        options: &StartOptions,
        seed: u64,
    ) -> Result<Option<Position>, SolveError> {
        let paused = self
            .draws
            .take()
            .filter(|draws| draws.asked == (options.clone(), seed));
        let mut draws = paused
            .or_else(|| Draws::new(options, seed))
            .ok_or(SolveError::TooLarge)?;
        let is_normal = self.game().convention() == Convention::Normal;
        let found = self.ask(|methods, budget: &mut Budget| {
            while draws.left > 0 {
                budget.check()?;
                let position = draws.position();
                let fits = match options.win_in {
                    None => {
                        methods.outcome(&position, budget)? == Outcome::Winning
                            && !methods.game.is_over(&position)
                    }
                    Some(own) => {
                        let moves = methods.moves_to_end(&position, budget)?;
                        (moves % 2 == 1) == is_normal && moves.div_ceil(2) == own
                    }
                };
                if fits {
                    return Ok(Some(position));
                }
                budget.charge(100 + 50 * options.rows);
                (draws.at, draws.left) = ((draws.at + draws.step) % draws.total, draws.left - 1);
            }
            Ok(None)
        });
        self.draws = Some(draws);
        found
    }
}
