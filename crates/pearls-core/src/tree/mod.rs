#![doc = include_str!("../../guide/tree.md")]

mod catalog;
mod couples;
mod engines;
mod fn_game;
mod goal;
mod impartial;
mod memo;
mod sum;
mod walk;

pub use self::catalog::Catalog;
use self::engines::Engines;
pub use self::fn_game::FnGame;
pub(crate) use self::goal::Goal;
pub use self::impartial::Impartial;
pub use self::sum::Sum;
use crate::budget::{Budget, DEFAULT_MEMORY, Metered, SolveError, fits};
use crate::misere::Genus;
use crate::outcome::Outcome;

const DEFAULT_BUDGET: u64 = 100_000_000;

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
    /// 100,000,000 positions for each question, 1 GiB, and the memo table if it is built.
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

    /// Keeps no table of solved positions, as in a build without the `memo` feature: the plain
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

/// How far the options of one position have been judged.
#[derive(Clone, Debug)]
struct Scan<P> {
    position: P,
    goal: Goal,
    /// The value that is looked for.
    sought: u32,
    judged: usize,
    /// The places of those that have it.
    winners: Vec<usize>,
}

/// Solves any [`Impartial`] game by searching its tree.
///
/// It keeps its own stack, so depth is bounded only by memory. With the `memo` feature each
/// position is solved once, also across questions; without it the time can be exponential.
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
    pub(crate) game: G,
    pub(crate) budget: u64,
    work: u64,
    engines: Engines<G::Position>,
    scan: Option<Scan<G::Position>>,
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
            engines: Engines::new(options.use_memo, options.memory_limit, 1),
            scan: None,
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
        self.ask(|search, budget| search.outcome_within(position, budget))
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
        let winners = self.ask(|search, budget| search.winners(position, 1, budget))?;
        Ok(winners
            .first()
            .and_then(|&place| self.game.options(position).nth(place)))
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
        let winners = self.ask(|search, budget| search.winners(position, usize::MAX, budget))?;
        Ok(pick(self.game.options(position), winners))
    }

    /// The position's Grundy value, which describes normal play whatever the game's convention.
    /// Without [`components`](Impartial::components) it needs every position that can be reached.
    ///
    /// # Errors
    ///
    /// If a limit is passed, or the game circles.
    pub fn grundy_value(&mut self, position: &G::Position) -> Result<u64, SolveError> {
        self.ask(|search, budget| search.value(Goal::Grundy, position, budget))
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
        self.ask(|search, budget| search.value(Goal::Misere, position, budget))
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
        Ok(self
            .ask(|search, budget| search.genus_within(position, budget))?
            .0)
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
        Ok(self
            .ask(|search, budget| search.genus_within(position, budget))?
            .1)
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
        self.ask(|search, budget| search.value(Goal::Remoteness, position, budget))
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
        let place = self.ask(|search, budget| search.best_place(position, budget))?;
        Ok(place.and_then(|place| self.game.options(position).nth(place)))
    }

    /// Gives a question its budget, and counts its work.
    fn ask<T>(&mut self, question: impl FnOnce(&mut Self, &mut Budget) -> T) -> T {
        let mut work = self.work;
        let answer = Budget::run(self.budget, &mut work, |budget| question(self, budget));
        self.work = work;
        answer
    }

    /// Counts work in the solver's units instead of positions.
    pub(crate) fn priced(mut self, price: usize) -> Self {
        self.engines.walk.price = price;
        self
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.engines.bytes()
    }

    /// Sets the memory limit, and forgets all if more than that is held.
    pub(crate) fn set_memory_limit(&mut self, bytes: u64) {
        self.engines.memory_limit = bytes;
        if self.bytes() > bytes {
            self.engines.forget();
        }
    }

    pub(crate) fn value(
        &mut self,
        goal: Goal,
        position: &G::Position,
        budget: &mut Budget,
    ) -> Result<u64, SolveError> {
        self.engines
            .solve(&self.game, (goal, position.clone()), 0, budget)
            .map(u64::from)
    }

    pub(crate) fn outcome_within(
        &mut self,
        position: &G::Position,
        budget: &mut Budget,
    ) -> Result<Outcome, SolveError> {
        Ok(Outcome::of(
            self.value(Goal::Outcome, position, budget)? == 0,
        ))
    }

    /// The genus, and whether the position is tame.
    pub(crate) fn genus_within(
        &mut self,
        position: &G::Position,
        budget: &mut Budget,
    ) -> Result<(Genus, bool), SolveError> {
        let index = self.value(Goal::Genus, position, budget)?;
        Ok(self.engines.walk.folder.genus(index as u32).clone())
    }

    /// The place of the first option that is one move nearer the end.
    pub(crate) fn best_place(
        &mut self,
        position: &G::Position,
        budget: &mut Budget,
    ) -> Result<Option<usize>, SolveError> {
        let goal = Goal::Remoteness;
        let sought = match &self.scan {
            Some(scan) if scan.goal == goal && scan.position == *position => scan.sought,
            _ => (self.value(goal, position, budget)? as u32).saturating_sub(1),
        };
        Ok(self.places(position, (goal, sought), 1, budget)?.pop())
    }

    /// The places of the lost options, until there are at least `wanted`.
    pub(crate) fn winners(
        &mut self,
        position: &G::Position,
        wanted: usize,
        budget: &mut Budget,
    ) -> Result<Vec<usize>, SolveError> {
        self.places(position, (Goal::Outcome, 0), wanted, budget)
    }

    /// The places of the options with some value, until there are at least `wanted`.
    fn places(
        &mut self,
        position: &G::Position,
        (goal, sought): (Goal, u32),
        wanted: usize,
        budget: &mut Budget,
    ) -> Result<Vec<usize>, SolveError> {
        self.scan
            .take_if(|scan| scan.position != *position || scan.goal != goal);
        let scan = self.scan.get_or_insert_with(|| Scan {
            position: position.clone(),
            goal,
            sought,
            judged: 0,
            winners: Vec::new(),
        });
        let mut options = self.game.options(position).skip(scan.judged);
        while scan.winners.len() < wanted
            && let Some(option) = options.next()
        {
            budget.check()?;
            let held = 3 * size_of_val(&scan.winners[..]) as u64;
            fits(held, self.engines.memory_limit)?;
            if self
                .engines
                .solve(&self.game, (goal, option), held, budget)?
                == sought
            {
                scan.winners.push(scan.judged);
            }
            scan.judged += 1;
            budget.charge(self.engines.walk.price);
        }
        Ok(scan.winners.clone())
    }
}

/// The items at some rising places, looking no further than the last.
pub(crate) fn pick<T>(
    items: impl Iterator<Item = T>,
    places: Vec<usize>,
) -> impl Iterator<Item = T> {
    let mut items = items.enumerate();
    let found = places
        .into_iter()
        .map_while(move |place| items.find(|&(at, _)| at == place));
    found.map(|(_, item)| item)
}
