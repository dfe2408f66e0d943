//! Bringing cells on to a bounded grid without losing any.

use num_bigint::BigInt;

use super::error::UniverseError;
use super::ring::{Ring, parts};
use crate::geometry::Cell;
use crate::pattern::{Body, Cells, Combination, Pattern, combine};
use crate::rule::Grid;

/// The most cells that are carried over a twisted or shifted join, one by one. More are moved in.
const MAX_CARRIED_CELLS: u64 = 1 << 22;

/// What becomes of cells that lie over an edge that is not plainly joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Overhang {
    /// A whole pattern goes to the middle, where it has the most room.
    Centre,
    /// A pasted one stays as near as it can to where it was put.
    StayNear,
}

/// The pattern's cells on its rule's grid: where they are, wrapped round it, or moved in.
pub(super) fn place(pattern: &Pattern, overhang: Overhang) -> Result<Body, UniverseError> {
    let grid = pattern.rule().grid();
    let planes = pattern.rule().planes();
    let mut body = match pattern.body() {
        body @ Body::Tree(tree) if tree.planes() != planes => body.recolour(planes, |cells| cells),
        body => body.clone(),
    };
    if grid.is_open() {
        return Ok(body);
    }
    let sides = [(grid.columns(), grid.width()), (grid.rows(), grid.height())];
    for (axis, (cells, length)) in sides.into_iter().enumerate() {
        let Some(bounds) = body.bounds().filter(|_| length > 0) else {
            continue;
        };
        let corners = bounds.corners();
        let low = &corners[axis];
        let high = &corners[axis + 2];
        let first = BigInt::from(*cells.start());
        let last = BigInt::from(*cells.end());
        if *low >= first && *high <= last {
            continue;
        }
        let extent = [bounds.width(), bounds.height()];
        let exceeds =
            |axis: usize, length: u32| length > 0 && *extent[axis] > u64::from(length).into();
        if exceeds(0, grid.width()) || exceeds(1, grid.height()) {
            return Err(UniverseError::DoesNotFit {
                width: bounds.width().clone(),
                height: bounds.height().clone(),
                grid,
            });
        }
        if let Some(ring) = Ring::of(grid)[axis] {
            body = wrapped(&body, &corners, axis, ring);
        } else if overhang == Overhang::Centre {
            let room: BigInt = (&last - &first) - (high - low);
            body = moved(&body, axis, first + (room + 1) / 2 - low);
        } else if let Some(carried) = carried_over_joins(&body, grid) {
            return Ok(carried);
        } else {
            let by = if *low < first {
                first - low
            } else {
                last - high
            };
            body = moved(&body, axis, by);
        }
    }
    Ok(body)
}

fn moved(body: &Body, axis: usize, by: BigInt) -> Body {
    let mut shift = [BigInt::ZERO, BigInt::ZERO];
    shift[axis] = by;
    body.translate(&shift[0], &shift[1])
}

/// Cuts the cells, which are no longer than the ring, where they cross its join.
fn wrapped(body: &Body, corners: &[BigInt; 4], axis: usize, ring: Ring) -> Body {
    let low = &corners[axis];
    let start = i64::try_from(low % ring.length()).expect("a remainder is less than the length");
    let mut whole = Body::default();
    for part in parts(Some(ring), start, start + ring.length() - 1) {
        if part.first <= part.last {
            let from: BigInt = low + part.offset;
            let mut edges = corners.clone();
            edges[axis + 2] = &from + (part.last - part.first);
            edges[axis] = from.clone();
            let cells = moved(&body.crop_to(edges), axis, part.first - from);
            whole = combine(&whole, &cells, Combination::Union).expect("both lie on one grid");
        }
    }
    whole
}

/// `None` on a plane, and for cells that are too many or too far away.
fn carried_over_joins(body: &Body, grid: Grid) -> Option<Body> {
    if !body.fits_64_bits() || grid.is_plane() || body.population() > MAX_CARRIED_CELLS.into() {
        return None;
    }
    let mut cells = Vec::new();
    for cell in Cells::new(body.clone()) {
        let (x, y) = grid.source(cell.x, cell.y)?;
        cells.push(Cell { x, y, ..cell });
    }
    Some(Body::from_cells(cells))
}
