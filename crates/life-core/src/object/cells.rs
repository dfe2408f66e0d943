//! Lists of cells in reading order.

use std::cmp::Ordering;

use super::error::ObjectError;
use crate::geometry::Cell;
use crate::pattern::Pattern;
use crate::universe::UniverseOptions;

/// Lists that span more are refused, which leaves room to run and turn them within 64 bits.
pub(crate) const MAX_SPAN: u64 = 1 << 60;

/// What a listed cell may cost in all the lists and labels that are made from it.
const BYTES_PER_CELL: u64 = 256;

/// The most cells that are listed under a memory limit.
pub(crate) fn max_cells(options: UniverseOptions) -> u64 {
    (options.memory_limit / BYTES_PER_CELL).clamp(1 << 14, 1 << 22)
}

/// All the cells of a pattern, unless they are more than `limit` or beyond 64-bit coordinates.
pub(crate) fn list(pattern: &Pattern, limit: u64) -> Result<Vec<Cell>, ObjectError> {
    let too_large = ObjectError::TooLarge { cells: limit };
    let population = pattern.population().to_u64().unwrap_or(u64::MAX);
    if population > limit {
        return Err(too_large);
    }
    let mut cells = Vec::with_capacity(population as usize);
    cells.extend(pattern.cells());
    // Cells beyond 64-bit coordinates are left out of the list.
    if cells.len() as u64 == population {
        Ok(cells)
    } else {
        Err(too_large)
    }
}

/// The key of reading order.
pub(crate) fn place(cell: &Cell) -> (i64, i64) {
    (cell.y, cell.x)
}

pub(crate) fn sort(cells: &mut [Cell]) {
    cells.sort_by_key(place);
}

/// The state at a place.
pub(crate) fn state_at(cells: &[Cell], (x, y): (i64, i64)) -> u8 {
    let found = cells.binary_search_by_key(&(y, x), place);
    found.map_or(0, |at| cells[at].state)
}

/// Visits each place at which two lists differ, with its state in the first and in the second.
pub(crate) fn for_each_difference(
    mut first: &[Cell],
    mut second: &[Cell],
    mut visit: impl FnMut((i64, i64), [u8; 2]),
) {
    loop {
        let order = match (first.first(), second.first()) {
            (None, None) => return,
            (Some(_), None) => Ordering::Less,
            (None, Some(_)) => Ordering::Greater,
            (Some(a), Some(b)) => place(a).cmp(&place(b)),
        };
        let cell = if order.is_le() { first[0] } else { second[0] };
        let mut states = [0; 2];
        if order.is_le() {
            states[0] = first[0].state;
            first = &first[1..];
        }
        if order.is_ge() {
            states[1] = second[0].state;
            second = &second[1..];
        }
        if states[0] != states[1] {
            visit((cell.x, cell.y), states);
        }
    }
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

/// The cells moved so that `origin` comes to (0, 0).
pub(crate) fn counted_from(cells: &[Cell], (x, y): (i64, i64)) -> impl Iterator<Item = Cell> {
    moved(cells, (x.wrapping_neg(), y.wrapping_neg()))
}

/// The cells moved so that the first is at the origin.
pub(crate) fn shape(cells: &[Cell]) -> impl Iterator<Item = Cell> {
    let origin = cells.first().map_or((0, 0), |first| (first.x, first.y));
    counted_from(cells, origin)
}

/// The move that takes one list of cells to another, if there is one.
pub(crate) fn translation(from: &[Cell], to: &[Cell]) -> Option<(i64, i64)> {
    let old = from.first()?;
    let new = to.first()?;
    let shift = (new.x - old.x, new.y - old.y);
    (from.len() == to.len() && moved(from, shift).eq(to.iter().copied())).then_some(shift)
}
