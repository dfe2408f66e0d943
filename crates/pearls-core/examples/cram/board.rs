//! Cram: the players take turns to lay a domino on two free cells.

use pearls_core::{Convention, Impartial, Outcome};

/// A position is the set of free cells, a bit each, row by row. The rows are the short side.
#[derive(Clone, Debug)]
pub(crate) struct Cram {
    width: u32,
    pub(crate) empty_board: u64,
    first_column: u64,
    last_column: u64,
    /// The row of each cell, and each possible row as a column.
    row_of: [u8; 64],
    as_column: [u64; 256],
    /// Shifts that fold 32 rows on to the first. Only a board of one column has more.
    folds: [u32; 5],
    /// For a mirror image: each column of the left half, and how far it is from its twin.
    swaps: [(u64, u32); 4],
    convention: Convention,
}

impl Cram {
    /// `None` unless the board has 1 to 64 cells.
    pub(crate) fn new(rows: u32, columns: u32, convention: Convention) -> Option<Self> {
        let cells = rows
            .checked_mul(columns)
            .filter(|cells| (1..=64).contains(cells))?;
        let width = rows.min(columns);
        let first_column = (0..cells)
            .step_by(width as usize)
            .map(|cell| 1 << cell)
            .sum();
        Some(Self {
            width,
            empty_board: u64::MAX >> (64 - cells),
            first_column,
            last_column: first_column << (width - 1),
            row_of: std::array::from_fn(|cell| (cell as u32 / width) as u8),
            as_column: std::array::from_fn(|row| {
                (0..width)
                    .map(|at| (row as u64 >> at & 1) << (at * width))
                    .sum()
            }),
            folds: [1, 2, 4, 8, 16].map(|rows| if rows * width < 64 { rows * width } else { 0 }),
            swaps: [0, 1, 2, 3].map(|at| {
                if at < width / 2 {
                    (first_column << at, width - 1 - 2 * at)
                } else {
                    (0, 0)
                }
            }),
            convention,
        })
    }

    /// The cells right of, left of, below and above some cells.
    fn beside(&self, cells: u64) -> [u64; 4] {
        let right = (cells & !self.last_column) << 1;
        let left = (cells & !self.first_column) >> 1;
        [right, left, cells << self.width, cells >> self.width]
    }

    fn around(&self, cells: u64) -> u64 {
        self.beside(cells)
            .into_iter()
            .fold(0, |all, side| all | side)
    }

    /// Drops cells that change nothing. A *leaf* has one free neighbour, its *hub*. A hub needs
    /// only one leaf, and a cell among hubs alone is as good to them as their leaves.
    fn reduced(&self, mut free: u64) -> u64 {
        loop {
            let [a, b, c, d] = self.beside(free);
            let leaves = free & (a ^ b ^ c ^ d) & !((a | b) & (c | d));
            let mut hubs = 0;
            let mut spare = 0;
            for (side, next) in self.beside(leaves).into_iter().enumerate() {
                spare |= self.beside(next & free & hubs)[side ^ 1];
                hubs |= next & free;
            }
            let plain = free & !leaves & !hubs;
            spare |= plain & !self.around(plain);
            if spare == 0 {
                return free;
            }
            free &= !spare;
        }
    }

    /// The cells whose link to the right can be ignored. If two opposite corners of a free square
    /// have no other neighbours, they serve the other two just as a leaf each would.
    fn needless_links(&self, free: u64) -> u64 {
        let [has_left, has_right, has_above, has_below] = self.beside(free);
        let top = free & has_below & !has_above;
        let bottom = free & has_above & !has_below;
        let left = has_right & !has_left;
        let right = has_left & !has_right;
        let falling = top & left & (bottom & right) >> (self.width + 1);
        let rising = (top & right) >> 1 & (bottom & left) >> self.width;
        (falling | rising) | (falling | rising) << self.width
    }

    /// Moves the cells into the first corner, and returns them with their rows and columns.
    fn aligned(&self, free: u64) -> (u64, u32, u32) {
        let row = |cell: u32| u32::from(self.row_of[cell as usize]);
        let top = row(free.trailing_zeros());
        let bottom = row(free.ilog2());
        let fold = |rows: u64, shift: &u32| rows | rows >> shift;
        let rows = free >> (top * self.width);
        let used = self.folds.iter().fold(rows, fold) & ((1 << self.width) - 1);
        let left = used.trailing_zeros();
        (
            free >> (top * self.width + left),
            bottom - top + 1,
            used.ilog2() - left + 1,
        )
    }

    fn half_turn(&self, free: u64, rows: u32, columns: u32) -> u64 {
        free.reverse_bits() >> (64 - (rows - 1) * self.width - columns)
    }

    /// The least of the four images that keep rows as rows.
    fn least_image(&self, free: u64, rows: u32, columns: u32) -> u64 {
        let swap = |free: u64, &(column, distance): &(u64, u32)| {
            let differ = (free ^ free >> distance) & column;
            free ^ differ ^ differ << distance
        };
        let mirror = self.swaps.iter().fold(free, swap) >> (self.width - columns);
        let least = |image: u64| image.min(self.half_turn(image, rows, columns));
        least(free).min(least(mirror))
    }
}

impl Impartial for Cram {
    type Position = u64;

    fn options(&self, &free: &u64) -> impl Iterator<Item = u64> {
        let [_, has_right, _, has_below] = self.beside(free);
        let mut across = free & has_right;
        let mut down = free & has_below;
        std::iter::from_fn(move || {
            let (starts, step) = if across != 0 {
                (&mut across, 1)
            } else {
                (&mut down, self.width)
            };
            let cell = *starts & starts.wrapping_neg();
            *starts ^= cell;
            (cell != 0).then(|| self.reduced(free ^ cell ^ cell << step))
        })
    }

    fn convention(&self) -> Convention {
        self.convention
    }

    fn components(&self, &free: &u64) -> Option<impl Iterator<Item = u64>> {
        let mut rest = free;
        let cut = self.needless_links(free);
        let links = !self.last_column & !cut;
        Some(std::iter::from_fn(move || {
            let mut part = rest & rest.wrapping_neg();
            let mut before = 0;
            while part != before {
                before = part;
                let across = (part & links) << 1 | part >> 1 & links;
                part |= rest & (across | part << self.width | part >> self.width);
            }
            rest ^= part;
            (part != 0).then(|| if cut == 0 { part } else { self.reduced(part) })
        }))
    }

    fn canonical(&self, free: u64) -> u64 {
        if free == 0 {
            return 0;
        }
        let (free, rows, columns) = self.aligned(free);
        let transposed = || {
            let row = |at: u32| (free >> (at * self.width)) as usize & ((1 << self.width) - 1);
            let free = (0..rows).map(|at| self.as_column[row(at)] << at).sum();
            self.least_image(free, columns, rows)
        };
        match rows.cmp(&columns) {
            std::cmp::Ordering::Less => transposed(),
            std::cmp::Ordering::Equal => transposed().min(self.least_image(free, rows, columns)),
            std::cmp::Ordering::Greater => self.least_image(free, rows, columns),
        }
    }

    /// Cells and moves make a board harder. Free squares of 2 x 2 do less so, as their moves often
    /// leave the same.
    fn size(&self, &free: &u64) -> usize {
        let [_, has_right, _, has_below] = self.beside(free);
        let across = free & has_right;
        let down = free & has_below;
        let squares = (across & across >> self.width).count_ones();
        (2 * (free.count_ones() + across.count_ones() + down.count_ones()) - squares) as usize
    }

    /// If a half turn keeps the board, the second player copies each move, unless the first can
    /// take the middle.
    fn known_outcome(&self, &free: &u64) -> Option<Outcome> {
        let is_palindrome = free != 0
            && free.reverse_bits() >> free.leading_zeros() == free >> free.trailing_zeros();
        if !is_palindrome || self.convention == Convention::Misere {
            return None;
        }
        let (free, rows, columns) = self.aligned(free);
        let has_middle = free >> (rows / 2 * self.width + columns / 2) & 1 == 1;
        match (rows % 2 + columns % 2, has_middle) {
            _ if free != self.half_turn(free, rows, columns) => None,
            (0, _) | (_, false) => Some(Outcome::Losing),
            (1, true) => Some(Outcome::Winning),
            _ => None,
        }
    }
}
