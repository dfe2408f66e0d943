//! Answers that need no table of the Grundy value of every heap.
//!
//! Each shortcut fits some questions only, and gives `None` for the others. One that meets a limit
//! other than the budget frees its memory and is not tried again, so the table takes over.

use super::losing_heaps::{LosingHeaps, MAX_HEAP};
use super::sparse::SparseValues;
use super::subtraction_lengths::SubtractionLengths;
use crate::budget::{Budget, SolveError};
use crate::game::Game;
use crate::moves::Move;
use crate::outcome::{Convention, Outcome};
use crate::position::Position;
use crate::rule::{Code, Function};
use crate::tree::{Engine, Goal, Impartial, LOST, Scan, Sought, Walk, pick};
use crate::valuation::Moves;

/// The work of listing one option of a function.
const OPTION_WORK: u64 = 10;
/// A heap costs several times as much in a hash table as in the table of all heaps. So once one heap
/// in this many is needed, the table takes over.
const SPARSE_RATIO: u64 = 64;

/// One heap of a function, for as long as no move splits it.
struct LoneHeap<'a> {
    function: &'a Function,
    convention: Convention,
}

/// Stands for an option that is split or no smaller. It leads to itself, which ends the search.
const NOT_LONE: u64 = u64::MAX;

impl Impartial for LoneHeap<'_> {
    type Position = u64;

    fn options(&self, &heap: &u64) -> impl Iterator<Item = u64> {
        let mut options = (heap != NOT_LONE).then(|| self.function.lone_options(heap));
        std::iter::from_fn(move || match &mut options {
            Some(options) => options
                .next()
                .map(|rest| if rest < heap { rest } else { NOT_LONE }),
            None => Some(NOT_LONE),
        })
    }

    fn convention(&self) -> Convention {
        self.convention
    }

    fn index(&self, &heap: &u64) -> Option<usize> {
        /// Larger heaps may be too far apart for an array.
        const MAX_INDEX: u64 = 1 << 23;
        (heap < MAX_INDEX).then_some(heap as usize)
    }
}

#[derive(Clone, Debug)]
struct LoneSearch {
    walk: Walk<u64>,
    scan: Scan<u64>,
}

/// An optional shortcut is `None` once it has been given up.
#[derive(Clone, Debug)]
pub(super) struct Shortcuts {
    game: Game,
    /// The memory of each. A game has a use for two at most.
    memory_limit: u64,
    losing: Option<LosingHeaps>,
    lengths: Option<SubtractionLengths>,
    lone: Option<Box<LoneSearch>>,
    sparse: SparseValues,
}

/// Runs a shortcut, unless it has been given up, and gives it up if it meets a limit.
fn attempt<S, T>(
    shortcut: &mut Option<S>,
    work: impl FnOnce(&mut S) -> Result<T, SolveError>,
) -> Result<Option<T>, SolveError> {
    match shortcut.as_mut().map(work).transpose() {
        Err(SolveError::Budget) => Err(SolveError::Budget),
        Err(_) => {
            *shortcut = None;
            Ok(None)
        }
        found => found,
    }
}

/// The code of a subtraction game that has finitely many amounts, or a named set of them.
fn subtraction(game: &Game) -> Option<&Code> {
    game.rule
        .code()
        .filter(|code| code.is_subtraction() && code.cycle().is_none())
}

impl Shortcuts {
    pub(super) fn new(game: &Game, memory_limit: u64) -> Self {
        let lone = game.rule.function().map(|_| LoneSearch {
            walk: Walk::new(true, OPTION_WORK),
            scan: Scan::new(),
        });
        Self {
            game: game.clone(),
            memory_limit: memory_limit / 2,
            losing: Some(LosingHeaps::default()),
            lengths: Some(SubtractionLengths::default()),
            lone: lone.map(Box::new),
            sparse: SparseValues::default(),
        }
    }

    /// The outcome of a position that has one row.
    pub(super) fn lone_outcome(
        &mut self,
        position: &Position,
        budget: &mut Budget,
    ) -> Result<Option<Outcome>, SolveError> {
        let Some((_, heap)) = position.lone_row() else {
            return Ok(None);
        };
        let is_lost = match self.game.rule.function() {
            None => self.sieve(heap, budget)?.map(|losing| losing.is_lost(heap)),
            Some(function) => {
                let convention = self.game.convention();
                let game = LoneHeap {
                    function,
                    convention,
                };
                attempt(&mut self.lone, |lone| {
                    let value =
                        lone.walk
                            .value(&game, (Goal::Outcome, heap), self.memory_limit, budget)?;
                    Ok(value == LOST)
                })?
            }
        };
        Ok(is_lost.map(Outcome::of))
    }

    /// The first `wanted` winning moves of a position that has one row.
    pub(super) fn lone_winners(
        &mut self,
        position: &Position,
        wanted: usize,
        budget: &mut Budget,
    ) -> Result<Option<Vec<Move>>, SolveError> {
        let Some((row, heap)) = position.lone_row() else {
            return Ok(None);
        };
        let Some(function) = self.game.rule.function() else {
            let losing = self.sieve(heap, budget)?;
            return Ok(losing.map(|losing| losing.winning_moves(row, heap).take(wanted).collect()));
        };
        let convention = self.game.convention();
        let game = LoneHeap {
            function,
            convention,
        };
        attempt(&mut self.lone, |lone| {
            let question = (Sought::Winners(wanted), &heap);
            let places =
                lone.scan
                    .places(&mut lone.walk, &game, question, self.memory_limit, budget)?;
            let moves = self.game.rule.moves(row, heap).map(|(mv, _)| mv);
            Ok(pick(moves, places.to_vec()).collect())
        })
    }

    fn sieve(
        &mut self,
        heap: u64,
        budget: &mut Budget,
    ) -> Result<Option<&LosingHeaps>, SolveError> {
        let Some(code) = subtraction(&self.game).filter(|_| heap <= MAX_HEAP) else {
            return Ok(None);
        };
        let game = (code, self.game.convention());
        attempt(&mut self.losing, |losing| {
            losing.reach(game, heap, self.memory_limit, budget)
        })?;
        Ok(self.losing.as_ref())
    }

    /// The remoteness and the best move of a position that has one row.
    pub(super) fn lone_length(
        &mut self,
        position: &Position,
        budget: &mut Budget,
    ) -> Result<Option<(u64, Option<Move>)>, SolveError> {
        let (Some(code), Some((row, heap))) = (subtraction(&self.game), position.lone_row()) else {
            return Ok(None);
        };
        if heap > MAX_HEAP.min(self.memory_limit / 8) {
            return Ok(None);
        }
        let game = (code, self.game.convention());
        attempt(&mut self.lengths, |lengths| {
            let length = lengths.length(game, heap, self.memory_limit, budget)?;
            Ok((length, lengths.best_move(row, heap)))
        })
    }

    /// The Grundy value of a function's position, from the heaps that can be reached. If a table of
    /// all heaps `is_possible`, this is tried only for as long as those are few.
    pub(super) fn sparse_value(
        &mut self,
        position: &Position,
        is_possible: bool,
        budget: &mut Budget,
    ) -> Result<Option<u64>, SolveError> {
        let Some(function) = self.game.rule.function() else {
            return Ok(None);
        };
        let sparse = &mut self.sparse;
        let most_heaps = if is_possible {
            position.largest() / SPARSE_RATIO
        } else {
            u64::from(u32::MAX)
        };
        let mut live = position.rows().iter().filter(|&&heap| heap > 0);
        let limits = (most_heaps, self.memory_limit);
        match live.try_for_each(|&heap| sparse.reach(function, heap, limits, budget)) {
            Ok(()) => Ok(Some(sparse.total(position.rows()))),
            Err(SolveError::Budget) => Err(SolveError::Budget),
            Err(error) => {
                // A larger position may be sparse enough, so this shortcut stays.
                *sparse = SparseValues::default();
                if is_possible { Ok(None) } else { Err(error) }
            }
        }
    }

    /// The moves that win normal play beside the value `outside`, in a position that has just got
    /// its [`sparse_value`](Self::sparse_value).
    pub(super) fn sparse_moves<'a>(&'a self, position: &'a Position, outside: u64) -> Moves<'a> {
        let sparse = &self.sparse;
        let total = outside ^ sparse.total(position.rows());
        let moves = self.game.moves_and_parts(position);
        Box::new(moves.filter_map(move |(mv, parts)| {
            let before = sparse.total(&[position.rows()[mv.row()]]);
            (before ^ sparse.total(&parts) == total).then_some(mv)
        }))
    }
}
