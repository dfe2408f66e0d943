//! What there is to say of one still life, oscillator or spaceship.

use std::ops::RangeInclusive;

use crate::fate::verdict::FateKind;
use crate::number::Count;
use crate::object::{names, placed};
use crate::pattern::Pattern;
use crate::rule::{Rule, RuleRange};

/// The figures by which people know an object: the answer of an
/// [`IdentitySearch`](crate::IdentitySearch).
///
/// ```
/// # use life_core::IdentitySearch;
/// let glider = IdentitySearch::new(&"bo$2bo$3o!".parse()?)?.run(1_000_000)?.unwrap();
/// assert_eq!((glider.name(), glider.speed().as_deref()), (Some("glider"), Some("c/4")));
/// assert_eq!((glider.period(), glider.modulus(), glider.heat()), (4, 2, 4.0));
/// assert_eq!(glider.min_rule().unwrap().to_string(), "B3aijn/S2ae3jnr");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Identity {
    pub(super) generation: Count,
    pub(super) apgcode: Option<String>,
    pub(super) period: u64,
    pub(super) modulus: u64,
    pub(super) displacement: (i64, i64),
    /// The changes of state in one period.
    pub(super) changes: u64,
    pub(super) rotor: Pattern,
    pub(super) stator: Pattern,
    pub(super) symmetry: &'static str,
    pub(super) populations: RangeInclusive<u64>,
    pub(super) rules: Option<[Rule; 2]>,
}

impl Identity {
    /// Whether it is a still life, an oscillator or a spaceship.
    pub fn kind(&self) -> FateKind {
        match (self.period, self.displacement) {
            (1, (0, 0)) => FateKind::StillLife,
            (_, (0, 0)) => FateKind::Oscillator,
            _ => FateKind::Spaceship,
        }
    }

    /// The generation at which the cycle starts. If that is later than the pattern's own, the
    /// pattern changes first, and all figures are of what it becomes.
    ///
    /// ```
    /// # use life_core::IdentitySearch;
    /// let block = IdentitySearch::new(&"2o$o!".parse()?)?.run(1_000_000)?.unwrap();
    /// assert_eq!((block.name(), block.generation()), (Some("block"), &1.into()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn generation(&self) -> &Count {
        &self.generation
    }

    /// Catagolue's name, within the limits of [`Fate::apgcode`](crate::Fate::apgcode).
    pub fn apgcode(&self) -> Option<&str> {
        self.apgcode.as_deref()
    }

    /// The everyday name, as [`Object::name`](crate::Object::name) gives it.
    pub fn name(&self) -> Option<&'static str> {
        names::common_name(self.apgcode()?, self.rotor.rule())
    }

    /// The least period: 1 for a still life.
    pub fn period(&self) -> u64 {
        self.period
    }

    /// Its *mod*: the first generation at which it is itself again, perhaps turned or mirrored in a
    /// way that the rule allows.
    pub fn modulus(&self) -> u64 {
        self.modulus
    }

    /// How far it moves right and down in one period.
    pub fn displacement(&self) -> (i64, i64) {
        self.displacement
    }

    /// A spaceship's speed as people write it: `c/4`, `2c/5` or `(2,1)c/6`.
    pub fn speed(&self) -> Option<String> {
        placed::speed(self.period, self.displacement)
    }

    /// The mean number of cells that change in a generation.
    pub fn heat(&self) -> f64 {
        self.changes as f64 / self.period as f64
    }

    /// The rotor's share of the cells that are ever alive: 0 for a still life, 1 for a spaceship.
    ///
    /// ```
    /// # use life_core::IdentitySearch;
    /// let blinker = IdentitySearch::new(&"3o!".parse()?)?.run(1_000_000)?.unwrap();
    /// assert_eq!((blinker.volatility(), blinker.stator().get(1, 0)), (0.8, 1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn volatility(&self) -> f64 {
        let [rotor, stator] = [&self.rotor, &self.stator].map(|it| it.population().to_f64());
        rotor / (rotor + stator)
    }

    /// The cells that are alive at some times and not at others. For a spaceship, all that it
    /// covers in one period.
    pub fn rotor(&self) -> &Pattern {
        &self.rotor
    }

    /// The cells that are always alive.
    pub fn stator(&self) -> &Pattern {
        &self.stator
    }

    /// The symmetry that each phase has, by Catagolue's name, such as `C1` or `D4_+4`. Under a
    /// hexagonal rule, or on a torus, it is the bare group, from `C1` to `D12`.
    pub fn symmetry(&self) -> &'static str {
        self.symmetry
    }

    /// The least and the greatest population of a phase.
    pub fn populations(&self) -> RangeInclusive<u64> {
        self.populations.clone()
    }

    /// The isotropic rule with the fewest transitions under which it evolves just as it does.
    /// Under a range rule, it is the one with the same neighbourhood and the fewest counts.
    ///
    /// There is none under any other rule that is not isotropic, or not made of births and survivals.
    pub fn min_rule(&self) -> Option<&Rule> {
        self.rules.as_ref().map(|rules| &rules[0])
    }

    /// The one with the most.
    pub fn max_rule(&self) -> Option<&Rule> {
        self.rules.as_ref().map(|rules| &rules[1])
    }

    /// All the rules from the least to the greatest.
    ///
    /// ```
    /// # use life_core::IdentitySearch;
    /// let glider = IdentitySearch::new(&"bo$2bo$3o!".parse()?)?.run(1_000_000)?.unwrap();
    /// assert!(glider.rule_range().unwrap().contains(&"B36/S23".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn rule_range(&self) -> Option<RuleRange> {
        RuleRange::new(self.min_rule()?, self.max_rule()?).ok()
    }
}
