//! Rules made from a Rust function.

use super::diagram::Nodes;
use super::{CENTRE, Legend, Lookup, TreeRule, file, invariance, ring, tree_order};
use crate::rule::{Definition, Neighbourhood, Rule, RuleError, RuleErrorKind, RuleSymmetry};

/// The most neighbourhoods that a function is asked about.
const MAX_CASES: u64 = 1 << 30;

impl Rule {
    /// The rule in which a cell becomes `next(cell, neighbours)`, on the open plane.
    ///
    /// The neighbours go clockwise from north, or are west and east in one dimension. `next` is
    /// called once for each way to fill them and the cell, of which there may be 2^30: 10 states
    /// with eight neighbours, 19 with six, and 64 with four. [`file_text`](Self::file_text) gives
    /// the rule as a file for Golly.
    ///
    /// ```
    /// # use life_core::{Neighbourhood, Rule};
    /// let cyclic = Rule::from_fn("Cyclic", 4, Neighbourhood::VonNeumann, |cell, neighbours| {
    ///     let next = (cell + 1) % 4;
    ///     if neighbours.contains(&next) { next } else { cell }
    /// })?;
    /// assert_eq!(cyclic.next_state(|dx, _| if dx == 1 { 3 } else { 2 }), 3);
    /// # Ok::<(), life_core::RuleError>(())
    /// ```
    pub fn from_fn(
        name: &str,
        states: u16,
        neighbourhood: Neighbourhood,
        mut next: impl FnMut(u8, &[u8]) -> u8,
    ) -> Result<Self, RuleError> {
        let refuse = |kind| RuleError::about(name, kind);
        let invalid = |why| refuse(RuleErrorKind::Invalid(why));
        let name = file::printed_name(name).ok_or_else(|| invalid(file::BAD_NAME))?;
        let ring = ring(neighbourhood).ok_or_else(|| {
            invalid(
                "a function's neighbourhood is Moore, hexagonal, von Neumann or one-dimensional",
            )
        })?;
        if !(2..=256).contains(&states) {
            return Err(refuse(RuleErrorKind::States));
        } else if u64::from(states).saturating_pow(ring.len() as u32 + 1) > MAX_CASES {
            return Err(invalid(
                "a function's states and neighbours may make at most 2^30 cases",
            ));
        }
        let mut walk = Walk {
            next: &mut next,
            ring,
            states,
            neighbours: vec![0; ring.len()],
            nodes: Nodes::new(states),
        };
        let order = tree_order(neighbourhood);
        let root = walk.node(order).map_err(invalid)?;
        let diagram = walk.nodes.finish(order, root);
        Ok(Self::new(Definition::Tree(TreeRule {
            name,
            states,
            neighbourhood,
            symmetry: invariance::symmetry(
                &diagram,
                states,
                neighbourhood,
                RuleSymmetry::NONE,
                u64::MAX,
            ),
            lookup: Lookup::Diagram(diagram),
            legend: vec![Legend::default(); states.into()],
            sections: None,
        })))
    }
}

/// Goes through every neighbourhood in a tree's order, in which the centre is last.
struct Walk<'a> {
    next: &'a mut dyn FnMut(u8, &[u8]) -> u8,
    ring: &'static [u8],
    states: u16,
    neighbours: Vec<u8>,
    nodes: Nodes,
}

impl Walk<'_> {
    fn node(&mut self, order: &[u8]) -> Result<u32, &'static str> {
        let slot = self.ring.iter().position(|&place| place == order[0]);
        let mut children = smallvec::SmallVec::<[u32; 16]>::new();
        for state in (0..self.states).map(|state| state as u8) {
            children.push(match slot {
                Some(slot) => {
                    self.neighbours[slot] = state;
                    self.node(&order[1..])?
                }
                None if order[0] == CENTRE => match (self.next)(state, &self.neighbours) {
                    next if u16::from(next) < self.states => next.into(),
                    _ => return Err("the function gave a state that the rule does not have"),
                },
                // A place that the tree reads, but that is no neighbour.
                None if state == 0 => self.node(&order[1..])?,
                None => children[0],
            });
        }
        self.nodes
            .add(&children)
            .ok_or("the function's tree would take more than 64 MiB")
    }
}
