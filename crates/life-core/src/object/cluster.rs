//! Groups cells that lie close together.

use smallvec::SmallVec;

use super::union_find::UnionFind;
use crate::geometry::Cell;
use crate::rule::Grid;

/// Most objects in ash have at most seven cells.
pub(crate) type Cluster = SmallVec<[Cell; 7]>;

/// Clusters that are more than `gap` cells apart, in the order of their first cells.
///
/// A gap of 2 on the open plane gives the finest such clusters. Otherwise cells up to twice as far
/// apart may share one, and a bounded side, which may wrap round, is never cut.
pub(crate) fn clusters(cells: &[Cell], gap: u64, grid: Grid) -> Vec<Cluster> {
    let (labels, count) = if gap <= 2 && grid.is_open() {
        components(cells, |cell| (cell.y, cell.x), 2)
    } else {
        let side = i64::try_from(gap.max(2)).unwrap_or(i64::MAX);
        let index = |at: i64, length: u32| if length == 0 { at.div_euclid(side) } else { 0 };
        let square = |cell: &Cell| (index(cell.y, grid.height()), index(cell.x, grid.width()));
        let mut squares: Vec<_> = cells.iter().map(square).collect();
        squares.dedup();
        squares.sort_unstable();
        squares.dedup();
        let (labels, count) = components(&squares, |&square| square, 1);
        let label = |cell| labels[squares.partition_point(|&other| other < square(cell))];
        (cells.iter().map(label).collect(), count)
    };
    let mut clusters = vec![Cluster::new(); count];
    for (&cell, label) in cells.iter().zip(labels) {
        clusters[label].push(cell);
    }
    if !clusters.is_sorted_by_key(|cluster| cluster[0].y) {
        clusters.sort_by_key(|cluster| cluster[0].y);
    }
    clusters
}

/// Labels the connected components of items that are sorted by their `(y, x)`, where those at most
/// `reach` apart, 1 or 2, are connected.
fn components<T>(items: &[T], place: impl Fn(&T) -> (i64, i64), reach: u64) -> (Vec<usize>, usize) {
    let mut sets = UnionFind::new(items.len());
    // The items of this row and of the two before it that have any.
    let mut rows = [0..0, 0..0, 0..0];
    for row in items.chunk_by(|a, b| place(a).0 == place(b).0) {
        let y = place(&row[0]).0;
        let start = rows[0].end;
        rows = [start..start + row.len(), rows[0].clone(), rows[1].clone()];
        let x = |index: usize| place(&items[index]).1;
        for index in rows[0].clone().skip(1) {
            if x(index).abs_diff(x(index - 1)) <= reach {
                sets.join(index - 1, index);
            }
        }
        for above in rows[1..].iter().filter(|above| !above.is_empty()) {
            if y.abs_diff(place(&items[above.start]).0) > reach {
                continue;
            }
            // A merge of the two rows, which joins each item to the next one in the other. Any
            // further one within reach is within reach of that one too.
            let mut upper = above.start;
            let mut lower = start;
            while upper < above.end && lower < rows[0].end {
                if x(upper).abs_diff(x(lower)) <= reach {
                    sets.join(upper, lower);
                }
                let is_upper_first = x(upper) < x(lower);
                upper += usize::from(is_upper_first);
                lower += usize::from(!is_upper_first);
            }
        }
    }
    sets.into_labels()
}
