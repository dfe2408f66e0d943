//! The objects of a periodic pattern on a bounded grid.
//!
//! Clusters are lifted off the grid and examined on the open plane, those across the seam of a torus
//! in one piece. The grid is then run, and an object is kept if its cells are all there in every
//! generation. Whatever is left lives only thanks to the grid, as an agar does, or a half object
//! that leans on a wall. It counts as one object without a name.

use super::catalogue::Catalogue;
use super::cells::{self, sort, state_at};
use super::cluster::clusters;
use super::cycle::Cycle;
use super::error::ObjectError;
use super::orbit::OrbitLimits;
use super::placed::Object;
use super::stepper::{Parity, Stepper};
use crate::geometry::Cell;
use crate::rule::{Grid, Topology};

/// The distances, times the rule's range, at which cells that are not yet in an object are grouped.
const REACHES: [u64; 3] = [2, 4, 8];

/// Cells this near to a seam are copied across it, so a larger object there is not found.
const MARGIN: i64 = 128;

/// The longest period that is looked for in a cluster.
const MAX_PERIOD: u64 = 2048;

/// The run that checks the objects ends after a period, or once it has seen so many cells.
const MAX_CHECKED: usize = 1 << 22;

/// What one generation of that run costs, beside its cells, counted in cells.
const GENERATION_COST: usize = 64;

pub(super) fn objects(
    catalogue: &mut Catalogue,
    cycle: &Cycle,
    cells: &[Cell],
) -> Result<Vec<Object>, ObjectError> {
    let rule = cycle.pattern.rule();
    let grid = rule.grid();
    let stepper = Stepper::new(rule);
    let parity = stepper.parity(cycle.pattern.generation());
    let mut objects = lifted(catalogue, cycle, cells, parity);

    let mut run = stepper.run(cells, parity)?;
    let mut phases = vec![cells.to_vec()];
    let mut checked = 0;
    while (phases.len() as u64) <= cycle.period && checked < MAX_CHECKED {
        let time = phases.len() as u64;
        let next = run.next(&phases[phases.len() - 1])?;
        let is_there = |cell: Cell| state_at(&next, wrapped(grid, cell)) == cell.state;
        objects.retain(|object| object.cells_at(time).all(is_there));
        checked += next.len() + GENERATION_COST;
        phases.push(next);
    }

    let rest_at = |time: u64| without(&phases[time as usize], &objects, time, grid);
    let rest = rest_at(0);
    let mut found: Vec<Object> = Vec::new();
    if !rest.is_empty() {
        let is_back = |&time: &u64| {
            cycle.period.is_multiple_of(time)
                && stepper.displacement(&rest, &rest_at(time), time) == Some((0, 0))
        };
        let (period, displacement) = match (1..phases.len() as u64).find(is_back) {
            Some(period) => (period, (0, 0)),
            None => (cycle.period, cycle.displacement),
        };
        found.push(Object::unnamed(rule, rest, parity, period, displacement));
    }
    found.extend(objects.into_iter().map(|object| object.with_rule(rule)));
    found.retain(|object| !object.is_wall());
    Ok(found)
}

/// The objects of the clusters that are periodic on the open plane.
fn lifted(catalogue: &mut Catalogue, cycle: &Cycle, cells: &[Cell], parity: Parity) -> Vec<Object> {
    let grid = cycle.pattern.rule().grid();
    let limits = OrbitLimits::for_guess(cycle.period.min(MAX_PERIOD));
    // A grid counts odd and even places from its first cell, and the plane from (0, 0).
    let (odd_x, odd_y) = grid.parity(0, 0);
    let dx = i64::from(odd_x);
    let dy = i64::from(odd_y);
    let mut objects = Vec::new();
    let mut rest = cells.to_vec();
    for reach in REACHES {
        let reach = reach * catalogue.stepper().range();
        let mut found = Vec::new();
        for cluster in clusters(&with_margins(&rest, grid), reach) {
            // Of the copies of a cluster, just one starts on the grid.
            if !grid.contains(cluster[0].x, cluster[0].y) || goes_round(&cluster, grid) {
                continue;
            }
            let cluster: Vec<Cell> = cells::moved(&cluster, (dx, dy)).collect();
            if let Some(entry) = catalogue.look_up(&cluster, parity, limits) {
                let placed = catalogue.placed(&cluster, entry);
                found.extend(placed.map(|object| object.moved((-dx, -dy))));
            }
        }
        rest = without(&rest, &found, 0, grid);
        objects.extend(found);
    }
    objects
}

/// Whether a cluster holds two copies of one cell.
fn goes_round(cluster: &[Cell], grid: Grid) -> bool {
    let mut on_grid = wrapped_cells(cluster.iter().copied(), grid);
    on_grid.dedup();
    on_grid.len() < cluster.len()
}

/// The cells that belong to none of the objects, so many generations from now.
fn without(cells: &[Cell], objects: &[Object], time: u64, grid: Grid) -> Vec<Cell> {
    let taken = objects.iter().flat_map(|object| object.cells_at(time));
    let taken = wrapped_cells(taken, grid);
    let is_free = |cell: &&Cell| state_at(&taken, (cell.x, cell.y)) == 0;
    cells.iter().filter(is_free).copied().collect()
}

fn wrapped_cells(cells: impl Iterator<Item = Cell>, grid: Grid) -> Vec<Cell> {
    let on_grid = |cell: Cell| {
        let (x, y) = wrapped(grid, cell);
        Cell { x, y, ..cell }
    };
    let mut cells: Vec<Cell> = cells.map(on_grid).collect();
    sort(&mut cells);
    cells
}

/// The width and the height after which a torus or a cylinder repeats, or 0 along a side that does not.
/// A shifted seam is taken for a plain one, so the run rejects what is pieced together across it.
fn laps(grid: Grid) -> [i64; 2] {
    if grid.topology() == Topology::Torus {
        [grid.width().into(), grid.height().into()]
    } else {
        [0; 2]
    }
}

/// Where a cell is on the grid. One beyond an edge that is not joined stays where it is.
pub(crate) fn wrapped(grid: Grid, cell: Cell) -> (i64, i64) {
    grid.source(cell.x, cell.y).unwrap_or((cell.x, cell.y))
}

/// The cells, and the copies of them that show just beyond the seams.
fn with_margins(cells: &[Cell], grid: Grid) -> Vec<Cell> {
    let shifts = |lap: i64| {
        if lap == 0 {
            vec![0]
        } else {
            vec![-lap, 0, lap]
        }
    };
    let widened = |side: std::ops::RangeInclusive<i64>| {
        side.start().saturating_sub(MARGIN)..=side.end().saturating_add(MARGIN)
    };
    let columns = widened(grid.columns());
    let rows = widened(grid.rows());
    let [width, height] = laps(grid);
    let mut all = Vec::new();
    for dy in shifts(height) {
        for dx in shifts(width) {
            let copies = cells::moved(cells, (dx, dy));
            all.extend(copies.filter(|cell| columns.contains(&cell.x) && rows.contains(&cell.y)));
        }
    }
    sort(&mut all);
    all
}
