//! How cells are laid out in pixels, the same for all the frames of a film.

use std::collections::BTreeMap;

use life_core::{Rule, Viewport};

use super::shot::Shot;
use crate::scene::{Block, CAPTION, LETTER_WIDTH, Scene, Shape, Spot};
use crate::theme::{Colour, Theme};
use crate::{DrawError, DrawOptions};

/// A small pattern is magnified towards this size, but to no more than `LARGEST_CELL` a cell.
const USUAL_SIDE: u32 = 512;
const LARGEST_CELL: u32 = 24;
/// Smaller cells have no gaps between them, and are not drawn as hexagons.
const LEAST_SHAPED: u32 = 5;
const MARGIN: u32 = 16;
/// The height of an equilateral triangle of side 1.
const HEXAGON_ROW: f32 = 0.866_025_4;

#[derive(Debug)]
pub(super) struct Sheet {
    window: Viewport,
    theme: Theme,
    palette: [Colour; 256],
    grid: bool,
    /// Hexagonal rows lie closer, and each is half a cell to the left of the one above.
    hexagonal: bool,
    /// The pixels from one cell to the next.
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
        let hexagonal = rule.neighbourhood().is_hexagonal();
        // A window of hexagons is a rhombus, whose empty corners are cut off.
        let runs = shots
            .iter()
            .filter(|_| hexagonal)
            .flat_map(|shot| shot.runs(window));
        let (first, last) = runs
            .map(|(run, _)| (run.x as f32 - 0.5 * run.y as f32, run.width as f32))
            .map(|(start, length)| (start, start + length))
            .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
            .unwrap_or((0.0, window.width() as f32));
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
        let down = (window.height() * pitch) as f32 * if hexagonal { HEXAGON_ROW } else { 1.0 };
        let captions = shots.iter().map(|shot| shot.caption().len() as u32);
        let width = (across + 2 * MARGIN).max(LETTER_WIDTH * (captions.max().unwrap_or(0) + 2));
        Ok(Self {
            window,
            theme: options.theme,
            palette: options.theme.palette(rule, window.zoom()),
            grid: options.grid,
            hexagonal,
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
        if self.grid && self.hexagonal {
            let all = (0..rows).flat_map(|y| (0..columns).map(move |x| self.place(x, y)));
            let room = 0.0..=(self.width - self.pitch) as f32;
            let shown = all.filter(|corner| room.contains(&corner.0));
            let hexagons = shown.map(|corner| self.hexagon(corner)).collect();
            scene.add(Shape::Polygons(hexagons), self.theme.colours().faint);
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
            let bars = runs.map(|run| block(self.place(run.x, run.y), run.width * pitch, pitch));
            return Shape::Blocks(bars.collect());
        }
        let cells = runs.flat_map(|run| (run.x..run.x + run.width).map(|x| self.place(x, run.y)));
        if self.hexagonal {
            Shape::Polygons(cells.map(|corner| self.hexagon(corner)).collect())
        } else {
            Shape::Blocks(
                cells
                    .map(|corner| block(corner, pitch - 1, pitch - 1))
                    .collect(),
            )
        }
    }

    /// The top left corner of a cell's square.
    fn place(&self, column: u32, row: u32) -> Spot {
        let (x, y) = if self.hexagonal {
            (column as f32 - 0.5 * row as f32, HEXAGON_ROW * row as f32)
        } else {
            (column as f32, row as f32)
        };
        let pitch = self.pitch as f32;
        (self.left + x * pitch, MARGIN as f32 + y * pitch)
    }

    /// A hexagon with a point upwards, in the square whose top left corner is given.
    fn hexagon(&self, (left, top): Spot) -> Vec<Spot> {
        let half = self.pitch as f32 / 2.0;
        let across = half - 0.5;
        let down = (half - 0.5) / HEXAGON_ROW;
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
