//! How cells are laid out in pixels, the same for all the frames of a film.

use std::collections::BTreeMap;

use life_core::rule::Tiling;
use life_core::{Rule, Viewport};

use super::shot::Shot;
use crate::scene::{Block, CAPTION, LETTER_WIDTH, Scene, Shape, Spot};
use crate::theme::{Colour, Theme};
use crate::{DrawError, DrawOptions};

/// A small pattern is magnified towards this size, but to no more than `LARGEST_CELL` a cell.
const USUAL_SIDE: u32 = 512;
const LARGEST_CELL: u32 = 24;
/// Smaller cells have no gaps between them, and are not drawn as hexagons or triangles.
const LEAST_SHAPED: u32 = 5;
const MARGIN: u32 = 16;
/// The height of an equilateral triangle of side 1.
const SLANTED_ROW: f32 = 0.866_025_4;

#[derive(Debug)]
pub(super) struct Sheet {
    window: Viewport,
    theme: Theme,
    palette: [Colour; 256],
    grid: bool,
    tiling: Tiling,
    /// Whether the window's first cell is a triangle that points up.
    first_points_up: bool,
    /// The width of a cell, in pixels.
    pitch: u32,
    /// Where the window's first cell is drawn.
    left: f32,
    width: u32,
    height: u32,
}

impl Sheet {
    pub(super) fn new(
        rule: &Rule,
        window: Viewport,
        shots: &[Shot],
        options: &DrawOptions,
        limit: u32,
    ) -> Result<Self, DrawError> {
        let tiling = rule.neighbourhood().tiling();
        let all_columns = match tiling {
            Tiling::Triangles => 0.5 * (window.width() + 1) as f32,
            _ => window.width() as f32,
        };
        // A window of hexagons is a rhombus, whose empty corners are cut off.
        let runs = shots
            .iter()
            .filter(|_| tiling == Tiling::Hexagons)
            .flat_map(|shot| shot.runs(window));
        let (first, last) = runs
            .map(|(run, _)| (run.x as f32 - 0.5 * run.y as f32, run.width as f32))
            .map(|(start, length)| (start, start + length))
            .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
            .unwrap_or((0.0, all_columns));
        let cells = ((last - first) as u32).max(window.height()).max(1);
        let largest = if window.zoom() == 0 { LARGEST_CELL } else { 2 };
        let pitch = options
            .scale
            .unwrap_or((USUAL_SIDE / cells).clamp(1, largest));
        let pitch = pitch.max(if options.grid { LEAST_SHAPED } else { 1 });
        if (options.grid || options.scale.is_some()) && (window.zoom() > 0 || cells > limit / pitch)
        {
            return Err(DrawError::TooLarge { limit });
        }
        let across = ((last - first) * pitch as f32) as u32;
        let down = position(tiling, 0, window.height() * pitch).1;
        let captions = shots.iter().map(|shot| shot.caption().len() as u32);
        let width = (across + 2 * MARGIN).max(LETTER_WIDTH * (captions.max().unwrap_or(0) + 2));
        Ok(Self {
            window,
            theme: options.theme,
            palette: options.theme.palette(rule, window.zoom()),
            grid: options.grid,
            tiling,
            first_points_up: rule.points_up(window.x(), window.y()),
            pitch,
            left: ((width - across) / 2) as f32 - first * pitch as f32,
            width,
            height: down as u32 + 3 * MARGIN / 2 + CAPTION,
        })
    }

    /// What never changes: the ground and the grid.
    pub(super) fn backdrop(&self, title: &str) -> Scene {
        let mut scene = Scene::new(self.width, self.height, self.theme, title);
        let columns = self.window.width();
        let rows = self.window.height();
        if self.palette[0] != self.theme.colours().ground {
            let ground = Block::new(0, 0, self.width, self.height - CAPTION);
            scene.add(Shape::Blocks(vec![ground]), self.palette[0]);
        }
        if self.grid && self.tiling != Tiling::Squares {
            let all = (0..rows).flat_map(|y| (0..columns).map(move |x| (x, y)));
            let room = 0.0..=(self.width - self.pitch) as f32;
            let shown = all.filter(|&(x, y)| room.contains(&self.place(x, y).0));
            let cells = shown.map(|(x, y)| self.polygon(x, y)).collect();
            scene.add(Shape::Polygons(cells), self.theme.colours().faint);
        } else if self.grid {
            // The lines fill the gaps that cells leave to their right and below.
            let left = self.left as u32 - 1;
            let top = MARGIN - 1;
            let pitch = self.pitch;
            let down =
                (0..=columns).map(|x| Block::new(left + x * pitch, top, 1, rows * pitch + 1));
            let across = (0..=rows).map(|y| Block::new(left, top + y * pitch, columns * pitch, 1));
            scene.add(
                Shape::Blocks(down.chain(across).collect()),
                self.theme.colours().faint,
            );
        }
        scene
    }

    /// The cells and the caption.
    pub(super) fn frame(&self, shot: &Shot) -> Scene {
        let mut by_colour: BTreeMap<Colour, Vec<Block>> = BTreeMap::new();
        for (run, value) in shot.runs(self.window) {
            by_colour
                .entry(self.palette[usize::from(value)])
                .or_default()
                .push(run);
        }
        let mut scene = Scene::new(self.width, self.height, self.theme, "");
        for (colour, runs) in by_colour {
            scene.add(self.shape(&runs), colour);
        }
        scene.caption(&shot.caption());
        scene
    }

    fn shape(&self, runs: &[Block]) -> Shape {
        let block = |(x, y): Spot, width, height| Block::new(x as u32, y as u32, width, height);
        let runs = runs.iter();
        let pitch = self.pitch;
        if pitch < LEAST_SHAPED {
            let length = |run: &Block| position(self.tiling, run.width * pitch, 0).0.ceil() as u32;
            let bars = runs.map(|run| block(self.place(run.x, run.y), length(run), pitch));
            return Shape::Blocks(bars.collect());
        }
        let cells = runs.flat_map(|run| (run.x..run.x + run.width).map(|x| (x, run.y)));
        if self.tiling == Tiling::Squares {
            let squares = cells.map(|(x, y)| block(self.place(x, y), pitch - 1, pitch - 1));
            Shape::Blocks(squares.collect())
        } else {
            Shape::Polygons(cells.map(|(x, y)| self.polygon(x, y)).collect())
        }
    }

    /// The top left corner of a cell's square.
    fn place(&self, column: u32, row: u32) -> Spot {
        let (x, y) = position(self.tiling, column, row);
        let pitch = self.pitch as f32;
        (self.left + x * pitch, MARGIN as f32 + y * pitch)
    }

    fn polygon(&self, column: u32, row: u32) -> Vec<Spot> {
        let corner = self.place(column, row);
        match self.tiling {
            Tiling::Triangles => {
                self.triangle(corner, self.first_points_up != ((column + row) % 2 == 1))
            }
            _ => self.hexagon(corner),
        }
    }

    /// A triangle from the given top left corner, with each side half a pixel in from its cell's.
    fn triangle(&self, (left, top): Spot, points_up: bool) -> Vec<Spot> {
        let side = self.pitch as f32;
        let bottom = top + side * SLANTED_ROW;
        let (base, tip) = if points_up {
            (bottom - 0.5, top + 1.0)
        } else {
            (top + 0.5, bottom - 1.0)
        };
        vec![
            (left + SLANTED_ROW, base),
            (left + side - SLANTED_ROW, base),
            (left + side / 2.0, tip),
        ]
    }

    /// A hexagon with a point upwards, in the square whose top left corner is given.
    fn hexagon(&self, (left, top): Spot) -> Vec<Spot> {
        let half = self.pitch as f32 / 2.0;
        let across = half - 0.5;
        let down = (half - 0.5) / SLANTED_ROW;
        [
            (1.0, 0.5),
            (0.0, 1.0),
            (-1.0, 0.5),
            (-1.0, -0.5),
            (0.0, -1.0),
            (1.0, -0.5),
        ]
        .map(|(x, y)| (left + half + x * across, top + half + y * down))
        .to_vec()
    }
}

/// Where a cell lies, in cell widths. Rows of hexagons or triangles lie closer than rows of squares.
fn position(tiling: Tiling, column: u32, row: u32) -> Spot {
    let (x, y) = (column as f32, row as f32);
    match tiling {
        Tiling::Hexagons => (x - 0.5 * y, SLANTED_ROW * y),
        Tiling::Triangles => (0.5 * x, SLANTED_ROW * y),
        _ => (x, y),
    }
}
