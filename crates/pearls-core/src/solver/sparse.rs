//! The Grundy values of just those heaps of a function that can be reached from some rows.

use crate::budget::{Budget, Metered, SolveError, fits};
use crate::hashing::{NumberMap, map_bytes};
use crate::rule::Function;

/// The work for each heap, and for each of its options' parts.
const HEAP_WORK: usize = 100;
const PART_WORK: usize = 15;

#[derive(Clone, Debug, Default)]
pub(super) struct SparseValues {
    values: NumberMap<u64, u32>,
    /// The heap whose value was asked for, and above it the unsolved heaps that are needed first.
    waiting: Vec<u64>,
    /// Scratch: the options of one heap, and the values that they have.
    parts: Vec<u64>,
    seen: Vec<bool>,
}

impl SparseValues {
    /// Solves a heap and all that follow from it. Fails with [`SolveError::Memory`] too if those
    /// are more than `most_heaps`.
    pub(super) fn reach(
        &mut self,
        function: &Function,
        heap: u64,
        (most_heaps, memory_limit): (u64, u64),
        budget: &mut Budget,
    ) -> Result<(), SolveError> {
        if self.values.contains_key(&heap) {
            return Ok(());
        }
        if function.options(0).next().is_some() {
            return Err(SolveError::NotSmaller { heap: 0 });
        }
        if self.waiting.first() != Some(&heap) {
            self.waiting.clear();
            self.waiting.push(heap);
        }
        // The list of parts is held three times over while it grows, and so are those that wait.
        let most_parts = (memory_limit / 2 / 48).min(4 * most_heaps).min(1 << 24) as usize;
        while let Some(&heap) = self.waiting.last() {
            if self.values.contains_key(&heap) {
                self.waiting.pop();
                continue;
            }
            budget.check()?;
            self.parts.clear();
            function.list_parts(heap, most_parts, &mut self.parts);
            budget.charge(HEAP_WORK + PART_WORK * self.parts.len());
            let heaps = (self.values.len() + self.waiting.len()) as u64;
            if self.parts.len() > most_parts || heaps > most_heaps {
                return Err(SolveError::Memory {
                    limit: memory_limit,
                });
            }
            fits(
                map_bytes(&self.values) + 24 * self.waiting.len() as u64,
                memory_limit / 2,
            )?;
            if self.parts.iter().any(|&part| part >= heap) {
                return Err(SolveError::NotSmaller { heap });
            }
            self.solve_or_wait(heap);
        }
        Ok(())
    }

    /// Finds the value of the heap whose options are in `parts`, or makes it wait for those unsolved.
    fn solve_or_wait(&mut self, heap: u64) {
        let waiting = self.waiting.len();
        self.seen.clear();
        self.seen.resize(self.parts.len() + 1, false);
        let mut xor = 0;
        for &part in &self.parts {
            if part == 0 {
                // A value past the number of options cannot be the mex.
                if let Some(is_seen) = self.seen.get_mut(xor as usize) {
                    *is_seen = true;
                }
                xor = 0;
            } else if let Some(value) = self.values.get(&part) {
                xor ^= value;
            } else {
                self.waiting.push(part);
            }
        }
        if self.waiting.len() == waiting {
            let mex = self.seen.iter().take_while(|&&is_seen| is_seen).count();
            self.values.insert(heap, mex as u32);
            self.waiting.pop();
        }
    }

    /// The value of some heaps that have been reached.
    pub(super) fn total(&self, heaps: &[u64]) -> u64 {
        let live = heaps.iter().filter(|&&heap| heap > 0);
        live.fold(0, |xor, heap| xor ^ u64::from(self.values[heap]))
    }
}
