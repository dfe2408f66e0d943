//! A table of transitions, of which the first that matches wins, and two ways to look one up.
//!
//! Most tables become a [`Diagram`] by the subset construction: having read some cells, all that
//! matters is which transitions can still match, and what is left of each. If that grows too large,
//! a [`Matcher`] keeps a bit a transition for each place and state, and ANDs nine such rows.
//!
//! Under `permute` the neighbours are a multiset, and a cell may fill any slot that takes its state.
//! Neither way lists the permutations.

use bitvec::BitArr;
use smallvec::SmallVec;

use super::diagram::{Automaton, Diagram};
use super::places::CENTRE;
use crate::hash::{Map, Memo, map, memo};

/// The most words that the subset construction may write: about a tenth of a second.
const BUDGET: u64 = 1 << 23;
/// The most memory that the construction takes for a word of its budget, in lists and hash tables.
const BYTES_PER_WORD: u64 = 32;

pub(super) type StateSet = BitArr!(for 256, in u32);

/// An index into a table's sets.
pub(super) type SetId = u16;
/// The set of all states.
const ANY: SetId = 0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Transition {
    /// The centre, then the ring, then zeros.
    pub inputs: [SetId; 9],
    pub output: u8,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Table {
    states: u16,
    /// The centre's place, then the ring's.
    order: Vec<u8>,
    permute: bool,
    sets: Vec<StateSet>,
    set_ids: Map<StateSet, SetId>,
    pub transitions: Vec<Transition>,
}

impl Table {
    pub(super) fn new(states: u16, ring: &[u8], permute: bool) -> Self {
        let mut table = Self {
            states,
            order: [&[CENTRE], ring].concat(),
            permute,
            sets: Vec::new(),
            set_ids: map(),
            transitions: Vec::new(),
        };
        table.set((0..states).map(|state| state as u8));
        for state in 0..states {
            table.set([state as u8]);
        }
        table
    }

    /// The set that holds one state.
    pub(super) fn only(state: u8) -> SetId {
        1 + SetId::from(state)
    }

    /// `None` if there are 65,536 other sets.
    pub(super) fn set(&mut self, states: impl IntoIterator<Item = u8>) -> Option<SetId> {
        let mut set = StateSet::ZERO;
        for state in states {
            set.set(state.into(), true);
        }
        let new = SetId::try_from(self.sets.len()).ok()?;
        Some(*self.set_ids.entry(set).or_insert_with(|| {
            self.sets.push(set);
            new
        }))
    }

    /// What a transition takes, here and in a [`Matcher`].
    pub(super) fn bytes_per_transition(&self) -> u64 {
        20 + (self.order.len() as u64 * u64::from(self.states)).div_ceil(8)
    }

    /// With last transitions by which a cell that no other matches keeps its state.
    pub(super) fn completed(mut self) -> Self {
        for output in (0..self.states).map(|state| state as u8) {
            let mut inputs = [ANY; 9];
            inputs[0] = Self::only(output);
            self.transitions.push(Transition { inputs, output });
        }
        self
    }

    /// `None` if making it takes too long, or more than `memory` bytes.
    pub(super) fn diagram(&self, memory: u64) -> Option<Diagram> {
        let members = |set: &StateSet| set.iter_ones().map(|state| state as u8).collect();
        let mut subsets = Subsets {
            table: self,
            members: self.sets.iter().map(members).collect(),
            rests: Vec::new(),
            ids: memo(),
            budget: BUDGET.min(memory / BYTES_PER_WORD) as usize,
        };
        let start = self
            .transitions
            .iter()
            .map(|&transition| subsets.rest(transition, 0));
        let start = start.collect::<Option<_>>()?;
        Diagram::of(&mut subsets, start, self.states, &self.order)
    }
}

/// What is left of a transition once some cells have matched: their inputs are shifted out.
struct Rest {
    transition: Transition,
    /// Each set that the next cell may match, and the rest after that. Empty until it is needed.
    moves: SmallVec<[(SetId, u32); 2]>,
}

struct Subsets<'a> {
    table: &'a Table,
    /// The states of each set.
    members: Vec<Vec<u8>>,
    rests: Vec<Rest>,
    /// By the number of cells read, and the rest.
    ids: Memo<(u8, Transition)>,
    budget: usize,
}

impl Subsets<'_> {
    fn rest(&mut self, mut transition: Transition, read: usize) -> Option<u32> {
        if self.table.permute && read > 0 {
            transition.inputs[..self.table.order.len() - read].sort_unstable();
        }
        self.budget = self.budget.checked_sub(8)?;
        Some(
            *self.ids.entry((read as u8, transition)).or_insert_with(|| {
                let moves = SmallVec::new();
                self.rests.push(Rest { transition, moves });
                self.rests.len() as u32 - 1
            }),
        )
    }

    fn find_moves(&mut self, id: usize, read: usize) -> Option<()> {
        let whole = self.rests[id].transition;
        let slots = if self.table.permute && read > 0 {
            self.table.order.len() - read
        } else {
            1
        };
        for slot in
            (0..slots).filter(|&slot| slot == 0 || whole.inputs[slot] != whole.inputs[slot - 1])
        {
            let mut rest = whole;
            rest.inputs.copy_within(slot + 1.., slot);
            rest.inputs[8] = ANY;
            let next = self.rest(rest, read + 1)?;
            self.rests[id].moves.push((whole.inputs[slot], next));
        }
        Some(())
    }

    /// Drops what can never win, and orders the rest, so that more lists come out equal.
    fn normalise(&self, list: &mut Vec<u32>) {
        let transition = |id: &u32| &self.rests[*id as usize].transition;
        if let Some(sure) = list.iter().position(|id| transition(id).inputs == [ANY; 9]) {
            let last = list[sure];
            let output = transition(&list[sure]).output;
            let rival = list[..sure]
                .iter()
                .rposition(|id| transition(id).output != output);
            list.truncate(rival.map_or(0, |rival| rival + 1));
            list.push(last);
        }
        for run in list.chunk_by_mut(|a, b| transition(a).output == transition(b).output) {
            run.sort_unstable();
        }
        list.dedup();
    }
}

impl Automaton for Subsets<'_> {
    /// The rests that can still match, the earliest first. The last is sure to.
    type State = Vec<u32>;

    fn read(&mut self, from: &Vec<u32>, place: u8) -> Option<Vec<Vec<u32>>> {
        let read = self.table.order.iter().position(|&other| other == place)?;
        let mut lists = vec![Vec::new(); self.table.states.into()];
        self.budget = self.budget.checked_sub(4 * lists.len())?;
        for &id in from {
            if self.rests[id as usize].moves.is_empty() {
                self.find_moves(id as usize, read)?;
            }
            for &(set, next) in &self.rests[id as usize].moves {
                let states = &self.members[usize::from(set)];
                self.budget = self.budget.checked_sub(states.len())?;
                for &state in states {
                    lists[usize::from(state)].push(next);
                }
            }
        }
        for list in &mut lists {
            self.normalise(list);
        }
        Some(lists)
    }

    fn output(&self, last: &Vec<u32>) -> u8 {
        self.rests[last[0] as usize].transition.output
    }
}

/// Finds the first transition that matches, 64 at a time.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Matcher {
    table: Table,
    /// For each input and state, a bit for each transition that can take that state there.
    rows: Vec<u64>,
    row_words: usize,
}

impl Matcher {
    pub(super) fn new(table: Table) -> Self {
        let states = usize::from(table.states);
        let inputs = table.order.len();
        let row_words = table.transitions.len().div_ceil(64);
        let mut rows = vec![0; inputs * states * row_words];
        for (number, transition) in table.transitions.iter().enumerate() {
            let sets = transition.inputs.map(|set| table.sets[usize::from(set)]);
            let anywhere = sets[1..inputs]
                .iter()
                .fold(StateSet::ZERO, |all, &set| all | set);
            for (input, set) in sets[..inputs].iter().enumerate() {
                let set = if table.permute && input > 0 {
                    &anywhere
                } else {
                    set
                };
                for state in set.iter_ones() {
                    rows[(input * states + state) * row_words + number / 64] |= 1 << (number % 64);
                }
            }
        }
        Self {
            table,
            rows,
            row_words,
        }
    }

    pub(super) fn next_state(&self, cells: [u8; 9]) -> u8 {
        let table = &self.table;
        let states: SmallVec<[usize; 9]> = table
            .order
            .iter()
            .map(|&place| cells[usize::from(place)].into())
            .collect();
        let row = |(input, state): (usize, &usize)| {
            (input * usize::from(table.states) + state) * self.row_words
        };
        let rows: SmallVec<[usize; 9]> = states.iter().enumerate().map(row).collect();
        for word in 0..self.row_words {
            let mut candidates = rows
                .iter()
                .fold(u64::MAX, |all, row| all & self.rows[row + word]);
            while candidates != 0 {
                let transition =
                    &table.transitions[64 * word + candidates.trailing_zeros() as usize];
                if !table.permute || self.fills(&transition.inputs[1..states.len()], &states[1..]) {
                    return transition.output;
                }
                candidates &= candidates - 1;
            }
        }
        cells[usize::from(CENTRE)]
    }

    /// Whether each neighbour can have a slot of its own: a bipartite matching, by augmenting paths.
    fn fills(&self, slots: &[SetId], neighbours: &[usize]) -> bool {
        fn seat(fits: u8, holders: &mut [Option<u8>; 8], tried: &mut u8) -> bool {
            while fits & !*tried != 0 {
                let slot = (fits & !*tried).trailing_zeros() as usize;
                *tried |= 1 << slot;
                if holders[slot].is_none_or(|holder| seat(holder, holders, tried)) {
                    holders[slot] = Some(fits);
                    return true;
                }
            }
            false
        }
        // A neighbour is known by the slots that it fits, a bit each.
        let mut holders = [None; 8];
        neighbours.iter().all(|&state| {
            let fits = |(slot, &set): (usize, &SetId)| {
                u8::from(self.table.sets[usize::from(set)][state]) << slot
            };
            seat(
                slots.iter().enumerate().map(fits).sum(),
                &mut holders,
                &mut 0,
            )
        })
    }
}

#[cfg(test)]
mod tests {
    use quickcheck::{Gen, QuickCheck};

    use super::*;
    use parlour_base::Random;

    #[test]
    fn the_matcher_agrees_with_the_diagram() {
        fn agree(seed: u64, permute: bool) -> bool {
            let mut random = Random::new(seed);
            let mut table = Table::new(3, &[1, 2, 5, 8, 7, 6, 3, 0], permute);
            for _ in 0..70 {
                let inputs = [(); 9].map(|()| {
                    let set = 1 + random.word() % 7;
                    table
                        .set((0..3).filter(|state| set >> state & 1 == 1))
                        .unwrap()
                });
                let output = (random.word() % 3) as u8;
                table.transitions.push(Transition { inputs, output });
            }
            let matcher = Matcher::new(table.clone());
            let diagram = table.completed().diagram(u64::MAX).unwrap();
            (0..500).all(|_| {
                let cells = [(); 9].map(|()| (random.word() % 3) as u8);
                matcher.next_state(cells) == diagram.next_state(cells)
            })
        }
        let seeded = Gen::from_size_and_seed(100, 1);
        QuickCheck::new()
            .rng(seeded)
            .tests(10)
            .quickcheck(agree as fn(u64, bool) -> bool);
    }
}
