//! The pairs of layers from which a box is known not to be finished.

use crate::hash::{self, Map};

/// An entry's bytes, with the table's slack and its old copy while it grows.
const ENTRY_BYTES: u64 = 96;

const ANY_ROOM: u16 = u16::MAX;

/// For each pair, the most layers that were left when it failed. It fails with fewer too, since
/// empty layers could pad a pattern that finished sooner.
#[derive(Clone, Debug)]
pub(super) struct DeadEnds {
    rooms: Map<[u64; 2], u16>,
    capacity: usize,
}

fn halves(key: u128) -> [u64; 2] {
    [key as u64, (key >> 64) as u64]
}

impl DeadEnds {
    pub(super) fn new(bytes: u64) -> Self {
        Self {
            rooms: hash::map(),
            capacity: usize::try_from(bytes / ENTRY_BYTES).unwrap_or(usize::MAX),
        }
    }

    /// If the pair fails with `room` layers left, whether it might not with more.
    #[inline]
    pub(super) fn get(&self, key: u128, room: usize) -> Option<bool> {
        let most = *self.rooms.get(&halves(key))?;
        (room <= usize::from(most)).then_some(most != ANY_ROOM)
    }

    /// Notes that the pair fails with `room` layers left or, for `None`, with any number.
    #[inline]
    pub(super) fn insert(&mut self, key: u128, room: Option<usize>) {
        if self.rooms.len() >= self.capacity {
            self.rooms.clear();
        }
        self.rooms
            .insert(halves(key), room.map_or(ANY_ROOM, |room| room as u16));
    }
}
