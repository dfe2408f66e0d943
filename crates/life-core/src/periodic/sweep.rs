//! The direction in which a search fills its box.
//!
//! Every method fills a row at a time. Short rows make a wrong choice fail soon, so the rows lie
//! across the narrow way of the box, and a ship's front comes first.

use super::problem::{Problem, Site};
use crate::rule::LinearMap;

#[derive(Clone, Copy, Debug)]
pub(super) struct Sweep {
    /// Whether the sweep's rows are the box's columns.
    transposed: bool,
    /// Whether it starts from the bottom or the right.
    reversed: bool,
    pub columns: i64,
    pub rows: i64,
    /// How far the pattern moves along its rows in a period.
    pub sideways: i64,
    /// How far it moves towards row 0 in a period. Never negative.
    pub forwards: i64,
}

impl Sweep {
    pub(super) fn new(problem: &Problem) -> Self {
        let by_rows = Self::along(problem, false);
        let by_columns = Self::along(problem, true);
        let cost = |sweep: &Self| (sweep.free_columns(problem), -sweep.forwards);
        if cost(&by_columns) < cost(&by_rows) {
            by_columns
        } else {
            by_rows
        }
    }

    pub(super) fn along(problem: &Problem, transposed: bool) -> Self {
        let turn = |(x, y)| if transposed { (y, x) } else { (x, y) };
        let (columns, rows) = turn((problem.width, problem.height));
        let (sideways, along) = turn(problem.displacement);
        Self {
            transposed,
            reversed: along > 0,
            columns,
            rows,
            sideways,
            forwards: along.abs(),
        }
    }

    /// The same sweep of a box of another length.
    pub(super) fn with_rows(self, rows: i64) -> Self {
        Self { rows, ..self }
    }

    /// The reflection that reverses each row.
    pub(super) fn mirror(&self) -> LinearMap {
        LinearMap(if self.transposed {
            [1, 0, 0, -1]
        } else {
            [-1, 0, 0, 1]
        })
    }

    /// How many cells of a row are not mirror images of others.
    pub(super) fn free_columns(&self, problem: &Problem) -> i64 {
        if problem.symmetry.maps().any(|map| map == self.mirror()) {
            (self.columns + 1) / 2
        } else {
            self.columns
        }
    }

    /// The move in the box that goes so many columns and rows on.
    pub(super) fn offset(&self, columns: i64, rows: i64) -> (i64, i64) {
        let rows = if self.reversed { -rows } else { rows };
        if self.transposed {
            (rows, columns)
        } else {
            (columns, rows)
        }
    }

    pub(super) fn site(&self, column: i64, row: i64, t: i64) -> Site {
        let row = row - if self.reversed { self.rows - 1 } else { 0 };
        let (x, y) = self.offset(column, row);
        (x, y, t)
    }

    /// The column and the row of a cell of the box.
    pub(super) fn place(&self, x: i64, y: i64) -> (i64, i64) {
        let (column, row) = if self.transposed { (y, x) } else { (x, y) };
        if self.reversed {
            (column, self.rows - 1 - row)
        } else {
            (column, row)
        }
    }

    /// The rule's table, for blocks whose octal digits are the sweep's rows above, middle and below,
    /// each with its first column lowest.
    pub(super) fn outcomes(&self, problem: &Problem) -> [bool; 512] {
        let table = problem.block.table();
        std::array::from_fn(|cells| {
            let live = (0..9).filter(|bit| cells >> bit & 1 == 1);
            let places = live.map(|bit: i64| self.offset(bit % 3 - 1, 1 - bit / 3));
            table.next(places.map(|(x, y)| 1 << (4 - x - 3 * y)).sum())
        })
    }

    /// Whether every solution can be moved to touch row 0, so that no others need be sought.
    pub(super) fn can_slide(&self, problem: &Problem) -> bool {
        let along = self.offset(0, 1);
        problem.known.is_empty() && problem.symmetry.maps().all(|map| map.apply(along) == along)
    }

    /// Whether a solution that can slide can even be made to touch row 0 in generation 0.
    ///
    /// Straight ahead at one row a period, the box's rows form one sequence by row and generation,
    /// and starting a generation later moves a pattern one place along it.
    pub(super) fn can_rephase(&self) -> bool {
        (self.sideways, self.forwards) == (0, 1)
    }

    /// Whether the [`mirror`](Self::mirror) takes each solution to another.
    pub(super) fn can_mirror(&self, problem: &Problem) -> bool {
        // It would turn one diagonal into the other.
        let is_orthogonal = problem.symmetry.maps().all(|map| map.0[0] != 0);
        let keeps_request = problem.known.is_empty() && self.sideways == 0 && is_orthogonal;
        keeps_request && problem.rule_has(self.mirror())
    }

    /// How many delays, 0 among them, take each solution to another: an oscillator can start in any
    /// phase.
    pub(super) fn delays(problem: &Problem) -> i64 {
        if problem.known.fixed.is_empty() && problem.displacement == (0, 0) {
            problem.period
        } else {
            1
        }
    }
}
