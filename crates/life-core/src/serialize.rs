//! `serde` for the types that have a text form: each is that text, and is checked as it is read.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use crate::format;
use crate::geometry::Bounds;
use crate::number::{Coordinate, Count};
use crate::pattern::Pattern;
use crate::rule::Rule;

macro_rules! as_text {
    ($($type:ty: $form:literal),*) => {$(
        #[doc = $form]
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }
    )*};
}

as_text!(
    Count: "A string of decimal digits, as a number past 2^53 is not safe in JSON.",
    Coordinate: "A string of decimal digits with an optional minus sign."
);

/// A string in the canonical spelling, such as `"B3/S23:T64,64"`. Where that is not enough, further
/// lines hold the rule's file.
impl Serialize for Rule {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.to_whole_text())
    }
}

/// What is serialized, or any string that `parse` takes.
impl<'de> Deserialize<'de> for Rule {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        Self::from_whole_text(&text).map_err(de::Error::custom)
    }
}

/// A string with the text of an RLE file, or of a macrocell file for a large pattern. Cells
/// outside the rule's grid stay where they are.
impl Serialize for Pattern {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.to_text().map_err(ser::Error::custom)?)
    }
}

/// Any string that `parse` takes. No cell is cut, even outside the rule's grid.
impl<'de> Deserialize<'de> for Pattern {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        format::read_serialized(&String::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}

macro_rules! from_text {
    ($($type:ty),*) => {$(
        /// Any string that `parse` takes.
        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
            }
        }
    )*};
}

from_text!(Count, Coordinate);

#[derive(Deserialize)]
#[serde(rename = "Bounds")]
struct UncheckedBounds {
    x: Coordinate,
    y: Coordinate,
    width: Count,
    height: Count,
}

/// The fields `x`, `y`, `width` and `height`; the last two may not be zero.
impl<'de> Deserialize<'de> for Bounds {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let UncheckedBounds {
            x,
            y,
            width,
            height,
        } = Deserialize::deserialize(deserializer)?;
        Self::new(x, y, width, height).ok_or_else(|| de::Error::custom("bounds cannot be empty"))
    }
}
