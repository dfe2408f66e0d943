//! History's marks, as a few gates on top of the plain rule's step.
//!
//! Odd states are alive, so plane 0 is stepped as under the plain rule. A second pass then lets the
//! walls act, and changes the other two planes where a cell was born or has died:
//!
//! ```text
//! state                     0   1   2   3   4   5   6 (a wall)
//! after a birth or death    1   2   1   4   3   4
//! ```

use fearless_simd::{Simd, SimdInt};

use super::lanes::Lanes;

/// Which places of the 3 x 3 block a wall kills from, as words of all ones or all zeros.
#[derive(Clone, Copy, Debug)]
pub(super) struct Marks {
    neighbours: [[u64; 3]; 3],
    /// Whether that is all eight, which needs no masks.
    is_moore: bool,
    /// If not, only the walls are kept, and every other cell becomes 0 or 1.
    has_trails: bool,
}

/// One row's planes 1 and 2, and the walls to the west of each cell, on it and to its east.
#[derive(Clone, Copy)]
struct Row<L> {
    upper_planes: [L; 2],
    walls: [L; 3],
}

impl<S: Simd, V: SimdInt<S, Element = u64>> Row<Lanes<S, V>> {
    #[inline(always)]
    fn new([low, high]: [[Lanes<S, V>; 3]; 2]) -> Self {
        Self {
            upper_planes: [low[1], high[1]],
            walls: [low[0] & high[0], low[1] & high[1], low[2] & high[2]],
        }
    }

    #[inline(always)]
    fn any_wall(self) -> Lanes<S, V> {
        self.walls[0] | self.walls[1] | self.walls[2]
    }

    #[inline(always)]
    fn walls_among(self, masks: [u64; 3]) -> Lanes<S, V> {
        let [west, middle, east] = self.walls;
        (west & west.filled(masks[0]))
            | (middle & middle.filled(masks[1]))
            | (east & east.filled(masks[2]))
    }
}

impl Marks {
    /// The units of work that they add to a generation of a window.
    pub(super) const COST: u64 = 2;

    /// `mask` has the neighbours' bits of a block, in reading order from the highest.
    pub(super) fn new(mask: u16, has_trails: bool) -> Self {
        let mut neighbours = [[0; 3]; 3];
        for (place, word) in neighbours.as_flattened_mut().iter_mut().enumerate() {
            *word = u64::from(mask >> (8 - place) & 1).wrapping_neg();
        }
        Self {
            neighbours,
            is_moore: mask == 0o757,
            has_trails,
        }
    }

    /// For a layout that swaps rows and columns.
    #[cfg(feature = "bitboard")]
    pub(super) fn transposed(mut self) -> Self {
        let before = self.neighbours;
        for place in 0..9 {
            self.neighbours[place / 3][place % 3] = before[place % 3][place / 3];
        }
        self
    }

    /// Makes the three planes of `count` rows.
    ///
    /// `upper_planes` gives planes 1 and 2 of `count + 2` rows, each as west neighbours, cells and
    /// east neighbours. For a row that is made, `alive` gives plane 0 before and after the plain
    /// rule's step. No row is asked for after `put` has been given its number.
    #[inline(always)]
    pub(super) fn step<S: Simd, V: SimdInt<S, Element = u64>, T: ?Sized>(
        &self,
        rows: &mut T,
        count: usize,
        upper_planes: impl Fn(&T, usize) -> [[Lanes<S, V>; 3]; 2],
        alive: impl Fn(&T, usize) -> [Lanes<S, V>; 2],
        put: impl Fn(&mut T, usize, [Lanes<S, V>; 3]),
    ) {
        let mut above = Row::new(upper_planes(rows, 0));
        let mut middle = Row::new(upper_planes(rows, 1));
        for y in 0..count {
            let below = Row::new(upper_planes(rows, y + 2));
            let beside_wall = if self.is_moore {
                above.any_wall() | middle.any_wall() | below.any_wall()
            } else {
                above.walls_among(self.neighbours[0])
                    | middle.walls_among(self.neighbours[1])
                    | below.walls_among(self.neighbours[2])
            };
            let [was_alive, lives] = alive(rows, y);
            let [low, high] = middle.upper_planes;
            let is_alive = lives.without(was_alive.select(beside_wall, middle.walls[1]));
            let flips = was_alive ^ is_alive;
            let is_marked = low | high;
            let flipped_low = was_alive.select(was_alive.without(is_marked), high);
            let next_low = flips.select(flipped_low, low);
            let next_high = flips.select(was_alive & is_marked, high);
            let next = if self.has_trails {
                [is_alive, next_low, next_high]
            } else {
                [is_alive, middle.walls[1], middle.walls[1]]
            };
            put(rows, y, next);
            above = middle;
            middle = below;
        }
    }
}
