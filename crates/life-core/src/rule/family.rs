//! The families of rules, and what each says to the questions that all must answer.

use std::fmt;

use super::block::BlockRule;
use super::margolus::MargolusRule;
use super::neighbourhood::Neighbourhood;
#[cfg(feature = "larger-than-life")]
use super::range::RangeRule;
use super::traits::Traits;
use super::tree::TreeRule;

/// What becomes of a cell, in the terms of the rule's family.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[allow(clippy::large_enum_variant, reason = "clones of a rule share one")]
pub(crate) enum Definition {
    Block(BlockRule),
    /// The rules that step from an even and from an odd generation. They differ only in their
    /// tables, and neither has B0.
    Alternating([BlockRule; 2]),
    Tree(TreeRule),
    Margolus(MargolusRule),
    #[cfg(feature = "larger-than-life")]
    Range(RangeRule),
}

impl Definition {
    /// The rule that is this one in even generations and `odd` in the others, if there is one.
    pub(super) fn alternating_with(&self, odd: &Self) -> Option<Self> {
        match (self, odd) {
            (Self::Block(even), Self::Block(odd)) if even.can_alternate_with(odd) => {
                Some(if even.table() == odd.table() {
                    self.clone()
                } else {
                    Self::Alternating([*even, *odd])
                })
            }
            (Self::Margolus(even), Self::Margolus(odd)) => {
                even.alternating_with(odd).map(Self::Margolus)
            }
            #[cfg(feature = "larger-than-life")]
            (Self::Range(even), Self::Range(odd)) => even.alternating_with(odd).map(Self::Range),
            _ => None,
        }
    }

    pub(super) fn traits(&self) -> Traits {
        match self {
            Self::Block(rule) => rule.traits(),
            Self::Alternating([even, odd]) => {
                let traits = even.traits();
                let symmetry = traits
                    .symmetry
                    .shared_with(odd.traits().symmetry, even.neighbourhood());
                Traits {
                    period: 2,
                    symmetry,
                    ..traits
                }
            }
            Self::Tree(rule) => rule.traits(),
            Self::Margolus(rule) => rule.traits(),
            #[cfg(feature = "larger-than-life")]
            Self::Range(rule) => rule.traits(),
        }
    }

    pub(super) fn neighbourhood(&self) -> Neighbourhood {
        match self {
            Self::Block(rule) | Self::Alternating([rule, _]) => rule.neighbourhood(),
            Self::Tree(rule) => rule.neighbourhood(),
            Self::Margolus(_) => Neighbourhood::Moore,
            #[cfg(feature = "larger-than-life")]
            Self::Range(rule) => rule.mask.neighbourhood,
        }
    }

    pub(super) fn background_alive(&self, odd_generation: bool) -> bool {
        match self {
            Self::Block(rule) => rule.background_alive(odd_generation),
            Self::Alternating(_) => false,
            Self::Tree(rule) => rule
                .marked()
                .is_some_and(|marked| marked.plain.background_alive(odd_generation)),
            Self::Margolus(rule) => rule.background_alive(odd_generation),
            #[cfg(feature = "larger-than-life")]
            Self::Range(rule) => rule.background_alive(odd_generation),
        }
    }

    pub(super) fn family_name(&self) -> &'static str {
        match self {
            Self::Block(rule) => rule.family_name(),
            Self::Alternating(_) => "alternating rules",
            Self::Tree(rule) if rule.marked().is_some() => {
                "History and Super rules with their marks or walls"
            }
            Self::Tree(_) => "rule tables and trees",
            Self::Margolus(_) => "Margolus rules",
            #[cfg(feature = "larger-than-life")]
            Self::Range(rule) if rule.mask.is_triangular() => "triangular rules",
            #[cfg(feature = "larger-than-life")]
            Self::Range(_) => "Larger than Life rules",
        }
    }
}

impl fmt::Display for Definition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Block(rule) => rule.fmt(f),
            Self::Alternating([even, odd]) => write!(f, "{even}|{odd}"),
            Self::Tree(rule) => f.write_str(rule.name()),
            Self::Margolus(rule) => rule.fmt(f),
            #[cfg(feature = "larger-than-life")]
            Self::Range(rule) => rule.fmt(f),
        }
    }
}
