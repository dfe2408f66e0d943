//! Corrects a search of the open plane along the joined edges of a grid.
//!
//! Each shape is laid over each live cell near an edge, and tried once as on the plane
//! and once as seen across the edges. A copy that only the grid has lies across an edge. One that
//! only the plane has is touched from the other side.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use super::found::Placed;
use super::scan::Test;
use super::shapes::Shape;
use crate::geometry::Cell;
use crate::pattern::{Body, Cells, Combination, Pattern, combine};
use crate::rule::{Grid, Topology};

/// What looking up one cell costs, in words scanned.
const LOOKUP_WORK: u64 = 20;

/// What a copy is charged, and each of its cells.
const COPY_BYTES: u64 = 128;
const CELL_BYTES: u64 = 16;

#[derive(Clone, Debug)]
pub(super) struct Seams {
    body: Body,
    grid: Grid,
    /// The cells near an edge that are still to be tried.
    untried: Cells,
    /// The copies near an edge by their cells, so that two ways to see one count once.
    copies: BTreeMap<Vec<(i64, i64)>, Lying>,
    /// The copies on the plane that are none on the grid.
    pub touched: BTreeSet<Placed>,
    pub bytes: u64,
}

#[derive(Clone, Copy, Debug)]
enum Lying {
    Inside,
    Across(Placed),
}

impl Seams {
    pub(super) fn new(pattern: &Pattern, shapes: &[Shape]) -> Self {
        let grid = pattern.rule().grid();
        let body = pattern.body().clone();
        let near_edges = if grid.is_plane() {
            Body::default()
        } else {
            let sides = shapes.iter().map(|shape| shape.width.max(shape.height));
            let depth = sides.max().unwrap_or(0) as i64;
            let inner = |side: RangeInclusive<i64>| match side.into_inner() {
                (i64::MIN, i64::MAX) => i64::MIN..=i64::MAX,
                (first, last) => first + depth..=last - depth,
            };
            let columns = inner(grid.columns());
            let rows = inner(grid.rows());
            if columns.is_empty() || rows.is_empty() {
                body.clone()
            } else {
                let inner = body.crop(columns, rows);
                combine(&body, &inner, Combination::Difference).unwrap_or_default()
            }
        };
        Self {
            body,
            grid,
            untried: Cells::new(near_edges),
            copies: BTreeMap::new(),
            touched: BTreeSet::new(),
            bytes: 0,
        }
    }

    /// Tries the next cell, and returns the work that it took; `None` once all are tried.
    pub(super) fn try_next(&mut self, shapes: &[Shape], tests: &[Vec<Test>]) -> Option<u64> {
        let cell = self.untried.next()?;
        let mut lookups = 0;
        for (index, (shape, tests)) in (0..).zip(shapes.iter().zip(tests)) {
            // Across a twisted edge, which cell of a copy comes first depends on the side that it
            // is seen from, so each cell of the shape is laid here in turn.
            let is_twisted = self.grid.topology() != Topology::Torus;
            let tried = if is_twisted { shape.cells.len() } else { 1 };
            for own in &shape.cells[..tried] {
                let copy = Placed {
                    x: cell.x.saturating_sub(own.x),
                    y: cell.y.saturating_sub(own.y),
                    shape: index,
                };
                if !shape.fits_at(copy.x, copy.y) {
                    continue;
                }
                let mut holds = |grid| self.holds(copy, tests, grid, &mut lookups);
                let is_on_plane = holds(Grid::default());
                if holds(self.grid) {
                    self.add(copy, shape, is_on_plane);
                } else if is_on_plane && self.touched.insert(copy) {
                    self.bytes += COPY_BYTES;
                }
            }
        }
        Some(lookups * LOOKUP_WORK)
    }

    /// Whether the cells pass a shape's tests, if edges join as those of `grid` do.
    fn holds(&self, copy: Placed, tests: &[Test], grid: Grid, lookups: &mut u64) -> bool {
        for test in tests {
            *lookups += 1;
            let (x, y) = offset(copy, i64::from(test.x) - 1, i64::from(test.y) - 1);
            let state = grid.source(x, y).map_or(0, |(x, y)| self.body.get(x, y));
            if state != test.state {
                return false;
            }
        }
        true
    }

    fn add(&mut self, copy: Placed, shape: &Shape, is_inside: bool) {
        let on_grid = |cell: &Cell| {
            let (x, y) = offset(copy, cell.x, cell.y);
            self.grid.source(x, y)
        };
        let mut cells: Vec<_> = shape.cells.iter().filter_map(on_grid).collect();
        cells.sort_unstable();
        cells.dedup();
        // On a grid smaller than the part, one cell can seem to be several.
        if cells.len() < shape.cells.len() {
            return;
        }
        if !self.copies.contains_key(&cells) {
            self.bytes += COPY_BYTES + CELL_BYTES * cells.len() as u64;
        }
        if is_inside {
            self.copies.insert(cells, Lying::Inside);
        } else {
            self.copies.entry(cells).or_insert(Lying::Across(copy));
        }
    }

    /// The copies that lie across an edge, from the top left.
    pub(super) fn crossing(&self) -> Vec<Placed> {
        let mut crossing = Vec::new();
        for lying in self.copies.values() {
            if let Lying::Across(copy) = lying {
                crossing.push(*copy);
            }
        }
        crossing.sort_by_key(|copy| (copy.y, copy.x));
        crossing
    }
}

/// A place counted from the corner of a copy's bounds. A tube's cells may lie at any distance.
pub(super) fn offset(copy: Placed, dx: i64, dy: i64) -> (i64, i64) {
    (copy.x.saturating_add(dx), copy.y.saturating_add(dy))
}
