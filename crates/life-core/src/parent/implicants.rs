//! A rule's table as the fewest conditions that force each outcome.

use crate::rule::block::Table;

/// The blocks whose cells under `mask` are `cells`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Implicant {
    pub mask: u16,
    pub cells: u16,
}

/// Every condition that forces the outcome and has no cell to spare. Clauses made from all of them
/// let unit propagation draw every conclusion that one block allows.
pub(super) fn primes(table: &Table, outcome: bool) -> Vec<Implicant> {
    let index = |mask: u16, cells: u16| usize::from(mask) << 9 | usize::from(cells & mask);
    let conditions = (0..512_u16).rev().flat_map(|mask| {
        let subsets = (0..=mask).filter(move |cells| cells & !mask == 0);
        subsets.map(move |cells| Implicant { mask, cells })
    });
    let conditions: Vec<_> = conditions.collect();
    let mut forces = vec![false; 1 << 18];
    for &Implicant { mask, cells } in &conditions {
        let free = 1 << mask.trailing_ones();
        forces[index(mask, cells)] = match mask {
            0o777 => table.next(cells) == outcome,
            _ => forces[index(mask | free, cells)] && forces[index(mask | free, cells | free)],
        };
    }
    let is_prime = |&Implicant { mask, cells }: &Implicant| {
        let spare = |bit: u16| mask >> bit & 1 == 1 && forces[index(mask ^ 1 << bit, cells)];
        forces[index(mask, cells)] && !(0..9).any(spare)
    };
    conditions.into_iter().filter(is_prime).collect()
}
