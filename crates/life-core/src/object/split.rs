//! Parts a periodic cluster into as many objects as can each live alone.
//!
//! Cells that are neighbours, in one generation or from one to the next, make an island. Islands
//! can only act on each other at a cell between them that is not alive, by preventing a birth. So
//! a group of islands lives alone unless its share of some such cell's block gives a birth.

use std::collections::BTreeSet;
use std::sync::Arc;

use smallvec::SmallVec;

use super::apgcode::Namer;
use super::cells::{sort, translation};
use super::orbit::Orbit;
use super::stepper::{Block, Stepper, for_each_block};
use super::union_find::UnionFind;
use crate::geometry::Cell;
use crate::rule::block::CENTRE;

/// A component of more islands than this counts as one object.
const MAX_ISLANDS: usize = 256;
/// The search of one component tries no more groupings than this.
const MAX_GROUPINGS: u32 = 4096;

/// The block of a dead or dying cell, as the islands in it and the bits that each has there.
type Contact = SmallVec<[(usize, u16); 4]>;
/// Some of the cells of each phase of an orbit.
type Phases = Vec<Vec<Cell>>;

/// One object of an orbit.
#[derive(Clone, Debug)]
pub(crate) struct Piece {
    pub apgcode: Arc<str>,
    /// Those that it has in the orbit's first phase.
    pub cells: Vec<Cell>,
    pub period: u64,
    pub displacement: (i64, i64),
    /// The fewest generations from the phase that the apgcode shows to `cells`.
    pub phase: u64,
}

pub(super) fn pieces(stepper: &Stepper, orbit: &Orbit) -> Vec<Piece> {
    let (islands, contacts) = islands(stepper, orbit);
    let piece = |group: &Vec<usize>| {
        let phase = |time: usize| {
            let cells = group.iter().flat_map(|&island| &islands[island][time]);
            let mut cells: Vec<Cell> = cells.copied().collect();
            sort(&mut cells);
            cells
        };
        piece(stepper, orbit, phase)
    };
    let mut pieces = Vec::new();
    for component in components(islands.len(), contacts) {
        let groupings = component.finest_groupings(stepper);
        let named = groupings.iter().map(|groups| {
            let mut pieces: Vec<Piece> = groups.iter().map(piece).collect();
            pieces.sort_by(|a, b| a.apgcode.cmp(&b.apgcode));
            pieces
        });
        // Ties go by name, so that the names depend on neither phase nor orientation.
        let first = named.min_by(|a, b| {
            let [a, b] = [a, b].map(|pieces| pieces.iter().map(|piece| &piece.apgcode));
            a.cmp(b)
        });
        pieces.extend(first.unwrap_or_default());
    }
    pieces
}

/// The object with these phases, whose own period may divide the orbit's.
fn piece(stepper: &Stepper, orbit: &Orbit, phase: impl Fn(usize) -> Vec<Cell>) -> Piece {
    let cells = phase(0);
    let mut namer = Namer::new(stepper);
    namer.add(&cells);
    let back = (1..orbit.phases.len()).find_map(|time| {
        let later = phase(time);
        let moved = translation(&cells, &later);
        if moved.is_none() {
            namer.add(&later);
        }
        moved
    });
    let displacement = back.unwrap_or(orbit.displacement);
    Piece {
        apgcode: namer.apgcode(displacement).into(),
        period: namer.phases(),
        phase: namer.phase(),
        displacement,
        cells,
    }
}

/// In a contact the middle bit stands for a dying cell, which is never born.
fn gives_birth(stepper: &Stepper, bits: u16) -> bool {
    bits & CENTRE == 0 && stepper.lives(bits)
}

/// The islands, and the contacts at which some of them without the others would give a birth.
fn islands(stepper: &Stepper, orbit: &Orbit) -> (Vec<Phases>, BTreeSet<Contact>) {
    let period = orbit.phases.len();
    // The cells of all phases are numbered in one sequence.
    let mut starts = vec![0];
    for phase in &orbit.phases {
        starts.push(starts[starts.len() - 1] + phase.len());
    }
    let mut sets = UnionFind::new(starts[period]);
    let members = |block: &Block, time: usize| -> Contact {
        let seen = (block.alive | CENTRE) & stepper.mask;
        let members = block.members().filter(|(_, bit)| seen & bit != 0);
        members.map(|(at, bit)| (starts[time] + at, bit)).collect()
    };
    for (time, phase) in orbit.phases.iter().enumerate() {
        // Blocks come in reading order, and so the next phase's cells do too.
        let mut children = starts[(time + 1) % period]..;
        for_each_block(phase, |block| {
            let has_child = stepper.next_state(block) != 0;
            if !has_child && block.state != 1 {
                return;
            }
            let mut members = members(block, time);
            // A dying cell takes no notice of its neighbours.
            members.retain(|member| block.state <= 1 || member.1 == CENTRE);
            let child = has_child.then(|| children.next()).flatten();
            for cell in members.iter().map(|member| member.0).chain(child) {
                sets.join(members[0].0, cell);
            }
        });
    }
    let (labels, count) = sets.into_labels();
    let mut islands = vec![vec![Vec::new(); period]; count];
    let mut contacts = BTreeSet::new();
    for (time, phase) in orbit.phases.iter().enumerate() {
        for (&cell, &island) in phase.iter().zip(&labels[starts[time]..]) {
            islands[island][time].push(cell);
        }
        if count == 1 {
            continue;
        }
        for_each_block(phase, |block| {
            if block.state != 1 && block.alive != 0 && stepper.next_state(block) != 1 {
                let contact = shares(&members(block, time), &labels);
                contacts.extend(matters(stepper, &contact).then_some(contact));
            }
        });
    }
    (islands, contacts)
}

/// Whether some of a contact's islands give a birth without the rest.
fn matters(stepper: &Stepper, contact: &Contact) -> bool {
    (1..1_u32 << contact.len()).any(|subset| {
        let chosen = (contact.iter().zip(0..)).filter(|(_, at)| subset >> at & 1 == 1);
        gives_birth(stepper, chosen.map(|(share, _)| share.1).sum())
    })
}

/// A contact between the groups that `labels` puts its members in.
fn shares(contact: &Contact, labels: &[usize]) -> Contact {
    let mut shares = Contact::new();
    for &(member, bits) in contact {
        match shares.iter_mut().find(|share| share.0 == labels[member]) {
            Some(share) => share.1 |= bits,
            None => shares.push((labels[member], bits)),
        }
    }
    shares
}

/// Islands that are tied by contacts, which name them by their places in `islands`.
#[derive(Clone, Default)]
struct Component {
    islands: Vec<usize>,
    contacts: Vec<Contact>,
}

fn components(islands: usize, contacts: BTreeSet<Contact>) -> Vec<Component> {
    let mut sets = UnionFind::new(islands);
    for pair in contacts.iter().flat_map(|contact| contact.windows(2)) {
        sets.join(pair[0].0, pair[1].0);
    }
    let (labels, count) = sets.into_labels();
    let mut components = vec![Component::default(); count];
    let mut places = Vec::new();
    for (island, &component) in labels.iter().enumerate() {
        places.push(components[component].islands.len());
        components[component].islands.push(island);
    }
    for contact in contacts {
        let component = &mut components[labels[contact[0].0]];
        component.contacts.push(shares(&contact, &places));
    }
    components
}

impl Component {
    /// Every way to make the most groups of islands that live alone.
    ///
    /// It starts from single islands. A group that gives a birth at a contact must be joined to
    /// one of the others there, and each is tried.
    fn finest_groupings(&self, stepper: &Stepper) -> Vec<Vec<Vec<usize>>> {
        let size = self.islands.len();
        let mut most = 1;
        let mut best = BTreeSet::from([vec![0; size]]);
        let mut pending = Vec::new();
        pending.extend((size <= MAX_ISLANDS).then(|| (Vec::from_iter(0..size), size)));
        for _ in 0..MAX_GROUPINGS {
            let Some((labels, groups)) = pending.pop() else {
                break;
            };
            if groups < most {
                continue;
            }
            let births = self.contacts.iter().filter_map(|contact| {
                let shares = shares(contact, &labels);
                Some((
                    shares.iter().find(|share| gives_birth(stepper, share.1))?.0,
                    shares,
                ))
            });
            let Some((unstable, shares)) = births.min_by_key(|birth| birth.1.len()) else {
                if groups > most {
                    (most, best) = (groups, BTreeSet::new());
                }
                best.insert(labels);
                continue;
            };
            for &(other, _) in shares.iter().filter(|share| share.0 != unstable) {
                let kept = unstable.min(other);
                let lost = unstable.max(other);
                let joined = labels.iter().map(|&l| if l == lost { kept } else { l });
                pending.push((joined.collect(), groups - 1));
            }
        }
        best.iter().map(|labels| self.groups(labels)).collect()
    }

    fn groups(&self, labels: &[usize]) -> Vec<Vec<usize>> {
        let mut groups = vec![Vec::new(); labels.len()];
        for (&label, &island) in labels.iter().zip(&self.islands) {
            groups[label].push(island);
        }
        groups.retain(|group| !group.is_empty());
        groups
    }
}
