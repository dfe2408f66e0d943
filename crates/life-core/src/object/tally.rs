//! Counts objects by their kind.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::placed::Object;

/// The objects of one kind, whatever their places, phases and orientations.
///
/// ```
/// # use life_core::{Pattern, fate::Tally};
/// let objects = "3o3b2o3b2o$6b2o3b2o!".parse::<Pattern>()?.objects()?;
/// let tallies = Tally::of(&objects);
/// let counts: Vec<_> = tallies.iter().map(|it| (it.label(), it.count())).collect();
/// assert_eq!(counts, [("block", 2), ("blinker", 1)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tally {
    apgcode: String,
    /// Never empty.
    objects: Vec<Object>,
}

impl Tally {
    /// Sorts objects into their kinds: the commonest first, and then by [label](Self::label).
    pub fn of(objects: &[Object]) -> Vec<Self> {
        let mut kinds = BTreeMap::<String, Vec<Object>>::new();
        for object in objects {
            let kind = kinds.entry(object.counted_as().into_owned()).or_default();
            kind.push(object.clone());
        }
        let tally = |(apgcode, objects)| Self { apgcode, objects };
        let mut tallies: Vec<Self> = kinds.into_iter().map(tally).collect();
        tallies
            .sort_by(|a, b| (Reverse(a.count()), a.label()).cmp(&(Reverse(b.count()), b.label())));
        tallies
    }

    /// Their [apgcode](Object::apgcode). Those that have none count under an `ov_` code.
    pub fn apgcode(&self) -> &str {
        &self.apgcode
    }

    /// Their [everyday name](Object::name).
    pub fn name(&self) -> Option<&'static str> {
        self.objects[0].name()
    }

    /// Their name if they have one, and otherwise their apgcode.
    pub fn label(&self) -> &str {
        self.name().unwrap_or(&self.apgcode)
    }

    /// How many there are; at least 1.
    pub fn count(&self) -> usize {
        self.objects.len()
    }

    /// The objects, in the order in which they were given.
    pub fn objects(&self) -> &[Object] {
        &self.objects
    }
}
