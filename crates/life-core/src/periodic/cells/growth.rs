//! Growing one object outwards from its first live cell.
//!
//! Two groups of cells that share no 3 x 3 block cannot affect each other, so they are two objects.
//! Growth therefore decides only cells that share a block with a live one. It first mends the blocks
//! that need another live cell, which a low cap on population soon rules out.

use super::assignment::Assignment;
use super::model::Model;
use crate::periodic::implications::{CONFLICT, DEAD, DESCRIPTORS, SLOTS, UNKNOWN, WEIGHTS, digits};

#[derive(Debug)]
pub(super) struct Growth {
    /// For each descriptor, how urgent a branch in its block is: the least comes first.
    ranks: Vec<u8>,
}

/// The rank of a block with no undecided cell.
const DECIDED: u8 = u8::MAX;

impl Growth {
    pub(super) fn new(model: &Model) -> Self {
        let rank = |descriptor: u16| {
            let slots = digits(descriptor).into_iter().zip(WEIGHTS);
            let open = slots.filter(|&(digit, _)| digit == UNKNOWN);
            let count = open.clone().count() as u8;
            let rest_dead: u16 = open.map(|(_, weight)| weight * u16::from(DEAD)).sum();
            if count == 0 {
                DECIDED
            } else if model.implications[usize::from(descriptor + rest_dead)] == CONFLICT {
                count
            } else {
                SLOTS as u8 + count
            }
        };
        Self {
            ranks: (0..DESCRIPTORS).map(rank).collect(),
        }
    }

    /// An undecided variable of the most urgent block that has a live cell.
    pub(super) fn next_variable(&self, model: &Model, assignment: &Assignment) -> Option<u32> {
        let mut best = 0;
        let mut best_rank = DECIDED;
        for &literal in assignment.trail.iter().filter(|&literal| literal & 1 == 1) {
            for &(block, _) in &model.occurrences[literal as usize / 2] {
                let rank = self.ranks[usize::from(assignment.descriptors[block as usize])];
                if rank < best_rank {
                    best_rank = rank;
                    best = block as usize;
                }
            }
        }
        // Block 0 has no undecided variable.
        let mut variables = model.blocks[best].into_iter();
        variables.find(|&variable| assignment.value(variable) == UNKNOWN)
    }
}
