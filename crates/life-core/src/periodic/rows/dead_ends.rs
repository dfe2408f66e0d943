//! The pairs of layers from which a box is known not to be finished.

use crate::hash::{self, Map};

/// An entry's bytes, with the table's slack and its old copy while it grows.
const ENTRY_BYTES: u64 = 96;

const ANY_ROOM: u16 = u16::MAX;

/// Where else a pair fails, given that it failed with a certain room: the number of layers left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Scope {
    /// Neither the end of the box nor a known cell played a part.
    Everywhere,
    /// The end of the box played a part. It fails with less room too, since empty layers could pad
    /// a pattern that finished sooner.
    WithLessRoom,
    /// Known cells played a part, so it is only known to fail in the same place.
    InThisPlace,
}

#[derive(Clone, Debug)]
pub(super) struct DeadEnds {
    /// For each pair, the most room with which it fails.
    rooms: Map<[u64; 2], u16>,
    /// The pairs and rooms of [`Scope::InThisPlace`].
    placed: Map<([u64; 2], u16), ()>,
    capacity: usize,
}

/// A `u128` would align each entry to 16 bytes.
fn halves(key: u128) -> [u64; 2] {
    [key as u64, (key >> 64) as u64]
}

impl DeadEnds {
    pub(super) fn new(bytes: u64) -> Self {
        Self {
            rooms: hash::map(),
            placed: hash::map(),
            capacity: usize::try_from(bytes / ENTRY_BYTES).unwrap_or(usize::MAX),
        }
    }

    /// The scope of the failure, if the pair is known to fail with `room` layers left.
    #[inline]
    pub(super) fn get(&self, key: u128, room: usize) -> Option<Scope> {
        match self.rooms.get(&halves(key)) {
            Some(&ANY_ROOM) => Some(Scope::Everywhere),
            Some(&most) if room <= usize::from(most) => Some(Scope::WithLessRoom),
            _ if self.placed.contains_key(&(halves(key), room as u16)) => Some(Scope::InThisPlace),
            _ => None,
        }
    }

    /// Notes that the pair fails with `room` layers left.
    #[inline]
    pub(super) fn insert(&mut self, key: u128, room: usize, scope: Scope) {
        if self.rooms.len() + self.placed.len() >= self.capacity {
            self.rooms = hash::map();
            self.placed = hash::map();
        }
        match scope {
            Scope::Everywhere => {
                self.rooms.insert(halves(key), ANY_ROOM);
            }
            Scope::WithLessRoom => {
                self.rooms.insert(halves(key), room as u16);
            }
            Scope::InThisPlace => {
                self.placed.insert((halves(key), room as u16), ());
            }
        }
    }
}
