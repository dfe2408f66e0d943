//! The least and the greatest isotropic rule under which a pattern evolves just as it does.

use parlour_base::Budget;

use crate::geometry::Cell;
use crate::object::block::for_each_block;
use crate::object::cells::state_at;
use crate::object::stepper::Parity;
use crate::rule::block::CENTRE;
use crate::rule::{Grid, LinearMap, Neighbourhood, Rule};

/// The block whose nine cells are all alive.
const FULL: u16 = 0o777;

/// The work of finding the blocks round one cell.
const CELL_WORK: u64 = 2;

/// Which 3 x 3 blocks a rule has been asked about.
#[derive(Clone, Debug)]
pub(super) struct UsedBlocks {
    rule: Rule,
    blocks: Box<[bool; 512]>,
}

impl UsedBlocks {
    /// `None` unless the rule is made of births and survivals on the 3 x 3 block.
    pub(super) fn new(rule: &Rule) -> Option<Self> {
        rule.block().filter(|block| block.colours() == 1)?;
        let mut used = Self {
            rule: rule.clone(),
            blocks: Box::new([false; 512]),
        };
        // The background must stay as it is, dead or flashing.
        used.blocks[0] = true;
        used.blocks[usize::from(FULL)] = rule.background_alive(true);
        Some(used)
    }

    /// Takes in the cells of one generation.
    pub(super) fn add(&mut self, cells: &[Cell], parity: Parity, budget: &mut Budget) {
        budget.spend(CELL_WORK * cells.len() as u64);
        let is_inverted = self.rule.background_alive(parity == Parity::Odd);
        let inversion = if is_inverted { FULL } else { 0 };
        let grid = self.rule.grid();
        let mut note = |state: u8, alive: u16| {
            // A dying cell does not ask.
            self.blocks[usize::from(alive ^ inversion)] |= state <= 1;
        };
        for_each_block(cells, |block| {
            if is_inner(grid, block.x, block.y) {
                note(block.state, block.alive);
            }
        });
        if grid.is_open() {
            return;
        }
        for cell in cells {
            for (x, y) in around(cell.x, cell.y).filter_map(|(x, y)| grid.source(x, y)) {
                if !is_inner(grid, x, y) {
                    note(state_at(cells, (x, y)), block_at_edge(cells, grid, x, y));
                }
            }
        }
    }

    /// A transition that came up, in any orientation, keeps its outcome. The others are all off in
    /// the least rule and all on in the greatest. `None` if the rule is not isotropic.
    pub(super) fn least_and_greatest(&self) -> Option<[Rule; 2]> {
        let block_rule = self.rule.block()?;
        let maps = self.rule.symmetry().maps();
        let (neighbourhood, mask) = match maps.clone().count() {
            8 => (Neighbourhood::Moore, FULL),
            12 => (Neighbourhood::Hexagonal, block_rule.mask() | CENTRE),
            _ => return None,
        };
        let mut fixed = [false; 512];
        for block in (0..=FULL).filter(|&block| self.blocks[usize::from(block)]) {
            for map in maps.clone() {
                fixed[usize::from(image(block & mask, map))] = true;
            }
        }
        let with_others = |free: bool| {
            let lives = |block: u16| {
                if fixed[usize::from(block & mask)] {
                    block_rule.table().next(block)
                } else {
                    free
                }
            };
            let rule = self.rule.with_isotropic_table(neighbourhood, lives)?;
            Some(rule.with_grid(self.rule.grid()))
        };
        Some([with_others(false)?, with_others(true)?])
    }
}

/// The nine places of a block, in reading order.
fn around(x: i64, y: i64) -> impl Iterator<Item = (i64, i64)> {
    (0..9).map(move |at| (x + at % 3 - 1, y + at / 3 - 1))
}

/// Whether the whole block round a place is on the grid.
fn is_inner(grid: Grid, x: i64, y: i64) -> bool {
    grid.contains(x - 1, y - 1) && grid.contains(x + 1, y + 1)
}

fn block_at_edge(cells: &[Cell], grid: Grid, x: i64, y: i64) -> u16 {
    around(x, y).fold(0, |bits, (x, y)| {
        let is_alive = grid.source(x, y).is_some_and(|at| state_at(cells, at) == 1);
        bits << 1 | u16::from(is_alive)
    })
}

/// A block turned or mirrored. Its lowest bit is the cell at (1, 1), and the next the one at (0, 1).
fn image(block: u16, map: LinearMap) -> u16 {
    let bits = (0..9).filter(|bit| block >> bit & 1 == 1);
    let places = bits.map(|bit| map.apply((1 - bit % 3, 1 - bit / 3)));
    places.map(|(x, y)| 1 << (1 - x + 3 * (1 - y))).sum()
}
