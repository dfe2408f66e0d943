//! What is known of the states that a walk has left.

use hashbrown::HashTable;

use super::shape::Row;

/// An entry's bytes beside its rows, with the table's slack and its old copy while it grows.
const ENTRY_BYTES: u64 = 112;

/// The last 2P rows, and what else decides how they can go on.
#[derive(Clone, Copy, Debug)]
pub(super) struct State<'a> {
    pub rows: &'a [Row],
    pub tag: u32,
    pub hash: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    /// Every way on from it fails, the longest after `height` rows.
    Dead { height: u32 },
    /// It leads to no ship within `room` rows, but some way on is longer than that. Where the room is
    /// [`u32::MAX`], some way on repeats a state.
    Open { room: u32 },
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    hash: u64,
    tag: u32,
    /// Which of the stored states it is.
    number: u32,
    mark: Mark,
}

/// It forgets everything when it is full, which costs only time.
#[derive(Clone, Debug)]
pub(super) struct Memo {
    entries: HashTable<Entry>,
    rows: Vec<Row>,
    capacity: usize,
}

impl Entry {
    #[inline]
    fn is_of(&self, state: State<'_>, rows: &[Row]) -> bool {
        let length = state.rows.len();
        self.hash == state.hash
            && self.tag == state.tag
            && rows[self.number as usize * length..][..length] == *state.rows
    }
}

impl Memo {
    /// For states of `window` rows.
    pub(super) fn new(window: usize, bytes: u64) -> Self {
        let capacity = bytes / (ENTRY_BYTES + 3 * (window * size_of::<Row>()) as u64);
        Self {
            entries: HashTable::new(),
            rows: Vec::new(),
            capacity: capacity.min(u32::MAX.into()) as usize,
        }
    }

    #[inline]
    pub(super) fn get(&self, state: State<'_>) -> Option<Mark> {
        let entry = (self.entries).find(state.hash, |entry| entry.is_of(state, &self.rows))?;
        Some(entry.mark)
    }

    pub(super) fn insert(&mut self, state: State<'_>, mark: Mark) {
        let is_same = |entry: &Entry| entry.is_of(state, &self.rows);
        if let Some(entry) = self.entries.find_mut(state.hash, is_same) {
            entry.mark = mark;
            return;
        }
        if self.entries.len() >= self.capacity {
            self.entries.clear();
            self.rows.clear();
        }
        let entry = Entry {
            hash: state.hash,
            tag: state.tag,
            number: self.entries.len() as u32,
            mark,
        };
        self.entries.insert_unique(state.hash, entry, |it| it.hash);
        self.rows.extend_from_slice(state.rows);
    }
}
