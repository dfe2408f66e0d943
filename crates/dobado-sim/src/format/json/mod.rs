//! The game's JSON levels, with our additions.

mod keys;
pub(crate) mod lesson;
mod write;

use std::fmt;
use std::marker::PhantomData;

use serde::de::{SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::Parsed;
use crate::geometry::Heading;
use crate::level::{Lesson, Level, LevelBuilder, LevelError};

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(expecting = "a point, as {\"x\": 0, \"y\": 0}")]
pub(crate) struct Position {
    pub(crate) x: f64,
    pub(crate) y: f64,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(expecting = "a size, as {\"width\": 10, \"height\": 10}")]
struct Size {
    width: f64,
    height: f64,
}

#[derive(Serialize, Deserialize)]
#[serde(expecting = "an object with a `position` and a `size`")]
pub(crate) struct Object {
    position: Position,
    size: Size,
    #[serde(default)]
    rotation: f64,
    #[serde(default)]
    velocity: f64,
}

#[derive(Serialize, Deserialize)]
#[serde(expecting = "a segment, with the points `from` and `to`")]
pub(crate) struct Wall {
    from: Position,
    to: Position,
}

#[derive(Serialize, Deserialize)]
#[serde(expecting = "an arena, as {\"width\": 640, \"height\": 480}")]
pub(crate) struct Arena {
    #[serde(default)]
    x: f64,
    #[serde(default)]
    y: f64,
    width: f64,
    height: f64,
}

/// All of a level but its lesson, which is read more leniently.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, expecting = "a level")]
pub(crate) struct Document {
    pub(crate) arena: Option<Arena>,
    #[serde(deserialize_with = "bounded")]
    pub(crate) obstacles: Vec<Object>,
    #[serde(deserialize_with = "bounded")]
    pub(crate) segments: Vec<Wall>,
    pub(crate) objective: Option<Object>,
    #[serde(deserialize_with = "bounded")]
    pub(crate) objectives: Vec<Object>,
    #[serde(alias = "starting_points", deserialize_with = "bounded")]
    pub(crate) startingpoints: Vec<Object>,
}

/// Reads a list, but keeps only enough of an overlong one for the builder to refuse it.
fn bounded<'de, D: Deserializer<'de>, T: Deserialize<'de>>(list: D) -> Result<Vec<T>, D::Error> {
    struct Bounded<T>(PhantomData<T>);

    impl<'de, T: Deserialize<'de>> Visitor<'de> for Bounded<T> {
        type Value = Vec<T>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a list")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Vec<T>, A::Error> {
            let mut kept = Vec::new();
            while let Some(item) = items.next_element()? {
                if kept.len() <= Level::MAX_SOLIDS {
                    kept.push(item);
                }
            }
            Ok(kept)
        }
    }

    list.deserialize_seq(Bounded(PhantomData))
}

impl Document {
    pub(crate) fn level(self, lesson: Lesson) -> Result<Level, LevelError> {
        let mut builder = LevelBuilder::new().lesson(lesson);
        if let Some(Arena {
            x,
            y,
            width,
            height,
        }) = self.arena
        {
            builder = builder.arena(x, y, width, height);
        }
        for Object { position, size, .. } in self.obstacles {
            builder = builder.obstacle(position.x, position.y, size.width, size.height);
        }
        for Wall { from, to } in self.segments {
            builder = builder.segment(from.x, from.y, to.x, to.y);
        }
        for Object { position, size, .. } in self.objective.into_iter().chain(self.objectives) {
            builder = builder.objective(position.x, position.y, size.width, size.height);
        }
        for Object {
            position,
            size,
            rotation,
            velocity,
        } in self.startingpoints
        {
            let x = position.x + size.width / 2.0;
            let y = position.y + size.height / 2.0;
            // A negative size on either side must reach the builder's check.
            let radius = if size.height < 0.0 {
                size.height
            } else {
                size.width / 2.0
            };
            builder = builder.starting_point(x, y, radius, Heading::nearest(rotation));
            // The game's files say 0 wherever a velocity does not apply.
            if velocity != 0.0 {
                builder = builder.velocity(velocity);
            }
        }
        builder.build()
    }
}

/// Whether a line opens an object, or has a key that shows that the opening is lost.
pub(super) fn starts(line: &str) -> bool {
    let line = line.trim_start();
    line.starts_with('{') || (line.starts_with('"') && line.contains("\":"))
}

/// Reads a text that starts on line `first_line` of its file.
pub(super) fn read(text: &str, first_line: usize) -> Parsed {
    // A level that was pasted from Markdown ends in a fence.
    let text = text.trim_end().trim_end_matches("```");
    let document = document(text, first_line)?;
    let (lesson, warnings) = keys::review(text, first_line)?;
    Ok((document.level(lesson)?, warnings))
}

fn document(text: &str, first_line: usize) -> Result<Document, LevelError> {
    // Outside the lesson the only strings are keys, whose letter case does not matter.
    let mut text = text.replace('\u{a0}', " ");
    text.make_ascii_lowercase();
    serde_json::from_str(&text).map_err(|error| {
        let message = error.to_string();
        let cause = match message
            .rsplit_once(" at line ")
            .map_or(&*message, |parts| parts.0)
        {
            "expected ident" | "expected value" => "expected a finite number, a list or an object",
            cause => &cause.replace("expected f64", "expected a number"),
        };
        let lines_above = error.line().saturating_sub(1);
        let line = text.split('\n').nth(lines_above).unwrap_or_default();
        // serde_json counts columns in bytes.
        let column = line
            .char_indices()
            .take_while(|&(index, _)| index < error.column())
            .count();
        let cause: String = cause.chars().take(200).collect();
        LevelError::syntax(first_line + lines_above, Some(column.max(1)), cause)
    })
}
