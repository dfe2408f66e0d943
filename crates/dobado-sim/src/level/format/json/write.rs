//! Writing a level as JSON.

use std::fmt;

use super::document::{Arena, Document, Object, Position, Size, Wall};
use super::lesson;
use crate::geometry::{Point, Rect, Segment, Vector, to_units};
use crate::level::checked::{Level, StartingPoint};

impl From<Point> for Position {
    fn from(point: Point) -> Self {
        Self {
            x: point.x(),
            y: point.y(),
        }
    }
}

impl From<&Rect> for Object {
    fn from(rect: &Rect) -> Self {
        let size = Size {
            width: rect.width(),
            height: rect.height(),
        };
        Self {
            position: rect.min().into(),
            size,
            rotation: 0.0,
            velocity: 0.0,
        }
    }
}

impl From<&StartingPoint> for Object {
    fn from(start: &StartingPoint) -> Self {
        let disc = start.disc();
        let side = to_units(2 * disc.radius);
        Self {
            position: Point::from_ticks(disc.centre - Vector::splat(disc.radius)).into(),
            size: Size {
                width: side,
                height: side,
            },
            rotation: start.heading().degrees().into(),
            velocity: start.velocity(),
        }
    }
}

impl From<&Level> for Document {
    fn from(level: &Level) -> Self {
        let arena = level.arena();
        let corner = level.arena().min();
        let wall = |segment: &Segment| Wall {
            from: segment.from().into(),
            to: segment.to().into(),
        };
        let mut objectives = level.objectives().iter().map(Object::from);
        Self {
            arena: Some(Arena {
                x: corner.x(),
                y: corner.y(),
                width: arena.width(),
                height: arena.height(),
            }),
            obstacles: level.obstacles().iter().map(Object::from).collect(),
            segments: level.segments().iter().map(wall).collect(),
            objective: objectives.next(),
            objectives: objectives.collect(),
            startingpoints: level.starting_points().iter().map(Object::from).collect(),
            other_goals: level.other_goals().iter().map(Object::from).collect(),
            ..Self::default()
        }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, r#"{{"x": {}, "y": {}}}"#, self.x, self.y)
    }
}

impl fmt::Display for Object {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            position,
            size: Size { width, height },
            rotation,
            velocity,
        } = self;
        write!(
            f,
            r#"{{"position": {position}, "size": {{"width": {width}, "height": {height}}}"#
        )?;
        if *velocity != 0.0 {
            write!(f, r#", "rotation": {rotation}, "velocity": {velocity}"#)?;
        }
        f.write_str("}")
    }
}

impl fmt::Display for Wall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, r#"{{"from": {}, "to": {}}}"#, self.from, self.to)
    }
}

fn write_list(f: &mut fmt::Formatter<'_>, key: &str, items: &[impl fmt::Display]) -> fmt::Result {
    write!(f, ",\n  \"{key}\": [")?;
    for (index, item) in items.iter().enumerate() {
        write!(f, "{}\n    {item}", if index == 0 { "" } else { "," })?;
    }
    f.write_str(if items.is_empty() { "]" } else { "\n  ]" })
}

/// Writes the level as JSON, with one object on a line.
impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let document = Document::from(self);
        f.write_str("{")?;
        if let Some(lesson) = self.lesson() {
            let fields =
                lesson::fields(lesson).map(|(key, value)| format!("\n    \"{key}\": {value}"));
            write!(
                f,
                "\n  \"lesson\": {{{}\n  }},",
                Vec::from_iter(fields).join(",")
            )?;
        }
        if let Some(Arena {
            x,
            y,
            width,
            height,
        }) = document.arena
        {
            write!(f, "\n  \"arena\": ")?;
            write!(
                f,
                r#"{{"x": {x}, "y": {y}, "width": {width}, "height": {height}}}"#
            )?;
        }
        write_list(f, "obstacles", &document.obstacles)?;
        if !document.segments.is_empty() {
            write_list(f, "segments", &document.segments)?;
        }
        if let Some(objective) = document.objective {
            write!(f, ",\n  \"objective\": {objective}")?;
        }
        if !document.objectives.is_empty() {
            write_list(f, "objectives", &document.objectives)?;
        }
        if !document.other_goals.is_empty() {
            write_list(f, "other_goals", &document.other_goals)?;
        }
        write_list(f, "startingpoints", &document.startingpoints)?;
        f.write_str("\n}\n")
    }
}
