//! The questions that a search of any game's tree answers.

use super::engines::Engines;
use super::goal::{Goal, LOST};
use super::impartial::Impartial;
use super::scan::{Engine, Scan, Sought, pick};
use crate::budget::{Budget, DEFAULT_BUDGET, DEFAULT_MEMORY, SolveError};
use crate::misere::Genus;
use crate::outcome::Outcome;

/// The limits of a [`Search`].
///
/// ```
/// # use pearls_core::{Game, Position, Search, SearchOptions};
/// let mut plain = Search::with_options(Game::default(), SearchOptions::new().without_memo());
/// assert_eq!(plain.winning_move(&Position::from([2, 3, 4, 5])), Ok(None));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SearchOptions {
    pub(crate) budget: u64,
    pub(crate) memory_limit: u64,
    use_memo: bool,
}

impl SearchOptions {
    /// 10^10 positions for each question, which is ten seconds to a few minutes, 1 GiB, and the memo table if it is built.
    pub const fn new() -> Self {
        Self {
            budget: DEFAULT_BUDGET,
            memory_limit: DEFAULT_MEMORY,
            use_memo: true,
        }
    }

    /// How many positions each question may look at.
    #[must_use]
    pub const fn budget(mut self, budget: u64) -> Self {
        self.budget = budget;
        self
    }

    /// The most bytes to hold, in the stack and the memo table together.
    #[must_use]
    pub const fn memory_limit(mut self, bytes: u64) -> Self {
        self.memory_limit = bytes;
        self
    }

    /// Keeps no table of solved positions, which gives the plain
    /// recursion. That suits a game in which two lines of play seldom meet.
    #[must_use]
    pub const fn without_memo(mut self) -> Self {
        self.use_memo = false;
        self
    }
}

impl Default for SearchOptions {
    fn default() -> Self {
        Self::new()
    }
}

/// Solves any [`Impartial`] game by searching its tree.
///
/// It keeps its own stack, so depth is bounded only by memory. With the `memo` feature or an
/// [`index`](Impartial::index), each position is solved once, also across questions; with neither,
/// the time can be exponential.
///
/// Each question fails with [`SolveError::Budget`] when its budget ends, and goes on from there if
/// it is the next one asked. After [`SolveError::Memory`] or [`SolveError::Cycle`] the search has
/// forgotten all, and is as good as new.
///
/// ```
/// # use pearls_core::{Game, Outcome, Position, Search};
/// let mut search = Search::new(Game::default());
/// assert_eq!(search.outcome(&Position::from([1, 2, 3]))?, Outcome::Losing);
/// assert_eq!(search.winning_move(&Position::from([5, 0]))?, Some(Position::from([1, 0])));
/// # Ok::<(), pearls_core::SolveError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Search<G: Impartial> {
    game: G,
    memory_limit: u64,
    pub(crate) budget: u64,
    work: u64,
    engines: Engines<G::Position>,
    scan: Scan<G::Position>,
}

impl<G: Impartial> Search<G> {
    /// The positions that a simple game looks at in about 10 ms.
    pub const FRAME_BUDGET: u64 = 200_000;
    /// The positions that each question may look at unless told otherwise.
    pub const DEFAULT_BUDGET: u64 = DEFAULT_BUDGET;

    /// A search with the default limits.
    pub fn new(game: G) -> Self {
        Self::with_options(game, SearchOptions::new())
    }

    /// A search with the given limits.
    pub fn with_options(game: G, options: SearchOptions) -> Self {
        Self {
            game,
            budget: options.budget,
            work: 0,
            memory_limit: options.memory_limit,
            engines: Engines::new(options.use_memo),
            scan: Scan::new(),
        }
    }

    /// The game that is searched.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// Sets how many positions each further question may look at.
    pub fn set_budget(&mut self, budget: u64) {
        self.budget = budget;
    }

    /// How many positions it has looked at so far.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// Whether the player to move wins.
    ///
    /// # Errors
    ///
    /// If a limit is passed, or the game circles.
    pub fn outcome(&mut self, position: &G::Position) -> Result<Outcome, SolveError> {
        Ok(Outcome::of(self.value(Goal::Outcome, position)? == LOST))
    }

    /// The first option that leaves the opponent lost; `None` if the position is lost or over.
    ///
    /// # Errors
    ///
    /// If a limit is passed, or the game circles.
    pub fn winning_move(
        &mut self,
        position: &G::Position,
    ) -> Result<Option<G::Position>, SolveError> {
        self.first(Sought::Winners(1), position)
    }

    /// Every option that leaves the opponent lost, in the order of the options.
    ///
    /// # Errors
    ///
    /// If a limit is passed, or the game circles.
    pub fn winning_moves<'a>(
        &'a mut self,
        position: &'a G::Position,
    ) -> Result<impl Iterator<Item = G::Position> + 'a, SolveError> {
        let winners = self.places(Sought::Winners(usize::MAX), position)?.to_vec();
        Ok(pick(self.game.options(position), winners))
    }

    /// The position's Grundy value, which describes normal play whatever the game's convention.
    /// Without [`components`](Impartial::components) it needs every position that can be reached.
    ///
    /// # Errors
    ///
    /// If a limit is passed, or the game circles.
    pub fn grundy_value(&mut self, position: &G::Position) -> Result<u64, SolveError> {
        self.value(Goal::Grundy, position).map(u64::from)
    }

    /// The position's misère nim-value, whatever the game's convention: the mex of its options'
    /// values, but 1 if it has none. It is the size of the Nim heap beside which it is lost.
    ///
    /// # Errors
    ///
    /// If a limit is passed, or the game circles.
    ///
    /// ```
    /// # use pearls_core::{Game, Position, Search};
    /// assert_eq!(Search::new("kayles".parse::<Game>()?).misere_value(&Position::from([5]))?, 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn misere_value(&mut self, position: &G::Position) -> Result<u64, SolveError> {
        self.value(Goal::Misere, position).map(u64::from)
    }

    /// The position's genus. It needs every position that can be reached.
    ///
    /// # Errors
    ///
    /// If a limit is passed, or the game circles.
    ///
    /// ```
    /// # use pearls_core::{Game, Position, Search};
    /// assert_eq!(Search::new(Game::default()).genus(&Position::from([1]))?.to_string(), "1^031");
    /// # Ok::<(), pearls_core::SolveError>(())
    /// ```
    pub fn genus(&mut self, position: &G::Position) -> Result<Genus, SolveError> {
        let value = self.value(Goal::Genus, position)?;
        let (genus, _) = self.engines.walk.genus(value);
        Ok(genus.clone())
    }

    /// Whether the position, and each that can be reached from it, has the genus of a Nim position.
    ///
    /// # Errors
    ///
    /// If a limit is passed, or the game circles.
    ///
    /// ```
    /// # use pearls_core::{Game, Position, Search};
    /// assert!(Search::new("kayles".parse::<Game>()?).is_tame(&Position::from([4, 3]))?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn is_tame(&mut self, position: &G::Position) -> Result<bool, SolveError> {
        let value = self.value(Goal::Genus, position)?;
        let &(_, is_tame) = self.engines.walk.genus(value);
        Ok(is_tame)
    }

    /// The remoteness: how many moves are left if the winner hurries and the loser delays. It needs
    /// every position that can be reached.
    ///
    /// # Errors
    ///
    /// If a limit is passed, or the game circles.
    ///
    /// ```
    /// # use pearls_core::{Game, Position, Search};
    /// assert_eq!(Search::new(Game::default()).moves_to_end(&Position::from([1, 1, 3])), Ok(4));
    /// ```
    pub fn moves_to_end(&mut self, position: &G::Position) -> Result<u64, SolveError> {
        self.value(Goal::Remoteness, position).map(u64::from)
    }

    /// The first option that wins soonest or, in a lost position, holds out longest; `None` if the
    /// game is over.
    ///
    /// # Errors
    ///
    /// If a limit is passed, or the game circles.
    ///
    /// ```
    /// # use pearls_core::{Game, Position, Search};
    /// let best = Search::new(Game::default()).best_move(&Position::from([2, 2, 3]))?;
    /// assert_eq!(best, Some(Position::from([2, 2, 0])));
    /// # Ok::<(), pearls_core::SolveError>(())
    /// ```
    pub fn best_move(&mut self, position: &G::Position) -> Result<Option<G::Position>, SolveError> {
        self.first(Sought::Best, position)
    }

    #[inline]
    fn value(&mut self, goal: Goal, position: &G::Position) -> Result<u32, SolveError> {
        let question = (goal, position.clone());
        let value = Budget::run(self.budget, &mut self.work, |budget| {
            self.engines
                .value(&self.game, question, self.memory_limit, budget)
        });
        value.map_err(|error| error.naming(self.memory_limit))
    }

    /// The places of the sought options among all of them.
    fn places(&mut self, sought: Sought, position: &G::Position) -> Result<&[usize], SolveError> {
        let limit = self.memory_limit;
        let mut budget = Budget::new(self.budget);
        let places = self.scan.places(
            &mut self.engines,
            &self.game,
            (sought, position),
            limit,
            &mut budget,
        );
        self.work += budget.spent();
        places.map_err(|error| error.naming(limit))
    }

    fn first(
        &mut self,
        sought: Sought,
        position: &G::Position,
    ) -> Result<Option<G::Position>, SolveError> {
        let place = self.places(sought, position)?.first().copied();
        Ok(place.and_then(|place| self.game.options(position).nth(place)))
    }
}
