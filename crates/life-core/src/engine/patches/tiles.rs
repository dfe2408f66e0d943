//! How the engine of patches cuts a grid into tiles.

use crate::engine::area::Area;
use crate::rule::Grid;

/// Wide enough that a row's loop outweighs its set-up and its margins.
const TILE_WIDTH: i64 = 1024;
/// With [`TILE_WIDTH`], a tile of bytes and its copy fit the second-level cache.
const LEAST_TILE_HEIGHT: i64 = 256;

/// A tile's row and column.
pub(super) type Place = (i64, i64);

#[derive(Clone, Debug)]
pub(super) struct Tiles {
    pub grid: Area,
    /// The moves that take a torus on to itself and its eight copies round it; elsewhere only (0, 0).
    pub images: Vec<(i64, i64)>,
    /// The top-left cell of tile (0, 0).
    origin: (i64, i64),
    height: i64,
}

impl Tiles {
    pub(super) fn new(grid: Grid, range: i64) -> Self {
        let area = Area::of_grid(grid);
        // Tall enough that the 2r rows which only warm up the counts are a small share.
        let height = (4 * range).max(LEAST_TILE_HEIGHT);
        let copies = if grid.is_plane() { 0..=0 } else { -1..=1 };
        let mut images = Vec::new();
        for row in copies.clone() {
            for column in copies.clone() {
                images.push((
                    column * i64::from(grid.width()),
                    row * i64::from(grid.height()),
                ));
            }
        }
        Self {
            grid: area,
            images,
            origin: if grid.is_open() {
                (-TILE_WIDTH / 2, -height / 2)
            } else {
                (area.left, area.top)
            },
            height,
        }
    }

    /// The row of tiles that holds the cells of row `y`.
    pub(super) fn row(&self, y: i64) -> i64 {
        y.saturating_sub(self.origin.1).div_euclid(self.height)
    }

    /// The tiles that an area meets, each with its share of it.
    pub(super) fn under(&self, area: Area) -> impl Iterator<Item = (Place, Area)> + use<> {
        let (left, top) = self.origin;
        let height = self.height;
        let columns =
            (area.left - left).div_euclid(TILE_WIDTH)..=(area.right - left).div_euclid(TILE_WIDTH);
        let rows = self.row(area.top)..=self.row(area.bottom);
        let places = rows.flat_map(move |row| columns.clone().map(move |column| (row, column)));
        places.filter_map(move |(row, column)| {
            let x = left + column * TILE_WIDTH;
            let y = top + row * height;
            let tile = Area::new(x, y, x + TILE_WIDTH - 1, y + height - 1);
            Some(((row, column), tile.intersection(area)?))
        })
    }
}

pub(super) fn moved(area: Area, (dx, dy): (i64, i64)) -> Area {
    Area::new(
        area.left + dx,
        area.top + dy,
        area.right + dx,
        area.bottom + dy,
    )
}

pub(super) fn grown(area: Area, by: i64) -> Area {
    Area::new(
        area.left - by,
        area.top - by,
        area.right + by,
        area.bottom + by,
    )
}

pub(super) fn hull(first: Area, second: Area) -> Area {
    let mut hull = Some(first);
    second.extend(&mut hull);
    hull.unwrap_or(first)
}

pub(super) fn width(area: Area) -> usize {
    (area.right - area.left + 1) as usize
}

pub(super) fn height(area: Area) -> usize {
    (area.bottom - area.top + 1) as usize
}

/// A stand-in for a patch that has no cells yet.
pub(super) const NOWHERE: Area = Area::new(0, 0, -1, -1);
