//! A rule as a decision diagram: a tree that reads one cell a level, with equal subtrees shared.
//!
//! A node is a run of `states` words, one for each state of its cell, and its id is where that run
//! begins. A word is the id of the node to ask next or, in the last level, the new state. Ids begin
//! at 256, so a word alone tells which it is. A look-up is one load a cell, with no branch:
//!
//! ```text
//! at = root;  for place in order { at = words[at + cells[place]] }
//! ```

use std::hash::{BuildHasher, Hash};

use hashbrown::HashTable;

use crate::hash::{HASHER, Map, map};

/// The lowest id. Any word below it is a state.
pub(super) const FIRST_ID: u32 = 256;
/// The most words in a diagram: 64 MiB.
pub(super) const MAX_WORDS: usize = 1 << 24;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Diagram {
    /// The places that it reads, from the root down.
    pub order: Vec<u8>,
    /// Every node comes after its children.
    pub words: Vec<u32>,
    pub root: u32,
}

impl Diagram {
    #[cfg(feature = "rule-files")]
    pub(super) fn next_state(&self, cells: [u8; 9]) -> u8 {
        let descend =
            |at: u32, &place: &u8| self.words[at as usize + usize::from(cells[usize::from(place)])];
        self.order.iter().fold(self.root, descend) as u8
    }

    /// The diagram of an automaton that reads the places of `order`. `None` if it gives up, or the
    /// diagram passes [`MAX_WORDS`].
    pub(super) fn of<A: Automaton>(
        automaton: &mut A,
        start: A::State,
        states: u16,
        order: &[u8],
    ) -> Option<Self> {
        let mut nodes = Nodes::new(states);
        let mut known: Vec<_> = order.iter().map(|_| map()).collect();
        let root = explore(automaton, start, order, &mut known, &mut nodes)?;
        Some(nodes.finish(order, root))
    }
}

/// Works out a new state by reading one cell at a time, and remembering only what still matters.
pub(super) trait Automaton {
    type State: Eq + Hash;

    /// What follows `from` for each state of the cell at `place`, or `None` to give up.
    fn read(&mut self, from: &Self::State, place: u8) -> Option<Vec<Self::State>>;

    /// The new state, once every cell is read.
    fn output(&self, last: &Self::State) -> u8;
}

/// `known` holds, for each place of `order`, the nodes of the automaton's states that were met there.
fn explore<A: Automaton>(
    automaton: &mut A,
    from: A::State,
    order: &[u8],
    known: &mut [Map<A::State, u32>],
    nodes: &mut Nodes,
) -> Option<u32> {
    let Some((here, below)) = known.split_first_mut() else {
        return Some(automaton.output(&from).into());
    };
    if let Some(&id) = here.get(&from) {
        return Some(id);
    }
    let next = automaton.read(&from, order[0])?.into_iter();
    let children = next.map(|state| explore(automaton, state, &order[1..], below, nodes));
    let children = children.collect::<Option<Vec<_>>>()?;
    let id = nodes.add(&children)?;
    here.insert(from, id);
    Some(id)
}

/// A growing set of nodes, each stored once.
pub(super) struct Nodes {
    states: usize,
    words: Vec<u32>,
    ids: HashTable<u32>,
}

impl Nodes {
    pub(super) fn new(states: u16) -> Self {
        Self {
            states: states.into(),
            words: vec![0; FIRST_ID as usize],
            ids: HashTable::new(),
        }
    }

    /// The node with these children, one a state. `None` past [`MAX_WORDS`].
    pub(super) fn add(&mut self, children: &[u32]) -> Option<u32> {
        let words = &self.words;
        let hash = BuildHasher::hash_one(&HASHER, children);
        let of = |id: &u32| &words[*id as usize..][..self.states];
        if let Some(&id) = self.ids.find(hash, |id| of(id) == children) {
            return Some(id);
        }
        let id = (words.len() + self.states <= MAX_WORDS).then_some(words.len() as u32)?;
        self.ids
            .insert_unique(hash, id, |id| BuildHasher::hash_one(&HASHER, of(id)));
        self.words.extend_from_slice(children);
        Some(id)
    }

    #[cfg(feature = "rule-files")]
    pub(super) fn child(&self, id: u32, state: usize) -> u32 {
        self.words[id as usize + state]
    }

    pub(super) fn finish(mut self, order: &[u8], root: u32) -> Diagram {
        self.words.shrink_to_fit();
        Diagram {
            order: order.to_vec(),
            words: self.words,
            root,
        }
    }
}
