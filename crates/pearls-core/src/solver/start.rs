//! Seeded starting positions of a chosen difficulty.

use parlour_base::Random;
use smallvec::SmallVec;

use crate::position::Position;

/// The most rows of a starting position.
const MAX_ROWS: usize = 64;

/// What [`Solver::starting_position`](crate::Solver::starting_position) looks for. The player to move always has a win.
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
    options: StartOptions,
    seed: u64,
    total: u128,
    step: u128,
    at: u128,
    left: u128,
}

impl Draws {
    pub(super) fn new(options: &StartOptions, seed: u64) -> Option<Self> {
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
            options: options.clone(),
            seed,
            total,
            step,
            at,
            left: total,
        })
    }

    pub(super) fn is_for(&self, options: &StartOptions, seed: u64) -> bool {
        self.options == *options && self.seed == seed
    }

    pub(super) fn win_in(&self) -> Option<u64> {
        self.options.win_in
    }

    /// The present list, with rising rows; `None` once all have been drawn.
    pub(super) fn position(&self) -> Option<Position> {
        if self.left == 0 {
            return None;
        }
        // The rows are the digits of the list's number.
        let base = u128::from(self.options.largest_row);
        let mut rest = self.at;
        let mut rows = SmallVec::<[u64; 6]>::new();
        for _ in 0..self.options.rows {
            rows.push((rest % base) as u64 + 1);
            rest /= base;
        }
        rows.sort_unstable();
        Some(rows[..].into())
    }

    pub(super) fn advance(&mut self) {
        self.at = (self.at + self.step) % self.total;
        self.left -= 1;
    }
}

fn gcd(a: u128, b: u128) -> u128 {
    if b == 0 { a } else { gcd(b, a % b) }
}
