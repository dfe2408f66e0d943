//! Parts a periodic cluster into as many objects as can each live alone, under a 3 x 3 table.
//!
//! Cells that are neighbours, in one generation or from one to the next, make an island. Islands
//! can only act on each other at a cell between them that is not alive, by preventing a birth. So
//! a group of islands lives alone unless its share of some such cell's block gives a birth.

use smallvec::SmallVec;

use super::block::{Block, BlockStepper, for_each_block};
use super::cluster::components as components_of;
use super::islands::{Islands, MAX_ISLANDS};
use super::orbit::Orbit;
use crate::geometry::Cell;
use crate::rule::block::CENTRE;
use crate::union_find::UnionFind;

/// The search of one component tries no more groupings than this.
const MAX_GROUPINGS: u32 = 4096;

/// The block of a dead or dying cell, as the islands in it and the bits that each has there.
type Contact = SmallVec<[(usize, u16); 4]>;

/// Groups of islands, each of which is one object.
pub(super) type Grouping = Vec<Vec<usize>>;

/// The islands of an orbit, and for each set of them that act on each other, every way to make the
/// most objects of it.
pub(super) fn groupings(stepper: &BlockStepper, orbit: &Orbit) -> (Islands, Vec<Vec<Grouping>>) {
    let islands = islands(stepper, orbit);
    let contacts = contacts(stepper, orbit, &islands);
    let components = components(islands.len(), contacts);
    let groupings = components
        .iter()
        .map(|component| component.finest_groupings(stepper))
        .collect();
    (islands, groupings)
}

/// In a contact the middle bit stands for a dying cell, which is never born.
fn gives_birth(stepper: &BlockStepper, bits: u16) -> bool {
    bits & CENTRE == 0 && stepper.lives(bits)
}

/// The cells that the rule sees in a block, numbered from `start`, each with its bit.
fn members(stepper: &BlockStepper, block: &Block, start: usize) -> Contact {
    let seen = (block.alive | CENTRE) & stepper.mask;
    let members = block.members().filter(|(_, bit)| seen & bit != 0);
    members.map(|(at, bit)| (start + at, bit)).collect()
}

fn islands(stepper: &BlockStepper, orbit: &Orbit) -> Islands {
    let period = orbit.phases.len();
    let starts = Islands::starts(orbit);
    // Most objects have a phase in which all cells hang together, and every island is in each phase.
    let hangs_together = |phase: &Vec<Cell>| components_of(phase, 1).1 == 1;
    if stepper.joins_all_neighbours() && orbit.phases.iter().any(hangs_together) {
        let all = UnionFind::all_joined(starts[period]);
        return Islands::new(starts, all);
    }
    let mut sets = UnionFind::new(starts[period]);
    for (time, phase) in orbit.phases.iter().enumerate() {
        // Blocks come in reading order, and so the next phase's cells do too.
        let mut child = starts[(time + 1) % period];
        for_each_block(phase, |block| {
            let has_child = stepper.next_state(block) != 0;
            if !has_child && block.state != 1 {
                return;
            }
            let mut members = members(stepper, block, starts[time]);
            // A dying cell takes no notice of its neighbours.
            members.retain(|member| block.state <= 1 || member.1 == CENTRE);
            for &(cell, _) in &members {
                sets.join(members[0].0, cell);
            }
            if has_child {
                sets.join(members[0].0, child);
                child += 1;
            }
        });
    }
    Islands::new(starts, sets)
}

/// The contacts at which some of the islands without the others would give a birth, each once.
fn contacts(stepper: &BlockStepper, orbit: &Orbit, islands: &Islands) -> Vec<Contact> {
    let mut contacts = Vec::new();
    if islands.len() == 1 {
        return contacts;
    }
    for (time, phase) in orbit.phases.iter().enumerate() {
        for_each_block(phase, |block| {
            if block.state != 1 && block.alive != 0 && stepper.next_state(block) != 1 {
                let contact = shares(&members(stepper, block, 0), islands.labels_at(time));
                if matters(stepper, &contact) {
                    contacts.push(contact);
                }
            }
        });
    }
    contacts.sort_unstable();
    contacts.dedup();
    contacts
}

/// Whether some of a contact's islands give a birth without the rest.
fn matters(stepper: &BlockStepper, contact: &Contact) -> bool {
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

fn components(islands: usize, contacts: Vec<Contact>) -> Vec<Component> {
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
    fn finest_groupings(&self, stepper: &BlockStepper) -> Vec<Grouping> {
        let size = self.islands.len();
        let mut most = 1;
        // Each grouping is a label for each island: the first island of its group.
        let mut best = vec![vec![0; size]];
        let mut pending = Vec::new();
        if size <= MAX_ISLANDS {
            pending.push((Vec::from_iter(0..size), size));
        }
        for _ in 0..MAX_GROUPINGS {
            let Some((labels, groups)) = pending.pop() else {
                break;
            };
            if groups < most {
                continue;
            }
            let births = self.contacts.iter().filter_map(|contact| {
                let shares = shares(contact, &labels);
                let &(unstable, _) = shares.iter().find(|share| gives_birth(stepper, share.1))?;
                Some((unstable, shares))
            });
            let Some((unstable, shares)) = births.min_by_key(|birth| birth.1.len()) else {
                if groups > most {
                    most = groups;
                    best.clear();
                }
                if let Err(at) = best.binary_search(&labels) {
                    best.insert(at, labels);
                }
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

    fn groups(&self, labels: &[usize]) -> Grouping {
        let mut groups = vec![Vec::new(); labels.len()];
        for (&label, &island) in labels.iter().zip(&self.islands) {
            groups[label].push(island);
        }
        groups.retain(|group| !group.is_empty());
        groups
    }
}
