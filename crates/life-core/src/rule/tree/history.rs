//! History: seven states that follow a two-state rule, and show where its cells have been.

use super::diagram::{Automaton, Diagram};
use super::{CENTRE, Legend, Lookup, Origin, TreeRule, tree_order};
use crate::rule::Marks;
use crate::rule::block::BlockRule;

const LEGEND: [(&str, [u8; 3]); 7] = [
    ("dead", [0, 0, 0]),
    ("alive", [0, 255, 0]),
    ("once alive", [0, 0, 128]),
    ("marked, alive", [216, 255, 216]),
    ("marked, dead", [255, 0, 0]),
    ("alive since the start", [255, 255, 0]),
    ("wall", [96, 96, 96]),
];

/// What has been read of a block.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Seen {
    /// As a two-state table has them.
    alive: u16,
    beside_wall: bool,
    centre: u8,
}

struct History(BlockRule);

impl Automaton for History {
    type State = Seen;

    fn read(&mut self, from: &Seen, place: u8) -> Option<Vec<Seen>> {
        let bit = 1 << (8 - place);
        let next = |state: u8| Seen {
            alive: from.alive | if state % 2 == 1 { bit } else { 0 },
            beside_wall: from.beside_wall || (state == Marks::WALL && self.0.mask() & bit != 0),
            centre: if place == CENTRE { state } else { from.centre },
        };
        Some((0..7).map(next).collect())
    }

    fn output(&self, last: &Seen) -> u8 {
        let lives = self.0.table().next(last.alive);
        match last.centre {
            0 | 2 if lives => 1,
            4 if lives => 3,
            state @ (1 | 3 | 5) if lives && !last.beside_wall => state,
            1 => 2,
            3 | 5 => 4,
            state => state,
        }
    }
}

impl TreeRule {
    /// `None` unless `plain` has two states and no B0.
    pub(in crate::rule) fn history(plain: BlockRule) -> Option<Self> {
        if plain.states() > 2 || plain.table().next(0) {
            return None;
        }
        let order = tree_order(plain.neighbourhood());
        let legend = LEGEND.map(|(name, colour)| Legend {
            colour: Some(colour),
            name: Some(name.to_owned()),
        });
        Some(Self {
            name: if plain == BlockRule::conway() {
                "LifeHistory".to_owned()
            } else {
                format!("{plain}History")
            },
            states: 7,
            neighbourhood: plain.neighbourhood(),
            lookup: Lookup::Diagram(Diagram::of(&mut History(plain), Seen::default(), 7, order)?),
            symmetry: plain.traits().symmetry.keeping(plain.neighbourhood()),
            legend: legend.into(),
            origin: Origin::History(plain),
        })
    }
}
