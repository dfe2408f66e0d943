//! The rules that lie between a least and a greatest one.

use std::fmt;
use std::str::FromStr;

use parlour_base::Random;

use super::block::{BlockRule, Table, arrangements};
use super::definition::Rule;
use super::error::{RuleError, RuleErrorKind};
use super::family::Definition;
#[cfg(feature = "larger-than-life")]
use super::range::{Counts, Outcomes, RangeRule};
use super::transition::{RuleSpace, Transition};
use super::transitions::NO_TRANSITIONS;
use crate::number::Count;

/// The most transitions that may be free. Only a weighted rule can have more.
#[cfg(feature = "larger-than-life")]
const MAX_FREE: usize = 1 << 21;

const UNLIKE: RuleErrorKind =
    RuleErrorKind::Invalid("the two ends of a range need the same neighbourhood and states");
const OUT_OF_ORDER: RuleErrorKind =
    RuleErrorKind::Invalid("the greatest rule of a range must have every transition of the least");

/// The rules that have every transition of a least rule, and none that a greatest rule lacks.
///
/// The transitions between the two are *free*: each member sets or clears each of them whole. A
/// range prints as its two ends, with ` - ` between them.
///
/// ```
/// use life_core::rule::{RuleRange, RuleSpace};
///
/// let range = RuleRange::new(&"B3/S23".parse()?, &"B36/S238".parse()?)?;
/// assert_eq!(range.count(), 128); // B6 has six arrangements, and S8 one.
/// assert!(range.contains(&"B36i/S23".parse()?));
/// assert!(range.contains(&range.sample(7)));
///
/// let totalistic = range.within(RuleSpace::Totalistic).unwrap();
/// let members: Vec<String> = totalistic.iter().map(|rule| rule.to_string()).collect();
/// assert_eq!(members, ["B3/S23", "B36/S23", "B3/S238", "B36/S238"]);
/// # Ok::<(), life_core::RuleError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct RuleRange {
    least: Rule,
    greatest: Rule,
    free: Vec<Transition>,
}

impl RuleRange {
    /// The isotropic rules between the two, or all tables if one end is not isotropic. Under Larger
    /// than Life the free transitions are counts. Members have the grid of `least`.
    ///
    /// # Errors
    ///
    /// If an end has no [`transitions`](Rule::transitions), the two differ in their neighbourhood or
    /// states, or `greatest` lacks a transition of `least`.
    pub fn new(least: &Rule, greatest: &Rule) -> Result<Self, RuleError> {
        let refuse = |kind| RuleError::about(&format!("{least} - {greatest}"), kind);
        #[cfg(feature = "larger-than-life")]
        if let (Some(low), Some(high)) = (least.by_counts(), greatest.by_counts()) {
            return Ok(Self {
                free: free_counts(low, high).map_err(refuse)?,
                least: least.clone(),
                greatest: greatest.clone().with_grid(least.grid()),
            });
        }
        let (Some(low), Some(high)) = (least.by_blocks(), greatest.by_blocks()) else {
            return Err(refuse(NO_TRANSITIONS));
        };
        let neighbourhood = low.neighbourhood();
        let is_alike =
            low.states() == high.states() && low.names_its_states() == high.names_its_states();
        if !is_alike || neighbourhood != high.neighbourhood() {
            return Err(refuse(UNLIKE));
        }
        let is_isotropic =
            |rule: &BlockRule| arrangements::is_isotropic(rule.table(), neighbourhood);
        let space = if is_isotropic(&low) && is_isotropic(&high) {
            RuleSpace::Isotropic
        } else {
            RuleSpace::Map
        };
        Self::of_tables(least, high.table(), space).ok_or_else(|| refuse(OUT_OF_ORDER))
    }

    /// The rules of `space` from `least` up to the table `most`, if there are any.
    fn of_tables(least: &Rule, most: Table, space: RuleSpace) -> Option<Self> {
        let rule = least.by_blocks()?;
        let mut low = Table::EMPTY;
        let mut high = Table::EMPTY;
        let mut free = Vec::new();
        for transition in Transition::all(space, rule.neighbourhood()) {
            let blocks = transition.blocks(rule.neighbourhood());
            let is_needed = rule.table().meets(blocks);
            if !most.contains(blocks) {
                if is_needed {
                    return None;
                }
                continue;
            }
            high = high.union(blocks);
            if is_needed {
                low = low.union(blocks);
            } else {
                free.push(transition);
            }
        }
        let end =
            |table| Rule::new(Definition::Block(rule.with_table(table))).with_grid(least.grid());
        Some(Self {
            least: end(low),
            greatest: end(high),
            free,
        })
    }

    /// The rules of another space that lie between the two ends, if there are any.
    pub fn within(&self, space: RuleSpace) -> Option<Self> {
        match self.greatest.by_blocks() {
            Some(greatest) => Self::of_tables(&self.least, greatest.table(), space),
            // Larger than Life has only counts.
            None => Some(self.clone()),
        }
    }

    /// The member with no free transition.
    pub fn least(&self) -> &Rule {
        &self.least
    }

    /// The member with every free transition.
    pub fn greatest(&self) -> &Rule {
        &self.greatest
    }

    /// The transitions in which the members differ.
    pub fn free_transitions(&self) -> &[Transition] {
        &self.free
    }

    /// The number of members: 2 to the power of the number of free transitions.
    pub fn count(&self) -> Count {
        Count::power_of_two(self.free.len() as u32)
    }

    /// Whether a rule does what a member does, whatever its notation and its grid.
    pub fn contains(&self, rule: &Rule) -> bool {
        #[cfg(feature = "larger-than-life")]
        if let [Some(low), Some(own), Some(high)] =
            [&self.least, rule, &self.greatest].map(Rule::by_counts)
        {
            return order(low, own).and(order(own, high)).is_ok();
        }
        let [Some(low), Some(own), Some(high)] =
            [&self.least, rule, &self.greatest].map(Rule::by_blocks)
        else {
            return false;
        };
        let table = own.table();
        let is_between = own.states() == low.states()
            && table.contains(low.table())
            && high.table().contains(table);
        is_between
            && self.free.iter().all(|transition| {
                let blocks = transition.blocks(low.neighbourhood());
                table.contains(blocks) || !table.meets(blocks)
            })
    }

    /// Every member, from the least to the greatest. The free transitions count up as the digits of
    /// a binary number, the first fastest.
    pub fn iter(&self) -> impl Iterator<Item = Rule> + Clone + use<> {
        let range = self.clone();
        let first = vec![false; self.free.len()];
        let numbers = std::iter::successors(Some(first), |digits| {
            let lowest_clear = digits.iter().position(|&is_set| !is_set)?;
            let mut next = digits.clone();
            next[..lowest_clear].fill(false);
            next[lowest_clear] = true;
            Some(next)
        });
        numbers.map(move |digits| range.member(|at| digits[at]))
    }

    /// A member at random, each as likely as any other. A seed gives the same one on every platform.
    pub fn sample(&self, seed: u64) -> Rule {
        let mut random = Random::new(seed);
        self.member(|_| random.word() & 1 == 1)
    }

    /// `is_set` is asked about each free transition in turn, by its index.
    fn member(&self, mut is_set: impl FnMut(usize) -> bool) -> Rule {
        let chosen = self.free.iter().enumerate().filter(|&(at, _)| is_set(at));
        let member = self
            .least
            .with_transitions(chosen.map(|(_, &transition)| transition));
        member.expect("the greatest rule has all these transitions")
    }
}

/// Fails unless `high` is `low` with perhaps more counts.
#[cfg(feature = "larger-than-life")]
fn order(low: &RangeRule, high: &RangeRule) -> Result<(), RuleErrorKind> {
    if low.mask != high.mask || low.states != high.states {
        return Err(UNLIKE);
    }
    let lacking = difference(low, high);
    if lacking.births.intervals().is_empty() && lacking.survivals.intervals().is_empty() {
        Ok(())
    } else {
        Err(OUT_OF_ORDER)
    }
}

/// The counts that `one` has and `other` lacks.
#[cfg(feature = "larger-than-life")]
fn difference(one: &RangeRule, other: &RangeRule) -> Outcomes {
    let without = |own: &Counts, others: &Counts| own.without(others, one.mask.counts());
    let [own, others] = [one, other].map(|rule| rule.written(false));
    Outcomes {
        births: without(&own.births, &others.births),
        survivals: without(&own.survivals, &others.survivals),
    }
}

#[cfg(feature = "larger-than-life")]
fn free_counts(low: &RangeRule, high: &RangeRule) -> Result<Vec<Transition>, RuleErrorKind> {
    order(low, high)?;
    let free: Vec<_> = super::transitions::each_count(&difference(high, low))
        .take(MAX_FREE + 1)
        .collect();
    if free.len() > MAX_FREE {
        return Err(RuleErrorKind::Invalid(
            "a range may have at most 2^21 free transitions",
        ));
    }
    Ok(free)
}

impl fmt::Display for RuleRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} - {}", self.least, self.greatest)
    }
}

/// Reads the two ends, and makes the range as [`RuleRange::new`] does.
impl FromStr for RuleRange {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        let kind = RuleErrorKind::Invalid("expected two rules with \" - \" between them");
        let (least, greatest) = text
            .split_once(" - ")
            .ok_or_else(|| RuleError::about(text, kind))?;
        Self::new(&least.parse()?, &greatest.parse()?)
    }
}
