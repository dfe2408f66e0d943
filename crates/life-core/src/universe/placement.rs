//! Bringing cells on to a bounded grid without losing any.

use std::ops::RangeInclusive;

use num_bigint::BigInt;

use super::error::UniverseError;
use super::ring::Ring;
use crate::geometry::Cell;
use crate::pattern::{Body, Cells, Pattern};
use crate::rule::Grid;

/// The most cells that are carried over a twisted or shifted join, one by one. More are moved in.
const MAX_CARRIED_CELLS: u64 = 1 << 22;

/// The cells of [`Pattern::on_grid`], as an engine takes them.
pub(super) fn place(pattern: &Pattern) -> Result<Body, UniverseError> {
    let grid = pattern.rule().grid();
    let placed = pattern.on_grid().map_err(|_| {
        let bounds = pattern.bounds().expect("an empty pattern fits any grid");
        UniverseError::DoesNotFit {
            width: bounds.width().clone(),
            height: bounds.height().clone(),
            grid,
        }
    })?;
    let planes = pattern.rule().planes();
    Ok(match placed.body() {
        body @ Body::Tree(tree) if tree.planes() != planes => body.recolour(planes, |cells| cells),
        body => body.clone(),
    })
}

/// As [`place`], but cells that lie over an edge stay as near as they can to where they were put.
pub(super) fn place_near(pattern: &Pattern) -> Result<Body, UniverseError> {
    let placed = place(pattern)?;
    let grid = pattern.rule().grid();
    if pattern.is_on_grid() || Ring::of(grid).iter().any(Option::is_some) {
        return Ok(placed);
    }
    if let Some(carried) = carried_over_joins(pattern.body(), grid) {
        return Ok(carried);
    }
    let Some((wanted, centred)) = pattern.bounds().zip(placed.bounds()) else {
        return Ok(placed);
    };
    let wanted = wanted.corners();
    let centred = centred.corners();
    let back = |axis: usize, cells: RangeInclusive<i64>| {
        let least: BigInt = cells.start() - &centred[axis];
        let most: BigInt = cells.end() - &centred[axis + 2];
        (&wanted[axis] - &centred[axis]).clamp(least, most)
    };
    Ok(placed.translate(&back(0, grid.columns()), &back(1, grid.rows())))
}

/// `None` on a plane, and for cells that are too many or too far away.
fn carried_over_joins(body: &Body, grid: Grid) -> Option<Body> {
    if !body.fits_64_bits() || grid.is_plane() || body.population() > MAX_CARRIED_CELLS {
        return None;
    }
    let mut cells = Vec::new();
    for cell in Cells::new(body.clone()) {
        let (x, y) = grid.source(cell.x, cell.y)?;
        cells.push(Cell { x, y, ..cell });
    }
    Some(Body::from_cells(cells))
}
