//! Finds shapes in a window of plain rows, at 64 places at once.
//!
//! A shape's anchor is the cell above and to the left of its bounds, so that its dead ring lies at
//! offsets from 0 up. A word starts with a bit for each of 64 anchors in a row, and each cell of
//! the shape clears those that it rules out. Few words outlive the first two or three cells.

use super::group::{Group, level_for};
use super::shapes::Shape;
use crate::pattern::Quadtree;
use crate::pattern::quadtree::LEAF_LEVEL;
use crate::pattern::strips::ones;
use crate::rule::Neighbourhood;

const EVEN_BITS: u64 = 0x5555_5555_5555_5555;

/// A copy of a shape, by its anchor's place in a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Anchor {
    pub x: u16,
    pub y: u16,
    pub shape: u32,
}

/// The state that a cell must have, by its offset from the anchor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Test {
    pub y: u16,
    pub x: u16,
    pub state: u8,
}

#[derive(Clone, Debug)]
pub(super) struct Scanner {
    /// Anchors are looked for in a node of this level, which no shape is wider than.
    pub level: u32,
    /// For each shape, its live and its dead cells alternately, so that a place is ruled out soon
    /// whether the area is dense or sparse.
    pub tests: Vec<Vec<Test>>,
    planes: usize,
    /// The rows that a test can reach, and the words of one plane in each.
    rows: usize,
    words: usize,
    /// Plane by plane, row by row.
    window: Vec<u64>,
}

impl Scanner {
    pub(super) fn new(shapes: &[Shape], neighbourhood: Neighbourhood, planes: usize) -> Self {
        let ringed = |side: fn(&Shape) -> u64| shapes.iter().map(side).max().unwrap_or(0) + 2;
        let width = ringed(|shape| shape.width);
        let height = ringed(|shape| shape.height);
        let level = level_for(width.max(height));
        let side = 1_usize << level;
        let rows = (side + height as usize).next_multiple_of(8);
        let words = side / 32 + 1;
        Self {
            level,
            tests: shapes
                .iter()
                .map(|shape| tests(shape, neighbourhood))
                .collect(),
            planes,
            rows,
            words,
            window: vec![0; planes * rows * words],
        }
    }

    /// Adds the anchors in the group's first node, and returns how many words it has looked at.
    pub(super) fn scan(
        &mut self,
        shapes: &[Shape],
        tree: &Quadtree,
        group: Group,
        found: &mut Vec<Anchor>,
    ) -> u64 {
        let side = 1 << self.level;
        self.window.fill(0);
        for (at, id) in group.into_iter().enumerate() {
            self.draw(tree, id, self.level, (at % 2 * side, at / 2 * side));
        }
        let mut work = self.window.len() as u64;
        // Nodes lie an even way from the tree's origin, and a shape's corner a cell past its anchor.
        let [left, top] = [tree.origin().0, tree.origin().1].map(|at| 1 + i64::from(at.bit(0)));
        for (shape, tests) in (0..).zip(&self.tests) {
            for y in 0..side {
                let fits =
                    |x: i64| u64::from(shapes[shape as usize].fits_at(left + x, top + y as i64));
                let fitting = EVEN_BITS * (fits(0) | fits(1) << 1);
                for x in (0..side).step_by(64) {
                    let mut anchors = fitting;
                    for test in tests {
                        anchors &= self.in_state(
                            x + usize::from(test.x),
                            y + usize::from(test.y),
                            test.state,
                        );
                        work += 1;
                        if anchors == 0 {
                            break;
                        }
                    }
                    found.extend(ones(anchors).map(|bit| Anchor {
                        x: x as u16 + bit as u16,
                        y: y as u16,
                        shape,
                    }));
                }
            }
        }
        work
    }

    /// Which of the 64 cells from (`x`, `y`) on have `state`.
    #[inline]
    fn in_state(&self, x: usize, y: usize, state: u8) -> u64 {
        (0..self.planes).fold(u64::MAX, |same, plane| {
            let at = (plane * self.rows + y) * self.words + x / 64;
            let pair = u128::from(self.window[at + 1]) << 64 | u128::from(self.window[at]);
            let bits = (pair >> (x % 64)) as u64;
            same & if state >> plane & 1 == 1 { bits } else { !bits }
        })
    }

    fn draw(&mut self, tree: &Quadtree, id: u32, level: u32, (x, y): (usize, usize)) {
        if id == 0 || y >= self.rows {
            return;
        }
        if level > LEAF_LEVEL {
            let half = 1 << (level - 1);
            for (at, child) in tree.children(id).into_iter().enumerate() {
                self.draw(
                    tree,
                    child,
                    level - 1,
                    (x + at % 2 * half, y + at / 2 * half),
                );
            }
            return;
        }
        for (plane, leaf) in tree.leaf(id).iter().take(self.planes).enumerate() {
            for (y, row) in (y..).zip(leaf.to_le_bytes()) {
                self.window[(plane * self.rows + y) * self.words + x / 64] |=
                    u64::from(row) << (x % 64);
            }
        }
    }
}

/// A shape's cells, and the dead cells that touch them.
fn tests(shape: &Shape, neighbourhood: Neighbourhood) -> Vec<Test> {
    let test = |x: i64, y: i64, state| Test {
        x: (x + 1) as u16,
        y: (y + 1) as u16,
        state,
    };
    let live: Vec<_> = shape
        .cells
        .iter()
        .map(|cell| test(cell.x, cell.y, cell.state))
        .collect();
    // On the sheared grid of hexagons the north-east and the south-west do not touch.
    let touches =
        |&(dx, dy): &(i64, i64)| neighbourhood != Neighbourhood::Hexagonal || dx * dy >= 0;
    let ring = (0..9).map(|at| (at % 3 - 1, at / 3 - 1)).filter(touches);
    let is_dead = |near: &Test| {
        live.binary_search_by_key(&(near.y, near.x), |one| (one.y, one.x))
            .is_err()
    };
    let around = ring.flat_map(|(dx, dy)| {
        shape
            .cells
            .iter()
            .map(move |cell| test(cell.x + dx, cell.y + dy, 0))
    });
    let mut dead: Vec<_> = around.filter(is_dead).collect();
    dead.sort_unstable();
    dead.dedup();

    let by_turns = |at| [live.get(at), dead.get(at)];
    (0..live.len().max(dead.len()))
        .flat_map(by_turns)
        .flatten()
        .copied()
        .collect()
}
