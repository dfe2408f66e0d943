//! The shard file: versioned JSON, checked as it is read.
//!
//! Version 2 added `settings` to version 1, and version 3 added `checksum`. Only version 3 is written.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::error::ShardError;
use super::json;
use super::options::Settings;
use super::shard::{self, MAX_SAMPLES, ObjectCount, Shard};
use super::source::hex;
use crate::ash::prover::Limits;
use crate::object::apgcode::Namer;
use crate::object::cells;
use crate::object::orbit::{Orbit, OrbitLimits};
use crate::object::stepper::{Parity, Stepper};
use crate::pattern::Pattern;
use crate::rule::{Neighbourhood, Rule};

const VERSION: u64 = 3;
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
    /// The SHA-256 of the text that the other fields alone are written as. So it is the same however
    /// an editor or a JSON tool has laid the file out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub checksum: Option<String>,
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
        version @ 1..=VERSION => Ok(version),
        other => Err(serde::de::Error::custom(format!(
            "the shard is of version {other}, and this release reads only versions 1 to {VERSION}"
        ))),
    }
}

impl Shard {
    /// The text of a shard file: ASCII, with a line for each object. Equal shards give equal text.
    ///
    /// The [guide](crate::census#shard-files) shows one.
    pub fn to_json(&self) -> String {
        json::write(&File::from(self))
    }

    /// Reads a shard file, in time about linear in its size.
    ///
    /// It may be UTF-8 or what a byte order mark names, with a title above the JSON, and gzipped with the
    /// `gzip` feature.
    /// Fields that are not known are passed over.
    ///
    /// # Errors
    ///
    /// If it is over 128 MiB, is not a shard of version 1 to 3, contradicts itself, or has been
    /// changed since it was written.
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
        let Limits {
            generations,
            population,
            period,
        } = shard.settings.limits;
        let mut file = Self {
            format: FormatName(FORMAT.to_owned()),
            version: Version(VERSION),
            settings: Some(SavedSettings {
                symmetry: shard.symmetry().map(|symmetry| symmetry.to_string()),
                growth: shard.settings.growth,
                max_generations: generations,
                max_population: population,
                max_period: period,
            }),
            rule: shard.rule.to_whole_text(),
            seed: shard.seed.clone(),
            ranges: shard.ranges.iter().map(|r| [r.start, r.end]).collect(),
            unsettled: shard.unsettled.clone(),
            objects: shard.objects().map(row).collect(),
            checksum: None,
        };
        file.checksum = Some(file.digest());
        file
    }
}

impl File {
    fn digest(&self) -> String {
        debug_assert!(self.checksum.is_none());
        hex(Sha256::new_with_prefix(json::write(self)))
    }

    pub(super) fn check(mut self) -> Result<Shard, String> {
        // Any version is checked if it has a checksum, as the changed bit may be in the version.
        match self.checksum.take() {
            Some(checksum) if checksum != self.digest() => {
                return Err("the checksum does not match, so the shard is damaged".to_owned());
            }
            None if self.version.0 == VERSION => {
                return Err(format!("a shard of version {VERSION} needs `checksum`"));
            }
            _ => {}
        }
        let rule =
            Rule::from_whole_text(&self.rule).map_err(|why| format!("in the rule, {why}"))?;
        let settings = match (self.version.0, self.settings) {
            (1, _) => Settings::DEFAULT,
            (_, Some(saved)) => saved.check()?,
            (version, None) => {
                return Err(format!("a shard of version {version} needs `settings`"));
            }
        };
        let mut shard = Shard::empty(&self.seed, rule.without_marks(), settings)
            .map_err(|error| error.to_string())?;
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
            let renamed = match self.version.0 {
                1 => renamed(&row.apgcode, &shard),
                _ => None,
            };
            let object = ObjectCount::new(renamed.unwrap_or(row.apgcode), row.count, row.samples);
            shard.add([&object].into_iter(), &[]);
        }
        Ok(shard)
    }
}

/// Under a hexagonal rule, a file of version 1 may name one object by several of its orientations.
fn renamed(code: &str, shard: &Shard) -> Option<String> {
    if shard.rule.neighbourhood() != Neighbourhood::Hexagonal {
        return None;
    }
    let stepper = Stepper::new(&shard.rule);
    // Version 1 had no other rules, and a universe for each row would be slow.
    stepper.blocks()?;
    let limits = shard.settings.limits;
    let pattern: Pattern = code.parse().ok()?;
    let cells = cells::list(&pattern, limits.population).ok()?;
    let limits = OrbitLimits::for_guess(limits.period);
    let orbit = Orbit::find(&stepper, &cells, Parity::Even, limits, &mut 0)?;
    let mut namer = Namer::new(&stepper, Parity::Even);
    for phase in &orbit.phases {
        namer.add(phase);
    }
    // An `ov_` code would lose the cells that the file has.
    Some(namer.apgcode(orbit.displacement)).filter(|code| code.starts_with('x'))
}

impl SavedSettings {
    fn check(self) -> Result<Settings, String> {
        let symmetry = self.symmetry.map(|name| name.parse()).transpose();
        let settings = Settings {
            symmetry: symmetry.map_err(|error| format!("in `settings`, {error}"))?,
            growth: self.growth,
            limits: Limits {
                generations: self.max_generations,
                population: self.max_population,
                period: self.max_period,
            },
        };
        if settings != settings.clamped() {
            return Err("in `settings`, a limit is out of range".to_owned());
        }
        Ok(settings)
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

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_form(text: &str) -> bool {
    !text.is_empty()
        && text
            .bytes()
            .all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'z'))
}

/// A `yl` code is one only in a census that names growth.
fn is_apgcode(name: &str, growth: bool) -> bool {
    let (prefix, rest) = name.split_at_checked(2).unwrap_or_default();
    match (prefix, &rest.split('_').collect::<Vec<_>>()[..]) {
        ("xs" | "xp" | "xq", [number, forms @ ..]) => {
            is_number(number) && !forms.is_empty() && forms.iter().all(|form| is_form(form))
        }
        ("ov", ["", kind]) => kind.strip_prefix(['s', 'p', 'q']).is_some_and(is_number),
        ("yl", [numbers @ .., hash]) => {
            growth && numbers.len() == 3 && numbers.iter().all(|it| is_number(it)) && is_form(hash)
        }
        _ => false,
    }
}

fn shortened(name: &str) -> String {
    name.chars().take(60).collect()
}
