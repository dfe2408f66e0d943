//! Chomp: a move eats one square of a chocolate bar with all squares to its right and below it.
//! The top left square is poison, and whoever has nothing else left has lost.

use pearls_core::{Convention, Impartial};

/// A position is the bar's edge from bottom left to top right, from the lowest bit on: 0 is a step
/// right and 1 a step up. Each square lies between a step right and a later step up.
#[derive(Clone, Debug)]
pub(crate) struct Chomp {
    is_indexed: bool,
}

impl Chomp {
    /// The game for a bar of this size.
    pub(crate) fn new(rows: u32, columns: u32) -> Self {
        // An edge is its own index. Those of a large or a thin bar would leave an array mostly empty.
        let steps = rows.saturating_add(columns);
        Self {
            is_indexed: steps <= 26 && 4 * rows.min(columns) >= steps,
        }
    }
}

/// A whole bar; `None` unless it has squares, and an edge of at most 63 steps.
pub(crate) fn bar(rows: u32, columns: u32) -> Option<u64> {
    let fits = rows > 0 && columns > 0 && rows.saturating_add(columns) < 64;
    fits.then(|| ((1 << rows) - 1) << columns)
}

/// The row and column, from 1, of the bite that leaves `left` of a whole bar.
pub(crate) fn bite(left: u64, columns: u32) -> (u32, u32) {
    match (left.trailing_zeros(), left.ilog2() + 1 - left.count_ones()) {
        (kept, _) if kept == columns => (left.count_ones() + 1, 1),
        (kept, width) if width < columns => (1, kept + 1),
        (kept, _) => ((left << left.leading_zeros()).leading_ones() + 1, kept + 1),
    }
}

impl Impartial for Chomp {
    type Position = u64;

    /// A bite sorts the steps between its two: up first, and then right.
    fn options(&self, &edge: &u64) -> impl Iterator<Item = u64> {
        let mut rights = !edge & (u64::MAX >> edge.leading_zeros());
        let mut right = 0;
        let mut ups = 0u64;
        let mut start = 0;
        let bites = std::iter::from_fn(move || {
            if ups == 0 {
                right = std::num::NonZero::new(rights & rights.wrapping_neg())?.get();
                rights ^= right;
                ups = edge & right.wrapping_neg();
                start = edge & (right - 1);
            }
            ups &= ups - 1;
            start |= right;
            right <<= 1;
            Some((start | ups) >> (start | ups).trailing_ones())
        });
        bites.filter(|&left| left != 0)
    }

    fn convention(&self) -> Convention {
        Convention::Normal
    }

    fn canonical(&self, edge: u64) -> u64 {
        edge.min((!edge).reverse_bits() >> edge.leading_zeros())
    }

    fn index(&self, &edge: &u64) -> Option<usize> {
        self.is_indexed.then_some(edge as usize)
    }
}
