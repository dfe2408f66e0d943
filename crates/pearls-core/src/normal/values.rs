//! Grundy values as an iterator, endless or within limits.

use super::table::GrundyTable;
use crate::budget::{Budget, Metered, SolveError};
use crate::game::Game;

impl Game {
    /// Lists the Grundy values of heaps 0, 1, 2 and so on, without end. They describe normal play,
    /// whatever this game's convention.
    ///
    /// This has no limit of work or memory; [`try_grundy_values`](Self::try_grundy_values) has.
    /// It ends only before a value past 64 bits, or a bad option of [`from_fn`](Self::from_fn).
    ///
    /// ```
    /// # use pearls_core::Game;
    /// let values: Vec<_> = "kayles".parse::<Game>()?.grundy_values().take(8).collect();
    /// assert_eq!(values, [0, 1, 2, 3, 1, 4, 3, 2]);
    /// # Ok::<(), pearls_core::ParseError>(())
    /// ```
    pub fn grundy_values(&self) -> GrundyValues {
        let table = GrundyTable::of(self, u64::MAX);
        GrundyValues { table, next: 0 }
    }

    /// Lists the Grundy values within a `budget` of work for all of them, in units of about a
    /// nanosecond, and a `memory_limit` in bytes. If either runs out, the last item is the error.
    /// To go on after that, use a [`PeriodSearch`](crate::PeriodSearch).
    ///
    /// ```
    /// # use pearls_core::{Game, SolveError};
    /// let values = "officers".parse::<Game>()?.try_grundy_values(100_000, 1 << 20);
    /// assert_eq!(values.last(), Some(Err(SolveError::Budget)));
    /// # Ok::<(), pearls_core::ParseError>(())
    /// ```
    pub fn try_grundy_values(
        &self,
        budget: u64,
        memory_limit: u64,
    ) -> impl Iterator<Item = Result<u64, SolveError>> + use<> {
        let table = GrundyTable::of(self, memory_limit);
        let mut values = Some(GrundyValues { table, next: 0 });
        let mut budget = Budget::new(budget);
        std::iter::from_fn(move || {
            let next = budget.check().and(values.as_mut()?.advance(&mut budget)?);
            budget.charge(1);
            if next.is_err() {
                values = None;
            }
            Some(next)
        })
    }
}

/// The iterator of [`Game::grundy_values`].
///
/// A step takes about constant time in a game with few rare values, and at worst time linear in
/// the heap (more where a move leaves three heaps). Until a period is proved the iterator holds one byte for each heap passed, or two
/// once a value passes 255; from then on nothing grows, and `nth` jumps at once. It has no budget:
/// to ask for one far heap of an unknown game, use
/// [`Solver::grundy_value`](crate::Solver::grundy_value).
///
/// ```
/// # use pearls_core::Game;
/// assert_eq!("kayles".parse::<Game>()?.grundy_values().nth(1_000_000_000), Some(1));
/// # Ok::<(), pearls_core::ParseError>(())
/// ```
#[derive(Clone, Debug)]
pub struct GrundyValues {
    table: Option<GrundyTable>,
    next: u64,
}

impl GrundyValues {
    #[inline]
    fn advance(&mut self, budget: &mut Budget) -> Option<Result<u64, SolveError>> {
        let heap = self.next;
        self.next = heap.checked_add(1)?;
        let Some(table) = &mut self.table else {
            return Some(Ok(heap));
        };
        if let Some(value) = table.get(heap) {
            return Some(Ok(value));
        }
        // A short run ahead spreads the cost of entering the vector code.
        let reached = table.reach(heap | 63, budget);
        let value = table.get(heap).map(Ok);
        value.or(reached.err().map(Err))
    }
}

impl Iterator for GrundyValues {
    type Item = u64;

    #[inline]
    fn next(&mut self) -> Option<u64> {
        self.advance(&mut Budget::new(u64::MAX))?.ok()
    }

    fn nth(&mut self, skipped: usize) -> Option<u64> {
        self.next = self.next.saturating_add(skipped as u64);
        self.next()
    }
}
