//! The shape of a JSON level, and how it becomes a `Level`.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use crate::geometry::Heading;
use crate::level::builder::{DEFAULT_HEIGHT, DEFAULT_WIDTH, LevelBuilder};
use crate::level::checked::Level;
use crate::level::error::{LevelError, LevelErrorKind};
use crate::level::lesson::Lesson;

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(expecting = "a point, as {\"x\": 0, \"y\": 0}")]
pub(crate) struct Position {
    pub(crate) x: f64,
    pub(crate) y: f64,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(expecting = "a size, as {\"width\": 10, \"height\": 10}")]
pub(super) struct Size {
    pub(super) width: f64,
    pub(super) height: f64,
}

#[derive(Serialize, Deserialize)]
#[serde(expecting = "an object with a `position` and a `size`")]
pub(crate) struct Object {
    pub(super) position: Position,
    pub(super) size: Size,
    #[serde(default)]
    pub(super) rotation: f64,
    #[serde(default)]
    pub(super) velocity: f64,
}

#[derive(Serialize, Deserialize)]
#[serde(expecting = "a segment, with the points `from` and `to`")]
pub(crate) struct Wall {
    pub(super) from: Position,
    pub(super) to: Position,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(expecting = "an arena, as {\"width\": 640, \"height\": 480}")]
pub(crate) struct Arena {
    #[serde(default)]
    pub(super) x: f64,
    #[serde(default)]
    pub(super) y: f64,
    pub(super) width: f64,
    pub(super) height: f64,
}

/// An item of `walls`, which people write in either form.
#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "each of `walls` must have a `position` and a `size`, or `from` and `to`"
)]
pub(crate) enum AnyWall {
    Thin(Wall),
    Solid(Object),
}

/// All of a level but its lesson, whose text keeps its letter case and is read by `keys`.
///
/// The first six fields are the stored form, so they are fixed in number and order.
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
    #[serde(skip_serializing, deserialize_with = "bounded")]
    pub(crate) other_goals: Vec<Object>,
    #[serde(skip_serializing, deserialize_with = "bounded")]
    pub(crate) walls: Vec<AnyWall>,
    /// The arena's size, where it stands outside `arena`.
    #[serde(skip_serializing)]
    pub(crate) width: Option<f64>,
    #[serde(skip_serializing)]
    pub(crate) height: Option<f64>,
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
    /// The arena, from its own key or from `width` and `height`.
    fn arena(&self) -> Result<Arena, LevelErrorKind> {
        let Some(arena) = self.arena else {
            return Ok(Arena {
                x: 0.0,
                y: 0.0,
                width: self.width.unwrap_or(DEFAULT_WIDTH),
                height: self.height.unwrap_or(DEFAULT_HEIGHT),
            });
        };
        let sides = [
            ("width", self.width, arena.width),
            ("height", self.height, arena.height),
        ];
        for (key, outside, inside) in sides {
            if outside.is_some_and(|outside| outside != inside) {
                let message = format!("the level's `{key}` differs from the one in its `arena`");
                return Err(LevelErrorKind::Syntax(message));
            }
        }
        Ok(arena)
    }
    pub(crate) fn level(self, lesson: Lesson) -> Result<Level, LevelError> {
        let Arena {
            x,
            y,
            width,
            height,
        } = self.arena()?;
        let mut builder = LevelBuilder::new()
            .lesson(lesson)
            .arena(x, y, width, height);
        for Object { position, size, .. } in self.obstacles {
            builder = builder.obstacle(position.x, position.y, size.width, size.height);
        }
        for Wall { from, to } in self.segments {
            builder = builder.segment(from.x, from.y, to.x, to.y);
        }
        for wall in self.walls {
            builder = match wall {
                AnyWall::Thin(Wall { from, to }) => builder.segment(from.x, from.y, to.x, to.y),
                AnyWall::Solid(Object { position, size, .. }) => {
                    builder.obstacle(position.x, position.y, size.width, size.height)
                }
            };
        }
        for Object { position, size, .. } in self.other_goals {
            builder = builder.other_goal(position.x, position.y, size.width, size.height);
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
