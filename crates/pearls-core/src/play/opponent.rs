//! Seeded opponents of graded strength.

use std::fmt;
use std::str::FromStr;

use nom::Parser;
use nom::character::complete::alpha1;
use nom::sequence::preceded;

use parlour_base::Random;

use crate::budget::SolveError;
use crate::game::Game;
use crate::moves::Move;
use crate::position::Position;
use crate::solver::Solver;
use crate::text::{ParseError, blank, parse_all};

/// How often an [`Opponent`] thinks before it moves. Its text, also with `serde`, is its name in
/// lower case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Strength {
    /// Never: every move is random.
    Random,
    /// On 40% of its moves.
    Easy,
    /// On 70% of its moves.
    Medium,
    /// On 90% of its moves.
    Hard,
    /// Always.
    #[default]
    Perfect,
}

impl Strength {
    /// Every strength, from the weakest.
    pub const ALL: &[Self] = &[
        Self::Random,
        Self::Easy,
        Self::Medium,
        Self::Hard,
        Self::Perfect,
    ];

    const fn name_and_percent(self) -> (&'static str, u128) {
        match self {
            Self::Random => ("random", 0),
            Self::Easy => ("easy", 40),
            Self::Medium => ("medium", 70),
            Self::Hard => ("hard", 90),
            Self::Perfect => ("perfect", 100),
        }
    }
}

impl fmt::Display for Strength {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name_and_percent().0)
    }
}

impl FromStr for Strength {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let named = preceded(blank, alpha1).map_opt(|name: &str| {
            let mut all = Self::ALL.iter().copied();
            all.find(|strength| name.eq_ignore_ascii_case(strength.name_and_percent().0))
        });
        let what = "`random`, `easy`, `medium`, `hard` or `perfect`";
        parse_all(text, (what, "the end"), named)
    }
}

/// A computer player. The same strength, seed and positions give the same moves everywhere.
///
/// When it thinks, it plays the winning move, or else [`Game::fallback_move`](crate::Game::fallback_move).
/// Otherwise it draws evenly from the legal moves, without listing them. In a game past the
/// finite octal codes, it draws from the first 4,096 moves of each row.
///
/// ```
/// # use pearls_core::{Game, Match, Opponent, Player, Position, Solver, Strength};
/// let mut solver = Solver::new(Game::default());
/// let mut table = Match::new(Game::default(), Position::from([3, 4, 5]));
/// let mut players = [Opponent::new(Strength::Perfect, 1), Opponent::new(Strength::Hard, 2)];
/// while let Some(mv) = players[table.turn() as usize].choose(&mut solver, table.position())? {
///     table.play(mv)?;
/// }
/// assert_eq!(table.winner(), Some(Player::First));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Opponent {
    strength: Strength,
    random: Random,
}

impl Opponent {
    /// An opponent whose random choices follow from `seed`.
    pub const fn new(strength: Strength, seed: u64) -> Self {
        let random = Random::new(seed);
        Self { strength, random }
    }

    /// How well it plays.
    pub const fn strength(&self) -> Strength {
        self.strength
    }

    /// Picks a move in the solver's game; `None` if the game is over.
    ///
    /// # Errors
    ///
    /// Those of [`Solver::winning_move`]. The opponent is then unchanged, so asking again gives the
    /// move that a larger budget would have given.
    ///
    /// ```
    /// # use pearls_core::{Game, Move, Opponent, Position, Solver, Strength};
    /// let (mut solver, position) = (Solver::new(Game::default()), Position::from([5]));
    /// let chosen = Opponent::new(Strength::Perfect, 0).choose(&mut solver, &position)?;
    /// assert_eq!(chosen, Some(Move::take(0, 4)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn choose(
        &mut self,
        solver: &mut Solver,
        position: &Position,
    ) -> Result<Option<Move>, SolveError> {
        let mut next = self.clone();
        let chosen = if next.decides_to_think() {
            let best = solver.winning_move(position)?;
            best.or_else(|| solver.game().fallback_move(position))
        } else {
            next.random_move(solver.game(), position)
        };
        *self = next;
        Ok(chosen)
    }

    pub(super) fn decides_to_think(&mut self) -> bool {
        self.random.below_wide(100) < self.strength.name_and_percent().1
    }

    /// Draws the numbers that one call of [`choose`](Self::choose) would.
    pub(super) fn skip_turn(&mut self) {
        if !self.decides_to_think() {
            self.random.below_wide(1);
        }
    }

    pub(super) fn random_move(&mut self, game: &Game, position: &Position) -> Option<Move> {
        let rule = &game.rule;
        let rows = position.rows();
        let total: u128 = rows.iter().map(|&size| rule.count_moves(size)).sum();
        let mut place = self.random.below_wide(total);
        for (row, &size) in rows.iter().enumerate() {
            let count = rule.count_moves(size);
            if place < count {
                return rule.nth_move(row, size, place);
            }
            place -= count;
        }
        None
    }
}
