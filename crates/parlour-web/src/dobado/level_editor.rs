//! Changing a level by strokes on its picture.

use parlour::dobado::{Heading, Level, LevelObject, Point, Rect};
use parlour::draw::Replay;
use serde::Deserialize;
use tsify::Tsify;

use crate::Result;

/// The least side of a box and the eraser's reach, as a share of the arena's longer side.
const LEAST_SIZE: f64 = 1.0 / 40.0;

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
enum Tool {
    Obstacle,
    Wall,
    Objective,
    Start,
    Erase,
}

/// A drag across the picture, in its pixels.
#[derive(Deserialize, Tsify)]
pub(super) struct Stroke {
    tool: Tool,
    from: (f64, f64),
    to: (f64, f64),
}

pub(super) fn apply(replay: &Replay, stroke: &Stroke) -> Result<Level> {
    let level = replay.simulation().level();
    let least = LEAST_SIZE * level.arena().width().max(level.arena().height());
    let [(x1, y1), (x2, y2)] = [stroke.from, stroke.to].map(|(x, y)| {
        let (x, y) = replay.locate(x, y);
        (x.round(), y.round())
    });
    let left = x1.min(x2);
    let top = y1.min(y2);
    let width = (x2 - x1).abs().max(least);
    let height = (y2 - y1).abs().max(least);
    let builder = level.to_builder();
    let builder = match stroke.tool {
        Tool::Obstacle => builder.obstacle(left, top, width, height),
        Tool::Wall => builder.segment(x1, y1, x2, y2),
        Tool::Objective => builder.objective(left, top, width, height),
        Tool::Start => {
            let old = level.starting_points();
            let heading =
                Heading::from_degrees((y2 - y1).atan2(x2 - x1).to_degrees().round() as i32);
            let none = old.iter().fold(builder, |rest, _| {
                rest.without(LevelObject::StartingPoint(0))
            });
            none.starting_point(x1, y1, old[0].radius(), heading)
                .velocity(old[0].velocity())
        }
        Tool::Erase => match nearest(level, x2, y2).filter(|&(_, distance)| distance <= least) {
            Some((object, _)) => builder.without(object),
            None => builder,
        },
    };
    Ok(builder.build()?)
}

/// The obstacle, wall or objective that is nearest to a place, and how far it is.
fn nearest(level: &Level, x: f64, y: f64) -> Option<(LevelObject, f64)> {
    let to_box = |rect: &Rect| {
        let min = rect.min();
        let max = rect.max();
        (x - x.clamp(min.x(), max.x())).hypot(y - y.clamp(min.y(), max.y()))
    };
    let to_line = |a: Point, b: Point| {
        let dx = b.x() - a.x();
        let dy = b.y() - a.y();
        let x = x - a.x();
        let y = y - a.y();
        let along = ((x * dx + y * dy) / (dx * dx + dy * dy).max(f64::EPSILON)).clamp(0.0, 1.0);
        (x - along * dx).hypot(y - along * dy)
    };
    let walls = level
        .segments()
        .iter()
        .map(|wall| to_line(wall.from(), wall.to()));
    ((0..).map(LevelObject::Segment).zip(walls))
        .chain(
            (0..)
                .map(LevelObject::Objective)
                .zip(level.objectives().iter().map(to_box)),
        )
        .chain(
            (0..)
                .map(LevelObject::Obstacle)
                .zip(level.obstacles().iter().map(to_box)),
        )
        .min_by(|a, b| a.1.total_cmp(&b.1))
}
