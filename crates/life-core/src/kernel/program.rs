//! A compiled rule, which never changes and which all threads share.

use fearless_simd::Level;

use super::circuit::Circuit;
use super::compile::compile;
use super::counting::Totalistic;
use super::lanes::has_shuffle;
use super::lookup::Lookup;
use super::marks::Marks;
use super::tree::TreeLogic;
use crate::rule::block::{BlockRule, Table};
use crate::rule::tree::TreeRule;
use crate::rule::{Definition, Rule};

/// The quickest way that there is to work out a cell's next state.
#[derive(Debug)]
#[allow(clippy::large_enum_variant, reason = "a rule has two at most")]
pub(super) enum Logic {
    Conway,
    Totalistic(Totalistic),
    /// For rows, and with rows and columns swapped for slices.
    Lookup(Box<(Lookup<false>, Lookup<true>)>),
    Circuit(Circuit),
    Tree(TreeLogic),
}

impl Logic {
    #[cfg(feature = "bitboard")]
    pub(super) fn is_stencil(&self) -> bool {
        matches!(self, Self::Conway | Self::Totalistic(_) | Self::Lookup(_))
    }

    fn of_block(rule: &BlockRule, table: &Table, level: Level) -> Self {
        if rule.states() > 2 {
            return Self::Circuit(compile(rule, table));
        }
        if *table == BlockRule::conway().table() {
            Self::Conway
        } else if let Some(totalistic) = Totalistic::new(table) {
            Self::Totalistic(totalistic)
        } else if has_shuffle(level) {
            Self::Lookup(Box::new((Lookup::new(table), Lookup::new(table))))
        } else {
            Self::Circuit(compile(rule, table))
        }
    }
}

#[derive(Debug)]
pub(super) struct Program {
    /// One logic, or with B0 or two rules by turns, those for even and for odd generations.
    phases: Vec<Logic>,
    /// Under History, whose phases step plane 0 alone.
    pub marks: Option<Marks>,
}

impl Program {
    pub(super) fn new(rule: &Rule, level: Level) -> Self {
        if let Definition::Alternating(rules) = rule.family_definition() {
            let logic = |rule: &BlockRule| Logic::of_block(rule, &rule.table(), level);
            return Self {
                phases: rules.iter().map(logic).collect(),
                marks: None,
            };
        }
        let history = rule.tree().and_then(TreeRule::as_history);
        let Some(block) = rule.block().or(history.map(|(plain, _)| plain)) else {
            return Self {
                phases: vec![Logic::Tree(TreeLogic::new(rule))],
                marks: None,
            };
        };
        let [even, odd] = block.phases();
        let mut phases = vec![Logic::of_block(block, &even, level)];
        if odd != even {
            phases.push(Logic::of_block(block, &odd, level));
        }
        Self {
            phases,
            marks: history.map(|(plain, has_trails)| Marks::new(plain.mask(), has_trails)),
        }
    }

    pub(super) fn alternates(&self) -> bool {
        self.phases.len() > 1
    }

    pub(super) fn phase(&self, odd: bool) -> &Logic {
        &self.phases[usize::from(odd && self.alternates())]
    }

    /// The units of work in a generation of a window, as measured against Life with AVX-512. They
    /// are the same on every instruction set, so that a budget goes as far on every machine.
    pub(super) fn cost(&self) -> u64 {
        let plain = match &self.phases[0] {
            Logic::Conway => 1,
            Logic::Tree(logic) => logic.cost(),
            Logic::Totalistic(_) => 2,
            Logic::Lookup(_) => 6,
            // Where it stands in for a look-up.
            Logic::Circuit(circuit) if circuit.outputs.len() == 1 => 6,
            Logic::Circuit(circuit) => 2 + circuit.gates.len() as u64 / 3,
        };
        plain + self.marks.map_or(0, |_| Marks::COST)
    }
}
