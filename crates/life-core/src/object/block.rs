//! Steps a list of cells under a 3 x 3 table, which for a small object beats any engine.

use std::ops::Range;

use smallvec::SmallVec;

use crate::geometry::Cell;
use crate::rule::Rule;
use crate::rule::block::{CENTRE, Table};

/// A two-state or Generations rule on the 3 x 3 block, without B0, on the open plane.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BlockStepper {
    table: Table,
    states: u16,
    /// The bits of a block that the rule looks at.
    pub mask: u16,
}

impl BlockStepper {
    /// `None` for any other rule.
    pub(crate) fn new(rule: &Rule) -> Option<Self> {
        let block = rule.block()?;
        let fits = block.colours() == 1 && !block.table().next(0) && rule.grid().is_open();
        fits.then(|| Self {
            table: block.table(),
            states: block.states(),
            mask: block.mask() | CENTRE,
        })
    }

    /// Whether any two cells that touch, even at a corner, see each other.
    pub(super) fn joins_all_neighbours(&self) -> bool {
        self.states == 2 && self.mask == 0o777
    }

    /// Whether the middle of a block with these live cells is alive next, unless it is dying.
    pub(crate) fn lives(&self, alive: u16) -> bool {
        self.table.next(alive)
    }

    /// The next state of a block's middle cell.
    #[inline]
    pub(crate) fn next_state(&self, block: &Block) -> u8 {
        match block.state {
            0 | 1 if self.lives(block.alive) => 1,
            0 => 0,
            last if u16::from(last) + 1 == self.states => 0,
            state => state + 1,
        }
    }

    /// The next generation. No cell may be near the ends of `i64`.
    pub(crate) fn step(&self, cells: &[Cell]) -> Vec<Cell> {
        let mut next = Vec::with_capacity(cells.len() + 8);
        for_each_block(cells, |block| {
            let state = self.next_state(block);
            if state != 0 {
                next.push(Cell {
                    x: block.x,
                    y: block.y,
                    state,
                });
            }
        });
        next
    }
}

/// The 3 x 3 cells round (`x`, `y`), as the bits of a [`Table`]'s index.
pub(crate) struct Block {
    pub x: i64,
    pub y: i64,
    /// That of the middle cell.
    pub state: u8,
    /// The cells of state 1.
    pub alive: u16,
    /// The cells of any state but 0.
    occupied: u16,
    /// For each row from the top, the indices of the listed cells to the right of the block.
    ahead: [Range<usize>; 3],
}

impl Block {
    /// The index in the list, and the bit in the block, of each cell that is not dead.
    pub(super) fn members(&self) -> impl Iterator<Item = (usize, u16)> {
        (0..3).flat_map(move |row| {
            let bits = (0..3).map(move |column| 1 << (3 * (2 - row) + column));
            let from_right = bits.filter(|bit| self.occupied & bit != 0).enumerate();
            from_right.map(move |(back, bit)| (self.ahead[row].start - 1 - back, bit))
        })
    }
}

/// Visits, in reading order, each block that holds any of the cells.
#[inline]
pub(crate) fn for_each_block(cells: &[Cell], mut visit: impl FnMut(&Block)) {
    let mut rows = SmallVec::<[(i64, Range<usize>); 32]>::new();
    for row in cells.chunk_by(|a, b| a.y == b.y) {
        let start = rows.last().map_or(0, |last| last.1.end);
        rows.push((row[0].y, start..start + row.len()));
    }
    let mut rows = &rows[..];
    let mut y = i64::MIN;
    while let Some(&(top, _)) = rows.first() {
        y = y.max(top - 1);
        let mut ahead = [0..0, 0..0, 0..0];
        for (at, cells) in rows.iter().take_while(|row| row.0 <= y + 1) {
            ahead[(at + 1 - y) as usize] = cells.clone();
        }
        slide(cells, y, ahead, &mut visit);
        if top < y {
            rows = &rows[1..];
        }
        y += 1;
    }
}

/// Moves a block along row `y`, jumping over the stretches where it would be empty.
#[inline]
fn slide(cells: &[Cell], y: i64, ahead: [Range<usize>; 3], visit: &mut impl FnMut(&Block)) {
    let mut block = Block {
        x: 0,
        y,
        state: 0,
        alive: 0,
        occupied: 0,
        ahead,
    };
    let head = |row: &Range<usize>| {
        if row.is_empty() {
            i64::MAX
        } else {
            cells[row.start].x
        }
    };
    let mut heads = block.ahead.each_ref().map(head);
    let mut east_state = 0;
    loop {
        block.occupied = block.occupied << 1 & 0o666;
        block.alive = block.alive << 1 & 0o666;
        block.state = std::mem::take(&mut east_state);
        block.x = match (block.occupied, heads[0].min(heads[1]).min(heads[2])) {
            (0, i64::MAX) => return,
            (0, next) => next - 1,
            _ => block.x + 1,
        };
        for (row, ahead) in block.ahead.iter_mut().enumerate() {
            if heads[row] == block.x + 1 {
                let state = cells[ahead.start].state;
                let bit = 0o100 >> (3 * row);
                block.occupied |= bit;
                if state == 1 {
                    block.alive |= bit;
                }
                if row == 1 {
                    east_state = state;
                }
                ahead.start += 1;
                heads[row] = head(ahead);
            }
        }
        visit(&block);
    }
}
