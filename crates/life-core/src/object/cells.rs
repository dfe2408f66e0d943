//! Lists of cells in reading order.

use crate::geometry::Cell;
use crate::pattern::Pattern;
use crate::universe::UniverseOptions;

use super::ObjectError;

/// What a listed cell may cost in all the lists and labels that are made from it.
const BYTES_PER_CELL: u64 = 256;

/// The most cells that are listed under a memory limit.
pub(crate) fn max_cells(options: UniverseOptions) -> u64 {
    (options.memory_limit / BYTES_PER_CELL).clamp(1 << 14, 1 << 22)
}

/// All the cells of a pattern, unless they are more than `limit` or beyond 64-bit coordinates.
pub(crate) fn list(pattern: &Pattern, limit: u64) -> Result<Vec<Cell>, ObjectError> {
    let population = pattern.population().to_u64().filter(|&n| n <= limit);
    let listed = population.and_then(|population| {
        let mut cells = Vec::with_capacity(population as usize);
        cells.extend(pattern.cells());
        (cells.len() as u64 == population).then_some(cells)
    });
    listed.ok_or(ObjectError::TooLarge { cells: limit })
}

pub(crate) fn sort(cells: &mut [Cell]) {
    cells.sort_by_key(|cell| (cell.y, cell.x));
}

/// The left, top, right and bottom coordinates of cells, which may be in any order.
pub(crate) fn corners(cells: &[Cell]) -> [i64; 4] {
    let nothing = [i64::MAX, i64::MAX, i64::MIN, i64::MIN];
    cells.iter().fold(nothing, |[left, top, right, bottom], c| {
        [left.min(c.x), top.min(c.y), right.max(c.x), bottom.max(c.y)]
    })
}

/// How far the last column or row is from the first, whichever is more.
pub(crate) fn span(cells: &[Cell]) -> u64 {
    let [left, top, right, bottom] = corners(cells);
    if cells.is_empty() {
        0
    } else {
        right.abs_diff(left).max(bottom.abs_diff(top))
    }
}

/// The sums wrap, so that moving by `-x` and back works for every `x`.
pub(crate) fn moved(cells: &[Cell], (dx, dy): (i64, i64)) -> impl Iterator<Item = Cell> {
    cells.iter().map(move |cell| Cell {
        x: cell.x.wrapping_add(dx),
        y: cell.y.wrapping_add(dy),
        ..*cell
    })
}

/// The cells moved so that the first is at the origin.
pub(crate) fn shape(cells: &[Cell]) -> impl Iterator<Item = Cell> {
    let (x, y) = cells.first().map_or((0, 0), |first| (first.x, first.y));
    moved(cells, (x.wrapping_neg(), y.wrapping_neg()))
}

/// The move that takes one list of cells to another, if there is one.
pub(crate) fn translation(from: &[Cell], to: &[Cell]) -> Option<(i64, i64)> {
    let old = from.first()?;
    let new = to.first()?;
    let shift = (new.x - old.x, new.y - old.y);
    (from.len() == to.len() && moved(from, shift).eq(to.iter().copied())).then_some(shift)
}
