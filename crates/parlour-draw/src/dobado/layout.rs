//! Where an arena lies in its picture, and the parts of it that never change.

use dobado_sim::geometry::Rect;
use dobado_sim::{Level, Point};

use crate::scene::{Block, CAPTION, Scene, Shape, Spot};
use crate::theme::Theme;

/// The arena's longer side and the margin round it, in pixels.
const SIDE: f64 = 512.0;
const MARGIN: u32 = 8;
/// Leaves room for the caption.
const LEAST_WIDTH: u32 = 320;

#[derive(Clone, Debug)]
pub(super) struct Layout {
    arena: Rect,
    /// Pixels for each unit of the arena.
    pub(super) scale: f64,
    left: f64,
    width: u32,
    height: u32,
}

impl Layout {
    pub(super) fn new(arena: Rect) -> Self {
        let scale = SIDE / arena.width().max(arena.height());
        let across = (arena.width() * scale).round() as u32;
        let width = (across + 2 * MARGIN).max(LEAST_WIDTH);
        Self {
            arena,
            scale,
            left: f64::from((width - across) / 2),
            width,
            height: (arena.height() * scale).round() as u32 + MARGIN + CAPTION,
        }
    }

    fn place(&self, x: f64, y: f64) -> Spot {
        let corner = self.arena.min();
        let x = self.left + (x - corner.x()) * self.scale;
        let y = f64::from(MARGIN) + (y - corner.y()) * self.scale;
        (x as f32, y as f32)
    }

    pub(super) fn spot(&self, point: Point) -> Spot {
        self.place(point.x(), point.y())
    }

    /// The place in the arena that is drawn at a pixel.
    pub(super) fn locate(&self, x: f64, y: f64) -> (f64, f64) {
        let corner = self.arena.min();
        (
            corner.x() + (x - self.left) / self.scale,
            corner.y() + (y - f64::from(MARGIN)) / self.scale,
        )
    }

    /// The part of `rect` that is in the arena, at least `least` pixels a side.
    pub(super) fn block(&self, rect: Rect, least: u32) -> Block {
        let min = self.arena.min();
        let max = self.arena.max();
        let [(x, y), (right, bottom)] = [rect.min(), rect.max()].map(|corner| {
            let (x, y) = self.place(
                corner.x().clamp(min.x(), max.x()),
                corner.y().clamp(min.y(), max.y()),
            );
            (x.round() as u32, y.round() as u32)
        });
        Block::new(x, y, (right - x).max(least), (bottom - y).max(least))
    }

    /// The floor and the solids.
    pub(super) fn backdrop(&self, level: &Level, theme: Theme) -> Scene {
        let colours = theme.colours();
        let title = level.lesson().and_then(|lesson| lesson.title());
        let mut scene = Scene::new(
            self.width,
            self.height,
            theme,
            title.unwrap_or("DobadoBots"),
        );
        let floor = self.block(self.arena, 1);
        let rim = Block::new(floor.x - 2, floor.y - 2, floor.width + 4, floor.height + 4);
        scene.add(Shape::Blocks(vec![rim]), colours.solid);
        scene.add(Shape::Blocks(vec![floor]), colours.floor);
        let obstacles = level.obstacles().iter().map(|&rect| self.block(rect, 1));
        scene.add(Shape::Blocks(obstacles.collect()), colours.solid);
        let walls = level.segments().iter();
        let lines = walls
            .map(|wall| vec![self.spot(wall.from()), self.spot(wall.to())])
            .collect();
        // Many walls are thin, so that there is room between them.
        let width = (100.0 / (level.segments().len() as f32).sqrt()).clamp(0.5, 2.0);
        scene.add(Shape::Lines { lines, width }, colours.solid);
        scene
    }
}
