//! Changing a level by strokes on its picture.

use parlour::dobado::geometry::Rect;
use parlour::dobado::level::{Lesson, LevelObject};
use parlour::dobado::{Builtin, Heading, Level, Point};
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
    let in_arena = |(x, y)| {
        let (x, y) = replay.locate(x, y);
        (x.round(), y.round())
    };
    let (x1, y1) = in_arena(stroke.from);
    let (x2, y2) = in_arena(stroke.to);
    let is_drag = (x2 - x1).hypot(y2 - y1) >= least;
    let left = x1.min(x2);
    let top = y1.min(y2);
    let width = (x2 - x1).abs().max(least);
    let height = (y2 - y1).abs().max(least);

    let mut builder = level.to_builder();
    builder = match stroke.tool {
        Tool::Obstacle => builder.obstacle(left, top, width, height),
        Tool::Objective => builder.objective(left, top, width, height),
        Tool::Wall if is_drag => builder.segment(x1, y1, x2, y2),
        Tool::Wall => builder,
        Tool::Start => {
            let old = &level.starting_points()[0];
            let heading = if is_drag {
                let degrees = (y2 - y1).atan2(x2 - x1).to_degrees();
                Heading::from_degrees(degrees.round() as i32)
            } else {
                old.heading()
            };
            for _ in level.starting_points() {
                builder = builder.without(LevelObject::StartingPoint(0));
            }
            builder
                .starting_point(x1, y1, old.radius(), heading)
                .velocity(old.velocity())
        }
        Tool::Erase => match nearest(level, x2, y2) {
            Some((object, distance)) if distance <= least => builder.without(object),
            _ => builder,
        },
    };
    Ok(builder.build()?)
}

/// Drops a title, task and par that came from a built-in level, as they do not describe a changed
/// one. Those that an author wrote stay, and so does the way in which the robot moves.
pub(super) fn without_course_text(level: &Level) -> Result<Level> {
    let mut builtins = Builtin::COURSE.iter().chain(Builtin::ALL);
    let is_built_in = |lesson: &&Lesson| builtins.any(|one| one.level().lesson() == Some(lesson));
    let Some(lesson) = level.lesson().filter(is_built_in) else {
        return Ok(level.clone());
    };
    let mut movement = Lesson::new();
    if let Some(speed) = lesson.speed() {
        movement = movement.with_speed(speed);
    }
    if let Some(turn) = lesson.turn() {
        movement = movement.with_turn(turn);
    }
    Ok(level.to_builder().lesson(movement).build()?)
}

/// The obstacle, wall or objective that is nearest to a place, and how far it is.
fn nearest(level: &Level, x: f64, y: f64) -> Option<(LevelObject, f64)> {
    let mut distances = Vec::new();
    for (index, wall) in level.segments().iter().enumerate() {
        let distance = distance_to_line(x, y, wall.from(), wall.to());
        distances.push((LevelObject::Segment(index), distance));
    }
    for (index, rect) in level.objectives().iter().enumerate() {
        distances.push((LevelObject::Objective(index), distance_to_box(x, y, rect)));
    }
    for (index, rect) in level.other_goals().iter().enumerate() {
        distances.push((LevelObject::OtherGoal(index), distance_to_box(x, y, rect)));
    }
    for (index, rect) in level.obstacles().iter().enumerate() {
        distances.push((LevelObject::Obstacle(index), distance_to_box(x, y, rect)));
    }
    distances.into_iter().min_by(|a, b| a.1.total_cmp(&b.1))
}

fn distance_to_box(x: f64, y: f64, rect: &Rect) -> f64 {
    let nearest_x = x.clamp(rect.min().x(), rect.max().x());
    let nearest_y = y.clamp(rect.min().y(), rect.max().y());
    (x - nearest_x).hypot(y - nearest_y)
}

fn distance_to_line(x: f64, y: f64, from: Point, to: Point) -> f64 {
    let dx = to.x() - from.x();
    let dy = to.y() - from.y();
    let x = x - from.x();
    let y = y - from.y();
    let length_squared = (dx * dx + dy * dy).max(f64::EPSILON);
    let along = ((x * dx + y * dy) / length_squared).clamp(0.0, 1.0);
    (x - along * dx).hypot(y - along * dy)
}
