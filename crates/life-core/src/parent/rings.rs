//! The cells of a grid, sorted by their distance from a pattern.

use std::collections::BTreeSet;

use super::formula::{Place, block};
use super::outcome::ParentError;
use crate::pattern::Pattern;

/// Life takes about 15 kB of clauses for each.
const MAX_CELLS: usize = 1 << 16;

/// Leaves room to add any margin to a coordinate.
const MAX_COORDINATE: u64 = 1 << 62;

/// Ring 0 is the pattern's cells, and each other the cells that touch the ring before it, across
/// joined edges too. They end at `margin + 2`, the last that a parent's reach can look at, or with
/// the grid.
pub(super) fn around(pattern: &Pattern, margin: u32) -> Result<Vec<Vec<Place>>, ParentError> {
    let too_large = ParentError::TooLarge { margin };
    if pattern.population() > (MAX_CELLS as u64).into() {
        return Err(too_large);
    }
    let cells: Vec<Place> = pattern.cells().map(|cell| (cell.x, cell.y)).collect();
    let far = |&(x, y): &Place| x.unsigned_abs().max(y.unsigned_abs()) > MAX_COORDINATE;
    if pattern.population() != cells.len() as u64 || cells.iter().any(far) {
        return Err(ParentError::TooFar);
    }
    let grid = pattern.rule().grid();
    if !cells.iter().all(|&(x, y)| grid.contains(x, y)) {
        return Err(ParentError::OffGrid);
    }
    let mut seen: BTreeSet<Place> = cells.iter().copied().collect();
    let mut rings = vec![cells];
    for last in 0..=margin.saturating_add(1) as usize {
        let touching = rings[last].iter().flat_map(|&at| block(grid, at)).flatten();
        let ring: Vec<_> = touching.filter(|&at| seen.insert(at)).collect();
        if seen.len() > MAX_CELLS {
            return Err(too_large);
        }
        if ring.is_empty() {
            break;
        }
        rings.push(ring);
    }
    Ok(rings)
}
