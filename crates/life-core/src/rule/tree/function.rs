//! Rules made from a Rust function.

use super::diagram::Nodes;
use super::invariance;
use super::places::{CENTRE, ring, tree_order};
use super::rule::{Legend, Lookup, TreeRule};
use crate::rule::error::RuleErrorKind;
use crate::rule::file_name::BAD_NAME;
use crate::rule::names::printed_name;
use crate::rule::neighbourhood::Neighbourhood;
use crate::rule::symmetry::RuleSymmetry;

/// The most neighbourhoods that a function is asked about.
const MAX_CASES: u64 = 1 << 30;

/// Asks `next` about every way to fill a cell and its neighbours.
pub(in crate::rule) fn tabulate(
    name: &str,
    states: u16,
    neighbourhood: Neighbourhood,
    next: &mut dyn FnMut(u8, &[u8]) -> u8,
) -> Result<TreeRule, RuleErrorKind> {
    use RuleErrorKind::Invalid;
    let name = printed_name(name).ok_or(Invalid(BAD_NAME))?;
    let ring = ring(neighbourhood).ok_or(Invalid(
        "a function's neighbourhood is Moore, hexagonal, von Neumann or one-dimensional",
    ))?;
    if !(2..=256).contains(&states) {
        return Err(RuleErrorKind::States);
    }
    if u64::from(states).saturating_pow(ring.len() as u32 + 1) > MAX_CASES {
        return Err(Invalid(
            "a function's states and neighbours may make at most 2^30 cases",
        ));
    }
    let mut walk = Walk {
        next,
        ring,
        states,
        neighbours: vec![0; ring.len()],
        nodes: Nodes::new(states),
    };
    let order = tree_order(neighbourhood);
    let root = walk.node(order).map_err(Invalid)?;
    let diagram = walk.nodes.finish(order, root);
    Ok(TreeRule {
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
    })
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
