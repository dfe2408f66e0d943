//! A compiled rule, which never changes and which all threads share.

use fearless_simd::Level;

use super::circuit::Circuit;
use super::compile::compile;
use super::corrected::Corrected;
use super::counting::Totalistic;
use super::lanes::has_shuffle;
use super::lookup::Lookup;
use super::marks::Marks;
use super::tree::TreeLogic;
use crate::rule::block::{BlockRule, Table};
use crate::rule::tree::TreeRule;
use crate::rule::{Definition, Rule};

/// What a look-up and a circuit cost, as measured against Life's one unit.
const LOOKUP_COST: u64 = 6;
const GATES_PER_UNIT: u64 = 3;

/// The quickest way that there is to work out a cell's next state.
#[derive(Debug)]
#[allow(clippy::large_enum_variant, reason = "a rule has two at most")]
pub(super) enum Logic {
    Conway,
    Totalistic(Totalistic),
    Corrected(Corrected),
    /// For rows, and with rows and columns swapped for slices.
    Lookup(Box<(Lookup<false>, Lookup<true>)>),
    Circuit(Circuit),
    Tree(TreeLogic),
}

impl Logic {
    #[cfg(feature = "bitboard")]
    pub(super) fn is_stencil(&self) -> bool {
        matches!(
            self,
            Self::Conway | Self::Totalistic(_) | Self::Corrected(_) | Self::Lookup(_)
        )
    }

    /// The tables to step a few cells with, if that beats its vectors.
    #[cfg(feature = "bitboard")]
    pub(super) fn sparse(&self) -> Option<&Lookup<false>> {
        match self {
            Self::Corrected(rule) => Some(&rule.sparse),
            Self::Lookup(tables) => Some(&tables.0),
            _ => None,
        }
    }

    /// Returns the units of work in a generation of a window too. They are the same on every
    /// instruction set, so that a budget goes as far on every machine.
    fn of_block(rule: &BlockRule, table: &Table, level: Level) -> (Self, u64) {
        if rule.states() > 2 {
            let circuit = compile(rule, table);
            let cost = 2 + circuit.gates.len() as u64 / GATES_PER_UNIT;
            return (Self::Circuit(circuit), cost);
        } else if *table == BlockRule::conway().table() {
            return (Self::Conway, 1);
        } else if let Some(totalistic) = Totalistic::new(table) {
            return (Self::Totalistic(totalistic), 2);
        }
        let corrected = Corrected::new(table);
        let cost = corrected.as_ref().map_or(LOOKUP_COST, Corrected::cost);
        let logic = match corrected {
            _ if !has_shuffle(level) => Self::Circuit(compile(rule, table)),
            Some(corrected) => Self::Corrected(corrected),
            None => Self::Lookup(Box::new((Lookup::new(table), Lookup::new(table)))),
        };
        (logic, cost)
    }
}

#[derive(Debug)]
pub(super) struct Program {
    /// One logic, or with B0 or two rules by turns, those for even and for odd generations.
    phases: Vec<Logic>,
    /// Under History, whose phases step plane 0 alone.
    pub marks: Option<Marks>,
    /// The units of work in a generation of a window.
    pub cost: u64,
}

impl Program {
    pub(super) fn new(rule: &Rule, level: Level) -> Self {
        if let Definition::Alternating([even, odd]) = rule.family_definition() {
            let (even, even_cost) = Logic::of_block(even, &even.table(), level);
            let (odd, odd_cost) = Logic::of_block(odd, &odd.table(), level);
            return Self {
                phases: vec![even, odd],
                cost: (even_cost + odd_cost) / 2,
                marks: None,
            };
        }
        let history = rule.tree().and_then(TreeRule::as_history);
        let Some(block) = rule.block().or(history.map(|(plain, _)| plain)) else {
            let logic = TreeLogic::new(rule);
            return Self {
                cost: logic.cost(),
                phases: vec![Logic::Tree(logic)],
                marks: None,
            };
        };
        let [even, odd] = block.phases();
        let (logic, cost) = Logic::of_block(block, &even, level);
        let mut phases = vec![logic];
        if odd != even {
            phases.push(Logic::of_block(block, &odd, level).0);
        }
        Self {
            phases,
            cost: cost + history.map_or(0, |_| Marks::COST),
            marks: history.map(|(plain, has_trails)| Marks::new(plain.mask(), has_trails)),
        }
    }

    pub(super) fn alternates(&self) -> bool {
        self.phases.len() > 1
    }

    pub(super) fn phase(&self, odd: bool) -> &Logic {
        &self.phases[usize::from(odd && self.alternates())]
    }
}
