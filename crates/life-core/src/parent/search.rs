//! The search for a pattern's parent, as a satisfiability problem.
//!
//! The cells round the pattern are sorted into rings by their distance from it. For each margin in
//! turn, the search adds clauses that say what the cells of one more ring must become, and asks the
//! solver for a parent that is dead beyond the margin. The clauses hold for a parent of any size, so
//! if they contradict each other with nothing assumed, the pattern is a Garden of Eden.

use std::convert::Infallible;
use std::fmt;

use parlour_base::{Budget, Status, Task};

use super::formula::{self, Answer, Assumption, Formula, Place};
use super::options::ParentOptions;
use super::outcome::{ParentError, ParentOutcome};
use super::rings;
use crate::geometry::Cell;
use crate::number::Count;
use crate::pattern::Pattern;
use crate::rule::block::Table;

/// The slices that a margin gets before the next is tried: a wider parent is far easier to find.
const SLICES_PER_MARGIN: u32 = 8;

#[derive(Debug)]
enum Stage {
    /// Adding the clauses for the cells up to one past the margin.
    Stating,
    /// Looking for a parent that is dead beyond the margin.
    Finding {
        dead_beyond: Assumption,
        slices: u32,
    },
    /// There is none within the widest margin. This asks whether there can be one at all.
    Refuting,
    Done(ParentOutcome),
}

/// Finds a pattern whose next generation is exactly the given one, or proves that there is none.
///
/// It takes two-state and Generations rules, on any grid, and the live cells of a History or Super
/// pattern that has no walls. Narrow margins are tried first, so a
/// parent is compact, though seldom the smallest. The problem is NP-hard: the child of an 18 x 18
/// soup is easy, and a dense pattern several times as wide may be out of reach.
///
/// The [module's page](crate::parent) has an example.
pub struct ParentSearch {
    child: Pattern,
    generation: Count,
    table: Table,
    rings: Vec<Vec<Place>>,
    /// The ring, and the cell in it, whose clauses are to be added next.
    next_ring: usize,
    next_cell: usize,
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
        let pattern = &pattern.live_cells();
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
            next_ring: 0,
            next_cell: 0,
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

    /// Works for about `budget` units, in slices of about [`FRAME_BUDGET`](Self::FRAME_BUDGET).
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
                Stage::Finding {
                    dead_beyond,
                    slices,
                } => self.find(dead_beyond, slices, budget),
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
        let first_outside = self.margin as usize + 1;
        if self.next_ring > first_outside || self.next_ring == self.rings.len() {
            // The clauses so far name cells of two rings beyond the margin, and no others.
            let outside = self.rings.iter().skip(first_outside).take(2).flatten();
            let dead_beyond = self.formula.assume_dead(outside.copied());
            return Stage::Finding {
                dead_beyond,
                slices: 0,
            };
        }
        let Some(&place) = self.rings[self.next_ring].get(self.next_cell) else {
            self.next_ring += 1;
            self.next_cell = 0;
            return Stage::Stating;
        };
        self.next_cell += 1;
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

    fn find(&mut self, dead_beyond: Assumption, slices: u32, budget: &mut Budget) -> Stage {
        let can_widen =
            self.margin < self.options.max_margin && self.margin as usize + 1 < self.rings.len();
        match self.formula.solve(Some(dead_beyond), budget) {
            Answer::Possible => Stage::Done(ParentOutcome::Found(self.parent())),
            Answer::Undecided if slices + 1 < SLICES_PER_MARGIN || !can_widen => {
                let slices = (slices + 1).min(SLICES_PER_MARGIN);
                Stage::Finding {
                    dead_beyond,
                    slices,
                }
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

impl Task for ParentSearch {
    type Error = Infallible;
    const FRAME_BUDGET: u64 = Self::FRAME_BUDGET;

    fn proceed(&mut self, budget: u64) -> Result<Status, Infallible> {
        self.run(budget);
        Ok(Status::done_if(self.is_done()))
    }

    fn work(&self) -> u64 {
        self.work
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
