//! The forms of levels and points under `serde`.

use std::fmt;

use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Map, Value};

use super::checked::Level;
use super::format::json::document::{Document, Position};
use super::format::json::{self, lesson};
use crate::geometry::Point;

const FIELDS: [&str; 8] = [
    "arena",
    "obstacles",
    "segments",
    "objective",
    "objectives",
    "startingpoints",
    "lesson",
    "other_goals",
];

/// A level with neither a lesson nor other goals has six fields.
///
/// Formats such as postcard store neither keys nor a count of fields, so the reader must learn from
/// those six whether more follows. It does if `objective` is null; `objectives` then holds them
/// all. In such formats the seventh and last field is a JSON text: an object of the lesson's keys
/// and of `other_goals`.
impl Serialize for Level {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut document = Document::from(self);
        let has_other_goals = !document.other_goals.is_empty();
        if self.lesson().is_none() && !has_other_goals {
            return document.serialize(serializer);
        }
        document.objectives.splice(..0, document.objective.take());
        let mut lesson = Value::from_iter(self.lesson().into_iter().flat_map(lesson::fields));
        let has_eighth = has_other_goals && serializer.is_human_readable();
        if !serializer.is_human_readable() {
            if has_other_goals {
                lesson[FIELDS[7]] = serde_json::json!(document.other_goals);
            }
            lesson = lesson.to_string().into();
        }
        let mut fields = serializer.serialize_struct("Document", 7 + usize::from(has_eighth))?;
        fields.serialize_field(FIELDS[0], &document.arena)?;
        fields.serialize_field(FIELDS[1], &document.obstacles)?;
        fields.serialize_field(FIELDS[2], &document.segments)?;
        fields.serialize_field(FIELDS[3], &document.objective)?;
        fields.serialize_field(FIELDS[4], &document.objectives)?;
        fields.serialize_field(FIELDS[5], &document.startingpoints)?;
        fields.serialize_field(FIELDS[6], &lesson)?;
        if has_eighth {
            fields.serialize_field(FIELDS[7], &document.other_goals)?;
        }
        fields.end()
    }
}

/// The fields are read as those of a level's file are, so the same keys are obeyed and refused.
impl<'de> Deserialize<'de> for Level {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut fields = deserializer.deserialize_struct("Document", &FIELDS, LevelVisitor)?;
        // The keys of the seventh field's text mean the same at the top of a level.
        let text = fields.get("lesson").and_then(Value::as_str);
        if let Some(inner) = text.and_then(|text| serde_json::from_str::<Map<_, _>>(text).ok()) {
            fields.remove("lesson");
            fields.extend(inner);
        }
        match json::read(&Value::Object(fields).to_string(), 1) {
            Ok((level, _warnings)) => Ok(level),
            Err(error) => Err(D::Error::custom(error.kind)),
        }
    }
}

/// Reads a level's fields, whether or not the format stores their keys.
struct LevelVisitor;

impl<'de> Visitor<'de> for LevelVisitor {
    type Value = Map<String, Value>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a level")
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Self::Value, A::Error> {
        Map::deserialize(MapAccessDeserializer::new(map))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<Self::Value, A::Error> {
        let document = Document {
            arena: fields.next_element()?.unwrap_or_default(),
            obstacles: fields.next_element()?.unwrap_or_default(),
            segments: fields.next_element()?.unwrap_or_default(),
            objective: fields.next_element()?.unwrap_or_default(),
            objectives: fields.next_element()?.unwrap_or_default(),
            startingpoints: fields.next_element()?.unwrap_or_default(),
            ..Document::default()
        };
        let seventh: Option<String> = match document.objective {
            None => fields.next_element()?,
            Some(_) => None,
        };
        let keyed = serde_json::to_value(document).and_then(serde_json::from_value);
        let mut keyed: Self::Value = keyed.map_err(A::Error::custom)?;
        keyed.insert("lesson".to_owned(), seventh.into());
        Ok(keyed)
    }
}

impl Serialize for Point {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Position::from(*self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Point {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Position { x, y } = Position::deserialize(deserializer)?;
        Self::from_units(x, y).ok_or_else(|| D::Error::custom("a coordinate is out of range"))
    }
}
