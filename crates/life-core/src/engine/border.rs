//! The edges of a bounded grid, for engines that store only where life is.

use super::transfer::cells_of;
use super::{Area, Backend};
use crate::geometry::Cell;
use crate::rule::Grid;

/// Bands along the finite edges of `grid`, from `inner` to `outer` cells outside them.
pub(super) fn bands(grid: Grid, inner: i64, outer: i64) -> impl Iterator<Item = Area> {
    let all = Area::ALL;
    let Area {
        left,
        top,
        right,
        bottom,
    } = Area::of_grid(grid);
    let sides =
        (grid.width() != 0).then(|| {
            [(left - outer, left - inner), (right + inner, right + outer)]
                .map(|(left, right)| Area { left, right, ..all })
        });
    let ends =
        (grid.height() != 0).then(|| {
            [(top - outer, top - inner), (bottom + inner, bottom + outer)]
                .map(|(top, bottom)| Area { top, bottom, ..all })
        });
    sides.into_iter().chain(ends).flatten()
}

/// The live cells of the ring round `grid`: copies of the edge cells that are joined to it.
pub(super) fn ghosts(backend: &impl Backend, grid: Grid) -> Vec<Cell> {
    if grid.is_open() || grid.is_plane() {
        return Vec::new();
    }
    let outside = |(x, y): (i64, i64)| {
        [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]
            .into_iter()
            .filter(move |&(x, y)| !grid.contains(x, y))
    };
    // Joining is mutual: a cell shows beside whichever cell shows beside it.
    let mut ring = Vec::new();
    for edge in bands(grid, 0, 0) {
        backend.runs(edge, &mut |x, y, planes| {
            cells_of(x, y, planes, |x, y, _| {
                ring.extend(
                    outside((x, y))
                        .filter_map(|(x, y)| grid.source(x, y))
                        .flat_map(outside),
                );
            });
        });
    }
    if grid.rect().is_some() {
        let Area {
            left,
            top,
            right,
            bottom,
        } = Area::of_grid(grid);
        ring.extend(
            [left - 1, right + 1]
                .into_iter()
                .flat_map(|x| [(x, top - 1), (x, bottom + 1)]),
        );
    }
    ring.sort_unstable();
    ring.dedup();
    let shown = |(x, y): (i64, i64)| {
        let (from_x, from_y) = grid.source(x, y)?;
        let state = backend.get(from_x, from_y);
        (state != 0).then_some(Cell { x, y, state })
    };
    ring.into_iter().filter_map(shown).collect()
}
