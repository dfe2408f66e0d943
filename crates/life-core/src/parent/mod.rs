//! The search for a pattern's parent, as a satisfiability problem that widens ring by ring.

mod formula;
mod implicants;
mod outcome;
mod rings;

use std::fmt;

use parlour_base::Budget;

use formula::{Answer, Assumption, Formula, Place};
pub use outcome::{ParentError, ParentOutcome};

use crate::geometry::Cell;
use crate::number::Count;
use crate::pattern::Pattern;
use crate::rule::block::Table;

/// The slices that a margin gets before the next is tried: a wider parent is far easier to find.
const SLICES_PER_MARGIN: u32 = 8;

/// How far a [`ParentSearch`] looks, and in how much memory.
///
/// ```
/// # use life_core::{ParentOptions, ParentOutcome, ParentSearch};
/// let options = ParentOptions::new().max_margin(0).memory_limit(64 << 20);
/// let mut search = ParentSearch::with_options(&"o!".parse()?, options)?;
/// assert_eq!(search.run(u64::MAX), ParentOutcome::NoneWithin { margin: 0 });
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct ParentOptions {
    max_margin: u32,
    memory_limit: u64,
}

impl ParentOptions {
    /// The defaults.
    pub fn new() -> Self {
        Self {
            max_margin: 8,
            memory_limit: 2 << 30,
        }
    }

    /// How far a live cell of the parent may be from the pattern's nearest cell, in king's moves:
    /// 8 by default.
    #[must_use]
    pub fn max_margin(mut self, cells: u32) -> Self {
        self.max_margin = cells;
        self
    }

    /// The most bytes for the solver's clauses: 2 GiB by default. The search takes up to 8 MiB more.
    #[must_use]
    pub fn memory_limit(mut self, bytes: u64) -> Self {
        self.memory_limit = bytes;
        self
    }
}

impl Default for ParentOptions {
    fn default() -> Self {
        Self::new()
    }
}

#[derive(Debug)]
enum Stage {
    /// Stating what the cells up to one past the margin become.
    Stating,
    /// Looking for a parent that is dead beyond the margin, for so many slices so far.
    Finding(Assumption, u32),
    /// There is none within the widest margin. Is there one if all beyond it is left free?
    Refuting,
    Done(ParentOutcome),
}

/// Finds a pattern whose next generation is exactly the given one, or proves that there is none.
///
/// It takes two-state and Generations rules, on any grid. Narrow margins are tried first, so a
/// parent is compact, though seldom the smallest. The problem is NP-hard: the child of an 18 x 18
/// soup is easy, and a dense pattern several times as wide may be out of reach.
///
/// ```
/// # use life_core::{ParentOutcome, ParentSearch, Pattern, Universe};
/// let child: Pattern = "b2o$2o$bo!".parse()?;
/// let ParentOutcome::Found(parent) = ParentSearch::new(&child)?.run(100_000_000) else {
///     panic!("the R-pentomino has parents");
/// };
/// let mut universe = Universe::new(&parent)?;
/// universe.advance(1)?;
/// assert!(universe.cells().eq(child.cells()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct ParentSearch {
    child: Pattern,
    generation: Count,
    table: Table,
    rings: Vec<Vec<Place>>,
    /// The ring, and the cell in it, that is to be stated next.
    stated: (usize, usize),
    margin: u32,
    options: ParentOptions,
    formula: Formula,
    stage: Stage,
    work: u64,
}

impl ParentSearch {
    /// The work of about 10 ms, which is one slice of the solver's.
    pub const FRAME_BUDGET: u64 = 500_000;

    /// The work of about a minute.
    pub const DEFAULT_BUDGET: u64 = 3_000_000_000;

    /// Starts a search with the default options.
    ///
    /// # Errors
    ///
    /// As for [`with_options`](Self::with_options).
    pub fn new(pattern: &Pattern) -> Result<Self, ParentError> {
        Self::with_options(pattern, ParentOptions::new())
    }

    /// Starts a search. The parent will be one generation before the pattern. That of generation 0
    /// is at 0 too, or at 1 if the background flashes.
    ///
    /// # Errors
    ///
    /// If the rule has colours or is not a table on the 3 x 3 block, or the pattern is too large, too far out or off its grid.
    pub fn with_options(pattern: &Pattern, options: ParentOptions) -> Result<Self, ParentError> {
        let rule = pattern.rule();
        let block = (rule.block()).ok_or(ParentError::UnsupportedFamily(rule.family_name()))?;
        if block.colours() > 1 {
            return Err(ParentError::Colours);
        }
        let rings = rings::around(pattern, options.max_margin)?;
        let flashes = rule.background_alive(true) != rule.background_alive(false);
        let generation = pattern.generation().checked_sub(&Count::from(1));
        let generation = generation.unwrap_or(u64::from(flashes).into());
        let table = block.phases()[usize::from(generation.to_big().bit(0))];
        Ok(Self {
            child: pattern.clone(),
            generation,
            table,
            rings,
            stated: (0, 0),
            margin: 0,
            options,
            formula: Formula::new(&table, rule.grid()),
            stage: Stage::Stating,
            work: 0,
        })
    }

    /// The margin that is being searched, or that the search ended at.
    pub fn margin(&self) -> u32 {
        self.margin
    }

    /// Whether the outcome is final.
    pub fn is_done(&self) -> bool {
        matches!(self.stage, Stage::Done(_))
    }

    /// The units of work that all calls of [`run`](Self::run) have spent.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// Works for about `budget` units, those of
    /// [`Universe::advance_within`](crate::Universe::advance_within), in slices of about 500,000.
    /// After [`Unknown`](ParentOutcome::Unknown) the next call goes on from there; any other
    /// answer is final, and is the same however the budget was divided.
    pub fn run(&mut self, budget: u64) -> ParentOutcome {
        let mut budget = Budget::new(budget);
        let outcome = self.run_stages(&mut budget);
        self.work = self.work.saturating_add(budget.spent());
        outcome
    }

    fn run_stages(&mut self, budget: &mut Budget) -> ParentOutcome {
        let limit = self.options.memory_limit;
        loop {
            self.stage = match self.stage {
                Stage::Done(ref outcome) => return outcome.clone(),
                _ if self.formula.is_refuted() => Stage::Done(ParentOutcome::GardenOfEden),
                _ if self.formula.bytes() > limit => {
                    Stage::Done(ParentOutcome::MemoryLimit { limit })
                }
                _ if budget.is_spent() => return ParentOutcome::Unknown,
                Stage::Stating => self.state_next(budget),
                Stage::Finding(assumption, slices) => self.find(assumption, slices, budget),
                Stage::Refuting => match self.formula.solve(None, budget) {
                    Answer::Possible => Stage::Done(ParentOutcome::NoneWithin {
                        margin: self.margin,
                    }),
                    Answer::Impossible => Stage::Done(ParentOutcome::GardenOfEden),
                    Answer::Undecided => Stage::Refuting,
                },
            };
        }
    }

    /// Adds the clauses of one more cell, which hold for a parent of any size.
    fn state_next(&mut self, budget: &mut Budget) -> Stage {
        let (ring, index) = self.stated;
        let outside = self.margin as usize + 1;
        let Some(cells) = self.rings.get(ring).filter(|_| ring <= outside) else {
            let outside = self.rings.iter().skip(outside).take(2).flatten();
            return Stage::Finding(self.formula.assume_dead(outside.copied()), 0);
        };
        let Some(&place) = cells.get(index) else {
            self.stated = (ring + 1, 0);
            return Stage::Stating;
        };
        self.stated = (ring, index + 1);
        match (self.child.get(place.0, place.1), self.child.rule().states()) {
            (state, 2) | (state @ 1, _) => self.formula.require(place, state == 1, budget),
            (2, _) => {
                self.formula.fix(place, true);
                self.formula.require(place, false, budget);
            }
            // It was dying, or can be taken to have been, and so took no notice of its neighbours.
            _ => self.formula.fix(place, false),
        }
        Stage::Stating
    }

    fn find(&mut self, assumption: Assumption, slices: u32, budget: &mut Budget) -> Stage {
        let can_widen =
            self.margin < self.options.max_margin && self.margin as usize + 1 < self.rings.len();
        match self.formula.solve(Some(assumption), budget) {
            Answer::Possible => Stage::Done(ParentOutcome::Found(self.parent())),
            Answer::Undecided if slices + 1 < SLICES_PER_MARGIN || !can_widen => {
                Stage::Finding(assumption, slices.saturating_add(1).min(SLICES_PER_MARGIN))
            }
            _ if can_widen => {
                self.margin += 1;
                Stage::Stating
            }
            _ => Stage::Refuting,
        }
    }

    /// Reads the solver's answer, and gives dying cells their states.
    fn parent(&self) -> Pattern {
        let rule = self.child.rule();
        let born = |place| {
            let alive = formula::block(rule.grid(), place)
                .map(|at| at.is_some_and(|at| self.formula.is_alive(at)));
            let block = (alive.iter()).rfold(0, |high, &alive| high << 1 | u16::from(alive));
            self.table.next(block)
        };
        let places = self.rings.iter().take(self.margin as usize + 2).flatten();
        let cells = places.map(|&(x, y)| {
            let state = match self.child.get(x, y) {
                _ if self.formula.is_alive((x, y)) => 1,
                // Only the last state of dying keeps a cell from being born.
                0 if born((x, y)) => (rule.states() - 1) as u8,
                0..=2 => 0,
                older => older - 1,
            };
            Cell { x, y, state }
        });
        Pattern::from_cells(rule.clone(), cells).with_generation(self.generation.clone())
    }
}

impl fmt::Debug for ParentSearch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ParentSearch")
            .field("child", &self.child)
            .field("margin", &self.margin)
            .field("stage", &self.stage)
            .finish_non_exhaustive()
    }
}
