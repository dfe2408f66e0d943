//! History and Super: states that follow a two-state rule, and show where its cells have been.
//!
//! The two-state rule decides whether a cell lives. Its new state then depends only on that, on its
//! old state, and on the *set* of states round it.

use std::sync::OnceLock;

use super::diagram::{Automaton, Diagram};
use super::places::{CENTRE, tree_order};
use crate::rule::block::{BlockRule, Table};
use crate::rule::marks::Marks;

const HISTORY_LEGEND: [(&str, [u8; 3]); 7] = [
    ("dead", [0, 0, 0]),
    ("alive", [0, 255, 0]),
    ("once alive", [0, 0, 128]),
    ("marked, alive", [216, 255, 216]),
    ("marked, dead", [255, 0, 0]),
    ("alive since the start", [255, 255, 0]),
    ("wall", [96, 96, 96]),
];

const SUPER_LEGEND: [(&str, [u8; 3]); 26] = [
    ("dead", [0, 0, 0]),
    ("alive", [0, 255, 0]),
    ("once alive", [0, 0, 160]),
    ("marked, alive", [255, 216, 255]),
    ("marked, dead", [255, 0, 0]),
    ("alive since the start", [255, 255, 0]),
    ("wall", [96, 96, 96]),
    ("end of trails, alive", [255, 105, 180]),
    ("end of trails, dead", [128, 0, 128]),
    ("second trail, alive", [0, 191, 255]),
    ("second trail, dead", [0, 64, 128]),
    ("third trail, alive", [64, 224, 208]),
    ("third trail, dead", [0, 128, 64]),
    ("alive without a trail, 1", [255, 255, 255]),
    ("vanishing label", [255, 99, 71]),
    ("alive without a trail, 2", [250, 128, 114]),
    ("label that a touch removes", [219, 112, 147]),
    ("alive without a trail, 3", [255, 165, 0]),
    ("cycling label, 1", [245, 222, 179]),
    ("alive without a trail, 4", [0, 255, 255]),
    ("cycling label, 2", [192, 192, 192]),
    ("alive without a trail, 5", [192, 255, 128]),
    ("cycling label, 3", [255, 182, 193]),
    ("alive without a trail, 6", [0, 255, 127]),
    ("label that a touch shows", [1, 1, 1]),
    ("alive without a trail, 7", [255, 0, 127]),
];

/// A set of states, a bit each.
type States = u32;

const WALL: States = 1 << Marks::WALL;
/// The odd states.
const ALIVE: States = 0x2aa_aaaa;
/// Super's live states from 13 up, which leave no trail.
const TRAILLESS: States = ALIVE >> 13 << 13;
/// The labels of Super that change the labels beside them.
const SPREADING: States = 1 << 14 | 1 << 18 | 1 << 20 | 1 << 22;

/// What the states above 1 do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::rule) enum Scheme {
    Full(Marks),
    /// History's walls, with no trail and no other mark, so that a pattern can repeat.
    WallsOnly,
}

/// A two-state rule with marks.
#[derive(Clone, Debug)]
pub(in crate::rule) struct Marked {
    pub plain: BlockRule,
    pub scheme: Scheme,
    /// What `plain` does to the cells as they are stored.
    table: Table,
    /// Made when an engine first asks, as Super's takes some milliseconds.
    diagram: OnceLock<Option<Diagram>>,
}

impl Marked {
    /// `None` unless `plain` has two states and steps every generation alike.
    pub(super) fn new(plain: BlockRule, scheme: Scheme) -> Option<Self> {
        let [table, odd_table] = plain.phases();
        (plain.states() == 2 && plain.traits().period == 1 && table == odd_table).then(|| Self {
            plain,
            scheme,
            table,
            diagram: OnceLock::new(),
        })
    }

    pub(in crate::rule) fn marks(&self) -> Marks {
        match self.scheme {
            Scheme::Full(marks) => marks,
            Scheme::WallsOnly => Marks::History,
        }
    }

    /// The name and the colour of each state.
    pub(super) fn legend(&self) -> &'static [(&'static str, [u8; 3])] {
        match self.marks() {
            Marks::History => &HISTORY_LEGEND,
            Marks::Super => &SUPER_LEGEND,
        }
    }

    pub(super) fn next_state(&self, cells: [u8; 9]) -> u8 {
        let mut block = 0;
        let mut round = 0;
        for (place, state) in (0..).zip(cells) {
            block = block << 1 | u16::from(state % 2);
            round |= self.as_neighbour(place, state);
        }
        self.outcome(cells[usize::from(CENTRE)], self.table.next(block), round)
    }

    pub(super) fn diagram(&self) -> Option<&Diagram> {
        let make = || {
            let order = tree_order(self.plain.neighbourhood());
            let plain = Diagram::of(&mut TwoStates(self.table), 0, 2, order)?;
            let start = Seen {
                node: plain.root,
                round: 0,
                centre: 0,
            };
            let mut reader = Reader { rule: self, plain };
            Diagram::of(&mut reader, start, self.legend().len() as u16, order)
        };
        self.diagram.get_or_init(make).as_ref()
    }

    /// The set that holds `state`, or the empty one if `place` is no neighbour's.
    fn as_neighbour(&self, place: u8, state: u8) -> States {
        States::from(self.plain.mask() >> (8 - place) & 1) << state
    }

    /// The new state of a cell. `lives` is what the two-state rule says.
    fn outcome(&self, state: u8, lives: bool, round: States) -> u8 {
        let was_alive = state % 2 == 1;
        let beside_wall = round & WALL != 0;
        let lives = lives && !(was_alive && beside_wall);
        match state {
            Marks::WALL => state,
            _ if self.scheme == Scheme::WallsOnly => lives.into(),
            7 | 8 | 13.. if beside_wall => 0,
            _ if was_alive && lives => state,
            4 | 8 if lives => state - 1,
            _ if lives && self.marks() == Marks::Super => newborn(round),
            _ if lives => 1,
            5 => 4,
            ..=11 if was_alive => state + 1,
            _ if was_alive => 0,
            14 => 0,
            16 if round & (ALIVE | 1 << 14) != 0 => 14,
            18 if round & 1 << 22 != 0 => 22,
            20 if round & 1 << 18 != 0 => 18,
            22 if round & 1 << 20 != 0 => 20,
            24 if round & (ALIVE | 1 << 14 | 1 << 18) != 0 => 18,
            _ => state,
        }
    }

    /// One set for all those that give the same outcomes, whichever states are added to them.
    /// It keeps the making of the diagram short.
    fn representative(&self, round: States) -> States {
        if self.marks() == Marks::History {
            return round & WALL;
        }
        let parents = round & ALIVE;
        let parents = match newborn(parents) {
            // No further parent can change this.
            1 if parents & !(1 << 3) != 0 => 1 << 1,
            13 if (parents & TRAILLESS).count_ones() > 1 => 1 << 13 | 1 << 15,
            _ => parents,
        };
        let others = if round & WALL == 0 { SPREADING } else { WALL };
        parents | round & others
    }
}

/// The state in which Super gives birth to a cell that has no mark of its own.
fn newborn(round: States) -> u8 {
    let parents = round & ALIVE;
    let trailless = parents & TRAILLESS;
    let other_trails = parents & (1 << 9 | 1 << 11);
    // State 3 does not outvote a state without a trail, nor state 7 one with a trail.
    if trailless.is_power_of_two() && parents & !(1 << 3) == trailless {
        trailless.ilog2() as u8
    } else if other_trails.is_power_of_two() && parents & !(1 << 7) == other_trails {
        other_trails.ilog2() as u8
    } else if parents != 0 && parents & !(1 << 7) == trailless {
        13
    } else {
        1
    }
}

impl PartialEq for Marked {
    fn eq(&self, other: &Self) -> bool {
        self.plain == other.plain && self.scheme == other.scheme
    }
}

impl Eq for Marked {}

/// Reads a block of two-state cells.
struct TwoStates(Table);

impl Automaton for TwoStates {
    type State = u16;

    fn read(&mut self, &block: &u16, place: u8) -> Option<Vec<u16>> {
        Some(vec![block, block | 1 << (8 - place)])
    }

    fn output(&self, &block: &u16) -> u8 {
        self.0.next(block).into()
    }
}

/// Reads a block of marked cells, and walks the diagram of the two-state rule as it goes.
struct Reader<'a> {
    rule: &'a Marked,
    plain: Diagram,
}

/// What matters of the cells that have been read.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Seen {
    /// In the diagram of the two-state rule.
    node: u32,
    round: States,
    centre: u8,
}

impl Automaton for Reader<'_> {
    type State = Seen;

    fn read(&mut self, from: &Seen, place: u8) -> Option<Vec<Seen>> {
        let rule = self.rule;
        let next = |state: u8| Seen {
            node: self.plain.words[from.node as usize + usize::from(state % 2)],
            round: rule.representative(from.round | rule.as_neighbour(place, state)),
            centre: if place == CENTRE { state } else { from.centre },
        };
        Some((0..rule.legend().len() as u8).map(next).collect())
    }

    fn output(&self, last: &Seen) -> u8 {
        self.rule.outcome(last.centre, last.node == 1, last.round)
    }
}
