//! The result of a census of some soups, and how two such results add up.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use super::error::{CensusError, MergeError};
use super::options::Settings;
use super::symmetry::SoupSymmetry;
use crate::object::names::common_name;
use crate::object::of_cycles;
use crate::pattern::Pattern;
use crate::rule::Rule;

/// How many sample soups an object keeps.
pub(super) const MAX_SAMPLES: usize = 10;
/// The longest seed, in bytes. It is hashed for every soup.
const MAX_SEED: usize = 1024;

/// How often one object came up in a [`Shard`], and where.
///
/// ```
/// # use life_core::Census;
/// let mut census = Census::new("example", 0..20)?;
/// census.run(u64::MAX)?;
/// let block = census.shard().object("xs4_33").unwrap();
/// assert!(block.count() > 50 && block.samples().len() == 10);
/// # Ok::<(), life_core::CensusError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ObjectCount {
    pub(super) apgcode: String,
    name: Option<&'static str>,
    pub(super) count: u64,
    pub(super) samples: Vec<u64>,
}

impl ObjectCount {
    /// Catagolue's name, such as `xq4_153`. All but `yl` and `ov_` codes parse as a [`Pattern`].
    pub fn apgcode(&self) -> &str {
        &self.apgcode
    }

    /// The everyday name, as [`Object::name`](crate::Object::name) gives it.
    pub fn name(&self) -> Option<&'static str> {
        self.name
    }

    /// How many there were; at least 1.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// The lowest ten numbers of soups that left one, in rising order; for a rare object, all.
    pub fn samples(&self) -> &[u64] {
        &self.samples
    }

    /// It gets its name when it is added to a shard.
    pub(super) fn new(apgcode: String, count: u64, samples: Vec<u64>) -> Self {
        Self {
            apgcode,
            name: None,
            count,
            samples,
        }
    }

    pub(super) fn first(apgcode: &str, soup: u64) -> Self {
        Self::new(apgcode.to_owned(), 1, vec![soup])
    }

    /// Counts one more, from a soup that is no earlier than the last.
    pub(super) fn record(&mut self, soup: u64) {
        self.count += 1;
        if self.samples.len() < MAX_SAMPLES && self.samples.last() != Some(&soup) {
            self.samples.push(soup);
        }
    }
}

/// What a [`Census`](crate::Census) found in some of the soups of one seed and rule.
///
/// Shards [`merge`](Self::merge) exactly: however the soups were shared out, the sum equals the
/// result of one run. [`to_json`](Self::to_json) saves one.
///
/// ```
/// # use life_core::{Census, Shard};
/// let shard = |soups| -> Result<Shard, life_core::CensusError> {
///     let mut census = Census::new("example", soups)?;
///     census.run(u64::MAX)?;
///     Ok(census.into_shard())
/// };
/// let mut sum = shard(10..30)?;
/// sum.merge(&Shard::from_json(shard(0..10)?.to_json().as_bytes())?)?;
/// assert_eq!(sum, shard(0..30)?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Shard {
    pub(super) rule: Rule,
    pub(super) seed: String,
    pub(super) settings: Settings,
    /// Rising, with none empty and a gap between each two.
    pub(super) ranges: Vec<Range<u64>>,
    /// Their counts add up within a `u64`.
    pub(super) objects: BTreeMap<String, ObjectCount>,
    /// Rising.
    pub(super) unsettled: Vec<u64>,
}

impl Shard {
    /// A shard of no soups, if a census can be taken of this seed and rule.
    pub(super) fn empty(seed: &str, rule: Rule, settings: Settings) -> Result<Self, CensusError> {
        of_cycles::check_rule(&rule)?;
        if seed.len() > MAX_SEED {
            return Err(CensusError::LongSeed(MAX_SEED));
        }
        Ok(Self {
            rule,
            seed: seed.to_owned(),
            settings,
            ranges: Vec::new(),
            objects: BTreeMap::new(),
            unsettled: Vec::new(),
        })
    }

    /// The rule that the soups ran under.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// The text that the soups were made from. For the caller's patterns, a hash of their cells.
    pub fn seed(&self) -> &str {
        &self.seed
    }

    /// The shape of the soups; `None` if the caller's patterns were run instead.
    pub fn symmetry(&self) -> Option<SoupSymmetry> {
        self.settings.symmetry
    }

    /// The numbers of the soups that were run, in rising order. More than one range means a gap.
    pub fn ranges(&self) -> &[Range<u64>] {
        &self.ranges
    }

    /// How many soups were run, the unsettled ones included.
    pub fn soups(&self) -> u64 {
        self.ranges
            .iter()
            .map(|soups| soups.end - soups.start)
            .sum()
    }

    /// Every kind of object, the most common first and then by apgcode. It sorts them.
    ///
    /// ```
    /// # use life_core::Census;
    /// let mut census = Census::new("example", 0..20)?;
    /// census.run(Census::DEFAULT_BUDGET)?;
    /// let counts = census.shard().objects().map(|object| object.count());
    /// assert_eq!(counts.sum::<u64>(), census.shard().total());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn objects(&self) -> impl ExactSizeIterator<Item = &ObjectCount> + DoubleEndedIterator {
        let mut objects: Vec<_> = self.objects.values().collect();
        objects.sort_by_key(|object| Reverse(object.count));
        objects.into_iter()
    }

    /// The object with this apgcode, if it came up.
    pub fn object(&self, apgcode: &str) -> Option<&ObjectCount> {
        self.objects.get(apgcode)
    }

    /// How many objects there were, of all kinds.
    pub fn total(&self) -> u64 {
        self.objects.values().map(ObjectCount::count).sum()
    }

    /// The numbers of the soups that did not settle, in rising order. Nothing in them is counted.
    pub fn unsettled(&self) -> &[u64] {
        &self.unsettled
    }

    /// The [soup](SoupSymmetry::soup) of this seed, rule and symmetry with any number, such as a
    /// sample's. A shard does not hold the caller's patterns, so for those it is empty.
    ///
    /// ```
    /// # use life_core::Census;
    /// let soup = Census::new("example", 0..0)?.shard().soup(7);
    /// assert!(soup.cells().all(|cell| cell.x < 16 && cell.y < 16));
    /// # Ok::<(), life_core::CensusError>(())
    /// ```
    pub fn soup(&self, number: u64) -> Pattern {
        match self.symmetry() {
            Some(symmetry) => symmetry.soup(self.rule.clone(), &self.seed, number),
            None => Pattern::default().with_rule(self.rule.clone()),
        }
    }

    /// Adds another shard of the same census, in time about linear in the sizes of the two.
    ///
    /// # Errors
    ///
    /// If the seeds, the rules or the options differ, or a soup is in both. Then nothing changes.
    pub fn merge(&mut self, other: &Self) -> Result<(), MergeError> {
        self.check_same_census(other)?;
        let ranges = united([&self.ranges[..], &other.ranges].concat());
        let ranges = ranges.map_err(MergeError::Overlap)?;
        if self.total().checked_add(other.total()).is_none() {
            return Err(MergeError::Overflow);
        }
        self.ranges = ranges;
        self.add(other.objects.values(), &other.unsettled);
        Ok(())
    }

    /// Whether it holds every soup that another shard of the same census does, so that nothing is
    /// lost if it replaces the other.
    ///
    /// # Errors
    ///
    /// If the seeds, the rules or the options differ.
    pub fn covers(&self, other: &Self) -> Result<bool, MergeError> {
        self.check_same_census(other)?;
        let is_held = |soups: &Range<u64>| self.missing(soups.clone()).is_none();
        Ok(other.ranges.iter().all(is_held))
    }

    /// The first run of these soups that it does not hold.
    ///
    /// ```
    /// # use life_core::Census;
    /// let mut census = Census::new("example", 0..5)?;
    /// census.run(Census::DEFAULT_BUDGET)?;
    /// assert_eq!(census.shard().missing(2..9), Some(5..9));
    /// # Ok::<(), life_core::CensusError>(())
    /// ```
    pub fn missing(&self, mut soups: Range<u64>) -> Option<Range<u64>> {
        let first = self.ranges.partition_point(|held| held.end <= soups.start);
        for held in self.ranges[first..].iter().take(2) {
            if held.start <= soups.start {
                soups.start = held.end;
            } else {
                soups.end = soups.end.min(held.start);
            }
        }
        (!soups.is_empty()).then_some(soups)
    }

    fn check_same_census(&self, other: &Self) -> Result<(), MergeError> {
        let mut settings = self
            .settings
            .fields()
            .into_iter()
            .zip(other.settings.fields());
        if let Some(((name, ours), (_, theirs))) = settings.find(|(ours, theirs)| ours != theirs) {
            return Err(MergeError::Settings { name, ours, theirs });
        }
        if self.seed != other.seed {
            return Err(MergeError::Seeds(self.seed.clone(), other.seed.clone()));
        }
        if self.rule != other.rule {
            let [ours, theirs] = [&self.rule, &other.rule].map(Rule::to_string);
            return Err(MergeError::Rules(ours, theirs));
        }
        Ok(())
    }

    /// Notes that some soups, which it did not hold, have been run.
    pub(super) fn add_range(&mut self, mut soups: Range<u64>) {
        let mut at = self.ranges.partition_point(|held| held.start < soups.start);
        if self
            .ranges
            .get(at)
            .is_some_and(|after| after.start == soups.end)
        {
            soups.end = self.ranges.remove(at).end;
        }
        if at > 0 && self.ranges[at - 1].end == soups.start {
            at -= 1;
            soups.start = self.ranges.remove(at).start;
        }
        self.ranges.insert(at, soups);
    }

    /// Adds what was found in other soups.
    pub(super) fn add<'a>(
        &mut self,
        objects: impl Iterator<Item = &'a ObjectCount>,
        unsettled: &[u64],
    ) {
        for object in objects {
            if let Some(known) = self.objects.get_mut(&object.apgcode) {
                known.count += object.count;
                known.samples.extend(&object.samples);
                known.samples.sort_unstable();
                known.samples.dedup();
                known.samples.truncate(MAX_SAMPLES);
            } else {
                let name = common_name(&object.apgcode, &self.rule);
                let object = ObjectCount {
                    name,
                    ..object.clone()
                };
                self.objects.insert(object.apgcode.clone(), object);
            }
        }
        if let Some(first) = unsettled.first() {
            let in_place = self.unsettled.partition_point(|soup| soup < first);
            self.unsettled.extend(unsettled);
            self.unsettled[in_place..].sort();
        }
    }
}

/// Sorts ranges and joins those that touch; the error is what two of them share.
pub(super) fn united(mut ranges: Vec<Range<u64>>) -> Result<Vec<Range<u64>>, Range<u64>> {
    ranges.sort_by_key(|range| range.start);
    let mut united: Vec<Range<u64>> = Vec::new();
    for range in ranges {
        match united.last_mut() {
            Some(last) if range.start < last.end => {
                return Err(range.start..last.end.min(range.end));
            }
            Some(last) if range.start == last.end => last.end = range.end,
            _ => united.push(range),
        }
    }
    Ok(united)
}
