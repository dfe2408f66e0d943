//! Moving, turning and mirroring a board, about (0, 0) and across its seam.

use super::cells::{Board, SIDE};
use crate::pattern::Reflection;

impl Board {
    /// Moves every cell right by `dx` and down by `dy`.
    #[must_use]
    #[inline]
    pub fn translate(&self, dx: i64, dy: i64) -> Self {
        let right = dx.rem_euclid(SIDE as i64) as u32;
        let down = dy.rem_euclid(SIDE as i64) as usize;
        let mut moved = Self::EMPTY;
        for y in 0..SIDE {
            *moved.0.row_mut(y) = self.0.row((y + SIDE - down) % SIDE).rotate_left(right);
        }
        moved
    }

    /// Turns the cells clockwise about (0, 0): a quarter turn takes (x, y) to (-y, x).
    ///
    /// ```
    /// # use life_core::Board;
    /// let board: Board = [(5, 1)].into_iter().collect();
    /// assert!(board.rotate(1).get(-1, 5));
    /// ```
    #[must_use]
    pub fn rotate(&self, quarter_turns: i32) -> Self {
        match quarter_turns.rem_euclid(4) {
            0 => *self,
            1 => self.transposed().mirrored_left_right(),
            2 => self.mirrored_left_right().mirrored_top_bottom(),
            _ => self.transposed().mirrored_top_bottom(),
        }
    }

    /// Mirrors the cells in a line through (0, 0).
    #[must_use]
    pub fn reflect(&self, reflection: Reflection) -> Self {
        match reflection {
            Reflection::LeftRight => self.mirrored_left_right(),
            Reflection::TopBottom => self.mirrored_top_bottom(),
            Reflection::Diagonal => self.transposed(),
            Reflection::AntiDiagonal => self.transposed().rotate(2),
        }
    }

    /// The board's turns and mirror images, itself first. Those that are only a moved copy of an
    /// earlier one are left out.
    ///
    /// ```
    /// # use life_core::Board;
    /// let count = |text: &str| text.parse::<Board>().unwrap().orientations().count();
    /// assert_eq!(["2o$2o!", "3o!", "bo$2bo$3o!"].map(count), [1, 2, 8]);
    /// ```
    pub fn orientations(&self) -> impl Iterator<Item = Self> + use<> {
        let sides = [*self, self.mirrored_left_right()];
        let all: [Self; 8] = std::array::from_fn(|at| sides[at / 4].rotate(at as i32));
        let shapes = all.map(|board| board.at_origin());
        let firsts = (0..8).filter(move |&at| !shapes[..at].contains(&shapes[at]));
        firsts.map(move |at| all[at])
    }

    /// Moves the top left corner of the [bounds](Self::bounds) to (0, 0).
    #[must_use]
    pub fn at_origin(&self) -> Self {
        match self.bounds() {
            Some(bounds) => self.translate(-bounds.x(), -bounds.y()),
            None => *self,
        }
    }

    /// Column -32 is its own image, as is column 0, so the reversed bits move up by one.
    fn mirrored_left_right(&self) -> Self {
        let mut image = *self;
        for word in image.words_mut() {
            *word = word.reverse_bits().rotate_left(1);
        }
        image
    }

    fn mirrored_top_bottom(&self) -> Self {
        Self::from_rows(std::array::from_fn(|y| self.0.row((SIDE - y) % SIDE)))
    }

    /// Swaps the top right and bottom left quarters of ever smaller squares.
    fn transposed(&self) -> Self {
        let mut rows = self.rows();
        for half in [32, 16, 8, 4, 2, 1] {
            let left_halves = u64::MAX / ((1 << half) + 1);
            for square in rows.chunks_exact_mut(2 * half) {
                let (top, bottom) = square.split_at_mut(half);
                for (upper, lower) in top.iter_mut().zip(bottom) {
                    let differing = (*upper >> half ^ *lower) & left_halves;
                    *upper ^= differing << half;
                    *lower ^= differing;
                }
            }
        }
        Self::from_rows(rows)
    }
}
