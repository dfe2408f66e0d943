//! The values of a model's variables, with all that follows from them, and the way back.

use super::model::{Literal, Model, OUTSIDE, digit};
use crate::periodic::implications::{CONFLICT, DEAD, NOTHING, SLOTS, UNKNOWN, WEIGHTS};

#[derive(Clone, Debug)]
pub(super) struct Assignment {
    /// [`UNKNOWN`], dead or alive, for each variable.
    pub values: Vec<u8>,
    /// The literals that hold, oldest first.
    pub trail: Vec<Literal>,
    /// For each block, what is known of its cells.
    pub descriptors: Vec<u16>,
    /// Room for the blocks whose descriptors have a consequence.
    pending: Vec<u32>,
    /// How many literals have been set in all, which is the measure of work.
    pub work: u64,
}

impl Assignment {
    /// All that follows from the model alone, and whether that is free of conflict.
    pub(super) fn new(model: &Model) -> (Self, bool) {
        let descriptor = |block: &[u32; SLOTS]| {
            let outside = block.iter().zip(WEIGHTS).filter(|slot| *slot.0 == OUTSIDE);
            outside.map(|(_, weight)| weight * u16::from(DEAD)).sum()
        };
        let variables = model.occurrences.len();
        let blocks = model.blocks.len();
        let mut assignment = Self {
            values: vec![UNKNOWN; variables],
            trail: Vec::new(),
            descriptors: model.blocks.iter().map(descriptor).collect(),
            pending: (0..(blocks + SLOTS * variables) as u32).collect(),
            work: 0,
        };
        assignment.values[OUTSIDE as usize] = DEAD;
        assignment.trail.push(2 * OUTSIDE);
        let holds = assignment.propagate(model, 0, blocks)
            && model
                .given
                .iter()
                .all(|&literal| assignment.assume(model, literal));
        (assignment, holds)
    }

    #[inline]
    pub(super) fn value(&self, variable: u32) -> u8 {
        self.values[variable as usize]
    }

    /// Makes a literal hold. After a conflict, which gives `false`, only `undo` may be called.
    #[inline]
    pub(super) fn assume(&mut self, model: &Model, literal: Literal) -> bool {
        match self.value(literal / 2) {
            UNKNOWN => {
                let unwatched = self.trail.len();
                let pending = self.set(model, literal, 0);
                self.propagate(model, unwatched, pending)
            }
            value => value == digit(literal),
        }
    }

    /// Adds to the first `pending` blocks those that now have a consequence, and returns how many
    /// there are.
    #[inline(always)] // The innermost loop of the search.
    fn set(&mut self, model: &Model, literal: Literal, mut pending: usize) -> usize {
        let variable = literal as usize / 2;
        let digit = digit(literal);
        self.values[variable] = digit;
        self.trail.push(literal);
        self.work += 1;
        let descriptors = &mut self.descriptors[..];
        let queue = &mut self.pending[..];
        for &(block, weight) in &model.occurrences[variable] {
            let descriptor = &mut descriptors[block as usize];
            *descriptor += weight * u16::from(digit);
            // Written in any case, as a branch here could not be predicted.
            queue[pending] = block;
            pending += usize::from(model.implications[usize::from(*descriptor)] != NOTHING);
        }
        pending
    }

    /// Draws the consequences of the first `pending` blocks, and of the trail from `unwatched` on.
    #[inline]
    fn propagate(&mut self, model: &Model, mut unwatched: usize, mut pending: usize) -> bool {
        let mut done = 0;
        loop {
            while done < pending {
                let block = self.pending[done] as usize;
                done += 1;
                match model.implications[usize::from(self.descriptors[block])] {
                    NOTHING => {}
                    CONFLICT => return false,
                    entry => {
                        let slot = (entry - 1) / 2;
                        let alive = (entry - 1) % 2;
                        let variable = model.blocks[block][usize::from(slot)];
                        pending = self.set(model, 2 * variable + u32::from(alive), pending);
                    }
                }
            }
            let literal = self.trail.get(unwatched);
            let Some(clauses) = literal.and_then(|&literal| model.watchers.get(literal as usize))
            else {
                return true;
            };
            unwatched += 1;
            self.work += clauses.len() as u64 / 4;
            for &clause in clauses {
                let literals = model.clauses[clause as usize].iter().copied();
                let mut open =
                    literals.filter(|&literal| self.value(literal / 2) != digit(literal ^ 1));
                match (open.next(), open.next()) {
                    (None, _) => return false,
                    (Some(last), None) if self.value(last / 2) == UNKNOWN => {
                        pending = self.set(model, last, pending);
                    }
                    _ => {}
                }
            }
        }
    }

    /// Takes back all but the first `kept` literals.
    #[inline]
    pub(super) fn undo(&mut self, model: &Model, kept: usize) {
        let descriptors = &mut self.descriptors[..];
        for &literal in &self.trail[kept..] {
            let variable = literal as usize / 2;
            let digit = u16::from(digit(literal));
            self.values[variable] = UNKNOWN;
            for &(block, weight) in &model.occurrences[variable] {
                descriptors[block as usize] -= weight * digit;
            }
        }
        self.trail.truncate(kept);
    }
}
