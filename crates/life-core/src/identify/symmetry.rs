//! The turns and reflections that take some cells to themselves, by Catagolue's names.

use crate::geometry::Cell;
use crate::object::apgcode::mapped;
use crate::object::cells::{corners, sort, translation};
use crate::rule::{LinearMap, RuleSymmetry};

/// The move that takes the image of `from` under a map to `to`, if there is one.
pub(super) fn shift(from: &[Cell], map: LinearMap, to: &[Cell]) -> Option<(i64, i64)> {
    let mut image: Vec<Cell> = mapped(from, map).collect();
    sort(&mut image);
    translation(&image, to)
}

/// A suffix tells where the centre is: on a cell (1), on an edge (2) or on a corner (4).
pub(super) fn name(cells: &[Cell], allowed: RuleSymmetry) -> &'static str {
    let held = allowed
        .maps()
        .filter(|&map| shift(cells, map, cells).is_some());
    let (turns, mirrors): (Vec<_>, Vec<_>) =
        held.partition(|&LinearMap([a, b, c, d])| a * d - b * c == 1);
    if allowed.maps().any(|map| !LinearMap::SQUARE.contains(&map)) {
        let groups = if mirrors.is_empty() {
            ["C1", "C2", "C3", "C6"]
        } else {
            ["D2", "D4", "D6", "D12"]
        };
        return groups[turns.len().min(4) - 1];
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
