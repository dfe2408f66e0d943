//! The turns and reflections that take some cells to themselves, by Catagolue's names.

use crate::geometry::Cell;
use crate::object::apgcode::mapped;
use crate::object::cells::{corners, sort, state_at, translation};
use crate::object::on_grid::wrapped;
use crate::rule::{Grid, Lattice, LinearMap, Motion, Rule};

/// Whether `later`, which is so many generations on, is `first` turned, mirrored or moved in a way
/// that the rule allows.
pub(super) fn is_image(first: &[Cell], later: &[Cell], generations: u64, rule: &Rule) -> bool {
    let mut allowed = rule.motions().into_iter();
    allowed.any(|motion| maps_to(first, motion, later, generations, rule))
}

fn maps_to(from: &[Cell], motion: Motion, to: &[Cell], generations: u64, rule: &Rule) -> bool {
    if from.len() != to.len() {
        return false;
    }
    let mut image: Vec<Cell> = mapped(from, motion).collect();
    let generations = generations ^ u64::from(motion.is_delayed);
    let is_allowed = |(dx, dy)| rule.traits().repeats_after(generations, dx, dy);
    let grid = rule.grid();
    if !grid.is_plain_torus() {
        sort(&mut image);
        return translation(&image, to).is_some_and(is_allowed);
    }
    let keeps_axes = matches!(motion.map.0, [_, 0, 0, _]);
    let pivot = image[0];
    let shifts = to.iter().map(|cell| (cell.x - pivot.x, cell.y - pivot.y));
    let mut shifts = shifts.filter(|&shift| is_allowed(shift));
    (keeps_axes || grid.width() == grid.height())
        && shifts.any(|shift| fits_on_torus(&mut image, shift, to, grid))
}

/// Whether the image, once moved, lies on `cells`. A cell that does not is put first, since it is
/// likely to rule out the next shift too.
fn fits_on_torus(image: &mut [Cell], (dx, dy): (i64, i64), cells: &[Cell], grid: Grid) -> bool {
    let misses = |cell: &Cell| {
        let moved = Cell::from((cell.x + dx, cell.y + dy));
        state_at(cells, wrapped(grid, moved)) != cell.state
    };
    match image.iter().position(misses) {
        Some(at) => {
            image.swap(0, at);
            false
        }
        None => true,
    }
}

/// A suffix tells where the centre is: on a cell (1), on an edge (2) or on a corner (4). Among
/// hexagons and triangles, and on a torus, which has several centres, there is none.
pub(super) fn name(cells: &[Cell], rule: &Rule) -> &'static str {
    let allowed = rule.motions();
    let is_sheared = |motion: &Motion| {
        motion.lattice == Lattice::Triangles || !LinearMap::SQUARE.contains(&motion.map)
    };
    let is_hexagonal = allowed.iter().any(is_sheared);
    let holds = |motion: &Motion| maps_to(cells, *motion, cells, 0, rule);
    let held = allowed.into_iter().filter(holds).map(|motion| motion.map);
    let (turns, mirrors): (Vec<_>, Vec<_>) =
        held.partition(|&LinearMap([a, b, c, d])| a * d - b * c == 1);
    if is_hexagonal || rule.grid().is_plain_torus() {
        let groups = if mirrors.is_empty() {
            ["C1", "C2", "C3", "C4", "C5", "C6"]
        } else {
            ["D2", "D4", "D6", "D8", "D10", "D12"]
        };
        return groups[turns.len() - 1];
    }
    let [left, top, right, bottom] = corners(cells);
    let [even_width, even_height] = [right - left, bottom - top].map(|span| (span % 2) as usize);
    let centre = even_width + even_height;
    match (turns.len(), mirrors.first().map(|map| map.0)) {
        (1, None) => "C1",
        (2, None) => ["C2_1", "C2_2", "C2_4"][centre],
        (_, None) => ["C4_1", "C4_4"][even_width],
        (1, Some([0, ..])) => "D2_x",
        (1, Some([-1, ..])) => ["D2_+1", "D2_+2"][even_width],
        (1, _) => ["D2_+1", "D2_+2"][even_height],
        (2, Some([0, ..])) => ["D4_x1", "D4_x4"][even_width],
        (2, _) => ["D4_+1", "D4_+2", "D4_+4"][centre],
        _ => ["D8_1", "D8_4"][even_width],
    }
}
