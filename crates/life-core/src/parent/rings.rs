//! The cells of a grid, sorted by their distance from a pattern.

use std::collections::BTreeSet;

use super::formula::{Place, block};
use super::outcome::ParentError;
use crate::pattern::Pattern;

/// Under Life's rule, each cell takes about 15 kB of clauses.
const MAX_CELLS: usize = 1 << 16;

/// Leaves room to add any margin to a coordinate.
const MAX_COORDINATE: u64 = 1 << 62;

/// Ring 0 is the pattern's cells. Each other ring is the cells that touch the ring before it, across
/// joined edges too. A parent within the margin can give birth in ring `margin + 1`, whose cells
/// have neighbours in ring `margin + 2`; so that is the last, unless the grid ends sooner.
pub(super) fn around(pattern: &Pattern, margin: u32) -> Result<Vec<Vec<Place>>, ParentError> {
    let too_large = ParentError::TooLarge { margin };
    if pattern.population() > MAX_CELLS as u64 {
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
