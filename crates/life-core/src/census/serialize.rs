//! A shard in any of serde's formats, with the fields and the checks of its file.

use std::fmt;

use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::file::{File, Version};
use super::shard::Shard;

const FIELDS: &[&str] = &[
    "format",
    "version",
    "rule",
    "seed",
    "settings",
    "ranges",
    "unsettled",
    "objects",
    "checksum",
];

/// The fields of [`Shard::to_json`].
impl Serialize for Shard {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        File::from(self).serialize(serializer)
    }
}

/// Checked as [`Shard::from_json`] checks.
impl<'de> Deserialize<'de> for Shard {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let file = deserializer.deserialize_struct("Shard", FIELDS, FileVisitor)?;
        file.check().map_err(Error::custom)
    }
}

/// In a format without names for fields, only the version tells whether `settings` and `checksum`
/// are among them.
struct FileVisitor;

impl<'de> Visitor<'de> for FileVisitor {
    type Value = File;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a census shard")
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<File, A::Error> {
        File::deserialize(MapAccessDeserializer::new(map))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<File, A::Error> {
        let format = next(&mut seq)?;
        let version: Version = next(&mut seq)?;
        Ok(File {
            format,
            rule: next(&mut seq)?,
            seed: next(&mut seq)?,
            settings: if version.0 == 1 {
                None
            } else {
                next(&mut seq)?
            },
            ranges: next(&mut seq)?,
            unsettled: next(&mut seq)?,
            objects: next(&mut seq)?,
            checksum: if version.0 < 3 { None } else { next(&mut seq)? },
            version,
        })
    }
}

fn next<'de, T: Deserialize<'de>, A: SeqAccess<'de>>(seq: &mut A) -> Result<T, A::Error> {
    (seq.next_element()?).ok_or_else(|| Error::custom("the shard has too few fields"))
}
