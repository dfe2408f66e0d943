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

/// From which neighbours a wall kills a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Walls {
    /// There is no wall among the cells to be stepped, which saves most of the work.
    Absent,
    /// All eight.
    Moore,
    /// The places of the 3 x 3 block whose words are all ones.
    Masked([[u64; 3]; 3]),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Marks {
    walls: Walls,
    /// If not, only the walls are kept, and every other cell becomes 0 or 1.
    has_trails: bool,
}

/// Whether there is a wall among some cells, given their planes 1 and 2.
pub(super) fn has_walls(low: &[u64], high: &[u64]) -> bool {
    let walls = low
        .iter()
        .zip(high)
        .fold(0, |walls, (low, high)| walls | (low & high));
    walls != 0
}

/// One row's planes 1 and 2, and the walls to the west of each cell, on it and to its east.
#[derive(Clone, Copy)]
struct Row<L> {
    upper_planes: [L; 2],
    walls: [L; 3],
    any_wall: L,
}

impl<S: Simd, V: SimdInt<S, Element = u64>> Row<Lanes<S, V>> {
    #[inline(always)]
    fn new([low, high]: [[Lanes<S, V>; 3]; 2]) -> Self {
        let walls = [low[0] & high[0], low[1] & high[1], low[2] & high[2]];
        Self {
            upper_planes: [low[1], high[1]],
            walls,
            any_wall: walls[0] | walls[1] | walls[2],
        }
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
        let walls = if mask == 0o757 {
            Walls::Moore
        } else {
            Walls::Masked(neighbours)
        };
        Self { walls, has_trails }
    }

    /// For cells that are known to hold a wall or not. Walls never come or go in a step.
    pub(super) fn given(mut self, has_walls: bool) -> Self {
        if !has_walls {
            self.walls = Walls::Absent;
        }
        self
    }

    /// For a layout that swaps rows and columns.
    #[cfg(feature = "bitboard")]
    pub(super) fn transposed(mut self) -> Self {
        if let Walls::Masked(masks) = &mut self.walls {
            let before = *masks;
            for place in 0..9 {
                masks[place / 3][place % 3] = before[place % 3][place / 3];
            }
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
        if self.walls == Walls::Absent {
            for y in 0..count {
                let [low, high] = upper_planes(rows, y + 1);
                let [was_alive, is_alive] = alive(rows, y);
                put(rows, y, self.planes(was_alive, is_alive, [low[1], high[1]]));
            }
            return;
        }
        let mut above = Row::new(upper_planes(rows, 0));
        let mut middle = Row::new(upper_planes(rows, 1));
        for y in 0..count {
            let below = Row::new(upper_planes(rows, y + 2));
            let beside_wall = match self.walls {
                Walls::Masked(masks) => {
                    above.walls_among(masks[0])
                        | middle.walls_among(masks[1])
                        | below.walls_among(masks[2])
                }
                _ => above.any_wall | middle.any_wall | below.any_wall,
            };
            let [was_alive, lives] = alive(rows, y);
            let is_alive = lives.without((was_alive & beside_wall) | middle.walls[1]);
            put(
                rows,
                y,
                self.planes(was_alive, is_alive, middle.upper_planes),
            );
            above = middle;
            middle = below;
        }
    }

    /// The next three planes, given the present planes 1 and 2.
    #[inline(always)]
    fn planes<S: Simd, V: SimdInt<S, Element = u64>>(
        &self,
        was_alive: Lanes<S, V>,
        is_alive: Lanes<S, V>,
        [low, high]: [Lanes<S, V>; 2],
    ) -> [Lanes<S, V>; 3] {
        if !self.has_trails {
            return [is_alive, low & high, low & high];
        }
        let flips = was_alive ^ is_alive;
        let next_low = low ^ (flips & ((was_alive | low) ^ high));
        let next_high = high ^ (flips & was_alive.select(low, high));
        [is_alive, next_low, next_high]
    }
}
