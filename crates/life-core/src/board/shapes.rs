//! Boards as shapes: halos, convolutions, matches and connected parts.

use super::cells::{Board, FIRST, SIDE};
use crate::kernel::lanes::{best_level, with_simd};
use crate::pattern::strips::ones;

impl Board {
    /// The live cells and all their eight neighbours: the cells that they can affect in one step.
    ///
    /// ```
    /// # use life_core::Board;
    /// assert_eq!("2o$2o!".parse::<Board>()?.halo().population(), 16);
    /// # Ok::<(), life_core::board::BoardError>(())
    /// ```
    #[must_use]
    pub fn halo(&self) -> Self {
        let mut halo = *self;
        halo.0.spread_on_torus();
        halo
    }

    /// A copy of one board moved by each live cell of the other, all laid over each other.
    ///
    /// With one board turned by half a turn, it gives every offset at which the two overlap. It takes
    /// time in proportion to the smaller population.
    ///
    /// ```
    /// # use life_core::Board;
    /// let row: Board = "3o!".parse()?;
    /// let block: Board = "2o$2o!".parse()?;
    /// let overlaps = row.convolve(&block.rotate(2));
    /// assert_eq!(overlaps.population(), 8);
    /// assert!(overlaps.cells().all(|(x, y)| block.translate(x, y).intersects(&row)));
    /// # Ok::<(), life_core::board::BoardError>(())
    /// ```
    #[must_use]
    pub fn convolve(&self, other: &Self) -> Self {
        if self.population() < other.population() {
            other.copied_to_each_cell_of(self)
        } else {
            self.copied_to_each_cell_of(other)
        }
    }

    /// Every offset by which `alive` and `dead` can be moved so that this board
    /// [contains](Self::contains) them.
    ///
    /// ```
    /// # use life_core::Board;
    /// let block: Board = "2o$2o!".parse()?;
    /// let board = block.translate(7, -3);
    /// assert!(board.find(&block, &(block.halo() - block)).cells().eq([(7, -3)]));
    /// # Ok::<(), life_core::board::BoardError>(())
    /// ```
    #[must_use]
    pub fn find(&self, alive: &Self, dead: &Self) -> Self {
        let lacks_a_cell = (!*self).convolve(&alive.rotate(2));
        let has_a_cell_too_many = self.convolve(&dead.rotate(2));
        !(lacks_a_cell | has_a_cell_too_many)
    }

    /// The groups of live cells that touch at sides or corners, across the seam too, in the reading
    /// order of their first cells.
    ///
    /// ```
    /// # use life_core::Board;
    /// let board: Board = "2o3bo$2o3bo$5bo!".parse()?;
    /// assert!(board.parts().map(|part| part.population()).eq([4, 3]));
    /// # Ok::<(), life_core::board::BoardError>(())
    /// ```
    pub fn parts(&self) -> impl Iterator<Item = Self> + use<> {
        let mut rest = *self;
        std::iter::from_fn(move || {
            let part = rest.connected_to(&rest.first_cell()?);
            rest -= part;
            Some(part)
        })
    }

    /// The [parts](Self::parts) that have a cell in common with `seed`.
    #[must_use]
    pub fn connected_to(&self, seed: &Self) -> Self {
        let mut reached = *self & *seed;
        loop {
            let wider = reached.halo() & *self;
            if wider == reached {
                return reached;
            }
            reached = wider;
        }
    }

    fn first_cell(&self) -> Option<Self> {
        let y = ones(self.live_rows()).next()? as usize;
        let mut cell = Self::EMPTY;
        *cell.0.row_mut(y) = 1 << self.0.row(y).trailing_zeros();
        Some(cell)
    }

    fn copied_to_each_cell_of(&self, offsets: &Self) -> Self {
        // With the rows twice over, a vertical move is only a choice of where to start.
        let twice = [self.rows(); 2];
        let twice = twice.as_flattened();
        let mut sum = [0; SIDE];
        let live_rows = offsets.live_rows();
        // Row or column `index` is an offset of `index + FIRST`.
        let offset = |index: u32| (i64::from(index) + FIRST).rem_euclid(SIDE as i64) as u32;
        with_simd!(best_level(), _simd => for y in ones(live_rows) {
            let moved_down = &twice[SIDE - offset(y) as usize..][..SIDE];
            for x in ones(offsets.0.row(y as usize)) {
                for (sum, row) in sum.iter_mut().zip(moved_down) {
                    *sum |= row.rotate_left(offset(x));
                }
            }
        });
        Self::from_rows(sum)
    }
}
