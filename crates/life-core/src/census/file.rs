//! The shard file: versioned JSON, checked as it is read.
//!
//! Version 2 is version 1 with `settings`, and is written only if they are not the default ones.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::error::ShardError;
use super::json;
use super::options::Settings;
use super::shard::{self, MAX_SAMPLES, ObjectCount, Shard};
use crate::object::orbit::OrbitLimits;
use crate::object::{apgcode, cells};
use crate::pattern::Pattern;
use crate::rule::Neighbourhood;

const FORMAT: &str = "parlour-census";

/// The fields that every version has.
#[derive(Deserialize)]
#[serde(expecting = "a census shard")]
struct Header {
    #[serde(rename = "format")]
    _format: FormatName,
    #[serde(rename = "version")]
    _version: Version,
}

#[derive(Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct FormatName(#[serde(deserialize_with = "format")] String);

#[derive(Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Version(#[serde(deserialize_with = "version")] pub u64);

#[derive(Serialize, Deserialize)]
#[serde(rename = "Shard", expecting = "a census shard")]
pub(super) struct File {
    pub format: FormatName,
    pub version: Version,
    pub rule: String,
    pub seed: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub settings: Option<SavedSettings>,
    pub ranges: Vec<[u64; 2]>,
    pub unsettled: Vec<u64>,
    pub objects: Vec<Row>,
}

#[derive(Serialize, Deserialize)]
#[serde(
    rename = "Settings",
    expecting = "a census's settings",
    deny_unknown_fields
)]
pub(super) struct SavedSettings {
    /// Null for the caller's patterns.
    #[serde(deserialize_with = "Option::deserialize")]
    symmetry: Option<String>,
    growth: bool,
    max_generations: u64,
    max_population: u64,
    max_period: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "ObjectCount", expecting = "an apgcode, a count and samples")]
pub(super) struct Row {
    apgcode: String,
    count: u64,
    samples: Vec<u64>,
}

fn format<'de, D: serde::Deserializer<'de>>(from: D) -> Result<String, D::Error> {
    let format = Some(String::deserialize(from)?).filter(|format| format == FORMAT);
    format.ok_or_else(|| serde::de::Error::custom(format!("the format is not {FORMAT:?}")))
}

fn version<'de, D: serde::Deserializer<'de>>(from: D) -> Result<u64, D::Error> {
    match u64::deserialize(from)? {
        version @ (1 | 2) => Ok(version),
        other => Err(serde::de::Error::custom(format!(
            "the shard is of version {other}, and this release reads only versions 1 and 2"
        ))),
    }
}

impl Shard {
    /// The text of a shard file: ASCII, with a line for each object. Equal shards give equal text.
    ///
    /// ```json
    /// {
    ///   "format": "parlour-census",
    ///   "version": 1,
    ///   "rule": "B3/S23",
    ///   "seed": "example",
    ///   "ranges": [[0, 2], [7, 8]],
    ///   "unsettled": [],
    ///   "objects": [
    ///     {"apgcode": "xs4_33", "count": 21, "samples": [0, 1, 7]}
    ///   ]
    /// }
    /// ```
    pub fn to_json(&self) -> String {
        json::write(&File::from(self))
    }

    /// Reads a shard file, in time about linear in its size.
    ///
    /// It may be UTF-8, UTF-16 or Latin-1, with a title above the JSON, and gzipped with the
    /// `gzip` feature.
    /// Fields that are not known are passed over.
    ///
    /// # Errors
    ///
    /// If it is over 128 MiB, is not a shard of version 1 or 2, or contradicts itself.
    ///
    /// ```
    /// # use life_core::{Census, Shard};
    /// let shard = Census::new("example", 0..0)?.into_shard();
    /// assert_eq!(Shard::from_json(shard.to_json().as_bytes())?, shard);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_json(bytes: &[u8]) -> Result<Self, ShardError> {
        let text = json::Text::new(bytes)?;
        // The header goes first, so that another version is named, not tripped over.
        text.parse::<Header>()?;
        let file: File = text.parse()?;
        file.check().map_err(|cause| text.error_at_end(cause))
    }
}

impl From<&Shard> for File {
    fn from(shard: &Shard) -> Self {
        let row = |object: &ObjectCount| Row {
            apgcode: object.apgcode.clone(),
            count: object.count,
            samples: object.samples.clone(),
        };
        let settings = (shard.settings != Settings::DEFAULT).then(|| SavedSettings {
            symmetry: shard.symmetry().map(|symmetry| symmetry.to_string()),
            growth: shard.settings.growth,
            max_generations: shard.settings.max_generations,
            max_population: shard.settings.max_population,
            max_period: shard.settings.max_period,
        });
        Self {
            format: FormatName(FORMAT.to_owned()),
            version: Version(if settings.is_some() { 2 } else { 1 }),
            settings,
            rule: shard.rule.to_string(),
            seed: shard.seed.clone(),
            ranges: shard.ranges.iter().map(|r| [r.start, r.end]).collect(),
            unsettled: shard.unsettled.clone(),
            objects: shard.objects().map(row).collect(),
        }
    }
}

impl File {
    pub(super) fn check(self) -> Result<Shard, String> {
        let rule = self
            .rule
            .parse()
            .map_err(|error| format!("in the rule, {error}"))?;
        let settings = match (self.version.0, self.settings) {
            (1, _) => Settings::DEFAULT,
            (_, Some(saved)) => saved.check()?,
            (_, None) => return Err("a shard of version 2 needs `settings`".to_owned()),
        };
        let mut shard =
            Shard::empty(&self.seed, rule, settings).map_err(|error| error.to_string())?;
        if let Some([start, end]) = self.ranges.iter().find(|[start, end]| start >= end) {
            return Err(format!("the range [{start}, {end}] has no soups"));
        }
        shard.ranges = shard::united(self.ranges.iter().map(|&[a, b]| a..b).collect())
            .map_err(|shared| format!("soups {shared:?} are in two ranges"))?;
        check_soups(&shard, &self.unsettled).map_err(|cause| format!("in `unsettled`, {cause}"))?;
        shard.unsettled = self.unsettled;
        let mut total = 0_u64;
        let mut names = BTreeSet::new();
        for row in &self.objects {
            row.check(&shard, &mut names)
                .map_err(|cause| format!("in the object {:?}, {cause}", shortened(&row.apgcode)))?;
            total = (total.checked_add(row.count)).ok_or("there are more than 2^64 - 1 objects")?;
        }
        for row in self.objects {
            let renamed = (self.version.0 == 1)
                .then(|| renamed(&row.apgcode, &shard))
                .flatten();
            let object = ObjectCount::new(renamed.unwrap_or(row.apgcode), row.count, row.samples);
            shard.add([&object].into_iter(), &[]);
        }
        Ok(shard)
    }
}

/// Under a hexagonal rule, a file of version 1 may name one object by several of its orientations.
fn renamed(code: &str, shard: &Shard) -> Option<String> {
    (shard.rule.neighbourhood() == Neighbourhood::Hexagonal).then_some(())?;
    let limits = OrbitLimits::for_guess(shard.settings.max_period);
    let pattern: Pattern = code.parse().ok()?;
    let cells = cells::list(&pattern, shard.settings.max_population).ok()?;
    apgcode::of(&shard::stepper(&shard.rule).ok()?, &cells, limits)
}

impl SavedSettings {
    fn check(self) -> Result<Settings, String> {
        let symmetry = self.symmetry.map(|name| name.parse()).transpose();
        let settings = Settings {
            symmetry: symmetry.map_err(|error| format!("in `settings`, {error}"))?,
            growth: self.growth,
            max_generations: self.max_generations,
            max_population: self.max_population,
            max_period: self.max_period,
        };
        let within = settings == settings.clamped();
        within
            .then_some(settings)
            .ok_or_else(|| "in `settings`, a limit is out of range".to_owned())
    }
}

impl Row {
    fn check<'a>(&'a self, shard: &Shard, names: &mut BTreeSet<&'a str>) -> Result<(), String> {
        let most = self.count.min(MAX_SAMPLES as u64);
        if !is_apgcode(&self.apgcode, shard.settings.growth) {
            Err("the name is not an apgcode".to_owned())
        } else if !names.insert(&self.apgcode) {
            Err("the name has been used before".to_owned())
        } else if self.count == 0 {
            Err("the count is 0".to_owned())
        } else if !(1..=most).contains(&(self.samples.len() as u64)) {
            Err(format!("there must be from 1 to {most} samples"))
        } else {
            check_soups(shard, &self.samples)
        }
    }
}

/// The soups must rise, have been run, and not be listed as unsettled.
fn check_soups(shard: &Shard, soups: &[u64]) -> Result<(), String> {
    if let Some(pair) = soups.windows(2).find(|pair| pair[0] >= pair[1]) {
        return Err(format!("soup {} is out of order", pair[1]));
    }
    for soup in soups {
        let range = shard.ranges.partition_point(|range| range.end <= *soup);
        if !shard
            .ranges
            .get(range)
            .is_some_and(|range| range.contains(soup))
        {
            return Err(format!("soup {soup} is outside the ranges"));
        }
        if shard.unsettled.binary_search(soup).is_ok() {
            return Err(format!("soup {soup} is also listed as unsettled"));
        }
    }
    Ok(())
}

/// Whether `parts` are all made of decimal digits, and `last` of small letters and digits.
fn is_code(parts: &[&str], last: &str) -> bool {
    let made_of = |text: &str, fits: fn(u8) -> bool| !text.is_empty() && text.bytes().all(fits);
    parts
        .iter()
        .all(|part| made_of(part, |byte| byte.is_ascii_digit()))
        && made_of(last, |byte| matches!(byte, b'0'..=b'9' | b'a'..=b'z'))
}

/// A `yl` code is one only in a census that names growth.
fn is_apgcode(name: &str, growth: bool) -> bool {
    let (prefix, rest) = name.split_at_checked(2).unwrap_or_default();
    match (prefix, &rest.splitn(4, '_').collect::<Vec<_>>()[..]) {
        ("xs" | "xp" | "xq", [number, form]) => is_code(&[number], form),
        ("yl", [numbers @ .., hash]) => growth && numbers.len() == 3 && is_code(numbers, hash),
        _ => false,
    }
}

fn shortened(name: &str) -> String {
    name.chars().take(60).collect()
}
