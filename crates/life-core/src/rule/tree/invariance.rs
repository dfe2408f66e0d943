//! Finds the turns and reflections that leave a diagram's function as it is.
//!
//! For a map `m` it walks two copies of the diagram together. Where the first reads a place, the
//! second has the same state put in at the image of that place, which takes one level out of it.
//! The map is a symmetry if both always end in the same state.

use super::diagram::{Diagram, FIRST_ID, Nodes};
use crate::hash::{Map, map};
use crate::rule::neighbourhood::Neighbourhood;
use crate::rule::symmetry::{LinearMap, RuleSymmetry};

/// The most words that a search may read, which takes some tens of milliseconds.
const BUDGET: u64 = 1 << 22;
/// The most memory that a search takes for a word that it reads or copies, mostly in hash tables.
const BYTES_PER_WORD: u64 = 32;

/// All of a diagram's symmetries or, if a proof takes too long or over `memory` bytes, those that are `known`.
pub(super) fn symmetry(
    diagram: &Diagram,
    states: u16,
    neighbourhood: Neighbourhood,
    known: RuleSymmetry,
    memory: u64,
) -> RuleSymmetry {
    let Some(spare_words) = (memory / BYTES_PER_WORD).checked_sub(diagram.words.len() as u64)
    else {
        return known;
    };
    let mut search = Search {
        nodes: Nodes::new(states),
        states: states.into(),
        restricted: map(),
        equal: map(),
        budget: BUDGET.min(spare_words) as usize,
    };
    // The diagram's nodes are distinct, so each keeps its id.
    for node in diagram.words[FIRST_ID as usize..].chunks(states.into()) {
        search.nodes.add(node);
    }
    let mut decided = true;
    let found = RuleSymmetry::of(neighbourhood, |map| {
        known.has(map)
            || levels(diagram, neighbourhood, map).is_some_and(|levels| {
                search.equal.clear();
                let equal = search.are_equal(diagram.root, diagram.root, &levels);
                decided &= equal.is_some();
                equal == Some(true)
            })
    });
    if decided { found } else { known }
}

/// Where `map` takes a place, if to a place.
pub(super) fn image(place: u8, map: LinearMap) -> Option<u8> {
    let (x, y) = map.apply((i64::from(place % 3) - 1, i64::from(place / 3) - 1));
    (x.abs() <= 1 && y.abs() <= 1).then_some((4 + x + 3 * y) as u8)
}

/// For each place in the diagram's order, how deep its image lies among the levels still left.
fn levels(diagram: &Diagram, neighbourhood: Neighbourhood, map: LinearMap) -> Option<Vec<u8>> {
    let mut left = diagram.order.clone();
    let level = |&place: &u8| {
        let is_neighbour = |place: &u8| neighbourhood.mask() >> (8 - place) & 1 == 1;
        let image = if is_neighbour(&place) {
            image(place, map).filter(is_neighbour)?
        } else {
            place
        };
        let level = left.iter().position(|&other| other == image)?;
        left.remove(level);
        Some(level as u8)
    };
    diagram.order.iter().map(level).collect()
}

/// Its methods give `None` when the budget is spent.
struct Search {
    nodes: Nodes,
    states: usize,
    restricted: Map<(u32, u8, u8), u32>,
    /// The pairs of nodes that are proved equal under the present map.
    equal: Map<(u32, u32), ()>,
    budget: usize,
}

impl Search {
    fn are_equal(&mut self, first: u32, second: u32, levels: &[u8]) -> Option<bool> {
        let Some((&level, deeper)) = levels.split_first() else {
            return Some(first == second);
        };
        if !self.equal.contains_key(&(first, second)) {
            self.budget = self.budget.checked_sub(self.states)?;
            for state in 0..self.states {
                let rest = self.restrict(second, level, state as u8)?;
                if !self.are_equal(self.nodes.child(first, state), rest, deeper)? {
                    return Some(false);
                }
            }
            self.equal.insert((first, second), ());
        }
        Some(true)
    }

    /// The node with the cell that is read `level` levels below it fixed to `state`.
    fn restrict(&mut self, id: u32, level: u8, state: u8) -> Option<u32> {
        if level == 0 {
            return Some(self.nodes.child(id, state.into()));
        } else if let Some(&known) = self.restricted.get(&(id, level, state)) {
            return Some(known);
        }
        self.budget = self.budget.checked_sub(self.states)?;
        let children =
            (0..self.states).map(|own| self.restrict(self.nodes.child(id, own), level - 1, state));
        let children = children.collect::<Option<Vec<_>>>()?;
        let result = self.nodes.add(&children)?;
        self.restricted.insert((id, level, state), result);
        Some(result)
    }
}
