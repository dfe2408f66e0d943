//! A heap game: its moves, and who wins at its end.

use std::cmp::Reverse;

use crate::moves::{Move, MoveError, Parts};
use crate::outcome::Convention;
use crate::position::Position;
use crate::rule::{Function, MAX_AMOUNTS, MAX_LISTED, Rule};

/// The rules of a heap game, under misère or normal play. The default is misère Nim.
///
/// | text | game |
/// | --- | --- |
/// | `nim` | take any number from one heap |
/// | `subtract:1,3,4`, `subtract:1..5` | take one of these amounts |
/// | `subtract:squares` | also `cubes`, `primes`, `fibonacci` and `powers-of-2` |
/// | `allbut:2,3,7` | take any amount but these |
/// | `0.77`, `.137`, `4.7`, `0.3F` | a code: digit `k` says what taking `k` may leave, as a sum of 1 (nothing), 2 (one heap), 4 (two heaps) and 8 (three heaps) |
/// | `4.[3]` | digits in brackets repeat for ever |
/// | `4!.0` | `!` marks the one digit before it: that digit's splits must be into heaps of different sizes |
/// | `kayles` | one of the [`names`](Self::names) |
///
/// Play is misère unless the word `normal` follows. Games with the same moves are equal, and print
/// alike. With `serde` a game is its text.
///
/// ```
/// # use pearls_core::{Convention, Game, Position};
/// let kayles: Game = "kayles".parse()?;
/// let options: Vec<_> = kayles.options(&Position::from([4])).map(|p| p.to_string()).collect();
/// assert_eq!(options, ["2", "1 1", "3", "1 2"]);
/// assert_eq!(kayles.with_convention(Convention::Normal).to_string(), "0.77 normal");
/// # Ok::<(), pearls_core::ParseError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Game {
    pub(crate) rule: Rule,
    convention: Convention,
}

impl Game {
    pub(crate) fn new(rule: Rule, convention: Convention) -> Self {
        Self { rule, convention }
    }

    pub(crate) fn is_nim(&self) -> bool {
        matches!(self.rule, Rule::Nim)
    }

    /// A misère game whose rule is a function from a heap to its options, each a list of heaps.
    ///
    /// Every heap in an option must be smaller than the one that it came from, or solving fails
    /// with [`SolveError::NotSmaller`](crate::SolveError::NotSmaller); together they may be larger.
    /// No period of such a game can be proved. It equals only its clones, and prints as `function`,
    /// which does not read back.
    ///
    /// ```
    /// # use pearls_core::Game;
    /// // Take at most half of a heap.
    /// let halving = Game::from_fn(|heap| (heap.div_ceil(2)..heap).map(|rest| [rest]));
    /// assert!(halving.grundy_values().take(9).eq([0, 0, 1, 0, 2, 1, 3, 0, 4]));
    /// ```
    pub fn from_fn<I>(options: impl Fn(u64) -> I + Send + Sync + 'static) -> Self
    where
        I: IntoIterator<Item: IntoIterator<Item = u64>, IntoIter: Send + Sync + 'static>,
    {
        Self::new(Rule::Function(Function::new(options)), Convention::Misere)
    }

    /// The same moves under another convention.
    ///
    /// ```
    /// # use pearls_core::{Convention, Game};
    /// assert_eq!(Game::default().with_convention(Convention::Normal).to_string(), "nim normal");
    /// ```
    #[must_use]
    pub fn with_convention(self, convention: Convention) -> Self {
        Self { convention, ..self }
    }

    /// Whether the last move loses or wins.
    pub fn convention(&self) -> Convention {
        self.convention
    }

    /// Lists, lazily, every legal move: row by row, by the rising number of pearls left, by the
    /// number of parts, and then by their rising sizes. Of the orders in which the parts may stand,
    /// only the rising one is listed. A function's moves come in its own order.
    ///
    /// ```
    /// # use pearls_core::{Game, Move, Position};
    /// assert!(Game::default().moves(&Position::from([2])).eq([Move::take(0, 2), Move::take(0, 1)]));
    /// ```
    pub fn moves(&self, position: &Position) -> impl Iterator<Item = Move> {
        self.moves_and_parts(position).map(|(mv, _)| mv)
    }

    /// Lists, lazily, the position after each of the [`moves`](Self::moves), the ended ones too.
    ///
    /// ```
    /// # use pearls_core::{Game, Position};
    /// assert_eq!(Game::default().options(&Position::from([3, 4])).count(), 7);
    /// ```
    pub fn options(&self, position: &Position) -> impl Iterator<Item = Position> {
        self.moves_and_parts(position)
            .map(|(mv, parts)| position.with(mv.row(), &parts))
    }

    /// Every move, with the parts that it leaves of its row.
    pub(crate) fn moves_and_parts(
        &self,
        position: &Position,
    ) -> impl Iterator<Item = (Move, Parts)> {
        let mut rows = position.rows().iter().enumerate();
        let mut moves = None;
        std::iter::from_fn(move || {
            loop {
                if let Some(next) = moves.as_mut().and_then(Iterator::next) {
                    return Some(next);
                }
                let (row, &size) = rows.next()?;
                moves = Some(self.rule.moves(row, size));
            }
        })
    }

    /// Returns the position after a move. A row that is split stands as two rows.
    ///
    /// # Errors
    ///
    /// If the move is illegal.
    ///
    /// ```
    /// # use pearls_core::{Game, Move, Position};
    /// let kayles: Game = "kayles".parse()?;
    /// let row = Position::from([9]);
    /// assert_eq!(kayles.after(&row, Move::split(0, 2, 3))?.rows(), [3, 4]);
    /// assert!(kayles.after(&row, Move::take(0, 3)).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn after(&self, position: &Position, mv: Move) -> Result<Position, MoveError> {
        Ok(position.with(mv.row(), &self.rule.check(position.rows(), mv)?))
    }

    /// Whether no move is left. Pearls may be.
    ///
    /// ```
    /// # use pearls_core::{Game, Position};
    /// assert!("subtract:2,3".parse::<Game>()?.is_over(&Position::from([1, 1])));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn is_over(&self, position: &Position) -> bool {
        !position.rows().iter().any(|&size| self.rule.has_move(size))
    }

    /// Returns a move that holds out, for a lost position; `None` if the game is over.
    ///
    /// It takes as little as it can, from the largest row, and keeps the game going where it sees
    /// a way, which gives the opponent many chances to slip. It solves nothing, so its cost does
    /// not grow with the sizes of the rows.
    ///
    /// ```
    /// # use pearls_core::{Game, Move, Position};
    /// let lost = Position::from([2, 3, 4, 5]);
    /// assert_eq!(Game::default().fallback_move(&lost), Some(Move::take(3, 1)));
    /// ```
    pub fn fallback_move(&self, position: &Position) -> Option<Move> {
        let rows = position.rows().iter().copied().enumerate();
        let live = Vec::from_iter(rows.filter(|&(_, size)| self.rule.has_move(size)));
        let is_alone = live.len() == 1;
        let moves = live
            .into_iter()
            .filter_map(|(row, size)| Some((size, self.gentlest_move(row, size, is_alone)?)));
        let (_, best) = moves.min_by_key(|&(size, mv)| (mv.count(), Reverse(size)))?;
        Some(best)
    }

    /// The move of a row that takes least. If no other row has a move, one that ends the game is
    /// the last resort.
    fn gentlest_move(&self, row: usize, size: u64, is_alone: bool) -> Option<Move> {
        let ends_game =
            |parts: &[u64]| is_alone && !parts.iter().any(|&part| self.rule.has_move(part));
        if self.rule.function().is_some() {
            let moves = self.rule.moves(row, size).take(MAX_LISTED);
            let (best, _) = moves.min_by_key(|(mv, parts)| (ends_game(parts), mv.count()))?;
            return Some(best);
        }
        let mut last_resort = None;
        // Past as many takes as can be listed, a tail only repeats itself.
        for take in self.rule.takes(size).take(2 * MAX_AMOUNTS) {
            let most_uneven = take.moves(row, size).next();
            let middle = take.lefts(size - take.count).next_back();
            let most_even = middle.map(|left| Move::split(row, take.count, left));
            for mv in [most_uneven, most_even] {
                if mv.is_some_and(|mv| !ends_game(&mv.parts(size))) {
                    return mv;
                }
                last_resort = last_resort.or(mv);
            }
        }
        last_resort
    }
}
