//! A board's cells, and the questions that only read them.

use std::hash::{Hash, Hasher};

use parlour_base::Random;

use crate::geometry::Rect;
use crate::kernel::Window;
use crate::kernel::lanes::{best_level, with_simd};
use crate::pattern::strips::ones;

pub(super) const SIDE: usize = 64;

/// The coordinate of the first row and of the first column.
pub(super) const FIRST: i64 = -32;

/// The row or column that a coordinate wraps to.
#[inline]
pub(super) fn index(coordinate: i64) -> usize {
    coordinate.wrapping_sub(FIRST) as usize % SIDE
}

/// A torus of 64 x 64 cells that is `Copy` and never allocates, for trying millions of small patterns.
///
/// Coordinates go from -32 to 31, and any others wrap round. The [module's page](crate::board) is its
/// guide.
///
/// ```
/// # use life_core::Board;
/// let glider: Board = "bo$2bo$3o!".parse()?;
/// let mut board = glider;
/// board.advance(4);
/// assert_eq!(board, glider.translate(1, 1));
/// # Ok::<(), life_core::board::BoardError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Board(pub(super) Window);

impl Board {
    /// The board with no live cell.
    pub const EMPTY: Self = Self(Window::EMPTY);

    /// The board with these rows, from the top. A word's lowest bit is its leftmost cell.
    ///
    /// ```
    /// # use life_core::Board;
    /// let board = Board::from_rows([1; 64]);
    /// assert!(board.get(-32, 7) && board.rows() == [1; 64]);
    /// ```
    #[inline]
    pub fn from_rows(rows: [u64; 64]) -> Self {
        let mut board = Self::EMPTY;
        for (y, row) in rows.into_iter().enumerate() {
            *board.0.row_mut(y) = row;
        }
        board
    }

    /// The rows, as [`from_rows`](Self::from_rows) takes them.
    #[inline]
    pub fn rows(&self) -> [u64; 64] {
        std::array::from_fn(|y| self.0.row(y))
    }

    /// Whether a cell is alive.
    #[inline]
    pub fn get(&self, x: i64, y: i64) -> bool {
        self.0.row(index(y)) >> index(x) & 1 == 1
    }

    /// Makes a cell alive or dead.
    ///
    /// ```
    /// # use life_core::Board;
    /// let mut board = Board::EMPTY;
    /// board.set(32, 0, true);
    /// assert!(board.get(-32, 0));
    /// ```
    #[inline]
    pub fn set(&mut self, x: i64, y: i64, alive: bool) {
        let row = self.0.row_mut(index(y));
        *row &= !(1 << index(x));
        *row |= u64::from(alive) << index(x);
    }

    /// The `(x, y)` of each live cell, in reading order. Such pairs also `collect` into a board.
    pub fn cells(&self) -> impl Iterator<Item = (i64, i64)> + use<> {
        let rows = (FIRST..).zip(self.rows());
        rows.flat_map(|(y, row)| ones(row).map(move |column| (FIRST + i64::from(column), y)))
    }

    /// Whether every cell is dead.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.live_columns() == 0
    }

    /// The number of live cells.
    pub fn population(&self) -> u32 {
        with_simd!(best_level(), _simd => {
            let mut population = 0;
            for word in self.words() {
                population += word.count_ones();
            }
            population
        })
    }

    /// The smallest rectangle round the live cells that does not cross the seam.
    ///
    /// ```
    /// # use life_core::{Board, Rect};
    /// let board: Board = [(-3, 0), (4, 1)].into_iter().collect();
    /// assert_eq!(board.bounds(), Some(Rect::new(-3, 0, 8, 2)));
    /// ```
    pub fn bounds(&self) -> Option<Rect> {
        let span = |live: u64| {
            let first = live.trailing_zeros();
            let last = live.checked_ilog2()?;
            Some((FIRST + i64::from(first), u64::from(last - first + 1)))
        };
        let (x, width) = span(self.live_columns())?;
        let (y, height) = span(self.live_rows())?;
        Some(Rect::new(x, y, width, height))
    }

    /// Whether a cell is alive in the outermost rows or columns, where the edges are joined.
    ///
    /// Under a rule without B0, a step from a board that does not touch its seam is the same as on
    /// the open plane.
    #[inline]
    pub fn touches_seam(&self) -> bool {
        const EDGES: u64 = 1 | 1 << (SIDE - 1);
        self.0.row(0) | self.0.row(SIDE - 1) | (self.live_columns() & EDGES) != 0
    }

    /// Whether every cell of `alive` is alive here, and every cell of `dead` is dead.
    ///
    /// ```
    /// # use life_core::Board;
    /// let block: Board = "2o$2o!".parse()?;
    /// let rim = block.halo() - block;
    /// assert!((block | block.translate(9, 0)).contains(&block, &rim));
    /// assert!(!(block | block.translate(2, 0)).contains(&block, &rim));
    /// # Ok::<(), life_core::board::BoardError>(())
    /// ```
    pub fn contains(&self, alive: &Self, dead: &Self) -> bool {
        with_simd!(best_level(), _simd => {
            let mut wrong = 0;
            for at in 0..SIDE {
                let cells = self.words()[at];
                wrong |= (alive.words()[at] & !cells) | (dead.words()[at] & cells);
            }
            wrong == 0
        })
    }

    /// Whether any cell is alive on both boards.
    #[inline]
    pub fn intersects(&self, other: &Self) -> bool {
        !(*self & *other).is_empty()
    }

    /// A quick 64-bit hash of the cells in their places, the same on every platform. It is also what
    /// `Hash` feeds to a hasher.
    pub fn fingerprint(&self) -> u64 {
        /// One for each word, so that equal rows in different places hash differently.
        const KEYS: [[u64; 2]; SIDE] = {
            let mut random = Random::new(0);
            let mut keys = [[0; 2]; SIDE];
            let mut at = 0;
            while at < SIDE {
                keys[at] = [random.word(), random.word() | 1];
                at += 1;
            }
            keys
        };
        let mut sum: u64 = 0;
        for (word, [mask, factor]) in self.words().iter().zip(KEYS) {
            let product = u128::from(word ^ mask) * u128::from(factor);
            sum = sum.wrapping_add(product as u64 ^ (product >> 64) as u64);
        }
        sum
    }

    /// The rows in the window's own order, for work in which the order does not matter.
    #[inline(always)]
    pub(super) fn words(&self) -> &[u64] {
        self.0.0.as_flattened()
    }

    #[inline(always)]
    pub(super) fn words_mut(&mut self) -> &mut [u64] {
        self.0.0.as_flattened_mut()
    }

    /// A bit for each column that has a live cell.
    #[inline]
    fn live_columns(&self) -> u64 {
        self.words().iter().fold(0, |any, word| any | word)
    }

    /// A bit for each row that has a live cell.
    pub(super) fn live_rows(&self) -> u64 {
        with_simd!(best_level(), _simd => {
            let mut rows = 0;
            for y in 0..SIDE {
                rows |= u64::from(self.0.row(y) != 0) << y;
            }
            rows
        })
    }
}

impl Default for Board {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl Hash for Board {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.fingerprint());
    }
}

impl FromIterator<(i64, i64)> for Board {
    fn from_iter<I: IntoIterator<Item = (i64, i64)>>(cells: I) -> Self {
        let mut board = Self::EMPTY;
        for (x, y) in cells {
            board.set(x, y, true);
        }
        board
    }
}
