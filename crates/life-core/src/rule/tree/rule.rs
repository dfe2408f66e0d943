//! A function of the 3 x 3 block, with a name, and colours and names for its states.

use std::hash::{Hash, Hasher};

use super::diagram::Diagram;
use super::marked::{Marked, Scheme};
#[cfg(feature = "rule-files")]
use super::table::{Matcher, Table};
use crate::rule::block::BlockRule;
use crate::rule::neighbourhood::Neighbourhood;
use crate::rule::symmetry::RuleSymmetry;
use crate::rule::traits::{Lattice, Traits};

/// A function of the 3 x 3 block, with a name and perhaps colours and names for its states.
#[derive(Clone, Debug)]
pub(crate) struct TreeRule {
    pub(super) name: String,
    pub(super) states: u16,
    pub(super) neighbourhood: Neighbourhood,
    pub(super) lookup: Lookup,
    pub(super) symmetry: RuleSymmetry,
    /// By state.
    pub(super) legend: Vec<Legend>,
    /// The file that it was read from, after its `@RULE` line.
    #[cfg(feature = "rule-files")]
    pub(super) sections: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Lookup {
    Marked(Marked),
    #[cfg(feature = "rule-files")]
    Diagram(Diagram),
    /// A table whose diagram would be too large.
    #[cfg(feature = "rule-files")]
    Table(Matcher),
}

#[cfg(feature = "rule-files")]
impl Lookup {
    /// A diagram if one can be made in `memory` bytes, and otherwise a matcher.
    pub(super) fn of_table(table: Table, memory: u64) -> Self {
        let table = table.completed();
        match table.diagram(memory) {
            Some(diagram) => Self::Diagram(diagram),
            None => Self::Table(Matcher::new(table)),
        }
    }
}

/// How a state is shown.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(in crate::rule) struct Legend {
    pub colour: Option<[u8; 3]>,
    pub name: Option<String>,
}

impl TreeRule {
    /// `None` unless `plain` has two states and steps every generation alike.
    pub(in crate::rule) fn with_marks(plain: BlockRule, scheme: Scheme) -> Option<Self> {
        let marked = Marked::new(plain, scheme)?;
        let suffix = marked.marks().suffix();
        let legend = marked.legend().iter().map(|&(name, colour)| Legend {
            colour: Some(colour),
            name: Some(name.to_owned()),
        });
        Some(Self {
            name: if plain == BlockRule::conway() {
                format!("Life{suffix}")
            } else {
                format!("{plain}{suffix}")
            },
            states: legend.len() as u16,
            neighbourhood: plain.neighbourhood(),
            symmetry: plain.traits().symmetry.keeping(plain.neighbourhood()),
            legend: legend.collect(),
            lookup: Lookup::Marked(marked),
            #[cfg(feature = "rule-files")]
            sections: None,
        })
    }

    pub(in crate::rule) fn name(&self) -> &str {
        &self.name
    }

    pub(in crate::rule) fn neighbourhood(&self) -> Neighbourhood {
        self.neighbourhood
    }

    pub(in crate::rule) fn legend(&self, state: u8) -> Option<&Legend> {
        self.legend.get(usize::from(state))
    }

    pub(in crate::rule) fn colour(&self, state: u8) -> Option<[u8; 3]> {
        // Steps of the golden angle round the colour wheel keep any few states apart.
        let channel = |offset: u16| {
            let hue = (u16::from(state) * 97 + offset) % 256;
            (6 * hue.abs_diff(128)).saturating_sub(192).clamp(64, 255) as u8
        };
        let own = self.legend(state)?.colour;
        own.or((state > 0).then(|| [159, 74, 244].map(channel)))
    }

    /// Its parts, if it is a History or Super rule.
    pub(in crate::rule) fn marked(&self) -> Option<&Marked> {
        match &self.lookup {
            Lookup::Marked(marked) => Some(marked),
            #[cfg(feature = "rule-files")]
            _ => None,
        }
    }

    /// If it is a History rule: the two-state rule, and whether cells leave a trail and keep marks.
    #[cfg(any(feature = "bitboard", feature = "hashlife"))]
    pub(crate) fn as_history(&self) -> Option<(&BlockRule, bool)> {
        let marked = self.marked()?;
        let is_history = marked.marks() == crate::rule::marks::Marks::History;
        is_history.then_some((&marked.plain, marked.scheme != Scheme::WallsOnly))
    }

    /// The quick form of the rule, which all but the most tangled tables have.
    #[cfg_attr(not(any(feature = "bitboard", feature = "hashlife")), allow(dead_code))]
    pub(crate) fn diagram(&self) -> Option<&Diagram> {
        match &self.lookup {
            Lookup::Marked(marked) => marked.diagram(),
            #[cfg(feature = "rule-files")]
            Lookup::Diagram(diagram) => Some(diagram),
            #[cfg(feature = "rule-files")]
            Lookup::Table(_) => None,
        }
    }

    /// The next state of the middle one of nine cells, each of which is a state of the rule.
    pub(crate) fn next_state(&self, cells: [u8; 9]) -> u8 {
        match &self.lookup {
            Lookup::Marked(marked) => marked.next_state(cells),
            #[cfg(feature = "rule-files")]
            Lookup::Diagram(diagram) => diagram.next_state(cells),
            #[cfg(feature = "rule-files")]
            Lookup::Table(matcher) => matcher.next_state(cells),
        }
    }

    pub(in crate::rule) fn traits(&self) -> Traits {
        Traits {
            states: self.states,
            range: 1,
            period: 1,
            lattice: Lattice::Cells,
            symmetry: self.symmetry,
            quiescent: self.next_state([0; 9]) == 0,
        }
    }
}

/// A file's comments make no difference.
impl PartialEq for TreeRule {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
            && self.neighbourhood == other.neighbourhood
            && self.legend == other.legend
            && self.lookup == other.lookup
    }
}

impl Eq for TreeRule {}

impl Hash for TreeRule {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.name.hash(hasher);
    }
}
