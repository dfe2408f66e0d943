//! How long one heap of a subtraction game lasts, from a table of all smaller heaps.
//!
//! A winner moves only to lost heaps. So only those look at their options, and each offers itself
//! to the heaps that can move to it. That takes two steps for each amount and lost heap.

use crate::budget::{Budget, Metered, SolveError, fits};
use crate::moves::Move;
use crate::outcome::Convention;
use crate::rule::Code;

/// The length of a heap from which no move to a lost heap is known.
const NO_WIN: u32 = u32::MAX;

#[derive(Clone, Debug, Default)]
pub(super) struct SubtractionLengths {
    /// The amounts below the length of the table, rising.
    amounts: Vec<u32>,
    /// Below `solved`, the remoteness of each heap; from there on, its fastest win so far.
    lengths: Vec<u32>,
    solved: usize,
}

impl SubtractionLengths {
    /// The remoteness of a heap below 2^31.
    pub(super) fn length(
        &mut self,
        (code, convention): (&Code, Convention),
        heap: u64,
        memory_limit: u64,
        budget: &mut Budget,
    ) -> Result<u64, SolveError> {
        let heap = heap as usize;
        if heap >= self.lengths.len() {
            // Doubling keeps the work of starting again within that of the largest table.
            let size = (heap + 1).max(2 * self.lengths.len());
            *self = Self::default();
            fits(
                4 * size as u64 + code.amounts_bytes(size as u32),
                memory_limit,
            )?;
            self.amounts = code.amounts(size as u32);
            self.lengths = vec![NO_WIN; size];
            budget.charge(size);
        }
        while self.solved <= heap {
            budget.check()?;
            budget.charge(2);
            if self.lengths[self.solved] == NO_WIN {
                self.solve_without_win(convention, budget);
            }
            self.solved += 1;
        }
        Ok(self.lengths[heap].into())
    }

    /// Solves the next heap, which has no move to a lost one.
    fn solve_without_win(&mut self, convention: Convention, budget: &mut Budget) {
        let heap = self.solved;
        let takes = self
            .amounts
            .iter()
            .take_while(|&&count| count as usize <= heap);
        let longest = takes
            .map(|&count| self.lengths[heap - count as usize] + 1)
            .max();
        let length = longest.unwrap_or(0);
        self.lengths[heap] = length;
        if longest.is_none() && convention == Convention::Misere {
            return;
        }
        for &count in &self.amounts {
            let Some(fastest) = self.lengths.get_mut(heap + count as usize) else {
                break;
            };
            *fastest = (length + 1).min(*fastest);
        }
        budget.charge(2 * self.amounts.len());
    }

    /// The largest take from a solved heap that leaves the game one move shorter.
    pub(super) fn best_move(&self, row: usize, heap: u64) -> Option<Move> {
        let wanted = self.lengths[heap as usize].checked_sub(1)?;
        let mut counts = self.amounts.iter().rev().map(|&count| u64::from(count));
        let best =
            counts.find(|&count| count <= heap && self.lengths[(heap - count) as usize] == wanted);
        best.map(|count| Move::take(row, count))
    }
}
