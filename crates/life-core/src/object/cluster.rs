//! Groups cells that lie close together.

use std::ops::Range;

use smallvec::SmallVec;

use super::cells::{place, sort};
use crate::geometry::Cell;
use crate::rule::Grid;
use crate::union_find::UnionFind;

/// Most objects in ash have at most seven cells.
pub(crate) type Cluster = SmallVec<[Cell; 7]>;

/// The smallest clusters that are more than `reach` cells apart, in the order of their first cells.
pub(crate) fn clusters(cells: &[Cell], reach: u64) -> Vec<Cluster> {
    let (labels, count) = components(cells, reach);
    gather(cells, &labels, count)
}

/// Clusters that are more than `gap` cells apart, sorted by their top rows. It takes the same time
/// for any gap, as it only finds which squares of that side touch.
///
/// So cells up to twice as far apart may share a cluster. A bounded side of the grid, which may
/// wrap round, is never cut.
pub(crate) fn coarse_clusters(cells: &[Cell], gap: u64, grid: Grid) -> Vec<Cluster> {
    let side = i64::try_from(gap.max(2)).unwrap_or(i64::MAX);
    let index = |at: i64, length: u32| if length == 0 { at.div_euclid(side) } else { 0 };
    let square =
        |cell: &Cell| Cell::from((index(cell.x, grid.width()), index(cell.y, grid.height())));
    let mut squares: Vec<Cell> = cells.iter().map(square).collect();
    // Most cells share a square with the one before them, so this leaves far less to sort.
    squares.dedup();
    sort(&mut squares);
    squares.dedup();
    let (square_labels, count) = components(&squares, 1);
    let label = |cell: &Cell| {
        let wanted = place(&square(cell));
        square_labels[squares.partition_point(|other| place(other) < wanted)]
    };
    let labels: Vec<usize> = cells.iter().map(label).collect();
    let mut clusters = gather(cells, &labels, count);
    clusters.sort_by_key(|cluster| cluster[0].y);
    clusters
}

fn gather(cells: &[Cell], labels: &[usize], count: usize) -> Vec<Cluster> {
    let mut clusters = vec![Cluster::new(); count];
    for (&cell, &label) in cells.iter().zip(labels) {
        clusters[label].push(cell);
    }
    clusters
}

/// The number of each cell's connected component, and how many there are. Cells are connected if
/// they are at most `reach` apart along both axes.
pub(super) fn components(cells: &[Cell], reach: u64) -> (Vec<usize>, usize) {
    let mut sets = UnionFind::new(cells.len());
    // The indices of the cells of each earlier row.
    let mut rows = SmallVec::<[Range<usize>; 64]>::new();
    for row in cells.chunk_by(|a, b| a.y == b.y) {
        let start = rows.last().map_or(0, |last| last.end);
        let indices = start..start + row.len();
        for index in start + 1..indices.end {
            if cells[index].x.abs_diff(cells[index - 1].x) <= reach {
                sets.join(index - 1, index);
            }
        }
        for above in rows.iter().rev() {
            if row[0].y.abs_diff(cells[above.start].y) > reach {
                break;
            }
            join_rows(cells, above.clone(), indices.clone(), reach, &mut sets);
        }
        rows.push(indices);
    }
    sets.into_labels()
}

/// Merges two rows by column, and joins each cell to the next one in the other row. Any further
/// cell within its reach is within reach of that one too, and so is joined along its own row.
#[inline]
fn join_rows(
    cells: &[Cell],
    mut upper: Range<usize>,
    mut lower: Range<usize>,
    reach: u64,
    sets: &mut UnionFind,
) {
    while !upper.is_empty() && !lower.is_empty() {
        let upper_x = cells[upper.start].x;
        let lower_x = cells[lower.start].x;
        if upper_x.abs_diff(lower_x) <= reach {
            sets.join(upper.start, lower.start);
        }
        // Without a branch, which would be mispredicted half of the time.
        upper.start += usize::from(upper_x < lower_x);
        lower.start += usize::from(upper_x >= lower_x);
    }
}
