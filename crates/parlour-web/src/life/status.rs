//! What the page shows of a universe, besides its cells.

use parlour::draw::Theme;
use parlour::life::rule::Tiling;
use parlour::life::{Grid, Rule, Universe};
use serde::Serialize;
use tsify::Tsify;

use crate::progress::Progress;

/// A bounded grid with no longer side is shown whole, and not just its cells.
const LONGEST_SHOWN_WHOLE: u32 = 256;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
enum CellShape {
    Square,
    Hexagon,
    /// Triangles, named by the way in which the one at the origin points.
    TriangleUp,
    TriangleDown,
}

/// Where a bounded grid begins and ends each way. An endless direction has no ends.
#[derive(Serialize, Tsify)]
struct GridEnds {
    columns: Option<(f64, f64)>,
    rows: Option<(f64, f64)>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(super) struct Status {
    /// Done once the generation that was aimed at is reached.
    progress: Progress,
    generation: String,
    population: String,
    rule: String,
    states: u16,
    engine: String,
    shape: CellShape,
    /// The colour of a dead cell.
    ground: [u8; 3],
    grid: GridEnds,
    /// The left, the top, the width and the height of what the camera should keep in sight.
    worth_seeing: Option<[f64; 4]>,
}

impl Status {
    pub(super) fn new(universe: &Universe, progress: Progress, theme: Theme) -> Self {
        let rule = universe.rule();
        Self {
            progress,
            generation: universe.generation().brief(),
            population: universe.population().brief(),
            rule: rule.to_string(),
            states: rule.states(),
            engine: universe.engine().to_string(),
            shape: cell_shape(rule),
            ground: theme.palette(rule, 0)[0],
            grid: GridEnds {
                columns: ends(rule.grid().width()),
                rows: ends(rule.grid().height()),
            },
            worth_seeing: small_grid(rule.grid()).or_else(|| cell_bounds(universe)),
        }
    }
}

fn cell_shape(rule: &Rule) -> CellShape {
    match rule.neighbourhood().tiling() {
        Tiling::Hexagons => CellShape::Hexagon,
        Tiling::Triangles if rule.points_up(0, 0) => CellShape::TriangleUp,
        Tiling::Triangles => CellShape::TriangleDown,
        _ => CellShape::Square,
    }
}

/// The ends of a grid's side of this length, which is 0 if it has none.
fn ends(length: u32) -> Option<(f64, f64)> {
    let first = Grid::plane(length, length).ok()?.rect()?.x() as f64;
    Some((first, first + f64::from(length)))
}

/// A small grid, with a margin of one cell in which its edge shows.
fn small_grid(grid: Grid) -> Option<[f64; 4]> {
    let rect = grid.rect()?;
    let is_small = grid.width().max(grid.height()) <= LONGEST_SHOWN_WHOLE;
    is_small.then_some([
        rect.x() as f64 - 1.0,
        rect.y() as f64 - 1.0,
        rect.width() as f64 + 2.0,
        rect.height() as f64 + 2.0,
    ])
}

fn cell_bounds(universe: &Universe) -> Option<[f64; 4]> {
    let bounds = universe.bounds()?;
    Some([
        bounds.x().to_f64(),
        bounds.y().to_f64(),
        bounds.width().to_f64(),
        bounds.height().to_f64(),
    ])
}
