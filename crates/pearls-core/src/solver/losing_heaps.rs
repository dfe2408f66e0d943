//! The losing heaps of a subtraction game, by a sieve.
//!
//! A heap is lost if no move leads from it to a lost one. So each lost heap marks as won the heaps
//! that are an amount above it, and the next unmarked heap is lost. That takes one step for each
//! amount and *lost* heap, where Grundy values take one for each amount and heap. The heaps are
//! sieved in blocks that stay in the cache.

use crate::budget::{Budget, Metered, SolveError, fits};
use crate::moves::Move;
use crate::outcome::Convention;
use crate::rule::Code;

/// The largest heap that is sieved, so that a heap plus an amount fits 32 bits.
pub(super) const MAX_HEAP: u64 = 1 << 30;
/// The heaps in a block. Short blocks fit the nearest cache, but each lost heap is visited once for
/// each block. So blocks grow while a visit, which costs a mispredicted branch, makes few marks.
const MIN_BLOCK: u32 = 1 << 15;
const MAX_BLOCK: u32 = 1 << 21;
const MARKS_PER_VISIT: usize = 32;
const VISIT_WORK: usize = 10;

#[derive(Clone, Copy, Debug)]
struct Lost {
    heap: u32,
    /// The index of the first amount that it has not yet marked.
    next: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct LosingHeaps {
    /// The amounts up to `listed_to`, rising.
    amounts: Vec<u32>,
    listed_to: u32,
    /// The lost heaps below `sieved`, rising.
    lost: Vec<Lost>,
    sieved: u32,
    /// The lost heaps before this index have marked every amount of a finite set.
    first_active: usize,
    block: u32,
    is_won: Vec<bool>,
}

impl LosingHeaps {
    /// Sieves up to `heap`, which is at most [`MAX_HEAP`].
    pub(super) fn reach(
        &mut self,
        (code, convention): (&Code, Convention),
        heap: u64,
        memory_limit: u64,
        budget: &mut Budget,
    ) -> Result<(), SolveError> {
        debug_assert!(heap <= MAX_HEAP && code.is_subtraction());
        while u64::from(self.sieved) <= heap {
            budget.check()?;
            // A little more than is asked for keeps a rising series of questions linear.
            let wanted = (heap as u32 + 1 - self.sieved).max(self.sieved / 8);
            let most = (memory_limit / 64).clamp(MIN_BLOCK.into(), MAX_BLOCK.into()) as u32;
            self.block = self.block.clamp(MIN_BLOCK, most);
            let block = wanted.min(self.block);
            let end = self.sieved + block;
            // A vector that grows is held three times over while it moves.
            let lost_bytes =
                3 * size_of::<Lost>() as u64 * (self.lost.len() as u64 + u64::from(block));
            if end > self.listed_to {
                self.listed_to = end.max(self.listed_to.saturating_mul(2));
                fits(
                    lost_bytes + code.amounts_bytes(self.listed_to),
                    memory_limit,
                )?;
                self.amounts = code.amounts(self.listed_to);
                budget.spend(30 + code.amounts_bytes(self.listed_to));
            }
            fits(
                lost_bytes + size_of_val(&self.amounts[..]) as u64,
                memory_limit,
            )?;
            self.sieve_block(convention, end, budget);
            if code.reach() > 0 {
                let is_spent = |lost: &Lost| u64::from(lost.heap) + code.reach() < end.into();
                self.first_active = self.lost.partition_point(is_spent);
            }
        }
        Ok(())
    }

    fn sieve_block(&mut self, convention: Convention, end: u32, budget: &mut Budget) {
        let start = self.sieved;
        let amounts = &self.amounts[..];
        self.is_won.clear();
        self.is_won.resize((end - start) as usize, false);
        let is_won = &mut self.is_won[..];
        if convention == Convention::Misere {
            // A heap with no move is won.
            let least = amounts
                .first()
                .map_or(end, |&least| least.clamp(start, end));
            is_won[..(least - start) as usize].fill(true);
        }
        let mut marks = 0;
        for lost in &mut self.lost[self.first_active..] {
            marks += lost.mark(amounts, start, is_won);
        }
        let mut at = 0;
        while let Some(won) = is_won[at..].iter().position(|&is_won| !is_won) {
            at += won;
            let mut lost = Lost {
                heap: start + at as u32,
                next: 0,
            };
            marks += lost.mark(amounts, start, is_won);
            self.lost.push(lost);
            at += 1;
        }
        self.sieved = end;
        let visits = self.lost.len() - self.first_active;
        if marks < MARKS_PER_VISIT * visits {
            self.block *= 2;
        }
        budget.charge(self.is_won.len() + marks + VISIT_WORK * visits);
    }

    /// Whether a heap that has been reached is lost.
    pub(super) fn is_lost(&self, heap: u64) -> bool {
        debug_assert!(heap < self.sieved.into());
        self.lost
            .binary_search_by_key(&heap, |lost| lost.heap.into())
            .is_ok()
    }

    /// The winning moves of a heap that has been reached, from the largest take.
    pub(super) fn winning_moves(&self, row: usize, heap: u64) -> impl Iterator<Item = Move> {
        let counts = self.amounts.iter().rev().map(|&count| u64::from(count));
        let winning = counts.filter(move |&count| count <= heap && self.is_lost(heap - count));
        winning.map(move |count| Move::take(row, count))
    }
}

impl Lost {
    /// Marks the heaps of the block from `start` on that can move to this one. Returns their number.
    #[inline]
    fn mark(&mut self, amounts: &[u32], start: u32, is_won: &mut [bool]) -> usize {
        let offset = (self.heap as usize).wrapping_sub(start as usize);
        let rest = &amounts[self.next as usize..];
        let mut marked = 0;
        for &amount in rest {
            let Some(is_won) = is_won.get_mut(offset.wrapping_add(amount as usize)) else {
                break;
            };
            *is_won = true;
            marked += 1;
        }
        self.next += marked as u32;
        marked
    }
}
