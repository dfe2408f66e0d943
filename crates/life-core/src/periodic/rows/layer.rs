//! One row of each generation, and the ways in which neighbouring layers limit it.

use super::plan::{MAX_PERIOD, Plan};
use crate::periodic::byte_set::ByteSet;

pub(super) type Rows = [u8; MAX_PERIOD];

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Layer {
    pub rows: Rows,
    /// The rows of each generation that the two layers above allow.
    pub allowed: [ByteSet; MAX_PERIOD],
    /// Those of them from which the cycle closes on `rows[0]`.
    pub closing: [ByteSet; MAX_PERIOD],
    // The remaining fields describe the whole pattern above this layer.
    /// The live cells of each generation.
    pub populations: [u32; MAX_PERIOD],
    /// A bit for each of the plan's subperiods that it still has.
    pub subperiods: u8,
    /// A bit for each of the plan's symmetries that it still has.
    pub symmetries: u32,
    pub touches_front: bool,
}

/// The rows of layer `c`, number `at`, that can follow its generation `t`.
#[inline]
pub(super) fn link(plan: &Plan, [a, b, c]: [&Layer; 3], at: usize, t: usize) -> ByteSet {
    let step = plan.step(t);
    if plan.moves_up(t) {
        step.next(a.rows[t], b.rows[t], c.rows[t])
    } else if plan.is_inside(at + 1, t) {
        step.links(b.rows[t]).forward[usize::from(c.rows[t])]
    } else {
        step.next(b.rows[t], c.rows[t], 0)
    }
}

impl Layer {
    /// Finds the rows of generation `t` that the layers `a` and `b` above this one, number `at`,
    /// and its own earlier generations allow. Fails if there are none.
    #[inline]
    pub(super) fn allow(&mut self, plan: &Plan, [a, b]: [&Self; 2], at: usize, t: usize) -> bool {
        let mut allowed = plan.rows(at, t);
        if !plan.moves_up(t) {
            let next = b.rows[if t + 1 == plan.period { 0 } else { t + 1 }];
            allowed = allowed & plan.step(t).below(a.rows[t], b.rows[t], next);
            if t > 0 {
                allowed = allowed & self.followers(plan, [a, b], t - 1);
            }
        }
        self.allowed[t] = allowed;
        !allowed.is_empty()
    }

    /// All the rows that may follow an allowed row of generation `t`.
    #[inline]
    pub(super) fn followers(&self, plan: &Plan, [a, b]: [&Self; 2], t: usize) -> ByteSet {
        if plan.moves_up(t) {
            plan.step(t).links(a.rows[t]).forward[usize::from(b.rows[t])]
        } else {
            self.allowed[t].union_of(&plan.step(t).links(b.rows[t]).forward)
        }
    }

    /// Adds the layer `above`, number `at`, to what is known of the pattern. Fails if an image of
    /// the pattern comes earlier in the search, as then this one need not be found.
    #[inline]
    pub(super) fn inherit(&mut self, above: &Self, plan: &Plan, at: usize) -> bool {
        let rows = &above.rows[..plan.period];
        let cells = |row| plan.step.cells(row);
        self.touches_front = above.touches_front
            || (rows.iter().zip(plan.first_layers)).any(|(&row, first)| first == at && row != 0);
        if plan.problem.first_cap().is_some() {
            self.populations =
                std::array::from_fn(|t| above.populations[t] + cells(above.rows[t]).count_ones());
        }
        self.subperiods = above.subperiods;
        self.symmetries = above.symmetries;
        if self.subperiods != 0 {
            for (bit, &(delay, sideways)) in plan.subperiods.iter().enumerate() {
                // Both are shifted by 16, since `sideways` may be negative.
                let recurs = |(&row, &later)| cells(row) << (16 + sideways) == cells(later) << 16;
                if !rows.iter().zip(&rows[delay..]).all(recurs) {
                    self.subperiods &= !(1 << bit);
                }
            }
        }
        if self.symmetries != 0 {
            for (bit, &(delay, mirrors)) in plan.symmetries.iter().enumerate() {
                let turn = |&row: &u8| {
                    if mirrors {
                        row.reverse_bits() >> (8 - plan.bits)
                    } else {
                        row
                    }
                };
                let image = rows[delay..].iter().chain(&rows[..delay]).map(turn);
                let order = image.cmp(rows.iter().copied());
                if order.is_lt() && self.symmetries >> bit & 1 == 1 {
                    return false;
                }
                self.symmetries &= !(u32::from(order.is_ne()) << bit);
            }
        }
        true
    }
}
